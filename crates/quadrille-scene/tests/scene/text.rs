use quadrille_scene::display::{GlyphId, TextReader};
use quadrille_scene::{
    BitmapFont, BitmapGlyph, Color, DVec2, Direction, Font, GlyphPose, Image, Insets, MAX_TEXT_BYTES, Paint,
    Paragraph, PixelRect, Rect, Scene, SceneError, Span, Text, TextAlign, TextPart, TextStyle, Texture, Vec2,
    dvec2,
};

fn page() -> Texture {
    Texture::new(Image::from_fn(10, 20, |_, _| Color::WHITE).unwrap())
}

/// Each character is 10 wide in a line of 20, and `V` comes 3 nearer to `A`.
fn cells() -> BitmapFont {
    let glyph = |character| BitmapGlyph {
        character,
        page: 0,
        region: PixelRect::new(0, 0, 10, 20),
        offset: Vec2::ZERO,
        advance: 10.0,
    };
    let glyphs = (' '..='~').chain("אבגד你好世界，。".chars()).map(glyph).collect();
    BitmapFont { size: 20.0, line_height: 20.0, base: 16.0, glyphs, kernings: vec![('A', 'V', -3.0)] }
}

fn style() -> TextStyle {
    TextStyle::new(&Font::from_pages(&cells(), &[page()]).unwrap())
}

fn set(text: &str, paragraph: Paragraph) -> Text {
    Text::new(text, &style()).unwrap().with_paragraph(paragraph).unwrap()
}

fn wrapped(width: f64) -> Paragraph {
    Paragraph { wrap_width: Some(width), ..Paragraph::default() }
}

/// Each part's text, its left and its width, to a hundredth.
fn laid(text: &Text, parts: Vec<TextPart>) -> Vec<(&str, f64, f64)> {
    let rounded = |length: f64| (length * 100.0).round() / 100.0;
    parts
        .into_iter()
        .map(|part| (&text.text()[part.bytes], rounded(part.bounds.min.x), rounded(part.bounds.size().x)))
        .collect()
}

fn left_to_right(text: &Text) -> String {
    let mut characters = text.characters();
    characters.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    characters.into_iter().map(|part| &text.text()[part.bytes]).collect()
}

#[test]
fn lines_break_between_words_and_only_then_between_characters() {
    let text = set("one two  well-worn abcdefghijkl\r\n\nend\n", wrapped(80.0));
    let lines = ["one two  ", "well-", "worn ", "abcdefgh", "ijkl\r\n", "\n", "end\n", ""];
    let widths = [70.0, 50.0, 40.0, 80.0, 40.0, 0.0, 30.0, 0.0];
    assert_eq!(
        laid(&text, text.lines()),
        lines.into_iter().zip(widths).map(|(line, width)| (line, 0.0, width)).collect::<Vec<_>>()
    );
    assert!(text.size().abs_diff_eq(dvec2(80.0, 160.0), 1e-4));

    let text = set("你好，世界。", wrapped(20.0));
    assert_eq!(
        laid(&text, text.lines()),
        [("你", 0.0, 10.0), ("好，", 0.0, 20.0), ("世", 0.0, 10.0), ("界。", 0.0, 20.0)]
    );
    assert_eq!(set("abc", wrapped(0.0)).lines().len(), 3);
}

#[test]
fn kerning_spacing_and_tabs_move_the_pen() {
    let text = Text::new("AVA\tb", &TextStyle { letter_spacing: 2.0, ..style() }).unwrap();
    assert_eq!(
        laid(&text, text.characters()),
        [("A", 0.0, 12.0), ("V", 9.0, 12.0), ("A", 21.0, 12.0), ("\t", 33.0, 63.0), ("b", 96.0, 12.0)]
    );
    let text = set("AV", wrapped(10.0));
    assert_eq!(laid(&text, text.characters()), [("A", 0.0, 10.0), ("V", 0.0, 10.0)]);
}

