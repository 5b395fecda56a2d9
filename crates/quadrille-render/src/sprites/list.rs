//! Quads in drawing order, with their buffers.
//!
//! They are drawn as instances of a four-vertex strip. Nothing outside this file and the shaders'
//! inputs depends on that.

use std::ops::Range;

use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};

use super::quad::{Quad, SPACE_ENTRIES};
use super::runs::{Key, Run, cut};
use super::{Lens, Look};
use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::mirror::{BufferCopy, Entry, Mirror, Table};
use crate::plan::{BufferUsage, Pipeline, Region};
use crate::textures::{Binding, Sampled, Textures};

/// A quad whose centre is not finite is put this far away, where it has no area.
const FAR_AWAY: f32 = 1e15;
/// What a quad's vertices cost, in the pixels that would cost as much.
const VERTEX_PIXELS: f32 = 32.0;

/// One coordinate of a centre, made safe for a GPU.
#[inline(always)]
pub(crate) fn parked(coordinate: f32) -> f32 {
    if coordinate.abs() < FAR_AWAY { coordinate } else { FAR_AWAY }
}

#[derive(Default)]
pub(crate) struct QuadList {
    pub centers: Mirror<Vec2>,
    /// From each quad's pivot to its centre, so that moving it needs nothing else.
    pub offsets: Vec<Vec2>,
    quads: Mirror<Quad>,
    keys: Vec<Key>,
    runs: Vec<Run>,
    are_runs_stale: bool,
    center_buffer: BufferCopy,
    quad_buffer: BufferCopy,
    old: Arrangement,
    /// Working storage for cutting, and how lights treated its first space when it was last cut.
    #[cfg(feature = "lighting")]
    lit: (Vec<Key>, super::LightBits),
}

/// The storage that a list had before it was last rearranged.
#[derive(Default)]
struct Arrangement {
    offsets: Vec<Vec2>,
    quads: Mirror<Quad>,
    keys: Vec<Key>,
}

/// A quad's old index and its new one.
pub(crate) struct Move {
    pub from: u32,
    pub to: u32,
}

/// The tables that a list's quads refer to.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub textures: &'a Textures,
    pub spaces: &'a Table,
    /// The entry that the quads' space 0 stands for.
    pub first_space: usize,
    pub details: &'a Table,
}

impl Tables<'_> {
    #[cfg(feature = "lighting")]
    #[inline]
    fn light_bits(&self, space: u32) -> super::LightBits {
        super::LightBits::of(
            self.spaces.entries.get(self.first_space + space as usize * SPACE_ENTRIES..).unwrap_or_default(),
        )
    }

    fn pixel_from_offset(&self, quad: &Quad) -> Affine2 {
        let at = self.first_space + quad.space() as usize * SPACE_ENTRIES;
        let [matrix, rest]: [Vec4; 2] =
            bytemuck::cast::<[Entry; 2], _>([self.spaces.entries[at], self.spaces.entries[at + 1]]);
        Affine2::from_mat2_translation(Mat2::from_cols_array(&matrix.into()), Vec2::new(rest.x, rest.y))
    }
}

impl QuadList {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// New quads draw nothing until they are set.
    pub fn resize(&mut self, len: usize) {
        self.are_runs_stale |= len != self.len();
        self.centers.resize(len);
        self.offsets.resize(len, Vec2::ZERO);
        self.quads.resize(len);
        self.keys.resize(len, Key::default());
    }

    /// Starts again with `len` blank quads, and then copies old ones to new places. Those have yet to
    /// be [placed](Self::place).
    pub fn rearrange(&mut self, len: usize, moves: &[Move]) {
        let old = &mut self.old;
        std::mem::swap(&mut old.offsets, &mut self.offsets);
        std::mem::swap(&mut old.quads, &mut self.quads);
        std::mem::swap(&mut old.keys, &mut self.keys);
        self.resize(0);
        self.resize(len);
        self.are_runs_stale = true;

        let (offsets, quads, keys) = (&mut self.offsets[..], self.quads.edit(0..len), &mut self.keys[..]);
        let (old_offsets, old_quads, old_keys) =
            (&self.old.offsets[..], &self.old.quads[..], &self.old.keys[..]);
        for &Move { from, to } in moves {
            let (from, to) = (from as usize, to as usize);
            (offsets[to], quads[to], keys[to]) = (old_offsets[from], old_quads[from], old_keys[from]);
        }
    }

