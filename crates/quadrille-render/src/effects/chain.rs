//! Takes a picture through its filters, leaving its cell as seldom as it can.
//!
//! Filters that need no more than one read of their input are gathered into a *segment*, which is one shader.
//! A segment is drawn only when something needs its result as a picture, and the last is the draw that puts the
//! node on its target. Where segments end depends only on which filters are listed, never on their values or
//! switches, so no edit to those can call for a shader that has not been compiled.

#[cfg(feature = "shading")]
use glam::Vec2Swizzles;
use glam::{Affine2, IVec2, Mat2, Vec2, Vec4, Vec4Swizzles};

use super::Optimisations;
use super::area::{Area, Frame};
use super::blending::Blending;
use super::blur::{Blurring, Kernel};
use super::graph::{Graph, Home, Rectangle, View, Work};
use super::join::{Reads, Shaders, SnippetId, split};
use super::lone::Lone;
use super::segment::{Segment, Step};
use crate::builder::Builder;
use crate::plan::Blend;
use crate::textures::Textures;

/// Pixels that can be read.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub view: View,
    /// Multiplies what is read.
    pub tint: Vec4,
    /// It is clear outside these.
    pub bounds: Area,
    /// Whether reading it outside them finds it so. If not, nothing may be drawn there.
    pub has_rim: bool,
    /// Stands in for a rim, for a segment that reads each pixel only where it is: it counts as clear outside this.
    pub gate: Option<Area>,
}

impl Picture {
    pub fn new(view: View, bounds: Area) -> Self {
        Self { view, tint: Vec4::ONE, bounds, has_rim: true, gate: None }
    }

    /// Cuts it down.
    #[inline]
    pub fn crop(&mut self, area: &Area) {
        self.has_rim &= area.encloses(&self.bounds);
        self.bounds = self.bounds.within(area);
    }
}

/// What lies behind a node.
#[derive(Clone, Copy)]
pub(super) struct Backdrop {
    pub view: View,
    /// The pixels that hold anything.
    pub area: Area,
    pub is_opaque: bool,
    /// Whether the node is drawn into the very cell that holds it.
    pub is_target: bool,
}

/// Working storage.
pub(crate) struct Bench {
    /// No cell reaches past this, so that every one fits in a texture.
    pub limit: Area,
    pub halos: super::filters::Halos,
    pub white: quadrille_scene::Texture,
    /// The one that is being gathered, and an earlier one whose drawing has been put off.
    open: Box<Segment>,
    closed: Box<Segment>,
    empty: Segment,
    kernel: Kernel,
}

impl Default for Bench {
    fn default() -> Self {
        let (halos, open, closed, empty, kernel) = Default::default();
        Self {
            limit: Area::NONE,
            halos,
            white: quadrille_scene::Texture::white(),
            open,
            closed,
            empty,
            kernel,
        }
    }
}

/// What planning takes.
pub(super) struct Workshop<'a> {
    pub graph: &'a mut Graph,
    pub bench: &'a mut Bench,
    pub shaders: &'a mut Shaders,
    pub textures: &'a mut Textures,
    pub builder: &'a mut Builder,
    pub optimisations: &'a Optimisations,
    /// The scene's clock.
    #[cfg(feature = "shading")]
    pub time: f64,
}

pub(super) struct Chain<'a, 'w> {
    pub shop: &'a mut Workshop<'w>,
    /// The input of the segments that have yet to be drawn, with the bounds of their output.
    pub picture: Picture,
    /// The pixels that the next filter reads.
    pub need: Area,
    pub backdrop: Option<Backdrop>,
    /// The texture and tint of its picture, while that is one plain sprite that no filter has touched.
    pub sprite: Option<(View, Vec4)>,
    pub frame: Frame,
    frames: u32,
    /// The blend state of the last draw.
    last_blend: Option<Blend>,
    is_alone: bool,
}

/// Where and how a segment is drawn.
struct Destination {
    visit: u32,
    texels: Area,
    pixels: Vec4,
    blend: Option<Blend>,
    opacity: f32,
    is_light: bool,
}

