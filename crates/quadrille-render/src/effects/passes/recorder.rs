//! Where each cell of a graph has come to lie.

use glam::{IVec2, UVec2, Vec2Swizzles, Vec4};

use crate::effects::Root;
use crate::effects::graph::{Graph, Home, Origin};
use crate::effects::sheets::Sheets;
use crate::plan::{Target, TextureId};
use crate::shots::Shots;
use crate::textures::Textures;

pub(crate) struct Recorder<'a> {
    pub(in crate::effects) graph: &'a Graph,
    pub(in crate::effects) sheets: &'a Sheets,
    pub shots: Shots<'a>,
    pub root: &'a Root,
    pub target: Target,
    pub poisons: bool,
}

impl Recorder<'_> {
    /// A cell's texture, if it has one that can be read.
    #[inline]
    pub(super) fn texture(&self, cell: u32, textures: &Textures) -> Option<(TextureId, UVec2)> {
        match (self.sheets.places[cell as usize].sheet, self.graph.cells[cell as usize].home, self.target) {
            (Some(sheet), ..) => Some(self.sheets.texture(sheet)),
            (_, Home::Capture(binding), _) => textures.texture(binding),
            (.., Target::Layer(texture, _)) => Some((texture, self.root.size)),
            _ => None,
        }
    }

    /// The texture to read, and the top left of the picture in it.
    #[inline]
    pub(super) fn read(&self, origin: Origin, textures: &Textures) -> (Option<(TextureId, UVec2)>, Vec4) {
        match origin {
            Origin::Cell(cell) => {
                (self.texture(cell, textures), self.sheets.places[cell as usize].origin.as_vec2().xyxy())
            }
            Origin::Texture(binding) => (textures.texture(binding), Vec4::ZERO),
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self, visit: u32) -> usize {
        self.graph.visits[visit as usize].cell as usize
    }

    /// From a visit's pixels to those of its texture.
    #[inline]
    pub(super) fn shift(&self, visit: u32) -> IVec2 {
        self.sheets.places[self.cell(visit)].origin - self.graph.cells[self.cell(visit)].area.min
    }

    /// Visits with the same one of these share a pass.
    #[inline]
    pub(super) fn pass_of(&self, visit: u32) -> u64 {
        let cell = self.cell(visit);
        let sheet = self.sheets.places[cell].sheet.unwrap_or((self.sheets.all.len() + cell) as u32);
        u64::from(self.graph.visits[visit as usize].step) << 32 | u64::from(sheet)
    }

    #[cfg(feature = "painting")]
    pub(in crate::effects) fn ask_for_samples(&self, builder: &mut crate::builder::Builder) {
        use crate::plan::{Read, Region};
        for (cell, receiver) in &self.graph.samples {
            let (place, area) = (self.sheets.places[*cell as usize], self.graph.cells[*cell as usize].area);
            let Some((texture, _)) = place.sheet.map(|sheet| self.sheets.texture(sheet)) else { continue };
            let read = Read { texture, region: Region::at(place.origin.as_uvec2(), area.size().as_uvec2()) };
            builder.samples.ask(read, receiver, area.min, &mut builder.plan, builder.frame);
        }
    }

    /// Whether a cell's ground is laid by the clearing of its whole texture.
    #[inline]
    pub(super) fn is_cleared(&self, cell: usize) -> bool {
        self.sheets.places[cell]
            .sheet
            .is_none_or(|sheet| !self.sheets.all[sheet as usize].is_shared && !self.poisons)
    }
}
