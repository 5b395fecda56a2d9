//! Draws a scene's paintings into their textures.

use std::cell::Cell;

use glam::{UVec2, Vec4};
use quadrille_scene::Scene;
use quadrille_scene::display::{Display, Painting};

use super::{Planner, Sitting};
use crate::PlanError;
use crate::plan::{FramePlan, Target};
use crate::textures::Binding;

impl Planner {
    /// Plans only what has been painted since the last frame.
    pub fn plan_paintings(&mut self, scene: &mut Scene) -> &FramePlan {
        scene.take_paintings(None, &mut self.paintings);
        #[cfg(feature = "externs")]
        self.fit_externs(scene, None);
        self.begin();
        self.prepare_paintings();
        #[cfg(feature = "procedural")]
        self.prepare_fills(&scene.display());
        self.textures.flush(&mut self.builder);
        #[cfg(feature = "externs")]
        self.list_externs();
        self.draw_paintings();
        self.clear_blank_targets(|_, _| true);
        self.end(scene)
    }

    /// Each has a sitting of its own, after those of the cameras.
    pub(super) fn prepare_paintings(&mut self) {
        let mut paintings = std::mem::take(&mut self.paintings);
        paintings.iter_mut().for_each(|painting| self.prepare_painting(painting));
        self.paintings = paintings;
    }

    pub(super) fn prepare_painting(&mut self, painting: &mut Painting) {
        let mut display = painting.scene.display();
        let Some(texture) = display.cameras()[0].1.target().cloned() else { return };
        let binding = self.textures.admit(&texture, &mut self.builder).binding;
        let ground = painting.clears.then_some(Vec4::ZERO);
        self.sittings.push(Sitting {
            ground,
            is_painting: true,
            ..Sitting::new(Some(binding), texture.source().size())
        });
        if binding != Binding::SHARED {
            let sitting = self.sittings.len() - 1;
            self.prepare_shot(&mut display, 0, sitting, texture.resolution());
            self.compose(&display, sitting);
        }
    }

    pub(super) fn draw_paintings(&mut self) {
        self.report_lost_paint();
        let (mut paintings, first) = (std::mem::take(&mut self.paintings), self.first_painting());
        #[cfg(feature = "procedural")]
        (0..paintings.len()).for_each(|index| self.draw_after_fills(index, first, &mut paintings));
        #[cfg(not(feature = "procedural"))]
        (first..).zip(&mut paintings).for_each(|(sitting, painting)| self.draw_painting(sitting, painting));
        self.paintings = paintings;
    }

    pub(super) fn draw_painting(&mut self, sitting: usize, painting: &mut Painting) {
        let Some(target) = self.sittings[sitting].target.filter(|&target| target != Binding::SHARED) else {
            return;
        };
        let display = painting.scene.display();
        if self.reads(&display, sitting, &|read| read == target) {
            self.builder.report(PlanError::PaintedIntoItself);
        }
        while let Some(blank) = self.blank_read_by(&display, sitting) {
            self.clear_blank_targets(|_, other| other == blank);
        }
        // The compositor has laid out its work to keep what the texture holds.
        if self.sittings[sitting].ticket.is_some() && !painting.clears {
            self.clear_blank_targets(|_, blank| blank == target);
        }
        self.textures.draw_levels(&[target], &mut self.builder, &mut self.data, &mut self.pool);

        // What is painted on a new texture starts from clear, and on an old one keeps any light.
        let is_new = self.textures.blank.contains(&target) || painting.clears;
        let may_glow = self.may_glow(&display, sitting) || !is_new && self.textures.glows(target);
        self.sittings[sitting].ground = is_new.then_some(Vec4::ZERO);
        if let (Some((texture, _)), Some(source)) =
            (self.textures.texture(target), self.textures.source(target))
        {
            self.draw_sitting(&display, sitting, Target::Layer(texture, 0), may_glow);
            self.textures.redrawn(target, may_glow);
            source.swap_painter(self.device);
        }
    }

    /// A texture other than its own that a sitting reads, and that nothing has drawn into.
    fn blank_read_by(&self, display: &Display<'_>, sitting: usize) -> Option<Binding> {
        let (own, found) = (self.sittings[sitting].target, Cell::new(None));
        self.reads(display, sitting, &|read| {
            let is_blank =
                read != Binding::SHARED && Some(read) != own && self.textures.blank.contains(&read);
            found.set(is_blank.then_some(read));
            is_blank
        });
        found.get()
    }

    /// The sitting of the first painting.
    pub(super) fn first_painting(&self) -> usize {
        self.sittings.iter().filter(|sitting| !sitting.is_painting).count()
    }

    /// A texture that is new to this device has lost whatever another was given to paint on it.
    fn report_lost_paint(&mut self) {
        for &target in &self.textures.blank {
            let is_cleared = |sitting: &Sitting| sitting.target == Some(target) && sitting.ground.is_some();
            let source = self.textures.source(target);
            // A shader fills its texture again when that is next shown.
            #[cfg(feature = "procedural")]
            let source = source.filter(|source| !source.is_shaded());
            if let Some(source) = source
                && source.swap_painter(0) != 0
                && !self.sittings.iter().any(is_cleared)
            {
                let UVec2 { x: width, y: height } = source.size();
                self.builder.report(PlanError::PaintLost { width, height });
            }
        }
    }
}
