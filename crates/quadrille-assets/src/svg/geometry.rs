//! Walks a tree into steps. A part that cannot be geometry is rasterised in its place.

use std::fmt::Write;

use quadrille_scene::{
    Cap, Color, DAffine2, DVec2, FillRule, Join, MAX_GRAPHICS_POINTS, MAX_STOPS, Rect, Spread, dvec2,
};
use resvg::tiny_skia::{self, PathSegment, Point, Transform};
use resvg::usvg::{self, BlendMode, ClipPath, Group, Node, Tree};

use super::MOST_PIXELS;
use super::data::{SvgData, SvgPaint, SvgStep};
use super::raster::{self, rect_of};
use crate::error::check_limit;
use crate::{AssetError, Result};

pub(super) fn convert(tree: &Tree, resolution: f64) -> Result<SvgData> {
    let size = dvec2(tree.size().width().into(), tree.size().height().into());
    let page = Rect { min: DVec2::ZERO, max: size };
    let mut walk =
        Walk { data: SvgData { size, ..SvgData::default() }, page, resolution, points: 0, pixels: 0 };
    if blends_with_backdrop(tree.root()) {
        walk.picture("blend modes", page, &|transform, pixmap| resvg::render(tree, transform, pixmap))?;
    } else {
        walk.children(tree.root(), Transform::identity(), 1.0)?;
    }
    Ok(walk.data)
}

struct Walk {
    data: SvgData,
    page: Rect,
    resolution: f64,
    points: u64,
    pixels: u64,
}

impl Walk {
    fn children(&mut self, group: &Group, transform: Transform, opacity: f32) -> Result<()> {
        group.children().iter().try_for_each(|node| self.node(node, transform, opacity))
    }

    fn node(&mut self, node: &Node, transform: Transform, opacity: f32) -> Result<()> {
        if let Some(feature) = needs_raster(node) {
            return self.raster(feature, node, transform);
        }
        let group = match node {
            Node::Path(path) if path.is_visible() => return self.path(path, transform, opacity),
            Node::Group(group) => group,
            Node::Text(text) => text.flattened(),
            _ => return Ok(()),
        };
        let transform = transform.pre_concat(group.transform());
        let clips: Vec<_> = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).collect();
        for clip in &clips {
            let (mut path, mut rule) = (String::new(), FillRule::NonZero);
            for (part, own_rule) in clip_parts(clip).into_iter().flatten() {
                rule = own_rule;
                part.transform(transform).iter().try_for_each(|part| self.write(part, &mut path))?;
            }
            self.data.steps.push(SvgStep::Clip { path, rule });
        }
        self.children(group, transform, opacity * group.opacity().get())?;
        self.data.steps.extend(clips.iter().map(|_| SvgStep::Unclip));
        Ok(())
    }

    fn path(&mut self, shape: &usvg::Path, transform: Transform, opacity: f32) -> Result<()> {
        let reach = shape.stroke_bounding_box().and_then(|reach| reach.transform(transform)).map(rect_of);
        let overflows = reach.is_none_or(|reach| !self.page.encloses(&reach));
        if overflows {
            let (width, height) = self.page.max.into();
            self.data
                .steps
                .push(SvgStep::Clip { path: format!("M0 0H{width}V{height}H0z"), rule: FillRule::NonZero });
        }
        let (first, transform) = (self.data.steps.len(), affine(transform));
        if let Some(fill) = shape.fill() {
            let (mut path, paint) = (String::new(), paint_of(fill.paint(), fill.opacity().get() * opacity));
            self.write(shape.data(), &mut path)?;
            self.data.steps.push(SvgStep::Fill { path, transform, paint, rule: rule_of(fill.rule()) });
        }
        if let Some(stroke) = shape.stroke() {
            let (mut path, paint) =
                (String::new(), paint_of(stroke.paint(), stroke.opacity().get() * opacity));
            self.write(shape.data(), &mut path)?;
            let at = if shape.paint_order() == usvg::PaintOrder::StrokeAndFill {
                first
            } else {
                self.data.steps.len()
            };
            self.data.steps.insert(at, stroke_step(stroke, path, transform, paint));
        }
        self.data.steps.extend(overflows.then_some(SvgStep::Unclip));
        Ok(())
    }

    fn write(&mut self, path: &tiny_skia::Path, text: &mut String) -> Result<()> {
        self.points += (path.points().len() + path.len()) as u64;
        check_limit("points and segments", self.points, MAX_GRAPHICS_POINTS as u64)?;
        for segment in path.segments() {
            let (letter, points): (char, &[Point]) = match segment {
                PathSegment::MoveTo(to) => ('M', &[to]),
                PathSegment::LineTo(to) => ('L', &[to]),
                PathSegment::QuadTo(control, to) => ('Q', &[control, to]),
                PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
                PathSegment::Close => ('Z', &[]),
            };
            text.push(letter);
            points.iter().for_each(|Point { x, y }| _ = write!(text, "{x} {y} "));
        }
        Ok(())
    }

    fn raster(&mut self, feature: &'static str, node: &Node, transform: Transform) -> Result<()> {
        let reach = match node {
            Node::Group(group) => group
                .layer_bounding_box()
                .and_then(|own| own.to_rect().transform(transform.pre_concat(group.transform()))),
            other => other.stroke_bounding_box().and_then(|own| own.transform(transform)),
        };
        let Some(reach) = reach.map(rect_of).filter(Rect::has_area) else { return Ok(()) };
        let layer = node.abs_layer_bounding_box().ok_or_else(|| {
            AssetError::UnsupportedSvg(format!(
                "{feature} along a level or upright line; load it as a texture"
            ))
        })?;
        // A clear rim leaves the soft edge to the picture. `render_node` moves a node to the corner of its own box.
        let area = Rect { min: reach.min.floor() - 1.0, max: reach.max.ceil() + 1.0 };
        let transform = transform.pre_translate(layer.x(), layer.y());
        self.picture(feature, area, &|outer, pixmap| {
            _ = resvg::render_node(node, outer.pre_concat(transform), pixmap)
        })
    }

    fn picture(&mut self, feature: &'static str, area: Rect, draw: &raster::Draw<'_>) -> Result<()> {
        let Some(area) = area.intersection(&self.page) else { return Ok(()) };
        let size = raster::fitted(area.size() * self.resolution);
        self.pixels += size.as_u64vec2().element_product();
        check_limit("rasterised pixels", self.pixels, MOST_PIXELS)?;
        self.data.steps.push(SvgStep::Picture { index: self.data.pictures.len(), area });
        self.data.pictures.push(raster::picture(&area, size, draw)?);
        if !self.data.rasterised.contains(&feature) {
            self.data.rasterised.push(feature);
        }
        Ok(())
    }
}

