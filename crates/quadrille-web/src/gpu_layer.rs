//! GPU layers and their motions. `web/src/particles/member.ts` is the other end.
//!
//! A member arrives as pairs of a field and a number, so what is left out costs nothing.

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, encode, no_such_property, take_ease, take_list};

/// Stands for no motion, and for what the package holds no more.
const NOTHING: f64 = f64::NAN;

impl Arena {
    /// A texture comes as its id, and an animation as minus one less its id.
    pub fn reel(&self, code: f64) -> Result<Reel> {
        Ok(if code >= 0.0 {
            self.textures.get(code as u32)?.into()
        } else {
            self.animations.get((-1.0 - code) as u32)?.into()
        })
    }

    #[inline(always)]
    fn assign(&self, member: &mut Member, field: u32, value: f64) -> Result {
        let color = || {
            let [r, g, b, a] = (value as u32).to_le_bytes();
            Color::new(r, g, b, a)
        };
        match field {
            0 => member.reel = self.reel(value)?,
            1 => member.position.x = value as f32,
            2 => member.position.y = value as f32,
            3 => member.rotation = value,
            4 => member.scale = Vec2::splat(value as f32),
            5 => member.scale.x = value as f32,
            6 => member.scale.y = value as f32,
            7 | 8 if value.is_nan() => member.origin = None,
            7 | 8 => member.origin.get_or_insert(Vec2::splat(0.5))[field as usize - 7] = value as f32,
            9 => member.depth = value as f32,
            10 => member.scroll_factor = DVec2::splat(value),
            11 => member.scroll_factor.x = value,
            12 => member.scroll_factor.y = value,
            13 if color().a == u8::MAX => member.tint = Color { a: member.tint.a, ..color() },
            13 => member.tint = color(),
            14 => member.tint = member.tint.with_alpha(value),
            15 => member.ambient = color(),
            16 => member.tint_mode = TintMode::ALL[value as usize],
            17 => member.motion = (!value.is_nan()).then(|| self.motions.get(value as u32)).transpose()?,
            18 => member.start = value,
            19 => member.speed = value,
            20 => member.strength = value,
            21 => member.velocity.x = value,
            22 => member.velocity.y = value,
            corner => member.corners[(corner as usize - 23) % 4] = color(),
        }
        Ok(())
    }

    /// Changes `member`, or else a new one whose reel is the first of the pairs.
    fn take_member(&self, member: Option<Member>, pairs: usize) -> Result<Member> {
        let next = &mut Cursor::default();
        let (mut member, pairs) = match member {
            Some(member) => (member, pairs),
            None => (Member::new(self.reel(<[f64; 2]>::take(next)[1])?), pairs - 1),
        };
        (0..pairs).try_for_each(|_| self.assign(&mut member, u32::take(next), f64::take(next)))?;
        Ok(member)
    }
}

fn member_id(bits: f64) -> MemberId {
    MemberId::from_bits(bits as u64)
}

#[wasm_bindgen]
pub fn create_motion() -> Result<u32> {
    let next = &mut Cursor::default();
    let mut tracks = take_list(next, |next| {
        let (channel, from) = (Channel::take(next), <Option<f64> as Wire>::take(next));
        let [to, duration, delay] = Wire::take(next);
        Track {
            channel,
            from: from.unwrap_or(channel.rest()),
            to,
            duration,
            delay,
            ease: take_ease(next),
            cycle: Wire::take(next),
        }
    });
    if bool::take(next) {
        tracks.extend(Track::flight(Wire::take(next), Wire::take(next)));
    }
    let motion = Motion::new(tracks)?;
    Ok(arena::with(|arena| arena.motions.add(motion)))
}

#[wasm_bindgen]
pub fn release_motion(id: u32) {
    arena::with(|arena| arena.motions.release(id));
}

#[wasm_bindgen]
pub fn create_gpu_layer() -> u32 {
    arena::with(|arena| arena.create(GpuLayer::new()))
}

#[wasm_bindgen]
pub fn add_member(slot: u32, pairs: usize) -> Result<f64> {
    arena::with(|arena| {
        let member = arena.take_member(None, pairs)?;
        Ok(arena.node::<GpuLayer>(slot)?.members_mut().add(&member)?.to_bits() as f64)
    })
}

