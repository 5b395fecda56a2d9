//! Where glyphs land, how sharp they are, and how they get on with everything else.

use crate::fonts::{DISC_CENTER, DISC_RADIUS, disc, discs};
use crate::prelude::*;
use crate::zoo::GROUND;

register![
    text_is_sharp_for_each_camera_at_any_ratio_and_zoom,
    moving_text_keeps_its_pixels,
    zooming_is_the_same_as_a_larger_size,
    turned_and_gliding_text_lies_where_it_should,
    a_huge_glyph_has_no_seams,
    a_growing_font_never_shows_a_wrong_glyph,
    a_long_text_scrolls_as_short_ones_do,
    text_among_other_things_looks_as_it_does_alone,
    text_is_whole_in_masks_filters_caches_and_targets,
    an_edited_text_looks_as_a_new_one_does,
];

const WHITE: Vec4 = Vec4::ONE;

/// The discs of one line of letters whose top left is at `corner`.
fn row(point: DVec2, corner: DVec2, em: f64, letters: u32) -> f32 {
    let center = |letter| corner + (DISC_CENTER + dvec2(f64::from(letter), 0.0)) * em;
    (0..letters).map(|letter| disc(point, center(letter), DISC_RADIUS * em)).sum()
}

fn alone(text: Text, at: DVec2) -> Scene {
    let mut scene = Scene::new();
    scene.add(text).set_position(at.x, at.y);
    scene
}

async fn text_is_sharp_for_each_camera_at_any_ratio_and_zoom(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for ratio in [1.0, 2.0, 2.625] {
        screen.renderer.resize(SIDE, SIDE, ratio)?;
        let (mut scene, side) =
            (alone(Text::new("aaaaaa", &discs(14.0))?, DVec2::ZERO), f64::from(SIDE) / ratio);
        let cameras = [scene.main_camera_id(), scene.add_camera(Camera::default())];
        for zooms in [[1.0, 10.0], [3.0, 0.5], [0.8, 2.0]] {
            let zooms = zooms.map(|zoom: f64| (zoom * 14.0 * ratio / 4.0).round() * 4.0 / 14.0 / ratio);
            for (index, (camera, zoom)) in (0..).zip(cameras.into_iter().zip(zooms)) {
                let camera = scene.camera_mut(camera)?;
                let viewport = Rect::new(0.0, f64::from(index) * side / 2.0, side, side / 2.0);
                (camera.viewport, camera.zoom) = (Some(viewport), zoom);
                // The first disc's left edge is in view at any zoom.
                camera.scroll =
                    (viewport.size() / 2.0) * (1.0 / zoom - 1.0) + dvec2(0.0, 7.0 - 12.0 / ratio / zoom);
            }
            let actual = screen.show(&mut scene).await?;
            let expected = actual.map(|point, _| {
                let (half, em) = ((point.y / 24.0).floor(), 14.0 * ratio * zooms[(point.y / 24.0) as usize]);
                over(WHITE * row(point, dvec2(0.0, half * 24.0 + 12.0 - em / 2.0), em, 6), ink(GROUND))
            });
            actual.matches(&expected, ROUNDING).with_context(|| format!("at {ratio} and {zooms:?}"))?;
        }
    }
    Ok(())
}

async fn moving_text_keeps_its_pixels(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let node = scene
        .add(Text::new("Wig\njay", &TextStyle { size: 13.3, ..Default::default() })?)
        .set_position(8.0, 4.0)
        .id();
    let still = screen.show(&mut scene).await?;
    for (index, offset) in OFFSETS.into_iter().enumerate() {
        let (own, scrolled) = if index % 2 == 0 { (offset, DVec2::ZERO) } else { (DVec2::ZERO, offset) };
        scene.node_mut(node)?.set_position(8.0 + own.x, 4.0 + own.y);
        (scene.main_camera_mut().scroll, scene.main_camera_mut().snap_to_pixels) = (-scrolled, index == 2);
        let whole = (offset - 0.5).ceil();
        let expected = still.map(|point, _| still.at(point - whole));
        screen.show(&mut scene).await?.matches(&expected, EXACT).with_context(|| format!("by {offset}"))?;
    }
    Ok(())
}

async fn zooming_is_the_same_as_a_larger_size(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for words in ["fix", "אב a", "سلام", "你好", "🙂!"] {
        let text = |size| Text::new(words, &TextStyle { size, ..Default::default() });
        let expected = screen.show(&mut alone(text(20.0)?, dvec2(2.0, 8.0))).await?;
        let mut scene = alone(text(2.5)?, MIDDLE + (dvec2(2.0, 8.0) - MIDDLE) / 8.0);
        scene.main_camera_mut().zoom = 8.0;
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(words)?;
    }
    Ok(())
}

