//! What holds for every filter of the library.

use quadrille::FilterKind;
use quadrille::filters::*;
use quadrille::shading::{Shading, Values};

use crate::prelude::*;
use crate::proof::swirl;
use crate::zoo::GROUND;

register![
    pairs_fuse_faithfully_0,
    pairs_fuse_faithfully_1,
    pairs_fuse_faithfully_2,
    pairs_fuse_faithfully_3,
    what_is_off_screen_changes_nothing_on_it,
    filters_turn_and_scale_with_their_nodes,
    cameras_masks_and_targets_give_the_same_picture,
    no_number_does_harm,
];

/// One of each, with values at which it shows on a small picture.
fn library() -> Vec<Filter> {
    let texture = || Some(swirl(16, 12).texture());
    let table =
        art::paint(16, 4, |x, y| Color::new(85 * y as u8, 60 * (x / 4) as u8, 255 - 85 * (x % 4) as u8, 255));
    macro_rules! list {
        ($($name:ident { $($field:ident: $value:expr),* },)*) => {
            vec![$(Filter::from({
                #[allow(unused_mut)]
                let mut filter = $name::default();
                $(filter.$field = $value;)*
                filter
            })),*]
        };
    }
    let all = list![
        Adjustment { gamma: 1.2, saturation: 0.5 },
        Hsl { hue: 1.0 },
        ColorLookup { table: Some(table.texture()) },
        ColorReplace { feather: 0.8, tolerance: 0.2 },
        CombineColorMatrix { texture: texture(), additions: [0.5, 0.5, 0.5, 0.0] },
        Threshold { edge1: [0.4; 4] },
        Quantize { steps: [4.0; 4] },
        ColorKey { threshold: 0.4, feather: 0.6 },
        MotionBlur { velocity: dvec2(14.0, 3.0) },
        ZoomBlur { strength: 0.3 },
        RadialBlur { angle: 0.5 },
        Bokeh { radius: 3.0, amount: 1.0 },
        Blocky { size: DVec2::splat(3.0) },
        Pixelate {},
        Convolution { kernel: [[0.5, 0.0, 0.0], [0.0, 0.2, 0.0], [0.0, 0.3, 0.0]] },
        Outline { thickness: 3.0 },
        Shadow { length: 0.2 },
        Displacement { map: texture(), amount: DVec2::splat(5.0) },
        Twist { radius: 14.0, angle: 2.0 },
        Shockwave { radius: 7.0, wavelength: 10.0, amplitude: 2.0, brightness: 1.2 },
        RgbSplit {},
        Glitch { offset: 4.0, split: 1.0 },
        Crt { noise: 0.0 },
        FilmGrain { size: 2.0 },
        Bloom { sigma: 1.8 },
        Shine { progress: 0.5 },
        Godrays { rays: 2 },
        Wipe { progress: 0.5, softness: 0.4, texture: texture() },
        MaskShape { feather: 3.0 },
        NormalTools { rotation: 1.0, output_ratio: true, ratio_radius: 2.0 },
        ImageLight { environment: texture(), bulge: 1.0, follows_node: false },
        PanoramaBlur { radius: 0.2 },
    ];
    macro_rules! count {
        ($($type:ty),*) => { [$(stringify!($type)),*].len() };
    }
    assert_eq!(all.len(), quadrille::filters::every_filter!(count), "a filter is missing here");
    all
}

fn built_in() -> Vec<Filter> {
    let screen = Blend {
        texture: Some(swirl(8, 8).texture()),
        mode: BlendMode::SourceAtop,
        amount: 0.5,
        ..Blend::default()
    };
    vec![
        ColorMatrix::default().grayscale(0.7).shift_to_bgr().into(),
        Blur::new(1.5).into(),
        TiltShift { sigma: 1.5, ..TiltShift::default() }.into(),
        Glow { distance: 4.0, outer_strength: 1.0, ..Glow::default() }.into(),
        DropShadow { sigma: 1.0, ..DropShadow::default() }.into(),
        Barrel { amount: 1.3 }.into(),
        Vignette { strength: 0.4, ..Vignette::default() }.into(),
        Fxaa::default().into(),
        screen.into(),
        Parallel {
            top: Filters::default().with(Hsl { hue: 2.0, ..Hsl::default() }),
            amount: 0.5,
            ..Parallel::default()
        }
        .into(),
        BackdropBlur { sigma: 2.0, solid_alpha: 0.8 }.into(),
    ]
}