    /// The entry of a quad's detail, or 0 for the plain one.
    pub fn detail(&self, index: usize) -> u32 {
        self.quads[index].detail
    }

    /// Moves a quad so that its node's origin is at `pivot`.
    #[inline(always)]
    pub fn place(&mut self, index: usize, pivot: Vec2) {
        let center = pivot + self.offsets[index];
        self.centers.set(index, Vec2::new(parked(center.x), parked(center.y)));
    }

    /// Returns whether the quad needs its frame's levels.
    #[inline(always)]
    pub fn set(&mut self, index: usize, pivot: Vec2, look: Look<'_>, lens: &Lens) -> bool {
        let (quad, key, is_minified) = look.pack(lens);
        self.offsets[index] = look.outline.offset;
        self.place(index, pivot);
        self.quads.set(index, quad);
        self.are_runs_stale |= std::mem::replace(&mut self.keys[index], key) != key;
        is_minified
    }

    /// Uploads what changed. No run crosses one of `breaks`, which ascend.
    pub fn flush(&mut self, breaks: impl Iterator<Item = usize>, tables: Tables<'_>, builder: &mut Builder) {
        self.center_buffer.follow(&mut self.centers, BufferUsage::Instances, builder);
        self.quad_buffer.follow(&mut self.quads, BufferUsage::Instances, builder);
        #[cfg(feature = "lighting")]
        {
            // A list with a space of its own is not written again when that is lit.
            let first = tables.light_bits(0);
            self.are_runs_stale |= std::mem::replace(&mut self.lit.1, first) != first;
        }
        if !std::mem::take(&mut self.are_runs_stale) {
            return;
        }
        let pixels = |index: usize| {
            let quad = &self.quads[index];
            let area =
                quad.axes[0].perp_dot(quad.axes[1]) * tables.pixel_from_offset(quad).matrix2.determinant();
            #[cfg(feature = "shapes")]
            let area = area * quad.share();
            area.abs() + VERTEX_PIXELS
        };
        self.runs.clear();
        let keys = &self.keys;
        #[cfg(feature = "lighting")]
        let keys = if tables.textures.has_lit_nodes {
            self.lit.0.clear();
            self.lit.0.extend(
                keys.iter().zip(&*self.quads).map(|(key, quad)| key.lit_by(tables.light_bits(quad.space()))),
            );
            &self.lit.0
        } else {
            keys
        };
        let (mut start, held) = (0, keys.len().min(self.quad_buffer.room::<Quad>()));
        for end in breaks.chain([held]).map(|end| end.min(held)) {
            cut(keys, start..end, pixels, &mut self.runs);
            start = end;
        }
    }

    /// Whether it reads any texture for which `test` holds.
    pub fn reads(&self, test: &dyn Fn(Binding) -> bool) -> bool {
        self.runs.iter().any(|run| test(run.key.binding()))
    }

    /// The bindings that name its materials, some perhaps many times.
    #[cfg(feature = "user-shaders")]
    pub fn coats(&self) -> impl Iterator<Item = Binding> {
        self.runs.iter().filter(|run| run.key.is_coated()).map(|run| run.key.binding())
    }

    pub fn adds_light(&self) -> bool {
        #[cfg(feature = "user-shaders")]
        if self.coats().next().is_some() {
            return true;
        }
        self.quads.iter().any(Quad::is_additive)
    }

    /// Draws some of its quads.
    pub fn draw(&self, quads: Range<usize>, tables: Tables<'_>, canvas: &mut Canvas<'_>) {
        for run in self.runs_among(quads) {
            let shift = canvas.shift;
            canvas.blend(
                run.key.pipeline(),
                run.key.step_shader(),
                run.quads.clone(),
                |within| self.area_of(&run, tables, shift, within),
                |pipeline, quads, canvas| self.draw_run(&Run { quads, ..run }, pipeline, tables, canvas),
            );
        }
    }

