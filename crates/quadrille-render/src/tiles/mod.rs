//! Draws tile layers.
//!
//! A layer should look like one large picture, put together texel for texel and then filtered as a
//! sprite is. Filtering each tile by itself would not do: two diamonds that each half cover a pixel
//! leave a quarter of the backdrop showing. So the route depends on whether anything is filtered.
//!
//! | Route | When | Draws |
//! |---|---|---|
//! | [`Lookup`] | Texels fall on whole pixels, and tiles just fill rectangular cells | One quad over a texture of cells |
//! | [`Quads`] | Texels fall on whole pixels | A cached quad for each cell near the view |
//! | [`Picture`] | Otherwise | One quad over a cached picture, which one of the above paints |
//!
//! A layer whose rows sort among sprites is the exception: its quads join the stream as sprites' do. A lit layer is
//! always a picture, which has maps if its tiles do.

mod coarse;
mod lookup;
mod pages;
mod painting;
mod palette;
mod picture;
mod quads;
mod scale;

use glam::{DAffine2, DMat2, DVec2};
use quadrille_scene::display::TileRevision;
use quadrille_scene::{BlendMode, Color, Rect, Sampling, TileLayer};

use coarse::Coarse;
use lookup::Lookup;
use painting::Plane;
use palette::Palette;
use picture::Picture;
pub(crate) use quads::Quads;
use quads::Style;
use scale::Scale;

use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::mirror::Table;
use crate::plan::Pipeline;
use crate::sprites::{Lens, LightBits, SPACE_ENTRIES, Tables, space_entries};
use crate::studio::Studio;
use crate::textures::{Binding, Textures};

/// A scrolling camera lands on whole pixels now and then. The picture is given up only once it has
/// not been needed for this many frames.
const PICTURE_LINGERS: u32 = 60;

/// Every pipeline that tiles add.
pub(crate) fn pipelines() -> impl Iterator<Item = Pipeline> {
    lookup::PIPELINES.into_iter().chain(quads::PIPELINES).chain([painting::CLEAR])
}

/// How a camera sees a layer in one frame.
pub(crate) struct Appearance {
    pub pixel_from_local: DAffine2,
    /// In pixels.
    pub viewport: Rect,
    pub color: Color,
    pub blend: BlendMode,
    pub snaps: bool,
    pub light_bits: LightBits,
    pub time: f64,
    /// The edits after this are new.
    pub since: TileRevision,
    /// The first entry of the two spaces that the layer has in its stream's table.
    pub entry: usize,
}

/// What one camera keeps of one layer.
#[derive(Default)]
pub(crate) struct Tiles {
    /// The layer's serial, and the stride at which it is read.
    made_for: (u64, i32),
    palette: Palette,
    /// The cells on the device, for its own route or for painting.
    lookup: Lookup,
    route: Route,
    entry: usize,
    adds_light: bool,
    /// The count of textures that had moved for their maps when it last looked.
    #[cfg(feature = "lighting")]
    remappings: u64,
}

#[derive(Default)]
enum Route {
    #[default]
    Unseen,
    Lookup(lookup::Area),
    Quads(Box<Quads>),
    Picture(Box<Picture>),
}

