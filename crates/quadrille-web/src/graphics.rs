//! Vector graphics. The package writes one node's calls into a list of numbers, and they are run together when the
//! scene is next used in any way. `web/src/shapes/script.ts` is the other end.

use std::cell::RefCell;

use quadrille::{
    Align, Cap, Color, DAffine2, DVec2, Figure, FillRule, Graphics, Grid, Iso, Join, Paint, Shape, Spread,
    Stroke, Texture, dvec2,
};
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena, Table};
use crate::error::Result;

const ROOM: usize = 8192;

thread_local! {
    /// Where the calls end, or 0 if there are none; their node; and the calls.
    static NUMBERS: RefCell<[f64; ROOM]> = const { RefCell::new([0.0; ROOM]) };
    /// Those of the next shape, which may be more than the list holds.
    static POINTS: RefCell<Vec<DVec2>> = const { RefCell::new(Vec::new()) };
}

/// Where the numbers lie.
#[wasm_bindgen]
pub fn script_address() -> usize {
    NUMBERS.with(|numbers| numbers.as_ptr().addr())
}

#[wasm_bindgen]
pub fn create_graphics() -> u32 {
    arena::with(|arena| arena.create(Graphics::new()))
}

#[wasm_bindgen]
pub fn copy_graphics(from: u32, to: u32) -> Result {
    arena::with(|arena| {
        let copy = arena.node::<Graphics>(from)?.get().graphics().clone();
        *arena.node::<Graphics>(to)?.graphics_mut() = copy;
        Ok(())
    })
}

#[wasm_bindgen]
pub fn add_path_data(slot: u32, data: &str) -> Result {
    arena::with(|arena| Ok(arena.node::<Graphics>(slot)?.graphics_mut().path(data).map(drop)?))
}

#[wasm_bindgen]
pub fn graphics_contain(slot: u32, x: f64, y: f64) -> Result<bool> {
    arena::with(|arena| Ok(arena.node::<Graphics>(slot)?.get().graphics().contains(dvec2(x, y))))
}

/// Runs any calls that are waiting, and has those that follow be this node's.
#[wasm_bindgen]
pub fn begin_script(slot: u32) -> Result {
    arena::with(|arena| arena.id::<Graphics>(slot))?;
    NUMBERS.with_borrow_mut(|numbers| numbers[1] = slot.into());
    Ok(())
}

/// For calls that may be refused.
#[wasm_bindgen]
pub fn run_script() -> Result {
    let end = take_end();
    arena::with(|arena| run(arena, end))
}

/// Runs any calls that are waiting. The package leaves none waiting that could be refused.
#[inline(always)]
pub fn catch_up(arena: &mut Arena) {
    if let end @ 1.. = take_end() {
        _ = run(arena, end);
    }
}

#[inline(always)]
fn take_end() -> usize {
    NUMBERS.with_borrow_mut(|numbers| std::mem::take(&mut numbers[0]) as usize)
}

#[inline(never)]
fn run(arena: &mut Arena, end: usize) -> Result {
    NUMBERS.with_borrow(|numbers| {
        let id = arena.id::<Graphics>(numbers[1] as u32)?;
        let Arena { scene, textures, .. } = arena;
        Script { rest: &numbers[2..end], textures }.run(scene.node_mut(id)?.graphics_mut())
    })
}

pub struct Script<'a> {
    pub rest: &'a [f64],
    pub textures: &'a Table<Texture>,
}

