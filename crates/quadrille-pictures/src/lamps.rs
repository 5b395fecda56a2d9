//! The lighting formula of the manual, and shadows by casting rays.

use std::f64::consts::PI;

use glam::{DMat2, DVec3, Vec3, Vec3Swizzles};

use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub light: Light,
    pub position: DVec2,
    pub rotation: f64,
}

impl Lamp {
    pub fn new(light: Light, x: f64, y: f64) -> Self {
        Self { light, position: dvec2(x, y), rotation: 0.0 }
    }

    pub fn turned(self, rotation: f64) -> Self {
        Self { rotation, ..self }
    }

    pub fn add_to(&self, scene: &mut Scene) -> NodeId<Light> {
        scene.add(self.light).set_position(self.position.x, self.position.y).set_rotation(self.rotation).id()
    }

    /// The way to it from a point, and how much of it arrives. That is NaN on the hard edge of a cone.
    fn seen_from(&self, point: DVec2) -> (DVec3, f64) {
        let (Light { kind, radius, .. }, way) = (self.light, DVec2::from_angle(self.rotation));
        let to_lamp = (self.position - point).extend(self.light.actual_height());
        let falloff = (1.0 - to_lamp.length_squared() / (radius * radius)).max(0.0);
        let share = match kind {
            LightKind::Directional => return ((way * -radius).extend(to_lamp.z).normalize(), 1.0),
            LightKind::Point => 1.0,
            LightKind::Cone { inner, outer } => {
                let (angle, distance) = (way.angle_to(-to_lamp.xy()).abs(), to_lamp.xy().length());
                let outer = if outer > 0.0 { outer } else { inner };
                let [inner, outer] = [inner.min(outer) / 2.0, outer / 2.0];
                match (outer - inner) * distance < 2.0 && (angle - outer).abs() * distance < 3.0 {
                    true if falloff > 0.0 => f64::NAN,
                    _ => smoothstep((angle.cos() - outer.cos()) / (inner.cos() - outer.cos()).max(1e-12)),
                }
            }
        };
        (to_lamp.normalize(), falloff * share)
    }
}

pub fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// What is drawn at a point.
#[derive(Clone, Copy)]
pub struct Matter {
    /// Premultiplied.
    pub color: Vec4,
    pub normal: DVec3,
    pub specular: Vec3,
    pub shininess: f64,
    pub emissive: Vec3,
    pub self_shadow: Option<SelfShadow>,
}

impl Matter {
    pub fn flat(color: Vec4) -> Self {
        Self {
            color,
            normal: DVec3::Z,
            specular: Vec3::ZERO,
            shininess: 1.0,
            emissive: Vec3::ZERO,
            self_shadow: None,
        }
    }

