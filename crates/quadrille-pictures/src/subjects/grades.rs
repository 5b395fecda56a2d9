//! The library's filters of one pixel, each against its formula.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec3, Vec3, dvec3};
use quadrille::filters::*;
use quadrille::{PlanError, RenderError};

use crate::prelude::*;
use crate::proof::{Proof, swirl};

register![
    adjustment_and_hsl_follow_their_formulas,
    a_lookup_table_may_have_any_layout,
    colours_are_replaced_and_keyed,
    thresholds_and_steps_cut_each_channel,
    dither_keeps_the_mean,
    two_graded_pictures_combine,
    wipes_and_shapes_hide_what_they_should,
    a_shine_crosses_by_the_clock,
    grain_and_rays_follow_their_hashes,
    normals_are_turned_and_lit,
    a_panorama_is_blurred_on_its_sphere,
];

fn rgb(color: Vec4, change: impl Fn(Vec3) -> Vec3) -> Vec4 {
    change(color.truncate()).extend(color.w)
}

fn smooth(share: f64) -> f32 {
    let share = share.clamp(0.0, 1.0);
    (share * share * (3.0 - 2.0 * share)) as f32
}

/// Hue in sixths of a turn, the least channel and the greatest.
fn hue_of(color: Vec3) -> (f32, f32, f32) {
    let (least, most) = (color.min_element(), color.max_element());
    let hue = match color.max_position() {
        _ if most == least => 0.0,
        0 => (color.y - color.z) / (most - least),
        1 => (color.z - color.x) / (most - least) + 2.0,
        _ => (color.x - color.y) / (most - least) + 4.0,
    };
    (hue.rem_euclid(6.0), least, most)
}

fn of_hue(hue: f32, least: f32, most: f32) -> Vec3 {
    let channel = |peak: f32| (((hue - peak + 3.0).rem_euclid(6.0) - 3.0).abs() - 1.0).clamp(0.0, 1.0);
    Vec3::splat(most) - Vec3::new(channel(0.0), channel(2.0), channel(4.0)) * (most - least)
}

async fn adjustment_and_hsl_follow_their_formulas(backend: Backend) -> Result<()> {
    for art in [swirl(30, 24), art::veil(30, 24)] {
        let mut proof = Proof::new(backend, art).await?;
        let adjustment = Adjustment {
            gamma: 1.5,
            saturation: 0.4,
            contrast: 1.3,
            brightness: 0.9,
            color: [1.0, 0.8, 1.1, 0.7],
        };
        proof
            .check_colors(adjustment, |own, _| {
                let lifted = own.truncate().powf(1.0 / 1.5);
                let grey = lifted.dot(Vec3::new(0.2125, 0.7154, 0.0721));
                ((grey + (lifted - grey) * 0.4 - 0.5) * 1.3 + 0.5).extend(own.w)
                    * Vec4::new(0.9, 0.72, 0.99, 0.7)
            })
            .await?;
        for (saturation, lightness, colorize) in [(-0.5, 0.2, false), (0.4, -0.3, false), (0.2, 0.0, true)] {
            let formula = |own: Vec3| {
                let (hue, least, most) = hue_of(own);
                let (middle, room) = (least.midpoint(most), 1.0 - (least + most - 1.0).abs());
                let (hue, chroma) = if colorize { (0.0, room / 2.0) } else { (hue, most - least) };
                let half = (chroma * (1.0 + saturation)).min(room) / 2.0;
                let tinted = of_hue(hue + 12.0 / TAU as f32, middle - half, middle + half);
                own.lerp(tinted * (1.0 - f32::abs(lightness)) + lightness.max(0.0), 0.8)
            };
            let hsl = Hsl {
                hue: 2.0,
                saturation: saturation.into(),
                lightness: lightness.into(),
                colorize,
                amount: 0.8,
            };
            proof.check_colors(hsl, |own, _| rgb(own, formula)).await?;
        }
    }
    Ok(())
}

