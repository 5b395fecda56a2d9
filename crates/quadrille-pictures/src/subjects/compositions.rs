//! Random trees of filters, masks, blends, cameras and render textures look the same however they are planned.

use fastrand::Rng;
use quadrille::Optimisations;

use crate::prelude::*;
use crate::tiling::Tiling;

register![
    optimisations_change_nothing_0,
    optimisations_change_nothing_1,
    optimisations_change_nothing_2,
    kept_pictures_follow_every_edit
];

const GROUND: Color = Color::hex(0x384050);
const VIEW: u32 = 96;
/// How far off one pixel in a hundred may be. Each stage that is not fused rounds once more, and glows enlarge that.
const WORST: f32 = 16.0;

struct World {
    scene: Scene,
    rng: Rng,
    textures: Vec<Texture>,
    nodes: Vec<NodeId>,
    containers: Vec<NodeId<Container>>,
    painted: DynamicTexture,
}

impl World {
    fn new(seed: u64) -> Result<Self> {
        let (mut scene, target, painted) =
            (Scene::new(), Texture::render_target(30, 30)?, DynamicTexture::new(24, 24)?);
        let inset = scene.add_camera(Camera::with_viewport(Rect::new(60.0, 56.0, 30.0, 34.0)));
        let cameras = [scene.main_camera_id(), inset, scene.add_camera(Camera::with_target(&target)?)];
        let textures = vec![
            art::veil(24, 24).texture(),
            art::mosaic(30, 20).blurred(1.0).texture(),
            art::veil(12, 14).padded(3, 2, 20, 20).packed(true, true)?,
            painted.texture(),
            target,
        ];
        painted
            .preserve(true)
            .clear(None)
            .fill(GREEN.with_alpha(0.6), None)
            .stamp(&textures[0], Placing::at(4.0, 8.0));
        let containers = vec![scene.root()];
        let mut world =
            Self { scene, rng: Rng::with_seed(seed), textures, nodes: Vec::new(), containers, painted };
        world.scene.put(Sprite::new(&world.textures[1]), 0.0, 0.0).set_scale(2.5, 3.5);
        (0..14).try_for_each(|_| world.add(cameras[2]))?;
        (0..14).try_for_each(|_| world.decorate())?;
        for camera in cameras {
            let filter = world.filter(true);
            let camera = world.scene.camera_mut(camera)?;
            camera.scroll = dvec2(world.rng.f64(), world.rng.f64()) * 9.0;
            match world.rng.u8(..4) {
                0 => _ = camera.filters.add(filter),
                1 => _ = camera.screen_filters.add(filter),
                _ => {}
            }
        }
        Ok(world)
    }

    fn add(&mut self, target_camera: quadrille::CameraId) -> Result<()> {
        let (parent, choice) =
            (self.containers[self.rng.usize(..self.containers.len())], self.rng.usize(..self.textures.len()));
        let (scene, texture) = (&mut self.scene, &self.textures[choice]);
        let node = match self.rng.u8(..10) {
            0..3 => self.containers.push_mut(scene.add_to(parent, Container)?.id()).any(),
            3 => scene.add_to(parent, TileSprite::new(texture, 35.0, 25.0))?.id().any(),
            4 | 11 => {
                let tiling = Tiling::random(TileGrid::orthogonal(8.0, 8.0), vec![art::veil(8, 8)], 3);
                scene.add_to(parent, tiling.layer(Sampling::Linear)?)?.id().any()
            }
            _ => scene.add_to(parent, Sprite::new(texture))?.id().any(),
        };
        let reach = if parent == scene.root() { f64::from(VIEW) } else { 30.0 };
        let (x, y) = (self.rng.f64() * reach, self.rng.f64() * reach);
        let mut node = scene.node_mut(node)?;
        node.set_position(x, y).set_hidden_from(target_camera, choice == 4);
        match self.rng.u8(..6) {
            0 => node.set_rotation(self.rng.f64() * 6.0),
            1 => node.set_scale(0.5 + self.rng.f64(), -0.5 - self.rng.f64()),
            2 => node.set_alpha(0.7).set_tint(Color::hex(0xffc080)),
            _ => &mut node,
        };
        self.nodes.push(node.id());
        Ok(())
    }

