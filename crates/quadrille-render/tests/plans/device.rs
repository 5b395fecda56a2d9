//! A device that draws nothing, but holds what a real one would and refuses what a real one might.

use std::collections::HashMap;

use quadrille_render::plan::{
    BufferId, Draw, FramePlan, Limits, Pipeline, Target, Texels, TextureDesc, TextureId, TextureKind,
    Transfer, UNIFORM_STRIDE,
};
use quadrille_render::shader::{GROUP_QUADS, Scalar, ShaderId};
use quadrille_render::{Planner, Surface};

/// Fills new storage, so that reading what was never written shows as a NaN.
const UNWRITTEN: u8 = 0xff;
const SPACES: usize = 3;
const DETAILS: usize = 4;

pub struct Device {
    limits: Limits,
    /// What plans have asked to have compiled.
    pub compiled: Vec<Pipeline>,
    buffers: HashMap<BufferId, Vec<u8>>,
    /// Only tables keep their contents.
    textures: HashMap<TextureId, (TextureDesc, Vec<u8>)>,
}

impl Device {
    pub fn new(limits: Limits) -> Self {
        Self { limits, compiled: Vec::new(), buffers: HashMap::new(), textures: HashMap::new() }
    }

    pub fn bytes_held(&self) -> u64 {
        let texture_bytes = |(desc, table): &(TextureDesc, Vec<u8>)| match desc.kind {
            TextureKind::Color => u64::from(desc.width) * u64::from(desc.height) * u64::from(desc.layers) * 4,
            TextureKind::Table => table.len() as u64,
        };
        self.buffers
            .values()
            .map(|bytes| bytes.len() as u64)
            .chain(self.textures.values().map(texture_bytes))
            .sum()
    }

    pub fn run(&mut self, plan: &FramePlan, surface: &Surface) {
        plan.transfers.iter().for_each(|transfer| self.transfer(transfer, &plan.bytes));
        for pass in &plan.passes {
            let (width, height, texture) = match pass.target {
                Target::Surface => (surface.width, surface.height, None),
                Target::Layer(texture, layer) => {
                    let desc = self.textures[&texture].0;
                    assert!(layer < desc.layers);
                    (desc.width, desc.height, Some(texture))
                }
            };
            for draw in &plan.draws[pass.draws.clone()] {
                let scissor = draw.scissor;
                assert!(scissor.width > 0 && scissor.x + scissor.width <= width);
                assert!(scissor.height > 0 && scissor.y + scissor.height <= height);
                for binding in draw.pipeline.shader.shader().textures {
                    let bound =
                        draw.textures[binding.slot as usize].expect("a texture that the shader reads");
                    assert_eq!(self.textures[&bound].0.kind, binding.kind);
                    assert_ne!(Some(bound), texture, "a draw reads its own target");
                }
                self.check_numbers(draw);
            }
        }
        plan.freed_buffers.iter().for_each(|buffer| assert!(self.buffers.remove(buffer).is_some()));
        plan.freed_textures.iter().for_each(|texture| assert!(self.textures.remove(texture).is_some()));
    }

