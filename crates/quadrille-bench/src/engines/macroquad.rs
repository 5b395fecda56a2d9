//! macroquad, an immediate-mode engine: every frame draws every sprite again.

use anyhow::Result;
use image::{RgbaImage, imageops};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, gl};
use macroquad::prelude::*;

use super::Engine;
use crate::scenes::{BACKGROUND, HEIGHT, Sprite, WIDTH, World};
use crate::turn::Turn;

/// As many as 16-bit indices reach.
const MOST_QUADS_IN_A_DRAW: usize = 16_000;

// A material needs a shader, even when it changes only the blending.
const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying mediump vec2 uv;
void main() { uv = texcoord; gl_Position = Projection * vec4(position, 1.0); }";

const FRAGMENT_SHADER: &str = "#version 100
uniform sampler2D Texture;
varying mediump vec2 uv;
void main() { gl_FragColor = texture2D(Texture, uv); }";

pub fn take_turn(turn: Turn) -> Result<()> {
    // Each draw gets buffers of the full capacity, so thousands of short draws are best given small ones.
    let quads = turn.scene.additive_every.map_or(MOST_QUADS_IN_A_DRAW, |run| run + 1);
    let config = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: "macroquad".into(),
            window_width: WIDTH as i32,
            window_height: HEIGHT as i32,
            window_resizable: false,
            sample_count: 0,
            ..Default::default()
        },
        draw_call_vertex_capacity: 4 * quads,
        draw_call_index_capacity: 6 * quads,
        ..Default::default()
    };
    macroquad::Window::from_config(config, async {
        // The event loop has no way to return an error.
        if let Err(error) = turn.measure(Macroquad::new) {
            eprintln!("{error:?}");
            std::process::exit(1);
        }
    });
    Ok(())
}

struct Macroquad {
    images: Vec<(Texture2D, Rect)>,
    additive: Material,
    /// Indices of the sprites, kept between frames because nearly sorted input sorts faster.
    draw_order: Vec<usize>,
}

impl Macroquad {
    fn new(world: &World) -> Result<Self> {
        let size = world.scene.size as f32;
        let mut images = Vec::new();
        for sheet in &world.sheets {
            let pixels = &sheet.pixels;
            let texture = Texture2D::from_rgba8(pixels.width() as u16, pixels.height() as u16, pixels);
            images.extend(
                sheet.frames.iter().map(|&x| (texture.clone(), Rect::new(x as f32, 0.0, size, size))),
            );
        }
        if world.sheets.len() > 1 {
            build_textures_atlas();
            set_default_filter_mode(FilterMode::Linear);
        }

        let add =
            BlendState::new(Equation::Add, BlendFactor::Value(BlendValue::SourceAlpha), BlendFactor::One);
        let additive = load_material(
            ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER },
            MaterialParams {
                pipeline_params: PipelineParams { color_blend: Some(add), ..Default::default() },
                ..Default::default()
            },
        )?;
        Ok(Self { images, additive, draw_order: (0..world.sprites.len()).collect() })
    }

    fn draw(&self, sprite: &Sprite, center: ::glam::Vec2) {
        let (texture, source) = &self.images[sprite.image];
        let size = source.size() * sprite.scale;
        let params = DrawTextureParams {
            source: Some(*source),
            dest_size: Some(size),
            rotation: sprite.rotation,
            ..Default::default()
        };
        if sprite.additive {
            gl_use_material(&self.additive);
        }
        draw_texture_ex(texture, center.x - size.x / 2.0, center.y - size.y / 2.0, WHITE, params);
        if sprite.additive {
            gl_use_default_material();
        }
    }
}

impl Engine for Macroquad {
    fn prepare(&mut self, world: &World) -> Result<()> {
        if world.scene.sorted {
            let y = |index: usize| world.sprites[index].position.y;
            self.draw_order.sort_by(|&a, &b| y(a).total_cmp(&y(b)));
        }
        for camera in world.cameras() {
            internals().quad_gl.scissor(Some((camera.left as i32, 0, camera.width as i32, HEIGHT as i32)));
            let view = ::glam::vec2(camera.left as f32, 0.0) - camera.scroll;
            for sprite in self.draw_order.iter().map(|&index| &world.sprites[index]) {
                self.draw(sprite, view + world.origin_of(sprite.parent) + sprite.position);
            }
        }
        Ok(())
    }

    fn submit_and_wait(&mut self) -> Result<()> {
        // `clear_background` reaches the driver at once, which would count as time before submission.
        let Color { r, g, b, a } = Color::from_hex(BACKGROUND);
        let mut internals = internals();
        internals.quad_context.begin_default_pass(miniquad::PassAction::clear_color(r, g, b, a));
        internals.quad_context.end_render_pass();
        internals.flush();
        read_pixels(1, 1);
        Ok(())
    }

    fn picture(&mut self) -> Result<RgbaImage> {
        let mut picture = imageops::flip_vertical(&read_pixels(WIDTH, HEIGHT));
        // The window is opaque, whatever blending left in its alpha channel.
        picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(picture)
    }
}

fn internals() -> InternalGlContext<'static> {
    // SAFETY: this is the window's thread, and no caller keeps the result across another macroquad call.
    unsafe { get_internal_gl() }
}

fn read_pixels(width: u32, height: u32) -> RgbaImage {
    let mut pixels = RgbaImage::new(width, height);
    let bytes = pixels.as_mut_ptr().cast();
    // SAFETY: the window's context is current, and `bytes` has room for the whole rectangle.
    unsafe { gl::glReadPixels(0, 0, width as i32, height as i32, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, bytes) };
    pixels
}
