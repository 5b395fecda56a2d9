//! Textured triangles.

mod extent;
mod perspective;
mod rope;

use std::sync::OnceLock;

use glam::{DVec2, Vec2, vec2};

use extent::Extent;
pub use rope::Rope;

use crate::edit_log::{EditLog, Version};
use crate::{Color, PixelRect, Rect, Result, SceneError, Texture};

/// The most vertices that one [`Mesh`] holds, and the most triangles.
pub const MAX_MESH_SIZE: usize = 1 << 20;

/// A coordinate this large counts as not finite. Products of smaller ones fit in 32 bits.
const VAST: f32 = 1e15;

/// A texture stretched over triangles, whose vertices can be moved in every frame.
///
/// Triangles are drawn in order, whichever way they face. One with a number that is not finite is left out.
/// Positions are 32-bit and relative to the node. A UV runs from 0 to 1 over the texture's upright, untrimmed art,
/// wherever a packer put that.
#[derive(Clone, Debug)]
pub struct Mesh {
    texture: Texture,
    positions: Vec<Vec2>,
    uvs: Vec<Vec2>,
    colors: Vec<Color>,
    triangles: Vec<[u32; 3]>,
    repeats: bool,
    has_soft_edges: bool,
    is_in_perspective: bool,
    extent: OnceLock<Extent>,
    /// By [`Edit`].
    logs: [EditLog; 3],
}

#[derive(Clone, Copy)]
enum Edit {
    Move,
    Restyle,
    Rejoin,
}

/// How much of a mesh's editing a renderer has seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshVersion([Version; 3]);

/// What has changed in a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshEdits {
    /// Its positions.
    pub moved: bool,
    /// Its UVs or colours.
    pub restyled: bool,
    /// Its triangles, its number of vertices, or whether its edges are soft.
    pub rejoined: bool,
}

impl MeshEdits {
    /// Whether anything has.
    #[inline]
    pub fn any(self) -> bool {
        self.moved | self.restyled | self.rejoined
    }
}

impl Mesh {
    /// Two triangles that show `texture` as a sprite does.
    pub fn new(texture: &Texture) -> Self {
        let mut mesh = Self {
            texture: texture.clone(),
            positions: Vec::new(),
            uvs: Vec::new(),
            colors: Vec::new(),
            triangles: Vec::new(),
            repeats: false,
            has_soft_edges: true,
            is_in_perspective: false,
            extent: OnceLock::new(),
            logs: std::array::from_fn(|_| EditLog::new()),
        };
        mesh.lay_grid(1, 1);
        mesh
    }

    /// As [`new`](Self::new), cut into cells. Its vertices run row by row, `columns + 1` to a row.
    pub fn plane(texture: &Texture, columns: u32, rows: u32) -> Result<Self> {
        if columns == 0 || rows == 0 {
            return Err(SceneError::Invalid("a plane needs at least one column and one row"));
        }
        let (across, down) = (columns as usize, rows as usize);
        check_size(across.saturating_add(1).saturating_mul(down.saturating_add(1)), "vertices in a mesh")?;
        check_size(across * down * 2, "triangles in a mesh")?;
        let mut mesh = Self::new(texture);
        mesh.lay_grid(columns, rows);
        Ok(mesh)
    }

    /// One with this geometry. Each triangle names three vertices.
    pub fn from_triangles(
        texture: &Texture,
        positions: &[Vec2],
        uvs: &[Vec2],
        triangles: &[[u32; 3]],
    ) -> Result<Self> {
        let mut mesh = Self::new(texture);
        mesh.set_triangles(positions, uvs, triangles)?;
        Ok(mesh)
    }

