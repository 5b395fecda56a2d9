//! One camera's GPU layers.

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec4};
use quadrille_scene::display::{LayerReader, Lookout, Version};
use quadrille_scene::{BlendMode, NodeId};

use super::catalog::cut_by_binding;
use super::layer_copy::LayerCopy;
use super::roster::Roster;
use super::{Call, NONE, Props, Sighting, Turn};
use crate::builder::Builder;
use crate::mirror::BufferCopy;
use crate::plan::BufferUsage;
use crate::sprites::{Key, Lens, LightBits, Tier};
use crate::textures::{Binding, Textures};

#[derive(Default)]
pub(super) struct Layers(Vec<(NodeId, SeenLayer)>);

#[derive(Default)]
pub(super) struct SeenLayer {
    roster: Roster,
    buffer: BufferCopy,
    stretches: Vec<(Binding, Range<usize>)>,
    /// The tier for some styles through a lens.
    tier: Option<(Version, Lens, Tier)>,
    blend: BlendMode,
    light_bits: LightBits,
    props: Props,
    is_shown: bool,
}

impl Layers {
    pub fn show(
        &mut self,
        layer: LayerReader<'_>,
        copy: &LayerCopy,
        sighting: &Sighting,
        time: f64,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> &SeenLayer {
        let index = self.0.iter().position(|(known, _)| *known == sighting.node).unwrap_or_else(|| {
            self.0.push((sighting.node, SeenLayer::default()));
            self.0.len() - 1
        });
        let (seen, styles, lens) = (&mut self.0[index].1, &copy.styles, sighting.lens());
        if seen.roster.update(layer, &sighting.lookout, copy.capacity) {
            seen.buffer.follow(&mut seen.roster.ids, BufferUsage::Instances, builder);
            let ids = &seen.roster.ids[..seen.roster.ids.len().min(seen.buffer.room::<u32>())];
            seen.stretches.clear();
            if let Some(binding) = styles.only_binding {
                seen.stretches.extend((!ids.is_empty()).then_some((binding, 0..ids.len())));
            } else {
                let style_of =
                    |&id: &u32| (id != NONE).then(|| layer.records()[id as usize].style()).flatten();
                let bindings = ids
                    .iter()
                    .map(style_of)
                    .map(|style| style.map_or(&[][..], |style| styles.bindings(style)));
                cut_by_binding(bindings, &mut seen.stretches);
            }
        }
        if seen.tier.is_none_or(|(version, known, _)| (version, known) != (styles.version, lens)) {
            seen.tier = Some((styles.version, lens, styles.tier(layer, &lens, textures)));
        }
        seen.props = Props {
            records: copy.records,
            catalog: styles.catalog.table.texture(),
            first_head: styles.catalog.first_head,
            layer: Some(uniforms(sighting, time, copy.row_bits)),
        };
        (seen.blend, seen.light_bits, seen.is_shown) = (sighting.blend, sighting.light_bits, true);
        seen
    }

    /// Forgets the layers that were not shown in this frame.
    pub fn end(&mut self, builder: &mut Builder) {
        self.0.retain_mut(|(_, seen)| {
            if !seen.is_shown {
                seen.buffer.free(builder);
            }
            std::mem::take(&mut seen.is_shown)
        });
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.0.drain(..).for_each(|(_, mut seen)| seen.buffer.free(builder));
    }
}

impl SeenLayer {
    pub fn call(&self, turn: Turn, calls: &mut Vec<Call>) {
        let (Some(ids), Some((.., tier))) = (self.buffer.slice::<u32>(0), self.tier) else { return };
        calls.extend(self.stretches.iter().map(|(binding, instances)| Call {
            turn: turn.index,
            key: Key::new(*binding, self.blend, tier).lit_by(self.light_bits),
            light_bits: self.light_bits,
            instances: instances.clone(),
            ids: Some(ids),
            props: Some(self.props),
        }));
    }
}

/// The fields of `View` that only members have.
fn uniforms(sighting: &Sighting, time: f64, row_bits: u32) -> [Vec4; 6] {
    let Lookout { region, displacement } = sighting.lookout;
    // Measured from near the view, a member far from the node moves as smoothly as one beside it.
    let origin = region.center().as_vec2();
    let pixel_from_offset = sighting.pixel_from_local * DAffine2::from_translation(origin.as_dvec2());
    let pair = |first: DVec2, second: DVec2| Vec4::from((first.as_vec2(), second.as_vec2()));
    let flags = DVec2::new(sighting.snaps.into(), (sighting.blend == BlendMode::Add).into());
    let seconds = time.floor() as i32 as u32;
    [
        pair(pixel_from_offset.matrix2.x_axis, pixel_from_offset.matrix2.y_axis),
        pair(pixel_from_offset.translation, flags),
        sighting.color.to_floats().into(),
        pair(displacement.x_axis, displacement.y_axis) / 1000.0,
        (origin, 0.0, 0.0).into(),
        Vec4::new(
            (seconds >> 16) as f32,
            (seconds & 0xffff) as f32,
            (time - time.floor()) as f32,
            row_bits as f32,
        ),
    ]
}