#[test]
fn lines_are_aligned_and_justified() {
    let lefts = |text, align, direction| {
        let text = set(text, Paragraph { align, direction, min_width: 100.0, ..Paragraph::default() });
        text.lines().iter().map(|line| line.bounds.min.x.round()).collect::<Vec<_>>()
    };
    assert_eq!(lefts("ab\nאב", TextAlign::Start, Direction::Auto), [0.0, 80.0]);
    assert_eq!(lefts("ab\nאב", TextAlign::End, Direction::Auto), [80.0, 0.0]);
    assert_eq!(lefts("ab\nאב", TextAlign::Start, Direction::RightToLeft), [80.0, 80.0]);
    assert_eq!(lefts("ab\nאב", TextAlign::Left, Direction::Auto), [0.0, 0.0]);
    assert_eq!(lefts("ab\nabcd", TextAlign::Center, Direction::Auto), [40.0, 30.0]);
    assert_eq!(lefts("ab\nabcd", TextAlign::Right, Direction::Auto), [80.0, 60.0]);

    let text = set("a b c long end\nx y", Paragraph { align: TextAlign::Justify, ..wrapped(90.0) });
    let lefts: Vec<_> = laid(&text, text.words()).iter().map(|word| word.1).collect();
    assert_eq!(lefts, [0.0, 40.0, 80.0, 0.0, 50.0, 0.0, 20.0]);
    let text = set("你好世界", Paragraph { align: TextAlign::Justify, ..wrapped(36.0) });
    assert_eq!(
        laid(&text, text.characters())[..3],
        [("你", 0.0, 10.0), ("好", 13.0, 10.0), ("世", 26.0, 10.0)]
    );
}

#[test]
fn mixed_directions_are_put_in_order_on_each_line() {
    assert_eq!(left_to_right(&set("ab אבג 12 דא cd", Paragraph::default())), "ab אד 12 גבא cd");
    assert_eq!(left_to_right(&set("אב cd 12!", Paragraph::default())), "!cd 12 בא");
    let text = set("אב גד ab", wrapped(50.0));
    assert_eq!(laid(&text, text.words()), [("אב", 30.0, 20.0), ("גד", 0.0, 20.0), ("ab", 30.0, 20.0)]);
}

#[test]
fn a_limit_on_lines_ends_with_an_ellipsis_that_fits() {
    let limited = |text, lines, ellipsis: Option<&str>| {
        set(text, Paragraph { max_lines: Some(lines), ellipsis: ellipsis.map(Into::into), ..wrapped(80.0) })
    };
    let text = limited("one two three go four", 2, None);
    assert_eq!(laid(&text, text.lines()), [("one two ", 0.0, 70.0), ("three", 0.0, 80.0)]);
    assert_eq!((text.is_truncated(), text.character_count()), (true, 16));
    let text = limited("ab\ncd", 1, Some("~"));
    assert_eq!(laid(&text, text.characters()), [("a", 0.0, 10.0), ("b", 10.0, 10.0), ("", 20.0, 10.0)]);
    assert!(!limited("one two three", 2, None).is_truncated());
    assert_eq!(limited("one two three", 1, Some("")).lines()[0].bytes, 0..7);
}

#[test]
fn spans_share_lines_and_are_never_markup() {
    let (small, red) =
        (style(), |style: &TextStyle| TextStyle { fill: Color::hex(0xff0000).into(), ..style.clone() });
    let large = TextStyle { size: 40.0, ..small.clone() };
    let mut text = Text::from_spans(&[
        Span::new("<b>A", &small),
        Span::new("V", &red(&small)),
        Span::new("!\n", &large),
        Span::new("x", &small),
    ])
    .unwrap();
    assert_eq!(laid(&text, text.lines()), [("<b>AV!\n", 0.0, 67.0), ("x", 0.0, 10.0)]);
    assert_eq!(text.lines().iter().map(|line| line.baseline.round()).collect::<Vec<_>>(), [32.0, 56.0]);
    text.set_text("ab").unwrap();
    assert!(text.size().abs_diff_eq(dvec2(20.0, 20.0), 1e-4));
}

