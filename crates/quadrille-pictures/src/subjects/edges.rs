//! The outlines of sprites, and of the shapes within them.

use crate::oracle::placement;
use crate::prelude::*;

register![
    slanted_edges_fade_outward_over_a_pixel,
    thin_borders_of_a_nine_slice_fade_the_same,
    nearest_edges_stay_hard,
    clear_texels_leave_no_halo,
];

/// Sweeps a white square turned 25 degrees. `coverage` is given how far outside it a pixel's centre
/// is, along each of the square's axes.
async fn turned_square<K: quadrille::Picture + Into<quadrille::Content>>(
    backend: Backend,
    sampling: Sampling,
    square: impl Fn(&Texture) -> K,
    coverage: fn(DVec2) -> f64,
) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let (texture, angle) = (art::solid(12, 12, Color::WHITE).among_red()?, 25_f64.to_radians());
    let square = scene.add(square(&texture.with_sampling(sampling))).set_rotation(angle).id();
    for scale in [0.75, 1.0, 2.5] {
        for at in OFFSETS.map(|offset| MIDDLE + offset) {
            scene.node_mut(square)?.set_position(at.x, at.y).set_scale(scale, scale);
            let from_pixels = placement(at, angle, DVec2::ONE, DVec2::ZERO).inverse();
            let expected = Picture::blank(Color::BLACK).map(|point, black| {
                let outside = from_pixels.transform_point2(point).abs() - 6.0 * scale;
                over(Vec4::splat(coverage(outside) as f32), black)
            });
            let case = format!("{sampling:?} at {at}, scale {scale}");
            screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(case)?;
        }
    }
    Ok(())
}

fn fade(outside: DVec2) -> f64 {
    (1.0 - outside).clamp(DVec2::ZERO, DVec2::ONE).element_product()
}

async fn slanted_edges_fade_outward_over_a_pixel(backend: Backend) -> Result<()> {
    turned_square(backend, Sampling::Linear, Sprite::new, fade).await?;
    turned_square(backend, Sampling::PixelArt, Sprite::new, fade).await
}

async fn thin_borders_of_a_nine_slice_fade_the_same(backend: Backend) -> Result<()> {
    let panel = |art: &Texture| NineSlice::new(art, 12.0, 12.0).with_borders(Insets::all(2.0));
    turned_square(backend, Sampling::Linear, panel, fade).await
}

async fn nearest_edges_stay_hard(backend: Backend) -> Result<()> {
    turned_square(backend, Sampling::Nearest, Sprite::new, |outside| match outside.max_element() {
        ..-0.0625 => 1.0,
        0.0625.. => 0.0,
        _ => f64::NAN,
    })
    .await
}

async fn clear_texels_leave_no_halo(backend: Backend) -> Result<()> {
    let disc = |pixel: fn(u8) -> Color| {
        Image::from_fn(16, 16, |x, y| {
            let distance = dvec2(x.into(), y.into()).distance(DVec2::splat(7.5));
            pixel(((6.5 - distance) * 255.0) as u8)
        })
    };
    let white_on_black =
        disc(|alpha| if alpha > 0 { Color::new(255, 255, 255, alpha) } else { Color::TRANSPARENT })?;
    let premultiplied = disc(|alpha| Color::new(alpha, alpha, alpha, alpha))?;
    let black_on_white =
        disc(|alpha| if alpha > 0 { Color::new(0, 0, 0, alpha) } else { Color::new(255, 255, 255, 0) })?;

    let mut screen = Screen::new(backend, Color::WHITE).await?;
    for (name, texture, color) in [
        ("white", Texture::new(white_on_black), Color::WHITE),
        ("premultiplied", Texture::from_premultiplied(premultiplied), Color::WHITE),
        ("black", Texture::new(black_on_white), Color::BLACK),
    ] {
        let mut scene = Scene::new();
        let sprite = scene.add(Sprite::new(&texture)).set_position(24.3, 23.6).id();
        for (scale, rotation) in [(2.7, 0.0), (2.7, 0.5), (0.4, 0.0)] {
            scene.node_mut(sprite)?.set_scale(scale, scale).set_rotation(rotation);
            let case = format!("{name} disc, scale {scale}, rotation {rotation}");
            screen.renderer.set_background(color);
            screen.show(&mut scene).await?.is_all(ink(color), ROUNDING).context(case.clone())?;
            screen.renderer.set_background(RED);
            let center = screen.show(&mut scene).await?.at(MIDDLE);
            ensure!(center.abs_diff_eq(ink(color), 0.01), "{case}: the middle is {center}");
        }
    }
    Ok(())
}
