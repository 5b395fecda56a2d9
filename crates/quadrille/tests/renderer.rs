//! A renderer's own jobs: sizes, read-back and recovery, on both native back ends.

#![cfg(all(feature = "gl", feature = "wgpu", feature = "images"))]

use quadrille::prelude::*;
use quadrille::{GpuError, RenderError, wgpu};

const BACKENDS: [Backend; 2] = [Backend::Wgpu, Backend::Gl];
const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

fn renderers(width: u32, height: u32, options: RendererOptions) -> impl Iterator<Item = Renderer> {
    BACKENDS.into_iter().map(move |backend| {
        let renderer =
            Renderer::headless_blocking(width, height, RendererOptions { backend, ..options }).unwrap();
        assert_eq!(renderer.info().backend, backend);
        renderer
    })
}

/// A scene of one sprite, a logical pixel wide, whose colours run down from the top left.
fn column(colors: &[Color]) -> Scene {
    let image = Image::from_fn(1, colors.len() as u32, |_, y| colors[y as usize]).unwrap();
    let mut scene = Scene::new();
    scene.add(Sprite::new(&Texture::new(image).with_sampling(Sampling::Nearest))).set_origin(0.0, 0.0);
    scene
}

fn colors(image: &Image) -> Vec<Color> {
    image.pixels().as_chunks().0.iter().map(|&[r, g, b, a]| Color::new(r, g, b, a)).collect()
}

fn shown(renderer: &mut Renderer, scene: &mut Scene) -> Vec<Color> {
    colors(&renderer.capture(scene).unwrap().wait().unwrap())
}

#[test]
fn a_transparent_picture_has_straight_alpha() {
    for mut renderer in renderers(1, 2, RendererOptions { transparent: true, ..Default::default() }) {
        let glass = Color::new(255, 0, 255, 51);
        assert_eq!(shown(&mut renderer, &mut column(&[glass])), [glass, Color::TRANSPARENT]);
    }
}

#[test]
fn an_opaque_picture_shows_its_background() {
    for mut renderer in renderers(1, 2, RendererOptions::default()) {
        let mut scene = column(&[Color::new(255, 0, 0, 51)]);
        assert_eq!(shown(&mut renderer, &mut scene), [Color::hex(0x330000), Color::BLACK]);
        renderer.set_background(BLUE);
        assert_eq!(shown(&mut renderer, &mut scene), [Color::hex(0x3300cc), BLUE]);
    }
}

#[test]
fn resizing_takes_a_pixel_ratio_and_refuses_nonsense() {
    for mut renderer in renderers(0, 0, RendererOptions::default()) {
        let mut scene = column(&[RED, BLUE]);
        assert_eq!(shown(&mut renderer, &mut scene), [RED]);

        renderer.resize(2, 4, 2.0).unwrap();
        let too_wide = renderer.resize(u32::MAX, 1, 1.0);
        assert!(matches!(too_wide, Err(RenderError::Gpu(GpuError::SurfaceTooLarge { .. }))));
        for ratio in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert!(matches!(renderer.resize(1, 1, ratio), Err(RenderError::PixelRatio(_))));
        }
        assert_eq!(shown(&mut renderer, &mut scene), [[RED; 4], [BLUE; 4]].concat());
    }
}

#[test]
fn a_render_texture_reads_back_once_it_is_drawn() {
    for mut renderer in renderers(1, 1, RendererOptions::default()) {
        let target = Texture::render_target(1, 3).unwrap();
        assert!(matches!(renderer.read_texture(&target), Err(RenderError::NotRendered)));

        let mut scene = column(&[RED, BLUE]);
        scene.add_camera(Camera::with_target(&target).unwrap());
        renderer.render(&mut scene).unwrap();
        let image = renderer.read_texture(&target).unwrap().wait().unwrap();
        assert_eq!(colors(&image), [RED, BLUE, Color::TRANSPARENT]);
    }
}

