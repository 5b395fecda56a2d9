//! Aseprite's tags and slices, which its JSON and its own files both have.

use glam::{DVec2, I64Vec2, UVec2};

use super::{AtlasData, FrameData, MAX_ANIMATION_STEPS, SliceKey};

/// The name of the animation of every frame, in a file whose frames have durations.
const WHOLE: &str = "all";

pub(super) struct Tag {
    pub name: String,
    /// The numbers of its first and last frames.
    pub span: [u32; 2],
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// How many times it runs through its frames, in either direction. Zero leaves that to the player.
    pub runs: u32,
}

/// A slice's name, and its keys.
pub(super) type Slice = (String, Vec<Key>);

/// A slice, from one frame on. Its lengths are pixels, and its middle and pivot are measured from its corner.
pub(super) struct Key {
    pub first_frame: u32,
    pub bounds: [I64Vec2; 2],
    pub middle: Option<[I64Vec2; 2]>,
    pub pivot: Option<I64Vec2>,
}

impl Tag {
    /// The numbers of the frames that it shows. A ping-pong does not show twice the frame at which it turns.
    fn steps(&self) -> impl ExactSizeIterator<Item = usize> {
        let [first, last] = self.span.map(|frame| frame as usize);
        let (count, runs) = (last - first + 1, self.runs as usize);
        let cycle = if self.is_ping_pong { (2 * count - 2).max(1) } else { count };
        let length = match runs {
            0 => cycle,
            _ if self.is_ping_pong => (count - 1).saturating_mul(runs).saturating_add(1),
            _ => count.saturating_mul(runs),
        };
        (0..length).map(move |step| step % cycle).map(move |step| {
            let along = if step < count { step } else { cycle - step };
            if self.is_reversed { last - along } else { first + along }
        })
    }
}

impl Key {
    /// As much of it as lies on a frame of this size.
    fn within(self, size: UVec2) -> Option<FrameData> {
        let [corner, full] = self.bounds;
        let [start, end] = [corner, corner + full].map(|point| point.clamp(I64Vec2::ZERO, size.into()));
        let kept = (end - start).cmpgt(I64Vec2::ZERO).all().then(|| (end - start).as_uvec2())?;
        let fraction = |point: I64Vec2| (corner + point - start).as_dvec2() / kept.as_dvec2();
        let borders = self.middle.map(|[inner, size]| {
            let sides = [corner + inner - start, end - corner - inner - size];
            let [near, far] = sides.map(|side| side.as_dvec2().max(DVec2::ZERO));
            [near.x, near.y, far.x, far.y]
        });
        let pivot = self.pivot.map(|pivot| fraction(pivot).into());
        Some(FrameData { pivot, borders, ..FrameData::plain(String::new(), start.as_uvec2(), kept) })
    }
}

impl AtlasData {
    /// Makes an animation of each tag and one of all its frames, and keeps the slices.
    pub(super) fn annotate(&mut self, tags: &[Tag], slices: Vec<Slice>) -> Result<(), String> {
        let frames = Vec::from_iter(self.pages.iter().flat_map(|page| &page.frames));
        // Each step is a copy of a name, so a long one counts as several.
        let longest_name = frames.iter().map(|frame| frame.name.len()).max().unwrap_or(0);
        let mut room = MAX_ANIMATION_STEPS as usize / (1 + longest_name / 128);
        for tag @ Tag { name, span: [first, last], .. } in tags {
            if first > last || *last as usize >= frames.len() {
                return Err(format!(
                    "tag {name:?} is of frames {first} to {last}, but there are {}",
                    frames.len()
                ));
            }
            let too_long = || format!("its tags show more frames than the limit of {MAX_ANIMATION_STEPS}");
            room = room.checked_sub(tag.steps().len()).ok_or_else(too_long)?;
            // Of two with one name, Aseprite finds the first.
            let steps = || tag.steps().map(|step| frames[step].name.clone()).collect();
            self.animations.entry(name.clone()).or_insert_with(steps);
        }
        let whole = || frames.iter().map(|frame| frame.name.clone()).collect();
        self.animations.entry(WHOLE.into()).or_insert_with(whole);

        for (name, mut keys) in slices {
            keys.sort_by_key(|key| key.first_frame);
            let keys = keys.into_iter().map_while(|key @ Key { first_frame, .. }| {
                let size = frames.get(first_frame as usize)?.original_size.into();
                Some(SliceKey { first_frame, part: key.within(size) })
            });
            self.slices.entry(name).or_insert_with(|| keys.collect());
        }
        Ok(())
    }
}