impl Destination {
    #[inline(always)]
    fn plain(visit: u32, area: Area) -> Self {
        Self { visit, texels: area, pixels: area.sides(), blend: None, opacity: 1.0, is_light: false }
    }
}

#[derive(Clone, Copy)]
enum Which {
    Open,
    Closed,
    Empty,
}

impl<'a, 'w> Chain<'a, 'w> {
    #[inline]
    pub fn new(
        shop: &'a mut Workshop<'w>,
        picture: Picture,
        last_blend: Option<Blend>,
        is_alone: bool,
    ) -> Self {
        Self {
            shop,
            picture,
            need: Area::ALL,
            backdrop: None,
            sprite: None,
            frame: Frame::NONE,
            frames: 0,
            last_blend,
            is_alone,
        }
    }

    /// The filters that follow work in this frame.
    #[inline]
    pub fn enter(&mut self, frame: &Frame) {
        (self.frame, self.frames) = (*frame, self.frames + 1);
    }

    pub fn add(&mut self, step: &Step<'_>) {
        if !(self.shop.bench.open.has_room_for(step, self.frames) && self.shop.optimisations.fuse) {
            self.close();
        }
        let is_sound = step.is_sound();
        if step.is_on && is_sound {
            self.draw_closed();
            if step.snippet.reads != Reads::Own {
                self.give_rim();
            }
        }
        self.shop.bench.open.add(step, is_sound, &self.frame, self.frames);
    }

    /// Ends the segment. What follows may need its result as a picture.
    pub fn close(&mut self) {
        let Workshop { bench, shaders, builder, .. } = &mut *self.shop;
        if bench.open.is_empty() {
            return;
        }
        bench.open.foresee(None, self.is_alone, shaders, builder);
        bench.open.foresee(self.last_blend, self.is_alone, shaders, builder);
        if bench.open.switches != 0 {
            std::mem::swap(&mut bench.open, &mut bench.closed);
        }
        bench.open.clear();
    }

    /// The result so far, with a rim and no tint.
    pub fn settle(&mut self) -> Picture {
        self.close();
        self.draw_closed();
        self.give_rim();
        self.picture
    }

    /// The result so far, which may still be a sprite's own texture.
    pub fn result(&mut self) -> Picture {
        self.close();
        self.draw_closed();
        self.picture
    }

    /// Readies it for a filter that draws beyond its bounds, as far as these.
    pub fn grow(&mut self, bounds: Area) {
        if !self.picture.bounds.encloses(&bounds) {
            self.draw_closed();
            self.give_rim();
        }
    }

    pub fn blur(&mut self, source: View, blurring: &Blurring) -> View {
        blurring.run(source, &mut self.shop.bench.kernel, self.shop.graph)
    }

    /// Draws one step by itself over some pixels of a picture, with `texel` of them to the side of each texel. The
    /// segment must have been closed. With no picture, it only has the shader compiled.
    #[cfg(feature = "shading")]
    pub fn stage(
        &mut self,
        step: &Step<'_>,
        source: Option<View>,
        pixels: &Area,
        texel: f32,
    ) -> Option<View> {
        let Workshop { bench, shaders, builder, .. } = &mut *self.shop;
        bench.open.add(step, step.is_sound(), &self.frame, self.frames);
        bench.open.foresee(None, self.is_alone, shaders, builder);
        let result = source.filter(|_| !pixels.is_empty()).map(|source| {
            let (anchor, sides) = (self.anchor().as_vec2(), pixels.sides());
            let texels = Area::touching((sides.xy() - anchor) / texel, (sides.zw() - anchor) / texel)
                .grown(IVec2::ONE);
            let (visit, own) = (self.shop.graph.open(Home::Sheet, texels, None), self.picture);
            self.picture = Picture::new(source, *pixels);
            self.draw(
                Which::Open,
                &Destination {
                    pixels: texels.sides() * texel + anchor.xyxy(),
                    ..Destination::plain(visit, texels)
                },
            );
            self.picture = own;
            let view = self.shop.graph.leave(visit, true);
            View { scale: Vec2::splat(texel.recip()), offset: view.offset - anchor / texel, ..view }
        });
        self.shop.bench.open.clear();
        result
    }

