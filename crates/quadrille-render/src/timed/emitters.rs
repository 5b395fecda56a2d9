//! One camera's emitters.
//!
//! Neighbours in the order of drawing share a draw, through one list of ids that is written each frame. A
//! large emitter has a draw and a list of its own, to which births are only appended.

use glam::DAffine2;
use quadrille_scene::display::{EmitterReader, Version};
use quadrille_scene::{BlendMode, NodeId, ParticleOrder, Playing, TintMode};

use super::births::{Pool, curve_entries, record, ticks};
use super::catalog::{Catalog, Footage, Lease, want_levels};
use super::listing::Listing;
use super::{Call, HEAD_ENTRIES, NONE, Props, Sighting, Turn};
use crate::builder::Builder;
use crate::mirror::{BufferCopy, Entry, Mirror};
use crate::plan::{BufferSlice, BufferUsage};
use crate::sprites::{Key, Tier, space_entries};
use crate::textures::Textures;

/// From this many particles on, listing them each frame costs more than a draw does.
const WORTH_A_DRAW: usize = 4096;
/// The pool is given up once it has been nearly empty for this many frames.
const IDLE_FRAMES: u32 = 120;

#[derive(Default)]
pub(super) struct Emitters {
    /// By the number that records know each by.
    seen: Vec<Option<SeenEmitter>>,
    /// By the slot of a node, the number that it last had.
    numbers: Vec<u32>,
    heads: Vec<[Entry; HEAD_ENTRIES]>,
    pool: Pool,
    catalog: Catalog,
    listing: Listing,
    ids: Mirror<u32>,
    buffer: BufferCopy,
    /// Whether the next emitter may join the last call.
    pub is_call_open: bool,
    idle_frames: u32,
}

struct SeenEmitter {
    node: NodeId,
    is_shown: bool,
    /// From `head` on, the pool's slot for each birth.
    slots: Mirror<u32>,
    head: usize,
    /// The serial number of the birth at `head`, and the version that it is from.
    first: (u64, Version),
    buffer: BufferCopy,
    reels: Body,
    curves: Body,
    /// For each reel, and for all of them.
    footages: Vec<Footage>,
    footage: Footage,
    has_levels: bool,
}

#[derive(Default)]
struct Body {
    version: Version,
    entry: u32,
    lease: Lease,
}

impl Emitters {
    pub fn show(
        &mut self,
        emitter: EmitterReader<'_>,
        sighting: &Sighting,
        turn: Turn,
        calls: &mut Vec<Call>,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        if !emitter.reach().is_some_and(|reach| reach.touches(&sighting.lookout.region)) {
            return;
        }
        let number = self.number_of(sighting.node);
        let Some(seen) = &mut self.seen[number] else { return };
        seen.is_shown = true;
        seen.follow_bodies(emitter, &mut self.catalog, textures, builder);
        seen.follow_births(emitter, number as u32, &mut self.pool, builder);
        self.heads[number] = seen.head_entries(emitter, sighting);
        let (tier, slots) = (seen.tier(emitter, sighting, textures), seen.head..seen.slots.len());
        let light_bits = sighting.light_bits;
        let key = |binding| Key::new(binding, sighting.blend, tier).lit_by(light_bits);

        let is_plain_list = !emitter.is_simulated() && emitter.config().order == ParticleOrder::Newest;
        if let ([binding], true) = (&seen.footage.bindings[..], is_plain_list && slots.len() >= WORTH_A_DRAW)
        {
            seen.buffer.follow(&mut seen.slots, BufferUsage::Instances, builder);
            calls.push(Call {
                turn: turn.index,
                key: key(*binding),
                light_bits,
                instances: slots,
                ids: seen.buffer.slice::<u32>(0),
                props: None,
            });
            return;
        }
        let start = self.listing.ids.len();
        self.listing.add(emitter, &seen.slots[slots], &seen.footages, &seen.footage);
        for (binding, stretch) in self.listing.stretches.drain(..) {
            let instances = start + stretch.start..start + stretch.end;
            let call =
                Call { turn: turn.index, key: key(binding), light_bits, instances, ids: None, props: None };
            if !(self.is_call_open && calls.last_mut().is_some_and(|last| last.absorb(&call))) {
                calls.push(call);
            }
            self.is_call_open = true;
        }
    }

    /// Forgets the emitters that were not in view, and uploads what changed.
    pub fn end(&mut self, builder: &mut Builder) -> (Option<BufferSlice>, Props) {
        for place in &mut self.seen {
            if let Some(mut seen) = place.take_if(|seen| !std::mem::take(&mut seen.is_shown)) {
                self.pool.release(&seen.slots[seen.head..]);
                [&mut seen.reels, &mut seen.curves]
                    .into_iter()
                    .for_each(|body| self.catalog.release(&mut body.lease));
                seen.buffer.free(builder);
            }
        }
        if self.heads.is_empty() {
            return Default::default();
        }
        let (Listing { ids, states, states_used, .. }, first_head) =
            (&mut self.listing, self.catalog.first_head);
        let states = &states[..std::mem::take(states_used)];
        let first_state = first_head + self.heads.len() * HEAD_ENTRIES;
        self.catalog.table.entries.update(first_head, self.heads.as_flattened());
        self.catalog.table.entries.update(first_state, states);
        if !states.is_empty() {
            ids.iter_mut().for_each(|id| *id += (*id >> 31) * first_state as u32);
        }
        self.ids.update(0, ids);
        ids.clear();
        self.buffer.follow(&mut self.ids, BufferUsage::Instances, builder);
        self.pool.table.flush(builder);
        self.catalog.table.flush(builder);
        let (records, catalog) = (self.pool.table.texture(), self.catalog.table.texture());
        (self.buffer.slice::<u32>(0), Props { records, catalog, first_head, layer: None })
    }

