//! What fonts come wrapped in: WOFF, WOFF2 and collections.

use std::error::Error;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::FontError;

/// The most bytes that a font file may have, before or after it is decompressed.
pub const MAX_FONT_BYTES: usize = 256 << 20;

/// Far more tables than a font has, and more faces than a collection has.
const MAX_PARTS: u32 = 1024;

/// Whether some bytes begin as a TTF, OTF, TTC, WOFF or WOFF2 file does.
pub fn is_font(bytes: &[u8]) -> bool {
    matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf" | b"wOFF" | b"wOF2"))
}

/// The plain font or collection in a file.
pub(super) fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>, FontError> {
    check_size(bytes.len() as u64)?;
    match bytes.first_chunk() {
        Some(b"wOFF") => {
            let tables = check_woff_header(&bytes)?;
            check_size(size_of_woff_tables(&bytes, tables)?)?;
            wuff::decompress_woff1_with_custom_z(&bytes, &mut inflate)
                .map_err(|_| FontError::Compression { format: "WOFF" })
        }
        Some(b"wOF2") => {
            check_woff_header(&bytes)?;
            // The decoder puts its own, lower, limit on what the tables add up to.
            wuff::decompress_woff2(&bytes).map_err(|_| FontError::Compression { format: "WOFF2" })
        }
        _ if is_font(&bytes) => Ok(bytes),
        _ if bytes.is_empty() => Err(FontError::Empty),
        _ if is_markup(&bytes) => Err(FontError::Markup),
        _ => Err(FontError::UnknownFormat),
    }
}

pub(super) fn face_count(bytes: &[u8]) -> Result<u32, FontError> {
    if bytes.starts_with(b"ttcf") { check_count("faces", header_word(bytes, 8)?) } else { Ok(1) }
}

/// The tags of a face's tables, which must all lie within the file.
pub(super) fn table_tags(bytes: &[u8], face: u32) -> Result<Vec<[u8; 4]>, FontError> {
    let start = if bytes.starts_with(b"ttcf") { header_word(bytes, 12 + 4 * u64::from(face))? } else { 0 };
    let start = u64::from(start);
    let count = check_count("tables", header_word(bytes, start + 4)? >> 16)?;
    let tag_of = |table: u32| {
        let field = |offset| header_word(bytes, start + 12 + 16 * u64::from(table) + offset);
        let tag = field(0)?.to_be_bytes();
        let end = u64::from(field(8)?) + u64::from(field(12)?);
        check_end(bytes, end, || format!("`{}` table", tag.escape_ascii()))?;
        Ok(tag)
    };
    (0..count).map(tag_of).collect()
}

/// What a server sends in place of a file that it lacks.
fn is_markup(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"<")
}

/// Returns the number of tables.
fn check_woff_header(bytes: &[u8]) -> Result<u32, FontError> {
    check_size(header_word(bytes, 16)?.into())?;
    check_end(bytes, header_word(bytes, 8)?.into(), || "compressed data".into())?;
    check_count("tables", header_word(bytes, 12)? >> 16)
}

fn size_of_woff_tables(bytes: &[u8], tables: u32) -> Result<u64, FontError> {
    let size_of = |entry| Ok(header_word(bytes, entry + 8)?.max(header_word(bytes, entry + 12)?));
    (0..u64::from(tables)).map(|table| size_of(44 + 20 * table).map(u64::from)).sum()
}

/// wuff's own stops when it has enough bytes, and so may never reach the checksum.
fn inflate(compressed: &[u8], size: usize) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut table = Vec::new();
    ZlibDecoder::new(compressed).take(size as u64 + 1).read_to_end(&mut table)?;
    Ok(table)
}

fn header_word(bytes: &[u8], at: u64) -> Result<u32, FontError> {
    check_end(bytes, at + 4, || "header".into())?;
    Ok(u32::from_be_bytes(std::array::from_fn(|byte| bytes[at as usize + byte])))
}

fn check_end(bytes: &[u8], end: u64, part: impl FnOnce() -> String) -> Result<(), FontError> {
    let length = bytes.len() as u64;
    if end > length { Err(FontError::Truncated { part: part(), end, length }) } else { Ok(()) }
}

fn check_size(bytes: u64) -> Result<(), FontError> {
    if bytes > MAX_FONT_BYTES as u64 { Err(FontError::TooLarge { bytes }) } else { Ok(()) }
}

fn check_count(what: &'static str, count: u32) -> Result<u32, FontError> {
    if (1..=MAX_PARTS).contains(&count) { Ok(count) } else { Err(FontError::InvalidCount { what, count }) }
}
