//! A ramp is worked out only here. Shaders look it up in a table, so a pixel costs the same with any bands.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use glam::DVec4;
use quadrille_scene::display::{Upload, Version};
use quadrille_scene::shading::{Field, Inputs};
use quadrille_scene::{Color, Image, Result, SceneError, Texture};

use super::ColorBand;
use super::band::rounded;

/// The most bands that one can be split into at a time.
pub const MAX_SPLIT_STEPS: u32 = 4096;

/// The table has these premultiplied samples in rows, and below them what each lost by rounding, about 128.
/// `ramp.wgsl` reads it.
const SAMPLES: usize = 4096;
const TABLE_WIDTH: usize = 128;

/// Colours along a line from 0 to 1, in any number of [bands](ColorBand). By default it runs from black to white.
///
/// It cannot be edited, and clones are cheap. Where bands overlap the earlier one counts. Before the first it has that
/// band's first colour, and in a gap or after the last, the colour at which the band before ended.
#[derive(Clone)]
pub struct ColorRamp(Arc<Bands>);

struct Bands {
    all: Vec<ColorBand>,
    /// Each band that reaches further than all before it.
    shown: Vec<usize>,
    table: OnceLock<Texture>,
}

impl ColorRamp {
    /// It fails with no bands, or if one ends before it starts or has its middle outside 0 to 1.
    pub fn new(bands: impl IntoIterator<Item = ColorBand>) -> Result<Self> {
        let all: Vec<_> = bands.into_iter().collect();
        let is_sound = |band: &ColorBand| {
            (0.0..f64::INFINITY).contains(&(band.end - band.start)) && (0.0..=1.0).contains(&band.middle)
        };
        (!all.is_empty()).ok_or(SceneError::Invalid("a ramp needs a band"))?;
        all.iter().all(is_sound).ok_or(SceneError::Invalid(
            "a band needs a finite start, an end that is no less, and a middle from 0 to 1",
        ))?;
        Ok(Self::of(all))
    }

    /// Even blends through colours that are evenly spaced.
    pub fn through(colors: &[Color]) -> Result<Self> {
        let last = colors.len().saturating_sub(1);
        let place = |at: usize| at as f64 / last.max(1) as f64;
        Self::new(colors.iter().take(last.max(1)).enumerate().map(|(at, &color)| {
            ColorBand::new(color, colors[last.min(at + 1)]).between(place(at), place(at + 1))
        }))
    }

    /// Its bands, as they were given.
    pub fn bands(&self) -> &[ColorBand] {
        &self.0.all
    }

    /// Its colour at a place.
    pub fn color_at(&self, place: f64) -> Color {
        rounded(self.exact_at(place))
    }

    /// The same with one band cut into `steps` of equal length. They are even blends of its colours, or if they are
    /// `flat`, single colours from its first to its last.
    pub fn split(&self, index: usize, steps: u32, flat: bool) -> Result<Self> {
        let band = self.bands().get(index).ok_or(SceneError::Invalid("the ramp has no such band"))?;
        (1..=MAX_SPLIT_STEPS)
            .contains(&steps)
            .ok_or(SceneError::Invalid("a band is split into 1 to 4,096 steps"))?;
        let parts = (0..steps).map(|step| {
            let mut part = band.part([step, step + 1].map(|edge| f64::from(edge) / f64::from(steps)));
            if flat {
                part.color_start =
                    band.part([f64::from(step) / f64::from((steps - 1).max(1)); 2]).color_start;
                part.color_end = part.color_start;
            }
            part.between(part.start, part.end.max(part.start))
        });
        let mut all = self.bands().to_vec();
        all.splice(index..=index, parts);
        Ok(Self::of(all))
    }

    /// The same bands end to end from `start` to `end`, in proportion to their lengths. Those with none are dropped.
    pub fn refit(&self, start: f64, end: f64) -> Result<Self> {
        let length = |band: &ColorBand| band.end - band.start;
        let (whole, mut reached): (f64, _) = (self.bands().iter().map(length).sum(), 0.0);
        let place = |reached: f64| start + (end - start) * (reached / whole);
        Self::new(self.bands().iter().filter(|band| length(band) > 0.0).map(|band| {
            let from = place(reached);
            reached += length(band);
            band.between(from, place(reached))
        }))
    }

