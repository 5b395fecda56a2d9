//! Fills, outlines, shadows, rules, poses and bitmap fonts.

use quadrille::{BitmapFont, BitmapGlyph};

use crate::fonts::{disc, discs};
use crate::prelude::*;
use crate::zoo::GROUND;

register![
    fills_are_colours_or_gradients_and_emoji_keep_their_own,
    outlines_lie_under_every_letter_and_do_not_show_through,
    shadows_are_gaussian_at_any_width,
    rules_and_backgrounds_cover_their_characters,
    poses_move_turn_scale_and_colour_characters,
    text_blends_as_sprites_do,
    a_bitmap_font_is_its_frames_as_sprites,
    a_reworded_label_looks_as_a_new_one_does,
    a_distance_field_is_sharp_at_any_size,
];

/// The middles of two letters of 16 pixels at (8, 16).
const LETTERS: [DVec2; 2] = [dvec2(16.0, 24.0), dvec2(32.0, 24.0)];

fn two(text: Text) -> (Scene, NodeId<Text>) {
    let mut scene = Scene::new();
    let node = scene.add(text).set_position(8.0, 16.0).id();
    (scene, node)
}

async fn check(
    screen: &mut Screen,
    scene: &mut Scene,
    tolerance: f32,
    layers: impl Fn(DVec2) -> Vec<Vec4>,
) -> Result<()> {
    let actual = screen.show(scene).await?;
    actual.matches(
        &actual
            .map(|point, _| layers(point).into_iter().fold(ink(GROUND), |under, layer| over(layer, under))),
        tolerance,
    )
}

async fn fills_are_colours_or_gradients_and_emoji_keep_their_own(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let green = TextStyle { fill: GREEN.with_alpha(0.6).into(), ..discs(16.0) };
    let (mut scene, node) = two(Text::new("aR", &green)?);
    let colors = [GREEN, RED].map(|color| ink(color.with_alpha(0.6)));
    check(&mut screen, &mut scene, ROUNDING, |at| {
        (0..2).map(|it| colors[it] * disc(at, LETTERS[it], 6.0)).collect()
    })
    .await?;

    let fill =
        Paint::linear(DVec2::ZERO, dvec2(1.0, 0.0), &[(0.0, BLUE), (0.25, GREEN), (1.0, Color::WHITE)])?;
    scene.node_mut(node)?.text_mut().set_text("aa")?.set_style(&TextStyle { fill, ..green })?;
    let shade = |x: f64| {
        ink(if x < 16.0 {
            BLUE.mix(GREEN, (x - 8.0) / 8.0)
        } else {
            GREEN.mix(Color::WHITE, (x - 16.0) / 24.0)
        })
    };
    check(&mut screen, &mut scene, ROUNDING, |at| {
        LETTERS.map(|center| shade(at.x) * disc(at, center, 6.0)).into()
    })
    .await?;

    let (mut scene, _) =
        two(Text::new("🍎", &TextStyle { size: 24.0, fill: BLUE.into(), ..Default::default() })?);
    let apple = screen.show(&mut scene).await?.at(dvec2(24.0, 34.0));
    ensure!(apple.x > 0.6 && apple.z < 0.4, "the apple is {apple}");
    Ok(())
}

