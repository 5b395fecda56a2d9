//! From a file's bytes to a tree, refusing by name whatever the parser would leave out without a word.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Mutex;

use quick_xml::events::Event;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree, roxmltree};

use super::{MAX_SVG_BYTES, MOST_PIXELS};
use crate::error::check_limit;
use crate::{AssetError, Result};

/// The parsers and the rasteriser recurse.
const DEEPEST: u32 = 100;

/// `embedding` is how many other drawings this one is an image in.
pub(super) fn parse(bytes: &[u8], embedding: u64) -> Result<Tree> {
    check_limit("drawings inside one another", embedding, 3)?;
    let bytes = unzipped(bytes)?;
    let text = text_of(&bytes);
    check_depth(&text)?;
    check_limit("bytes that its entities may stand for", expansion(&text), MAX_SVG_BYTES)?;
    let xml = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text.trim_start(), xml).map_err(invalid)?;
    let root = document.root_element().tag_name().name();
    if root != "svg" {
        return Err(invalid(format_args!("its root is <{root:.40}>")));
    }
    if let Some(feature) = document.descendants().find_map(unsupported) {
        return Err(AssetError::UnsupportedSvg(feature.into()));
    }

    let problem = Mutex::new(None);
    let refuse = |feature: String| _ = problem.lock().map(|mut first| _ = first.get_or_insert(feature));
    let decode = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|mime, data, options, resolvers| {
            let image = match imagesize::image_type(&data) {
                Ok(_)
                    if imagesize::blob_size(&data)
                        .is_ok_and(|size| size.width as u64 * size.height as u64 > MOST_PIXELS) =>
                {
                    Err(": it is too large".into())
                }
                Ok(_) => decode(mime, data, options, resolvers).filter(is_whole).ok_or_else(String::new),
                Err(_) => {
                    parse(&data, embedding + 1).map(ImageKind::SVG).map_err(|cause| format!(": {cause}"))
                }
            };
            image
                .map_err(|cause| {
                    refuse(format!("an embedded image of type {mime:.40} that cannot be read{cause}"))
                })
                .ok()
        }),
        // A drawing must not be able to read other files.
        resolve_string: Box::new(|link, _, _| {
            refuse(format!("a link to the image {link:.80}; embed it"));
            None
        }),
    };
    let resolvers = Resolvers {
        image_href,
        #[cfg(not(target_family = "wasm"))]
        font: &*super::fonts::SYSTEM,
    };
    // Browsers' sizes for a drawing and for text that give none.
    let default_size = usvg::Size::from_wh(300.0, 150.0).unwrap_or_else(|| unreachable!("it is positive"));
    let options = Options { default_size, font_size: 16.0, max_depth: DEEPEST * 2, ..Options::default() };
    let tree = Tree::from_xmltree(&document, &options, &resolvers).map_err(invalid)?;
    drop(resolvers);
    problem.into_inner().ok().flatten().map_or(Ok(tree), |feature| Err(AssetError::UnsupportedSvg(feature)))
}

/// The rasteriser would skip one that is not.
fn is_whole(image: &ImageKind) -> bool {
    match image {
        ImageKind::PNG(bytes) => resvg::tiny_skia::Pixmap::decode_png(bytes).is_ok(),
        ImageKind::JPEG(bytes) | ImageKind::GIF(bytes) | ImageKind::WEBP(bytes) => {
            imagesize::blob_size(bytes).is_ok()
        }
        ImageKind::SVG(_) => true,
    }
}

/// The most that the document's own entities can add to it. The parser lets one stand for up to 255 others.
fn expansion(text: &str) -> u64 {
    fn value(declaration: &str) -> Option<&str> {
        let quoted = &declaration[declaration.find(['"', '\''])?..];
        quoted[1..].split(&quoted[..1]).next()
    }

    let values = || text.split("<!ENTITY").skip(1).filter_map(value);
    let nesting = if values().any(|value| value.contains('&')) { 256 } else { 1 };
    values().map(str::len).max().unwrap_or(0) as u64 * nesting * text.matches('&').count() as u64
}

fn invalid(cause: impl std::fmt::Display) -> AssetError {
    AssetError::InvalidSvg(cause.to_string())
}

fn unzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut whole = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unzipped = Vec::new();
        flate2::read::GzDecoder::new(bytes)
            .take(MAX_SVG_BYTES + 1)
            .read_to_end(&mut unzipped)
            .map_err(invalid)?;
        whole = unzipped.into();
    }
    check_limit("bytes", whole.len() as u64, MAX_SVG_BYTES)?;
    Ok(whole)
}

/// Illustrator and CorelDRAW offer UTF-16 and Latin-1 beside UTF-8.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => String::from_utf16le_lossy(rest).into(),
        [0xfe, 0xff, rest @ ..] => String::from_utf16be_lossy(rest).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), Cow::from),
    }
}

fn check_depth(text: &str) -> Result<()> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            // The parser proper says better where a mistake is.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
        check_limit("nested elements", depth, DEEPEST.into())?;
    }
}

fn unsupported(node: roxmltree::Node<'_, '_>) -> Option<&'static str> {
    let is_in = |name| node.ancestors().any(|above| above.tag_name().name() == name);
    let says = |word| {
        node.attributes()
            .map(|attribute| attribute.value())
            .chain(node.text())
            .any(|text| text.contains(word))
    };
    match node.tag_name().name() {
        "" => None,
        // A switch has something else to show in its place.
        "foreignObject" if !is_in("switch") => Some("a foreignObject, which only a browser can draw"),
        "use"
            if node
                .attributes()
                .any(|link| link.name() == "href" && !link.value().trim().starts_with('#')) =>
        {
            Some("a <use> of another file")
        }
        "text"
            if node
                .descendants()
                .any(|part| part.is_text() && part.text().is_some_and(|text| !text.trim().is_empty())) =>
        {
            cfg_select! {
                target_family = "wasm" => Some("text; convert it to outlines, or load the file as a texture"),
                _ => super::fonts::are_missing().then_some("text, and this system has no fonts"),
            }
        }
        _ => says("non-scaling-stroke").then_some("a non-scaling-stroke, which only a browser can draw"),
    }
}