impl Tiles {
    /// Follows the layer and the camera. Returns whether its [rows](Self::rows) changed.
    pub fn update(
        &mut self,
        layer: &TileLayer,
        mut seen: Appearance,
        spaces: &mut Table,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        let had_rows = self.rows().is_some();
        let lens = Lens::new(&seen.pixel_from_local.matrix2);
        if seen.snaps && lens.is_upright {
            seen.pixel_from_local.translation = (seen.pixel_from_local.translation + 0.5).floor();
        }
        let view = seen.viewport.transformed(&seen.pixel_from_local.inverse());
        let reach =
            layer.reach_of(layer.occupied()).filter(|_| lens.least_scale > 0.0 && view.size().is_finite());
        let Some((reach, visible)) = reach.and_then(|reach| Some((reach, reach.intersection(&view)?))) else {
            self.free(builder);
            return had_rows;
        };

        if self.made_for.0 != layer.serial() {
            self.free(builder);
        }
        #[cfg(feature = "lighting")]
        if self.remappings != textures.remappings() {
            self.free(builder);
            self.remappings = textures.remappings();
        }
        let is_animating = self.palette.update(layer, seen.time, textures, builder);
        let extent = view.size().min(reach.size());
        let scale = Scale::new(layer, &self.palette, &seen.pixel_from_local.matrix2, extent, builder.limits);
        if std::mem::replace(&mut self.made_for, (layer.serial(), scale.stride)).1 != scale.stride {
            self.take_route(Route::Unseen, builder);
            self.lookup.free(builder);
        }
        let cells = Coarse::new(layer, scale.stride, seen.since, is_animating);
        let stride = f64::from(scale.stride);
        seen.pixel_from_local.matrix2 *= stride;
        let visible = Rect { min: visible.min / stride, max: visible.max / stride };
        (self.entry, self.adds_light) = (seen.entry, seen.blend == BlendMode::Add);

        if !scale.by_lookup {
            self.lookup.free(builder);
        }
        let is_exact = scale.stride == 1 && is_exact(layer, &seen);
        #[cfg(feature = "lighting")]
        let is_exact = is_exact && !seen.light_bits.is_lit();
        #[cfg(feature = "lighting")]
        let scale = Scale {
            maps: if seen.light_bits.is_lit() { self.palette.maps } else { Default::default() },
            ..scale
        };
        let keeps_picture = match &mut self.route {
            Route::Picture(picture) => {
                picture.unneeded_frames = if is_exact { picture.unneeded_frames + 1 } else { 0 };
                picture.unneeded_frames < PICTURE_LINGERS && picture.scale == scale
            }
            _ => false,
        };
        if layer.sorts_rows() {
            let (lens, space) =
                (Lens::new(&seen.pixel_from_local.matrix2), (seen.entry / SPACE_ENTRIES) as u32);
            let style = Style::Sprites { lens, blend: seen.blend, space };
            return self.follow_with_quads(&cells, style, &visible, &seen, spaces, textures, builder);
        } else if !is_exact || keeps_picture {
            if !matches!(&self.route, Route::Picture(picture) if picture.scale == scale) {
                self.take_route(Route::Picture(Picture::new(scale).into()), builder);
            }
            if let Route::Picture(picture) = &mut self.route {
                if scale.level > 0 || !scale.by_lookup && scale.is_shrunk() {
                    self.palette.want_levels(layer, textures);
                }
                picture.update(&cells, &visible, &seen, spaces, textures, builder);
                if scale.by_lookup {
                    self.lookup.update(&cells, &picture.area(), &self.palette, textures, builder);
                }
            }
        } else if scale.by_lookup {
            self.lookup.update(&cells, &visible, &self.palette, textures, builder);
            let area = self.lookup.area_on_screen(&cells, &seen);
            self.take_route(area.map_or(Route::Unseen, Route::Lookup), builder);
        } else {
            self.follow_with_quads(&cells, Style::Unfiltered, &visible, &seen, spaces, textures, builder);
        }
        had_rows
    }

    /// Its quads, if they are to be sorted into the stream row by row.
    pub fn rows(&self) -> Option<&Quads> {
        match &self.route {
            Route::Quads(quads) if quads.are_sprites() => Some(quads),
            _ => None,
        }
    }

    pub fn flush(&mut self, tables: Tables<'_>, builder: &mut Builder) {
        let tables = Tables { first_space: self.entry, ..tables };
        match &mut self.route {
            Route::Quads(quads) if !quads.are_sprites() => {
                quads.list.flush(std::iter::empty(), tables, builder)
            }
            Route::Picture(picture) => picture.quad.flush(std::iter::empty(), tables, builder),
            _ => {}
        }
    }