async fn turned_and_gliding_text_lies_where_it_should(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let node = scene.add(Text::new("aa", &discs(16.0))?).set_position(10.0, 6.0).id();
    // The first change is painted exactly, and puts the baseline on a whole pixel too.
    let steps = [(0.5, 1.0), (0.0, 1.0), (0.0, 13.0 / 12.0), (0.0, 1.12), (0.0, 1.19), (0.2, 0.4)];
    for (rotation, scale) in steps {
        scene.node_mut(node)?.set_rotation(rotation).set_scale(scale, scale);
        let actual = screen.show(&mut scene).await?;
        let upright = |point: DVec2| DVec2::from_angle(-rotation).rotate(point - dvec2(10.0, 6.0));
        let expected = actual
            .map(|point, _| over(WHITE * row(upright(point), DVec2::ZERO, 16.0 * scale, 2), ink(GROUND)));
        actual.matches(&expected, 45.0).with_context(|| format!("at {rotation} and {scale}"))?;
    }

    // Once a glide ends, nothing is left of it.
    for scale in [1.22, 1.25, 1.25] {
        scene.node_mut(node)?.set_rotation(0.0).set_scale(scale, scale);
        screen.show(&mut scene).await?;
    }
    let actual = screen.show(&mut scene).await?;
    actual.matches(
        &actual.map(|point, _| over(WHITE * row(point, dvec2(10.0, 6.0), 20.0, 2), ink(GROUND))),
        ROUNDING,
    )
}

async fn a_huge_glyph_has_no_seams(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let style = TextStyle { fill: Color::WHITE.with_alpha(0.5).into(), ..discs(16.0) };
    // The disc's edge passes through the corner of four tiles.
    for (em, rotation, tolerance) in [(2048.0, 0.0, ROUNDING), (65_536.0, 0.0, ROUNDING), (2048.0, 0.3, 30.0)]
    {
        let (mut scene, turn) = (Scene::new(), DVec2::from_angle(rotation));
        let corner = MIDDLE - turn.rotate(dvec2(0.125, 0.5) * em + dvec2(9.0, 0.0));
        scene
            .add(Text::new("a", &style)?)
            .set_position(corner.x, corner.y)
            .set_scale(em / 16.0, em / 16.0)
            .set_rotation(rotation);
        let actual = screen.show(&mut scene).await?;
        let expected = actual.map(|point, _| {
            over(
                WHITE * 0.502 * disc(point, corner + turn.rotate(DISC_CENTER * em), DISC_RADIUS * em),
                ink(GROUND),
            )
        });
        actual.matches(&expected, tolerance).with_context(|| format!("at {em}, turned {rotation}"))?;
    }
    Ok(())
}

async fn a_growing_font_never_shows_a_wrong_glyph(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, style) = (Screen::new(backend, GROUND).await?, Scene::new(), discs(8.0));
    scene.add(Text::new("bc", &style)?).set_position(30.0, 40.0);
    let node = scene.add(Text::new("a\nd\ne", &style)?).id();
    // Jumps are painted exactly, so these fill the cache several times over.
    for size in (0..36).map(|step| f64::from(8 + step % 3 * 180 + step / 3 * 4)) {
        let corner = dvec2(4.0 - size / 8.0, 12.0 - size / 2.0).floor();
        scene
            .node_mut(node)?
            .set_position(corner.x, corner.y)
            .text_mut()
            .set_style(&TextStyle { size, ..style.clone() })?;
        let actual = screen.show(&mut scene).await?;
        let expected = actual.map(|point, _| {
            let large: f32 =
                (0..3).map(|line| row(point, corner + dvec2(0.0, f64::from(line) * size), size, 1)).sum();
            over(WHITE * large, over(WHITE * row(point, dvec2(30.0, 40.0), 8.0, 2), ink(GROUND)))
        });
        actual.matches(&expected, ROUNDING).with_context(|| format!("at {size}"))?;
    }
    Ok(())
}

async fn a_long_text_scrolls_as_short_ones_do(backend: Backend) -> Result<()> {
    let (mut screen, style) =
        (Screen::new(backend, GROUND).await?, TextStyle { size: 11.0, ..Default::default() });
    let paragraph = Paragraph { line_height: Some(16.0), ..Default::default() };
    let lines = |range: std::ops::Range<u32>| {
        Text::new(&range.map(|line| format!("No. {line}\n")).collect::<String>(), &style)?
            .with_paragraph(paragraph.clone())
    };
    let mut long = Scene::new();
    let node = long.add(lines(0..20_000)?).id();
    for (index, first) in [0, 1, 2, 3, 700, 19_990, 19_991, 5].into_iter().enumerate() {
        let (top, by_camera) = (f64::from(first) * 16.0, f64::from(index as u8 % 2));
        long.main_camera_mut().scroll.y = top * by_camera;
        long.node_mut(node)?.set_position(0.0, top * (by_camera - 1.0));
        let expected = screen.show(&mut alone(lines(first..first + 3)?, DVec2::ZERO)).await?;
        screen
            .show(&mut long)
            .await?
            .matches(&expected, EXACT)
            .with_context(|| format!("from line {first}"))?;
    }
    Ok(())
}

fn caption() -> Result<Text> {
    let outline = Some(TextOutline { color: BLUE, width: 1.5 });
    let shadow = Some(TextShadow { color: RED, offset: dvec2(5.0, 9.0), blur: 2.0 });
    Ok(Text::new(
        "fij",
        &TextStyle { size: 24.0, italic: true, underline: true, outline, shadow, ..Default::default() },
    )?)
}