    /// Replaces its geometry. Vertices keep their colours, and new ones are white. While the triangles stay
    /// the same, only an array that differs is uploaded.
    pub fn set_triangles(&mut self, positions: &[Vec2], uvs: &[Vec2], triangles: &[[u32; 3]]) -> Result<()> {
        check_size(positions.len(), "vertices in a mesh")?;
        check_size(triangles.len(), "triangles in a mesh")?;
        if uvs.len() != positions.len() {
            return Err(SceneError::Invalid("a mesh needs one UV for each position"));
        }
        if let Some(&index) = triangles.as_flattened().iter().find(|&&index| index as usize >= uvs.len()) {
            return Err(SceneError::OutOfRange { what: "vertices", index: index as usize, len: uvs.len() });
        }
        self.lay(&mut positions.iter().copied().zip(uvs.iter().copied()), &mut triangles.iter().copied());
        Ok(())
    }

    /// What it shows.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Shows another texture on the same geometry.
    pub fn set_texture(&mut self, texture: &Texture) {
        self.texture.clone_from(texture);
    }

    /// Where each vertex lies.
    pub fn positions(&self) -> &[Vec2] {
        &self.positions
    }

    /// The positions, to edit. They are uploaded whole, at 8 bytes each.
    pub fn positions_mut(&mut self) -> &mut [Vec2] {
        self.record(Edit::Move);
        &mut self.positions
    }

    /// The point of the texture at each vertex.
    pub fn uvs(&self) -> &[Vec2] {
        &self.uvs
    }

    /// The UVs, to edit.
    pub fn uvs_mut(&mut self) -> &mut [Vec2] {
        self.record(Edit::Restyle);
        &mut self.uvs
    }

    /// What multiplies the texture's colour and alpha at each vertex.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The colours, to edit.
    pub fn colors_mut(&mut self) -> &mut [Color] {
        self.record(Edit::Restyle);
        &mut self.colors
    }

    /// The three vertices of each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Whether the texture repeats outside UVs of 0 to 1.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// Repeats the texture outside UVs of 0 to 1, where its outermost texels otherwise go on.
    pub fn set_repeats(&mut self, repeats: bool) {
        self.repeats = repeats;
    }

    /// Whether its outline is antialiased.
    pub fn has_soft_edges(&self) -> bool {
        self.has_soft_edges
    }

    /// An edge that only one triangle has fades outward over a pixel, which takes two more triangles. Turn that off
    /// where the outline runs through clear texels, as a skeleton's attachments' do.
    pub fn set_soft_edges(&mut self, are_soft: bool) {
        if std::mem::replace(&mut self.has_soft_edges, are_soft) != are_soft {
            self.record(Edit::Rejoin);
        }
    }

    /// The topmost triangle over `point`, which is in the mesh's own coordinates.
    pub fn triangle_at(&self, point: DVec2) -> Option<usize> {
        self.triangles.iter().rposition(|triangle| {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize].as_dvec2() - point);
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            let area: f64 = sides.iter().sum();
            area != 0.0 && sides.iter().all(|side| side * area >= 0.0) && MeshReader(self).can_draw(triangle)
        })
    }

    /// The box around its finite positions.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.extent().bounds
    }

    #[inline]
    fn extent(&self) -> &Extent {
        self.extent.get_or_init(|| Extent::of(&self.positions))
    }

    pub(crate) fn catch_up(&mut self, MeshVersion(seen): &mut MeshVersion) -> MeshEdits {
        let [moved, restyled, rejoined] = std::array::from_fn(|edit| {
            self.logs[edit].catch_up(&mut seen[edit], PixelRect::default()).is_some()
        });
        MeshEdits { moved, restyled, rejoined }
    }

    fn record(&mut self, edit: Edit) {
        self.logs[edit as usize].record(PixelRect::default());
        if matches!(edit, Edit::Move) {
            self.extent.take();
        }
    }

    fn lay_grid(&mut self, columns: u32, rows: u32) {
        let (size, pivot) = (self.texture.size().as_vec2(), self.texture.pivot().as_vec2());
        let uvs = (0..=rows).flat_map(|y| {
            (0..=columns).map(move |x| vec2(x as f32 / columns as f32, y as f32 / rows as f32))
        });
        self.lay(&mut uvs.map(|uv| ((uv - pivot) * size, uv)), &mut grid_triangles(columns, rows));
    }

    /// Takes each vertex's position and UV, and records only what differs.
    fn lay(
        &mut self,
        vertices: &mut dyn Iterator<Item = (Vec2, Vec2)>,
        triangles: &mut dyn Iterator<Item = [u32; 3]>,
    ) {
        let (mut count, mut moved, mut restyled) = (0, false, std::mem::take(&mut self.is_in_perspective));
        for (position, uv) in vertices {
            moved |= overwrite(&mut self.positions, count, position);
            restyled |= overwrite(&mut self.uvs, count, uv);
            count += 1;
        }
        let (mut triangle_count, mut rejoined) = (0, count != self.colors.len());
        for triangle in triangles {
            rejoined |= overwrite(&mut self.triangles, triangle_count, triangle);
            triangle_count += 1;
        }
        rejoined |= triangle_count != self.triangles.len();
        self.positions.truncate(count);
        self.uvs.truncate(count);
        self.colors.resize(count, Color::WHITE);
        self.triangles.truncate(triangle_count);
        for (edit, is_made) in
            [(Edit::Move, moved | rejoined), (Edit::Restyle, restyled), (Edit::Rejoin, rejoined)]
        {
            if is_made {
                self.record(edit);
            }
        }
    }
}