    /// With the normal in a texel of a map whose green points up, on art that is turned or mirrored by `turn`.
    pub fn facing(self, texel: Vec4, turn: DMat2) -> Self {
        let stored = (texel.truncate() * 2.0 - texel.w).as_dvec3();
        Self { normal: (turn * dvec2(stored.x, -stored.y)).extend(stored.z).normalize_or(DVec3::Z), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Rig {
    pub ambient: Color,
    pub lamps: Vec<Lamp>,
}

impl Rig {
    /// Lights of each kind and several colours about the middle of a screen, which nowhere add up to more than white.
    pub fn mixed() -> Self {
        let tinted = |light: Light, color, intensity| Light { color: Color::hex(color), intensity, ..light };
        let lamps = vec![
            Lamp::new(Light { height: Some(14.0), ..tinted(Light::point(45.0), 0xff9040, 0.5) }, 9.3, 13.6),
            Lamp::new(tinted(Light::point(30.0), 0x4080ff, 0.5), 37.5, 35.25),
            Lamp::new(tinted(Light::cone(70.0, 0.3, 1.2), 0x60ff60, 0.4), 50.0, -6.0).turned(2.2),
            Lamp::new(tinted(Light::directional(), 0xffffff, 0.2), 0.0, 0.0).turned(-0.8),
        ];
        Self { ambient: Color::hex(0x202830), lamps }
    }

    /// A scene in which everything is lit by it.
    pub fn scene(&self) -> Result<Scene> {
        let mut scene = Scene::new();
        self.light(&mut scene)?;
        Ok(scene)
    }

    pub fn light(&self, scene: &mut Scene) -> Result<Vec<NodeId<Light>>> {
        scene.set_ambient_light(self.ambient);
        scene.node_mut(scene.root())?.set_lit(true);
        Ok(self.lamps.iter().map(|lamp| lamp.add_to(scene)).collect())
    }

    pub fn shade(&self, point: DVec2, matter: Matter) -> Vec4 {
        self.shade_among(&[], point, matter)
    }

    pub fn shade_among(&self, walls: &[Wall], point: DVec2, matter: Matter) -> Vec4 {
        let Matter { color, normal, .. } = matter;
        let (mut diffuse, mut specular) = (ink(self.ambient).truncate(), Vec3::ZERO);
        for lamp in &self.lamps {
            let (toward, mut share) = lamp.seen_from(point);
            let facing = normal.dot(toward).max(0.0);
            if let Some(SelfShadow { threshold, penumbra }) = matter.self_shadow {
                let brightness = f64::from(color.truncate().element_sum() / 3.0 / color.w.max(1e-4));
                share *= smoothstep((facing - 1.0 + brightness / threshold) / penumbra);
            }
            if lamp.light.shadows && share > 0.0 {
                share *= lamp.shown_to(point, walls);
            }
            let arriving = ink(lamp.light.color).truncate() * (lamp.light.intensity * share) as f32;
            let highlight = normal.dot((toward + DVec3::Z).normalize()).max(0.0).powf(matter.shininess);
            diffuse += arriving * facing as f32;
            specular += arriving * (highlight * (facing * 8.0).min(1.0)) as f32;
        }
        let lit = color.truncate() * diffuse.max(Vec3::ZERO)
            + (matter.specular * specular + matter.emissive) * color.w;
        if diffuse.is_nan() { ANY } else { lit.min(Vec3::splat(color.w)).extend(color.w) }
    }
}

/// Something that rays can hit.
#[derive(Clone, Debug)]
pub enum Wall {
    Disc(DVec2, f64),
    /// Convex polygons that count as one shape, of which any that holds the light is left out.
    Solid(Vec<Vec<DVec2>>),
    Line(DVec2, DVec2),
}

impl Wall {
    /// The fraction of the way from `from` to `to` at which a ray last leaves it, if it does before it ends.
    fn exit(&self, lamp: DVec2, from: DVec2, to: DVec2) -> Option<f64> {
        let way = to - from;
        let exit = match self {
            &Self::Disc(center, radius) => {
                let nearest = (center - from).dot(way) / way.length_squared();
                let half =
                    (radius * radius - center.distance_squared(from + way * nearest)).sqrt() / way.length();
                (lamp.distance(center) >= radius).then_some(nearest + half)?
            }
            &Self::Line(start, end) => {
                let along = (start - from).perp_dot(way) / way.perp_dot(end - start);
                (0.0..=1.0)
                    .contains(&along)
                    .then(|| (start - from).perp_dot(end - start) / way.perp_dot(end - start))?
            }
            Self::Solid(parts) => {
                let solid = || parts.iter().filter(|part| span_within(part, lamp, DVec2::ZERO).is_none());
                let spans: Vec<_> = solid().filter_map(|part| span_within(part, from, way)).collect();
                let is_bare =
                    |end: &f64| !spans.iter().any(|&(first, last)| first < end + 1e-9 && last > end + 1e-9);
                spans.iter().map(|span| span.1).filter(|&end| end < 1.0).filter(is_bare).reduce(f64::max)?
            }
        };
        (exit > 0.0 && exit < 1.0).then_some(exit)
    }
}

/// The fractions of a way between which it is inside a clockwise convex polygon.
fn span_within(corners: &[DVec2], from: DVec2, way: DVec2) -> Option<(f64, f64)> {
    let (mut first, mut last) = (f64::MIN, f64::MAX);
    for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        match ((end - start).perp_dot(from - start), (end - start).perp_dot(way)) {
            (depth, 0.0) if depth < 0.0 => return None,
            (_, 0.0) => {}
            (depth, rate) if rate > 0.0 => first = first.max(-depth / rate),
            (depth, rate) => last = last.min(-depth / rate),
        }
    }
    (first < last).then_some((first, last))
}

impl Lamp {
    /// The share of the lamp's disc that a point sees.
    fn shown_to(&self, point: DVec2, walls: &[Wall]) -> f64 {
        let (Light { kind, radius, softness, .. }, way) = (self.light, DVec2::from_angle(self.rotation));
        let is_sun = kind == LightKind::Directional;
        let (lamp, rays) =
            (if is_sun { point - way * radius } else { self.position }, if softness > 0.0 { 64 } else { 1 });
        let (mut shown, mut all) = (0.0, 0.0);
        for across in (0..rays).map(|ray| (f64::from(ray) + 0.5) / f64::from(rays) * 2.0 - 1.0) {
            let (from, weight) = (
                lamp + (lamp - point).normalize().perp() * softness * across,
                (1.0 - across * across).sqrt(),
            );
            let inside = if is_sun { DVec2::splat(1e9) } else { lamp };
            let exit = walls.iter().filter_map(|wall| wall.exit(inside, from, point)).reduce(f64::max);
            // The sun's shadows fade over the second half of their length.
            shown += weight * exit.map_or(1.0, |exit| if is_sun { (1.0 - 2.0 * exit).max(0.0) } else { 0.0 });
            all += weight;
        }
        shown / all
    }
}

/// A normal map of gentle hills, which no turn or flip gives back. Its green points up.
pub fn hills(width: u32, height: u32) -> Picture {
    art::paint(width, height, |x, y| {
        let [x, y] =
            [f64::from(x) / f64::from(width), f64::from(y) / f64::from(height)].map(|share| share * 2.0 * PI);
        let normal = DVec3::new(0.4 + 0.4 * (x + 0.4).sin(), 0.6 * (y + 1.0).sin() - 0.3, 1.0).normalize();
        Color::from_floats((normal * 0.5 + 0.5).as_vec3().extend(1.0).into())
    })
}