async fn outlines_lie_under_every_letter_and_do_not_show_through(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let style = |width| TextStyle { outline: Some(TextOutline { color: BLUE, width }), ..discs(16.0) };
    let (mut scene, node) = two(Text::new("aa", &style(6.0))?);
    let layer = |at, color, radius| LETTERS.map(|center| ink(color) * disc(at, center, radius));
    check(&mut screen, &mut scene, ROUNDING, |at| {
        [layer(at, BLUE, 12.0), layer(at, Color::WHITE, 6.0)].concat()
    })
    .await?;

    scene.node_mut(node)?.set_alpha(0.5).text_mut().set_style(&style(1.5))?;
    let faded = |at, center| over(Vec4::ONE * disc(at, center, 6.0), ink(BLUE) * disc(at, center, 7.5)) * 0.5;
    check(&mut screen, &mut scene, 12.0, |at| LETTERS.map(|center| faded(at, center)).into())
        .await
        .context("faded")?;

    scene
        .node_mut(node)?
        .set_alpha(1.0)
        .text_mut()
        .set_style(&TextStyle { fill: Color::TRANSPARENT.into(), ..style(1.5) })?;
    let ring = |at, center| ink(BLUE) * (disc(at, center, 7.5) - disc(at, center, 6.0));
    check(&mut screen, &mut scene, ROUNDING, |at| LETTERS.map(|center| ring(at, center)).into())
        .await
        .context("hollow")
}

async fn shadows_are_gaussian_at_any_width(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for blur in [0.0, 3.0, 12.0] {
        let shadow = Some(TextShadow { color: GREEN, offset: dvec2(8.0, 3.0), blur });
        let (mut scene, _) = two(Text::new("R", &TextStyle { shadow, ..discs(16.0) })?);
        let sharp = Picture::from_fn(uvec2(SIDE, SIDE), |at| {
            ink(GREEN) * disc(at, LETTERS[0] + dvec2(8.0, 3.0), 6.0)
        });
        let soft = sharp.blurred(blur / 2.0);
        check(&mut screen, &mut scene, FILTERED, |at| {
            vec![soft.at(at), ink(RED) * disc(at, LETTERS[0], 6.0)]
        })
        .await
        .context(blur)?;
    }
    Ok(())
}

async fn rules_and_backgrounds_cover_their_characters(backend: Backend) -> Result<()> {
    let (mut screen, plain) = (Screen::new(backend, GROUND).await?, discs(16.0));
    let marked = TextStyle {
        highlight: BLUE.with_alpha(0.6),
        strikethrough: true,
        fill: GREEN.into(),
        ..plain.clone()
    };
    let underlined = TextStyle { underline: true, ..plain };
    let text = Text::from_spans(&[Span::new(" ", &marked), Span::new(" ", &underlined)])?;
    let boxed = Paragraph { padding: Insets::all(2.0), background: RED, ..Default::default() };
    let (mut scene, node) = two(text.with_paragraph(boxed)?);
    let rects = [
        (Rect::new(8.0, 16.0, 36.0, 20.0), RED),
        (Rect::new(10.0, 18.0, 16.0, 16.0), BLUE.with_alpha(0.6)),
        (Rect::new(10.0, 25.0, 16.0, 1.0), GREEN),
        (Rect::new(26.0, 31.0, 16.0, 1.0), Color::WHITE),
    ];
    for (shown, count) in [(None, 4), (Some(1), 3)] {
        scene.node_mut(node)?.text_mut().set_visible_characters(shown);
        let layers = |at| {
            rects[..count]
                .iter()
                .filter(|(rect, _)| rect.contains(at))
                .map(|&(_, color)| ink(color))
                .collect()
        };
        check(&mut screen, &mut scene, ROUNDING, layers).await?;
    }
    Ok(())
}

async fn poses_move_turn_scale_and_colour_characters(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let (mut scene, node) = two(Text::new("aa", &discs(16.0))?);
    let pose = GlyphPose { offset: vec2(-2.5, 7.25), rotation: 2.0, scale: Vec2::splat(1.75), color: GREEN };
    scene
        .node_mut(node)?
        .text_mut()
        .set_pose(1, pose)?
        .set_pose(0, GlyphPose { color: RED, ..GlyphPose::REST })?;
    // A character turns about the point a third of an em above its baseline.
    let pivot = dvec2(32.0, 28.0 - 16.0 / 3.0);
    let center = pivot + pose.offset.as_dvec2() + DVec2::from_angle(2.0).rotate(LETTERS[1] - pivot) * 1.75;
    check(&mut screen, &mut scene, 55.0, |at| {
        vec![ink(RED) * disc(at, LETTERS[0], 6.0), ink(GREEN) * disc(at, center, 10.5)]
    })
    .await?;

    scene.node_mut(node)?.text_mut().clear_poses().set_visible_characters(Some(1));
    check(&mut screen, &mut scene, ROUNDING, |at| vec![Vec4::ONE * disc(at, LETTERS[0], 6.0)]).await
}

