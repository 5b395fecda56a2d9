//! Filters. The scene holds them by value, while the package's are objects that many lists can share. So each
//! object has an original here, which knows where its copies lie, and an edit is made to all of them in place.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena, Table};
use crate::error::Result;
use crate::wire::{Wire, decode, encode, no_such_property};

/// Lists each filter's fields in the order of its struct, and then those that are set in other ways.
macro_rules! filters {
    ($($(#[$only:meta])? $kind:ident { $($field:ident),* $(; $($list:ident),*)? })*) => {
        fn default_filter(name: &str) -> Option<Filter> {
            match name {
                $($(#[$only])? stringify!($kind) => Some($kind::default().into()),)*
                _ => None,
            }
        }

        fn field(Filter { kind, enabled }: &mut Filter, index: usize) -> Option<&mut dyn Field> {
            match kind {
                $($(#[$only])? FilterKind::$kind($kind { $($field,)* $($($list: _,)*)? }) => {
                    [enabled as &mut dyn Field, $($field),*].into_iter().nth(index)
                })*
                #[cfg(feature = "shading")]
                FilterKind::Shaded(_) => (index == 0).then_some(enabled),
            }
        }
    };
}

filters! {
    ColorMatrix { rows, amount }
    Blur { sigma, edges }
    TiltShift { sigma, center, angle, band, falloff, edges }
    Glow { color, distance, outer_strength, inner_strength, knockout }
    DropShadow { offset, sigma, color, shadow_only }
    Barrel { amount }
    Vignette { center, inner_radius, radius, strength, color, mode }
    Fxaa { threshold }
    Blend { texture, mode, amount, color }
    Parallel { mode, amount, color; top, bottom }
    BackdropBlur { sigma, solid_alpha }
    #[cfg(feature = "painting")]
    Sampler { region; receiver }
}

/// Lists the presets that take a number and those that take none, in the order of `color-matrix.ts`.
macro_rules! presets {
    ($($graded:ident),*; $($fixed:ident),*) => {
        const PRESETS: &[fn(ColorMatrix, f64) -> ColorMatrix] = &[
            $(ColorMatrix::$graded,)*
            $(|matrix, _| matrix.$fixed(),)*
            |matrix, _| ColorMatrix { amount: matrix.amount, ..Default::default() },
            |matrix, _| matrix.then(&decode()),
        ];
    };
}

presets! {
    brightness, contrast, saturate, grayscale, hue, night;
    desaturate, black, negative, black_white, desaturate_luminance, sepia, lsd, brown, vintage_pinhole,
    kodachrome, technicolor, polaroid, shift_to_bgr, alpha_to_brightness, alpha_to_brightness_inverse,
    brightness_to_alpha, brightness_to_alpha_inverse
}

/// A parameter of any type, which crosses by the wire.
pub trait Field {
    fn read(&self, textures: &mut Table<Texture>);
    fn write(&mut self, textures: &Table<Texture>);
}

impl<T: Wire + Copy> Field for T {
    fn read(&self, _: &mut Table<Texture>) {
        encode(*self);
    }

    fn write(&mut self, _: &Table<Texture>) {
        *self = decode();
    }
}

impl Field for Option<Texture> {
    fn read(&self, textures: &mut Table<Texture>) {
        encode(self.clone().map(|texture| textures.put(texture.slot(), texture)));
    }

    fn write(&mut self, textures: &Table<Texture>) {
        *self = decode::<Option<u32>>().and_then(|id| textures.get(id).ok());
    }
}

pub struct Original {
    pub filter: RefCell<Filter>,
    /// Those whose owners have gone are dropped at the next edit, or before the list grows.
    copies: RefCell<Vec<Place>>,
    #[cfg(feature = "procedural")]
    pub fills: crate::procedural::Fills,
    /// Those that were made from it.
    #[cfg(feature = "user-shaders")]
    pub materials: RefCell<Vec<quadrille::display::MaterialWatch>>,
}

struct Place {
    list: List,
    index: usize,
}

/// Each owner has two lists: own and screen filters, or top and bottom.
#[derive(Clone, PartialEq)]
struct List {
    owner: Owner,
    is_second: bool,
}

#[derive(Clone)]
enum Owner {
    Node(NodeId),
    Camera(CameraId),
    Parallel(Weak<Original>),
}

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Node(own), Self::Node(other)) => own == other,
            (Self::Camera(own), Self::Camera(other)) => own == other,
            (Self::Parallel(own), Self::Parallel(other)) => own.ptr_eq(other),
            _ => false,
        }
    }
}

impl Owner {
    fn is_alive(&self, scene: &Scene) -> bool {
        match self {
            Self::Node(node) => scene.contains(*node),
            Self::Camera(camera) => scene.camera(*camera).is_ok(),
            Self::Parallel(parallel) => parallel.strong_count() > 0,
        }
    }
}

