//! Filters from users' WGSL and GLSL.

use quadrille::shading::{Reads, Snippet, Translation};

use crate::prelude::*;

register![
    a_filter_takes_uniforms_and_textures_by_name,
    what_users_naturally_write_compiles,
    a_filter_fills_its_frame_and_its_reach_and_no_more,
    users_filters_look_the_same_fused_and_unfused,
    a_filter_reads_anywhere_in_its_frame,
    a_cycle_is_smooth_after_thirty_days,
    glsl_as_the_peers_have_it_matches_wgsl,
    a_shadertoy_shader_has_y_up,
    the_rest_is_drawn_when_a_driver_refuses_a_shader,
];

const GROUND: Color = Color::hex(0x203040);
const AREA: Rect = Rect::new(8.0, 12.0, 32.0, 20.0);

fn wgsl(source: &str) -> Result<ShaderFilter> {
    Ok(ShaderFilter::new(&Shader::wgsl(source)?)?)
}

fn glsl(source: &str) -> Result<ShaderFilter> {
    Ok(ShaderFilter::new(&Shader::glsl(source)?)?)
}

/// A mosaic over `AREA`.
async fn filtered(screen: &mut Screen, filters: impl IntoIterator<Item = Filter>) -> Result<Picture> {
    let mut scene = Scene::new();
    scene
        .put(Sprite::new(&art::mosaic(32, 20).among_red()?), AREA.min.x, AREA.min.y)
        .filters_mut()
        .extend(filters);
    screen.show(&mut scene).await
}

/// `formula` is given the mosaic and a point of it.
fn expected(formula: impl Fn(&dyn Fn(DVec2) -> Vec4, DVec2) -> Vec4) -> Picture {
    let mosaic = art::mosaic(32, 20);
    Picture::from_fn(uvec2(SIDE, SIDE), |pixel| match AREA.contains(pixel) {
        true => over(
            formula(&|point| mosaic.at(point * AREA.size()), (pixel - AREA.min) / AREA.size()),
            ink(GROUND),
        ),
        false => ink(GROUND),
    })
}

async fn a_filter_takes_uniforms_and_textures_by_name(backend: Backend) -> Result<()> {
    let (mut screen, veil) = (Screen::new(backend, GROUND).await?, art::veil(32, 20));
    let filter = wgsl(
        "struct Light { tint: vec3f, gains: array<f32, 2> }
        struct Look { steps: i32, is_on: bool, light: Light, turn: mat2x2f }
        @group(0) @binding(0) var<uniform> look: Look;
        @group(1) @binding(0) var veil: texture_2d<f32>;
        @group(1) @binding(1) var smoothly: sampler;
        fn shade(color: vec4f, point: vec2f) -> vec4f {
            let laid = textureSample(veil, smoothly, point).rgb * look.light.gains[1] * f32(look.is_on);
            return vec4f(color.rgb * look.light.tint + laid + vec3f(look.turn * point, 0.0) / f32(look.steps), 1.0);
        }",
    )?;
    let filter = filter
        .with("steps", 4)?
        .with("is_on", true)?
        .with("light.tint", GREEN)?
        .with("light.gains", [9.0, 0.5])?;
    let filter = filter.with("turn", [0.0, 0.0, 1.0, 0.0])?.with("veil", &veil.among_red()?)?;
    let wanted = expected(|mosaic, point| {
        (mosaic(point) * Vec4::Y + veil.at(point * AREA.size()) * 0.5 + Vec4::X * point.y as f32 / 4.0)
            .with_w(1.0)
            .min(Vec4::ONE)
    });
    filtered(&mut screen, [filter.into()]).await?.matches(&wanted, ROUNDING)
}

async fn what_users_naturally_write_compiles(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let source = "/* a /* nested */ comment */ struct Picture { size: f32, x: f32 }
        var<uniform> time: Picture;
        var<private> frame_size = 3;
        const x = 2u;
        fn size() -> f32 { return time.size; }
        fn read_source(value: ptr<function, vec4f>) { (*value).x += size(); }
        fn shade(color: vec4f, point: vec2f) -> vec4f {
            var result = color;
            read_source(&result);
            if point.x > 0.5 && point.y > 0.5 { discard; }
            let column = i32(point.x * 32.0);
            result.y = f32(column % frame_size) * modf(point.y + 2.0).whole / 8.0 + f32(u32(column) / x) / 64.0;
            result.z = fwidth(point.x) * 8.0;
            return result;
        }";
    let wanted = expected(|_, point| {
        let column = (point.x * 32.0) as u32;
        let green = (column % 3) as f32 / 4.0 + (column / 2) as f32 / 64.0;
        if point.min_element() > 0.5 { Vec4::ZERO } else { Vec4::new(0.25, green, 0.25, 1.0) }
    });
    // Two shaders that naga gives the same helpers are joined.
    let [first, second] = [wgsl(&format!("{source} "))?, wgsl(source)?.with("size", 0.25)?].map(Filter::from);
    filtered(&mut screen, [first, second]).await?.matches(&wanted, ROUNDING)
}

