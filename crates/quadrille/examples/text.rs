//! Text in several scripts and styles. The wheel zooms, and every glyph stays sharp.

use quadrille::prelude::*;

const GOLD: Color = Color::hex(0xf2c14e);
const NOTE: &str = " under a well-worn step, with a note in five hands: שלום עולם, مرحبا بالعالم, नमस्ते दुनिया, \
    你好，世界。 👨‍👩‍👧 The rest had faded.";

fn main() -> Outcome {
    let mut scene = Scene::new();
    let plain = TextStyle { size: 18.0, ..TextStyle::default() };
    let outline = Some(TextOutline { color: Color::hex(0x2a1208), width: 3.0 });
    let title = TextStyle {
        font: Font::named("Georgia, serif"),
        size: 56.0,
        weight: 700,
        fill: Paint::linear(dvec2(0.0, 0.25), dvec2(0.0, 0.8), &[(0.0, GOLD), (1.0, Color::hex(0xe4572e))])?,
        outline,
        shadow: Some(TextShadow { color: Color::BLACK.with_alpha(0.5), offset: dvec2(0.0, 6.0), blur: 10.0 }),
        ..plain.clone()
    };
    let centred = Paragraph { origin: DVec2::splat(0.5), ..Paragraph::default() };
    scene.add(Text::new("Lantern Keep 🏮", &title)?.with_paragraph(centred)?).set_position(400.0, 60.0);

    let name = TextStyle { fill: Color::hex(0x4fb8a8).into(), weight: 700, ..plain.clone() };
    let treasure = TextStyle { fill: GOLD.into(), italic: true, underline: true, ..plain.clone() };
    let spans = [("<b>Robin</b>", &name), (" found the ", &plain), ("first key", &treasure), (NOTE, &plain)];
    let note = Text::from_spans(&spans.map(|(text, style)| Span::new(text, style)))?;
    let boxed = |width| Paragraph {
        wrap_width: Some(width),
        line_spacing: 4.0,
        padding: Insets::all(14.0),
        background: Color::hex(0x10131f).with_alpha(0.8),
        ..Paragraph::default()
    };
    let short = note.clone().with_paragraph(Paragraph { max_lines: Some(4), ..boxed(250.0) })?;
    scene
        .add(note.with_paragraph(Paragraph { align: TextAlign::Justify, ..boxed(380.0) })?)
        .set_position(40.0, 125.0);
    let typed = scene.add(short).set_position(480.0, 125.0).id();

    let wave = Text::new("Each letter has a pose", &TextStyle { size: 32.0, outline, ..plain.clone() })?;
    let wave = scene.add(wave).set_position(40.0, 340.0).id();
    let score = Text::new("", &TextStyle { font: Font::named("monospace"), size: 24.0, ..plain })?;
    let score = scene.add(score).set_position(600.0, 360.0).set_rotation(-0.1).id();

    let options =
        RunOptions { width: 800, height: 450, background: Color::hex(0x27324d), ..RunOptions::default() };
    run(scene, options, move |scene, tick| {
        scene.main_camera_mut().zoom *= (tick.input.wheel.y * -0.002).exp();
        let typed_so_far = (90.0 + tick.time * 20.0) as usize % 160;
        scene.node_mut(typed)?.text_mut().set_visible_characters(Some(typed_so_far));
        scene.node_mut(score)?.text_mut().set_text(&format!("Score {:.0}", tick.time * 1000.0))?;
        let mut wave = scene.node_mut(wave)?;
        for index in 0..wave.get().text().character_count() {
            let swing = (tick.time as f32 * 4.0 - index as f32 / 2.0).sin();
            let color = Color::WHITE.mix(GOLD, f64::from(swing).abs());
            let pose =
                GlyphPose { offset: vec2(0.0, swing * 8.0), rotation: swing / 8.0, color, ..GlyphPose::REST };
            wave.text_mut().set_pose(index, pose)?;
        }
        Ok(())
    })
}
