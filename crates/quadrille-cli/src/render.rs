//! `quadrille render`. The picture is drawn in pieces and written a band at a time, so it can be larger
//! than any texture, and than memory.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use indicatif::ProgressIterator;
use quadrille::UVec2;
use quadrille::prelude::*;

use crate::source::{Look, Source, Subject};

/// Within every device's limit.
const PIECE_SIDE: u32 = 2048;
/// In Tiled, a pixel whose centre is exactly on an edge belongs to what comes before it.
const EXPORT_SHIFT: f64 = quadrille::TIE_BREAK + 1.0 / 1024.0;
const MOST_BAND_PIXELS: u32 = 1 << 25;
const LONGEST_SIDE: f64 = (1 << 20) as f64;
const MOST_PIXELS: f64 = (1u64 << 32) as f64;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Pixels of the picture to each of the file's
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// The part to draw, in the file's pixels [default: all of it]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_region)]
    region: Option<Rect>,
    /// The moment to show animated tiles at
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    time: f64,
    /// Whether to draw the background colour [default: as the editor exports, so only for LDtk; and for atlases and fonts]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    background: Option<bool>,
    #[command(flatten)]
    look: Look,
    /// The way to the GPU [default: the first that works]
    #[arg(long)]
    backend: Option<BackendName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum BackendName {
    Wgpu,
    Gl,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { scale, time, .. } = *options;
    ensure!(scale > 0.0 && scale.is_finite(), "--scale must be a number above zero");
    ensure!(time >= 0.0 && time.is_finite(), "--time must be a number, zero or above");
    let subject = options.source.load(scale, drop)?;

    let map = if let Subject::Map(map) = &subject { Some(map) } else { None };
    let is_sheet = matches!(subject, Subject::Font(_) | Subject::Atlas(_));
    ensure!(
        map.is_some() || is_sheet || options.background != Some(true),
        "--background is for maps, atlases and fonts"
    );
    let as_exported = map.is_some() && options.look.sampling().is_none() && scale >= 1.0;
    let sampling =
        if as_exported { Sampling::Point } else { options.look.sampling().unwrap_or(Sampling::Nearest) };
    let background = options.background.unwrap_or(is_sheet || map.is_some_and(|map| map.format == "LDtk"));
    let (mut scene, bounds) =
        options.look.stage(&subject, MapStyle { sampling, parallax: false, background })?;
    let region = options.region.unwrap_or(bounds);
    let size = picture_size(region, scale).with_context(|| options.source.file.display().to_string())?;
    let first_pixel = region.min - if as_exported { EXPORT_SHIFT / scale } else { 0.0 };
    // Animations start at the clock's first step.
    [0.0, time].into_iter().for_each(|time| scene.set_time(time));
    let camera = scene.main_camera_mut();
    (camera.origin, camera.zoom) = (DVec2::ZERO, scale);

    let backend = options.backend.map_or(Backend::Auto, |name| match name {
        BackendName::Wgpu => Backend::Wgpu,
        BackendName::Gl => Backend::Gl,
    });
    let piece = size.min(uvec2(PIECE_SIDE, PIECE_SIDE.min(MOST_BAND_PIXELS / size.x)));
    let mut renderer = Renderer::headless_blocking(
        piece.x,
        piece.y,
        RendererOptions { backend, transparent: true, ..Default::default() },
    )?;
    let draw = |corner: UVec2| {
        scene.main_camera_mut().scroll = first_pixel + corner.as_dvec2() / scale;
        Ok(renderer.capture(&mut scene)?.wait()?)
    };
    save(&options.output, size, piece, draw)?;
    println!("Saved {}x{} pixels as {}", size.x, size.y, options.output.display());
    Ok(())
}

fn picture_size(region: Rect, scale: f64) -> Result<UVec2> {
    ensure!(region.has_area(), "there is nothing to draw");
    let size = (region.size() * scale - 1e-6).ceil().max(DVec2::ONE);
    ensure!(
        size.max_element() <= LONGEST_SIDE && size.element_product() <= MOST_PIXELS,
        "a picture of {}x{} pixels is over the limits of {LONGEST_SIDE} a side and {MOST_PIXELS} in all; use --scale or --region",
        size.x,
        size.y,
    );
    Ok(size.as_uvec2())
}

/// A file that is there already is replaced only once the new one is whole.
fn save(path: &Path, size: UVec2, piece: UVec2, mut draw: impl FnMut(UVec2) -> Result<Image>) -> Result<()> {
    let cannot_save = || format!("cannot save {}", path.display());
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file = builder
        .tempfile_in(std::path::absolute(path)?.parent().with_context(cannot_save)?)
        .with_context(cannot_save)?;
    let mut buffered = BufWriter::new(file.as_file());
    let mut encoder = png::Encoder::new(&mut buffered, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 20)?;

    for top in (0..size.y).step_by(piece.y as usize).progress() {
        let band = (0..size.x).step_by(piece.x as usize).map(|left| Ok((left, draw(uvec2(left, top))?)));
        let band = band.collect::<Result<Vec<_>>>()?;
        for y in 0..piece.y.min(size.y - top) {
            for (left, image) in &band {
                let row =
                    &image.pixels()[(y * piece.x * 4) as usize..][..piece.x.min(size.x - left) as usize * 4];
                rows.write_all(row).with_context(cannot_save)?;
            }
        }
    }
    rows.finish().and_then(|()| writer.finish()).with_context(cannot_save)?;
    buffered.into_inner().map_err(|error| error.into_error()).with_context(cannot_save)?;
    file.persist(path).map(drop).map_err(|error| error.error).with_context(cannot_save)
}

fn parse_region(text: &str) -> Result<Rect> {
    match *text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<f64>, _>>()? {
        [x, y, width, height] if (x + y + width + height).is_finite() && width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => bail!("give the left, top, width and height, such as 0,0,640,480"),
    }
}