    fn filter(&mut self, may_nest: bool) -> Filter {
        let (amount, edges) = (self.rng.f64(), [Edges::Extend, Edges::Clamp][self.rng.usize(..2)]);
        let filter: Filter = match self.rng.u8(..12 + u8::from(may_nest)) {
            0 | 1 => ColorMatrix::default().grayscale(amount).brightness(0.9).into(),
            2 => ColorMatrix::default().shift_to_bgr().into(),
            3 => Blur { sigma: dvec2(amount * 9.0, self.rng.f64() * 5.0), edges }.into(),
            4 | 11 => {
                Glow { distance: amount * 14.0, outer_strength: 1.2, inner_strength: 0.5, ..Glow::default() }
                    .into()
            }
            5 => DropShadow {
                offset: dvec2(-9.0, 12.0) * amount,
                sigma: amount * 3.0,
                ..DropShadow::default()
            }
            .into(),
            6 => Barrel { amount: 0.7 + amount }.into(),
            7 => Vignette { strength: amount, ..Vignette::default() }.into(),
            8 => TiltShift { angle: amount, sigma: 5.0, edges, ..TiltShift::default() }.into(),
            9 => Blend {
                texture: Some(self.textures[0].clone()),
                mode: BlendMode::SourceAtop,
                amount,
                ..Blend::default()
            }
            .into(),
            10 => BackdropBlur { sigma: amount * 6.0, solid_alpha: 0.8 }.into(),
            _ => Parallel {
                top: Filters::default().with(self.filter(false)),
                mode: BlendMode::Screen,
                amount,
                ..Parallel::default()
            }
            .into(),
        };
        Filter { enabled: self.rng.u8(..6) > 0, ..filter }
    }

    fn decorate(&mut self) -> Result<()> {
        use BlendMode::*;
        let [at, other] = [(); 2].map(|()| self.rng.usize(..self.nodes.len()));
        let (filter, invert) = (self.filter(true), self.rng.bool());
        let is_mask_leaf = self.scene.cast::<Container>(self.nodes[other]).is_err();
        let mut node = self.scene.node_mut(self.nodes[at])?;
        match self.rng.u8(..12) {
            0..4 => _ = node.add_filter(filter),
            4 | 5 => _ = node.screen_filters_mut().add(filter),
            // A mask is a later leaf, so that none goes round in a circle.
            6 if other > at && is_mask_leaf => {
                _ = node.set_mask(Mask { invert, ..Mask::node(self.nodes[other]) })?
            }
            6 | 7 => _ = node.set_mask(Mask { invert, ..Mask::texture(&self.textures[0]).by_luminance() })?,
            8 => _ = node.set_clip(Rect::new(-8.0, -6.0, 30.0, 25.0)),
            9 => _ = node.set_isolated(true).set_alpha(0.6),
            _ => {
                _ = node.set_blend_mode(
                    [Add, Multiply, Screen, Erase, Overlay, Difference, Darken, SourceAtop, Lighter]
                        [self.rng.usize(..9)],
                )
            }
        }
        Ok(())
    }

    fn edit(&mut self) -> Result<()> {
        let (node, amount) = (self.nodes[self.rng.usize(..self.nodes.len())], self.rng.f64());
        let mut node = self.scene.node_mut(node)?;
        match self.rng.u8(..9) {
            0 => _ = node.translate(3.0, -2.0),
            1 => _ = node.translate(amount, 0.0),
            2 => _ = node.set_tint(Color::WHITE.mix(RED, amount)),
            3 => _ = node.set_depth(amount).set_visible(amount > 0.3),
            4 => node.filters_mut().iter_mut().for_each(|filter| filter.enabled ^= true),
            5 => self.scene.main_camera_mut().scroll.x += 2.0,
            6 => self.textures[0].update(4, 4, art::solid(9, 9, BLUE.with_alpha(amount)).image())?,
            7 => self
                .painted
                .fill(RED.with_alpha(amount), Rect::new(0.0, 0.0, 12.0, 24.0))
                .render(&mut self.scene)?,
            _ => self.decorate()?,
        }
        Ok(())
    }

