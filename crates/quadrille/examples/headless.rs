//! Saves one moment of a scene with no window: at twice the usual density, on a clear background.

use quadrille::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let art = Texture::new(Image::from_fn(128, 128, |x, y| Color::new(255, 2 * x as u8, 2 * y as u8, 255))?);
    let mut scene = Scene::new();
    scene.add(Sprite::new(&art)).set_position(200.0, 150.0).set_corner_alphas([1.0, 1.0, 0.2, 0.2]);
    scene.main_camera_mut().rotate_to(1.0, 4.0, Ease::Linear);
    scene.set_time(2.0);

    let options = RendererOptions { transparent: true, pixel_ratio: 2.0, ..Default::default() };
    let mut renderer = Renderer::headless_blocking(800, 600, options)?;
    renderer.capture(&mut scene)?.save_png("headless.png")?;
    println!("Saved headless.png, which was drawn by this plan:\n{}", renderer.last_plan());
    Ok(())
}