fn subject() -> Texture {
    swirl(24, 20)
        .map(|place, own| own * (13.0 - place.distance(dvec2(12.0, 10.0))).clamp(0.0, 1.0) as f32)
        .texture()
}

fn name(filter: &Filter) -> String {
    format!("{:?}", filter.kind).chars().take(40).collect()
}

/// Each pair is a shader to compile. Native GL takes every one, and each other back end takes each filter first and
/// second a few times.
async fn pairs_fuse_faithfully(backend: Backend, quarter: usize) -> Result<()> {
    let (mut screen, texture, all) =
        (Screen::new(backend, GROUND).await?, subject(), [library(), built_in()].concat());
    let stride = if screen.renderer.info().api == "gl" { 1 } else { 22 };
    for (index, first) in all.iter().enumerate().skip(quarter).step_by(4) {
        for second in all.iter().skip(index * 5 % stride).step_by(stride) {
            let mut scene = Scene::new();
            scene.put(Sprite::new(&texture), 12.0, 14.0).add_filter(first.clone()).add_filter(second.clone());
            screen.renderer.optimisations_mut().fuse = false;
            let unfused = screen.show(&mut scene).await?;
            screen.renderer.optimisations_mut().fuse = true;
            let fused = screen.show(&mut scene).await?;
            fused.mostly_matches(&unfused, ROUNDING, FILTERED).context(format!(
                "{} and then {}",
                name(first),
                name(second)
            ))?;
        }
    }
    Ok(())
}

async fn pairs_fuse_faithfully_0(backend: Backend) -> Result<()> {
    pairs_fuse_faithfully(backend, 0).await
}

async fn pairs_fuse_faithfully_1(backend: Backend) -> Result<()> {
    pairs_fuse_faithfully(backend, 1).await
}

async fn pairs_fuse_faithfully_2(backend: Backend) -> Result<()> {
    pairs_fuse_faithfully(backend, 2).await
}

async fn pairs_fuse_faithfully_3(backend: Backend) -> Result<()> {
    pairs_fuse_faithfully(backend, 3).await
}

