//! Draws with a wgpu device and into a texture that the program owns, as an engine or editor would.

use quadrille::prelude::*;
use quadrille::wgpu;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("game view"),
        size: wgpu::Extent3d { width: 800, height: 600, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let view = target.create_view(&Default::default());
    let mut renderer =
        Renderer::with_wgpu(&device, &queue, &view, target.format(), RendererOptions::default())?;

    let art = Texture::new(Image::from_fn(128, 128, |x, y| Color::new(255, 2 * x as u8, 2 * y as u8, 255))?);
    let mut scene = Scene::new();
    scene.add(Sprite::new(&art)).set_position(400.0, 300.0).set_rotation(0.5);

    // A program would call `render` here, and go on to use `target` in passes of its own.
    renderer.capture(&mut scene)?.save_png("own_device.png")?;
    println!("Saved own_device.png");
    Ok(())
}
