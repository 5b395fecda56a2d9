//! Meshes, which are the only things drawn as indexed triangles.
//!
//! All of a camera's meshes share one pool, so neighbours are one draw. What changes at different rates is kept
//! apart: a *head* has a mesh's transform and frame, a table has positions, a buffer has the rest of each vertex,
//! and only the list of indices depends on the order of drawing.

mod geometry;
mod rim;
mod shrinkage;

use std::ops::Range;

use glam::DAffine2;
use quadrille_scene::display::{MeshEdits, MeshReader, MeshVersion};
use quadrille_scene::{BlendMode, Color, Rect};

use geometry::{Geometry, Room};
use shrinkage::Shrinkage;

use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::mirror::{Entry, Table};
use crate::plan::Pipeline;
use crate::shader::ShaderId;
use crate::sprites::{Key, Lens, LightBits, Tier, pipelines_of, space_entries};
use crate::textures::{Binding, Sampled, Textures};

/// In the order of [`Tier`].
const SHADERS: [ShaderId; 4] =
    [ShaderId::MeshPlain, ShaderId::MeshMinified, ShaderId::MeshMinified, ShaderId::MeshTiled];
/// A space; then the frame, flags and the rim's width; then where the art lies in the frame.
const HEAD_ENTRIES: usize = 4;
/// A mesh narrower than this many pixels gets a thinner rim, as a sprite does.
const FULL_RIM: f32 = 8.0;

pub(crate) fn pipelines() -> impl Iterator<Item = Pipeline> {
    pipelines_of(&SHADERS)
}

/// What a stream remembers of one mesh.
#[derive(Default)]
pub(crate) struct Held {
    pub seen: MeshVersion,
    room: Room,
    shrinkage: Shrinkage,
}

/// A mesh as one camera sees it.
pub(crate) struct Sighting<'a> {
    pub mesh: MeshReader<'a>,
    pub edits: MeshEdits,
    pub pixel_from_local: DAffine2,
    pub color: Color,
    pub blend: BlendMode,
    pub light_bits: LightBits,
    /// Its place among its stream's inserts.
    pub turn: usize,
    /// Whether nothing else is drawn between the last mesh and this one.
    pub adjoins: bool,
}

/// Triangles that are drawn together.
struct Call {
    turn: usize,
    key: Key,
    triangles: Range<usize>,
}

/// One camera's meshes.
#[derive(Default)]
pub(crate) struct Meshes {
    geometry: Geometry,
    heads: Table,
    /// In drawing order.
    calls: Vec<Call>,
    pub adds_light: bool,
}

impl Meshes {
    pub fn begin(&mut self) {
        self.geometry.begin();
        self.calls.clear();
        self.adds_light = false;
    }

    /// Returns whether it is drawn.
    pub fn show(
        &mut self,
        Held { room, shrinkage, .. }: &mut Held,
        seen: &Sighting<'_>,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        shrinkage.follow(seen.edits);
        let Some(triangles) = self.geometry.follow(room, seen.mesh, seen.edits, builder) else {
            return false;
        };
        let (mesh, art) = (seen.mesh.0, seen.mesh.art());
        let (frame, lens) =
            (textures.admit(mesh.texture(), builder), Lens::new(&seen.pixel_from_local.matrix2));
        let [matrix, rest] = seen.light_bits.mark(space_entries(&seen.pixel_from_local, seen.color, false));
        if triangles.is_empty() || frame.texels.x == 0.0 || matrix == [0; 4] {
            return false;
        }

        let is_additive = seen.blend == BlendMode::Add;
        let narrowest = seen.mesh.bounds().unwrap_or_default().size().min_element() as f32 * lens.least_scale;
        // An axis that needs no second copy must not blend its last texel with its first, as across a rope.
        let repeating_axes = if mesh.repeats() { room.overruns.bitmask() } else { 0 };
        let flags = u32::from(is_additive) | repeating_axes << 1;
        let head: [Entry; HEAD_ENTRIES] = [
            matrix,
            rest,
            [frame.entry, flags, (narrowest / FULL_RIM).min(1.0).to_bits(), 0],
            bytemuck::cast([art.min.as_vec2(), art.max.as_vec2()]),
        ];
        self.heads.entries.update(room.head as usize * HEAD_ENTRIES, &head);

        let texels = frame.texels * art.size().as_vec2() / lens.least_scale;
        let minifying = Key::new(frame.binding, seen.blend, Tier::Minified);
        // Joining a draw that reads levels already, it has nothing to gain by looking.
        let is_settled = frame.wants_levels
            && seen.adjoins
            && self.calls.last().is_some_and(|call| {
                call.key.can_share_with(minifying) && call.key.with(minifying) == call.key
            });
        let is_minified = is_settled || seen.mesh.is_in_perspective() || shrinkage.is_anywhere(mesh, texels);
        if is_minified && !frame.wants_levels {
            textures.want_levels(mesh.texture().slot());
        }
        let tier = match () {
            () if repeating_axes != 0 => Tier::Full,
            () if is_minified || !frame.is_plain || art != Rect::new(0.0, 0.0, 1.0, 1.0) => Tier::Minified,
            () => Tier::Plain,
        };
        let key = Key::new(frame.binding, seen.blend, tier).lit_by(seen.light_bits);
        match self.calls.last_mut() {
            Some(call) if seen.adjoins && call.key.can_share_with(key) => {
                (call.key, call.triangles.end) = (call.key.with(key), triangles.end);
            }
            _ => self.calls.push(Call { turn: seen.turn, key, triangles }),
        }
        self.adds_light |= is_additive;
        true
    }

    /// Whether some did not fit, but might if the round were begun again.
    pub fn needs_tidying(&self) -> bool {
        self.geometry.needs_tidying
    }

    pub fn end(&mut self, builder: &mut Builder) {
        match self.geometry.end(builder) {
            0 => self.free(builder),
            heads => {
                self.heads.entries.resize(heads * HEAD_ENTRIES);
                self.heads.flush(builder);
            }
        }
    }

    /// Draws what begins with the insert of this index.
    pub fn draw(&self, turn: Option<usize>, textures: &Textures, canvas: &mut Canvas<'_>) {
        let Ok(index) = self.calls.binary_search_by_key(&turn, |call| Some(call.turn)) else { return };
        let Call { key, triangles, .. } = &self.calls[index];
        let Some(Sampled { uniforms, textures: [source, levels, frames] }) =
            textures.sampled(key.binding(), canvas)
        else {
            return;
        };
        let bound = [source, levels, frames, self.heads.texture(), self.geometry.positions()];
        let draw = |pipeline, triangles: Range<usize>, canvas: &mut Canvas<'_>| {
            let (buffers, count) = (self.geometry.buffers(triangles.start), triangles.len() as u32);
            #[cfg(feature = "lighting")]
            if key.is_lit() {
                return canvas.draw_lit(pipeline, &uniforms, bound, buffers, count);
            }
            canvas.draw(pipeline, &uniforms, bound, buffers, count);
        };
        canvas.blend(key.pipeline_among(&SHADERS), SHADERS[3], triangles.clone(), Some, draw);
    }

    pub fn reads(&self, test: &dyn Fn(Binding) -> bool) -> bool {
        self.calls.iter().any(|call| test(call.key.binding()))
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.geometry.free(builder);
        self.heads.free(builder);
    }
}