async fn text_blends_as_sprites_do(backend: Backend) -> Result<()> {
    let mut screen = Screen::transparent(backend).await?;
    let letter = Picture::from_fn(uvec2(16, 16), |at| Vec4::ONE * disc(at, DVec2::splat(8.0), 6.0)).texture();
    for mode in BLEND_MODES.into_iter().chain([BlendMode::Overlay]) {
        let mut scenes = [Scene::new(), Scene::new()];
        scenes
            .iter_mut()
            .for_each(|scene| _ = scene.put(Sprite::new(&art::veil(48, 48).texture()), 0.0, 0.0));
        scenes[0].put(Sprite::new(&letter), 24.0, 16.0).set_blend_mode(mode).set_tint(MAGENTA).set_alpha(0.8);
        scenes[1]
            .add(Text::new(" a", &discs(16.0))?)
            .set_position(8.0, 16.0)
            .set_blend_mode(mode)
            .set_tint(MAGENTA)
            .set_alpha(0.8);
        let expected = screen.show(&mut scenes[0]).await?;
        screen
            .show(&mut scenes[1])
            .await?
            .matches(&expected, ROUNDING)
            .with_context(|| format!("{mode:?}"))?;
    }
    Ok(())
}

async fn a_bitmap_font_is_its_frames_as_sprites(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    for sampling in SAMPLINGS {
        let pages = [art::mosaic(12, 7), art::veil(5, 9)].map(|art| art.texture().with_sampling(sampling));
        let glyphs = vec![
            BitmapGlyph {
                character: 'a',
                page: 0,
                region: PixelRect::new(3, 1, 6, 5),
                offset: vec2(1.0, 4.0),
                advance: 8.0,
            },
            BitmapGlyph {
                character: 'b',
                page: 1,
                region: PixelRect::new(0, 0, 5, 9),
                offset: vec2(0.0, -1.0),
                advance: 6.0,
            },
        ];
        let font =
            BitmapFont { size: 10.0, line_height: 12.0, base: 9.0, glyphs, kernings: vec![('a', 'b', -1.0)] };
        let style = TextStyle::new(&Font::from_pages(&font, &pages)?);
        for (scale, rotation) in [(1.0, 0.0), (2.0, 0.0), (1.5, 0.3), (0.4, 0.3)] {
            let mut scenes = [Scene::new(), Scene::new()];
            let holders = scenes.each_mut().map(|scene| {
                scene
                    .add(Container)
                    .set_position(12.0, 4.0)
                    .set_scale(scale, scale)
                    .set_rotation(rotation)
                    .id()
            });
            for (glyph, x, y) in [(0, 0.0, 0.0), (1, 7.0, 0.0), (1, 0.0, 12.0)] {
                let BitmapGlyph { page, region, offset, .. } = font.glyphs[glyph];
                let at = offset.as_dvec2() + dvec2(x, y);
                scenes[0]
                    .add_to(holders[0], Sprite::new(&pages[page as usize].frame(region)?))?
                    .set_origin(0.0, 0.0)
                    .set_position(at.x, at.y);
            }
            scenes[1].add_to(holders[1], Text::new("ab\nb", &style)?)?;
            let expected = screen.show(&mut scenes[0]).await?;
            screen
                .show(&mut scenes[1])
                .await?
                .matches(&expected, ROUNDING)
                .with_context(|| format!("{sampling:?} at {scale}"))?;
        }
    }
    Ok(())
}