async fn a_filter_fills_its_frame_and_its_reach_and_no_more(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let red = wgsl("fn shade() -> vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }")?;
    let holder = scene.add(Container).set_filter_area(AREA).id();
    scene.add_to(holder, Sprite::new(&art::mosaic(4, 4).texture()))?.set_position(20.0, 20.0);
    for (reach, fills) in [(0.0, true), (5.0, true), (0.0, false)] {
        let mut filter = red.clone().reaching(reach);
        filter.fills = fills;
        // A blur of nothing makes the picture larger, as any filter after it may.
        let wider = Glow { outer_strength: 0.0, ..Glow::default() };
        *scene.node_mut(holder)?.filters_mut() =
            if fills { Filters::default().with(filter).with(wider) } else { Filters::default().with(filter) };
        let drawn = if fills {
            Rect { min: AREA.min - reach, max: AREA.max + reach }
        } else {
            Rect::new(18.0, 18.0, 4.0, 4.0)
        };
        let picture = screen.show(&mut scene).await?;
        picture
            .matches(&picture.map(|pixel, _| ink(if drawn.contains(pixel) { RED } else { GROUND })), EXACT)?;
    }
    Ok(())
}

async fn users_filters_look_the_same_fused_and_unfused(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    let mirror = wgsl("fn warp(point: vec2f) -> vec2f { return vec2f(1.0 - point.x, point.y); }")?;
    let swap = wgsl("fn shade(color: vec4f) -> vec4f { return color.gbra; }")?;
    let list =
        || [mirror.clone().into(), swap.clone().into(), ColorMatrix::default().into(), swap.clone().into()];
    let wanted = expected(|mosaic, point| {
        let [r, g, b, a] = mosaic(dvec2(1.0 - point.x, point.y)).to_array();
        Vec4::new(b, r, g, a)
    });
    filtered(&mut screen, list()).await?.matches(&wanted, ROUNDING)?;
    let fused = screen.renderer.stats().passes;
    screen.renderer.optimisations_mut().fuse = false;
    filtered(&mut screen, list()).await?.matches(&wanted, ROUNDING)?;
    ensure!(fused == 2 && screen.renderer.stats().passes > fused, "fused, it took {fused} passes");
    Ok(())
}

async fn a_filter_reads_anywhere_in_its_frame(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mosaic) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(32, 20));
    let mirror = wgsl("fn shade(point: vec2f) -> vec4f { return read(vec2f(1.0 - point.x, point.y)); }")?;
    // All that it shows comes from off screen.
    scene.put(Sprite::new(&mosaic.among_red()?), -24.0, 0.0).add_filter(mirror);
    let wanted = Picture::from_fn(uvec2(SIDE, SIDE), |pixel| match pixel.cmplt(dvec2(8.0, 20.0)).all() {
        true => mosaic.at(dvec2(8.0 - pixel.x, pixel.y)),
        false => ink(GROUND),
    });
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)
}

async fn a_cycle_is_smooth_after_thirty_days(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let clock = wgsl("fn shade() -> vec4f { return vec4f(cycle(0.25), cycle(64.0), fract(time()), 1.0); }")?;
    scene.main_camera_mut().filters.add(clock);
    for start in [0.0, 30.0 * 86400.0 + 7.0, -100.0] {
        for time in [0.01, 0.03, 0.06, 0.99, 1.01].map(|step: f64| start + step) {
            scene.set_time(time);
            let turns = |period: f64| (time / period).rem_euclid(1.0) as f32;
            let wanted = Vec4::new(turns(0.25), turns(64.0), time as f32 - (time as f32).floor(), 1.0);
            screen.show(&mut scene).await?.is_all(wanted, ROUNDING).with_context(|| format!("at {time}"))?;
        }
    }
    Ok(())
}