    /// The parts of its runs that lie among `quads`.
    fn runs_among(&self, quads: Range<usize>) -> impl Iterator<Item = Run> {
        let first = self.runs.partition_point(|run| run.quads.end <= quads.start);
        self.runs[first..]
            .iter()
            .map(move |run| Run {
                quads: run.quads.start.max(quads.start)..run.quads.end.min(quads.end),
                ..*run
            })
            .take_while(|run| !run.quads.is_empty())
    }

    fn draw_run(&self, run: &Run, pipeline: Pipeline, tables: Tables<'_>, canvas: &mut Canvas<'_>) {
        let binding = cfg_select! {
            feature = "user-shaders" => tables.textures.coats.under(run.key.binding()),
            _ => run.key.binding(),
        };
        let is_textured = run.key.is_textured();
        #[cfg(feature = "lighting")]
        let is_textured = is_textured && binding != Binding::GLOW;
        let sampled = match is_textured {
            true => tables.textures.sampled(binding, canvas),
            false => Some(Sampled::nothing(canvas)),
        };
        let Some(Sampled { uniforms: [sizes, extra, shift], textures: [source, levels, frames] }) = sampled
        else {
            // The shapes among sprites that cannot be drawn still can be.
            #[cfg(feature = "shapes")]
            for index in
                run.quads.clone().filter(|&index| run.key.is_shape() && !self.keys[index].is_textured())
            {
                let key = self.keys[index];
                #[cfg(feature = "lighting")]
                let key = key.lit_by(tables.light_bits(self.quads[index].space()));
                let alone = Run { key, quads: index..index + 1 };
                self.draw_run(
                    &alone,
                    Pipeline { shader: alone.key.step_shader(), ..pipeline },
                    tables,
                    canvas,
                );
            }
            return;
        };
        let uniforms = &[sizes, extra.with_z(tables.first_space as f32), shift];
        let textures = [source, levels, frames, tables.spaces.texture(), tables.details.texture()];
        let buffers = [
            self.center_buffer.slice::<Vec2>(run.quads.start),
            self.quad_buffer.slice::<Quad>(run.quads.start),
        ];
        #[cfg(feature = "user-shaders")]
        if run.key.is_coated() && is_textured {
            let instances = (buffers, run.quads.len() as u32);
            return tables.textures.draw_coated(run.key, pipeline, (uniforms, textures), instances, canvas);
        }
        #[cfg(feature = "lighting")]
        if run.key.is_lit() && !run.key.is_coated() {
            return canvas.draw_lit(pipeline, uniforms, textures, buffers, run.quads.len() as u32);
        }
        canvas.draw(pipeline, uniforms, textures, buffers, run.quads.len() as u32);
    }

    /// The pixels of `within` that a run may touch.
    fn area_of(&self, run: &Run, tables: Tables<'_>, shift: Vec2, within: Region) -> Option<Region> {
        let (low, high) =
            run.quads.clone().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), index| {
                let (quad, map) = (&self.quads[index], tables.pixel_from_offset(&self.quads[index]));
                let (axes, fringe) = cfg_select! {
                    feature = "shapes" => quad.enclosure(),
                    _ => (quad.axes, 2.0),
                };
                // A trimmed edge fades over half a texel, which is at most half the quad.
                let reach = (map.matrix2 * axes[0]).abs() + (map.matrix2 * axes[1]).abs() + fringe;
                let center =
                    map.transform_point2(self.centers[index]) + quad.pin().unwrap_or_default() + shift;
                (low.min(center - reach), high.max(center + reach))
            });
        let start = UVec2::new(within.x, within.y);
        let (low, high) =
            (low.as_uvec2().max(start), high.as_uvec2().min(start + UVec2::new(within.width, within.height)));
        low.cmplt(high).all().then(|| Region::at(low, high - low))
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.center_buffer.free(builder);
        self.quad_buffer.free(builder);
    }
}

