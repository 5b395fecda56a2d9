//! Turns a text's items into quads, one layer at a time so that no outline or shadow covers a neighbour.

use glam::{DAffine2, DMat2, DVec2, IVec2, Mat2, Vec2, dvec2, ivec2, vec2};
use quadrille_scene::display::{
    GlyphId, Outline, PaintReader, Shaper, SheetPicture, Sides, TextItem as Item, TextReader, direction,
};
use quadrille_scene::{BlendMode, Color, Font, GlyphPose, Rect, TextStyle};

use super::cache::Raster;
use super::raster::{Request, SOLID, TILE, WHOLE, WIDEST_BLUR};
use super::{Manner, rung};
use crate::builder::Builder;
use crate::shapes::{Build, MOST_RECORDS, Mark};
use crate::sprites::{Key, Lens, Look, Quad};
use crate::textures::Textures;

/// A painted glyph may be this much smaller than its texels before it needs smaller levels.
const OVERSAMPLING: f32 = 1.7;
/// A whole text lies within this many pixels of the build from its origin.
const EVERYWHERE: f64 = 1e9;
const ALL_SIDES: Sides = Sides(15);

/// In the order of drawing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Highlight,
    Shadow,
    Outline,
    Fill,
}

/// How one span's glyphs are drawn in one layer. Lengths are pixels of the build.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub color: Color,
    pub gradient: Option<PaintReader<'a>>,
    pub shift: DVec2,
    pub em: f32,
    pub growth: f32,
    pub blur: f32,
    /// How much of an outline its glyph will hide, out of 255.
    hidden: u32,
    layer: Layer,
    font: &'a Font,
}

/// Where a picture lies: in its own pixels from its glyph's origin, and that in pixels of the build.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub origin: DVec2,
    /// `None` if its pixels are the build's.
    pub linear: Option<Mat2>,
}

pub(super) struct Setter<'a> {
    pub text: TextReader<'a>,
    pub manner: Manner,
    /// Pixels of the build to a unit.
    pub scale: f64,
    /// The build's origin, in its pixels from the node's.
    pub anchor: DVec2,
    /// What must be right, from there.
    pub window: Rect,
    may_give_up: bool,
    has_given_up: bool,
    build: &'a mut Build,
    pub textures: &'a mut Textures,
    pub builder: &'a mut Builder,
}

impl<'a> Setter<'a> {
    /// Fills a build, which has its window. `size` is the units in the manner's em. Returns false if it gave up.
    pub fn set(
        text: TextReader<'a>,
        manner: Manner,
        size: f64,
        may_give_up: bool,
        build: &'a mut Build,
        textures: &'a mut Textures,
        builder: &'a mut Builder,
    ) -> bool {
        let (scale, mut anchor) = (manner.em / size, DVec2::ZERO);
        let mut window = Rect { min: DVec2::splat(-EVERYWHERE), max: DVec2::splat(EVERYWHERE) };
        if let Some(area) = &build.window {
            anchor = (area.center() * scale).floor();
            window = Rect { min: area.min * scale - anchor, max: area.max * scale - anchor };
        }
        (build.focus.origin, build.focus.scale) = (dvec2(anchor.x / scale, anchor.y / scale), scale);
        build.marks.clear();
        build.entries.clear();
        build.textured.clear();
        textures.glyphs.disturb();
        let mut setter = Self {
            text,
            manner,
            scale,
            anchor,
            window,
            may_give_up,
            has_given_up: false,
            build,
            textures,
            builder,
        };
        setter.background();
        if text.is_decorated() {
            [Layer::Highlight, Layer::Shadow, Layer::Outline]
                .into_iter()
                .for_each(|layer| setter.layer(layer));
        }
        setter.layer(Layer::Fill);
        setter.build.has_overflowed = setter.build.marks.len() >= MOST_RECORDS;
        !setter.has_given_up
    }