async fn glsl_as_the_peers_have_it_matches_wgsl(backend: Backend) -> Result<()> {
    let (mut screen, veil) = (Screen::new(backend, GROUND).await?, art::veil(32, 20));
    let old = glsl(
        "#ifdef GL_ES
        precision mediump float;
        #endif
        uniform sampler2D uMainSampler;
        uniform float time, gain2;
        varying vec2 outTexCoord;
        void brighten(inout vec4 color) { color.r += time * gain2; }
        void main() {
            vec4 sample = texture2D(uMainSampler, outTexCoord);
            brighten(sample);
            gl_FragColor = sample;
        }",
    )?;
    let picture = filtered(&mut screen, [old.with("time", 0.25)?.with("gain2", 2.0)?.into()]).await?;
    picture.matches(&expected(|mosaic, point| mosaic(point) + Vec4::X * 0.5), ROUNDING)?;
    ensure!(screen.renderer.stats().passes == 1, "it reads only its own pixel");

    let new = glsl(
        "#version 300 es
        in vec2 vTextureCoord;
        out vec4 finalColor;
        uniform sampler2D uTexture;
        uniform highp sampler2D uVeil;
        uniform mat2 uTurn;
        vec4 at(sampler2D picture, vec2 place) { return texture(picture, place); }
        void main(void) {
            vec2 place = inverse(uTurn) * (vTextureCoord - 0.5) + 0.5;
            finalColor = mix(at(uTexture, place), texelFetch(uVeil, ivec2(gl_FragCoord.xy), 0), mod(2.5, 2.0));
        }",
    )?;
    let new = new.with("uVeil", &veil.among_red()?)?.with("uTurn", [-1.0, 0.0, 0.0, -1.0])?;
    let wanted = expected(|mosaic, point| mosaic(1.0 - point).lerp(veil.at(point * AREA.size()), 0.5));
    filtered(&mut screen, [new.into()]).await?.matches(&wanted, ROUNDING)
}

async fn a_shadertoy_shader_has_y_up(backend: Backend) -> Result<()> {
    let (mut screen, veil) = (Screen::new(backend, GROUND).await?, art::veil(32, 20));
    let toy = glsl(
        "#define PLACE (fragCoord / iResolution.xy)
        float one = 1.0, level = iMouse.y * one;
        void mainImage(out vec4 fragColor, in vec2 fragCoord) {
            float isAboveMouse = step(level, fragCoord.y);
            fragColor.r = PLACE.y * isAboveMouse + iTime;
            fragColor.g = texture(iChannel0, PLACE).g;
            fragColor.b = texture(iChannel2, PLACE).b;
        }",
    )?;
    let toy = toy.with("iChannel2", &veil.among_red()?)?.with("iMouse", [0.5, 0.75, 0.0, 0.0])?;
    let wanted = expected(|mosaic, point| {
        let red = if point.y < 0.75 { 1.0 - point.y as f32 } else { 0.0 };
        Vec4::new(red, mosaic(point).y, veil.at(point * AREA.size()).z, 1.0)
    });
    filtered(&mut screen, [toy.into()]).await?.matches(&wanted, ROUNDING)
}

async fn the_rest_is_drawn_when_a_driver_refuses_a_shader(backend: Backend) -> Result<()> {
    const fn nonsense(name: &'static str) -> Translation {
        let (shades, commutes, uses_point, uses_other, looks_up) = (true, false, false, false, false);
        let (reads, wgsl, glsl) = (Reads::Own, "nonsense", "nonsense");
        let snippet = Snippet {
            name,
            reads,
            shades,
            commutes,
            uses_point,
            uses_other,
            looks_up,
            parameters: 0,
            wgsl,
            glsl,
        };
        Translation { snippet, members: &[] }
    }
    static NONSENSE: [Translation; 2] = [nonsense("user_filter"), nonsense("user_material")];
    let [filter, material] = NONSENSE.each_ref().map(|part| Shader::from_parts(Vec::new(), part, None));
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let swap = wgsl("fn shade(color: vec4f) -> vec4f { return color.grba; } // beside nonsense")?;
    scene.put_rect(AREA, RED).set_material(&Material::new(&material)?);
    scene.put_rect(Rect::new(0.0, 0.0, 4.0, 4.0), BLUE);
    let wanted = {
        let mut sound = Scene::new();
        sound.put_rect(AREA, RED);
        sound.put_rect(Rect::new(0.0, 0.0, 4.0, 4.0), BLUE);
        sound.main_camera_mut().filters.add(swap.clone());
        screen.show(&mut sound).await?
    };
    scene.main_camera_mut().filters.add(ShaderFilter::new(&filter)?).add(swap.clone());

    // A browser takes some frames to say so.
    let mut errors = 0;
    for _ in 0..12 {
        errors += usize::from(screen.renderer.render(&mut scene).is_err());
        screen.renderer.finish()?.await?;
    }
    ensure!(errors > 0 && filter.is_refused() && material.is_refused() && !swap.shader().is_refused());
    screen.show(&mut scene).await?.matches(&wanted, EXACT)
}
