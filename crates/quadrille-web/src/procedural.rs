//! Textures and nodes that a filter fills, and generators' pictures on the CPU.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use quadrille::display::Source;
use quadrille::procedural::Probe;
use quadrille::shading::{Shading, Values};
use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::{Error, Result};
use crate::wire::encode;

/// What a filter fills. Each has a copy of its parameters, and those that have gone are dropped at the next edit.
#[derive(Default)]
pub struct Fills(RefCell<Vec<Fill>>);

enum Fill {
    Node(NodeId<Procedural>),
    Texture(Weak<Source>),
}

impl Fills {
    pub fn follow(&self, filter: &Filter, scene: &mut Scene) {
        self.0.borrow_mut().retain(|fill| fill.follow(filter, scene).is_some());
    }

    fn add(&self, fill: Fill, scene: &Scene) {
        let mut all = self.0.borrow_mut();
        if all.len() == all.capacity() {
            all.retain(|fill| match fill {
                Fill::Node(node) => scene.contains(*node),
                Fill::Texture(source) => source.strong_count() > 0,
            });
            // Without room to spare, every addition could search them all again.
            let living = all.len();
            all.reserve(living);
        }
        all.push(fill);
    }
}

impl Fill {
    /// `None` if it has gone.
    fn follow(&self, filter: &Filter, scene: &mut Scene) -> Option<()> {
        let shading = shading_of(filter).ok()?;
        match self {
            Self::Node(node) => scene.node_mut(*node).ok()?.set_shader(shading).ok().map(drop),
            Self::Texture(source) => source.upgrade().map(|source| source.set_shader(shading)),
        }
    }
}

fn shading_of(filter: &Filter) -> Result<Shading> {
    let FilterKind::Shaded(shading) = &filter.kind else {
        return Err(Error::new("invalid", &"that filter has no shader of its own"));
    };
    // A number that is not finite has a filter do nothing.
    let off = || Values { program: shading.program(), numbers: vec![f64::NAN], textures: Vec::new() }.into();
    Ok(if filter.enabled { shading.clone() } else { off() })
}

#[wasm_bindgen]
pub fn create_shader_texture(filter: u32, width: u32, height: u32) -> Result<u32> {
    arena::with(|arena| {
        let original = arena.filters.get(filter)?;
        let texture = ShaderTexture::new(width, height, shading_of(&original.filter.borrow())?)?.texture();
        original.fills.add(Fill::Texture(Arc::downgrade(texture.source())), &arena.scene);
        Ok(arena.share_texture(texture))
    })
}

#[wasm_bindgen]
pub fn create_procedural(filter: u32, width: f64, height: f64) -> Result<u32> {
    arena::with(|arena| {
        let original = arena.filters.get(filter)?;
        let slot = arena.create(Procedural::new(width, height, shading_of(&original.filter.borrow())?)?);
        original.fills.add(Fill::Node(arena.id(slot)?), &arena.scene);
        Ok(slot)
    })
}

#[wasm_bindgen]
pub fn resize_procedural(slot: u32, width: f64, height: f64) -> Result {
    arena::with(|arena| Ok(arena.node::<Procedural>(slot)?.set_size(width, height).map(drop)?))
}

#[wasm_bindgen]
pub fn create_probe(filter: u32, width: f64, height: f64) -> Result<u32> {
    arena::with(|arena| {
        let original = arena.filters.get(filter)?;
        let probe = Values::within(&mut original.filter.borrow_mut().kind)
            .and_then(|values| Probe::new(values, dvec2(width, height)));
        Ok(arena.probes.add(Rc::new(probe.ok_or_else(|| Error::new("invalid", &"that is no generator"))?)))
    })
}

#[wasm_bindgen]
pub fn release_probe(id: u32) {
    arena::with(|arena| arena.probes.release(id));
}

#[wasm_bindgen]
pub fn probe_value(id: u32, x: f64, y: f64) -> f64 {
    arena::with(|arena| arena.probes.get(id).map_or(f64::NAN, |probe| probe.value_at(dvec2(x, y))))
}

/// Answers on the wire.
#[wasm_bindgen]
pub fn probe_color(id: u32, x: f64, y: f64) -> Result {
    arena::with(|arena| arena.probes.get(id).map(|probe| encode(probe.color_at(dvec2(x, y)))))
}
