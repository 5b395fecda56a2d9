//! The filters that are [programs](quadrille_scene::shading). Nothing here knows one from another.

use glam::{DVec2, IVec2, Vec2, Vec4};
use quadrille_scene::shading::{Geometry, Inputs, Reads, Shading, Snippet, Stage, evaluate};

use super::blends::stretched;
use super::lookups::place_textures;
use super::{Turn, Way};
use crate::PlanError;
use crate::effects::area::{Area, Frame};
use crate::effects::blur::{Blurring, FINE, Gaussian};
use crate::effects::chain::Chain;
use crate::effects::graph::View;
use crate::effects::join::{COMMON_PARAMETERS, OWN_PARAMETERS};
use crate::effects::segment::Step;

type Parameters = [Vec4; OWN_PARAMETERS + COMMON_PARAMETERS];

pub(super) fn follow(shading: &Shading, frame: &Frame, way: Way, area: Area) -> Area {
    let (footprint, is_forward) = (shading.footprint(frame.size()), way == Way::Forward);
    let reach = frame.linear.abs() * footprint.reach.as_vec2();
    // A filtered read takes in one more pixel.
    let slack = f32::from(!shading.program().is_per_pixel());
    let grown = area.grown(Area::touching(Vec2::NEG_ONE, reach + slack).max.max(IVec2::ZERO));
    let to_pixel = |place: DVec2| frame.pixel_from_point.translation + frame.linear * place.as_vec2();
    let mut area = match footprint.toward.filter(|_| !is_forward).map(to_pixel) {
        Some(target) => {
            grown.within(&area.union(&Area::touching(target - 1.0, target + 1.0)).grown(IVec2::ONE))
        }
        None => grown,
    };
    if footprint.mixes.has_area() {
        let center = to_pixel(footprint.mixes.center());
        let reach = frame.linear.abs() * footprint.mixes.size().as_vec2() / 2.0 + slack;
        let mixed = Area::touching(center - reach, center + reach);
        if !mixed.within(&area).is_empty() {
            area = area.union(&mixed);
        }
    }
    if footprint.fills && is_forward {
        area = area.union(&frame.area());
    }
    if footprint.clamps { area.within(&frame.area()) } else { area }
}

pub(super) fn shaded(shading: &Shading, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let (program, mut inputs) = (shading.program(), shading.inputs(chain.frame.size()));
    let Some((last @ Stage { snippet: Some(snippet), .. }, earlier)) = program.stages().split_last() else {
        return;
    };
    let footprint = program.footprint(&inputs).filter(|_| turn.is_on && !chain.frame.is_none());
    let within = footprint.filter(|footprint| footprint.clamps).map(|_| chain.frame.area());
    if footprint.is_some() && program.is_animated() {
        chain.shop.graph.time = Some(chain.shop.time);
    }
    inputs.set(Geometry::Time, &[chain.shop.time]);

    let state = if footprint.is_some() { texel_of(last, &mut inputs, chain) } else { 0.0 };
    if state < 0.0 {
        chain.shop.builder.report(PlanError::UnfitTexture { filter: snippet.name });
    }
    let (is_on, mut other) = (state > 0.0, None);
    if !earlier.is_empty() {
        chain.close();
        other =
            is_on.then(|| chain.settle().view).map(|view| within.map_or(view, |area| view.clamped_to(&area)));
        for stage in earlier {
            other = run(stage, other, &mut inputs, turn, chain).or(other);
            inputs.set(Geometry::PriorTexel, &[other.map_or(1.0, |view| view.scale.x.recip().into())]);
        }
        if !snippet.uses_other {
            chain.picture.view = other.take().unwrap_or(chain.picture.view);
        }
    } else if is_on && snippet.looks_up {
        other = place_textures(&mut inputs, turn.shot, chain);
    } else if is_on && snippet.uses_other {
        other = Some(stretched(inputs.textures().first().copied().flatten(), turn, chain));
    }

    let (parameters, count) = parameters_of(last, snippet, 1.0, &mut inputs, &chain.frame);
    let other = other.map(|view| (view, 0.0));
    chain.add(&Step { other, ..Step::of(snippet, &parameters[..count], is_on) });
    chain.grow(turn.bounds);
    chain.shop.graph.adds_light |= is_on;
    if let Some(area) = within.filter(|_| is_on && snippet.reads != Reads::Own) {
        chain.picture.view = chain.picture.view.clamped_to(&area);
    }
    // What is clamped goes on past the frame, and so does a texture that is read straight.
    chain.picture.has_rim &=
        !is_on || within.is_none() && footprint.is_some_and(|footprint| !footprint.fills);
}

/// Draws a stage that is not the last, unless it is passed over or has no `source`.
fn run(
    stage: &Stage,
    source: Option<View>,
    inputs: &mut Inputs<'_>,
    turn: &Turn,
    chain: &mut Chain<'_, '_>,
) -> Option<View> {
    let texel = texel_of(stage, inputs, chain);
    let (source, area) = (source.filter(|_| texel > 0.0), chain.need.within(&turn.bounds));
    let Some(snippet) = stage.snippet else {
        chain.foresee_blur();
        let [x, y, ..] = evaluate(stage.parameters, inputs);
        let (gaussian, anchor) = (Gaussian::new(DVec2::new(x, y), &chain.frame.linear), chain.anchor());
        let (input, output) = (area.grown(IVec2::ONE), area.within(&turn.need));
        return Some(
            chain
                .blur(source?, &Blurring { gaussian, least_texels: FINE, input, output, anchor, band: None }),
        );
    };
    let texel = texel.clamp(1.0, 1024.0);
    let (parameters, count) = parameters_of(stage, snippet, texel, inputs, &chain.frame);
    chain.stage(&Step::of(snippet, &parameters[..count], true), source, &area, texel as f32)
}

fn texel_of(stage: &Stage, inputs: &mut Inputs<'_>, chain: &Chain<'_, '_>) -> f64 {
    measure(&chain.frame, 1.0, inputs);
    evaluate(stage.texel, inputs)[0]
}

/// Returns them with their count.
fn parameters_of(
    stage: &Stage,
    snippet: &Snippet,
    texel: f64,
    inputs: &mut Inputs<'_>,
    frame: &Frame,
) -> (Parameters, usize) {
    measure(frame, texel, inputs);
    let (mut parameters, count) = (Parameters::default(), usize::from(snippet.parameters));
    let numbers: &mut [f32] = bytemuck::cast_slice_mut(&mut parameters[..count]);
    numbers
        .iter_mut()
        .zip(&evaluate(stage.parameters, inputs))
        .for_each(|(number, exact)| *number = *exact as f32);
    parameters[count] = Vec4::from(frame.pixel_from_point.matrix2.to_cols_array()) / texel as f32;
    (parameters, count + usize::from(snippet.reads == Reads::Displaced))
}

/// Tells a filter how its frame lies, for a stage with this many pixels to the side of a texel.
fn measure(frame: &Frame, texel: f64, inputs: &mut Inputs<'_>) {
    let (sides, axes, corner) =
        (frame.pixel_from_point.matrix2, frame.linear, frame.pixel_from_point.translation);
    let density = Vec2::splat(axes.x_axis.length().max(axes.y_axis.length()));
    let pairs = [sides.x_axis, sides.y_axis, corner - corner.floor(), axes.x_axis, axes.y_axis, density];
    let mut numbers = bytemuck::cast::<_, [f32; 12]>(pairs).map(|number| f64::from(number) / texel);
    numbers[11] = texel;
    inputs.set(Geometry::Sides, &numbers);
}
