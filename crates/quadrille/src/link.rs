//! A renderer's hold on a device, which outlasts the device.

use std::task::{Context, Poll, Waker};

use quadrille_gpu::{Backend, DeviceInfo, Gpu, GpuError, Output, Pending};

pub(crate) struct Link {
    gpu: Option<Gpu>,
    /// Of the last device, while there is none.
    info: DeviceInfo,
    /// `None` for a device that the user owns, which only they can replace.
    output: Option<Output>,
    transparent: bool,
    replacement: Option<Pending<Gpu>>,
}

impl Link {
    pub async fn open(backend: Backend, output: Output, transparent: bool) -> Result<Self, GpuError> {
        let gpu = opening(backend, output.clone(), transparent).await?;
        Ok(Self { output: Some(output), transparent, ..Self::to(gpu) })
    }

    pub fn to(gpu: Gpu) -> Self {
        Self { info: gpu.info().clone(), gpu: Some(gpu), output: None, transparent: false, replacement: None }
    }

    pub fn info(&self) -> &DeviceInfo {
        &self.info
    }

    pub fn is_lost(&self) -> bool {
        self.gpu.as_ref().is_none_or(Gpu::is_lost)
    }

    pub fn gpu(&mut self) -> Result<&mut Gpu, GpuError> {
        self.gpu.as_mut().ok_or(GpuError::Lost)
    }

    /// Goes on with the search for a device like the lost one, and gives it once it is found.
    /// Outside browsers that is at once.
    pub fn poll_replacement(&mut self) -> Result<Option<Gpu>, GpuError> {
        let output = self.output.clone().ok_or(GpuError::Lost)?;
        // A window takes one device at a time. A canvas needs its old one until then, to tell the
        // browser that the context is wanted back.
        if cfg!(not(target_family = "wasm")) {
            self.gpu = None;
        }
        let (backend, transparent) = (self.info.backend, self.transparent);
        let Poll::Ready(opened) =
            poll_once(self.replacement.get_or_insert_with(|| opening(backend, output, transparent)))
        else {
            return Ok(None);
        };
        self.replacement = None;
        opened.map(Some)
    }

    pub fn adopt(&mut self, gpu: Gpu) {
        self.info = gpu.info().clone();
        self.gpu = Some(gpu);
    }
}

fn opening(backend: Backend, output: Output, transparent: bool) -> Pending<Gpu> {
    Box::pin(async move { Gpu::open(backend, &output, transparent).await })
}

/// A frame loop comes round by itself, so it needs no waking.
pub(crate) fn poll_once<T>(future: &mut (impl Future<Output = T> + Unpin)) -> Poll<T> {
    std::pin::Pin::new(future).poll(&mut Context::from_waker(Waker::noop()))
}