/// Adds a member for each of `ids`, which it fills. `pairs` give what they share, and `columns` has all
/// their values for each of `fields` in turn. There are `to_come` members in all, with these.
#[wasm_bindgen]
pub fn add_members(
    slot: u32,
    pairs: usize,
    fields: &[u32],
    columns: &[f64],
    ids: &mut [f64],
    to_come: usize,
) -> Result {
    arena::with(|arena| {
        let mut member = arena.take_member(None, pairs)?;
        // Out of its node, the layer can be edited while the arena is read.
        let mut layer = std::mem::take(arena.node::<GpuLayer>(slot)?.members_mut());
        let (count, shared) = (ids.len(), (member.tint.a, member.origin));
        let mut add_all = || {
            layer.reserve(to_come)?;
            for (row, id) in ids.iter_mut().enumerate() {
                (member.tint.a, member.origin) = shared;
                for (column, &field) in fields.iter().enumerate() {
                    arena.assign(&mut member, field, columns[column * count + row])?;
                }
                *id = layer.add(&member)?.to_bits() as f64;
            }
            Ok(())
        };
        let outcome = add_all();
        *arena.node::<GpuLayer>(slot)?.members_mut() = layer;
        outcome
    })
}

#[wasm_bindgen]
pub fn set_member(slot: u32, id: f64, pairs: usize) -> Result {
    arena::with(|arena| {
        let member = arena.node::<GpuLayer>(slot)?.get().members().get(member_id(id))?;
        let member = arena.take_member(Some(member), pairs)?;
        Ok(arena.node::<GpuLayer>(slot)?.members_mut().set(member_id(id), &member)?)
    })
}

#[wasm_bindgen]
pub fn remove_member(slot: u32, id: f64) -> Result {
    arena::with(|arena| Ok(arena.node::<GpuLayer>(slot)?.members_mut().remove(member_id(id))?))
}

#[wasm_bindgen]
pub fn member_ids(slot: u32) -> Result<Vec<f64>> {
    arena::with(|arena| {
        Ok(arena.node::<GpuLayer>(slot)?.get().members().ids().map(|id| id.to_bits() as f64).collect())
    })
}

#[wasm_bindgen]
pub fn pick_member(root: u32, slot: u32, x: f64, y: f64) -> Result<Option<f64>> {
    arena::with(|arena| {
        let layer = arena.id(slot)?;
        Ok(arena.stage(root)?.pick_member(layer, dvec2(x, y))?.map(|id| id.to_bits() as f64))
    })
}

#[wasm_bindgen]
pub enum GpuLayerProperty {
    Size = "size",
    Has = "has",
    Get = "get",
    Pose = "pose",
    MemberAt = "memberAt",
    Clear = "clear",
}

#[wasm_bindgen]
pub fn gpu_layer_property(slot: u32, name: GpuLayerProperty, _: Access) -> Result {
    let next = &mut Cursor::default();
    arena::with(|arena| {
        if let GpuLayerProperty::Clear = name {
            return arena.node::<GpuLayer>(slot).map(|mut node| node.members_mut().clear());
        }
        let layer = arena.scene.node(arena.id::<GpuLayer>(slot)?)?.members();
        match name {
            GpuLayerProperty::Size => encode(layer.len()),
            GpuLayerProperty::Has => encode(layer.contains(member_id(Wire::take(next)))),
            GpuLayerProperty::Get => put_member(&layer.get(member_id(Wire::take(next)))?, arena),
            GpuLayerProperty::Pose => {
                let id = member_id(Wire::take(next));
                let Pose { position, rotation, sway, scale, alpha, tint, frame, .. } =
                    layer.pose(id, Wire::take(next))?;
                encode([position.x, position.y, rotation, sway, scale.x, scale.y, alpha, tint, frame as f64]);
            }
            GpuLayerProperty::MemberAt => {
                encode(layer.member_at(Wire::take(next), Wire::take(next)).map(MemberId::to_bits));
            }
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

fn put_member(member: &Member, arena: &Arena) {
    let out = &mut Cursor::default();
    let reel = match &member.reel {
        Reel::Still(texture) => texture.slot().into(),
        Reel::Animated(animation) => {
            arena.animations.id_of(animation).map_or(NOTHING, |id| -1.0 - f64::from(id))
        }
    };
    let motion =
        member.motion.as_ref().and_then(|motion| arena.motions.id_of(motion)).map_or(NOTHING, f64::from);
    [reel, motion, member.rotation, member.start, member.speed, member.strength].put(out);
    [member.position, member.scale, member.origin.unwrap_or(Vec2::NAN)].put(out);
    [member.scroll_factor, member.velocity].put(out);
    [member.depth, f32::from(member.tint.a) / 255.0].put(out);
    [Color { a: u8::MAX, ..member.tint }, member.ambient].put(out);
    member.tint_mode.put(out);
    member.corners.put(out);
}
