//! Quadrille's text.

use anyhow::Result;
use glam::Vec2;
use quadrille_scene::{
    BitmapFont, BitmapGlyph, Color, Font, Image, NodeId, Paragraph, PixelRect, Scene, Text, TextOutline,
    TextStyle, Texture,
};

use crate::scenes::pixel_font::{self, CELL, KERNED, PATTERNS};
use crate::scenes::text::{
    BASELINE, OUTLINE_COLOR, PAGE_LEFT, PAGE_LINE_HEIGHT, PAGE_WIDTH, TEXT_COLOR, TextWorld,
};

/// One for each of the world's labels.
pub struct Labels(Vec<NodeId<Text>>);

impl Labels {
    pub fn new(world: &TextWorld, size: f64, scene: &mut Scene) -> Result<Self> {
        let style = if world.writing.bitmap {
            TextStyle::new(&bitmap_font()?)
        } else {
            let color = Color::hex(OUTLINE_COLOR);
            TextStyle {
                size,
                fill: Color::hex(TEXT_COLOR).into(),
                outline: world.writing.outline.map(|width| TextOutline { color, width }),
                ..TextStyle::new(&Font::named(world.family))
            }
        };
        let drop_of = |probe: &Text| BASELINE - probe.lines()[0].baseline;
        if !world.paragraphs.is_empty() {
            let setting = Paragraph {
                wrap_width: Some(PAGE_WIDTH),
                line_height: Some(PAGE_LINE_HEIGHT),
                ..Paragraph::default()
            };
            let mut page = Text::new("0", &style)?.with_paragraph(setting)?;
            let drop = drop_of(&page);
            page.set_text(&world.paragraphs.join("\n\n"))?;
            scene.add(page).set_position(PAGE_LEFT, drop);
        }
        let (mut labels, drop) = (Vec::new(), drop_of(&Text::new("0", &style)?));
        for label in &world.labels {
            let mut node = scene.add(Text::new(&label.text, &style)?);
            node.set_position(label.position.x, label.position.y + drop);
            labels.push(node.set_rotation(label.rotation).set_scale(label.scale, label.scale).id());
        }
        Ok(Self(labels))
    }

    pub fn follow(&self, world: &TextWorld, scene: &mut Scene) -> Result<()> {
        for index in world.rewritten() {
            scene.node_mut(self.0[index])?.text_mut().set_text(&world.labels[index].text)?;
        }
        let camera = scene.main_camera_mut();
        camera.scroll.y = world.scroll().unwrap_or(0.0);
        camera.zoom = world.zoom().unwrap_or(1.0);
        Ok(())
    }
}

fn bitmap_font() -> Result<Font> {
    let page = Image::from_fn(CELL.x * PATTERNS.len() as u32, CELL.y, |x, y| {
        if pixel_font::is_inked(x, y) { Color::WHITE } else { Color::TRANSPARENT }
    })?;
    let space = BitmapGlyph {
        character: ' ',
        page: 0,
        region: PixelRect::default(),
        offset: Vec2::ZERO,
        advance: pixel_font::SPACE_ADVANCE,
    };
    let glyphs = (0..).zip(PATTERNS).map(|(index, (character, _))| BitmapGlyph {
        character,
        region: PixelRect::new(index * CELL.x, 0, CELL.x, CELL.y),
        advance: CELL.x as f32,
        ..space
    });
    let font = BitmapFont {
        size: pixel_font::SIZE,
        line_height: pixel_font::LINE_HEIGHT,
        base: pixel_font::BASE,
        glyphs: glyphs.chain([space]).collect(),
        kernings: KERNED.map(|&[before, after]| (before.into(), after.into(), -1.0)).into(),
    };
    Ok(Font::from_pages(&font, &[Texture::new(page)])?)
}
