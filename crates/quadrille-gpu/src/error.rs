//! What can go wrong on a device.

use crate::Backend;

/// Why a device could not be opened, or could not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine or browser has no driver for the back end.
    #[error("no graphics adapter is available: {0}")]
    NoAdapter(String),
    /// The back end's feature is off, or it does not exist on this platform.
    #[error("this build has no {} back end", .0.name())]
    BackendMissing(Backend),
    /// The window or canvas cannot be drawn into.
    #[error("cannot draw into this window or canvas: {0}")]
    Surface(String),
    /// The surface is larger than the device allows.
    #[error("a surface of {width}×{height} pixels is too large: this device's limit is {limit} a side")]
    SurfaceTooLarge {
        /// The width asked for, in device pixels.
        width: u32,
        /// The height asked for, in device pixels.
        height: u32,
        /// The greatest width or height.
        limit: u32,
    },
    /// The device or context is gone, with everything that it held.
    #[error("the graphics device was lost")]
    Lost,
    /// The browser would not hand over an image's pixels.
    #[error("cannot upload an image that the browser holds: {0}")]
    ExternalImage(String),
    /// The request makes no sense for this device or output.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The driver refused something, or ran out of memory.
    #[error("the graphics driver reported an error: {0}")]
    Driver(String),
    /// The plan refers to something that does not exist, which is a bug in its planner.
    #[error("the frame plan refers to a missing {0}")]
    BadPlan(&'static str),
}