async fn what_is_off_screen_changes_nothing_on_it(backend: Backend) -> Result<()> {
    // It is too large to be drawn whole anyway, and its parts are culled one by one.
    const SIZE: u32 = 288;
    let (mut whole, mut part) = (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    whole.renderer.resize(SIZE + 96, SIZE + 96, 1.0)?;
    let (mut scene, texture) = (Scene::new(), subject());
    let holder = scene.add(Container).set_position(48.0, 48.0).id();
    for index in 0..144 {
        scene
            .add_to(holder, Sprite::new(&texture))?
            .set_position(f64::from(index % 12 * 24 + 12), f64::from(index / 12 * 24 + 10));
    }
    for filter in library() {
        *scene.node_mut(holder)?.filters_mut() = Filters::default().with(filter.clone());
        scene.main_camera_mut().scroll = DVec2::ZERO;
        let all = whole.show(&mut scene).await?;
        for scroll in [dvec2(150.0, 170.0), dvec2(310.0, 170.0)] {
            scene.main_camera_mut().scroll = scroll;
            let expected = Picture::blank(GROUND).map(|point, _| all.at(point + scroll));
            part.show(&mut scene)
                .await?
                .mostly_matches(&expected, ROUNDING, 8.0)
                .context(format!("{} at {scroll}", name(&filter)))?;
        }
    }
    Ok(())
}

async fn filters_turn_and_scale_with_their_nodes(backend: Backend) -> Result<()> {
    let (mut screen, mut dense) = (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    dense.renderer.resize(SIDE * 2, SIDE * 2, 2.0)?;
    let mut scene = Scene::new();
    let sprite = scene.add(Sprite::new(&subject())).set_position(MIDDLE.x, MIDDLE.y).id();
    let bare = screen.show(&mut scene).await?;
    for filter in library() {
        *scene.node_mut(sprite)?.set_rotation(0.0).filters_mut() = Filters::default().with(filter.clone());
        let upright = screen.show(&mut scene).await?;
        let change = upright.mean_error(&bare);
        ensure!(change > 1.0, "{} did little", name(&filter));
        let finer = dense.show(&mut scene).await?;
        let error = upright.map(|point, _| finer.mean_around(point * 2.0, 2.0)).mean_error(&upright);
        ensure!(
            error < 1.0 + change * 0.35,
            "at twice the density {} is {error} off, of {change}",
            name(&filter)
        );

        scene.node_mut(sprite)?.set_rotation(std::f64::consts::FRAC_PI_2);
        let expected = upright.map(|point, _| upright.at(MIDDLE - (point - MIDDLE).perp()));
        let error = screen.show(&mut scene).await?.mean_error(&expected);
        ensure!(error < 0.5, "turned, {} is {error} off", name(&filter));
    }
    Ok(())
}

async fn cameras_masks_and_targets_give_the_same_picture(backend: Backend) -> Result<()> {
    let (mut screen, texture) = (Screen::new(backend, GROUND).await?, subject());
    let (stencil, hidden) = (Rect::new(0.0, 0.0, 30.0, 48.0), Rect::new(30.0, 0.0, 18.0, 48.0));
    for filter in library() {
        let mut scene = Scene::new();
        let holder = scene
            .add(Container)
            .set_filter_area(Rect::new(0.0, 0.0, 48.0, 48.0))
            .add_filter(filter.clone())
            .id();
        scene.add_to(holder, Sprite::new(&texture))?.set_position(24.0, 24.0);
        let expected = screen.show(&mut scene).await?;

        let mask = scene.put_rect(stencil, Color::WHITE).id();
        scene.node_mut(holder)?.set_mask(Mask::node(mask))?;
        let masked = expected.with_rect(hidden, ink(GROUND));
        screen
            .show(&mut scene)
            .await?
            .mostly_matches(&masked, ROUNDING, 8.0)
            .context(format!("{}, masked", name(&filter)))?;

        let mut scene = Scene::new();
        scene.put(Sprite::new(&texture), 12.0, 14.0);
        let (camera, _) = scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
        scene.camera_mut(camera)?.filters.add(filter.clone());
        let shown = screen.show(&mut scene).await?;
        ensure!(
            shown.mean_error(&expected) < 0.5,
            "on a camera {} is {} off",
            name(&filter),
            shown.mean_error(&expected)
        );
    }
    Ok(())
}

async fn no_number_does_harm(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let sprite = scene.put(Sprite::new(&subject()), 12.0, 14.0).id();
    let bare = screen.show(&mut scene).await?;
    for filter in library() {
        let FilterKind::Shaded(shading) = &filter.kind else { continue };
        let inputs = shading.inputs(DVec2::ZERO);
        let textures: Vec<_> = inputs.textures().iter().map(|texture| texture.cloned()).collect();
        for (index, absurd) in [f64::NAN, f64::INFINITY, 1e300, -1e9, 1e9, 0.0, 1e-30].into_iter().enumerate()
        {
            let mut numbers = inputs.numbers().to_vec();
            numbers
                .iter_mut()
                .skip(index % 2 * usize::from(index > 2))
                .step_by(2)
                .for_each(|number| *number = absurd);
            let values = Values { program: shading.program(), numbers, textures: textures.clone() };
            *scene.node_mut(sprite)?.filters_mut() = Filters::default().with(Shading::new(values));
            let shown = screen.show(&mut scene).await.context(format!("{} with {absurd}", name(&filter)))?;
            if index < 3 {
                shown.matches(&bare, 1.0).context(format!("{} with {absurd}", name(&filter)))?;
            }
        }
        *scene.node_mut(sprite)?.filters_mut() = Filters::default().with(Filter { enabled: false, ..filter });
        screen.show(&mut scene).await?.matches(&bare, EXACT)?;
    }
    Ok(())
}
