//! The records of gradients and textures. A record's first entry has its kind, a texture's frame, the word that the
//! record's entry took the place of, and its length.
//!
//! A texture goes on with a sprite's [`Detail`], so it is drawn as a tile sprite is. A gradient goes on with its
//! circle, the map from fractions of the quad, and an entry for each span between two stops.

use glam::{DAffine2, DMat2, DVec2};
use quadrille_scene::Texture;
use quadrille_scene::display::{PaintReader, Shading, Sweep, stretches};

use crate::mirror::Entry;
use crate::sprites::Detail;

const TEXTURE: u32 = 4;

/// A texture that a record shows, whose frame is filled in for each device.
pub(crate) struct Wanted {
    pub texture: Texture,
    /// The most fractions of the frame in one pixel of the build.
    pub steepness: f32,
}

/// `None` if its numbers cannot be drawn. `axes` are the quad's, in pixels of the build.
pub(super) fn record(
    paint: PaintReader<'_>,
    drawing_from_quad: &DAffine2,
    axes: &DMat2,
    entries: &mut Vec<Entry>,
) -> Option<Option<Wanted>> {
    let (own_from_quad, first) = (paint.own_from_drawing() * *drawing_from_quad, entries.len());
    let mut wanted = None;
    if let Shading::Gradient(sweep, spread, stops) = paint.shading()? {
        let (kind, circle) = match *sweep {
            Sweep::Linear => (1, [DVec2::ZERO; 2]),
            Sweep::Radial { travel, radius, growth } => {
                (2, [DVec2::new(travel, radius), DVec2::splat(growth)])
            }
            Sweep::Conic => (3, [DVec2::ZERO; 2]),
        };
        let DAffine2 { matrix2: DMat2 { x_axis, y_axis }, translation } = own_from_quad;
        let pairs =
            [circle[0], circle[1], x_axis, y_axis, translation, DVec2::ZERO].map(|pair| pair.as_vec2());
        pairs.iter().all(|pair| pair.abs().element_sum() < 1e15).then_some(())?;
        entries.push([kind | (*spread as u32) << 3, 0, 0, 0]);
        entries.extend(bytemuck::cast::<_, [Entry; 3]>(pairs));
        for index in 0..(stops.len() - 1).max(1) {
            let ends = [stops[index], stops[(index + 1) % stops.len()]];
            let [from, to] =
                ends.map(|(offset, color)| ((offset as f32).to_bits(), u32::from_le_bytes(color.to_bytes())));
            entries.push([from.0, to.0, from.1, to.1]);
        }
    } else {
        let (texture, piece) = paint.piece(&own_from_quad)?;
        let detail = Detail::of(&piece)?;
        entries.push([TEXTURE, 0, 0, 0]);
        entries.extend(detail.entries);
        let [_, steepness] = stretches(&(piece.mapping.matrix2 * axes.inverse()));
        wanted = Some(Wanted { texture: texture.clone(), steepness: steepness as f32 });
    }
    entries[first][3] = (entries.len() - first) as u32;
    Some(wanted)
}