#[test]
fn a_lost_device_is_replaced_at_the_latest_size() {
    for mut renderer in renderers(1, 1, RendererOptions::default()) {
        let backend = renderer.info().backend;
        let mut scene = column(&[RED, BLUE, RED]);
        renderer.warm_up().unwrap();
        renderer.render(&mut scene).unwrap();
        for expected in [&[RED, BLUE][..], &[RED, BLUE, RED]] {
            renderer.lose_device().unwrap();
            renderer.resize(1, expected.len() as u32, 1.0).unwrap();
            assert!(renderer.is_lost());
            assert_eq!(shown(&mut renderer, &mut scene), expected);
        }
        assert_eq!(renderer.info().backend, backend);
    }
}

#[test]
fn a_frame_is_saved_as_a_png() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    let mut renderer = Renderer::headless_blocking(1, 2, RendererOptions::default()).unwrap();
    let mut save = |path| renderer.capture(&mut column(&[RED, BLUE])).unwrap().save_png(path);
    save(path.as_path()).unwrap();
    assert_eq!(*image::open(&path).unwrap().into_rgba8(), [RED, BLUE].map(Color::to_bytes).concat());
    assert!(matches!(save(folder.path()), Err(RenderError::Save { .. })));
}

#[test]
fn a_renderer_draws_into_views_of_the_users_device() {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let format = wgpu::TextureFormat::Bgra8Unorm;
    let view = |height| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { height, ..Default::default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    };

    let mut scene = column(&[RED, BLUE]);
    let mut renderer = Renderer::with_wgpu(&device, &queue, &view(1), format, Default::default()).unwrap();
    assert_eq!(shown(&mut renderer, &mut scene), [RED]);
    renderer.set_wgpu_view(&view(2)).unwrap();
    assert_eq!(shown(&mut renderer, &mut scene), [RED, BLUE]);
    assert!(renderer.resize(5, 5, 1.0).is_err());
    assert!(renderer.lose_device().is_err());
}

#[cfg(feature = "externs")]
#[test]
fn a_renderer_outlives_a_panic_in_an_extern() {
    for mut renderer in renderers(1, 2, RendererOptions::default()) {
        let mut scene = column(&[RED, BLUE]);
        scene.add(Extern::new(1.0, 1.0, GpuCode::new(|frame| assert!(!frame.is_new_device, "on purpose"))));
        let render = std::panic::AssertUnwindSafe(|| renderer.render(&mut scene));
        assert!(std::panic::catch_unwind(render).is_err());
        renderer.resize(1, 3, 1.0).unwrap();
        assert_eq!(shown(&mut renderer, &mut scene), [RED, BLUE, Color::BLACK]);
    }
}

#[cfg(feature = "externs")]
#[test]
fn an_extern_s_invalid_commands_are_reported_and_spoil_no_others() {
    let options = RendererOptions { backend: Backend::Wgpu, ..Default::default() };
    let (mut renderer, mut scene) =
        (Renderer::headless_blocking(1, 2, options).unwrap(), column(&[RED, BLUE]));
    let draw_with_no_pipeline = GpuCode::new(|frame| {
        if let (true, ExternTarget::Wgpu(target)) = (frame.is_new_device, &mut frame.target) {
            target.begin_pass().draw(0..3, 0..1);
        }
    });
    scene.add(Extern::new(1.0, 1.0, draw_with_no_pipeline));
    let target = Texture::render_target(1, 2).unwrap();
    scene.add_camera(Camera::with_target(&target).unwrap());
    assert!(matches!(renderer.render(&mut scene), Err(RenderError::Gpu(GpuError::Driver(_)))));
    assert_eq!(colors(&renderer.read_texture(&target).unwrap().wait().unwrap()), [RED, BLUE]);
    assert_eq!(shown(&mut renderer, &mut scene), [RED, BLUE]);
}