    /// From a coordinate of the node to one of the build.
    #[inline(always)]
    pub fn pixels(&self, units: f64, anchor: f64) -> f64 {
        self.aligned(units * self.scale) - anchor
    }

    #[inline(always)]
    pub fn aligned(&self, pixels: f64) -> f64 {
        if self.manner.is_aligned { (pixels + 0.5).floor() } else { pixels }
    }

    /// `None` if the style draws nothing in the layer.
    #[inline(always)]
    pub fn pen(&self, style: &'a TextStyle, layer: Layer) -> Option<Pen<'a>> {
        let (fill, scale) = (PaintReader(&style.fill), self.scale);
        let pen = Pen {
            color: fill.color(),
            gradient: None,
            shift: DVec2::ZERO,
            em: (style.size * scale) as f32,
            growth: 0.0,
            blur: 0.0,
            hidden: 255,
            layer,
            font: &style.font,
        };
        // A width that glides with a font's size would otherwise be new in every frame.
        let stepped =
            |units: f64| f32::from_bits(((units * scale) as f32).to_bits().wrapping_add(1 << 17) & !0x3ffff);
        let growth =
            || style.outline.filter(|it| it.color.a > 0).map_or(0.0, |outline| stepped(outline.width));
        let pen = match layer {
            Layer::Fill => Pen { gradient: fill.shading().is_some().then_some(fill), ..pen },
            Layer::Highlight => Pen { color: style.highlight, ..pen },
            Layer::Outline => {
                let hidden = u32::from(pen.color.a) * u32::from(self.manner.opacity) / 255;
                Pen {
                    color: style.outline.filter(|it| it.width > 0.0)?.color,
                    growth: growth(),
                    hidden,
                    ..pen
                }
            }
            Layer::Shadow => {
                let shadow = style.shadow?;
                let shift = dvec2(self.pixels(shadow.offset.x, 0.0), self.pixels(shadow.offset.y, 0.0));
                Pen { color: shadow.color, shift, growth: growth(), blur: stepped(shadow.blur / 2.0), ..pen }
            }
        };
        (pen.color.a > 0).then_some(pen)
    }

    #[inline(never)]
    fn layer(&mut self, layer: Layer) {
        let (text, scale, window) = (self.text, self.scale, self.window);
        let (layout, styles, runs, poses, shown) =
            (text.layout(), text.styles(), text.runs(), text.poses(), text.shown());
        let (corner, margin) = (text.corner(), text.margin() * scale + 2.0);
        let (mut span, mut pen) = (0, self.pen(&styles[0], layer));
        if pen.is_none() && styles.len() == 1 {
            return;
        }
        for line in &layout.lines {
            let left = self.pixels(corner.x + line.x, self.anchor.x);
            let baseline = self.pixels(corner.y + line.baseline, self.anchor.y);
            let reach = margin + (line.bottom - line.top) * scale;
            if baseline + reach < window.min.y || baseline - reach > window.max.y {
                continue;
            } else if text.is_decorated() {
                self.rules(line, layer, dvec2(left, baseline));
            }
            let (mut characters, mut head) = (line.first_character, 0.0);
            for item in &layout.items[line.items.clone()] {
                if item.starts_character() {
                    (characters, head) = (characters + 1, item.advance);
                }
                let (x, run) = (left + item.x * scale, &runs[usize::from(item.run)]);
                if characters > shown || layer == Layer::Highlight || self.has_given_up {
                    break;
                } else if item.glyph == GlyphId::BLANK
                    || x + margin < window.min.x
                    || x - margin > window.max.x
                {
                    continue;
                }
                if span != item.run {
                    (span, pen) = (item.run, self.pen(&styles[usize::from(item.run)], layer));
                }
                let Some(pen) = &pen else { continue };
                let origin = dvec2(
                    x + f64::from(item.offset[0]) * scale,
                    baseline + f64::from(item.offset[1]) * scale,
                );
                match poses.get(characters - 1) {
                    None => self.glyph(item.glyph, &run.shaper, pen, origin, None),
                    Some(pose) => {
                        let middle =
                            dvec2(x + f64::from(head) * scale / 2.0, baseline - f64::from(pen.em) / 3.0);
                        self.posed(item, &run.shaper, *pen, pose, [origin, middle]);
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn posed(
        &mut self,
        item: &Item,
        shaper: &Shaper,
        mut pen: Pen<'_>,
        pose: &GlyphPose,
        [mut origin, middle]: [DVec2; 2],
    ) {
        let tint =
            if pen.layer == Layer::Fill { pose.color } else { Color { a: pose.color.a, ..Color::WHITE } };
        let [r, g, b, a] = crate::sprites::tinted(pen.color.to_bytes(), tint.to_bytes());
        pen.color = Color::new(r, g, b, a);
        pen.hidden =
            if pen.layer == Layer::Outline { pen.hidden * u32::from(tint.a) / 255 } else { pen.hidden };
        let mut linear = None;
        if (GlyphPose { color: Color::WHITE, ..*pose }) != GlyphPose::REST {
            let (across, scale) = (direction(pose.rotation.into()), pose.scale.as_dvec2());
            let turn = DMat2::from_cols(across * scale.x, across.perp() * scale.y);
            origin = middle + turn * (origin - middle) + pose.offset.as_dvec2() * self.scale;
            linear = Some(turn.as_mat2());
        }
        if a > 0 && pose.scale.element_product().abs() > 1e-6 {
            self.glyph(item.glyph, shaper, &pen, origin, linear);
        }
    }

    /// `linear` is a pose's, if it moves the glyph.
    #[inline(always)]
    fn glyph(&mut self, glyph: GlyphId, shaper: &Shaper, pen: &Pen<'_>, origin: DVec2, linear: Option<Mat2>) {
        let place = Place { origin: dvec2(origin.x + pen.shift.x, origin.y + pen.shift.y), linear };
        match pen.font.picture(glyph) {
            Some(picture) if pen.growth == 0.0 && pen.blur == 0.0 => self.picture(picture, pen, &place),
            Some(picture) => self.ring_of(picture, *pen, place),
            None => self.painted(glyph, shaper, pen, place),
        }
    }

    /// A glyph of a bitmap font. It is pinned if each of its texels is a whole number of pixels.
    #[inline(always)]
    fn picture(&mut self, picture: &SheetPicture, pen: &Pen<'_>, place: &Place) {
        let (SheetPicture { texture, slot, corner, size, texel, trimmed }, em) = (picture, pen.em);
        let (frame, zoom) = (self.textures.admit(texture, self.builder), texel * em);
        let (corner, size) = (vec2(corner.x * em, corner.y * em), vec2(size.x * em, size.y * em));
        let is_whole = (zoom - (zoom + 0.5).floor()).abs() < zoom * 1e-4 && zoom < 64.0;
        let raster = Raster { frame, slot: *slot, ..Raster::default() };
        self.quad(&raster, [corner, size], pen, place, is_whole && *trimmed == Sides::NONE, Some(*trimmed));
    }

    /// A bitmap font has no outlines to grow or blur, so it is drawn several times around a circle.
    #[inline(never)]
    fn ring_of(&mut self, picture: &SheetPicture, mut pen: Pen<'_>, place: Place) {
        let radius = f64::from(pen.growth + pen.blur);
        if pen.blur > 0.0 {
            pen.color.a = pen.color.a.div_ceil(5);
        }
        for step in 0..8 {
            let shift = direction(f64::from(step) * std::f64::consts::FRAC_PI_4) * radius;
            let shift = dvec2(self.aligned(shift.x), self.aligned(shift.y));
            self.picture(picture, &pen, &Place { origin: place.origin + shift, ..place });
        }
    }

    #[inline(never)]
    fn painted(&mut self, glyph: GlyphId, shaper: &Shaper, pen: &Pen<'_>, mut place: Place) {
        let mut request = Request {
            shaper: shaper.serial,
            glyph: glyph.0,
            em: pen.em,
            phase: 0.0,
            growth: pen.growth,
            blur: pen.blur,
            is_colored: (pen.layer == Layer::Fill).into(),
            hidden: if pen.hidden == 255 { SOLID } else { pen.hidden / 64 },
            tile: WHOLE,
        };
        if place.linear.is_some() || pen.blur > WIDEST_BLUR {
            self.resample(&mut request, &mut place);
        } else if self.manner.is_aligned {
            // The larger a glyph is, the less a fraction of a pixel shows, and the more each phase costs.
            let phases = if pen.em <= 32.0 {
                4.0
            } else if pen.em <= 64.0 {
                2.0
            } else {
                1.0
            };
            let x = (place.origin.x * phases + 0.5).floor() / phases;
            (place.origin, request.phase) =
                (dvec2(x.floor(), (place.origin.y + 0.5).floor()), (x - x.floor()) as f32);
        }
        match self.raster(&request, shaper) {
            raster if raster.is_tiled => self.tiles(raster, request, shaper, pen, &place),
            raster => self.raster_quad(&raster, pen, &place),
        }
    }

    /// Has a glyph painted at another size than the build's, to suit its pose or its blur.
    #[inline(never)]
    fn resample(&self, request: &mut Request, place: &mut Place) {
        let (linear, em) = (place.linear.unwrap_or(Mat2::IDENTITY), f64::from(request.em));
        let [x, y] = [linear.x_axis, linear.y_axis].map(|axis| axis.as_dvec2().length());
        let stretch = x.max(y).min(x.min(y) * 4.0) * if self.manner.is_aligned { 1.0 } else { 0.9 };
        let mut zoom = (rung(em * stretch) / em) as f32;
        while request.blur * zoom > WIDEST_BLUR {
            zoom /= 2.0;
        }
        (request.em, request.growth, request.blur) =
            (request.em * zoom, request.growth * zoom, request.blur * zoom);
        place.linear = Some(linear * (1.0 / zoom));
    }

    #[inline(always)]
    fn raster(&mut self, request: &Request, shaper: &Shaper) -> Raster {
        let raster = self.textures.raster(request, shaper, self.may_give_up, self.builder);
        self.has_given_up |= raster.is_none();
        raster.unwrap_or_default()
    }

    #[inline(never)]
    fn tiles(&mut self, whole: Raster, request: Request, shaper: &Shaper, pen: &Pen<'_>, place: &Place) {
        let linear = place.linear.unwrap_or(Mat2::IDENTITY).as_dmat2();
        let window =
            self.window.transformed(&DAffine2::from_mat2_translation(linear, place.origin).inverse());
        let (corner, size) = (whole.corner.as_dvec2(), whole.size.as_dvec2());
        let Some(shown) = window.intersection(&Rect { min: corner, max: corner + size }) else { return };
        let [first, last] =
            [shown.min, shown.max].map(|corner| (corner / f64::from(TILE)).floor().as_ivec2());
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let raster = Raster {
                    is_colored: whole.is_colored,
                    ..self.raster(&Request { tile: ivec2(x, y), ..request }, shaper)
                };
                self.raster_quad(&raster, pen, place);
            }
        }
    }

    #[inline(always)]
    fn raster_quad(&mut self, raster: &Raster, pen: &Pen<'_>, place: &Place) {
        if raster.size.x > 0.0 {
            let (IVec2 { x, y }, mut pen) = (raster.corner, *pen);
            if raster.is_colored {
                (pen.color, pen.gradient) = (Color { a: pen.color.a, ..Color::WHITE }, None);
            }
            self.quad(raster, [vec2(x as f32, y as f32), raster.size], &pen, place, true, None);
        }
    }

    /// Adds a picture with this corner and size. `trimmed` is `None` if it has a clear rim and may be oversampled.
    #[inline(always)]
    pub fn quad(
        &mut self,
        raster: &Raster,
        [corner, size]: [Vec2; 2],
        pen: &Pen<'_>,
        place: &Place,
        may_pin: bool,
        trimmed: Option<Sides>,
    ) {
        let (x, y) = (place.origin.x + f64::from(corner.x), place.origin.y + f64::from(corner.y));

        if self.manner.is_pinned
            && may_pin
            && place.linear.is_none()
            && x.abs() + y.abs() < Quad::FARTHEST_PIN
        {
            let quad = Quad::pinned(vec2(x as f32, y as f32), size, pen.color, raster.frame.entry);
            self.push(
                Mark {
                    center: Vec2::ZERO,
                    quad,
                    key: Key::of_pinned(
                        &raster.frame,
                        (size.y - raster.frame.texels.y).abs() + (size.x - raster.frame.texels.x).abs() < 0.5,
                    ),
                },
                pen,
            );
        } else {
            self.loose(raster, [corner, size], pen, place, trimmed);
        }
    }

    #[inline(never)]
    fn loose(
        &mut self,
        raster: &Raster,
        [corner, size]: [Vec2; 2],
        pen: &Pen<'_>,
        place: &Place,
        trimmed: Option<Sides>,
    ) {
        let linear = place.linear.unwrap_or(Mat2::IDENTITY);
        let center =
            (place.origin + linear.as_dmat2() * (corner.as_dvec2() + size.as_dvec2() / 2.0)).as_vec2();
        let outline =
            Outline { offset: Vec2::ZERO, x_axis: linear.x_axis * size.x, y_axis: linear.y_axis * size.y };
        let mut lens = if self.manner.is_pinned {
            Lens { least_scale: 1.0, is_upright: true }
        } else {
            self.manner.lens
        };
        lens.least_scale *= if trimmed.is_none() { OVERSAMPLING } else { 1.0 };
        let (joined, trimmed) = trimmed.map_or((ALL_SIDES, Sides::NONE), |trimmed| (Sides::NONE, trimmed));
        let (color, blend, frame) = (pen.color, BlendMode::Normal, raster.frame);
        let (quad, key, is_minified) =
            Look { outline, color, blend, trimmed, joined, frame, space: 0, detail: None }.pack(&lens);
        if is_minified && !frame.wants_levels {
            self.textures.want_levels(raster.slot);
        }
        if (outline.reach() + center.abs()).element_sum() < 1e12 {
            self.push(Mark { center, quad, key }, pen);
        }
    }

    #[inline(always)]
    fn push(&mut self, mark: Mark, pen: &Pen<'_>) {
        match pen.gradient {
            _ if self.build.marks.len() >= MOST_RECORDS => {}
            Some(gradient) => self.push_with(mark, gradient),
            None => self.build.marks.push(mark),
        }
    }

    #[inline(never)]
    fn push_with(&mut self, mark: Mark, gradient: PaintReader<'_>) {
        let (bounds, [x_axis, y_axis]) = (self.text.0.bounds(), mark.quad.axes.map(|axis| axis.as_dvec2()));
        let corner =
            mark.quad.pin().map_or(mark.center.as_dvec2() - (x_axis + y_axis) / 2.0, |pin| pin.as_dvec2());
        let fraction = |pixels: DVec2| pixels / (bounds.size() * self.scale);
        let corner = corner + self.anchor - bounds.min * self.scale;
        self.build.add_shaded(
            mark,
            gradient,
            &DAffine2::from_cols(fraction(x_axis), fraction(y_axis), fraction(corner)),
        );
    }
}

impl<'a> Pen<'a> {
    pub fn plain(color: Color, font: &'a Font) -> Self {
        Self {
            color,
            gradient: None,
            shift: DVec2::ZERO,
            em: 0.0,
            growth: 0.0,
            blur: 0.0,
            hidden: 255,
            layer: Layer::Highlight,
            font,
        }
    }
}