    /// The table that shaders look it up in. It is made when it is first asked for.
    pub fn table(&self) -> &Texture {
        self.0.table.get_or_init(|| {
            let mut bytes = vec![0; SAMPLES * 8];
            let (samples, losses) = bytes.as_chunks_mut::<4>().0.split_at_mut(SAMPLES);
            for (index, (sample, loss)) in samples.iter_mut().zip(losses).enumerate() {
                // The outermost samples go on beyond the ends, so they have just the colours there.
                let along = (index as f64 + 0.5) / SAMPLES as f64;
                let color =
                    self.exact_at(if [0, SAMPLES - 1].contains(&index) { along.round() } else { along });
                let levels = (color * color.w).with_w(color.w) * 255.0;
                *sample = (levels + 0.5).as_u8vec4().into();
                *loss = ((levels - (levels + 0.5).floor()) * 255.0 + 128.5).as_u8vec4().into();
            }
            let image = Image::new(TABLE_WIDTH as u32, (2 * SAMPLES / TABLE_WIDTH) as u32, bytes);
            Texture::from_premultiplied(
                image.unwrap_or_else(|_| unreachable!("it has the bytes of its size")),
            )
        })
    }

    fn of(all: Vec<ColorBand>) -> Self {
        let mut shown: Vec<usize> = Vec::new();
        for (index, band) in all.iter().enumerate() {
            if shown.last().is_none_or(|&last| band.end > all[last].end) {
                shown.push(index);
            }
        }
        Self(Arc::new(Bands { all, shown, table: OnceLock::new() }))
    }

    fn exact_at(&self, place: f64) -> DVec4 {
        let Bands { all, shown, .. } = &*self.0;
        let next = shown.partition_point(|&index| all[index].end <= place);
        let is_within = shown.get(next).is_some_and(|&index| next == 0 || all[index].start <= place);
        all[shown[next - usize::from(!is_within)]].exact_at(place)
    }
}

impl Default for ColorRamp {
    fn default() -> Self {
        static GREYS: LazyLock<ColorRamp> =
            LazyLock::new(|| ColorRamp::of(vec![ColorBand::new(Color::BLACK, Color::WHITE)]));
        GREYS.clone()
    }
}

impl PartialEq for ColorRamp {
    fn eq(&self, other: &Self) -> bool {
        self.bands() == other.bands()
    }
}

impl fmt::Debug for ColorRamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bands().fmt(f)
    }
}

impl Field for ColorRamp {
    const NUMBERS: usize = 0;
    const TEXTURES: usize = 1;

    fn write<'a>(&'a self, inputs: &mut Inputs<'a>) {
        inputs.push_texture(Some(self.table()));
    }
}

/// A ramp as a shader sees it.
#[derive(Clone, Debug)]
pub(super) struct Table(Option<Arc<Vec<u8>>>);

impl Table {
    pub fn new(table: Option<&Texture>) -> Self {
        Self(table.and_then(|table| match table.source().catch_up(&mut Version::default()) {
            Ok(Some(Upload::Pixels(bytes, _))) if bytes.len() == SAMPLES * 8 => Some(bytes),
            _ => None,
        }))
    }

    /// The straight colour at a place from 0 to 1.
    pub fn at(&self, along: f64) -> DVec4 {
        let Some(bytes) = &self.0 else { return DVec4::splat(along).with_w(1.0) };
        let index = ((along * SAMPLES as f64) as usize).min(SAMPLES - 1);
        let [sample, loss] =
            [index, index + SAMPLES].map(|at| DVec4::from(bytes.as_chunks().0[at].map(f64::from)));
        let color = (sample + (loss - 128.0) / 255.0) / 255.0;
        (color / color.w.max(1e-9)).with_w(color.w)
    }
}