impl Script<'_> {
    fn run(&mut self, graphics: &mut Graphics) -> Result {
        // Each call is its number, how many of its arguments are plain numbers, those, and then any others.
        while let [call, count, rest @ ..] = self.rest {
            let given;
            (given, self.rest) = rest.split_at(*count as usize);
            match (*call as u32, given) {
                (0, _) => {
                    points(given).fold(&mut *graphics, |graphics, point| graphics.line_to(point.x, point.y))
                }
                (1, &[x, y]) => graphics.move_to(x, y),
                (2, &[x1, y1, x, y]) => graphics.quadratic_curve_to(x1, y1, x, y),
                (3, &[x1, y1, x2, y2, x, y]) => graphics.bezier_curve_to(x1, y1, x2, y2, x, y),
                (4, &[x, y, across, down, rotation, start, end, backward]) => graphics.elliptical_arc(
                    dvec2(x, y),
                    dvec2(across, down),
                    rotation,
                    [start, end],
                    backward != 0.0,
                ),
                (5, &[x1, y1, x2, y2, radius]) => graphics.arc_to(x1, y1, x2, y2, radius),
                (6, _) => graphics.close_path(),
                (7, _) => graphics.polyline(points(given)),
                (8, &[x, y, width, height, radius]) => graphics.round_rect(x, y, width, height, radius),
                (8, &[x, y, width, height, a, b, c, d]) => {
                    graphics.round_rect_each(x, y, width, height, [a, b, c, d])
                }
                (9, &[x, y, across, down]) => graphics.ellipse(x, y, across, down),
                (10, &[x, y, radius, start, end]) => graphics.slice(x, y, radius, start, end),
                (11, &[x, y, radius, sides]) => graphics.regular_polygon(x, y, radius, sides as u32),
                (12, &[x, y, tips, radius, inner]) => graphics.star(x, y, tips as u32, radius, inner),
                (13, &[rule]) => graphics.fill_by(rule_of(rule), self.paint()?),
                (14, _) => graphics.stroke(&self.stroke()?),
                (15, &[rule]) => graphics.clip(rule_of(rule)),
                (16, _) => graphics.clear(),
                (17, _) => graphics.begin_path(),
                (18, _) => graphics.save(),
                (19, _) => graphics.restore(),
                (20, &[a, b, c, d, e, f]) => {
                    graphics.transform(DAffine2::from_cols_array(&[a, b, c, d, e, f]))
                }
                (21, &[radians]) => graphics.rotate(radians),
                (22, _) => {
                    POINTS.with_borrow_mut(|all| all.extend(points(given)));
                    continue;
                }
                (23, _) => {
                    POINTS.take();
                    continue;
                }
                _ => {
                    let shape = self.shape(given)?;
                    graphics.clear().shape(&shape)
                }
            };
        }
        Ok(())
    }

    #[inline(always)]
    pub fn take<const N: usize>(&mut self) -> [f64; N] {
        let (taken, rest) =
            self.rest.split_first_chunk().unwrap_or_else(|| unreachable!("the package wrote them"));
        self.rest = rest;
        *taken
    }

    /// A list comes after its length.
    pub fn list(&mut self) -> &[f64] {
        let ([length], list) = (self.take(), self.rest);
        self.rest = &list[length as usize..];
        &list[..length as usize]
    }

    #[inline(always)]
    pub fn paint(&mut self) -> Result<Paint> {
        let [kind, alpha, subject] = self.take();
        let paint = if kind == 0.0 { color_of(subject).into() } else { self.shading(kind as u32, subject)? };
        Ok(paint.faded(alpha))
    }

    /// `subject` is a texture's number, or a gradient's spread.
    #[inline(never)]
    fn shading(&mut self, kind: u32, subject: f64) -> Result<Paint> {
        let ([x, y, a, b, c, d], transform) = (self.take(), DAffine2::from_cols_array(&self.take()));
        let stops: Vec<_> =
            self.list().as_chunks().0.iter().map(|&[offset, color]| (offset, color_of(color))).collect();
        let paint = match kind {
            1 => Paint::linear(dvec2(x, y), dvec2(a, b), &stops)?,
            2 => Paint::between_circles((dvec2(x, y), a), (dvec2(b, c), d), &stops)?,
            3 => Paint::conic(dvec2(x, y), a, &stops)?,
            4 => Paint::pattern(&self.textures.get(subject as u32)?, [x != 0.0, y != 0.0]),
            _ => Paint::texture(&self.textures.get(subject as u32)?),
        };
        Ok(paint
            .with_spread([Spread::Pad, Spread::Repeat, Spread::Reflect][subject as usize % 3])
            .transformed(transform))
    }

    #[inline(never)]
    fn stroke(&mut self) -> Result<Stroke> {
        let [width, cap, join, miter_limit, dash_offset, align, is_hairline] = self.take();
        Ok(Stroke {
            width,
            cap: [Cap::Butt, Cap::Round, Cap::Square][cap as usize],
            join: [Join::Miter, Join::Round, Join::Bevel][join as usize],
            miter_limit,
            dash_offset,
            align: [Align::Center, Align::Inside, Align::Outside][align as usize],
            is_hairline: is_hairline != 0.0,
            dashes: self.list().to_vec(),
            paint: self.paint()?,
        })
    }

    /// `given` is the kind of figure, and then its measures.
    #[inline(never)]
    fn shape(&mut self, given: &[f64]) -> Result<Shape> {
        let (points, [a, b, c, d, e, f, g]) =
            (POINTS.take(), std::array::from_fn(|at| *given.get(at + 1).unwrap_or(&0.0)));
        let (size, iso) =
            (dvec2(a, b), Iso { width: a, height: b, projection: c, colors: [d, e, f].map(color_of) });
        let figure = match given[0] as u32 {
            0 => Figure::Rectangle { size, radii: [c, d, e, f] },
            1 => Figure::Ellipse { size },
            2 => Figure::Circle { radius: a },
            3 => Figure::Arc { radius: a, start: b, end: c, counterclockwise: d != 0.0, is_closed: e != 0.0 },
            4 => Figure::Line { from: size, to: dvec2(c, d), end_width: (e != 0.0).then_some(f) },
            5 => Figure::Triangle { points: [size, dvec2(c, d), dvec2(e, f)] },
            6 => Figure::Polygon { points, is_closed: a != 0.0, is_smooth: b != 0.0 },
            7 => Figure::Curve { points, is_closed: a != 0.0 },
            8 => Figure::Star { tips: a as u32, radius: b, inner_radius: c },
            9 => {
                let alternate = Some(color_of(g)).filter(|color| color.a > 0);
                Figure::Grid(Grid { size, cell: dvec2(c, d), gutter: e, has_border: f != 0.0, alternate })
            }
            10 => Figure::IsoBox(iso),
            _ => Figure::IsoTriangle { iso, is_reversed: g != 0.0 },
        };
        let [has_origin, x, y, has_fill, has_stroke] = self.take();
        let fill = (has_fill != 0.0).then(|| self.paint()).transpose()?;
        let stroke = (has_stroke != 0.0).then(|| self.stroke()).transpose()?;
        Ok(Shape { figure, fill, stroke, origin: (has_origin != 0.0).then_some(dvec2(x, y)) })
    }
}

#[inline(always)]
pub fn color_of(number: f64) -> Color {
    let [r, g, b, a] = (number as i32).to_le_bytes();
    Color::new(r, g, b, a)
}

#[inline(always)]
fn rule_of(number: f64) -> FillRule {
    if number == 0.0 { FillRule::NonZero } else { FillRule::EvenOdd }
}

#[inline(always)]
fn points(numbers: &[f64]) -> impl Iterator<Item = DVec2> {
    numbers.as_chunks().0.iter().map(|&[x, y]| dvec2(x, y))
}
