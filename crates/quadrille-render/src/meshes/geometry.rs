//! The vertices and indices of one camera's meshes.
//!
//! Room is handed out from the end and never given back. Once most of it is unused, everyone is given room anew.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{BVec2, Vec2};
use quadrille_scene::display::{MeshEdits, MeshReader};

use super::rim::{RimFinder, Side};
use crate::PlanError;
use crate::builder::Builder;
use crate::mirror::{BufferCopy, Mirror, Table};
use crate::plan::{BufferSlice, BufferUsage, INSTANCE_SLOTS, TextureId};

/// This many vertices' worth of unused room is never worth taking back.
const TOLERATED_WASTE: usize = 1024;

/// Marks the head of a vertex on the rim, as in the shader.
const SPANS_MESH: u32 = 1 << 31;

/// `Vertex` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    uv: Vec2,
    depth: f32,
    color: [u8; 4],
    /// The number of its position. On the outside of the rim, then those of its side's other end and of the
    /// triangle's third corner; elsewhere its own again.
    positions: [u32; 3],
    head: u32,
}

/// A count of each thing that a mesh needs room for.
#[derive(Clone, Copy, Default)]
struct Amount {
    /// Entries of the table, which hold two positions each.
    pairs: usize,
    vertices: usize,
}

/// Where a mesh lies in the pool, and what was worked out as it was written there.
#[derive(Default)]
pub(super) struct Room {
    /// The handing out that it is from.
    era: u64,
    pub head: u32,
    start: Amount,
    size: Amount,
    /// The round in which its indices were last in the list, and where.
    listed: Option<(u64, usize)>,
    rim: Vec<Side>,
    /// Whether its positions and whether its UVs have any that cannot be drawn.
    has_holes: [bool; 2],
    /// Whether any U, and any V, lies outside 0 to 1.
    pub overruns: BVec2,
}

#[derive(Default)]
pub(super) struct Geometry {
    positions: Table,
    vertices: Mirror<Vertex>,
    indices: Mirror<u32>,
    vertex_buffer: BufferCopy,
    index_buffer: BufferCopy,
    rim_finder: RimFinder,
    era: u64,
    /// Whether all room was handed out in this round.
    is_tidy: bool,
    pub needs_tidying: bool,
    round: u64,
    heads: usize,
    taken: Amount,
    /// By the meshes of this round.
    vertices_used: usize,
    triangles_used: usize,
}

impl Geometry {
    pub fn begin(&mut self) {
        let is_wasteful = self.taken.vertices > self.vertices_used * 2 + TOLERATED_WASTE;
        self.is_tidy = std::mem::take(&mut self.needs_tidying) || is_wasteful || self.heads == 0;
        if self.is_tidy {
            (self.era, self.heads, self.taken) = (self.era + 1, 0, Amount::default());
        }
        (self.round, self.vertices_used, self.triangles_used) = (self.round + 1, 0, 0);
    }

    /// Brings a mesh up to date and lists it next. Returns its triangles, or `None` if the device has no room.
    pub fn follow(
        &mut self,
        room: &mut Room,
        reader: MeshReader<'_>,
        mut edits: MeshEdits,
        builder: &mut Builder,
    ) -> Option<Range<usize>> {
        let mesh = reader.0;
        if edits.rejoined {
            let triangles = if mesh.has_soft_edges() { mesh.triangles() } else { &[] };
            self.rim_finder.find(triangles, mesh.positions().len(), &mut room.rim);
        }
        let (count, rim) = (mesh.positions().len(), room.rim.len());
        let needed = Amount { pairs: count.div_ceil(2), vertices: (count + rim * 2).max(1) };
        let triangles = self.triangles_used..self.triangles_used + mesh.triangles().len() + rim * 2;
        let fits =
            room.era == self.era && needed.pairs <= room.size.pairs && needed.vertices <= room.size.vertices;
        if !self.has_space(if fits { Amount::default() } else { needed }, triangles.end, builder) {
            room.era = 0;
            return None;
        } else if !fits {
            self.give_room(room, needed);
            edits.rejoined = true;
        }
        (self.vertices_used, self.triangles_used) = (self.vertices_used + needed.vertices, triangles.end);

        let had_holes = room.has_holes != [false; 2];
        if edits.moved | edits.rejoined {
            room.has_holes[0] = !reader.is_whole();
            self.write_positions(room, mesh.positions());
        }
        if edits.restyled | edits.rejoined || edits.moved && reader.is_in_perspective() {
            self.write_vertices(room, reader);
            room.has_holes[1] = !mesh.uvs().iter().copied().all(MeshReader::is_sound);
            room.overruns = mesh
                .uvs()
                .iter()
                .fold(BVec2::FALSE, |any, uv| any | (uv - 0.5).abs().cmpgt(Vec2::splat(0.5)));
        }
        let was_here =
            room.listed.replace((self.round, triangles.start)) == Some((self.round - 1, triangles.start));
        if !was_here || edits.rejoined || edits.any() && (had_holes || room.has_holes != [false; 2]) {
            self.write_indices(room, reader, &triangles);
        }
        Some(triangles)
    }