    fn transfer(&mut self, transfer: &Transfer, staged: &[u8]) {
        match transfer {
            Transfer::CreateBuffer { buffer, size, .. } => {
                assert!(*size <= self.limits.buffer_size);
                assert!(self.buffers.insert(*buffer, vec![UNWRITTEN; *size as usize]).is_none());
            }
            Transfer::CreateTexture { texture, desc } => {
                assert!(
                    desc.width.max(desc.height) <= self.limits.texture_size
                        && desc.layers <= self.limits.texture_layers
                );
                let kept = if desc.kind == TextureKind::Table { desc.width * desc.height * 16 } else { 0 };
                assert!(self.textures.insert(*texture, (*desc, vec![UNWRITTEN; kept as usize])).is_none());
            }
            Transfer::WriteBuffer { buffer, offset, bytes, discard } => {
                let held = self.buffers.get_mut(buffer).unwrap();
                if *discard {
                    held.fill(UNWRITTEN);
                }
                held[*offset as usize..][..bytes.len()].copy_from_slice(&staged[bytes.clone()]);
            }
            Transfer::WriteTexture { texture, layer, region, texels } => {
                let (desc, held) = self.textures.get_mut(texture).unwrap();
                assert!(
                    region.x + region.width <= desc.width
                        && region.y + region.height <= desc.height
                        && *layer < desc.layers
                );
                let bytes = match texels {
                    Texels::Staged(bytes) => &staged[bytes.clone()],
                    Texels::Shared(bytes) => &bytes[..],
                    Texels::External(_) => &[],
                };
                if desc.kind == TextureKind::Table {
                    assert_eq!(bytes.len() as u32, region.width * region.height * 16);
                    for (y, row) in (region.y..).zip(bytes.chunks(region.width as usize * 16)) {
                        held[((y * desc.width + region.x) * 16) as usize..][..row.len()].copy_from_slice(row);
                    }
                }
            }
            Transfer::Compile(pipeline) => self.compiled.push(*pipeline),
            Transfer::CopyLayers { from, to, layers, rows } => {
                let descs = [from, to].map(|texture| &self.textures[texture].0);
                assert!(descs.iter().all(|desc| desc.layers >= *layers && desc.height >= *rows));
            }
        }
    }