    /// Starts again if most of the memory that it holds is idle.
    pub fn begin(&mut self, builder: &mut Builder) {
        self.idle_frames = if self.pool.is_wasteful() { self.idle_frames + 1 } else { 0 };
        if self.idle_frames > IDLE_FRAMES {
            self.free(builder);
        }
    }

    pub fn free(&mut self, builder: &mut Builder) {
        let mut old = std::mem::take(self);
        old.seen.iter_mut().flatten().for_each(|seen| seen.buffer.free(builder));
        old.pool.table.free(builder);
        old.catalog.table.free(builder);
        old.buffer.free(builder);
    }

    fn number_of(&mut self, node: NodeId) -> usize {
        let slot = node.slot() as usize;
        self.numbers.resize(self.numbers.len().max(slot + 1), NONE);
        let last = self.numbers[slot] as usize;
        if matches!(self.seen.get(last), Some(Some(seen)) if seen.node == node) {
            return last;
        }
        let number = self.seen.iter().position(Option::is_none).unwrap_or_else(|| {
            self.seen.push(None);
            self.heads.push(Default::default());
            self.seen.len() - 1
        });
        (self.seen[number], self.numbers[slot]) = (Some(SeenEmitter::new(node)), number as u32);
        number
    }
}

impl SeenEmitter {
    fn new(node: NodeId) -> Self {
        let (slots, first, buffer, reels, curves, footages, footage) = Default::default();
        Self {
            node,
            is_shown: false,
            slots,
            head: 0,
            first,
            buffer,
            reels,
            curves,
            footages,
            footage,
            has_levels: false,
        }
    }

    fn follow_bodies(
        &mut self,
        emitter: EmitterReader<'_>,
        catalog: &mut Catalog,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let ((reels, version), curves) = (emitter.reels(), emitter.curves());
        if std::mem::replace(&mut self.reels.version, version) != version {
            let lease = &mut self.reels.lease;
            catalog.release(lease);
            let shots: Vec<[Entry; 2]>;
            (shots, self.footages) =
                reels.iter().map(|reel| catalog.store_reel(reel, None, lease, textures, builder)).unzip();
            (self.reels.entry, self.footage, self.has_levels) =
                (catalog.store(shots.as_flattened(), lease), Footage::default(), false);
            self.footages.iter().for_each(|footage| self.footage.join(footage));
        }
        if std::mem::replace(&mut self.curves.version, curves.version) != curves.version {
            catalog.release(&mut self.curves.lease);
            let entries: Vec<_> = curves.samples.iter().flat_map(curve_entries).collect();
            self.curves.entry =
                if entries.is_empty() { NONE } else { catalog.store(&entries, &mut self.curves.lease) };
        }
    }

    fn follow_births(
        &mut self,
        emitter: EmitterReader<'_>,
        number: u32,
        pool: &mut Pool,
        builder: &mut Builder,
    ) {
        let (old, new) = (std::mem::replace(&mut self.first, emitter.first()), emitter.first());
        let buried = if old.1 == new.1 { new.0 - old.0 } else { u64::MAX };
        let buried = buried.min((self.slots.len() - self.head) as u64) as usize;
        pool.release(&self.slots[self.head..self.head + buried]);
        self.head += buried;
        let kept = self.slots.len() - self.head;
        if self.head > kept {
            let len = self.slots.len();
            self.slots.edit(0..len).copy_within(self.head.., 0);
            self.head = 0;
        }
        let added = pool.reserve(emitter.births().len() - kept, builder);
        let (start, drag, time) = (self.head + kept, emitter.config().drag, emitter.time());
        self.slots.resize(start + added);
        for (slot, birth) in
            self.slots.edit(start..start + added).iter_mut().zip(emitter.births().range(kept..))
        {
            *slot = pool.insert(record(birth, number, drag, time));
        }
    }

    fn head_entries(&self, emitter: EmitterReader<'_>, sighting: &Sighting) -> [Entry; HEAD_ENTRIES] {
        let pixel_from_offset = sighting.pixel_from_local * DAffine2::from_translation(emitter.anchor());
        let ([linear, mut placement], config) =
            (space_entries(&pixel_from_offset, sighting.color, sighting.snaps), emitter.config());
        let flags = [
            sighting.blend == BlendMode::Add,
            config.align,
            config.playing == Playing::Once,
            config.playing == Playing::Life,
            sighting.light_bits.is_lit(),
        ];
        placement[3] |= flags.into_iter().zip(1..).map(|(flag, bit)| u32::from(flag) << bit).sum::<u32>()
            | (config.tint_mode as u32) << 8;
        [
            linear,
            placement,
            [ticks(emitter.time()), (config.drag as f32).to_bits(), self.reels.entry, self.curves.entry],
        ]
    }

    /// The place of its shader among the particles', as a tier. It asks for any levels that it needs.
    fn tier(&mut self, emitter: EmitterReader<'_>, sighting: &Sighting, textures: &mut Textures) -> Tier {
        const RANKS: [Tier; 4] = [Tier::Plain, Tier::Smooth, Tier::Minified, Tier::Full];
        let (demands, lens) = (emitter.demands(), sighting.lens());
        let is_minified = self.footage.is_minified(&demands, &lens);
        if is_minified && !std::mem::replace(&mut self.has_levels, true) {
            emitter.reels().0.iter().for_each(|reel| want_levels(reel, textures));
        }
        let needs = [
            true,
            is_minified,
            !self.footage.is_plain(&demands, &lens),
            emitter.config().tint_mode != TintMode::Multiply,
        ];
        RANKS[needs.iter().rposition(|&is_needed| is_needed).unwrap_or(0)]
    }
}