impl List {
    /// Returns `None` if the owner has gone.
    fn edit(&self, scene: &mut Scene, edit: &dyn Fn(&mut Filters)) -> Option<()> {
        match &self.owner {
            Owner::Node(node) => {
                let mut node = scene.node_mut(*node).ok()?;
                edit(if self.is_second { node.screen_filters_mut() } else { node.filters_mut() });
            }
            Owner::Camera(camera) => {
                let camera = scene.camera_mut(*camera).ok()?;
                edit(if self.is_second { &mut camera.screen_filters } else { &mut camera.filters });
            }
            Owner::Parallel(parallel) => parallel.upgrade()?.edit(scene, &|filter| {
                if let FilterKind::Parallel(both) = &mut filter.kind {
                    edit(if self.is_second { &mut both.bottom } else { &mut both.top });
                }
            }),
        }
        Some(())
    }
}

impl Original {
    pub fn edit(&self, scene: &mut Scene, edit: &dyn Fn(&mut Filter)) {
        edit(&mut self.filter.borrow_mut());
        #[cfg(feature = "procedural")]
        self.fills.follow(&self.filter.borrow(), scene);
        #[cfg(feature = "user-shaders")]
        if let FilterKind::Shaded(shading) = &self.filter.borrow().kind {
            let materials = self.materials.borrow();
            materials
                .iter()
                .filter_map(|watch| watch.material())
                .for_each(|it| it.set_shading(shading.clone()));
        }
        self.copies.borrow_mut().retain(|Place { list, index }| {
            list.edit(scene, &|filters| _ = filters.get_mut(*index).map(edit)).is_some()
        });
    }
}

#[wasm_bindgen]
pub fn create_filter(name: &str) -> Result<u32> {
    Ok(add_filter(default_filter(name).ok_or_else(no_such_property)?))
}

pub fn add_filter(filter: Filter) -> u32 {
    arena::with(|arena| {
        arena.filters.add(Rc::new(Original {
            filter: filter.into(),
            copies: RefCell::default(),
            #[cfg(feature = "procedural")]
            fills: Default::default(),
            #[cfg(feature = "user-shaders")]
            materials: RefCell::default(),
        }))
    })
}

#[wasm_bindgen]
pub fn release_filter(id: u32) {
    arena::with(|arena| arena.filters.release(id));
}

/// Field 0 is `enabled`.
#[wasm_bindgen]
pub fn read_filter(id: u32, index: usize) {
    arena::with(|Arena { filters, textures, .. }| {
        if let Ok(original) = filters.get(id)
            && let Some(field) = field(&mut original.filter.borrow_mut(), index)
        {
            field.read(textures);
        }
    });
}

/// Returns nothing, since a `Result` would cost each call an array.
#[wasm_bindgen]
pub fn write_filter(id: u32, index: usize) {
    arena::with(|Arena { scene, filters, textures, .. }| {
        if let Ok(original) = filters.get(id) {
            original.edit(scene, &|filter| _ = field(filter, index).map(|field| field.write(textures)));
        }
    });
}

#[wasm_bindgen]
pub fn apply_preset(id: u32, preset: usize, amount: f64) {
    arena::with(|Arena { scene, filters, .. }| {
        let Ok(original) = filters.get(id) else { return };
        let FilterKind::ColorMatrix(old) = original.filter.borrow().kind else { return };
        let new = PRESETS[preset % PRESETS.len()](old, amount);
        original.edit(scene, &|filter| _ = ColorMatrix::within(&mut filter.kind).map(|matrix| *matrix = new));
    });
}

#[wasm_bindgen]
pub enum OwnerKind {
    Node = "node",
    Camera = "camera",
    Parallel = "parallel",
}

/// Replaces the `old` filters of a list. The package sees to it that no `Parallel` holds itself.
#[wasm_bindgen]
pub fn set_filters(kind: OwnerKind, id: u32, is_second: bool, old: &[u32], new: &[u32]) -> Result {
    arena::with(|arena| {
        let owner = match kind {
            OwnerKind::Node => Owner::Node(arena.id(id)?),
            OwnerKind::Camera => Owner::Camera(arena.camera(id).map(|_| CameraId::from_bits(id))?),
            _ => Owner::Parallel(Rc::downgrade(&arena.filters.get(id)?)),
        };
        let (list, mut filters) = (List { owner, is_second }, Filters::default());
        for &id in old {
            let original = arena.filters.get(id)?;
            let mut copies = original.copies.borrow_mut();
            if let Some(at) = copies.iter().rposition(|place| place.list == list) {
                copies.swap_remove(at);
            }
        }
        for (index, &id) in new.iter().enumerate() {
            let original = arena.filters.get(id)?;
            let mut copies = original.copies.borrow_mut();
            if copies.len() == copies.capacity() {
                copies.retain(|place| place.list.owner.is_alive(&arena.scene));
                // Without room to spare, every addition could search them all again.
                let living = copies.len();
                copies.reserve(living);
            }
            copies.push(Place { list: list.clone(), index });
            filters.push(original.filter.borrow().clone());
        }
        list.edit(&mut arena.scene, &|own| *own = filters.clone());
        Ok(())
    })
}
