use std::io::Write;

use quadrille_assets::{Svg, SvgStep};
use quadrille_scene::{Color, dvec2};

use crate::assert_refused;

fn file(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" viewBox="0 0 20 10">{body}</svg>"#
    )
}

fn parse(body: &str) -> quadrille_assets::Result<Svg> {
    Svg::parse(file(body).as_bytes())
}

#[test]
fn geometry_has_transforms_styles_clips_and_the_edge_of_the_page() {
    let svg = parse(
        r##"<style>.a { stroke: red; stroke-dasharray: 2 }</style>
        <clipPath id="c"><rect width="3" height="9"/><rect x="6" width="99" height="9"/></clipPath>
        <g clip-path="url(#c)"><rect id="r" width="99" height="2"/></g>
        <use href="#r" transform="translate(0 8)"/><path class="a" d="M0 5h20"/>"##,
    )
    .unwrap();
    let (graphics, data) = (svg.graphics().unwrap(), svg.data(1.0).unwrap());
    assert_eq!((svg.size(), data.rasterised), (dvec2(40.0, 20.0), vec![]));
    let cases = [
        (2.0, 2.0, true),
        (9.0, 2.0, false),
        (39.0, 2.0, true),
        (41.0, 2.0, false),
        (9.0, 18.0, true),
        (2.0, 10.0, true),
        (6.0, 10.0, false),
    ];
    for (x, y, is_inside) in cases {
        assert_eq!(graphics.contains(dvec2(x, y)), is_inside, "{x}, {y}");
    }
}