    /// A corner for the texels of smaller pictures. If that moves with the picture, so does all their rounding.
    #[inline(always)]
    pub fn anchor(&self) -> IVec2 {
        if self.picture.bounds.encloses(&self.shop.bench.limit) {
            IVec2::ZERO
        } else {
            self.picture.bounds.min
        }
    }

    /// Has the shaders of a blur compiled, whatever its size may become.
    #[inline]
    pub fn foresee_blur(&mut self) {
        self.shop.shaders.foresee(&super::blur::SHADERS[..5], self.shop.builder);
    }

    /// Draws the result in a visit to its parent's cell.
    pub fn finish(mut self, visit: u32, within: &Area, blending: &Blending, opacity: f32) {
        if let (Some(mode), Some(backdrop)) = (blending.function, self.backdrop) {
            let area = self.picture.bounds.within(within);
            let view = if backdrop.is_target && !area.is_empty() {
                self.copy(backdrop.view, area)
            } else {
                backdrop.view
            };
            let other = Some((view, f32::from(backdrop.is_opaque)));
            self.add(&Step { mode: Some(mode), other, ..Step::new(SnippetId::BACKDROP_BLEND, &[], true) });
        }
        if blending.is_unbounded {
            self.grow(Area::ALL);
            self.picture.bounds = Area::ALL;
        }
        let (area, blend) = (self.picture.bounds.within(within), self.last_blend);
        let destination =
            Destination { blend, opacity, is_light: blending.is_light, ..Destination::plain(visit, area) };
        let which = self.rehearse();
        if !area.is_empty() {
            self.draw(which, &destination);
        }
        self.shop.bench.open.clear();
        self.shop.bench.closed.clear();
    }

    /// Has the shaders compiled that its last draw may need, and returns the segment that it needs now.
    #[inline]
    fn rehearse(&mut self) -> Which {
        let Workshop { bench, shaders, builder, .. } = &mut *self.shop;
        bench.empty.foresee(self.last_blend, self.is_alone, shaders, builder);
        if !bench.open.is_empty() {
            bench.open.foresee(self.last_blend, self.is_alone, shaders, builder);
        }
        match (bench.open.switches, bench.closed.switches) {
            (0, 0) => Which::Empty,
            (0, _) => Which::Closed,
            _ => Which::Open,
        }
    }

    /// Stretches these pixels of its picture over the whole of a visit's cell.
    pub fn stretch_into(&mut self, visit: u32, pixels: &Area) {
        let texels = self.shop.graph.cell_of(visit).area;
        self.draw(Which::Empty, &Destination { pixels: pixels.sides(), ..Destination::plain(visit, texels) });
    }

    /// A lone quad as a picture. It has a rim unless it can be read straight from its texture.
    pub fn picture_of(&mut self, lone: Lone, shot: u32) -> Picture {
        let bounds = lone.bounds(self.shop.textures);
        if let Some((view, tint)) = lone.direct(self.shop.textures).filter(|_| self.shop.optimisations.fold) {
            return Picture { tint, has_rim: false, ..Picture::new(view, bounds) };
        }
        let (graph, area) = (&mut *self.shop.graph, ringed(&bounds, &self.need));
        let (visit, first) = (graph.open(Home::Sheet, area, Some(Vec4::ZERO)), graph.lones.len());
        graph.lones.push(lone);
        let scissor = (!area.encloses(&bounds)).then_some(area);
        graph.add(visit, Work::Lones { shot, lones: first..first + 1, scissor });
        Picture::new(graph.leave(visit, true), bounds)
    }

    /// Another picture, drawn into a cell if that is what gives it a rim.
    pub fn with_rim(&mut self, picture: Picture) -> Picture {
        let own = std::mem::replace(&mut self.picture, picture);
        self.give_rim();
        std::mem::replace(&mut self.picture, own)
    }

