//! Quadrille's filters, masks and backdrop blends.

use anyhow::{Context, Result};
use quadrille_scene::{
    Barrel, BlendMode, Blur, Color, ColorMatrix, Container, Edges, Filters, Glow, Image, Mask, NodeId, Rect,
    Scene, Sprite, Texture, TiltShift, Vignette,
};

use crate::scenes::{self, Effect, EffectWorld, HEIGHT, WIDTH, World};

pub struct Effects {
    /// For each of the world's sprites, a sprite or a group.
    nodes: Vec<NodeId>,
    masks: Vec<NodeId<Sprite>>,
}

impl Effects {
    pub fn new(
        world: &World,
        effects: &EffectWorld,
        textures: &[Texture],
        scene: &mut Scene,
    ) -> Result<Self> {
        let mut shown = None;
        if let Some(picture) = &effects.picture {
            let texture = Texture::new(Image::new(picture.width(), picture.height(), picture.to_vec())?);
            scene.add(Sprite::new(&texture)).set_position(f64::from(WIDTH) / 2.0, f64::from(HEIGHT) / 2.0);
            shown = Some(texture);
        }
        scene.main_camera_mut().filters = camera_filters(effects.effect);
        if let Some(wanted) = &world.scene.filter {
            let filter = super::quadrille_filters::filter(wanted, shown.as_ref())?;
            if world.sprites.is_empty() {
                scene.main_camera_mut().filters.add(filter);
            } else {
                let screen = Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into());
                scene.node_mut(scene.root())?.set_filter_area(screen).add_filter(filter);
            }
        }
        let mut all = Self { nodes: Vec::new(), masks: Vec::new() };
        for sprite in &world.sprites {
            let id = add_node(sprite, world.scene.grouped, textures, scene)?;
            match effects.effect {
                Effect::Recolour => _ = scene.node_mut(id)?.add_filter(ColorMatrix::default()),
                Effect::Glow => {
                    let glow = Glow { distance: EffectWorld::GLOW_DISTANCE, ..Default::default() };
                    scene.node_mut(id)?.add_filter(glow);
                }
                Effect::Mask => {
                    let mask = scene.add(Sprite::new(&textures[sprite.image])).id();
                    scene.node_mut(id)?.set_mask(Mask::node(mask))?;
                    all.masks.push(mask);
                }
                Effect::Overlay => _ = scene.node_mut(id)?.set_blend_mode(BlendMode::Overlay),
                Effect::PostChain | Effect::Blur | Effect::TiltShift | Effect::Library => {}
            }
            all.nodes.push(id);
        }
        all.follow(world, effects, scene)?;
        Ok(all)
    }

    pub fn follow(&self, world: &World, effects: &EffectWorld, scene: &mut Scene) -> Result<()> {
        if self.nodes.is_empty() {
            scene.main_camera_mut().scroll = effects.scroll();
        }
        for (index, (&id, sprite)) in self.nodes.iter().zip(&world.sprites).enumerate() {
            let (mut node, position) = (scene.node_mut(id)?, sprite.position.as_dvec2());
            node.set_position(position.x, position.y);
            if world.scene.spinning {
                node.set_rotation(sprite.rotation.into());
            }
            match effects.effect {
                Effect::Recolour => {
                    let matrix = node.filters_mut().find::<ColorMatrix>().context("no matrix")?;
                    *matrix = ColorMatrix::default().hue(effects.angle(index));
                }
                Effect::Glow => {
                    let glow = node.filters_mut().find::<Glow>().context("no glow")?;
                    let (color, strength) = effects.glow(index);
                    (glow.color, glow.outer_strength) = (Color::hex(color), strength);
                }
                _ => {}
            }
        }
        for (index, (&mask, sprite)) in self.masks.iter().zip(&world.sprites).enumerate() {
            let position = sprite.position.as_dvec2() + effects.mask_offset(index);
            scene.node_mut(mask)?.set_position(position.x, position.y);
        }
        Ok(())
    }
}

fn add_node(
    sprite: &scenes::Sprite,
    grouped: bool,
    textures: &[Texture],
    scene: &mut Scene,
) -> Result<NodeId> {
    if !grouped {
        let scale = f64::from(sprite.scale);
        return Ok(scene.add(Sprite::new(&textures[sprite.image])).set_scale(scale, scale).id().any());
    }
    let group = scene.add(Container).id();
    for (index, place) in EffectWorld::GROUP.into_iter().enumerate() {
        let texture = &textures[(sprite.image + index) % textures.len()];
        scene.add_to(group, Sprite::new(texture))?.set_position(place.x, place.y);
    }
    Ok(group.any())
}

fn camera_filters(effect: Effect) -> Filters {
    let (filters, sigma, edges) = (Filters::default(), EffectWorld::BLUR_SIGMA, Edges::Clamp);
    match effect {
        Effect::PostChain => filters
            .with(ColorMatrix::default().sepia())
            .with(Barrel { amount: EffectWorld::BARREL })
            // The nearest curve to Phaser's, which is a stretch of a sine.
            .with(Vignette { inner_radius: 0.0, radius: 0.68, strength: 0.4, ..Default::default() })
            .with(ColorMatrix::default().contrast(EffectWorld::CONTRAST)),
        Effect::Blur => filters.with(Blur { edges, ..Blur::new(sigma) }),
        Effect::TiltShift => {
            let falloff = EffectWorld::TILT_FALLOFF / f64::from(HEIGHT);
            filters.with(TiltShift { sigma, band: 0.0, falloff, edges, ..Default::default() })
        }
        Effect::Recolour | Effect::Glow | Effect::Mask | Effect::Overlay | Effect::Library => filters,
    }
}