async fn a_lookup_table_may_have_any_layout(backend: Backend) -> Result<()> {
    let mut proof = Proof::new(backend, swirl(30, 24)).await?;
    // Linear in each channel, so that reading between entries gives just this.
    let graded = |own: Vec3| Vec3::new(own.z, 1.0 - own.x, own.x * own.y);
    for (side, columns) in [(16, 16), (16, 4), (9, 1), (2, 2), (64, 8)] {
        let table = art::paint(side * columns, side * side / columns, |x, y| {
            let entry = glam::uvec3(x % side, y % side, y / side * columns + x / side).as_vec3();
            Color::from_floats(graded(entry / (side - 1) as f32).extend(1.0).into())
        });
        let lookup = ColorLookup { table: Some(table.packed(false, 3 * u32::from(side == 9))?), amount: 0.9 };
        proof.check_colors(lookup, |own, _| rgb(own, |own| own.lerp(graded(own), 0.9))).await?;
    }
    proof.check_colors(ColorLookup::default(), |own, _| own).await?;
    let refusal = proof.show(ColorLookup { table: Some(swirl(30, 24).texture()), amount: 1.0 }).await.err();
    let refusal = refusal.context("a table of the wrong size was taken")?;
    ensure!(
        matches!(refusal.downcast_ref(), Some(RenderError::Plan(PlanError::UnfitTexture { .. }))),
        "{refusal}"
    );
    Ok(())
}

async fn colours_are_replaced_and_keyed(backend: Backend) -> Result<()> {
    let mut proof = Proof::new(backend, swirl(30, 24)).await?;
    let (original, replacement) = (Color::hex(0xe08040), Color::new(20, 60, 200, 153));
    let unlike = |own: Vec4, near: f32| {
        ((own.truncate().distance(ink(original).truncate()) - near) / 0.3).clamp(0.0, 1.0)
    };
    proof
        .check_colors(ColorReplace { original, replacement, tolerance: 0.25, feather: 0.3 }, |own, _| {
            own + (Vec4::from(replacement.to_floats()) - ink(original)) * (1.0 - unlike(own, 0.25))
        })
        .await?;
    for isolate in [false, true] {
        let key = ColorKey { color: original, threshold: 0.2, feather: 0.3, amount: 0.9, isolate };
        let kept = |own| if isolate { 1.0 - unlike(own, 0.2) } else { unlike(own, 0.2) };
        proof.check_colors(key, |own, _| own.with_w(0.1 + 0.9 * kept(own))).await?;
    }
    let exact = Color::from_floats(proof.art.at(dvec2(4.5, 5.5)).into());
    let key = ColorKey { color: exact, threshold: 0.0, ..ColorKey::default() };
    proof.check_colors(key, |own, _| own.with_w(f32::from(Color::from_floats(own.into()) != exact))).await
}

async fn thresholds_and_steps_cut_each_channel(backend: Backend) -> Result<()> {
    let mut proof = Proof::new(backend, swirl(30, 24)).await?;
    let threshold = Threshold {
        edge1: [0.3, 0.5, 0.7, 0.5],
        edge2: [0.8, 0.0, 0.7, 0.0],
        invert: [false, false, true, false],
    };
    proof
        .check_colors(threshold, |own, _| {
            Vec4::new((own.x - 0.3) / 0.5, f32::from(own.y > 0.5), f32::from(own.z <= 0.7), 1.0)
        })
        .await?;
    // A value that is nearly halfway may go either way.
    let stepped = |level: f32, gaps: f32| match level * gaps {
        place if (place.rem_euclid(1.0) - 0.5).abs() < 0.003 => f32::NAN,
        place => place.round() / gaps,
    };
    let quantize = Quantize {
        steps: [3.0, 5.0, 4.0, 2.0],
        gamma: [1.0, 2.0, 1.0, 1.0],
        offset: [0.0, 0.0, 0.1, 0.0],
        ..Quantize::default()
    };
    proof
        .check_colors(quantize, |own, _| {
            Vec4::new(
                stepped(own.x, 2.0),
                stepped(own.y * own.y, 4.0).sqrt(),
                stepped(own.z - 0.1, 3.0) + 0.1,
                1.0,
            )
        })
        .await?;
    proof
        .check_colors(
            Quantize { steps: [7.0, 3.0, 4.0, 2.0], mode: QuantizeMode::Hsva, ..Quantize::default() },
            |own, _| {
                let (hue, least, most) = hue_of(own.truncate());
                let (hue, saturation, value) =
                    (stepped(hue, 1.0), stepped(1.0 - least / most, 2.0), stepped(most, 3.0));
                if (hue + saturation + value).is_nan() {
                    ANY
                } else {
                    of_hue(hue, value * (1.0 - saturation), value).extend(1.0)
                }
            },
        )
        .await?;

    let mut proof = Proof::new(backend, art::veil(20, 16).padded(4, 4, 30, 24)).await?;
    let hollow = Threshold {
        edge1: [2.0, 2.0, -1.0, 0.55],
        invert: [false, false, false, true],
        ..Threshold::default()
    };
    proof.check_colors(hollow, |own, _| Vec4::new(0.0, 0.0, 1.0, f32::from(own.w <= 0.55))).await
}

