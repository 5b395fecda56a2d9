use quadrille_assets::{BitmapFontData, BitmapFontKind, BitmapFontOptions};
use quadrille_scene::{Color, Image};

use crate::assert_refused;

const SIDE: u32 = 24;
const DETECT: BitmapFontOptions = BitmapFontOptions { kind: None, range: None, sampling: None };

/// One glyph that fills its page. `more` follows the attributes of `common`.
fn font(more: &str) -> BitmapFontData {
    let file = format!(
        "info outline=1\npage id=0 file=a.png\nchar id=65 x=0 y=0 width={SIDE} height={SIDE} xadvance=9 chnl=4\n\
         common lineHeight=30 scaleW={SIDE} scaleH={SIDE} {more}"
    );
    BitmapFontData::parse(file.as_bytes()).unwrap()
}

/// A disc, from a value that rises through a half at its edge over `range` texels.
fn disc(range: f32, texel: impl Fn(u8) -> [u8; 4]) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let distance = 7.0 - (x as f32 - 11.5).hypot(y as f32 - 11.5);
        let [r, g, b, a] = texel(((distance / range + 0.5) * 255.0).round() as u8);
        Color::new(r, g, b, a)
    })
    .unwrap()
}

/// A disc's field in which each side of the page gives up another channel, as an MSDF does.
fn patchwork(range: f32, is_inverted: bool) -> Image {
    let mut pixels = disc(range, |v| [v, v, v, 255]).into_pixels();
    for (at, texel) in pixels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        texel[at * 3 / (SIDE * SIDE) as usize] = 255;
        if is_inverted {
            texel[..3].iter_mut().for_each(|value| *value = !*value);
        }
    }
    Image::new(SIDE, SIDE, pixels).unwrap()
}

#[track_caller]
fn prepared(more: &str, options: BitmapFontOptions, page: Image) -> (Option<f32>, Image) {
    let mut font = font(more);
    let mut pages = font.prepare(vec![page], &options).unwrap();
    (font.field_range, pages.remove(0))
}

#[test]
fn glyphs_with_no_colour_become_white() {
    let white = (None, disc(2.0, |v| [255, 255, 255, v]));
    let check = |more, texel: fn(u8) -> [u8; 4]| assert_eq!(prepared(more, DETECT, disc(2.0, texel)), white);
    check("", |v| [v, v, v, 255]);
    check("", |v| [v, v.saturating_sub(1), v, 255]);
    check("alphaChnl=1", |v| [v; 4]);
    check("alphaChnl=3", |v| [v, v, v, 0]);
    check("redChnl=3 greenChnl=3 blueChnl=3", |v| [0, 0, 0, v]);
    check("redChnl=4 greenChnl=4 blueChnl=4", |v| if v == 0 { [0; 4] } else { [255, 255, 255, v] });
    check("redChnl=3 blueChnl=3 alphaChnl=4", |v| [0, v, 0, 255]);
}

#[test]
fn colours_are_kept_whatever_the_file_claims() {
    let texels: [fn(u8) -> [u8; 4]; 5] = [
        |v| [255, 128, 0, v],
        |v| [v, v, v, v.saturating_mul(4)],
        |v| [v, 0, !v, 255],
        |v| [255, !v, 255, 255],
        |v| [v, v / 2, 40, 255],
    ];
    for page in texels.map(|texel| disc(4.0, texel)) {
        for more in ["", "alphaChnl=1", "redChnl=4 greenChnl=4 blueChnl=4"] {
            assert_eq!(prepared(more, DETECT, page.clone()), (None, page.clone()), "{more}");
        }
    }
}

#[test]
fn outlines_are_black() {
    let (_, both) = prepared("alphaChnl=2", DETECT, disc(1.0, |v| [[0, 127, 255][v as usize / 86]; 4]));
    assert_eq!(both, disc(1.0, |v| [[0; 4], [0, 0, 0, 254], [255; 4]][v as usize / 86]));
    let (_, apart) =
        prepared("greenChnl=1 blueChnl=3", DETECT, disc(4.0, |v| [v, v.saturating_mul(4), 0, 255]));
    assert_eq!(apart, disc(4.0, |v| [v, v, v, v.saturating_mul(4)]));
}

