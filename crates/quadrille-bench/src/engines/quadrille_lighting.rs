//! Quadrille's lights, as `bench/engines/quadrille-lighting.ts` sets them up.

use anyhow::Result;
use image::RgbaImage;
use quadrille_scene::{
    Color, Container, DVec2, Image, Light, Maps, NodeId, PointLight, Rect, Scene, ShadowCaster, Sprite,
    Texture,
};

use crate::scenes::{HEIGHT, LightWorld, WIDTH, paint_normals};

const AMBIENT: u32 = 0x303038;
const CASTER_RADIUS: f64 = 8.0;
const COLORS: [u32; 4] = [0xffb070, 0x70b0ff, 0xb0ff90, 0xff80c0];

pub struct Lights {
    /// It stays where it is on the screen as a map scrolls.
    pub pinned: NodeId<Container>,
    nodes: Vec<NodeId>,
}

impl Lights {
    /// `sheets` has a frame of each image that the scene shows already.
    pub fn new(world: &LightWorld, sheets: &[Texture], scene: &mut Scene) -> Result<Self> {
        let (lighting, pinned) = (world.lighting, scene.add(Container).set_scroll_factor(0.0, 0.0).id());
        scene.set_ambient_light(Color::hex(AMBIENT));
        scene.node_mut(scene.root())?.set_lit(!lighting.glows);
        let picture = world.picture.as_ref().map(texture_of).transpose()?;
        if let Some(picture) = &picture {
            scene
                .add_to(pinned, Sprite::new(picture))?
                .set_position(f64::from(WIDTH / 2), f64::from(HEIGHT / 2));
        }
        for sheet in sheets.iter().chain(&picture).filter(|_| !lighting.glows) {
            let size = sheet.source().size();
            sheet.set_maps(Maps::normal(&texture_of(&paint_normals(size.x, size.y))?))?;
        }

        let mut nodes = Vec::new();
        for (index, (position, _)) in world.lights.iter().enumerate() {
            let (color, radius) = (Color::hex(COLORS[index % COLORS.len()]), lighting.radius);
            let light = if lighting.cones && index % 2 == 1 {
                Light::cone(radius, 0.75, 1.5)
            } else {
                Light::point(radius)
            };
            let light =
                Light { color, shadows: !world.casters.is_empty(), softness: lighting.softness, ..light };
            let node = match lighting.glows {
                true => scene
                    .add_to(pinned, PointLight { color, radius, intensity: 0.05, ..Default::default() })?
                    .id()
                    .any(),
                false => scene.add_to(pinned, light)?.id().any(),
            };
            nodes.push(scene.node_mut(node)?.set_position(position.x.into(), position.y.into()).id());
        }
        let square = Rect::around(DVec2::ZERO, DVec2::splat(CASTER_RADIUS));
        for (index, position) in world.casters.iter().enumerate() {
            let caster = if index % 2 == 0 {
                ShadowCaster::circle(CASTER_RADIUS)
            } else {
                ShadowCaster::rectangle(square)
            };
            scene.add_to(pinned, caster?)?.set_position(position.x.into(), position.y.into());
        }
        Ok(Self { pinned, nodes })
    }

    pub fn follow(&self, world: &LightWorld, scene: &mut Scene) -> Result<()> {
        for (&node, (position, _)) in self.nodes.iter().zip(&world.lights).take(world.moving) {
            scene.node_mut(node)?.set_position(position.x.into(), position.y.into());
        }
        Ok(())
    }
}

fn texture_of(pixels: &RgbaImage) -> Result<Texture> {
    Ok(Texture::new(Image::new(pixels.width(), pixels.height(), pixels.to_vec())?))
}
