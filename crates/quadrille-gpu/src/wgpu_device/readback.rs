//! Waiting for the GPU, and bringing its pixels back.

use futures_channel::oneshot;

use super::connection::Connection;
use crate::{GpuError, Pending, Pixels, Result};

/// Reads one layer of an RGBA or BGRA texture.
pub fn read(connection: &Connection, texture: &wgpu::Texture, layer: u32) -> Result<Pending<Pixels>> {
    if layer >= texture.depth_or_array_layers() {
        return Err(GpuError::BadPlan("layer"));
    }
    let (width, height) = (texture.width(), texture.height());
    let row_size = width * 4;
    let padded_row_size = row_size.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let size = u64::from(padded_row_size) * u64::from(height);
    if size > connection.info.limits.buffer_size.into() {
        return Err(GpuError::Unsupported("the picture is too large for this device to read back"));
    }
    let buffer = connection.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });

    let mut encoder = connection.encoder();
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
            ..texture.as_image_copy()
        },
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
    let device = connection.device.clone();
    let is_bgra = texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
    Ok(Box::pin(async move {
        callback(&device, mapped).await?.map_err(|_| GpuError::Lost)?;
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
    }))
}

pub fn finish(connection: &Connection) -> Pending<()> {
    let (sender, done) = oneshot::channel();
    connection.queue.on_submitted_work_done(|| _ = sender.send(()));
    let device = connection.device.clone();
    Box::pin(async move { callback(&device, done).await })
}

/// What a callback sends. Outside browsers, callbacks run only while the device is polled.
async fn callback<T>(device: &wgpu::Device, receiver: oneshot::Receiver<T>) -> Result<T> {
    if cfg!(not(web)) {
        device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| GpuError::Driver(error.to_string()))?;
    }
    receiver.await.map_err(|_| GpuError::Lost)
}
