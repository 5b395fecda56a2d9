//! An SVG file as plain data: calls for a [`Graphics`], and the pictures that some of them show.

use quadrille_scene::{
    Cap, Color, DAffine2, DVec2, FillRule, Graphics, Image, Join, Paint, Rect, Spread, Stroke, Texture,
};
use serde::Serialize;

use crate::Result;

/// What an SVG file draws.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SvgData {
    /// Its own width and height.
    pub size: DVec2,
    /// In drawing order.
    pub steps: Vec<SvgStep>,
    /// The parts that could not be geometry, with straight alpha.
    #[serde(skip)]
    pub pictures: Vec<Image>,
    /// The features that made them so, each named once.
    pub rasterised: Vec<&'static str>,
}

/// One call. Paths are SVG path strings.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "the fields are those of the calls")]
pub enum SvgStep {
    /// Saves the state, and clips to a path.
    Clip {
        path: String,
        rule: FillRule,
    },
    /// Ends the last clip.
    Unclip,
    Fill {
        path: String,
        transform: DAffine2,
        paint: SvgPaint,
        rule: FillRule,
    },
    Stroke {
        path: String,
        transform: DAffine2,
        paint: SvgPaint,
        width: f64,
        cap: Cap,
        join: Join,
        miter_limit: f64,
        dashes: Vec<f64>,
        dash_offset: f64,
    },
    /// Stretches one of the pictures over an area.
    Picture {
        index: usize,
        area: Rect,
    },
}

/// A colour or a gradient.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the fields are those of `Paint`'s constructors")]
pub enum SvgPaint {
    Color(Color),
    /// It is linear unless it has radii.
    Gradient {
        from: DVec2,
        to: DVec2,
        radii: Option<[f64; 2]>,
        stops: Vec<(f64, Color)>,
        spread: Spread,
        transform: DAffine2,
    },
}

impl SvgPaint {
    fn paint(&self) -> Result<Paint> {
        Ok(match *self {
            Self::Color(color) => color.into(),
            Self::Gradient { from, to, radii, ref stops, spread, transform } => match radii {
                Some([inner, outer]) => Paint::between_circles((from, inner), (to, outer), stops)?,
                None => Paint::linear(from, to, stops)?,
            }
            .with_spread(spread)
            .transformed(transform),
        })
    }
}

impl SvgData {
    /// A node that draws it, with its top left at the origin.
    pub fn graphics(&self) -> Result<Graphics> {
        let mut graphics = Graphics::new();
        for step in &self.steps {
            match *step {
                SvgStep::Clip { ref path, rule } => graphics.save().begin_path().path(path)?.clip(rule),
                SvgStep::Unclip => graphics.restore(),
                SvgStep::Fill { ref path, transform, ref paint, rule } => {
                    graphics.save().transform(transform).path(path)?.fill_by(rule, paint.paint()?).restore()
                }
                SvgStep::Stroke {
                    ref path,
                    transform,
                    ref paint,
                    width,
                    cap,
                    join,
                    miter_limit,
                    ref dashes,
                    dash_offset,
                } => {
                    let plain = Stroke::new(paint.paint()?, width);
                    let stroke =
                        Stroke { cap, join, miter_limit, dashes: dashes.clone(), dash_offset, ..plain };
                    graphics.save().transform(transform).path(path)?.stroke(&stroke).restore()
                }
                SvgStep::Picture { index, area } => {
                    let paint = Paint::texture(&Texture::new(self.pictures[index].clone()));
                    graphics.rect(area.min.x, area.min.y, area.size().x, area.size().y).fill(paint)
                }
            };
        }
        Ok(graphics)
    }
}
