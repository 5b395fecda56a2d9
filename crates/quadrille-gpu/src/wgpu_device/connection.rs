//! A wgpu device: finding one, hearing of its errors and its loss, and giving it back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quadrille_render::plan::Limits;

use super::surface::Surface;
use crate::{Backend, DeviceInfo, GpuError, Output, Result};

pub struct Connection {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: DeviceInfo,
    /// `None` for a device that the user owns, whose callbacks are theirs.
    health: Option<Arc<Health>>,
}

/// What the device's callbacks have reported.
#[derive(Default)]
struct Health {
    lost: AtomicBool,
    first_error: Mutex<Option<String>>,
}

impl Health {
    fn first_error(&self) -> MutexGuard<'_, Option<String>> {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Connection {
    #[cfg(not(web))]
    pub async fn open(output: &Output, transparent: bool) -> Result<(Self, Surface)> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends &= wgpu::Backends::PRIMARY;
        let instance = wgpu::Instance::new(descriptor);
        let window = match output {
            Output::Window(window) => Some(instance.create_surface(window.clone()).map_err(unusable)?),
            Output::Headless => None,
        };
        let (adapter, connection) = Self::request(&instance, window.as_ref()).await?;
        let surface = match window {
            Some(window) => Surface::presented(window, &adapter, &connection.device, transparent)?,
            None => Surface::headless(&connection.device),
        };
        Ok((connection, surface))
    }

    #[cfg(web)]
    pub async fn open(output: &Output, transparent: bool) -> Result<(Self, Surface)> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        // The device comes first: a canvas that has been asked for WebGPU can never fall back to GL.
        let (adapter, connection) = Self::request(&instance, None).await?;
        let canvas = instance.create_surface(match output.canvas()? {
            crate::Canvas::Element(canvas) => wgpu::SurfaceTarget::Canvas(canvas),
            crate::Canvas::Offscreen(canvas) => wgpu::SurfaceTarget::OffscreenCanvas(canvas),
        });
        let surface =
            Surface::presented(canvas.map_err(unusable)?, &adapter, &connection.device, transparent)?;
        Ok((connection, surface))
    }

    async fn request(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(wgpu::Adapter, Self)> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(no_adapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("quadrille"),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(no_adapter)?;

        let health = Arc::new(Health::default());
        let (on_lost, on_error) = (health.clone(), health.clone());
        device.set_device_lost_callback(move |_, _| on_lost.lost.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.first_error().get_or_insert_with(|| error.to_string());
        }));
        Ok((adapter, Self::new(device, queue, Some(health))))
    }

    pub fn borrow(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self::new(device, queue, None)
    }

    fn new(device: wgpu::Device, queue: wgpu::Queue, health: Option<Arc<Health>>) -> Self {
        let (adapter, limits) = (device.adapter_info(), device.limits());
        let limits = Limits {
            texture_size: limits.max_texture_dimension_2d,
            texture_layers: limits.max_texture_array_layers,
            buffer_size: limits.max_buffer_size.try_into().unwrap_or(u32::MAX),
        };
        let info = DeviceInfo {
            backend: Backend::Wgpu,
            api: adapter.backend.to_str(),
            adapter: adapter.name,
            limits,
        };
        Self { device, queue, info, health }
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn is_lost(&self) -> bool {
        self.health.as_ref().is_some_and(|health| health.lost.load(Ordering::Relaxed))
    }

    /// The first error since the last call. A browser reports one a frame or so after its cause.
    pub fn take_error(&self) -> Result<()> {
        let error = self.health.as_ref().and_then(|health| health.first_error().take());
        error.map_or(Ok(()), |error| Err(GpuError::Driver(error)))
    }

    pub fn destroy(&self) -> Result<()> {
        let health =
            self.health.as_ref().ok_or(GpuError::Unsupported("only its owner may destroy a wgpu device"))?;
        self.device.destroy();
        // The callback says so too, but only once the queue has drained.
        health.lost.store(true, Ordering::Relaxed);
        Ok(())
    }
}

/// A browser would otherwise hold the device's memory until its garbage collector came round.
#[cfg(web)]
impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.destroy();
    }
}

fn no_adapter(error: impl ToString) -> GpuError {
    GpuError::NoAdapter(error.to_string())
}

fn unusable(error: wgpu::CreateSurfaceError) -> GpuError {
    GpuError::Surface(error.to_string())
}
