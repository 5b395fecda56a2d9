use std::fmt::Write;

use quadrille_render::plan::{Texels, Transfer};
use quadrille_render::shader::ShaderId;
use quadrille_scene::{
    Camera, Color, GlyphPose, NodeId, Paint, Paragraph, Sprite, Text, TextOutline, TextShadow, TextStyle,
    dvec2, vec2,
};

use crate::memory::{ALLOCATIONS, HEAP_BYTES};
use crate::{Rig, square};

impl Rig {
    fn label(&mut self, text: &str, style: &TextStyle) -> NodeId<Text> {
        let (x, y) = (self.random(1100.0), self.random(680.0));
        self.scene.add(Text::new(text, style).unwrap()).set_position(x, y).id()
    }

    fn edit(&mut self, node: NodeId<Text>, edit: impl FnOnce(&mut Text)) {
        edit(self.scene.node_mut(node).unwrap().text_mut());
    }

    /// The pictures that the last frame uploaded, and their pixels.
    fn painted(&self) -> (usize, u32) {
        let pictures = self.planner.last_plan().transfers.iter().filter_map(|transfer| match transfer {
            Transfer::WriteTexture { region, texels: Texels::Shared(_), .. } => {
                Some(region.width * region.height)
            }
            _ => None,
        });
        pictures.fold((0, 0), |(count, all), pixels| (count + 1, all + pixels))
    }
}

fn ideographs(count: u32) -> Text {
    let text: String = (0x4e00..0x4e00 + count).filter_map(char::from_u32).collect();
    let paragraph = Paragraph { wrap_width: Some(640.0), ..Paragraph::default() };
    Text::new(&text, &TextStyle::default()).unwrap().with_paragraph(paragraph).unwrap()
}

#[test]
fn labels_batch_with_sprites_in_the_cheapest_shader() {
    let (mut rig, texture) = (Rig::new(), square(200));
    let outline = Some(TextOutline { color: Color::BLACK, width: 1.0 });
    let style = TextStyle { outline, underline: true, ..TextStyle::default() };
    for _ in 0..20 {
        rig.scene.add(Sprite::new(&texture)).set_position(300.0, 300.0);
        rig.label("a b", &style);
    }
    rig.frame();
    assert_eq!(rig.draws(), [(ShaderId::Glyph, 20 * 7)]);

    let fill = Paint::linear(dvec2(0.0, 0.0), dvec2(0.0, 1.0), &[(0.0, Color::WHITE)]).unwrap();
    rig.label("gradient", &TextStyle { fill, ..style });
    rig.frame();
    assert_eq!(rig.draws().last().unwrap().0, ShaderId::SpriteOrPainted);
}

#[test]
fn changing_labels_paints_and_allocates_nothing() {
    let (mut rig, mut words) = (Rig::new(), String::with_capacity(32));
    let labels: Vec<_> = (0..500).map(|_| rig.label("", &TextStyle::default())).collect();
    for frame in 0..30 {
        let before = ALLOCATIONS.get();
        for &label in &labels {
            words.clear();
            write!(words, "Score {}", 10_000 + rig.random(89_999.0) as u32).unwrap();
            rig.edit(label, |text| _ = text.set_text(&words).unwrap());
        }
        rig.planner.plan(&mut rig.scene, &rig.surface);
        assert!(frame < 5 || (ALLOCATIONS.get(), rig.painted().0) == (before, 0), "frame {frame}");
        assert_eq!(rig.draws().len(), 1);
    }
    assert!(rig.planner.stats().upload_bytes <= 500 * 13 * 40 + 2048);
}

#[test]
fn one_changed_label_uploads_little_and_a_still_one_nothing() {
    let mut rig = Rig::new();
    let labels: Vec<_> = (0..500).map(|_| rig.label("Score 1010", &TextStyle::default())).collect();
    rig.frame();
    rig.edit(labels[250], |text| _ = text.set_text("Score 1").unwrap());
    assert!((1..=4096).contains(&rig.frame().upload_bytes));
    assert_eq!(rig.frame().upload_bytes, 0);
    rig.scene.main_camera_mut().scroll.x += 0.3;
    assert!(rig.frame().upload_bytes <= 1024);
}

