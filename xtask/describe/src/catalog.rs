//! The structs that are described.

use quadrille_scene::shading::{Description, FieldDescription, Inputs, Parameters, Program, Shaded};
use quadrille_scene::{
    BackdropBlur, Barrel, Blend, Blur, DropShadow, Fxaa, Glow, Parallel, TiltShift, Vignette,
};

pub struct Entry {
    pub description: Description,
    /// The numbers of its defaults.
    pub defaults: Vec<f64>,
    /// `None` for a filter that the compositor has code for.
    pub program: Option<&'static Program>,
    /// Whether the CPU can work out its picture.
    pub is_generator: bool,
}

impl Entry {
    fn new<T: Parameters>() -> Self {
        let (defaults, mut inputs) = (T::default(), Inputs::default());
        defaults.write_fields(&mut inputs);
        Self {
            description: T::DESCRIPTION,
            defaults: inputs.numbers().to_vec(),
            program: None,
            is_generator: false,
        }
    }

    fn shaded<T: Parameters + Shaded>() -> Self {
        Self { program: Some(T::default().program()), ..Self::new::<T>() }
    }

    /// Each field, with the numbers of its default.
    pub fn fields(&self) -> impl Iterator<Item = (&'static FieldDescription, &[f64])> {
        let mut rest = self.defaults.as_slice();
        self.description
            .fields
            .iter()
            .map(move |field| (field, rest.split_off(..field.numbers).unwrap_or_default()))
    }
}

/// Those of `quadrille/effects` that are no more than their fields.
pub fn effects() -> Vec<Entry> {
    macro_rules! entries {
        ($($type:ty),*) => { vec![$(Entry::new::<$type>()),*] };
    }
    entries!(Blur, TiltShift, Glow, DropShadow, Barrel, Vignette, Fxaa, Blend, BackdropBlur)
}

/// Its lists need a class that is written out.
pub fn parallel() -> Entry {
    Entry::new::<Parallel>()
}

/// Those of `quadrille/filters`.
pub fn library() -> Vec<Entry> {
    macro_rules! entries {
        ($($type:ty),*) => { vec![$(Entry::shaded::<$type>()),*] };
    }
    quadrille_filters::every_filter!(entries)
}

/// Those of `quadrille/procedural`.
pub fn procedural() -> Vec<Entry> {
    macro_rules! entries {
        ($($type:ty),*) => { vec![$(Entry { is_generator: true, ..Entry::shaded::<$type>() }),*] };
    }
    let mut entries = quadrille_filters::every_generator!(entries);
    entries.push(Entry::shaded::<quadrille_filters::procedural::GradientMap>());
    entries
}
