//! What layout knows of a character. The build script includes this file too.

/// A character's classes, as the fields below.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Class(pub u32);

/// East Asian and full width.
pub const WIDE: u32 = 1 << 12;
/// A letter of a script whose letters join.
pub const CURSIVE: u32 = 1 << 13;
/// It takes no room and shows nothing.
pub const INVISIBLE: u32 = 1 << 14;

/// A mark that keeps the consonants on each side of it from forming a conjunct.
pub const UNLINKS: u32 = 1 << 15;

/// A cursive letter that joins the one after it.
pub const JOINS_NEXT: u32 = 1 << 16;

/// Bits 0..5: the classes of UAX #14, with those that a browser treats alike merged.
pub mod line {
    pub const LETTER: u8 = 0;
    pub const NUMBER: u8 = 1;
    pub const IDEOGRAPH: u8 = 2;
    pub const OPEN: u8 = 3;
    pub const CLOSE: u8 = 4;
    pub const CLOSE_PARENTHESIS: u8 = 5;
    pub const QUOTE: u8 = 6;
    pub const OPEN_QUOTE: u8 = 7;
    pub const CLOSE_QUOTE: u8 = 8;
    pub const EXCLAMATION: u8 = 9;
    pub const INFIX: u8 = 10;
    pub const SLASH: u8 = 11;
    pub const NON_STARTER: u8 = 12;
    pub const HYPHEN: u8 = 13;
    pub const BREAK_AFTER: u8 = 14;
    pub const BREAK_BEFORE: u8 = 15;
    pub const DASH: u8 = 16;
    pub const GLUE: u8 = 17;
    pub const ZERO_WIDTH_SPACE: u8 = 18;
    pub const PREFIX: u8 = 19;
    pub const POSTFIX: u8 = 20;
    pub const SPACE: u8 = 21;
    pub const NEWLINE: u8 = 22;
    /// A letter of a script whose words only a dictionary can find.
    pub const UNSPACED: u8 = 23;
    pub const MARK: u8 = 24;
}

/// Bits 5..9: the classes of UAX #9.
pub mod bidi {
    pub const LEFT: u8 = 0;
    pub const RIGHT: u8 = 1;
    pub const ARABIC_LETTER: u8 = 2;
    pub const ARABIC_NUMBER: u8 = 3;
    pub const NUMBER: u8 = 4;
    pub const SIGN: u8 = 5;
    pub const TERMINATOR: u8 = 6;
    pub const SEPARATOR: u8 = 7;
    pub const MARK: u8 = 8;
    pub const IGNORED: u8 = 9;
    pub const NEUTRAL: u8 = 10;
}

/// Bits 9..12: the classes of UAX #29.
pub mod cluster {
    pub const OTHER: u8 = 0;
    pub const EXTEND: u8 = 1;
    pub const JOINER: u8 = 2;
    pub const LINKER: u8 = 3;
    pub const CONSONANT: u8 = 4;
    pub const PICTURE: u8 = 5;
    pub const FLAG_LETTER: u8 = 6;
    pub const CONTROL: u8 = 7;
}