#[test]
fn the_box_has_padding_an_origin_and_spaced_lines() {
    let paragraph = Paragraph {
        padding: Insets::all(5.0),
        origin: dvec2(0.5, 1.0),
        line_height: Some(30.0),
        line_spacing: 4.0,
        ..Paragraph::default()
    };
    let text = set("abcd\nef", paragraph);
    assert_eq!(text.bounds(), Rect::new(-25.0, -74.0, 50.0, 74.0));
    assert_eq!(text.lines()[1].bounds, Rect::new(-20.0, -35.0, 20.0, 30.0));
    let found = [(-19.0, -60.0), (19.0, -60.0), (-5.0, -10.0), (5.0, -10.0), (-22.0, -60.0)]
        .map(|at| text.character_at(at.into()));
    assert_eq!(found, [Some(0), Some(3), Some(6), None, None]);

    let mut scene = Scene::new();
    scene.set_view_size(200.0, 200.0);
    let node = scene.add(text).set_position(100.0, 100.0).id();
    assert_eq!(scene.node(node).unwrap().bounds(), Some(Rect::new(75.0, 26.0, 50.0, 74.0)));
    assert_eq!([76.0, 74.0].map(|x| scene.pick(dvec2(x, 90.0)).is_some()), [true, false]);
}

#[test]
fn no_cluster_is_split_by_wrapping_spacing_or_spans() {
    let style = TextStyle { letter_spacing: 3.0, ..TextStyle::default() };
    let clusters = ["👩‍👩‍👧", "e\u{301}", "🇫🇷", "1️⃣", "👍🏽", "क्षि"];
    let (whole, other) = (clusters.concat(), TextStyle { size: 30.0, ..style.clone() });
    let mut text =
        Text::from_spans(&[Span::new(&whole[..4], &style), Span::new(&whole[4..], &other)]).unwrap();
    text.set_paragraph(wrapped(1.0)).unwrap();
    for parts in [text.lines(), text.characters()] {
        assert_eq!(parts.into_iter().map(|part| &whole[part.bytes]).collect::<Vec<_>>(), clusters);
    }
}

#[test]
fn thai_breaks_between_its_words() {
    let text = Text::new("ภาษาไทยง่ายมาก", &TextStyle::default()).unwrap();
    let words: Vec<_> = text.words().into_iter().map(|word| &text.text()[word.bytes]).collect();
    assert!(words.contains(&"ง่าย") && words.len() >= 3, "{words:?}");
}

#[test]
fn a_missing_character_comes_from_a_fallback_and_then_the_system() {
    let wide =
        Font::from_grid(&[Texture::new(Image::from_fn(30, 20, |_, _| Color::WHITE).unwrap())], "é").unwrap();
    let font = style().font.with_fallback(&wide).unwrap();
    let text = Text::new("aéñ", &TextStyle::new(&font)).unwrap();
    let system = Text::new("ñ", &TextStyle { size: 20.0, ..TextStyle::default() }).unwrap().size().x;
    assert!(system > 5.0 && (text.size().x - 40.0 - system).abs() < 1e-3);
    assert!(Font::default().with_fallback(&wide).is_err());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut text = set("ab", wrapped(50.0));
    let refused = [
        TextStyle { size: f64::NAN, ..style() },
        TextStyle { size: -1.0, ..style() },
        TextStyle { weight: 700, ..style() },
        TextStyle { weight: 0, ..TextStyle::default() },
        TextStyle { fill: Paint::texture(&page()), ..style() },
    ];
    assert!(refused.iter().all(|style| text.set_style(style).is_err()));
    assert!(matches!(text.set_text(&"a".repeat(MAX_TEXT_BYTES + 1)), Err(SceneError::TooMany { .. })));
    assert!(text.set_spans(&[]).is_err() && text.set_paragraph(wrapped(f64::NAN)).is_err());
    assert!(text.set_paragraph(Paragraph { max_lines: Some(0), ..Paragraph::default() }).is_err());
    assert!(text.set_pose(2, GlyphPose::REST).is_err());
    assert!(text.set_pose(0, GlyphPose { rotation: f32::INFINITY, ..GlyphPose::REST }).is_err());
    assert_eq!((text.text(), text.size().round(), text.pose(0)), ("ab", DVec2::splat(20.0), GlyphPose::REST));

    assert!(Font::from_pages(&cells(), &[]).is_err());
    assert!(Font::from_pages(&BitmapFont { base: f32::NAN, ..cells() }, &[page()]).is_err());
    assert!(Font::from_grid(&[page()], "ab").is_err());
}

