//! The binary form, version 3: blocks of little-endian records.

use super::{decode, record};
use crate::Result;
use crate::bitmap_font::draft::Draft;
use crate::bitmap_font::invalid;
use crate::document::Value;
use Field::{Flag, I16, U8, U16, U32};

#[derive(Clone, Copy)]
enum Field {
    U8,
    U16,
    I16,
    U32,
    /// BMFont numbers a byte's bits from the top, and other writers from the bottom. The bit at the far end
    /// from a flag is reserved, so either end will do.
    Flag,
}

/// The key, position and type of each field that is used.
type Layout = [(&'static str, usize, Field)];

const INFO: &Layout = &[("size", 0, I16), ("smooth", 2, Flag), ("aa", 6, U8), ("outline", 13, U8)];
const INFO_BYTES: usize = 14;
const COMMON: &Layout = &[
    ("lineHeight", 0, U16),
    ("base", 2, I16),
    ("scaleW", 4, U16),
    ("scaleH", 6, U16),
    ("packed", 10, Flag),
    ("alphaChnl", 11, U8),
    ("redChnl", 12, U8),
    ("greenChnl", 13, U8),
    ("blueChnl", 14, U8),
];
const CHAR: &Layout = &[
    ("id", 0, U32),
    ("x", 4, U16),
    ("y", 6, U16),
    ("width", 8, U16),
    ("height", 10, U16),
    ("xoffset", 12, I16),
    ("yoffset", 14, I16),
    ("xadvance", 16, I16),
    ("page", 18, U8),
    ("chnl", 19, U8),
];
const CHAR_BYTES: usize = 20;
const KERNING: &Layout = &[("first", 0, U32), ("second", 4, U32), ("amount", 8, I16)];
const KERNING_BYTES: usize = 10;

pub(super) fn is_font(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B', b'M', b'F', ..b'\t', ..])
}

pub(super) fn read(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    let [_, _, _, 3, blocks @ ..] = bytes else {
        return Err(invalid("only version 3 of the binary form is supported"));
    };
    let mut rest = blocks;
    while let [kind, after_kind @ ..] = rest {
        let place = format!("block {kind} at byte {}", bytes.len() - rest.len());
        let split = after_kind.split_first_chunk();
        let split = split.and_then(|(size, body)| body.split_at_checked(u32::from_le_bytes(*size) as usize));
        let block;
        (block, rest) = split.ok_or_else(|| invalid(format!("it ends too soon, in {place}")))?;

        let fields = |layout: &Layout, bytes: &[u8]| {
            let read = |&(key, at, field): &(_, usize, Field)| Some((key, field.read(bytes.get(at..)?)?));
            let members: Option<Vec<_>> = layout.iter().map(read).collect();
            members.ok_or_else(|| invalid(format!("{place} ends within a record")))
        };
        let mut add = |tag, members: Vec<_>| draft.add(tag, &record(members), &place);
        match kind {
            1 => {
                let face = strings(block.get(INFO_BYTES..).unwrap_or_default()).next().unwrap_or_default();
                add("info", [fields(INFO, block)?, vec![("face", text(face))]].concat())
            }
            2 => add("common", fields(COMMON, block)?),
            3 => strings(block)
                .filter(|file| !file.is_empty())
                .try_for_each(|file| add("page", vec![("file", text(file))])),
            4 => block.chunks(CHAR_BYTES).try_for_each(|glyph| add("char", fields(CHAR, glyph)?)),
            5 => block.chunks(KERNING_BYTES).try_for_each(|pair| add("kerning", fields(KERNING, pair)?)),
            _ => Ok(()),
        }?;
    }
    Ok(())
}

impl Field {
    fn read(self, bytes: &[u8]) -> Option<Value> {
        Some(Value::Number(match self {
            U8 => (*bytes.first()?).into(),
            U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
            U32 => u32::from_le_bytes(*bytes.first_chunk()?).into(),
            Flag => (bytes.first()? & 0b1000_0001).into(),
        }))
    }
}

fn strings(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == 0)
}

fn text(bytes: &[u8]) -> Value {
    Value::Text(decode(bytes).into())
}
