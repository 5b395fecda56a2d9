//! Filters that are data. The package hands over each kind's program the first time that one is made.

use std::cell::RefCell;

use quadrille::shading::{Program, Reads, Snippet, Stage, Values};
use quadrille::{Filter, FilterType};
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::filter::{Field, add_filter};
use crate::wire::{Cursor, Wire};

#[derive(Default)]
struct Definitions {
    snippets: Vec<&'static Snippet>,
    /// Those of the program that is being defined.
    stages: Vec<Stage>,
    programs: Vec<&'static Program>,
}

thread_local! {
    static DEFINITIONS: RefCell<Definitions> = RefCell::default();
}

/// The rest of its fields are on the wire.
#[wasm_bindgen]
pub fn define_snippet(name: String, wgsl: String, glsl: String) -> usize {
    let next = &mut Cursor::default();
    let snippet = Snippet {
        name: name.leak(),
        reads: [Reads::Own, Reads::Displaced, Reads::Around][usize::take(next) % 3],
        shades: Wire::take(next),
        commutes: Wire::take(next),
        uses_point: Wire::take(next),
        uses_other: Wire::take(next),
        looks_up: Wire::take(next),
        parameters: u32::take(next) as u8,
        wgsl: wgsl.leak(),
        glsl: glsl.leak(),
    };
    DEFINITIONS.with_borrow_mut(|all| {
        all.snippets.push(Box::leak(Box::new(snippet)));
        all.snippets.len() - 1
    })
}

#[cfg(feature = "user-shaders")]
pub fn snippet(id: usize) -> &'static Snippet {
    DEFINITIONS.with_borrow(|all| all.snippets[id])
}

/// A number that is no snippet's makes a blur.
#[wasm_bindgen]
pub fn define_stage(snippet: usize, texel: Vec<f64>, parameters: Vec<f64>) {
    DEFINITIONS.with_borrow_mut(|all| {
        let snippet = all.snippets.get(snippet).copied();
        all.stages.push(Stage { snippet, texel: texel.leak(), parameters: parameters.leak() });
    });
}

/// Its stages are those that have been defined since the last.
#[wasm_bindgen]
pub fn define_program(footprint: Vec<f64>) -> usize {
    DEFINITIONS.with_borrow_mut(|all| {
        all.programs.push(Program::new(footprint.leak(), std::mem::take(&mut all.stages)));
        all.programs.len() - 1
    })
}

#[wasm_bindgen]
pub fn create_shaded(program: usize, numbers: Vec<f64>, textures: usize) -> u32 {
    let program = DEFINITIONS.with_borrow(|all| all.programs[program]);
    add_filter(Values { program, numbers, textures: (0..textures).map(|_| None).collect() }.into())
}

/// Reads or writes `count` numbers, or with none a texture.
#[wasm_bindgen]
pub fn access_shaded(id: u32, first: usize, count: usize, is_write: bool) {
    arena::with(|Arena { scene, filters, textures, .. }| {
        let Ok(original) = filters.get(id) else { return };
        if is_write {
            original
                .edit(scene, &|filter| _ = part(filter, first, count, &mut |field| field.write(textures)));
        } else {
            part(&mut original.filter.borrow_mut(), first, count, &mut |field| field.read(textures));
        }
    });
}

fn part(
    filter: &mut Filter,
    first: usize,
    count: usize,
    visit: &mut dyn FnMut(&mut dyn Field),
) -> Option<()> {
    let values = Values::within(&mut filter.kind)?;
    match count {
        0 => visit(values.textures.get_mut(first)?),
        _ => visit(&mut Numbers(values.numbers.get_mut(first..first + count)?)),
    }
    Some(())
}

struct Numbers<'a>(&'a mut [f64]);

impl Field for Numbers<'_> {
    fn read(&self, _: &mut arena::Table<quadrille::Texture>) {
        let out = &mut Cursor::default();
        self.0.iter().for_each(|number| number.put(out));
    }

    fn write(&mut self, _: &arena::Table<quadrille::Texture>) {
        let next = &mut Cursor::default();
        self.0.fill_with(|| Wire::take(next));
    }
}