#[test]
fn what_cannot_be_geometry_is_rasterised_in_its_place() {
    const DOT: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'%3E%3Cpath d='M0 0h1v1H0'/%3E%3C/svg%3E";
    let square = r#"<rect x="2" y="2" width="5" height="5"/>"#;
    let cases = [
        (
            "filters",
            format!(
                r#"<filter id="a"><feGaussianBlur stdDeviation=".1"/></filter><g filter="url(#a)">{square}</g>"#
            ),
        ),
        (
            "masks",
            format!(r#"<mask id="a"><circle r="20" fill="white"/></mask><g mask="url(#a)">{square}</g>"#),
        ),
        (
            "patterns",
            format!(
                r#"<pattern id="a" width="1" height="1"><circle r="20"/></pattern><g fill="url(#a)">{square}</g>"#
            ),
        ),
        ("group opacity", format!(r#"<g opacity=".99">{square}{square}</g>"#)),
        (
            "overlapping clip paths",
            format!(r#"<clipPath id="a">{square}{square}</clipPath><circle r="20" clip-path="url(#a)"/>"#),
        ),
        ("blend modes", format!(r#"<g style="mix-blend-mode:multiply">{square}</g>"#)),
        ("images", format!(r#"<image x="2" y="2" width="5" height="5" href="{DOT}"/>"#)),
    ];
    for (feature, body) in cases {
        let data = parse(&format!(r#"<g transform="translate(10)">{body}</g>"#)).unwrap().data(3.0).unwrap();
        let [SvgStep::Picture { index: 0, area }] = data.steps[..] else {
            panic!("{feature}: {:?}", data.steps)
        };
        let alpha_at = |x: f64, y: f64| {
            let at = ((dvec2(x, y) - area.min) * 3.0).as_uvec2();
            data.pictures[0].pixels()[(at.y * data.pictures[0].width() + at.x) as usize * 4 + 3]
        };
        assert_eq!(data.rasterised, [feature]);
        assert!(
            alpha_at(25.0, 5.0) > 250 && alpha_at(33.0, 13.0) > 250 && alpha_at(23.1, 5.0) < 5,
            "{feature}"
        );
    }
    let faded =
        parse(&format!(r#"<g opacity=".5"><g opacity=".5">{square}</g></g>"#)).unwrap().data(1.0).unwrap();
    assert!(matches!(
        faded.steps[..],
        [SvgStep::Fill { paint: quadrille_assets::SvgPaint::Color(Color { a: 64, .. }), .. }]
    ));
}

#[test]
fn text_is_outlines_unless_the_system_has_no_fonts() {
    match parse(r#"<text y="9" font-size="9" font-family="No Such Font">H</text>"#) {
        Ok(svg) => assert!(svg.graphics().unwrap().bounds().unwrap().size().y > 9.0),
        refusal => assert_refused(refusal, &["text", "no fonts"]),
    }
}

#[test]
fn a_texture_has_the_size_that_is_asked_for() {
    let svg = parse(r#"<rect width="10" height="10" fill="red" opacity=".5"/>"#).unwrap();
    assert_eq!(svg.image(2, 1).unwrap().pixels(), [255, 0, 0, 128, 0, 0, 0, 0]);
    assert_refused(svg.texture(0, 9), &["0x9"]);
    assert_refused(svg.texture(60_000, 60_000), &["pixels", "limit"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = format!("<?xml version=\"1.0\"?>\r\n<!-- é -->\r\n{}", file(r#"<circle r="5"/>"#));
    let wide = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let mut zipper = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipper.write_all(text.as_bytes()).unwrap();
    let latin = text.chars().map(|letter| letter as u8).collect();
    let bare = text.replace(r#"xmlns="http://www.w3.org/2000/svg""#, "").into();
    let savings: [Vec<u8>; 7] = [
        format!("\u{feff}{text}").into(),
        format!("\n {text}\n").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        latin,
        zipper.finish().unwrap(),
        bare,
    ];
    let expected = Svg::parse(text.as_bytes()).unwrap().image(8, 4).unwrap();
    for bytes in savings {
        assert_eq!(Svg::parse(&bytes).unwrap().image(8, 4).unwrap().pixels(), expected.pixels());
    }
}

#[test]
fn what_cannot_be_drawn_is_named() {
    assert_refused(Svg::parse(b""), &["not a valid SVG"]);
    assert_refused(Svg::parse(b"<!DOCTYPE html><html></html>"), &["<html>"]);
    assert_refused(Svg::parse(&file("<g/>").as_bytes()[..70]), &["not a valid SVG"]);
    assert_refused(
        parse(r#"<image href="/etc/hostname" width="9" height="9"/>"#),
        &["link", "/etc/hostname"],
    );
    assert_refused(
        parse(r#"<image href="data:image/avif;base64,AAAA" width="9" height="9"/>"#),
        &["image/avif"],
    );
    assert_refused(
        parse(r#"<image href="data:image/png;base64,AAAA" width="9" height="9"/>"#),
        &["image/png"],
    );
    assert_refused(parse(r#"<use href="icons.svg#star"/>"#), &["another file"]);
    assert_refused(
        parse(r#"<image href="data:image/svg+xml,%3Csvg%3E%3CforeignObject/%3E%3C/svg%3E"/>"#),
        &["foreignObject"],
    );
    let bomb =
        format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>{}", "x".repeat(100_000), file(&"&a;".repeat(100_000)));
    assert_refused(Svg::parse(bomb.as_bytes()), &["entities"]);
    let dotted =
        r#"<pattern id="a" width="1" height="1" patternUnits="userSpaceOnUse"><circle r="1"/></pattern>"#;
    assert_refused(
        parse(&format!(r#"{dotted}<path d="M0 5h9" stroke="url(#a)"/>"#)).unwrap().graphics(),
        &["patterns"],
    );
    assert_refused(parse("<foreignObject/>"), &["foreignObject"]);
    assert_refused(
        parse(r#"<path d="M0 0h9" style="vector-effect:non-scaling-stroke"/>"#),
        &["non-scaling-stroke"],
    );
    assert_refused(parse(&"<g>".repeat(100_000)), &["nested elements"]);
    assert_refused(Svg::load("missing.svg"), &["missing.svg"]);
}