#[test]
fn a_long_page_costs_what_is_in_view() {
    let (mut rig, words) = (Rig::new(), "the quick brown fox jumps ".repeat(2000));
    let paragraph = Paragraph { wrap_width: Some(1200.0), ..Paragraph::default() };
    let page = rig
        .scene
        .add(Text::new(&words, &TextStyle::default()).unwrap().with_paragraph(paragraph).unwrap())
        .id();
    let mut uploading = 0;
    for frame in 0..200 {
        rig.scene.main_camera_mut().scroll.y += 10.0;
        let stats = rig.frame();
        assert!((4000..8000).contains(&stats.quads) && stats.draws == 1, "frame {frame}: {stats:?}");
        uploading += usize::from(stats.upload_bytes > 1024);
    }
    assert!(uploading < 30, "{uploading}");

    rig.edit(page, |text| _ = text.set_paragraph(Paragraph::default()).unwrap());
    rig.scene.main_camera_mut().scroll = dvec2(200_000.0, 0.0);
    assert!((100..300).contains(&rig.frame().quads), "a line far wider than any texture");
}

#[test]
fn a_zoom_paints_a_little_in_each_frame_and_then_settles() {
    let mut rig = Rig::new();
    rig.scene.add(ideographs(600)).set_position(320.0, 200.0);
    rig.frame();
    for frame in 0..45 {
        rig.scene.main_camera_mut().zoom *= 1.01;
        assert!(rig.frame().quads >= 600 && rig.painted().0 <= 64, "frame {frame}: {:?}", rig.painted());
    }
    let frames = (0..100).take_while(|_| rig.frame().upload_bytes > 0).count();
    assert!(
        (2..40).contains(&frames) && rig.draws()[0].0 == ShaderId::ExactGlyph,
        "{frames} {:?}",
        rig.draws()
    );
}

#[test]
fn a_glyph_far_larger_than_the_screen_is_painted_only_there() {
    let mut rig = Rig::new();
    rig.scene.add(Text::new("M", &TextStyle::default()).unwrap()).set_position(637.8, 350.0);
    for zoom in [300.0, 10_000.0, 1e6] {
        rig.scene.main_camera_mut().zoom = zoom;
        assert!(rig.frame().quads > 0 && rig.painted().1 < 1280 * 720 * 3, "at {zoom}: {:?}", rig.painted());
    }
}

#[test]
fn memory_is_bounded_and_repeatable_while_sizes_and_words_change() {
    let run = || {
        let mut rig = Rig::new();
        let (label, mut peaks) = (rig.label("", &TextStyle::default()), [(0, 0); 3]);
        for frame in 0..900 {
            // It glides from 8 to 200, and jumps about on the way back.
            let size = if frame / 150 % 2 == 0 {
                8.0 * 25f64.powf(f64::from(frame % 150) / 150.0)
            } else {
                8.0 + rig.random(192.0)
            };
            let words: String = (0..5).map(|_| char::from(b'A' + rig.random(26.0) as u8)).collect();
            rig.edit(label, |text| {
                _ = text
                    .set_text(&words)
                    .unwrap()
                    .set_style(&TextStyle { size, ..TextStyle::default() })
                    .unwrap()
            });
            let (peak, bytes) = (&mut peaks[frame as usize / 300], rig.frame().gpu_bytes);
            *peak = (peak.0.max(bytes), peak.1.max(HEAP_BYTES.get()));
        }
        peaks
    };
    let (first, second) = (run(), run());
    assert!(first.iter().all(|peak| peak.0 <= 20 << 20) && first[2].1 < first[0].1 + (2 << 20), "{first:?}");
    assert_eq!(first.map(|peak| peak.0), second.map(|peak| peak.0));
}

#[test]
fn words_that_are_never_seen_again_are_forgotten() {
    let (mut rig, mut peaks) = (Rig::new(), [0; 3]);
    let font = quadrille_scene::Font::from_grid(&vec![square(8); 26], "абвгдежзийклмнопрстуфхцчшщ").unwrap();
    let label = rig.label("", &TextStyle::new(&font));
    for count in 0..120_000 {
        let word: String = (0..5).filter_map(|_| char::from_u32(0x430 + rig.random(26.0) as u32)).collect();
        rig.edit(label, |text| _ = text.set_text(&word).unwrap());
        peaks[count / 40_000] = peaks[count / 40_000].max(HEAP_BYTES.get());
    }
    assert!(peaks[2] < peaks[0] + 100_000, "{peaks:?}");
}