#[test]
fn any_text_is_laid_out_whole_and_within_its_width() {
    let alphabet: Vec<char> =
        "ab fi-12  \t\n\r\0(אב)عر你。👩\u{200d}\u{301}\u{202e}\u{2067}\u{2069}\u{feff}\u{ad}ก"
            .chars()
            .collect();
    let (styles, mut seed) = (
        [style(), TextStyle::default(), TextStyle { size: 9.0, letter_spacing: 1.0, ..TextStyle::default() }],
        1u32,
    );
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize % limit
    };
    for _ in 0..3000 {
        let pieces: Vec<String> = (0..=below(3))
            .map(|_| (0..below(12)).map(|_| alphabet[below(alphabet.len())]).collect())
            .collect();
        let spans: Vec<_> = pieces.iter().map(|piece| Span::new(piece, &styles[below(3)])).collect();
        let (width, align) =
            (85.0 + below(60) as f64, [TextAlign::Start, TextAlign::Center, TextAlign::Justify][below(3)]);
        let paragraph =
            Paragraph { align, max_lines: (below(3) == 0).then(|| below(2) + 1), ..wrapped(width) };
        let text = Text::from_spans(&spans).unwrap().with_paragraph(paragraph).unwrap();
        for parts in [text.lines(), text.characters()] {
            let joined: String = parts.into_iter().map(|part| &text.text()[part.bytes]).collect();
            assert!(
                text.text().starts_with(&joined) && (text.is_truncated() || joined == text.text()),
                "{text:?}"
            );
        }
        assert_eq!(text.characters().len(), text.character_count());
        assert!(
            text.size().x <= width + 0.1 && text.words().iter().all(|word| word.bounds.size().is_finite()),
            "{text:?}"
        );
    }
}

#[test]
fn an_ellipsis_runs_its_own_way_in_the_style_of_what_it_follows() {
    let limited =
        |ellipsis: &str| Paragraph { max_lines: Some(1), ellipsis: Some(ellipsis.into()), ..wrapped(70.0) };
    let text = set("אב גדאבגדאב", limited("ab"));
    assert_eq!(laid(&text, text.characters())[2..], [("", 0.0, 10.0), ("", 10.0, 10.0)]);

    let (small, large) = (style(), TextStyle { size: 60.0, ..style() });
    let text = Text::from_spans(&[Span::new("aaaa", &small), Span::new("b bb", &large)]).unwrap();
    assert_eq!(text.with_paragraph(limited("~")).unwrap().size().round(), dvec2(50.0, 20.0));
}

#[test]
fn a_change_of_style_breaks_a_ligature_but_not_a_joined_word() {
    let glyphs = |pieces: &[&str]| {
        let plain = TextStyle::new(&Font::named("DejaVu Sans"));
        let text = Text::from_spans(&pieces.iter().map(|piece| Span::new(piece, &plain)).collect::<Vec<_>>())
            .unwrap();
        let items = &TextReader(&text).layout().items;
        items.iter().map(|item| item.glyph).filter(|&glyph| glyph != GlyphId::BLANK).collect::<Vec<_>>()
    };
    assert_eq!((glyphs(&["fin"]).len(), glyphs(&["f", "in"]).len()), (2, 3));
    assert_eq!(glyphs(&["مَ", "د", "رس", "ة"]), glyphs(&["مَدرسة"]));
}

#[test]
fn a_towering_word_leaves_no_mark_on_other_texts() {
    let reach = |words: &str| TextReader(&Text::new(words, &TextStyle::default()).unwrap()).reach().size().y;
    assert!(reach(&format!("a{}", "\u{301}".repeat(60))) > 200.0);
    assert!(reach("Score") < 80.0);
}