/// The feature of the node's own for which it cannot be geometry.
fn needs_raster(node: &Node) -> Option<&'static str> {
    match node {
        Node::Image(image) => image.is_visible().then_some("images"),
        Node::Path(path) => {
            let paints =
                path.fill().map(usvg::Fill::paint).into_iter().chain(path.stroke().map(usvg::Stroke::paint));
            paints.filter(|_| path.is_visible()).find_map(|paint| {
                let gradient: &usvg::BaseGradient = match paint {
                    usvg::Paint::Color(_) => return None,
                    usvg::Paint::Pattern(_) => return Some("patterns"),
                    usvg::Paint::LinearGradient(linear) => linear,
                    usvg::Paint::RadialGradient(radial) => radial,
                };
                let is_plain = gradient.color_interpolation() == usvg::ColorInterpolation::SRGB;
                (!is_plain || gradient.stops().len() > MAX_STOPS).then_some("unusual gradients")
            })
        }
        Node::Text(_) => None,
        Node::Group(group) => match () {
            () if !group.filters().is_empty() => Some("filters"),
            () if group.mask().is_some() => Some("masks"),
            () if group.should_isolate() && blends_with_backdrop(group) => Some("blend modes"),
            () if group.opacity().get() < 1.0 && paint_count(group) > 1 => Some("group opacity"),
            () => std::iter::successors(group.clip_path(), |clip| clip.clip_path())
                .any(|clip| clip_parts(clip).is_none())
                .then_some("overlapping clip paths"),
        },
    }
}

/// Whether something in a group blends with what else is in it, or behind it.
fn blends_with_backdrop(group: &Group) -> bool {
    group.children().iter().any(|node| {
        matches!(node, Node::Group(inner)
            if inner.blend_mode() != BlendMode::Normal || !inner.should_isolate() && blends_with_backdrop(inner))
    })
}

