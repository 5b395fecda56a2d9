// A run that reads no texture. `boxes` draws boxes and limbs, and `paths` the tiles of plain paths, each in one
// colour. `paints` adds gradients, clips and hairlines that cross.

import package::cover::{PAINTED, cover_corner, coverage_of, kind_of};
import package::gradient::{gradient_at, gradient_color};
@if(lit) import package::features::chain;
@if(lit) import package::lighting::{exposed_at, lighten};
@if(lit) import package::maps::LEVEL_GROUND;
import package::quad::{Center, Quad, clip_from_pixel, detail_at, exposure_of, place, view};

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) place: vec4f,
    @location(2) form: vec4f,
    @location(3) bounds: vec4f,
    @if(!paths) @location(4) code: f32,
    @if(paths) @location(4) code: vec4f,
    @if(paints) @location(5) gradient_place: vec4f,
    @if(paints) @location(6) gradient_form: vec4f,
    @if(lit) @location(7) exposed: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, center: Center, quad: Quad) -> Varyings {
    var out: Varyings;
    let placed = place(center.center, quad);
    var ring = quad.words.w;
    @if(paints) if kind_of(quad) > PAINTED {
        ring = detail_at(quad.words.w).z;
    }
    let cover = cover_corner(placed, quad, ring, index);
    @if(paints) if kind_of(quad) > PAINTED {
        let gradient = gradient_at(quad.words.w, cover.fraction);
        out.gradient_place = gradient.place;
        out.gradient_form = gradient.form;
    }
    out.clip = clip_from_pixel(cover.corner);
    @if(lit) {
        out.exposed = exposed_at(cover.corner, exposure_of(quad));
    }
    out.color = placed.color;
    out.place = cover.place;
    out.form = cover.form;
    out.bounds = cover.bounds;
    @if(!paths) {
        out.code = cover.code.x;
    }
    @if(paths) {
        out.code = cover.code;
    }
    return out;
}

@fragment
fn fragment(
    @location(0) color: vec4f,
    @location(1) where_in: vec4f,
    @location(2) form: vec4f,
    @location(3) bounds: vec4f,
    @if(!paths) @location(4) code: f32,
    @if(paths) @location(4) code: vec4f,
    @if(paints) @location(5) gradient_place: vec4f,
    @if(paints) @location(6) gradient_form: vec4f,
    @if(lit) @location(7) exposed: vec4f,
) -> @location(0) vec4f {
    @if(!paints) var paint = color;
    @if(paints) var paint = color * gradient_color(gradient_place, gradient_form);
    @if(lit) {
        chain();
        paint = lighten(paint, vec4f(1.0), vec3f(0.0), LEVEL_GROUND, exposed, view.lighting);
    }
    return paint * coverage_of(where_in, form, bounds, vec4f(code));
}