/// What only a renderer asks of a mesh.
#[derive(Clone, Copy)]
pub struct MeshReader<'a>(pub &'a Mesh);

impl MeshReader<'_> {
    /// Whether a position or a UV can be given to a GPU.
    #[inline(always)]
    pub fn is_sound(pair: Vec2) -> bool {
        (pair.x.abs() < VAST) & (pair.y.abs() < VAST)
    }

    /// Whether all the numbers of a triangle are sound.
    #[inline]
    pub fn can_draw(self, triangle: &[u32; 3]) -> bool {
        let Mesh { positions, uvs, .. } = self.0;
        triangle.iter().all(|&at| Self::is_sound(positions[at as usize]) && Self::is_sound(uvs[at as usize]))
    }

    /// The box around its sound positions.
    pub fn bounds(self) -> Option<Rect> {
        self.0.bounds()
    }

    /// Whether all its positions are sound.
    pub fn is_whole(self) -> bool {
        self.0.extent().is_whole
    }

    /// Where UVs of 0 to 1 lie, in fractions of the texels that were not trimmed away.
    pub fn art(self) -> Rect {
        self.0.texture.kept().fractions_of(&Rect::from_size(self.0.texture.size()))
    }

    /// How far each vertex is from the eye, in any unit, if it is in perspective.
    pub fn depths(self) -> Option<[f32; 4]> {
        self.0.positions.as_array().filter(|_| self.0.is_in_perspective).and_then(perspective::depths)
    }

    /// Whether moving its vertices changes their depths.
    pub fn is_in_perspective(self) -> bool {
        self.0.is_in_perspective
    }
}

/// Two for each cell of a grid whose vertices run row by row.
fn grid_triangles(columns: u32, rows: u32) -> impl Iterator<Item = [u32; 3]> {
    (0..columns * rows * 2).map(move |triangle| {
        let top_left = triangle / 2 + triangle / 2 / columns;
        let bottom_left = top_left + columns + 1;
        [if triangle % 2 == 0 { top_left } else { bottom_left + 1 }, top_left + 1, bottom_left]
    })
}

/// Sets an item, or adds it just past the end. Returns whether that changed anything.
#[inline(always)]
fn overwrite<T: Copy + PartialEq>(items: &mut Vec<T>, index: usize, item: T) -> bool {
    let Some(old) = items.get_mut(index) else {
        items.push(item);
        return true;
    };
    std::mem::replace(old, item) != item
}

fn check_size(count: usize, what: &'static str) -> Result<()> {
    (count <= MAX_MESH_SIZE).ok_or(SceneError::TooMany { what, limit: MAX_MESH_SIZE })
}