    /// The record that an instance of a GPU layer or an emitter names must have been written, with finite numbers.
    #[cfg(feature = "particles")]
    fn check_record(&self, draw: &Draw, id: u32, uniforms: &[u8]) {
        const SIMULATED: u32 = 1 << 31;
        let table = |slot: usize| &self.textures[&draw.textures[slot].unwrap()].1;
        let word = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at * 4..][..4].try_into().unwrap());
        let (records, catalog) = (table(SPACES), table(DETAILS));
        let head =
            |number: u32| &catalog[(f32::from_bits(word(uniforms, 6)) as usize + number as usize * 3) * 16..];
        if format!("{:?}", draw.pipeline.shader).contains("Member") {
            let Some(record) = (id != u32::MAX).then(|| &records[id as usize * 48..][..48]) else { return };
            assert_finite(&record[..16], "a member");
            return assert_finite(
                &head(if word(record, 6) == u32::MAX { 0 } else { word(record, 6) })[..16],
                "a style",
            );
        }
        let slot = id.checked_sub(SIMULATED).map_or(id, |entry| {
            let state = &catalog[entry as usize * 16..];
            assert_finite(&state[..8], "a simulated particle");
            word(state, 3)
        });
        let record = &records[slot as usize * 64..][..64];
        [&record[..16], &record[20..24], &record[48..56], &head(word(record, 7) & 0xf_ffff)[..24]]
            .into_iter()
            .for_each(|floats| assert_finite(floats, "a particle"));
    }

    /// The sides of each rectangle in a draw of the compositor's.
    #[cfg(feature = "effects")]
    pub fn rectangles(&self, draw: &Draw) -> impl Iterator<Item = [f32; 4]> {
        let (slice, records) =
            (draw.instance_buffers[0].unwrap(), &self.textures[&draw.textures[2].unwrap()].1);
        let ids = self.buffers[&slice.buffer][slice.offset as usize..]
            .as_chunks()
            .0
            .iter()
            .take(draw.instances as usize);
        ids.map(|&id| bytemuck::pod_read_unaligned(&records[u32::from_le_bytes(id) as usize * 16..][..16]))
    }

    /// All that the compositor's shaders fetch must be finite, and the rectangle must not be empty.
    fn check_effect(&self, draw: &Draw, entry: usize) {
        let name = format!("{:?}", draw.pipeline.shader);
        let entries = if name.starts_with("Joined") {
            18
        } else if name == "Wipe" {
            2
        } else {
            8
        };
        let record = &self.textures[&draw.textures[2].unwrap()].1[entry * 16..][..entries * 16];
        assert_finite(record, "an effect");
        let [left, top, right, bottom]: [f32; 4] = bytemuck::pod_read_unaligned(&record[..16]);
        assert!(left < right && top < bottom);
    }

    /// Every vertex that a draw of triangles names must have been written, and so must all that it names in turn.
    fn check_triangles(&self, draw: &Draw) {
        let [vertices, indices] = draw
            .instance_buffers
            .map(|slice| &self.buffers[&slice.unwrap().buffer][slice.unwrap().offset as usize..]);
        let table = |slot: usize| &self.textures[&draw.textures[slot].unwrap()].1;
        for &index in &indices.as_chunks().0[..draw.instances as usize * 3] {
            let vertex = &vertices[u32::from_le_bytes(index) as usize * 32..][..32];
            let [one, two, three, head] =
                bytemuck::pod_read_unaligned::<[u32; 4]>(&vertex[16..]).map(|word| word as usize);
            assert_finite(&vertex[..12], "a vertex");
            for position in [one, two, three] {
                assert_finite(&table(DETAILS)[position * 8..][..8], "a position");
            }
            for floats in [0..24, 40..44, 48..64] {
                assert_finite(&table(SPACES)[head % (1 << 31) * 64..][floats], "a mesh's head");
            }
        }
    }

    /// A limb's length, and all the records of a tile or a paint, must be there and be finite.
    fn check_shape(&self, draw: &Draw, kind: usize, [own, paint]: [usize; 2]) {
        let record = |entry: usize| {
            let entries: &[[u8; 16]] =
                self.textures[&draw.textures[DETAILS].unwrap()].1[entry * 16..].as_chunks().0;
            &entries[..bytemuck::pod_read_unaligned::<[u32; 4]>(&entries[0])[3] as usize]
        };
        if kind & 3 == 2 {
            assert_finite(&(own as u32).to_le_bytes(), "a limb");
        } else if kind & 3 == 3 {
            let [head, bounds, rest @ ..] = record(own) else { panic!("a tile has no bounds") };
            assert_finite(bounds, "a tile");
            let (mut head, mut rest) = (Some(head), rest);
            while let Some([count, _, rule, _]) =
                head.map(|head| bytemuck::pod_read_unaligned::<[u32; 4]>(head))
            {
                assert_finite(rest.split_off(..count as usize).unwrap().as_flattened(), "an edge");
                head = rest.split_off_first();
                assert_eq!(head.is_some(), rule & 8 != 0);
            }
        }
        if kind > 4 {
            assert_finite(record(paint)[1..4].as_flattened(), "a paint");
        }
    }

    /// Every float that the draw's shader would read must be finite.
    fn check_numbers(&self, draw: &Draw) {
        let is_foreseen = self.compiled.iter().any(|pipeline| pipeline.shader == draw.pipeline.shader);
        let is_material = cfg_select! {
            feature = "user-shaders" => matches!(draw.pipeline.shader, quadrille_render::shader::ShaderId::Material(_)),
            _ => false,
        };
        let name = format!("{:?}", draw.pipeline.shader);
        let is_lights = ["Lit", "Shadow", "PointLight", "Fill"].iter().any(|start| name.starts_with(start));
        #[cfg(feature = "lighting")]
        if let Some(table) = draw.textures[LIGHTS] {
            check_lights(&self.textures[&table].1);
        }
        assert!(
            draw.instances > 0
                && (is_foreseen
                    || is_material
                    || is_lights
                    || Planner::pipelines().any(|pipeline| pipeline == draw.pipeline))
        );
        let uniforms =
            &self.buffers[&draw.uniforms.buffer][draw.uniforms.offset as usize..][..UNIFORM_STRIDE as usize];
        assert_finite(uniforms, "a uniform");
        if draw.pipeline.shader.draws_triangles() {
            return self.check_triangles(draw);
        }
        for (layout, slice) in
            draw.pipeline.shader.shader().instance_buffers.iter().zip(draw.instance_buffers)
        {
            let slice = slice.expect("a buffer that the shader reads");
            let count = if draw.pipeline.shader.draws_groups() {
                draw.instances.div_ceil(GROUP_QUADS)
            } else {
                draw.instances
            };
            let records =
                &self.buffers[&slice.buffer][slice.offset as usize..][..(layout.stride * count) as usize];
            #[cfg(feature = "particles")]
            if draw.pipeline.shader.draws_groups() {
                let ids = records.as_chunks().0.iter().take(draw.instances as usize);
                ids.for_each(|&id| self.check_record(draw, u32::from_le_bytes(id), uniforms));
            }
            for record in records.chunks(layout.stride as usize) {
                if is_foreseen {
                    self.check_effect(draw, u32::from_le_bytes(record.try_into().unwrap()) as usize);
                }
                for attribute in layout.attributes.iter().filter(|attribute| attribute.scalar == Scalar::F32)
                {
                    assert_finite(
                        &record[attribute.offset as usize..][..attribute.components as usize * 4],
                        "an attribute",
                    );
                }
                if layout.stride == 32 && draw.pipeline.shader != ShaderId::Shrink {
                    let word =
                        |at: usize| u32::from_le_bytes(record[at..at + 4].try_into().unwrap()) as usize;
                    let table = |slot: usize| &self.textures[&draw.textures[slot].unwrap()].1;
                    let first_space = f32::from_le_bytes(uniforms[24..28].try_into().unwrap()) as usize;
                    assert_finite(
                        &table(SPACES)[(first_space + (word(24) & 0xf_ffff) * 2) * 16..][..24],
                        "a space",
                    );
                    if word(24) >> 29 == 4 {
                        // A glyph's gradient takes the place of its frame.
                        assert_finite(&table(DETAILS)[(word(20) + 1) * 16..][..48], "a gradient");
                    } else if word(24) >> 29 != 0 {
                        self.check_shape(draw, word(24) >> 29, [word(20), word(28)]);
                    } else if word(28) >> 31 == 1 {
                        assert_ne!(
                            draw.pipeline.shader,
                            ShaderId::SpritePlain,
                            "that shader cannot pin a glyph"
                        );
                    } else if draw
                        .pipeline
                        .shader
                        .shader()
                        .textures
                        .iter()
                        .any(|binding| binding.slot as usize == DETAILS)
                    {
                        assert_finite(&table(DETAILS)[word(28) * 16..][..48], "a detail");
                    }
                }
            }
        }
    }
}

fn assert_finite(bytes: &[u8], what: &str) {
    for float in bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)) {
        assert!(float.is_finite(), "{what} holds {float}");
    }
}

#[cfg(feature = "lighting")]
const LIGHTS: usize = 9;

/// Every light that a bin lists must have been written, with finite numbers.
#[cfg(feature = "lighting")]
fn check_lights(table: &[u8]) {
    let entries: &[[u8; 16]] = table.as_chunks().0;
    let words =
        |entry: usize| bytemuck::pod_read_unaligned::<[u32; 4]>(&entries[entry]).map(|word| word as usize);
    assert_finite(entries[..4].as_flattened(), "the lights' settings");
    let [_, _, columns, rows] =
        bytemuck::pod_read_unaligned::<[f32; 4]>(&entries[1]).map(|last| last as usize + 1);
    for [first, beams, end, _] in (4..4 + columns * rows).map(words) {
        assert!(entries[first..end].iter().all(|entry| *entry != [UNWRITTEN; 16]));
        for beam in beams..end {
            assert_finite(&entries[beam][..12], "a beam");
            assert_finite(&entries[words(beam)[3]..][..3].as_flattened()[..44], "a beam");
        }
    }
}
