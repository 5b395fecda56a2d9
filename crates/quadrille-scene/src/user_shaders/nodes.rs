//! Nodes that have materials.

use std::sync::LazyLock;

use glam::{DMat2, DVec2, dvec2};

use super::{Material, shader_epoch};
use crate::content::Patch;
use crate::display::{Change, Piece, Sides};
use crate::node::{Body, Nodes};
use crate::{Content, NodeMut, NodeRef, Picture, Rect, Scene, Sprite, Stamp, Texture};

/// A rectangle that a [`Material`] draws over white, at the target's own pixels. Its tint comes after the material.
#[derive(Clone, Debug)]
pub struct ShaderNode {
    /// What draws it.
    pub material: Material,
    /// Its width and height in units.
    pub size: DVec2,
    pub(crate) texture: Texture,
}

impl ShaderNode {
    /// One of this size, whose origin is its centre.
    pub fn new(material: &Material, width: f64, height: f64) -> Self {
        static WHITE: LazyLock<Texture> = LazyLock::new(Texture::white);
        Self { material: material.clone(), size: dvec2(width, height), texture: WHITE.clone() }
    }
}

/// The kinds that can be given a [`Material`].
pub trait TakesMaterial: Picture {}

impl TakesMaterial for Sprite {}
impl TakesMaterial for Stamp {}

impl<K: TakesMaterial> NodeMut<'_, K> {
    /// Has it drawn with a material, or with none. Its tint comes before the material, and its alpha after.
    pub fn set_material<'m>(&mut self, material: impl Into<Option<&'m Material>>) -> &mut Self {
        self.scene.nodes.edit_body(self.slot, Change::Reshaped).extras_mut().material =
            material.into().cloned();
        self
    }
}

impl<'a, K: TakesMaterial> NodeRef<'a, K> {
    /// What it is drawn with.
    pub fn material(&self) -> Option<&'a Material> {
        self.scene.nodes.material(self.slot)
    }
}

/// The one quad of a node with a material. "Points" run from 0 to 1 over the node's box.
#[derive(Clone, Copy, Debug)]
pub struct Coated {
    /// It covers what was trimmed from the texture too, and the material's reach around that. Its tints are those at the
    /// corners of `shown`.
    pub piece: Piece,
    /// The points that are not cropped away.
    pub shown: Rect,
    /// The points that were not trimmed away.
    pub kept: Rect,
    /// That of the box, in units.
    pub size: DVec2,
    /// The material's.
    pub reach: f64,
    /// Whether the tint comes after the material.
    pub tints_last: bool,
}

impl Body {
    #[inline]
    pub(crate) fn material(&self) -> Option<&Material> {
        match &self.content {
            Content::ShaderNode(node) => Some(&node.material),
            _ => self.extras.as_ref()?.material.as_ref(),
        }
    }

    #[cfg(feature = "painting")]
    pub(crate) fn material_mut(&mut self) -> Option<&mut Material> {
        match &mut self.content {
            Content::ShaderNode(node) => Some(&mut node.material),
            _ => self.extras.as_mut()?.material.as_mut(),
        }
    }

    /// The part of the unflipped box, and around it, that its material may draw.
    pub(crate) fn coated_part(&self) -> Option<Rect> {
        let (reach, size) = (self.material()?.reach(), self.content.size());
        Some(Rect::around(size / 2.0, size.abs() / 2.0 + reach))
    }
}

impl Nodes {
    /// The material of the node in `slot`.
    #[inline]
    pub fn material(&self, slot: u32) -> Option<&Material> {
        self.body[slot as usize].material()
    }

    /// The quad of a node that has a material and is on a stage, unless nothing of it shows.
    pub fn coated(&self, slot: u32) -> Option<Coated> {
        let body = &self.body[slot as usize];
        let (reach, texture, size) = (body.material()?.reach(), body.content.texture()?, body.content.size());
        let (area, kept) =
            (Rect::from_size(size), Rect::from_size(texture.size()).fractions_of(texture.kept()));
        let shown = area.intersection(&body.extras().crop.unwrap_or(area))?;
        let unit = Rect::from_size(DVec2::ONE);
        let mapping = kept.fractions_of(&unit).unit_map();
        let patch = Patch {
            area,
            mapping,
            window: unit,
            period: DVec2::ZERO,
            trimmed: Sides::NONE,
            joined: Sides::NONE,
        };
        let mut found = None;
        self.pieces_of(slot, |_, visit| visit(patch), &mut |piece| found = Some(piece));

        let (mut piece, growth) = (found?, 1.0 + 2.0 * reach / shown.size());
        piece.outline.x_axis *= growth.x as f32;
        piece.outline.y_axis *= growth.y as f32;
        piece.mapping.matrix2 *= DMat2::from_diagonal(growth);
        let tints_last = matches!(body.content, Content::ShaderNode(_));
        (piece.outline.reach().element_sum() < 1e12).then_some(Coated {
            piece,
            shown: area.fractions_of(&shown),
            kept,
            size,
            reach,
            tints_last,
        })
    }
}

impl Scene {
    /// Once a shader has other code, any filter may reach further or be animated, and any cache may be out of date.
    pub(crate) fn follow_shaders(&mut self) {
        let epoch = shader_epoch();
        if std::mem::replace(&mut self.shader_epoch, epoch) != epoch {
            self.nodes.touch_all_effects();
        }
    }
}
