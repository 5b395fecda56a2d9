//! Users' shaders, which the package has had translated, and their filters, materials and nodes.

use std::cell::RefCell;

use quadrille::shading::Translation;
use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::error::{Error, Result};
use crate::filter::add_filter;
use crate::renderer::Renderer;
use crate::wire::{Access, Cursor, Wire, no_such_property};

#[derive(Default)]
struct Definitions {
    /// Those of the part or the shader that is being defined.
    members: Vec<(&'static str, usize)>,
    parts: Vec<&'static Translation>,
    uniforms: Vec<Uniform>,
    shaders: Vec<Shader>,
}

thread_local! {
    static DEFINITIONS: RefCell<Definitions> = RefCell::default();
}

impl From<ShaderError> for Error {
    fn from(error: ShaderError) -> Self {
        Self::new("invalid", &error)
    }
}

#[wasm_bindgen]
pub fn define_member(name: String, width: usize) {
    DEFINITIONS.with_borrow_mut(|all| all.members.push((name.leak(), width)));
}

/// Its members are those that have been defined since the last.
#[wasm_bindgen]
pub fn define_part(snippet: usize) {
    DEFINITIONS.with_borrow_mut(|all| {
        let (snippet, members) = (*crate::shading::snippet(snippet), std::mem::take(&mut all.members).leak());
        all.parts.push(Box::leak(Box::new(Translation { snippet, members })));
    });
}

#[wasm_bindgen]
pub fn define_uniform(name: String, type_name: String, width: usize) {
    DEFINITIONS.with_borrow_mut(|all| {
        all.uniforms.push(Uniform { name: name.leak(), type_name: type_name.leak(), width })
    });
}

/// Its parts and its uniforms are those that have been defined since the last.
#[wasm_bindgen]
pub fn define_shader() -> usize {
    DEFINITIONS.with_borrow_mut(|all| {
        let (uniforms, parts) = (std::mem::take(&mut all.uniforms), std::mem::take(&mut all.parts));
        all.shaders.push(Shader::from_parts(uniforms, parts[0], parts.get(1).copied()));
        all.shaders.len() - 1
    })
}

fn shader(id: usize) -> Shader {
    DEFINITIONS.with_borrow(|all| all.shaders[id].clone())
}

#[wasm_bindgen]
pub fn is_shader_refused(id: usize) -> bool {
    shader(id).is_refused()
}

#[wasm_bindgen]
pub fn create_shader_filter(id: usize) -> Result<u32> {
    Ok(add_filter(ShaderFilter::new(&shader(id))?.into()))
}

#[wasm_bindgen]
pub fn set_footprint(id: u32, reach: f64, fills: bool) -> Result {
    arena::with(|arena| edit_filter(arena, id, &|filter| (filter.reach, filter.fills) = (reach, fills)))
}

fn edit_filter(arena: &mut Arena, id: u32, edit: &dyn Fn(&mut ShaderFilter)) -> Result {
    arena
        .filters
        .get(id)?
        .edit(&mut arena.scene, &|filter| _ = ShaderFilter::within(&mut filter.kind).map(edit));
    Ok(())
}

/// Sets a uniform of a filter or of a material to what is on the wire.
#[wasm_bindgen]
pub fn set_uniform(id: u32, is_material: bool, shader_id: usize, index: usize) -> Result {
    arena::with(|arena| {
        let uniform = shader(shader_id).uniforms()[index];
        let value = take_value(&uniform, arena)?;
        if is_material {
            arena.materials.get(id)?.set(uniform.name, value)?;
            return Ok(());
        }
        // The original is set first, to hear of a wrong value before any copy is touched.
        if let Some(original) = ShaderFilter::within(&mut arena.filters.get(id)?.filter.borrow_mut().kind) {
            original.set(uniform.name, value.clone())?;
        }
        edit_filter(arena, id, &|filter| _ = filter.set(uniform.name, value.clone()))
    })
}

fn take_value(uniform: &Uniform, arena: &Arena) -> Result<UniformValue> {
    let next = &mut Cursor::default();
    if uniform.width == 0 {
        return Ok(<Option<u32> as Wire>::take(next)
            .map(|id| arena.textures.get(id))
            .transpose()?
            .as_ref()
            .into());
    }
    let mut numbers = [0.0; shading::MAX_NUMBERS];
    numbers[..uniform.width].fill_with(|| f64::take(next));
    Ok(match uniform.type_name.contains("bool") {
        true => numbers.map(|number| number != 0.0)[..uniform.width].into(),
        false => numbers[..uniform.width].into(),
    })
}

#[wasm_bindgen]
pub fn create_material(id: usize, reach: f64) -> Result<u32> {
    let material = Material::with_reach(&shader(id), reach)?;
    Ok(arena::with(|arena| arena.materials.add(material)))
}

/// Later edits to the filter reach it.
#[wasm_bindgen]
pub fn create_material_from(filter: u32) -> Result<u32> {
    arena::with(|arena| {
        let original = arena.filters.get(filter)?;
        let FilterKind::Shaded(shading) = original.filter.borrow().kind.clone() else {
            return Err(ShaderError::Unfit("only a filter that a program draws can be a material").into());
        };
        let material = Material::from_shading(shading)?;
        let mut followers = original.materials.borrow_mut();
        followers.retain(|watch| watch.material().is_some());
        followers.push(material.watch());
        Ok(arena.materials.add(material))
    })
}

#[wasm_bindgen]
pub fn release_material(id: u32) {
    arena::with(|arena| arena.materials.release(id));
}

#[wasm_bindgen]
pub fn set_material(slot: u32, material: Option<u32>) -> Result {
    arena::with(|arena| {
        let material = material.map(|id| arena.materials.get(id)).transpose()?;
        let node = arena.id::<AnyNode>(slot)?;
        let scene = &mut arena.scene;
        if let (Ok(node), Some(material)) = (scene.cast::<ShaderNode>(node), &material) {
            scene.node_mut(node)?.shader_node_mut().material = material.clone();
        } else if let Ok(stamp) = scene.cast::<Stamp>(node) {
            scene.node_mut(stamp)?.set_material(material.as_ref());
        } else {
            scene.node_mut(scene.cast::<Sprite>(node)?)?.set_material(material.as_ref());
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub fn create_shader_node(material: u32, width: f64, height: f64) -> Result<u32> {
    arena::with(|arena| Ok(arena.create(ShaderNode::new(&arena.materials.get(material)?, width, height))))
}

#[wasm_bindgen]
pub enum ShaderNodeProperty {
    Width = "width",
    Height = "height",
}

#[wasm_bindgen]
pub fn shader_node_property(slot: u32, name: ShaderNodeProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<ShaderNode>(slot)?;
        let axis = match name {
            ShaderNodeProperty::Width => 0,
            ShaderNodeProperty::Height => 1,
            _ => return Err(no_such_property()),
        };
        access.by(node.get().shader_node().size[axis], |length| node.shader_node_mut().size[axis] = length);
        Ok(())
    })
}

#[wasm_bindgen]
impl Renderer {
    pub fn warm_up_scenes(&mut self) -> Result {
        arena::with(|arena| Ok(self.0.warm_up_scene(&mut arena.scene)?))
    }

    pub fn warm_up_list(&mut self, filters: &[u32]) -> Result {
        arena::with(|arena| {
            let mut list = Filters::default();
            for &id in filters {
                list.push(arena.filters.get(id)?.filter.borrow().clone());
            }
            Ok(self.0.warm_up_shaders(&[list], &[])?)
        })
    }

    pub fn warm_up_material(&mut self, id: u32) -> Result {
        arena::with(|arena| Ok(self.0.warm_up_shaders(&[], &[arena.materials.get(id)?])?))
    }
}
