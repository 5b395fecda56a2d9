use std::sync::atomic::{AtomicU64, Ordering};

use crate::PixelRect;

/// Remembers which part of an image or array was edited, for any number of readers.
///
/// A reader that keeps up is told the part; one that fell behind is told to take everything.
#[derive(Debug)]
pub(crate) struct EditLog {
    version: Version,
    /// The version before the edits in `part`.
    base: Version,
    part: PixelRect,
    was_read: bool,
}

/// How far a reader has got. The default has read nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Version {
    /// Versions are unique in the process, so one log's cannot be mistaken for another's.
    pub(crate) fn fresh() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// A version that no copy shares, since a copy has a future of its own.
#[cfg(feature = "particles")]
#[derive(Debug)]
pub(crate) struct Identity(pub Version);

#[cfg(feature = "particles")]
impl Default for Identity {
    fn default() -> Self {
        Self(Version::fresh())
    }
}

#[cfg(feature = "particles")]
impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A copy has a future of its own, so its readers start again.
impl Clone for EditLog {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl EditLog {
    pub fn new() -> Self {
        let version = Version::fresh();
        Self { version, base: version, part: PixelRect::default(), was_read: true }
    }

    #[inline]
    pub fn record(&mut self, part: PixelRect) {
        if self.was_read {
            *self = Self { version: Version::fresh(), base: self.version, part, was_read: false };
        } else {
            self.part = self.part.union(&part);
        }
    }

    /// What changed since `seen`, which is brought up to date.
    pub fn catch_up(&mut self, seen: &mut Version, whole: PixelRect) -> Option<PixelRect> {
        self.was_read = true;
        match std::mem::replace(seen, self.version) {
            seen if seen == self.version => None,
            seen if seen == self.base => Some(self.part),
            _ => Some(whole),
        }
    }
}