    fn has_space(&mut self, more: Amount, triangles: usize, builder: &mut Builder) -> bool {
        let bytes = builder.limits.buffer_size as usize / 2;
        let limits = [
            ("vertices of meshes", (self.taken.pairs + more.pairs) * 2, Table::most_entries(builder) * 2),
            ("vertices of meshes", self.taken.vertices + more.vertices, bytes / size_of::<Vertex>()),
            ("triangles of meshes", triangles, bytes / size_of::<[u32; 3]>()),
            ("meshes", self.heads + 1, Table::most_entries(builder) / super::HEAD_ENTRIES),
        ];
        let Some((what, needed, limit)) = limits.into_iter().find(|(_, needed, limit)| needed > limit) else {
            return true;
        };
        if self.is_tidy {
            builder.report(PlanError::TooMany { what, needed, limit });
        } else {
            self.needs_tidying = true;
        }
        false
    }

    fn give_room(&mut self, room: &mut Room, size: Amount) {
        (room.era, room.head, room.start, room.size) = (self.era, self.heads as u32, self.taken, size);
        self.heads += 1;
        self.taken =
            Amount { pairs: self.taken.pairs + size.pairs, vertices: self.taken.vertices + size.vertices };
        self.positions.entries.resize(self.taken.pairs);
        self.vertices.resize(self.taken.vertices);
    }

    fn write_positions(&mut self, room: &Room, positions: &[Vec2]) {
        let entries = self.positions.entries.edit(room.start.pairs..room.start.pairs + room.size.pairs);
        let stored = &mut bytemuck::cast_slice_mut(entries)[..positions.len()];
        stored.copy_from_slice(positions);
        if room.has_holes[0] {
            stored.iter_mut().for_each(|position| *position = or_zero(*position));
        }
    }

    fn write_vertices(&mut self, room: &Room, reader: MeshReader<'_>) {
        let (mesh, depths, first_position) = (reader.0, reader.depths(), room.start.pairs as u32 * 2);
        let count = mesh.positions().len();
        let stored =
            self.vertices.edit(room.start.vertices..room.start.vertices + count + room.rim.len() * 2);
        let (own, outer) = stored.split_at_mut(count);
        for (index, vertex) in own.iter_mut().enumerate() {
            *vertex = Vertex {
                uv: or_zero(mesh.uvs()[index]),
                depth: depths.map_or(1.0, |depths| depths[index]),
                color: mesh.colors()[index].to_bytes(),
                positions: [first_position + index as u32; 3],
                head: room.head,
            };
        }
        for (&side, ends) in room.rim.iter().zip(outer.as_chunks_mut().0) {
            let [start, end, third] = side.vertices(mesh.triangles());
            *ends = [[start, end, third], [end, start, third]].map(|corners| Vertex {
                positions: corners.map(|corner| first_position + corner),
                head: room.head | if side.spans_mesh { SPANS_MESH } else { 0 },
                ..own[corners[0] as usize]
            });
        }
    }

    /// Each part of the rim follows its own triangle, so that later triangles hide it.
    fn write_indices(&mut self, room: &Room, reader: MeshReader<'_>, listed: &Range<usize>) {
        self.indices.resize(self.indices.len().max(listed.end * 3));
        let mut stored = self.indices.edit(listed.start * 3..listed.end * 3).as_chunks_mut().0.iter_mut();
        let (triangles, first) = (reader.0.triangles(), room.start.vertices as u32);
        let mut rim = room.rim.iter().zip((reader.0.positions().len() as u32..).step_by(2)).peekable();
        for (number, triangle) in (0..).zip(triangles) {
            let is_drawn = room.has_holes == [false; 2] || reader.can_draw(triangle);
            let mut list = |corners: [u32; 3]| {
                if let Some(place) = stored.next() {
                    *place = corners.map(|corner| first + if is_drawn { corner } else { 0 });
                }
            };
            list(*triangle);
            while let Some((&side, outer)) = rim.next_if(|&(side, _)| side.triangle() == number) {
                let [start, end, _] = side.vertices(triangles);
                list([start, end, outer]);
                list([outer, end, outer + 1]);
            }
        }
    }

    /// Uploads what changed. Returns how many heads there are, or zero if none is used.
    pub fn end(&mut self, builder: &mut Builder) -> usize {
        if self.vertices_used == 0 {
            return 0;
        }
        self.positions.entries.resize(self.taken.pairs);
        self.vertices.resize(self.taken.vertices);
        self.indices.resize(self.triangles_used * 3);
        self.positions.flush(builder);
        self.vertex_buffer.follow(&mut self.vertices, BufferUsage::Instances, builder);
        self.index_buffer.follow(&mut self.indices, BufferUsage::Indices, builder);
        self.heads
    }

    pub fn positions(&self) -> Option<TextureId> {
        self.positions.texture()
    }

    /// What a draw that begins at this triangle reads.
    pub fn buffers(&self, triangle: usize) -> [Option<BufferSlice>; INSTANCE_SLOTS] {
        [self.vertex_buffer.slice::<Vertex>(0), self.index_buffer.slice::<[u32; 3]>(triangle)]
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.positions.free(builder);
        self.vertex_buffer.free(builder);
        self.index_buffer.free(builder);
        *self = Self { era: self.era, round: self.round, ..Self::default() };
    }
}

#[inline(always)]
fn or_zero(pair: Vec2) -> Vec2 {
    if MeshReader::is_sound(pair) { pair } else { Vec2::ZERO }
}
