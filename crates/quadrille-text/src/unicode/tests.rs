use unicode_bidi::{BidiInfo, Level};
use unicode_segmentation::UnicodeSegmentation;

use super::*;

fn random_texts(alphabet: &str) -> impl Iterator<Item = String> {
    let (alphabet, mut dice) = (alphabet.chars().collect::<Vec<_>>(), fastrand::Rng::with_seed(7));
    (0..20_000).map(move |_| (0..dice.usize(1..14)).map(|_| alphabet[dice.usize(..alphabet.len())]).collect())
}

fn marked(text: &str, mark: u8) -> Vec<usize> {
    let mut analysis = Analysis::default();
    analysis.examine(text, Direction::Auto);
    (0..text.len()).filter(|&at| analysis.mark(at) & mark != 0).collect()
}

#[test]
fn clusters_are_those_of_the_unicode_library() {
    let alphabet =
        "ae \r\n\u{301}\u{200d}\u{200c}\u{fe0f}\u{20e3}1👩👧🏽❤🇫🇷\u{e0067}कषि\u{94d}\u{902}ก\u{e33}字\u{200b}";
    for text in random_texts(alphabet).chain(["\u{1112}\u{1161}\u{11ab}한글".into()]) {
        let expected: Vec<_> = text.grapheme_indices(true).map(|(at, _)| at).collect();
        assert_eq!(marked(&text, CLUSTER), expected, "{:?}", text.escape_unicode().to_string());
    }
}

#[test]
fn levels_are_those_of_the_unicode_library() {
    let mut analysis = Analysis::default();
    for (index, text) in
        random_texts("ab אב عر 12 ١٢ +-$%,.:!()[] \u{2066}\u{2067}\u{2068}\u{2069}\u{200e}\u{200f}")
            .enumerate()
    {
        let (direction, level) = [
            (Direction::Auto, None),
            (Direction::LeftToRight, Some(Level::ltr())),
            (Direction::RightToLeft, Some(Level::rtl())),
        ][index % 3];
        analysis.examine(&text, direction);
        let expected = BidiInfo::new(&text, level).levels;
        let shown =
            text.char_indices().filter(|(_, it)| !('\u{2066}'..='\u{2069}').contains(it)).map(|(at, _)| at);
        let (own, theirs): (Vec<_>, Vec<_>) =
            shown.map(|at| (analysis.level(at) & !BACKWARD_PARAGRAPH, expected[at].number())).unzip();
        assert_eq!(own, theirs, "{direction:?} {}", text.escape_unicode());
    }
}

#[test]
fn an_override_reverses_only_what_it_encloses() {
    let (mut analysis, text) = (Analysis::default(), "a\u{202e}bc\u{202c}d\n\u{202e}e\nf");
    analysis.examine(text, Direction::Auto);
    let letters = text.char_indices().filter(|(_, it)| it.is_ascii_alphabetic());
    assert_eq!(letters.map(|(at, _)| analysis.level(at)).collect::<Vec<_>>(), [0, 1, 1, 0, 1, 0]);
}

#[test]
fn lines_may_break_where_readers_expect() {
    for expected in [
        "one |well-|worn |step, |and/or |(more)",
        "-5 |A-|1 |$3.50 |10% |don't",
        "你|好，|世|界。|「引|用」|で|す|ね！",
        "他|说|“好”|吧",
        "no\u{a0}break |zero\u{200b}|width",
        "a|👩‍👩‍👧|🇫🇷|🇩🇪|b",
    ] {
        let text = expected.replace('|', "");
        let breaks = marked(&text, BREAK);
        let cut: String = text
            .char_indices()
            .flat_map(|(at, it)| breaks.contains(&at).then_some('|').into_iter().chain([it]))
            .collect();
        assert_eq!(cut, expected);
    }
}
