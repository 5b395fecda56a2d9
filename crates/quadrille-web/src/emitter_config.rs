//! Reads an emitter's configuration. `web/src/particles/config-shape.ts` writes it, in this order.

use quadrille::*;

use crate::wire::{Cursor, Wire, take_ease, take_list};

pub fn take_config(next: &mut Cursor) -> EmitterConfig {
    /// Each field comes after whether it is there. All are named, so a new one cannot be forgotten.
    macro_rules! fields {
        ($($field:ident: $take:expr,)*) => {{
            let defaults = EmitterConfig::default();
            EmitterConfig { $($field: if bool::take(next) { $take(next) } else { defaults.$field }),* }
        }};
    }
    fn some<T>(take: fn(&mut Cursor) -> T) -> impl Fn(&mut Cursor) -> Option<T> {
        move |next| Some(take(next))
    }
    fn list<T>(take: fn(&mut Cursor) -> T) -> impl Fn(&mut Cursor) -> Vec<T> {
        move |next| take_list(next, take)
    }
    fields! {
        seed: some(Wire::take),
        rate: Wire::take,
        quantity: value,
        duration: some(Wire::take),
        stop_after: some(Wire::take),
        max_alive: some(Wire::take),
        prewarm: Wire::take,
        zones: list(emit_zone),
        lifespan: value,
        delay: value,
        hold: value,
        angle: value,
        speed: value,
        velocity_x: value,
        velocity_y: value,
        tint: tint,
        reel_turn: Wire::take,
        x: value,
        y: value,
        move_to_x: some(value),
        move_to_y: some(value),
        acceleration_x: value,
        acceleration_y: value,
        max_velocity_x: some(value),
        max_velocity_y: some(value),
        bounce: value,
        rotation: value,
        scale: value,
        scale_x: some(value),
        scale_y: some(value),
        alpha: value,
        colors: list(Wire::take),
        color_ease: take_ease,
        gravity_x: Wire::take,
        gravity_y: Wire::take,
        drag: Wire::take,
        bounds: Wire::take,
        wells: list(Wire::take),
        death_zones: list(death_zone),
        align: Wire::take,
        playing: Wire::take,
        order: Wire::take,
        tint_mode: Wire::take,
    }
}

fn value(next: &mut Cursor) -> Value {
    match u32::take(next) {
        0 => Value::Fixed(Wire::take(next)),
        1 => Value::Pick(take_list(next, Wire::take)),
        2 => Value::Random { min: Wire::take(next), max: Wire::take(next), integer: Wire::take(next) },
        3 => Value::Stepped {
            start: Wire::take(next),
            end: Wire::take(next),
            steps: Wire::take(next),
            yoyo: Wire::take(next),
        },
        4 => Value::eased(value(next), value(next), take_ease(next)),
        _ => Value::Keys {
            keys: take_list(next, Wire::take),
            interpolation: Wire::take(next),
            ease: take_ease(next),
        },
    }
}

fn tint(next: &mut Cursor) -> Tint {
    match u32::take(next) {
        0 => Tint::Fixed(Wire::take(next)),
        1 => Tint::Pick(take_list(next, Wire::take)),
        _ => Tint::Random { min: Wire::take(next), max: Wire::take(next) },
    }
}

fn zone(next: &mut Cursor) -> Zone {
    let kind = u32::take(next);
    let mut number = || f64::take(next);
    match kind {
        0 => Zone::Rect { x: number(), y: number(), width: number(), height: number() },
        1 => Zone::Circle { x: number(), y: number(), radius: number() },
        2 => Zone::Ellipse { x: number(), y: number(), radius_x: number(), radius_y: number() },
        3 => Zone::Polygon(take_list(next, Wire::take)),
        _ => Zone::Path(take_list(next, Wire::take)),
    }
}

fn emit_zone(next: &mut Cursor) -> EmitZone {
    let shape = zone(next);
    let placement = match u32::take(next) {
        0 => Placement::Inside,
        1 => Placement::Edge,
        2 => Placement::Points(Wire::take(next)),
        _ => Placement::Spacing(Wire::take(next)),
    };
    EmitZone { shape, placement, yoyo: Wire::take(next), turn: Wire::take(next) }
}

fn death_zone(next: &mut Cursor) -> DeathZone {
    DeathZone { shape: zone(next), on_leave: Wire::take(next) }
}
