//! The rectangles of a text: its background, and its highlights, underlines and strikes.

use glam::{DVec2, Vec2, dvec2};
use quadrille_scene::display::{Line, Sides};
use quadrille_scene::{Rect, TextStyle};

use super::setter::{Layer, Pen, Place, Setter};

/// From the baseline down to the top of an underline and of a strike, and the thickness of either, in ems.
const UNDERLINE: f64 = 0.09;
const STRIKE: f64 = -0.3;
const THICKNESS: f64 = 1.0 / 16.0;

impl<'a> Setter<'a> {
    #[inline(always)]
    pub fn background(&mut self) {
        let text = self.text.0;
        if text.paragraph().background.a > 0 {
            let Rect { min, max } = text.bounds();
            let area = Rect { min: min * self.scale - self.anchor, max: max * self.scale - self.anchor };
            self.rectangle(area, &Pen::plain(text.paragraph().background, &text.style().font));
        }
    }

    /// Draws one rule for each stretch of a span's characters that lie side by side. `start` is on the baseline.
    #[inline(never)]
    pub fn rules(&mut self, line: &Line, layer: Layer, start: DVec2) {
        let (styles, items) = (self.text.styles(), &self.text.layout().items[line.items.clone()]);
        let characters = items.iter().filter(|item| item.starts_character());
        let mut stretch: Option<(usize, [f64; 2])> = None;
        for item in characters.take(self.text.shown().saturating_sub(line.first_character)) {
            let span = usize::from(item.run);
            let (left, right, gap) = (item.x, item.x + f64::from(item.advance), styles[span].size);
            match &mut stretch {
                Some((own, ends)) if *own == span && left < ends[1] + gap && right > ends[0] - gap => {
                    *ends = [left.min(ends[0]), right.max(ends[1])];
                }
                _ => {
                    if let Some((span, ends)) = stretch.replace((span, [left, right])) {
                        self.rule(&styles[span], ends, line, layer, start);
                    }
                }
            }
        }
        if let Some((span, ends)) = stretch {
            self.rule(&styles[span], ends, line, layer, start);
        }
    }

    #[inline(never)]
    fn rule(&mut self, style: &'a TextStyle, ends: [f64; 2], line: &Line, layer: Layer, start: DVec2) {
        // A rule's shadow cannot be blurred, and a hard one would stand out.
        let Some(pen) = self.pen(style, layer).filter(|pen| pen.blur == 0.0) else { return };
        let [left, right] = ends.map(|end| start.x + end.min(line.width).max(0.0) * self.scale);
        if layer == Layer::Highlight {
            let [top, bottom] =
                [line.top, line.bottom].map(|y| (self.text.corner().y + y) * self.scale - self.anchor.y);
            return self.rectangle(Rect { min: dvec2(left, top), max: dvec2(right, bottom) }, &pen);
        }
        let (em, growth) = (f64::from(pen.em), f64::from(pen.growth));
        for (is_drawn, drop) in [(style.underline, UNDERLINE), (style.strikethrough, STRIKE)] {
            let top = start.y + self.aligned(em * drop);
            let bottom = top + self.aligned(em * THICKNESS).max(em.min(1.0));
            if is_drawn && left < right {
                self.rectangle(
                    Rect {
                        min: dvec2(left, top) + pen.shift - growth,
                        max: dvec2(right, bottom) + pen.shift + growth,
                    },
                    &pen,
                );
            }
        }
    }

    #[inline(never)]
    fn rectangle(&mut self, area: Rect, pen: &Pen<'_>) {
        let Some(Rect { min, max }) = area.intersection(&self.window) else { return };
        let [origin, end] = [min, max].map(|corner| dvec2(self.aligned(corner.x), self.aligned(corner.y)));
        let white = self.textures.white(self.builder);
        self.quad(
            &white,
            [Vec2::ZERO, (end - origin).as_vec2()],
            pen,
            &Place { origin, linear: None },
            true,
            Some(Sides::NONE),
        );
    }
}
