//! Glyphs that are layers of filled outlines, from a `COLR` table.

use glam::{DAffine2, Vec4};
use skrifa::font::glyph::color::{Brush, Color, ColorGlyph, CompositeMode, PaintSink};
use skrifa::raw::types::{BoundingBox, Matrix};
use skrifa::{Font, GlyphId};
use tiny_skia::{BlendMode, Pixmap, PixmapPaint, Transform};

use super::Window;
use super::clip::Clip;
use super::gradient::Gradient;
use super::outline::Outline;

/// The most curves in all of a glyph's layers. A small table can repeat a large outline thousands of times.
const MAX_CURVES: usize = 1 << 17;

/// `None` if the layers are damaged.
pub(super) fn paint(font: &Font, glyph: &ColorGlyph<'_>, window: Window) -> Option<Pixmap> {
    let blank = Pixmap::new(window.size[0], window.size[1])?;
    let mut painter = Painter {
        font,
        palette: font.palettes().get(0).map_or(&[], |palette| palette.colors()),
        window,
        outer_transforms: Vec::new(),
        clip: Clip::whole(window.size),
        outer_clips: Vec::new(),
        layer: blank.clone(),
        lower_layers: Vec::new(),
        blank,
        curves: 0,
    };
    glyph.paint(&mut painter).ok()?;
    Some(painter.layer)
}

struct Painter<'a> {
    font: &'a Font,
    palette: &'a [Color],
    window: Window,
    outer_transforms: Vec<DAffine2>,
    clip: Clip,
    outer_clips: Vec<Clip>,
    layer: Pixmap,
    /// Each with the way in which the layer above will join it.
    lower_layers: Vec<(Pixmap, BlendMode)>,
    blank: Pixmap,
    curves: usize,
}

impl Painter<'_> {
    fn push_clip(&mut self, outline: &Outline) {
        self.curves += outline.curve_count();
        let inner = self.clip.narrowed(outline, self.window.pixels_from_units);
        self.outer_clips.push(std::mem::replace(&mut self.clip, inner));
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, transform: Matrix<f32>) {
        self.outer_transforms.push(self.window.pixels_from_units);
        self.window.pixels_from_units *= DAffine2::from_cols_array(&transform.elements().map(f64::from));
    }

    fn pop_transform(&mut self) {
        if let Some(outer) = self.outer_transforms.pop() {
            self.window.pixels_from_units = outer;
        }
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let outline = (self.curves < MAX_CURVES).then(|| Outline::read(self.font, glyph));
        self.push_clip(&outline.unwrap_or_default());
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.push_clip(&Outline::polygon(&[[x_min, y_min], [x_max, y_min], [x_max, y_max], [x_min, y_max]]));
    }

    fn pop_clip(&mut self) {
        if let Some(outer) = self.outer_clips.pop() {
            self.clip = outer;
        }
    }

    fn fill(&mut self, brush: Brush<'_>) {
        if !self.window.pixels_from_units.matrix2.determinant().is_normal() {
            return;
        }
        let units_from_pixels = self.window.pixels_from_units.inverse();
        let gradient = Gradient::new(&brush, self.palette);
        let (pixels, _) = self.layer.data_mut().as_chunks_mut::<4>();
        for (place, covered) in self.clip.covered() {
            let pixel = &mut pixels[place.y as usize * self.window.size[0] as usize + place.x as usize];
            let centre = units_from_pixels.transform_point2(place.as_dvec2() + 0.5);
            let colour = gradient.colour_at(centre) * f32::from(covered);
            let blended = colour + Vec4::from(pixel.map(f32::from)) * (1.0 - colour.w / 255.0);
            *pixel = blended.to_array().map(|channel| (channel.min(blended.w) + 0.5) as u8);
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.lower_layers.push((std::mem::replace(&mut self.layer, self.blank.clone()), blend_mode(mode)));
    }

    fn pop_layer(&mut self) {
        if let Some((lower, blend_mode)) = self.lower_layers.pop() {
            let upper = std::mem::replace(&mut self.layer, lower);
            let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
            self.layer.draw_pixmap(0, 0, upper.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Clear => BlendMode::Clear,
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::SourceOver,
    }
}
