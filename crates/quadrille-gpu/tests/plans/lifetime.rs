//! Devices and their resources, as they come, go and fail.

use quadrille_gpu::{Backend, Gpu, GpuError};
use quadrille_render::plan::*;

use crate::builder::*;

on_each_backend!(
    a_reused_id_names_the_new_texture,
    a_surface_over_the_limit_is_refused,
    a_failed_step_does_not_stop_the_frame,
    a_lost_device_says_so,
    devices_come_and_go_beside_a_living_one,
    a_read_holds_the_frame_it_was_asked_for,
);

const PICTURE: TextureId = TextureId(0);

/// Shows a colour on a one-pixel surface, by way of a texture that the frame makes and frees.
fn through_a_texture(color: Rgba) -> Builder {
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [1, 1, 1]);
    frame.pass(Target::Layer(PICTURE, 0), Some(color));
    frame.pass(Target::Surface, Some(CLEAR));
    frame.present(PICTURE, 1, 1);
    frame.plan.freed_textures.push(PICTURE);
    frame
}

fn a_reused_id_names_the_new_texture(backend: Backend) {
    let mut gpu = open(backend, 1, 1);
    for color in [RED, GREEN, BLUE] {
        assert_eq!(through_a_texture(color).show(&mut gpu), [color]);
    }
    assert_eq!(gpu.read_layer(PICTURE, 0).err(), Some(GpuError::BadPlan("texture")));
}

fn a_surface_over_the_limit_is_refused(backend: Backend) {
    let mut gpu = open(backend, 1, 1);
    let limit = gpu.info().limits.texture_size;
    assert_eq!(
        gpu.resize(limit + 1, 5),
        Err(GpuError::SurfaceTooLarge { width: limit + 1, height: 5, limit })
    );
    assert_eq!(through_a_texture(RED).show(&mut gpu), [RED]);
}

fn a_failed_step_does_not_stop_the_frame(backend: Backend) {
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [1, 1, 1]);
    let texels = Texels::External(7);
    frame.plan.transfers.push(Transfer::WriteTexture {
        texture: PICTURE,
        layer: 0,
        region: region(0, 0, 1, 1),
        texels,
    });
    frame.pass(Target::Layer(PICTURE, 0), None);
    frame.fill(region(0, 0, 1, 1), GREEN);

    let mut gpu = open(backend, 1, 1);
    assert!(matches!(gpu.run(&frame.plan), Err(GpuError::ExternalImage(_))));
    assert_eq!(read_layer(&mut gpu, PICTURE, 0), [GREEN]);
}

fn a_lost_device_says_so(backend: Backend) {
    let mut gpu = open(backend, 1, 1);
    gpu.run(&through_a_texture(RED).plan).unwrap();
    assert!(!gpu.is_lost());
    gpu.lose().unwrap();
    assert!(gpu.is_lost());
    assert_eq!(gpu.run(&through_a_texture(RED).plan), Err(GpuError::Lost));
    assert_eq!(gpu.resize(2, 2), Err(GpuError::Lost));
}

fn devices_come_and_go_beside_a_living_one(backend: Backend) {
    let mut living = open(backend, 1, 1);
    let mut upload = Builder::new();
    upload.texture(PICTURE, TextureKind::Color, [1, 1, 1]);
    upload.write(PICTURE, 0, region(0, 0, 1, 1), &[GREEN]);
    living.run(&upload.plan).unwrap();

    let mut frame = Builder::new();
    frame.pass(Target::Surface, Some(CLEAR));
    frame.present(PICTURE, 1, 1);
    for round in 0..50 {
        let mut passing = open(backend, 1, 1);
        assert_eq!(through_a_texture(RED).show(&mut passing), [RED]);
        // Half are dropped just after their own frame, and half just after the other's.
        let _passing = (round % 2 == 0).then_some(passing);
        assert_eq!(frame.show(&mut living), [GREEN]);
    }
}

fn a_read_holds_the_frame_it_was_asked_for(backend: Backend) {
    let mut gpu = open(backend, 1, 1);
    let pending = gpu.run_and_read(&through_a_texture(RED).plan).unwrap();
    gpu.run(&through_a_texture(BLUE).plan).unwrap();
    pollster::block_on(gpu.finish().unwrap()).unwrap();
    assert_eq!(colors(pollster::block_on(pending).unwrap()), [RED]);
}

#[test]
fn a_borrowed_device_draws_into_its_owners_view_and_outlives_the_loan() {
    use wgpu::{TextureFormat, TextureUsages};
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let borrow = |format| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: Default::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Gpu::with_wgpu(device.clone(), queue.clone(), texture.create_view(&Default::default()), format)
    };

    for format in [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm] {
        assert_eq!(through_a_texture(RED).show(&mut borrow(format).unwrap()), [RED]);
    }
    assert!(matches!(borrow(TextureFormat::Rgba8UnormSrgb), Err(GpuError::Unsupported(_))));
}
