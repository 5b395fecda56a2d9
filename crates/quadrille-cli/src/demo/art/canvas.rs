//! A few brushes over `tiny-skia`.

use quadrille::{Image, Result, Texture};
use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap, Rect,
    Shader, SpreadMode, Stroke, Transform,
};

pub type Point = (f32, f32);

/// Colours written as `0xRRGGBBAA`, each at its height. They blend from one to the next.
pub type Ink<'a> = &'a [(f32, u32)];

pub const fn flat(rgba: u32) -> [(f32, u32); 1] {
    [(0.0, rgba)]
}

pub struct Canvas {
    pixmap: Pixmap,
    resolution: f32,
}

impl Canvas {
    /// Has two pixels to a unit, to stay sharp on dense screens.
    pub fn new(width: u32, height: u32) -> Self {
        Self::with_resolution(width, height, 2)
    }

    pub fn with_resolution(width: u32, height: u32, resolution: u32) -> Self {
        let pixmap = Pixmap::new(width * resolution, height * resolution).expect("the size is not zero");
        Self { pixmap, resolution: resolution as f32 }
    }

    pub fn polygon(&mut self, corners: &[Point], ink: Ink) {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].0, corners[0].1);
        corners.iter().for_each(|&(x, y)| path.line_to(x, y));
        self.fill(path.finish(), ink);
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, ink: Ink) {
        self.polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)], ink);
    }

    pub fn oval(&mut self, (x, y): Point, (across, down): Point, ink: Ink) {
        self.fill(
            Rect::from_ltrb(x - across, y - down, x + across, y + down).and_then(PathBuilder::from_oval),
            ink,
        );
    }

    /// A smooth shape that leans towards each point. A point given twice is a sharp corner.
    pub fn blob(&mut self, points: &[Point], ink: Ink) {
        let start = midway(points[0], points[points.len() - 1]);
        self.fill(curve(&[&[start], points, &[start]].concat()), ink);
    }

    /// A smooth line from the first point to the last.
    pub fn line(&mut self, points: &[Point], width: f32, ink: Ink) {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.fill(curve(points).and_then(|path| path.stroke(&stroke, self.resolution)), ink);
    }

    pub fn finish(self) -> Result<Texture> {
        let image = Image::new(self.pixmap.width(), self.pixmap.height(), self.pixmap.take())?;
        Texture::from_premultiplied(image).with_resolution(self.resolution.into())
    }

    fn fill(&mut self, path: Option<Path>, ink: Ink) {
        let (Some(path), Some(shader)) = (path, shader(ink)) else { return };
        let scale = Transform::from_scale(self.resolution, self.resolution);
        self.pixmap.fill_path(&path, &Paint { shader, ..Paint::default() }, FillRule::Winding, scale, None);
    }
}

fn shader(ink: Ink) -> Option<Shader<'static>> {
    let (top, bottom) = (ink[0].0, ink[ink.len() - 1].0);
    let stops = ink.iter().map(|&(y, rgba)| {
        let [r, g, b, a] = rgba.to_be_bytes();
        GradientStop::new((y - top) / (bottom - top).max(1.0), tiny_skia::Color::from_rgba8(r, g, b, a))
    });
    LinearGradient::new(
        (0.0, top).into(),
        (0.0, bottom).into(),
        stops.collect(),
        SpreadMode::Pad,
        Transform::identity(),
    )
}

fn curve(points: &[Point]) -> Option<Path> {
    let (mut path, (first, last)) = (PathBuilder::new(), (points[0], points[points.len() - 1]));
    path.move_to(first.0, first.1);
    for pair in points[1..].windows(2) {
        let end = midway(pair[0], pair[1]);
        path.quad_to(pair[0].0, pair[0].1, end.0, end.1);
    }
    path.line_to(last.0, last.1);
    path.finish()
}

fn midway(a: Point, b: Point) -> Point {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}