    /// On a screen that has not seen it, or has since seen another.
    async fn show_afresh(&mut self, screen: &mut Screen) -> Result<Picture> {
        self.painted.render(&mut self.scene)?;
        screen.show(&mut self.scene).await
    }
}

async fn open(backend: Backend, is_transparent: bool) -> Result<Screen> {
    let mut screen = if is_transparent {
        Screen::transparent(backend).await?
    } else {
        Screen::new(backend, GROUND).await?
    };
    screen.renderer.resize(VIEW, VIEW, 1.0)?;
    Ok(screen)
}

async fn optimisations_change_nothing(backend: Backend, part: u64) -> Result<()> {
    let mut screen = open(backend, part == 2).await?;
    let all = Optimisations { poison: true, ..Optimisations::default() };
    let each_off = [
        Optimisations { hoist: false, ..all },
        Optimisations { share_sheets: false, ..all },
        Optimisations { gather: false, ..all },
        Optimisations { fold: false, ..all },
        Optimisations { share_halos: false, ..all },
        Optimisations { fuse: false, ..all },
        Optimisations { share_splits: false, ..all },
        Optimisations { reuse_bytes: 0, ..all },
        Optimisations {
            hoist: false,
            share_sheets: false,
            gather: false,
            fold: false,
            share_halos: false,
            fuse: false,
            share_splits: false,
            bin_lights: false,
            reuse_bytes: 0,
            poison: true,
        },
    ];
    for seed in part * SEEDS..(part + 1) * SEEDS {
        let mut world = World::new(seed)?;
        *screen.renderer.optimisations_mut() = Optimisations::default();
        let expected = world.show_afresh(&mut screen).await?;
        for frame in 1..4 {
            screen
                .show(&mut world.scene)
                .await?
                .matches(&expected, EXACT)
                .context(format!("seed {seed}, frozen frame {frame}"))?;
        }
        for optimisations in each_off {
            *screen.renderer.optimisations_mut() = optimisations;
            let actual = World::new(seed)?.show_afresh(&mut screen).await?;
            actual
                .mostly_matches(&expected, ROUNDING, WORST)
                .context(format!("seed {seed}, {optimisations:?}"))?;
        }
    }
    Ok(())
}

/// For each part, which are tests of their own so that none runs for long.
const SEEDS: u64 = 6;

async fn optimisations_change_nothing_0(backend: Backend) -> Result<()> {
    optimisations_change_nothing(backend, 0).await
}

async fn optimisations_change_nothing_1(backend: Backend) -> Result<()> {
    optimisations_change_nothing(backend, 1).await
}

async fn optimisations_change_nothing_2(backend: Backend) -> Result<()> {
    optimisations_change_nothing(backend, 2).await
}

async fn kept_pictures_follow_every_edit(backend: Backend) -> Result<()> {
    let (mut keeping, mut redrawing) = (open(backend, false).await?, open(backend, false).await?);
    redrawing.renderer.optimisations_mut().reuse_bytes = 0;
    let (mut kept_draws, mut all_draws) = (0, 0);
    for seed in 100..100 + SEEDS {
        let mut worlds = [World::new(seed)?, World::new(seed)?];
        worlds[0].show_afresh(&mut keeping).await?;
        worlds[1].show_afresh(&mut redrawing).await?;
        for frame in 0..16 {
            worlds.iter_mut().try_for_each(World::edit)?;
            // Now and then it stands still for long enough that its work is only replayed.
            (0..frame % 2 * 3).try_for_each(|_| keeping.renderer.render(&mut worlds[0].scene).map(drop))?;
            let (actual, expected) =
                (keeping.show(&mut worlds[0].scene).await?, redrawing.show(&mut worlds[1].scene).await?);
            actual.matches(&expected, ROUNDING).context(format!("seed {seed}, frame {frame}"))?;
            (kept_draws, all_draws) =
                (kept_draws + keeping.renderer.stats().draws, all_draws + redrawing.renderer.stats().draws);
        }
    }
    ensure!(kept_draws < all_draws, "nothing was kept");
    Ok(())
}