async fn text_among_other_things_looks_as_it_does_alone(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let expected = screen.show(&mut alone(caption()?, dvec2(8.3, 2.6))).await?;
    let clear = art::solid(16, 16, Color::TRANSPARENT).texture();
    // Each has the run take a dearer shader.
    for neighbour in 0..5 {
        let (mut scene, mut graphics) = (alone(caption()?, dvec2(8.3, 2.6)), Graphics::new());
        let hidden = Paint::linear(DVec2::ZERO, DVec2::X, &[(0.0, GROUND)])?;
        graphics.rect(44.0, 0.0, 4.0, 4.0).fill(if neighbour == 3 { GROUND.into() } else { hidden });
        match neighbour {
            0 => _ = scene.add(Sprite::new(&clear)).set_rotation(0.3),
            1 => _ = scene.add(Sprite::new(&clear)).set_scale(0.2, 0.2),
            2 => _ = scene.add(TileSprite::new(&clear, 20.0, 20.0)),
            _ => _ = scene.add(graphics),
        }
        // The first frame may also draw smaller levels.
        screen.show(&mut scene).await?;
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, ROUNDING)
            .with_context(|| format!("beside {neighbour}"))?;
        ensure!(screen.renderer.stats().draws == 1, "neighbour {neighbour} broke the batch");
    }
    Ok(())
}

async fn text_is_whole_in_masks_filters_caches_and_targets(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let expected = screen.show(&mut alone(caption()?, dvec2(8.0, 3.0))).await?;
    for route in ["filter", "isolated", "cache", "target", "mask"] {
        let mut scene = Scene::new();
        let holder = scene.add(Container).set_position(8.0, 3.0).id();
        let node = scene.add_to(holder, caption()?)?.id();
        match route {
            "filter" => scene.node_mut(node)?.filters_mut().push(ColorMatrix::default().into()),
            "isolated" => _ = scene.node_mut(holder)?.set_isolated(true),
            "cache" => _ = scene.node_mut(holder)?.set_cached(true),
            "target" => _ = scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?,
            _ => {
                let all = scene.put_rect(Rect::new(0.0, 0.0, 48.0, 48.0), Color::WHITE).id();
                scene.node_mut(holder)?.set_mask(Mask::node(all))?;
            }
        }
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(route)?;
    }

    let mut scene = Scene::new();
    let letters = scene.add(Text::new("aa", &discs(20.0))?).set_position(4.0, 9.0).id();
    scene.put_rect(Rect::new(0.0, 0.0, 48.0, 48.0), GREEN).set_mask(Mask::node(letters))?;
    for (words, count) in [("aa", 2), ("a", 1)] {
        scene.node_mut(letters)?.text_mut().set_text(words)?;
        let actual = screen.show(&mut scene).await?;
        actual.matches(
            &actual.map(|point, _| over(ink(GREEN) * row(point, dvec2(4.0, 9.0), 20.0, count), ink(GROUND))),
            ROUNDING,
        )?;
    }
    Ok(())
}

async fn an_edited_text_looks_as_a_new_one_does(backend: Backend) -> Result<()> {
    let (mut screen, mut fresh) = (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    let (mut dice, mut scene) = (fastrand::Rng::with_seed(3), Scene::new());
    let shaded = Paint::linear(DVec2::ZERO, DVec2::ONE, &[(0.0, RED), (1.0, GREEN)])?;
    let styles = [
        caption()?.style().clone(),
        TextStyle { fill: shaded, ..discs(9.0) },
        TextStyle { underline: true, ..discs(6.0) },
    ];
    let mut nodes = Vec::new();
    for step in 0..40 {
        if nodes.len() < 3 {
            nodes.push(
                scene
                    .add(Text::new("a", &styles[step % 3])?)
                    .set_position(dice.f64() * 20.0, dice.f64() * 20.0)
                    .id(),
            );
        }
        let (mut node, words) =
            (scene.node_mut(nodes[dice.usize(1.min(nodes.len() - 1)..nodes.len())])?, "ab Rc12 defg");
        match dice.u8(..6) {
            0 | 1 => _ = node.text_mut().set_text(&words[..dice.usize(..words.len())])?,
            2 => _ = node.text_mut().set_style(&styles[dice.usize(..3)])?,
            3 => _ = node.set_alpha([0.4, 1.0][dice.usize(..2)]).set_rotation([0.0, 0.4][dice.usize(..2)]),
            4 => _ = node.text_mut().set_visible_characters([None, Some(2)][dice.usize(..2)]),
            _ if step > 3 => scene.destroy(nodes.remove(1))?,
            _ => {}
        }
        let mut copy = Scene::new();
        for &node in &nodes {
            let node = scene.node(node)?;
            let DVec2 { x, y } = node.position();
            copy.add(node.text().clone())
                .set_position(x, y)
                .set_alpha(node.alpha())
                .set_rotation(node.rotation());
        }
        screen
            .show(&mut scene)
            .await?
            .matches(&fresh.show(&mut copy).await?, ROUNDING)
            .with_context(|| format!("step {step}"))?;
    }
    Ok(())
}