#[test]
fn a_camera_that_slept_through_a_purge_paints_its_glyphs_again() {
    let mut rig = Rig::new();
    let (label, main, other) = (
        rig.label("Sleeper", &TextStyle::default()),
        rig.scene.main_camera_id(),
        rig.scene.add_camera(Camera::default()),
    );
    rig.scene.node_mut(label).unwrap().set_hidden_from(main, true);
    let churn = rig.label("Churn", &TextStyle::default());
    rig.scene.node_mut(churn).unwrap().set_position(0.0, 0.0).set_hidden_from(other, true);
    rig.frame();
    rig.scene.camera_mut(other).unwrap().visible = false;
    for frame in 0..40 {
        let size = if frame % 2 == 0 { 200.0 } else { 300.0 } + f64::from(frame);
        rig.edit(churn, |text| _ = text.set_style(&TextStyle { size, ..TextStyle::default() }).unwrap());
        rig.frame();
    }
    rig.scene.destroy(churn).unwrap();
    rig.scene.camera_mut(other).unwrap().visible = true;
    rig.frame();
    assert!(rig.painted().0 >= 5);
}

#[test]
fn no_extreme_puts_a_bad_number_in_a_plan() {
    let (mut rig, extremes) = (Rig::new(), [0.0, 1e-30, 1e-4, 1.0, 1e6]);
    let pick = |rig: &mut Rig| extremes[rig.random(5.0) as usize];
    for _ in 0..60 {
        let shadow = Some(TextShadow {
            color: Color::BLACK,
            offset: dvec2(pick(&mut rig), 0.0),
            blur: pick(&mut rig),
        });
        let outline = Some(TextOutline { color: Color::BLACK, width: pick(&mut rig) });
        let style = TextStyle {
            size: pick(&mut rig),
            letter_spacing: -pick(&mut rig),
            shadow,
            outline,
            underline: true,
            ..TextStyle::default()
        };
        let label = rig.label("il", &style);
        let pose = GlyphPose { scale: vec2(pick(&mut rig) as f32, pick(&mut rig) as f32), ..GlyphPose::REST };
        rig.edit(label, |text| _ = text.set_pose(1, pose).unwrap());
        let scale = [0.0, 1.0, -1e-9, 1e12, f64::NAN][rig.random(5.0) as usize];
        rig.scene.node_mut(label).unwrap().set_scale(scale, if scale < 0.0 { 1.0 } else { scale });
        rig.frame();
        assert!(rig.painted().1 < 1280 * 720 * 40, "{style:?} {pose:?} at {scale}: {:?}", rig.painted());
        rig.scene.destroy(label).unwrap();
    }
}

#[test]
fn glyphs_outlast_frames_that_do_not_draw_them_but_not_their_text() {
    let mut rig = Rig::new();
    rig.surface.pixel_ratio = 2.0;
    let text = rig
        .scene
        .add(
            ideographs(1200)
                .with_paragraph(Paragraph {
                    line_height: Some(10.0),
                    wrap_width: Some(640.0),
                    ..Paragraph::default()
                })
                .unwrap(),
        )
        .id();
    for frame in 0..20 {
        rig.scene.main_camera_mut().visible = frame % 2 == 0;
        rig.frame();
        assert_eq!(rig.painted().0, if frame == 0 { 1200 } else { 0 }, "frame {frame}");
    }
    rig.scene.main_camera_mut().visible = true;
    rig.scene.destroy(text).unwrap();
    assert!((0..600).map(|_| rig.frame().gpu_bytes).last() < Some(1 << 20));
}

#[test]
fn a_label_stays_pinned_on_a_turning_parent_and_after_one_small_change() {
    let mut rig = Rig::new();
    let parent =
        rig.scene.add(quadrille_scene::Container).set_position(300.0, 300.0).set_scale(1.5, 1.5).id();
    let label = rig.scene.add_to(parent, Text::new("Name", &TextStyle::default()).unwrap()).unwrap().id();
    for step in 0..40 {
        rig.scene.node_mut(parent).unwrap().set_rotation(f64::from(step) * 0.37);
        rig.scene.node_mut(label).unwrap().set_rotation(f64::from(step) * -0.37);
        rig.scene.main_camera_mut().zoom = if step < 20 { 1.0 } else { 1.05 };
        rig.frame();
        assert_eq!(rig.draws(), [(ShaderId::ExactGlyph, 4)], "step {step}");
    }
}