async fn dither_keeps_the_mean(backend: Backend) -> Result<()> {
    let mut proof = Proof::new(backend, art::solid(32, 32, Color::new(64, 160, 255, 255))).await?;
    let dither = Quantize { steps: [2.0; 4], dither: true, ..Quantize::default() };
    let shown = proof.show(dither.clone()).await?;
    let mean = shown.mean_around(crate::proof::CORNER + 16.0, 32.0) * 255.0;
    ensure!(mean.abs_diff_eq(Vec4::new(64.0, 160.0, 255.0, 255.0), 3.0), "the mean is {mean}");
    proof
        .check_colors(dither, |own, point| {
            let noise =
                (52.9829189 * (point * 32.0).dot(dvec2(0.06711056, 0.00583715)).fract()).fract() as f32;
            let level = own + (noise - 0.5) * 0.99;
            let is_close = (level - 0.5).abs().min_element() < 0.004 || (noise - 0.5).abs() > 0.499;
            if is_close { ANY } else { level.round() }
        })
        .await
}

async fn two_graded_pictures_combine(backend: Backend) -> Result<()> {
    let (mut proof, other) = (Proof::new(backend, swirl(30, 24)).await?, art::mosaic(30, 24));
    let combine = CombineColorMatrix {
        texture: Some(other.among_red()?),
        own_matrix: ColorMatrix::default().negative(),
        texture_matrix: ColorMatrix::default().brightness_to_alpha(),
        additions: [0.5, 0.0, 0.25, 0.0],
        multiplications: [0.0, 1.0, 0.5, 1.0],
    };
    proof
        .check_colors(combine, |own, point| {
            let (own, top) = (rgb(own, |own| 1.0 - own), other.at(point * other.size()));
            let top = top.with_w(top.dot(Vec4::new(0.3, 0.6, 0.1, 0.0)));
            (own + top) * Vec4::new(0.5, 0.0, 0.25, 0.0) + own * top * Vec4::new(0.0, 1.0, 0.5, 1.0)
        })
        .await
}

async fn wipes_and_shapes_hide_what_they_should(backend: Backend) -> Result<()> {
    let (mut proof, other) = (Proof::new(backend, swirl(30, 24)).await?, art::mosaic(30, 24));
    for progress in [0.0, 0.3, 0.75, 1.0] {
        let swept = |along: f64| smooth((progress * 1.4 - along) / 0.4);
        let wipe = Wipe { progress, softness: 0.4, ..Wipe::default() };
        let swap = Wipe { angle: -FRAC_PI_2, texture: Some(other.among_red()?), ..wipe.clone() };
        proof
            .check_colors(swap, |own, point| own.lerp(other.at(point * other.size()), swept(1.0 - point.y)))
            .await?;
        if progress > 0.0 {
            proof
                .check_colors(Wipe { reveal: true, ..wipe }, |own, point| own.with_w(swept(point.x)))
                .await?;
        }
    }

    let size = proof.art.size();
    let from_middle = |point: DVec2| ((point - 0.5) * size).abs();
    let covered = |distance: f64, width: f64| (0.5 - distance / width).clamp(0.0, 1.0) as f32;
    let circle =
        |radius: f64| move |own: Vec4, point| own.with_w(covered(from_middle(point).length() - radius, 1.0));
    proof.check_colors(MaskShape::default(), circle(12.0)).await?;
    proof
        .check_colors(MaskShape { fit: MaskFit::Cover, padding: 1.0, ..MaskShape::default() }, circle(14.0))
        .await?;
    let rounded = MaskShape {
        shape: MaskFigure::Rectangle,
        aspect_ratio: 2.0,
        corner_radius: 3.0,
        feather: 4.0,
        invert: true,
        ..MaskShape::default()
    };
    proof
        .check_colors(rounded, |own, point| {
            let distance = (from_middle(point) - dvec2(10.0, 2.5)).max(DVec2::ZERO).length() - 3.0;
            own.with_w(1.0 - covered(distance, 4.0))
        })
        .await?;
    let ellipse = MaskShape {
        shape: MaskFigure::Ellipse,
        center: dvec2(0.4, 0.5),
        size: dvec2(0.8, 0.5),
        ..MaskShape::default()
    };
    proof
        .check_colors(ellipse, |own, point| match ((point - dvec2(0.4, 0.5)) / dvec2(0.4, 0.25)).length() {
            ..0.9 => own,
            1.1.. => Vec4::ZERO,
            _ => ANY,
        })
        .await
}

