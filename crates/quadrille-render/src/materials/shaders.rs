//! Joins a material's text to that of `material.wesl`.

use std::sync::{Mutex, PoisonError};

use quadrille_scene::shading::{Call, MaterialProgram, Reads};

#[cfg(any(feature = "wgsl", feature = "glsl"))]
use crate::shader::fill;
use crate::shader::{Joined, Shader, ShaderId};

/// Without tint modes, and with them.
pub(crate) fn shaders_of(program: &'static MaterialProgram, pictures: usize) -> [ShaderId; 2] {
    [ShaderId::MaterialHost, ShaderId::MaterialHostTinted]
        .map(|host| joined(host.shader(), program, pictures, ""))
}

#[cfg(feature = "lighting")]
pub(crate) fn lit_shader_of(
    program: &'static MaterialProgram,
    pictures: usize,
    features: crate::lighting::Features,
) -> Option<ShaderId> {
    Some(joined(
        crate::lighting::lit_host(ShaderId::MaterialHost)?.1,
        program,
        pictures,
        &features.statement(),
    ))
}

/// Each is made once and lasts as long as the process, as the built-in ones do. `first` is a statement to begin with.
fn joined(
    host: &'static Shader,
    program: &'static MaterialProgram,
    pictures: usize,
    first: &str,
) -> ShaderId {
    static ALL: Mutex<Vec<([usize; 3], String, ShaderId)>> = Mutex::new(Vec::new());
    let key = [std::ptr::from_ref(host).addr(), std::ptr::from_ref(program).addr(), pictures];
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    match all.iter().find(|known| known.0 == key && known.1 == first) {
        Some(known) => known.2,
        None => all.push_mut((key, first.into(), join(host, program, pictures, first))).2,
    }
}

#[cfg_attr(
    not(any(feature = "wgsl", feature = "glsl")),
    expect(unused_variables, reason = "there is no text")
)]
fn join(
    host: &Shader,
    MaterialProgram { pixels, corners, .. }: &MaterialProgram,
    pictures: usize,
    first: &str,
) -> ShaderId {
    let pixel_chain = format!(" chain(){{{first}the_pictures={pictures};the_color={};}}", color_of(pixels));
    let moved = corners.as_ref().map(|corners| format!("the_move={};", warp_of(corners)));
    let corner_chain = format!(" corner_chain(){{the_pictures={pictures};{}}}", moved.unwrap_or_default());
    let (pixels, corners) = (pixels.snippet, corners.as_ref().map(|corners| corners.snippet));
    let shader = Shader {
        // WGSL's declarations can come in any order, so one of its two holes takes them all.
        #[cfg(feature = "wgsl")]
        wgsl: fill(
            host.wgsl,
            &[pixels.wgsl, corners.map_or("", |it| it.wgsl), "fn", &pixel_chain, "fn", &corner_chain],
        ),
        #[cfg(feature = "glsl")]
        glsl: crate::shader::Glsl {
            vertex: fill(host.glsl.vertex, &[corners.map_or("", |it| it.glsl), "void", &corner_chain]),
            fragment: fill(host.glsl.fragment, &[pixels.glsl, "void", &pixel_chain]),
            ..host.glsl
        },
        ..*host
    };
    ShaderId::Material(Box::leak(Box::new(Joined { filters: vec![pixels.name], shader })))
}

fn warp_of(Call { snippet, arguments }: &Call) -> String {
    format!("{}_warp(the_point{arguments})", snippet.name)
}

fn color_of(call @ Call { snippet, arguments }: &Call) -> String {
    let place = if snippet.reads == Reads::Displaced { warp_of(call) } else { "the_point".into() };
    let point = if snippet.uses_point { ",the_point" } else { "" };
    match snippet.shades {
        true => format!("{}_shade(read_at({place}){point}{arguments})", snippet.name),
        false => format!("read_at({place})"),
    }
}
