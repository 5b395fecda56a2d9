//! The filter that changes nothing, and brings its picture back from the GPU.

use std::fmt;
use std::sync::{Arc, Mutex};

use glam::{DVec2, IVec2};

use crate::texture::lock;
use crate::{Image, Rect};

/// Reads the picture as the filters before it leave it, and passes it on unchanged.
///
/// It reads in each frame that draws it, and no frame waits: a [`Sample`] arrives in a later one. While the GPU is
/// several frames behind, frames go unread. Clones share their samples.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sampler {
    /// What it reads.
    pub region: SampleRegion,
    /// Where its samples go.
    pub receiver: SampleReceiver,
}

/// What a [`Sampler`] reads, in units from the top left of its frame's box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SampleRegion {
    /// All of the box.
    #[default]
    All,
    /// The pixel that holds a point.
    Point(DVec2),
    /// A rectangle, which may reach past the box.
    Rect(Rect),
}

/// The pixels of a [`SampleRegion`], or of the upright rectangle around one that is turned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// They are the target's own pixels, with straight alpha.
    pub image: Image,
    /// Where its top left lies on the surface, or on the texture that its camera draws into.
    pub origin: IVec2,
}

/// Where the samples of a [`Sampler`] go. By default it keeps the latest.
#[derive(Clone, Default)]
pub struct SampleReceiver(Arc<Inbox>);

type Callback = Box<dyn FnMut(Sample) + Send>;

#[derive(Default)]
struct Inbox {
    latest: Mutex<Option<Sample>>,
    callback: Option<Mutex<Callback>>,
}

impl Sampler {
    /// One whose latest sample waits to be [taken](Self::take).
    pub fn new(region: SampleRegion) -> Self {
        Self { region, ..Self::default() }
    }

    /// One that hands each sample to `callback`, in order.
    pub fn with_callback(region: SampleRegion, callback: impl FnMut(Sample) + Send + 'static) -> Self {
        Self { region, receiver: SampleReceiver::calling(callback) }
    }

    /// The latest sample, if any has arrived since the last call and there is no callback.
    pub fn take(&self) -> Option<Sample> {
        lock(&self.receiver.0.latest).take()
    }
}

impl SampleReceiver {
    /// One that hands each sample to `callback`, and keeps none.
    pub fn calling(callback: impl FnMut(Sample) + Send + 'static) -> Self {
        Self(Arc::new(Inbox { callback: Some(Mutex::new(Box::new(callback))), ..Inbox::default() }))
    }

    /// Hands it a sample, for renderers.
    pub fn receive(&self, sample: Sample) {
        match &self.0.callback {
            Some(callback) => lock(callback)(sample),
            None => *lock(&self.0.latest) = Some(sample),
        }
    }
}

impl PartialEq for SampleReceiver {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SampleReceiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SampleReceiver")
    }
}