    /// Records the passes that bring its picture up to date, if it has one.
    pub fn paint(&mut self, layer: &TileLayer, spaces: &Table, studio: &mut Studio<'_>) {
        if let Route::Picture(picture) = &mut self.route {
            if self.palette.has_new_art(layer, studio.textures) {
                picture.pages.spoil_all();
            }
            let cells = Coarse::new(layer, self.made_for.1, TileRevision::default(), false);
            let brushes = (&self.palette, &self.lookup);
            painting::paint(picture, &cells, brushes, (spaces, self.entry + SPACE_ENTRIES), studio);
        }
    }

    pub fn draw(&self, tables: Tables<'_>, canvas: &mut Canvas<'_>) {
        let tables = Tables { first_space: self.entry, ..tables };
        match &self.route {
            Route::Lookup(area) => {
                self.lookup.draw(&[*area], 0, Plane::COLOR, &self.palette, tables.textures, canvas)
            }
            Route::Quads(quads) if !quads.are_sprites() => {
                quads.list.draw_with(quads::PIPELINES[0], 0..quads.list.len(), tables, canvas)
            }
            Route::Picture(picture) => picture.quad.draw(0..picture.quad.len(), tables, canvas),
            _ => {}
        }
    }

    /// The textures that its tiles lie in.
    pub fn bindings(&self) -> &[Binding] {
        &self.palette.bindings
    }

    pub fn adds_light(&self) -> bool {
        self.adds_light
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.take_route(Route::Unseen, builder);
        self.lookup.free(builder);
        *self = Self::default();
    }

    fn take_route(&mut self, route: Route, builder: &mut Builder) {
        match std::mem::replace(&mut self.route, route) {
            Route::Quads(mut quads) => quads.list.free(builder),
            Route::Picture(mut picture) => picture.free(builder),
            Route::Unseen | Route::Lookup(_) => {}
        }
    }

    /// Returns whether any quad changed.
    #[expect(clippy::too_many_arguments, reason = "it is one arm of `update`")]
    fn follow_with_quads(
        &mut self,
        cells: &Coarse<'_>,
        style: Style,
        visible: &Rect,
        seen: &Appearance,
        spaces: &mut Table,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        if !matches!(self.route, Route::Quads(_)) {
            self.take_route(Route::Quads(Box::default()), builder);
        }
        let Route::Quads(quads) = &mut self.route else { return true };
        let has_changed = quads.update(cells, style, visible, &self.palette, textures);
        let pixel_from_offset = seen.pixel_from_local * DAffine2::from_translation(quads.origin());
        spaces
            .entries
            .update(seen.entry, &seen.light_bits.mark(space_entries(&pixel_from_offset, seen.color, false)));
        has_changed
    }
}

/// How a layer is sampled: as the first tile that it was given is.
fn sampling_of(layer: &TileLayer) -> Sampling {
    let first = layer.usage().shown.first();
    first.map_or(Sampling::Linear, |&index| layer.tilesets().arts()[index as usize].texture.sampling())
}

/// Whether each pixel shows just one texel of each tile, so that tiles can be drawn straight to the target.
fn is_exact(layer: &TileLayer, seen: &Appearance) -> bool {
    let DAffine2 { matrix2: DMat2 { x_axis, y_axis }, translation } = seen.pixel_from_local;
    let is_whole = |numbers: DVec2| numbers.abs_diff_eq(numbers.round(), 1e-6);
    let enlargement = DVec2::new(x_axis.x, y_axis.y).abs() / layer.usage().density;
    let is_sharp = match sampling_of(layer) {
        Sampling::Nearest | Sampling::Point => true,
        Sampling::PixelArt => is_whole(translation),
        Sampling::Linear => is_whole(translation) && enlargement.max_element() < 1.5,
    };
    // The other modes need more than one draw, or would treat overlaps otherwise than the picture does.
    matches!(seen.blend, BlendMode::Normal)
        && (x_axis.y, y_axis.x) == (0.0, 0.0)
        && enlargement.min_element() > 0.5
        && is_whole(enlargement)
        && is_sharp
}
