//! Waiting for the GPU, and bringing its pixels back.

use futures_channel::oneshot;
use quadrille_render::plan::Region;

use super::connection::Connection;
use crate::{GpuError, Pending, Pixels, Result};

/// Reads one layer of an RGBA or BGRA texture.
pub fn read(connection: &Connection, texture: &wgpu::Texture, layer: u32) -> Result<Pending<Pixels>> {
    let whole = Region { x: 0, y: 0, width: texture.width(), height: texture.height() };
    Ok(awaited(connection, start(connection, texture, layer, whole)?))
}

/// Reads part of a layer. Outside browsers, that arrives only while the device is polled.
pub fn start(
    connection: &Connection,
    texture: &wgpu::Texture,
    layer: u32,
    Region { x, y, width, height }: Region,
) -> Result<impl Future<Output = Result<Pixels>> + use<>> {
    if layer >= texture.depth_or_array_layers() {
        return Err(GpuError::BadPlan("layer"));
    }
    let row_size = width * 4;
    let padded_row_size = row_size.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let size = u64::from(padded_row_size) * u64::from(height);
    if size > connection.info.limits.buffer_size.into() {
        return Err(crate::device::TOO_LARGE_TO_READ);
    }
    let buffer = connection.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });

    let mut encoder = connection.encoder();
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: layer }, ..texture.as_image_copy() },
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(padded_row_size),
                ..Default::default()
            },
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    connection.queue.submit([encoder.finish()]);

    let (sender, mapped) = oneshot::channel();
    buffer.map_async(wgpu::MapMode::Read, .., |outcome| drop(sender.send(outcome)));
    let is_bgra = texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
    Ok(async move {
        mapped.await.ok().and_then(|outcome| outcome.ok()).ok_or(GpuError::Lost)?;
        let padded = buffer.get_mapped_range(..).map_err(|_| GpuError::Lost)?;
        let rows: Vec<_> =
            padded.chunks(padded_row_size as usize).map(|row| &row[..row_size as usize]).collect();
        let mut rgba = rows.concat();
        drop(padded);
        buffer.destroy();
        if is_bgra {
            rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(Pixels { width, height, rgba })
    })
}

pub fn finish(connection: &Connection) -> Pending<()> {
    let (sender, done) = oneshot::channel();
    connection.queue.on_submitted_work_done(|| _ = sender.send(()));
    awaited(connection, async { done.await.map_err(|_| GpuError::Lost) })
}

/// Outside browsers, polling this blocks until the device is done and has run its callbacks.
fn awaited<T>(connection: &Connection, outcome: impl Future<Output = Result<T>> + 'static) -> Pending<T> {
    let device = connection.device.clone();
    Box::pin(async move {
        if cfg!(not(web)) {
            device
                .poll(wgpu::PollType::wait_indefinitely())
                .map_err(|error| GpuError::Driver(error.to_string()))?;
        }
        outcome.await
    })
}
