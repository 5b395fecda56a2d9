//! A configuration that has been checked, with what follows from it.

use glam::{DVec2, dvec2};

use super::value::MAX_LIST;
use super::zone::Nest;
use super::{Bounds, Curves, EmitterConfig, MAX_PARTICLES, Placement, Tint, Value, Zone};
use crate::{Result, SceneError};

/// The range of a number, and what is said of one outside it.
type Limits = (f64, f64, &'static str);

const ANY: Limits = (-1e9, 1e9, "must lie within a billion of zero");
/// These reach the GPU as half floats.
const MODEST: Limits = (-3e4, 3e4, "must lie within 30,000 of zero");
const POSITIVE: Limits = (0.0, 1e9, "must be from 0 to a billion");
const SECONDS: Limits = (0.0, 3600.0, "must be from 0 to 3,600 seconds");
const DRAG: Limits = (0.0, 60.0, "must be from 0 to 60");

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub config: EmitterConfig,
    pub curves: Curves,
    pub nests: Vec<Nest>,
    /// The most seconds from a particle's beat to its end.
    pub longest: f64,
    /// Whether the forces on a particle or its limits change over its life.
    pub is_steered: bool,
    /// Whether positions have no closed form.
    pub is_simulated: bool,
}

fn refuse<T>(field: &'static str, problem: &'static str) -> Result<T> {
    Err(SceneError::Emitter { field, problem })
}

fn check_number(field: &'static str, number: f64, (low, high, problem): Limits) -> Result<()> {
    if (low..=high).contains(&number) { Ok(()) } else { refuse(field, problem) }
}

/// Returns the most that it can be.
fn check_value(field: &'static str, value: &Value, limits: Limits) -> Result<f64> {
    let [least, most] = value.extremes().or_else(|problem| refuse(field, problem))?;
    check_number(field, least, limits).and(check_number(field, most, limits)).and(Ok(most))
}

fn check_drawn_once(field: &'static str, value: &Value, limits: Limits) -> Result<f64> {
    if value.changes_over_life() {
        return refuse(field, "is drawn once, so it cannot change over life");
    }
    check_value(field, value, limits)
}

impl Recipe {
    /// What it has in common with `old` is not worked out again.
    pub fn new(config: EmitterConfig, old: Option<&Self>) -> Result<Self> {
        check_values(&config)?;
        check_regions(&config)?;
        let longest = check_drawn_once("lifespan", &config.lifespan, SECONDS)?
            + check_drawn_once("delay", &config.delay, SECONDS)?
            + check_drawn_once("hold", &config.hold, SECONDS)?;
        check_flow(&config, longest)?;

        let EmitterConfig { move_to_x, move_to_y, max_velocity_x, max_velocity_y, .. } = &config;
        let steering = [move_to_x, move_to_y, max_velocity_x, max_velocity_y].into_iter().flatten();
        let is_steered = (steering.chain([&config.acceleration_x, &config.acceleration_y, &config.bounce]))
            .any(Value::changes_over_life);
        let is_simulated = is_steered
            || max_velocity_x.is_some()
            || max_velocity_y.is_some()
            || config.bounds != Bounds::default()
            || !config.wells.is_empty()
            || !config.death_zones.is_empty();
        let curves = old.filter(|old| Curves::are_alike(&old.config, &config)).map(|old| old.curves.clone());
        let curves = curves.unwrap_or_else(|| Curves::new(&config));
        let nests = config.zones.iter().map(Nest::new).collect();
        Ok(Self { config, curves, nests, longest, is_steered, is_simulated })
    }

    pub fn gravity(&self) -> DVec2 {
        dvec2(self.config.gravity_x, self.config.gravity_y)
    }
}