    /// Draws some pixels of a picture into a cell of just that size.
    pub fn copy(&mut self, view: View, area: Area) -> View {
        let own = std::mem::replace(&mut self.picture, Picture::new(view, area));
        let visit = self.shop.graph.open(Home::Sheet, area, None);
        self.draw(Which::Empty, &Destination::plain(visit, area));
        self.picture = own;
        self.shop.graph.leave(visit, true)
    }

    #[inline]
    fn give_rim(&mut self) {
        if !self.picture.has_rim {
            self.draw_into_cell(Which::Empty);
        }
    }

    #[inline]
    fn draw_closed(&mut self) {
        if self.shop.bench.closed.switches != 0 {
            self.draw_into_cell(Which::Closed);
            self.shop.bench.closed.clear();
        }
    }

    fn draw_into_cell(&mut self, which: Which) {
        let Picture { bounds, has_rim, .. } = self.picture;
        let area = ringed(&bounds, &self.need);
        let drawn = if has_rim { area } else { area.within(&bounds) };
        let visit = self.shop.graph.open(Home::Sheet, area, (drawn != area).then_some(Vec4::ZERO));
        if !drawn.is_empty() {
            self.draw(which, &Destination::plain(visit, drawn));
        }
        self.picture = Picture::new(self.shop.graph.leave(visit, true), bounds);
    }

    fn draw(&mut self, which: Which, to: &Destination) {
        let Workshop { graph, bench, shaders, builder, .. } = &mut *self.shop;
        let segment = match which {
            Which::Open => &*bench.open,
            Which::Closed => &*bench.closed,
            Which::Empty => &bench.empty,
        };
        let (recipe, is_alone) = (&segment.recipes[usize::from(!segment.needs_more)], self.is_alone);
        let (source, pixels) = (&self.picture.view, to.pixels);
        let gate = self.picture.gate.map_or(Vec4::ZERO, |gate| {
            let sides = gate.sides();
            (pixels * 2.0 - sides.xyxy() - sides.zwzw()) / (sides.zwzw() - sides.xyxy())
        });
        let (other, least_alpha) =
            segment.other.as_ref().map_or((source, 0.0), |(view, alpha)| (view, *alpha));
        let frame = segment.frame.map_or(Affine2::from_mat2(Mat2::ZERO), |(frame, _)| frame);
        let (corner, size): (Vec2, _) = (frame.transform_point2(pixels.xy()), pixels.zw() - pixels.xy());

        let first = graph.begin_record(to.visit, &to.texels, pixels, source);
        graph.numbers.extend_from_slice(&[
            other.texels(pixels),
            other.limits,
            Vec4::new(source.layer + 0.5, f32::from(!to.is_light), other.layer + 0.5, least_alpha),
            Vec4::new(corner.x, corner.y, segment.switches as f32 + 0.5, to.opacity),
            (frame.matrix2.x_axis * size.x, frame.matrix2.y_axis * size.y).into(),
            self.picture.tint,
            gate,
        ]);
        let (early, late) = segment.parameters.split_at(split(segment.parameters.len(), is_alone));
        let (own, common) = if is_alone { (late, early) } else { (early, late) };
        graph.numbers.extend_from_slice(own);
        let entries = (graph.numbers.len() as u32 - first) as u8;
        graph.numbers.extend_from_slice(common);
        let (pipeline, other) =
            (shaders.pipeline(recipe, is_alone, to.blend, builder), segment.other.map(|_| other.origin));
        graph.add_rectangle(
            to.visit,
            Rectangle { pipeline, source: source.origin, other, first, entries, common: common.len() as u8 },
        );
    }
}

/// The cell for what is needed of a picture, with a rim. One that is not needed is a clear pixel.
#[inline]
pub(super) fn ringed(bounds: &Area, need: &Area) -> Area {
    let area = bounds.within(need);
    if area.is_empty() {
        Area::of_size(glam::UVec2::ONE).moved(Area::ALL.max)
    } else {
        area.grown(IVec2::ONE)
    }
}