async fn a_distance_field_is_sharp_at_any_size(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    // A disc of 12 texels, in two channels; the third is no part of the median.
    let page = Image::from_fn(32, 32, |x, y| {
        let distance = (12.0 - (uvec2(x, y).as_vec2() - 15.5).length()) / 6.0 + 0.5;
        Color::from_floats([distance, (x % 2) as f32, distance, 1.0])
    })?;
    let glyph = BitmapGlyph {
        character: 'a',
        page: 0,
        region: PixelRect::new(0, 0, 32, 32),
        offset: Vec2::ZERO,
        advance: 32.0,
    };
    let font =
        BitmapFont { size: 32.0, line_height: 32.0, base: 24.0, glyphs: vec![glyph], kernings: Vec::new() };
    let font = Font::from_distance_field(&font, vec![page], 6.0)?;
    for (size, width) in [(8.0, 0.0), (32.0, 1.0), (32.0, 6.0), (128.0, 4.0)] {
        let (mut scene, outline) = (Scene::new(), Some(TextOutline { color: BLUE, width }));
        let center = dvec2(if size > 32.0 { 72.0 } else { 24.0 }, 24.0);
        let text = Text::new("a", &TextStyle { size, outline, ..TextStyle::new(&font) })?;
        scene.add(text).set_position(center.x - size / 2.0, center.y - size / 2.0);
        let rim = if width > 0.0 { ink(BLUE) } else { Vec4::ZERO };
        let layers = |at| {
            vec![rim * disc(at, center, size * 0.375 + width), Vec4::ONE * disc(at, center, size * 0.375)]
        };
        check(&mut screen, &mut scene, 24.0, layers)
            .await
            .with_context(|| format!("at {size} with {width}"))?;
    }
    Ok(())
}

async fn a_reworded_label_looks_as_a_new_one_does(backend: Backend) -> Result<()> {
    let (mut screen, mut fresh) = (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    let frames = art::mosaic(24, 7).texture().grid(GridLayout::new(6, 7))?;
    let (style, mut dice) = (TextStyle::new(&Font::from_grid(&frames, "abcd")?), fastrand::Rng::with_seed(5));
    let centred = Paragraph { origin: DVec2::splat(0.5), align: TextAlign::Center, ..Default::default() };
    for (scale, rotation) in [(1.0, 0.0), (2.0, 0.0), (1.3, 0.0), (1.0, 0.4), (0.4, 0.4)] {
        let stage = |text: Text, at: DVec2, tint, zoom| {
            let mut scene = Scene::new();
            scene.main_camera_mut().zoom = zoom;
            let node = scene
                .add(text)
                .set_position(at.x, at.y)
                .set_scale(scale, scale)
                .set_rotation(rotation)
                .set_tint(tint)
                .id();
            (scene, node)
        };
        let (mut at, mut tint, mut zoom) = (MIDDLE, Color::WHITE, 1.0);
        let (mut scene, node) =
            stage(Text::new("abcdabcd", &style)?.with_paragraph(centred.clone())?, at, tint, zoom);
        for step in 0..14 {
            let words: String = (0..dice.usize(1..7))
                .map(|_| ['a', 'b', 'c', 'd', 'a', ' ', '\n'][dice.usize(..7)])
                .collect();
            match step {
                4 | 5 => at += dvec2(1.25, -2.0),
                7 => tint = GREEN,
                11 => zoom = 1.5,
                _ => {}
            }
            scene.main_camera_mut().zoom = zoom;
            let mut label = scene.node_mut(node)?;
            label
                .set_position(at.x, at.y)
                .set_tint(tint)
                .text_mut()
                .set_text(&(words + if step == 9 { "z" } else { "b" }))?;
            let expected = fresh.show(&mut stage(label.get().text().clone(), at, tint, zoom).0).await?;
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, ROUNDING)
                .with_context(|| format!("at {scale}, step {step}"))?;
        }
    }
    Ok(())
}