/// How many fills and strokes it has, counting whatever is rasterised as several.
fn paint_count(group: &Group) -> usize {
    let count = |node: &Node| match node {
        _ if needs_raster(node).is_some() => 2,
        Node::Path(path) => usize::from(path.fill().is_some()) + usize::from(path.stroke().is_some()),
        // A faded one has been counted in looking for its features.
        Node::Group(inner) if inner.opacity().get() < 1.0 => 1,
        Node::Group(inner) => paint_count(inner),
        _ => 2,
    };
    if let [only] = group.children() { count(only) } else { group.children().len() }
}

/// A clip's paths, if they can be joined into one: they have one rule and do not overlap.
fn clip_parts(clip: &ClipPath) -> Option<Vec<(tiny_skia::Path, FillRule)>> {
    const MOST_PARTS: usize = 64;

    fn gather(
        group: &Group,
        transform: Transform,
        parts: &mut Vec<(tiny_skia::Path, FillRule)>,
    ) -> Option<()> {
        group.children().iter().try_for_each(|node| match node {
            Node::Path(path) if path.is_visible() => {
                let (part, rule) = (path.data().clone().transform(transform)?, rule_of(path.fill()?.rule()));
                let is_apart = |(other, other_rule): &(tiny_skia::Path, FillRule)| {
                    *other_rule == rule
                        && rect_of(other.bounds()).intersection(&rect_of(part.bounds())).is_none()
                };
                (parts.len() < MOST_PARTS && parts.iter().all(is_apart)).then(|| parts.push((part, rule)))
            }
            Node::Path(_) => Some(()),
            Node::Group(inner) if inner.clip_path().is_none() => {
                gather(inner, transform.pre_concat(inner.transform()), parts)
            }
            _ => None,
        })
    }

    let mut parts = Vec::new();
    gather(clip.root(), clip.transform(), &mut parts).map(|()| parts)
}

fn stroke_step(stroke: &usvg::Stroke, path: String, transform: DAffine2, paint: SvgPaint) -> SvgStep {
    SvgStep::Stroke {
        path,
        transform,
        paint,
        width: stroke.width().get().into(),
        cap: match stroke.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        },
        join: match stroke.linejoin() {
            // Chromium does not know `miter-clip`, and draws it as the default.
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
            usvg::LineJoin::Round => Join::Round,
            usvg::LineJoin::Bevel => Join::Bevel,
        },
        miter_limit: stroke.miterlimit().get().into(),
        dashes: stroke.dasharray().unwrap_or_default().iter().map(|&length| length.into()).collect(),
        dash_offset: stroke.dashoffset().into(),
    }
}

fn paint_of(paint: &usvg::Paint, opacity: f32) -> SvgPaint {
    let color = |usvg::Color { red, green, blue }, alpha: f32| {
        Color::new(red, green, blue, 0).with_alpha((alpha * opacity).into())
    };
    let point = |x: f32, y: f32| dvec2(x.into(), y.into());
    let (gradient, from, to, radii): (&usvg::BaseGradient, _, _, _) = match paint {
        usvg::Paint::Color(plain) => return SvgPaint::Color(color(*plain, 1.0)),
        usvg::Paint::Pattern(_) => unreachable!("patterns are rasterised"),
        usvg::Paint::LinearGradient(it) => (it, point(it.x1(), it.y1()), point(it.x2(), it.y2()), None),
        usvg::Paint::RadialGradient(it) => (
            it,
            point(it.fx(), it.fy()),
            point(it.cx(), it.cy()),
            Some([it.fr(), it.r()].map(|radius| radius.get().into())),
        ),
    };
    let stops = gradient
        .stops()
        .iter()
        .map(|stop| (stop.offset().get().into(), color(stop.color(), stop.opacity().get())));
    let stops: Vec<_> = stops.collect();
    // Where Canvas 2D shows nothing of a gradient with no length, SVG shows its last stop.
    if let (true, None, Some(&(_, last))) = (from == to, radii, stops.last()) {
        return SvgPaint::Color(last);
    }
    let spread = match gradient.spread_method() {
        usvg::SpreadMethod::Pad => Spread::Pad,
        usvg::SpreadMethod::Repeat => Spread::Repeat,
        usvg::SpreadMethod::Reflect => Spread::Reflect,
    };
    SvgPaint::Gradient { from, to, radii, stops, spread, transform: affine(gradient.transform()) }
}

fn rule_of(rule: usvg::FillRule) -> FillRule {
    if rule == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero }
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> DAffine2 {
    DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(f64::from))
}
