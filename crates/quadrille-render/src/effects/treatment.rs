//! What is done to a group's picture, and in what order.

use glam::Vec4;
use quadrille_scene::{BlendMode, Camera, Filter, Mask, MaskSource};

use super::area::Area;
use super::chain::{Chain, Picture};
use super::filters::{self, Way, follow};
use super::groups::{Group, Groups, Masking, Subject};
use super::join::SnippetId;
use super::lone::Lone;
use super::segment::Step;
use crate::shots::Take;

/// The filters and the mask of a group.
#[derive(Clone, Copy, Default)]
pub(super) struct Treatment<'a> {
    pub filters: &'a [Filter],
    pub mask: Option<&'a Mask>,
    pub screen_filters: &'a [Filter],
}

impl<'a> Treatment<'a> {
    #[inline]
    pub fn of(subject: Subject, take: &Take<'a>) -> Self {
        match subject {
            Subject::Camera => Self::of_camera(take.camera),
            Subject::Node(slot) => take.nodes.effects(slot).map_or_else(Self::default, |effects| Self {
                filters: &effects.filters,
                mask: effects.mask.as_ref(),
                screen_filters: &effects.screen_filters,
            }),
            _ => Self::default(),
        }
    }

    pub fn of_camera(camera: &'a Camera) -> Self {
        Self { filters: &camera.filters, mask: camera.mask.as_ref(), screen_filters: &camera.screen_filters }
    }

    pub fn is_empty(&self) -> bool {
        self.filters.is_empty() && self.mask.is_none() && self.screen_filters.is_empty()
    }

    pub fn is_off(&self) -> bool {
        self.mask.is_none() && !self.filters.iter().chain(self.screen_filters).any(|filter| filter.enabled)
    }
}

/// Takes a chain through a group's filters, mask, screen filters and clip.
#[inline]
pub(super) fn treat(
    group: &Group,
    treatment: &Treatment<'_>,
    mask_picture: Option<Picture>,
    groups: &Groups,
    chain: &mut Chain<'_, '_>,
) {
    let limit = chain.shop.bench.limit;
    let need = follow(treatment.screen_filters, &group.frames[1], Way::Back, group.need)
        .within(&group.viewport)
        .within(&limit);
    let unmasked = match (treatment.mask, group.masking) {
        (Some(mask), Masking::Group(_)) if !mask.invert => {
            mask_picture.map_or(Area::NONE, |picture| picture.bounds)
        }
        _ => Area::ALL,
    };
    chain.sprite = group.sprite;
    chain.enter(&group.frames[0]);
    filters::apply(treatment.filters, true, need.within(&unmasked), group.shot, chain);
    chain.need = need.within(&unmasked);

    if let Some(mask) = treatment.mask.filter(|_| group.masking != Masking::None) {
        let picture = match &mask.source {
            MaskSource::Texture(texture) => {
                let (frame, look, shop) =
                    (&group.frames[0].pixel_from_point, (Vec4::ONE, BlendMode::Normal), &mut *chain.shop);
                let lone = Lone::stretched(texture, frame, look, shop.textures, shop.builder);
                let picture = chain.picture_of(lone, group.shot);
                Some(if mask.invert { chain.with_rim(picture) } else { picture })
            }
            MaskSource::Node(_) => mask_picture,
        };
        chain.sprite = None;
        let weights = mask_weights(mask, picture.map_or(Vec4::ZERO, |picture| picture.tint));
        chain.add(&Step::new(SnippetId::MASK, &weights, true).reading(picture.map(|picture| picture.view)));
        if !mask.invert {
            chain.picture.crop(&picture.map_or(Area::NONE, |picture| picture.bounds));
        }
    }
    chain.picture.crop(&group.viewport);

    if !treatment.screen_filters.is_empty() {
        if group.viewport != Area::ALL {
            chain.close();
        }
        chain.enter(&group.frames[1]);
        filters::apply(treatment.screen_filters, true, group.need, group.shot, chain);
    }
    chain.need = group.need;
    if let Some(clip) = group.turned_clip.map(|clip| &groups.turned_clips[clip as usize]) {
        let (axes, area) = (clip.pixel_from_point.matrix2, clip.pixel_from_point.matrix2.determinant().abs());
        chain.enter(clip);
        let size = Vec4::new(area / axes.y_axis.length(), area / axes.x_axis.length(), 0.0, 0.0);
        chain.add(&Step::new(SnippetId::CLIP, &[size], true));
    }
}

/// How much of each channel of a mask's picture counts, and what is added to that.
fn mask_weights(mask: &Mask, tint: Vec4) -> [Vec4; 2] {
    const LUMA: Vec4 = Vec4::new(0.2125, 0.7154, 0.0721, 0.0);
    let weights = tint * if mask.channel == quadrille_scene::MaskChannel::Luminance { LUMA } else { Vec4::W };
    if mask.invert { [-weights, Vec4::ONE] } else { [weights, Vec4::ZERO] }
}
