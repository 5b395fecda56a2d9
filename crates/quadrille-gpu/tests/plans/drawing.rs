//! What each step of a plan does to the pixels.

use std::sync::Arc;

use quadrille_gpu::Backend;
use quadrille_render::plan::*;
use quadrille_render::shader::ShaderId;

use crate::builder::*;

on_each_backend!(
    scissors_count_from_the_top_left,
    textures_are_the_same_way_up_as_the_surface,
    a_pass_clears_or_keeps_all_of_its_target,
    transfers_run_in_order,
    blend_state_follows_each_draw,
    every_sprite_tier_reads_its_instances_and_tables,
    shrinking_averages_texels,
);

const PICTURE: TextureId = TextureId(0);

fn scissors_count_from_the_top_left(backend: Backend) {
    let mut frame = Builder::new();
    frame.pass(Target::Surface, Some(BLUE));
    frame.fill(region(0, 0, 2, 1), RED);
    frame.fill(region(2, 1, 1, 1), GREEN);
    assert_eq!(frame.show(&mut open(backend, 3, 2)), [RED, RED, BLUE, BLUE, BLUE, GREEN]);
}

fn textures_are_the_same_way_up_as_the_surface(backend: Backend) {
    let copy = TextureId(1);
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [1, 3, 1]);
    frame.texture(copy, TextureKind::Color, [1, 3, 1]);
    frame.write(PICTURE, 0, region(0, 0, 1, 3), &[RED, GREEN, BLUE]);
    frame.pass(Target::Layer(copy, 0), Some(CLEAR));
    frame.present(PICTURE, 1, 3);
    frame.fill(region(0, 0, 1, 1), WHITE);
    frame.pass(Target::Surface, Some(CLEAR));
    frame.present(copy, 1, 3);

    let mut gpu = open(backend, 1, 3);
    assert_eq!(frame.show(&mut gpu), [WHITE, GREEN, BLUE]);
    assert_eq!(read_layer(&mut gpu, copy, 0), [WHITE, GREEN, BLUE]);
}

fn a_pass_clears_or_keeps_all_of_its_target(backend: Backend) {
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [2, 1, 2]);
    frame.pass(Target::Surface, Some(BLUE));
    frame.fill(region(0, 0, 1, 1), RED);
    frame.pass(Target::Layer(PICTURE, 1), Some(GREEN));
    frame.pass(Target::Surface, None);
    frame.fill(region(1, 0, 1, 1), WHITE);

    let mut gpu = open(backend, 3, 1);
    assert_eq!(frame.show(&mut gpu), [RED, WHITE, BLUE]);
    assert_eq!(read_layer(&mut gpu, PICTURE, 1), [GREEN, GREEN]);
}

fn transfers_run_in_order(backend: Backend) {
    let grown = TextureId(3);
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [1, 2, 2]);
    frame.write(PICTURE, 0, region(0, 0, 1, 2), &[RED, GREEN]);
    let texels = Texels::Shared(Arc::new([BLUE, RED].concat()));
    frame.plan.transfers.push(Transfer::WriteTexture {
        texture: PICTURE,
        layer: 1,
        region: region(0, 0, 1, 2),
        texels,
    });
    frame.texture(grown, TextureKind::Color, [1, 3, 3]);
    frame.write(grown, 0, region(0, 2, 1, 1), &[BLUE]);
    frame.plan.transfers.push(Transfer::CopyLayers { from: PICTURE, to: grown, layers: 2, rows: 2 });
    frame.write(grown, 1, region(0, 1, 1, 1), &[WHITE]);
    frame.plan.freed_textures.push(PICTURE);

    let mut gpu = open(backend, 1, 1);
    gpu.run(&frame.plan).unwrap();
    assert_eq!(read_layer(&mut gpu, grown, 0), [RED, GREEN, BLUE]);
    assert_eq!(read_layer(&mut gpu, grown, 1), [BLUE, WHITE, [0; 4]]);
}