async fn a_shine_crosses_by_the_clock(backend: Backend) -> Result<()> {
    const MONTH: f64 = 30.0 * 86_400.0;
    let mut proof = Proof::new(backend, art::veil(30, 24)).await?;
    let shine = Shine { angle: 0.0, color: Color::hex(0x804020), delay: 1.0, yoyo: true, ..Shine::default() };
    let band = |middle: f64, x: f64| smooth(1.0 - (x - middle).abs() / 0.2);
    // It crosses in two seconds, waits for one, and comes back.
    for (time, crossed) in [(0.7, 0.35), (2.5, 1.0), (3.5, 0.75), (MONTH + 0.7, 0.35)] {
        proof.scene.set_time(time);
        let light = |point: DVec2| ink(shine.color).with_w(0.0) * band(crossed * 1.4 - 0.2, point.x);
        proof.check_colors(shine.clone(), |own, point| own + light(point)).await?;
    }
    let before = proof.screen.show(&mut proof.scene).await?;
    proof.scene.advance(0.3);
    ensure!(proof.screen.show(&mut proof.scene).await?.mean_error(&before) > 1.0, "it stood still");

    let map = Some(art::solid(2, 2, RED).texture());
    let still = Shine { duration: 0.0, progress: 0.5, reveal: true, map, ripple: 0.2, ..shine };
    proof.check_colors(still, |own, point| own.with_w(own.w * band(0.4, point.x))).await
}

/// From 0 to 1. It is Chris Wellons's mixer of 32 bits, less its last shift.
pub fn chance(number: f64, seed: u32) -> f64 {
    let bits = (number as i32).cast_unsigned().wrapping_add(seed.wrapping_mul(0x9e37_79b9));
    let bits = (bits ^ bits >> 16).wrapping_mul(0x21f0_aaad);
    f64::from((bits ^ bits >> 15).wrapping_mul(0x735a_2d97) >> 8) / 16_777_216.0
}

async fn grain_and_rays_follow_their_hashes(backend: Backend) -> Result<()> {
    let mut proof = Proof::new(backend, art::mosaic(30, 24)).await?;
    let size = proof.art.size();
    proof.scene.set_time(2.6);
    proof
        .check_colors(FilmGrain { amount: 0.4, size: 2.0, seed: 5, rate: 2.0 }, |own, point| {
            let grain = (point * size / 2.0).floor().dot(dvec2(1.0, 4099.0));
            rgb(own, |own| own + (chance(grain, 5 + 5 * 7) - 0.5) as f32 * 0.4)
        })
        .await?;

    for parallel in [true, false] {
        let rays = Godrays {
            parallel,
            angle: 0.0,
            center: dvec2(0.3, 0.25),
            rays: 3,
            color: RED,
            seed: 9,
            ..Godrays::default()
        };
        let light = |point: DVec2| {
            let way = (point - rays.center) * size;
            let (across, along) = if parallel {
                (point.x - 0.5, point.y)
            } else {
                (way.to_angle() / TAU, way.length() / size.length())
            };
            let octaves = (0..4).map(|octave| {
                let count = f64::from(3 << octave);
                let level = |ray: f64| {
                    let ray = if parallel { ray } else { ray.rem_euclid(count) };
                    ((chance(ray * 4.0 + f64::from(octave), 9) + 0.26).fract() * 2.0 - 1.0).abs() as f32
                };
                let (ray, share) = ((across * count).floor(), smooth((across * count).rem_euclid(1.0)));
                (level(ray) * (1.0 - share) + level(ray + 1.0) * share) / (1 << octave) as f32 / 1.875
            });
            octaves.sum::<f32>().powi(2) * 0.8 * (1.0 - along as f32 * 0.8)
        };
        proof.check_colors(rays.clone(), |own, point| own + Vec4::X * light(point)).await?;
    }
    Ok(())
}

fn normal_at(point: DVec2) -> DVec3 {
    dvec3(point.x - 0.45, 0.55 - point.y, 0.7).normalize()
}

fn normal_map() -> Picture {
    Picture::from_fn(uvec2(30, 24), |place| {
        ((normal_at(place / dvec2(30.0, 24.0)) * 127.0 + 128.0) / 255.0).as_vec3().extend(1.0)
    })
}

/// The direction that a place of a panorama shows.
fn direction_at(point: DVec2) -> DVec3 {
    let (longitude, (ring, up)) = ((point.x - 0.5) * TAU, (point.y * PI).sin_cos());
    dvec3(longitude.sin() * ring, up, longitude.cos() * ring)
}