#[cfg(feature = "tiles")]
impl QuadList {
    /// Sets a quad for [`draw_with`](Self::draw_with), so that only its texture can start a new run.
    #[inline(always)]
    pub fn set_plain(&mut self, index: usize, pivot: Vec2, look: Look<'_>) {
        self.offsets[index] = look.outline.offset;
        self.place(index, pivot);
        self.quads.set(index, look.pack(&Lens::BLIND).0);
        let key = Key::new(look.frame.binding, look.blend, super::runs::Tier::Plain);
        self.are_runs_stale |= std::mem::replace(&mut self.keys[index], key) != key;
    }

    pub fn copy_from(&mut self, other: &Self, from: usize, to: usize) {
        self.centers.set(to, other.centers[from]);
        self.quads.set(to, other.quads[from]);
        (self.keys[to], self.are_runs_stale) = (other.keys[from], true);
    }

    /// As [`draw`](Self::draw), with a shader that is none of the sprites' tiers.
    pub fn draw_with(
        &self,
        pipeline: Pipeline,
        quads: Range<usize>,
        tables: Tables<'_>,
        canvas: &mut Canvas<'_>,
    ) {
        self.runs_among(quads).for_each(|run| self.draw_run(&run, pipeline, tables, canvas));
    }
}

#[cfg(feature = "effects")]
impl QuadList {
    /// A copy of a quad, whose spaces are in this table.
    #[inline]
    pub fn lone(&self, index: usize, spaces: &Table) -> crate::effects::Lone {
        let (quad, entries) = (self.quads[index], &spaces.entries[..]);
        let space =
            entries[quad.space() as usize * SPACE_ENTRIES..].first_chunk().copied().unwrap_or_default();
        crate::effects::Lone::new(quad, self.keys[index], space, self.centers[index])
    }

    /// Sets a quad that lies at the origin of its space. Setting what is there already uploads nothing.
    #[inline]
    pub fn set_packed(&mut self, index: usize, quad: Quad, key: Key) {
        self.quads.update(index, &[quad]);
        self.are_runs_stale |= std::mem::replace(&mut self.keys[index], key) != key;
    }
}

/// Some of a list's quads, which are all being written.
#[cfg(feature = "shapes")]
pub(crate) struct Slots<'a> {
    centers: &'a mut [Vec2],
    offsets: &'a mut [Vec2],
    quads: &'a mut [Quad],
    keys: &'a mut [Key],
    are_runs_stale: &'a mut bool,
}

#[cfg(feature = "shapes")]
impl QuadList {
    /// Whether some quads all have this centre and key.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn are_all_at(&self, Range { start: mut index, end }: Range<usize>, center: Vec2, key: Key) -> bool {
        let (centers, keys) = (&self.centers[..], self.keys.as_slice());
        while index < end && (centers[index].x, centers[index].y, keys[index]) == (center.x, center.y, key) {
            index += 1;
        }
        index == end
    }

    /// Slots that keep their centres and keys, whatever they are set to.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn edit_quads(&mut self, range: Range<usize>) -> Slots<'_> {
        let (quads, are_runs_stale) = (self.quads.edit(range), &mut self.are_runs_stale);
        Slots { centers: &mut [], offsets: &mut [], quads, keys: &mut [], are_runs_stale }
    }

    pub fn edit(&mut self, range: Range<usize>) -> Slots<'_> {
        Slots {
            centers: self.centers.edit(range.clone()),
            offsets: &mut self.offsets[range.clone()],
            quads: self.quads.edit(range.clone()),
            keys: &mut self.keys[range],
            are_runs_stale: &mut self.are_runs_stale,
        }
    }
}

#[cfg(feature = "shapes")]
impl Slots<'_> {
    /// `offset` is from its node's origin to its centre.
    #[inline(always)]
    pub fn set(&mut self, index: usize, center: Vec2, offset: Vec2, quad: Quad, key: Key) {
        self.quads[index] = quad;
        if index < self.centers.len() {
            (self.centers[index], self.offsets[index]) =
                (Vec2::new(parked(center.x), parked(center.y)), offset);
            self.set_key(index, key);
        }
    }

    #[inline(always)]
    pub fn set_key(&mut self, index: usize, key: Key) {
        *self.are_runs_stale |= std::mem::replace(&mut self.keys[index], key) != key;
    }
}