fn check_values(config: &EmitterConfig) -> Result<()> {
    for (field, value) in [
        ("angle", &config.angle),
        ("speed", &config.speed),
        ("velocityX", &config.velocity_x),
        ("velocityY", &config.velocity_y),
    ] {
        check_drawn_once(field, value, ANY)?;
    }
    let offset_limits = |value: &Value| if matches!(value, Value::Tween { .. }) { MODEST } else { ANY };
    for (field, value, limits) in [
        ("x", Some(&config.x), offset_limits(&config.x)),
        ("y", Some(&config.y), offset_limits(&config.y)),
        ("moveToX", config.move_to_x.as_ref(), ANY),
        ("moveToY", config.move_to_y.as_ref(), ANY),
        ("accelerationX", Some(&config.acceleration_x), ANY),
        ("accelerationY", Some(&config.acceleration_y), ANY),
        ("maxVelocityX", config.max_velocity_x.as_ref(), POSITIVE),
        ("maxVelocityY", config.max_velocity_y.as_ref(), POSITIVE),
        ("bounce", Some(&config.bounce), POSITIVE),
        ("rotation", Some(&config.rotation), MODEST),
        ("scale", Some(&config.scale), MODEST),
        ("scaleX", config.scale_x.as_ref(), MODEST),
        ("scaleY", config.scale_y.as_ref(), MODEST),
        ("alpha", Some(&config.alpha), MODEST),
    ] {
        value.map_or(Ok(0.0), |value| check_value(field, value, limits))?;
    }
    check_number("gravityX", config.gravity_x, ANY)?;
    check_number("gravityY", config.gravity_y, ANY)?;
    check_number("drag", config.drag, DRAG)?;
    match &config.tint {
        Tint::Pick(colors) if !(1..=MAX_LIST).contains(&colors.len()) => {
            refuse("tint", "must list from 1 to 256 colours")
        }
        _ => Ok(()),
    }
}

fn check_regions(config: &EmitterConfig) -> Result<()> {
    for (field, len) in [
        ("colors", config.colors.len()),
        ("zones", config.zones.len()),
        ("deathZones", config.death_zones.len()),
        ("wells", config.wells.len()),
    ] {
        if len > MAX_LIST {
            return refuse(field, "must list at most 256");
        }
    }
    for zone in &config.zones {
        zone.shape.check().or_else(|problem| refuse("zones", problem))?;
        match zone.placement {
            _ if zone.turn == 0 => refuse("zones", "must each have a turn of at least 1"),
            Placement::Points(0) => refuse("zones", "must have at least one point"),
            Placement::Spacing(gap) if !(gap > 0.0 && gap.is_finite()) => {
                refuse("zones", "must have a spacing above zero")
            }
            Placement::Inside | Placement::Edge if zone.yoyo => {
                refuse("zones", "must have points or a spacing to yoyo")
            }
            _ => Ok(()),
        }?;
    }
    for zone in &config.death_zones {
        zone.shape.check().or_else(|problem| refuse("deathZones", problem))?;
        if let Zone::Path(_) = zone.shape {
            return refuse("deathZones", "cannot be paths, which have no inside");
        }
    }
    for well in &config.wells {
        [well.x, well.y, well.strength]
            .into_iter()
            .try_for_each(|number| check_number("wells", number, ANY))?;
        check_number("wells", well.radius, (1e-6, 1e9, "must have a radius above zero"))?;
    }
    let Bounds { left, top, right, bottom } = config.bounds;
    [left, top, right, bottom]
        .into_iter()
        .flatten()
        .try_for_each(|wall| check_number("bounds", wall, ANY))?;
    let is_inside_out =
        |near: Option<f64>, far: Option<f64>| near.zip(far).is_some_and(|(near, far)| near > far);
    if is_inside_out(left, right) || is_inside_out(top, bottom) {
        return refuse("bounds", "must not be inside out");
    }
    Ok(())
}

/// Refuses a flow that would outgrow an emitter, or keep it busy with births that it turns away.
fn check_flow(config: &EmitterConfig, longest: f64) -> Result<()> {
    check_number("rate", config.rate, (0.0, 1e6, "must be from 0 to a million"))?;
    check_number("prewarm", config.prewarm, POSITIVE)?;
    check_number("duration", config.duration.unwrap_or(0.0), POSITIVE)?;
    let quantity = check_drawn_once("quantity", &config.quantity, (0.0, 1e6, "must be from 0 to a million"))?;
    let beats = (config.rate * longest.min(config.duration.unwrap_or(f64::MAX))).ceil();
    let allowance = if config.max_alive.is_some() { 16.0 } else { 1.0 };
    let most = (beats * quantity).min(config.stop_after.map_or(f64::MAX, f64::from));
    if most > MAX_PARTICLES as f64 * allowance
        || beats.max(config.rate * quantity) > 16.0 * MAX_PARTICLES as f64
    {
        return Err(SceneError::TooMany {
            what: "particles at once (rate × quantity × lifespan)",
            limit: MAX_PARTICLES,
        });
    }
    Ok(())
}