async fn normals_are_turned_and_lit(backend: Backend) -> Result<()> {
    let mut proof = Proof::new(backend, normal_map()).await?;
    let clockwise = |normal: DVec3| dvec3(normal.y, -normal.x, normal.z);
    let tools = NormalTools { rotation: FRAC_PI_2, facing_power: 2.0, ..NormalTools::default() };
    let bent = |point| (clockwise(normal_at(point)) * dvec3(1.0, 1.0, 2.0)).normalize();
    proof
        .check_colors(tools.clone(), |_, point| ((bent(point) * 127.0 + 128.0) / 255.0).as_vec3().extend(1.0))
        .await?;
    let view = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let ratio = NormalTools {
        view,
        output_ratio: true,
        ratio_vector: [3.0, 4.0, 0.0],
        ratio_radius: 1.5,
        ..NormalTools::default()
    };
    let facing = |normal: DVec3| 1.0 + (normal.z * 0.6 + normal.x * 0.8 - 1.0) / 1.5;
    proof.check_colors(ratio, |_, point| Vec3::splat(facing(normal_at(point)) as f32).extend(1.0)).await?;

    // Each direction has its own colour, up to twice white. One texture is too large to share a page with the other.
    let sky = |way: DVec3| (way + 1.0).as_vec3();
    let size = uvec2(2100, 32);
    let pixels =
        Picture::from_fn(size, |place| (sky(direction_at(place / size.as_dvec2())) / 2.0).extend(0.5));
    let bytes = pixels.pixels().flat_map(|(_, color)| Color::from_floats(color.into()).to_bytes()).collect();
    let environment = Some(Texture::from_premultiplied(Image::new(size.x, size.y, bytes)?));
    let light = ImageLight {
        environment,
        normal_map: Some(normal_map().among_red()?),
        color: [0.9, 0.5, 0.7],
        ..ImageLight::default()
    };
    let mut proof = Proof::new(backend, art::solid(30, 24, Color::hex(0x606060))).await?;
    let lit =
        |normal: DVec3| (sky(normal * 2.0 * normal.z - DVec3::Z) * Vec3::new(0.9, 0.5, 0.7)).extend(1.0);
    proof.check_colors(light.clone(), |own, point| own * lit(normal_at(point))).await?;
    let round = ImageLight { normal_map: None, bulge: 1.0, ..light.clone() };
    proof
        .check_colors(round, |own, point| own * lit(dvec3(point.x - 0.5, 0.5 - point.y, 1.0).normalize()))
        .await?;
    // Half a turn puts each normal elsewhere, and turns it too.
    let corner = crate::proof::CORNER + dvec2(30.0, 24.0);
    proof.scene.node_mut(proof.sprite)?.set_position(corner.x, corner.y).set_rotation(PI);
    proof.check_colors(light, |own, point| own * lit(clockwise(clockwise(normal_at(1.0 - point))))).await
}

async fn a_panorama_is_blurred_on_its_sphere(backend: Backend) -> Result<()> {
    // The bright patch lies across the seam and near a pole.
    let sky = art::paint(36, 18, |x, y| {
        if !(3..32).contains(&x) && (2..7).contains(&y) {
            Color::WHITE
        } else {
            Color::new(40, 60 + 8 * y as u8, 90, 255)
        }
    });
    let mut proof = Proof::new(backend, sky.clone()).await?;
    for (radius, power) in [(1.0, 0.0), (0.2, 0.0), (1.8, 1.0)] {
        let blurred = |point| {
            let sum: Vec4 = sky
                .pixels()
                .map(|(place, color)| {
                    let (way, light) = (direction_at(place / sky.size()), color.powf(2.2));
                    let nearness =
                        (way.dot(direction_at(point)) - 1.0 + radius).max(0.0) * way.with_y(0.0).length();
                    light
                        * nearness as f32
                        * light.dot(Vec4::new(0.2125, 0.7154, 0.0721, 0.0)).powf(power as f32)
                })
                .sum();
            (sum / sum.w).powf(1.0 / 2.2)
        };
        proof.check_colors(PanoramaBlur { radius, power, samples: 48 }, |_, point| blurred(point)).await?;
        if power > 0.0 {
            continue;
        }
        let coarse = proof.show(PanoramaBlur { radius, power, samples: 18 }).await?;
        let inside = |place: DVec2| {
            if sky.bounds().contains(place) { blurred(place / sky.size()) } else { Vec4::ZERO }
        };
        coarse.matches(&crate::proof::on_ground(inside), 10.0).context(format!("shrunk, at {radius}"))?;
    }
    Ok(())
}