#[test]
fn packed_channels_become_pages() {
    let glyph = |id, channel| format!("\nchar id={id} x=0 y=0 width=2 height=2 xadvance=2 chnl={channel}");
    let mut font =
        font(&["packed=1".into(), glyph(66, 1), glyph(67, 8), glyph(68, 15), glyph(69, 1)].concat());
    let page = disc(2.0, |v| [v, 0, v / 2, !v]);
    let pages = font.prepare(vec![page.clone()], &DETECT).unwrap();
    assert_eq!((pages.len(), font.pages.len()), (4, 4));
    let white = |alpha: fn(u8) -> u8| disc(2.0, |v| [255, 255, 255, alpha(v)]);
    let drawn: Vec<_> = font.glyphs.iter().map(|glyph| pages[glyph.page as usize].clone()).collect();
    assert_eq!(drawn, [white(|v| v), white(|v| v / 2), white(|v| !v), page, white(|v| v / 2)]);
}

#[test]
fn a_single_field_is_found_in_any_channel() {
    let expected = (Some(6.0), disc(6.0, |v| [v, v, v, 255]));
    let texels: [fn(u8) -> [u8; 4]; 6] = [
        |v| [v, v, v, 255],
        |v| [!v, !v, !v, 255],
        |v| [v; 4],
        |v| [255, 255, 255, v],
        |v| [0, 0, 0, !v],
        |v| [0, v, 0, 255],
    ];
    for page in texels.map(|texel| disc(6.0, texel)) {
        assert_eq!(prepared("\ndistanceField fieldType=sdf distanceRange=6", DETECT, page.clone()), expected);
        assert_eq!(
            prepared(
                "",
                BitmapFontOptions { kind: Some(BitmapFontKind::Sdf), range: None, sampling: None },
                page
            ),
            expected
        );
    }
}

#[test]
fn an_undeclared_msdf_is_recognised_and_measured() {
    for is_inverted in [false, true] {
        assert_eq!(prepared("", DETECT, patchwork(4.0, is_inverted)), (Some(4.0), patchwork(4.0, false)));
    }
}

#[test]
fn options_override_the_file() {
    let (declared, page) = ("\ndistanceField fieldType=msdf distanceRange=4", patchwork(4.0, false));
    let plain = BitmapFontOptions { kind: Some(BitmapFontKind::Plain), range: None, sampling: None };
    assert_eq!(prepared(declared, plain, page.clone()), (None, page.clone()));
    let range = |range| BitmapFontOptions { kind: None, range: Some(range), sampling: None };
    assert_eq!(prepared(declared, range(2.5), page.clone()).0, Some(2.5));
    assert_refused(font("").prepare(vec![page], &range(f32::NAN)), &["`range`"]);
}

#[test]
fn unsuitable_pages_are_refused() {
    let blank = |width, height| vec![Image::from_fn(width, height, |_, _| Color::WHITE).unwrap()];
    assert_refused(font("").prepare(Vec::new(), &DETECT), &["1 pages", "0 images"]);
    assert_refused(font("").prepare(blank(48, 48), &DETECT), &["48x48", "24x24"]);
    assert_refused(font("").prepare(blank(24, 20), &DETECT), &["glyph 65", "24x20"]);
    assert!(font("").prepare(blank(32, 24), &DETECT).is_ok());
    assert_refused(font("\ndistanceField fieldType=sdf").prepare(blank(24, 24), &DETECT), &["`range`"]);
}

#[test]
fn a_field_that_sinks_by_its_padding_is_raised() {
    // The disc's foot is 19 texels down its page.
    for (base, raised_by) in [(17, 2.0), (19, 0.0), (14, 0.0)] {
        let mut font = font(&format!("base={base}\ndistanceField fieldType=sdf distanceRange=4"));
        font.glyphs[0].character = Some('H');
        font.prepare(vec![disc(4.0, |v| [v; 4])], &DETECT).unwrap();
        assert_eq!(font.glyphs[0].offset, [0.0, -raised_by]);
    }
}