fn blend_state_follows_each_draw(backend: Backend) {
    use Factor::*;
    // In fifths, so that no result needs rounding far: the shader writes 3, 0, 1, 3 over 5, 2, 0, 4.
    let (over, under) = ([153, 0, 51, 153], [255, 102, 0, 204]);
    let cases = [
        (Some((One, OneMinusSrcAlpha, Operation::Add)), [255, 41, 51, 204]),
        (Some((Dst, Zero, Operation::Add)), [153, 0, 0, 204]),
        (None, over),
        (Some((OneMinusDstAlpha, OneMinusSrc, Operation::Add)), [133, 102, 10, 204]),
        (Some((One, One, Operation::ReverseSubtract)), [102, 102, 0, 204]),
    ];
    let mut frame = Builder::new();
    frame.pass(Target::Surface, Some(under));
    for (x, (equation, _)) in (0..).zip(cases) {
        frame.fill(region(x, 0, 1, 1), over).pipeline.blend = equation.map(|(src, dst, operation)| Blend {
            write_mask: [true; 4],
            color: Equation { src, dst, operation },
            alpha: Equation { src: Zero, dst: One, operation: Operation::Add },
        });
    }
    for (pixel, (equation, expected)) in frame.show(&mut open(backend, 5, 1)).into_iter().zip(cases) {
        let is_close = std::iter::zip(pixel, expected).all(|(got, wanted)| got.abs_diff(wanted) <= 1);
        assert!(is_close, "{equation:?} gave {pixel:?}, not {expected:?}");
    }
}

fn every_sprite_tier_reads_its_instances_and_tables(backend: Backend) {
    let [frames, spaces, details] = [1, 2, 3].map(TextureId);
    let floats = |values: [f32; 4]| values.map(f32::to_bits);
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [2, 2, 2]);
    frame.write(PICTURE, 1, region(0, 0, 2, 2), &[CLEAR, WHITE, CLEAR, GREEN]);
    for (table, entries) in [
        // The second column of layer 1.
        (frames, &[[1, 1 | 2 << 16, 1, 0]][..]),
        (spaces, &[floats([1.0, 0.0, 0.0, 1.0]), [0, 0, u32::MAX, 0]]),
        (
            details,
            &[floats([0.0, 0.0, 1.0, 1.0]), floats([1.0, 0.0, 0.0, 1.0]), [0; 4], [u32::MAX; 4], [0; 4]],
        ),
    ] {
        frame.texture(table, TextureKind::Table, [1024, 1, 1]);
        frame.write(table, 0, region(0, 0, entries.len() as u32, 1), entries);
    }
    let centers: Vec<_> = (0..8).map(|x| [x as f32 + 0.5, 1.0]).collect();
    let centers = frame.instances(BufferId(1), 8, &centers);
    let quads = [WHITE, RED].map(|tint| [floats([1.0, 0.0, 0.0, 2.0]), [u32::from_le_bytes(tint), 0, 0, 0]]);
    let quads = frame.instances(BufferId(2), 32, &quads);

    frame.pass(Target::Surface, Some(BLUE));
    let tiers =
        [ShaderId::SpritePlain, ShaderId::SpriteSmooth, ShaderId::SpriteMinified, ShaderId::SpriteFull];
    for (index, tier) in (0..).zip(tiers) {
        let draw =
            frame.draw(tier, region(0, 0, 8, 3), &[1.0 / 8.0, 1.0 / 3.0, 0.5, 0.5, 0.5, 0.0, 0.0, 0.0]);
        draw.textures[..5].copy_from_slice(&[PICTURE, PICTURE, frames, spaces, details].map(Some));
        draw.instance_buffers =
            [BufferSlice { offset: centers.offset + index * 16, ..centers }, quads].map(Some);
        draw.instances = 2;
    }
    let rows = [[WHITE, RED].repeat(4), [GREEN, [0, 0, 0, 255]].repeat(4), vec![BLUE; 8]];
    assert_eq!(frame.show(&mut open(backend, 8, 3)), rows.concat());
}

fn shrinking_averages_texels(backend: Backend) {
    let smaller = TextureId(1);
    let mut frame = Builder::new();
    frame.texture(PICTURE, TextureKind::Color, [3, 1, 1]);
    frame.write(PICTURE, 0, region(0, 0, 3, 1), &[RED, GREEN, BLUE]);
    frame.texture(smaller, TextureKind::Color, [1, 2, 1]);
    let job = frame.instances(BufferId(1), 0, &[0_u32, 3 | 1 << 16, 0, 0, 1 << 16, 1 | 1 << 16, 0, 0]);
    frame.pass(Target::Layer(smaller, 0), Some(CLEAR));
    let draw = frame.draw(ShaderId::Shrink, region(0, 0, 1, 2), &[1.0, 2.0, 0.0, 0.0]);
    (draw.textures[0], draw.instance_buffers[0]) = (Some(PICTURE), Some(job));

    let mut gpu = open(backend, 1, 1);
    gpu.run(&frame.plan).unwrap();
    assert_eq!(read_layer(&mut gpu, smaller, 0), [CLEAR, [85, 85, 85, 255]]);
}
