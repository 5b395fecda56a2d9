//! Boils Unicode's character properties down to the few that layout needs, in a table that a web page can afford.

#[path = "src/unicode/class.rs"]
mod class;

use std::path::PathBuf;
use std::{env, fs};

use class::{CURSIVE, Class, INVISIBLE, JOINS_NEXT, UNLINKS, WIDE, bidi, cluster, line};
use icu_properties::props::{
    BidiClass, DefaultIgnorableCodePoint, EastAsianWidth, ExtendedPictographic, GeneralCategory,
    GraphemeClusterBreak, IndicConjunctBreak, JoiningType, LineBreak, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/unicode/class.rs");
    let (mut classes, mut steps, mut runs) = (Vec::<u32>::new(), Vec::new(), Vec::new());
    let (mut start, mut last) = (0, None);
    for (character, class) in ('\0'..=char::MAX).filter_map(|it| Some((u32::from(it), class_of(it)?))) {
        if last.replace(class) == Some(class) {
            continue;
        }
        let mut step = character - std::mem::replace(&mut start, character);
        while step >= 128 {
            steps.push(step as u8 | 128);
            step >>= 7;
        }
        steps.push(step as u8);
        let known = classes.iter().position(|&known| known == class.0);
        classes.extend(known.is_none().then_some(class.0));
        runs.push(u8::try_from(known.unwrap_or(classes.len() - 1))?);
    }
    let code = format!(
        "const CLASSES: &[u32] = &{classes:?}; const STEPS: &[u8] = &{steps:?}; const RUNS: &[u8] = &{runs:?};"
    );
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("classes.rs"), code)?)
}

/// `None` for a character that may take the class of the one before it, which makes for fewer runs.
fn class_of(character: char) -> Option<Class> {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    let is_picture = CodePointSetData::new::<ExtendedPictographic>().contains(character);
    if category == GeneralCategory::Unassigned && !is_picture {
        return None;
    }
    let width = CodePointMapData::<EastAsianWidth>::new().get(character);
    let joining = CodePointMapData::<JoiningType>::new().get(character);
    let (direction, script) = (bidi_class(character), CodePointMapData::<Script>::new().get(character));
    let conjunct = CodePointMapData::<IndicConjunctBreak>::new().get(character);
    let cluster = if is_picture { cluster::PICTURE } else { cluster_class(character, conjunct) };
    let flags = [
        (JOINS_NEXT, joining == JoiningType::DualJoining),
        (UNLINKS, cluster == cluster::EXTEND && conjunct != IndicConjunctBreak::Extend),
        (WIDE, matches!(width, EastAsianWidth::Wide | EastAsianWidth::Fullwidth | EastAsianWidth::Halfwidth)),
        (
            CURSIVE,
            direction == bidi::ARABIC_LETTER && script != Script::Thaana
                || matches!(joining, JoiningType::DualJoining | JoiningType::RightJoining),
        ),
        (
            INVISIBLE,
            CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
                || category == GeneralCategory::Control,
        ),
    ];
    let flags: u32 = flags.iter().map(|&(flag, is_set)| flag * u32::from(is_set)).sum();
    Some(Class(
        u32::from(line_class(character, category))
            | u32::from(direction) << 5
            | u32::from(cluster) << 9
            | flags,
    ))
}

fn line_class(character: char, category: GeneralCategory) -> u8 {
    use LineBreak as B;
    match CodePointMapData::<LineBreak>::new().get(character) {
        _ if character == '\t' => line::SPACE,
        // No hyphen is drawn for a soft one, so a word must not break there.
        _ if character == '\u{ad}' => line::MARK,
        B::Numeric => line::NUMBER,
        B::Ideographic | B::H2 | B::H3 | B::JL | B::EBase | B::RegionalIndicator => line::IDEOGRAPH,
        B::ConditionalJapaneseStarter | B::ContingentBreak | B::Aksara | B::AksaraStart => line::IDEOGRAPH,
        B::OpenPunctuation => line::OPEN,
        B::ClosePunctuation => line::CLOSE,
        B::CloseParenthesis => line::CLOSE_PARENTHESIS,
        B::Quotation if category == GeneralCategory::InitialPunctuation => line::OPEN_QUOTE,
        B::Quotation if category == GeneralCategory::FinalPunctuation => line::CLOSE_QUOTE,
        B::Quotation => line::QUOTE,
        B::Exclamation => line::EXCLAMATION,
        B::InfixNumeric => line::INFIX,
        B::BreakSymbols => line::SLASH,
        B::Nonstarter | B::Inseparable => line::NON_STARTER,
        B::Hyphen => line::HYPHEN,
        B::BreakAfter | B::UnambiguousHyphen => line::BREAK_AFTER,
        B::BreakBefore => line::BREAK_BEFORE,
        B::BreakBoth => line::DASH,
        B::Glue | B::WordJoiner => line::GLUE,
        B::ZWSpace => line::ZERO_WIDTH_SPACE,
        B::PrefixNumeric => line::PREFIX,
        B::PostfixNumeric => line::POSTFIX,
        B::Space => line::SPACE,
        B::MandatoryBreak | B::CarriageReturn | B::LineFeed | B::NextLine => line::NEWLINE,
        B::ComplexContext => line::UNSPACED,
        B::CombiningMark | B::ZWJ | B::EModifier | B::JV | B::JT | B::Virama | B::ViramaFinal => line::MARK,
        _ => line::LETTER,
    }
}

fn bidi_class(character: char) -> u8 {
    match CodePointMapData::<BidiClass>::new().get(character) {
        BidiClass::LeftToRight => bidi::LEFT,
        BidiClass::RightToLeft => bidi::RIGHT,
        BidiClass::ArabicLetter => bidi::ARABIC_LETTER,
        BidiClass::ArabicNumber => bidi::ARABIC_NUMBER,
        BidiClass::EuropeanNumber => bidi::NUMBER,
        BidiClass::EuropeanSeparator => bidi::SIGN,
        BidiClass::EuropeanTerminator => bidi::TERMINATOR,
        BidiClass::CommonSeparator => bidi::SEPARATOR,
        BidiClass::NonspacingMark => bidi::MARK,
        BidiClass::BoundaryNeutral => bidi::IGNORED,
        _ => bidi::NEUTRAL,
    }
}

fn cluster_class(character: char, conjunct: IndicConjunctBreak) -> u8 {
    use GraphemeClusterBreak as G;
    match CodePointMapData::<GraphemeClusterBreak>::new().get(character) {
        G::ZWJ => cluster::JOINER,
        _ if conjunct == IndicConjunctBreak::Linker => cluster::LINKER,
        _ if conjunct == IndicConjunctBreak::Consonant => cluster::CONSONANT,
        G::Extend | G::SpacingMark | G::V | G::T => cluster::EXTEND,
        G::RegionalIndicator => cluster::FLAG_LETTER,
        G::Control | G::CR | G::LF => cluster::CONTROL,
        _ => cluster::OTHER,
    }
}
