#[cfg(feature = "painting")]
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use glam::UVec2;

use super::slot::{Slot, advance_epoch, lock};
use crate::edit_log::{EditLog, Version};
#[cfg(feature = "lighting")]
use crate::lighting::Attachment;
use crate::{Image, PixelRect, Result, SceneError};

/// The pixels behind a texture and all the frames cut from it.
pub struct Source {
    slot: Slot,
    size: UVec2,
    state: Mutex<State>,
    /// The device that last painted it, or zero.
    #[cfg(feature = "painting")]
    painter: AtomicU64,
    #[cfg(feature = "painting")]
    changes: AtomicU64,
    /// Whether a camera or a capture has been given it, to draw into in each frame.
    #[cfg(feature = "painting")]
    is_live: std::sync::atomic::AtomicBool,
    #[cfg(feature = "externs")]
    extern_code: std::sync::OnceLock<Arc<crate::ExternCode>>,
    /// What fills it, if a shader does.
    #[cfg(feature = "procedural")]
    pub(crate) recipe: Option<Box<crate::procedural::Recipe>>,
    /// A number that no other source has ever had.
    #[cfg(feature = "procedural")]
    pub(crate) serial: u64,
    #[cfg(feature = "lighting")]
    attachment: Mutex<Attachment>,
}

/// Tells those who keep a picture of a source when to paint that again.
#[cfg(feature = "painting")]
#[derive(Clone, Copy, Default)]
pub(crate) struct Condition {
    /// Another number after each change to its pixels, unless that is for one of these reasons.
    pub edition: u64,
    /// They may change in any frame.
    pub is_live: bool,
    /// They follow the clock.
    pub is_animated: bool,
}

struct State {
    store: Store,
    edits: EditLog,
}

pub(super) enum Store {
    Pixels(Arc<Vec<u8>>),
    /// `decoded` saves a second decoding for the first upload, which takes it.
    Encoded {
        decode: Box<dyn Fn() -> Option<Image> + Send + Sync>,
        decoded: Option<Vec<u8>>,
    },
    External {
        id: u32,
        release: fn(u32),
    },
    RenderTarget,
}

/// What a renderer must upload to bring its copy of a [`Source`] up to date.
#[derive(Debug)]
pub enum Upload {
    /// This part of all these premultiplied pixels.
    Pixels(Arc<Vec<u8>>, PixelRect),
    /// The whole of the image that the host knows by this number.
    External(u32),
}

impl Source {
    pub(super) fn new(size: UVec2, store: Store) -> Self {
        #[cfg(feature = "procedural")]
        static SOURCES: AtomicU64 = AtomicU64::new(0);
        Self {
            slot: Slot::take(),
            size,
            state: Mutex::new(State { store, edits: EditLog::new() }),
            #[cfg(feature = "painting")]
            painter: Default::default(),
            #[cfg(feature = "painting")]
            changes: Default::default(),
            #[cfg(feature = "painting")]
            is_live: false.into(),
            #[cfg(feature = "externs")]
            extern_code: Default::default(),
            #[cfg(feature = "procedural")]
            recipe: None,
            #[cfg(feature = "procedural")]
            serial: SOURCES.fetch_add(1, Ordering::Relaxed),
            #[cfg(feature = "lighting")]
            attachment: Default::default(),
        }
    }

    /// Notes which device holds what has been painted into it, or zero for none, and returns which did.
    #[cfg(feature = "painting")]
    pub fn swap_painter(&self, device: u64) -> u64 {
        self.painter.swap(device, Ordering::Relaxed)
    }

    #[cfg(feature = "painting")]
    pub(crate) fn condition(&self) -> Condition {
        #[cfg(feature = "procedural")]
        if let Some(recipe) = &self.recipe {
            return recipe.condition();
        }
        let (edition, is_live) = (self.changes.load(Ordering::Relaxed), self.is_live.load(Ordering::Relaxed));
        Condition { edition, is_live, is_animated: false }
    }

    #[cfg(feature = "painting")]
    pub(crate) fn count_change(&self) {
        self.changes.fetch_add(1, Ordering::Relaxed);
    }

    /// A small number that no other living source or texture has.
    pub fn slot(&self) -> u32 {
        self.slot.0
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Whether cameras draw its pixels.
    pub fn is_render_target(&self) -> bool {
        matches!(lock(&self.state).store, Store::RenderTarget)
    }

    #[cfg(feature = "painting")]
    pub(crate) fn go_live(&self) {
        self.is_live.store(true, Ordering::Relaxed);
        self.count_change();
    }

    /// What draws its pixels, if it is an extern's target.
    #[cfg(feature = "externs")]
    pub fn extern_code(&self) -> Option<&Arc<crate::ExternCode>> {
        self.extern_code.get()
    }

    #[cfg(feature = "externs")]
    pub(crate) fn give_to(&self, code: Arc<crate::ExternCode>) {
        self.extern_code.get_or_init(|| code);
        self.go_live();
    }

    #[cfg(feature = "lighting")]
    pub(crate) fn attachment(&self) -> std::sync::MutexGuard<'_, Attachment> {
        lock(&self.attachment)
    }

    #[cfg(feature = "lighting")]
    pub(crate) fn attach(&self, attachment: Attachment) {
        *self.attachment() = attachment;
        advance_epoch();
    }

    /// What changed since `seen`, which is brought up to date.
    pub fn catch_up(&self, seen: &mut Version) -> Result<Option<Upload>> {
        let State { store, edits } = &mut *lock(&self.state);
        let Some(part) = edits.catch_up(seen, self.whole()) else { return Ok(None) };
        Ok(match store {
            Store::RenderTarget => None,
            Store::External { id, .. } => Some(Upload::External(*id)),
            _ => Some(Upload::Pixels(self.pixels(store)?, part)),
        })
    }

    pub(super) fn write(&self, region: PixelRect, premultiplied: Vec<u8>) -> Result<()> {
        let State { store, edits } = &mut *lock(&self.state);
        if matches!(store, Store::External { .. } | Store::RenderTarget) {
            return Err(SceneError::Invalid("only a texture made from pixels or a file can be given pixels"));
        }
        if region == self.whole() {
            *store = Store::Pixels(Arc::new(premultiplied));
        } else {
            *store = Store::Pixels(self.pixels(store)?);
            if let Store::Pixels(pixels) = store {
                let rows = Arc::make_mut(pixels).chunks_mut(self.size.x as usize * 4).skip(region.y as usize);
                for (row, new) in rows.zip(premultiplied.chunks(region.width as usize * 4)) {
                    row[region.x as usize * 4..][..new.len()].copy_from_slice(new);
                }
            }
        }
        edits.record(region);
        #[cfg(feature = "painting")]
        self.count_change();
        advance_epoch();
        Ok(())
    }

    pub(super) fn refresh(&self) {
        lock(&self.state).edits.record(self.whole());
        #[cfg(feature = "painting")]
        self.count_change();
        advance_epoch();
    }

    fn whole(&self) -> PixelRect {
        PixelRect::at(UVec2::ZERO, self.size)
    }

    fn pixels(&self, store: &mut Store) -> Result<Arc<Vec<u8>>> {
        match store {
            Store::Pixels(pixels) => Ok(pixels.clone()),
            Store::Encoded { decode, decoded } => Ok(Arc::new(match decoded.take() {
                Some(pixels) => pixels,
                None => decode()
                    .filter(|image| image.size() == self.size)
                    .ok_or(SceneError::Invalid("its image could not be decoded a second time"))?
                    .into_premultiplied(),
            })),
            Store::External { .. } | Store::RenderTarget => {
                Err(SceneError::Invalid("the texture holds no pixels"))
            }
        }
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        if let Store::External { id, release } = lock(&self.state).store {
            release(id);
        }
    }
}
