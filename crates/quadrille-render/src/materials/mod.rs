//! Sprites with materials, which are quads of the ordinary stream.
//!
//! A quad's key has no room for a material, and widening it would slow every sprite. So a material together with the
//! texture under it is a *coat*, which has a [`Binding`] of its own. Runs then split and join by it, and the compositor
//! sees an edited material as it sees edited pixels, with no further code.

mod shaders;

use glam::{DVec2, Vec4};
use quadrille_scene::display::MaterialWatch;
use quadrille_scene::shading::{Inputs, MaterialProgram};
use quadrille_scene::{Material, Sampling};
use rustc_hash::FxHashMap;
#[cfg(feature = "lighting")]
pub(crate) use shaders::lit_shader_of;
pub(crate) use shaders::shaders_of;

use crate::PlanError;
use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::effects::Fingerprint;
use crate::plan::{BUILT_IN_SLOTS, BufferSlice, INSTANCE_SLOTS, Pipeline, Target, TextureId};
use crate::shader::ShaderId;
use crate::sprites::Key;
use crate::textures::{Binding, Textures};

/// As `material.wesl` has it.
const SIGN_SHIFT: f64 = 32768.0;
const VECTORS: usize = MaterialProgram::NUMBERS / 4;

#[derive(Default)]
pub(crate) struct Coats {
    all: Vec<Option<Coat>>,
    /// By the material's identity and the texture's binding.
    known: FxHashMap<(usize, u32), u32>,
    vacant: Vec<u32>,
}

struct Coat {
    material: MaterialWatch,
    key: (usize, u32),
    /// The last frame for which its look was worked out.
    frame: u64,
    look: Option<Look>,
    /// Its lit shader, and the unlit one and the features that that was made for.
    #[cfg(feature = "lighting")]
    lit: std::cell::Cell<Option<(ShaderId, (ShaderId, crate::lighting::Features))>>,
}

/// All that a draw takes from a material.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    /// Without tint modes, and with them.
    shaders: [ShaderId; 2],
    /// The layer of each texture, and then the numbers.
    uniforms: [Vec4; 1 + VECTORS],
    pictures: [Option<Binding>; MaterialProgram::TEXTURES],
    #[cfg(feature = "lighting")]
    /// What those shaders were joined from: its program, and how many textures it has.
    source: (ByAddress, usize),
}

#[cfg(feature = "lighting")]
#[derive(Clone, Copy)]
struct ByAddress(&'static MaterialProgram);

#[cfg(feature = "lighting")]
impl PartialEq for ByAddress {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Coats {
    /// The binding of quads that have this material over this texture.
    pub fn binding(&mut self, material: &Material, under: Binding) -> Binding {
        let key = (material.identity(), under.0);
        let index = *self.known.entry(key).or_insert_with(|| {
            let index = self.vacant.pop().unwrap_or_else(|| {
                self.all.push(None);
                self.all.len() as u32 - 1
            });
            self.all[index as usize] = Some(Coat {
                material: material.watch(),
                key,
                frame: 0,
                look: None,
                #[cfg(feature = "lighting")]
                lit: None.into(),
            });
            index
        });
        Binding(index | Binding::COATED)
    }

    /// Forgets those whose materials have gone.
    pub fn sweep(&mut self) {
        for (index, coat) in (0..).zip(&mut self.all) {
            if let Some(coat) = coat.take_if(|coat| coat.material.material().is_none()) {
                self.known.remove(&coat.key);
                self.vacant.push(index);
            }
        }
    }

    #[inline]
    fn get(&self, binding: Binding) -> Option<&Coat> {
        self.all.get(binding.0.checked_sub(Binding::COATED)? as usize)?.as_ref()
    }

    fn get_mut(&mut self, binding: Binding) -> Option<&mut Coat> {
        self.all.get_mut(binding.0.checked_sub(Binding::COATED)? as usize)?.as_mut()
    }

    /// The textures that a draw with a binding reads.
    pub fn reads_of(&self, binding: Binding) -> impl Iterator<Item = Binding> {
        let pictures = self.get(binding).and_then(|coat| coat.look.as_ref()).map(|look| look.pictures);
        [self.under(binding)].into_iter().chain(pictures.into_iter().flatten().flatten())
    }

    /// The sprites' own texture.
    #[inline]
    pub fn under(&self, binding: Binding) -> Binding {
        self.get(binding).map_or(binding, |coat| Binding(coat.key.1))
    }
}

impl Textures {
    /// Brings a coat up to date with its material and the clock. This comes before the textures are flushed.
    pub fn refresh_coat(&mut self, binding: Binding, time: f64, builder: &mut Builder) {
        let Some(coat) = self.coats.get_mut(binding).filter(|coat| coat.frame != builder.frame) else {
            return;
        };
        let Some(material) = coat.material.material() else { return };
        coat.frame = builder.frame;
        let look = material.read(|program, inputs| {
            self.look_of(program.map_err(PlanError::UnfitMaterial)?, inputs, time, builder)
        });
        let look = look.map_err(|error| builder.report(error)).ok().flatten().unwrap_or_else(|| Look {
            shaders: shaders_of(Material::blank_program(), 0),
            uniforms: Default::default(),
            pictures: Default::default(),
            #[cfg(feature = "lighting")]
            source: (ByAddress(Material::blank_program()), 0),
        });
        if self.coats.get_mut(binding).is_some_and(|coat| coat.look.replace(look) != Some(look)) {
            self.count_change();
        }
    }

    /// `None` where the material does nothing.
    fn look_of(
        &mut self,
        program: &'static MaterialProgram,
        mut inputs: Inputs<'_>,
        time: f64,
        builder: &mut Builder,
    ) -> Result<Option<Look>, PlanError> {
        let shaders = shaders_of(program, inputs.textures().len());
        let mut look = Look {
            shaders,
            uniforms: Default::default(),
            pictures: Default::default(),
            #[cfg(feature = "lighting")]
            source: (ByAddress(program), inputs.textures().len()),
        };
        for index in 0..inputs.textures().len() {
            let Some(texture) = inputs.textures()[index] else { continue };
            if texture.layout().is_turned() || texture.layout().region.size() != texture.pixel_size() {
                return Err(PlanError::UnfitMaterial(
                    "a material's textures cannot be trimmed or rotated frames",
                ));
            }
            let frame = self.admit(texture, builder);
            let [origin, _, layer, _] = self.entry(frame.entry);
            let shift = DVec2::new((index % 2) as f64, (index / 2) as f64) * SIGN_SHIFT;
            let (origin, size) = (
                DVec2::new((origin & 0xffff).into(), (origin >> 16).into()) - shift,
                frame.texels.as_dvec2(),
            );
            let is_hard = matches!(texture.sampling(), Sampling::Nearest | Sampling::Point);
            inputs.place_texture(index, [origin.x, origin.y, size.x, if is_hard { -size.y } else { size.y }]);
            (look.pictures[index], look.uniforms[0][index]) = (Some(frame.binding), (layer & 0xffff) as f32);
        }
        let (state, exact) = program.evaluate(&mut inputs, time);
        if state < 0.0 {
            return Err(PlanError::UnfitTexture { filter: program.pixels.snippet.name });
        }
        let numbers: &mut [f32] = bytemuck::cast_slice_mut(&mut look.uniforms[1..]);
        numbers.iter_mut().zip(exact).for_each(|(number, exact)| *number = exact as f32);
        let is_sound = numbers.iter().map(|number| number.abs()).sum::<f32>() < 1e15;
        Ok((state > 0.0 && is_sound).then_some(look))
    }

    /// A number that changes whenever anything that a coat draws does.
    pub(crate) fn coat_version(&self, binding: Binding) -> u64 {
        let mut print = Fingerprint::default();
        if let Some(look) = self.coats.get(binding).and_then(|coat| coat.look.as_ref()) {
            print.add(look.shaders[0].identity());
            print.add_plain(&look.uniforms);
            self.coats.reads_of(binding).for_each(|read| print.add(self.version(read)));
        }
        print.0
    }

    /// Makes the draw of some sprites one with a coat. One that would read its own target is left out.
    pub fn draw_coated(
        &self,
        key: Key,
        pipeline: Pipeline,
        (view, bound): (&[Vec4; 3], [Option<TextureId>; BUILT_IN_SLOTS]),
        (buffers, instances): ([Option<BufferSlice>; INSTANCE_SLOTS], u32),
        canvas: &mut Canvas<'_>,
    ) {
        let Some(coat @ Coat { look: Some(look), .. }) = self.coats.get(key.binding()) else { return };
        let texture_of = |picture: Option<Binding>| Some(self.texture(picture?)?.0);
        let pictures = look.pictures.map(|picture| texture_of(picture).or(bound[0]));
        if pictures.iter().flatten().any(|&picture| canvas.target == Target::Layer(picture, 0)) {
            return;
        }
        let mut uniforms = [Vec4::ZERO; 4 + VECTORS];
        uniforms[..3].copy_from_slice(view);
        uniforms[3..].copy_from_slice(&look.uniforms);
        let Some(shader) = coat.shader(look, key, canvas) else { return };
        canvas.draw(Pipeline { shader, ..pipeline }, &uniforms, bound, buffers, instances);
        canvas.bind_from(BUILT_IN_SLOTS, &pictures);
        #[cfg(feature = "lighting")]
        if let Some(lights) = canvas.lights.filter(|_| key.is_lit()) {
            canvas.bind_from(crate::plan::LIGHT_SLOT, &lights.textures);
        }
    }
}

impl Coat {
    #[cfg_attr(
        not(feature = "lighting"),
        expect(unused_variables, reason = "only a lit shader depends on the canvas")
    )]
    fn shader(&self, look: &Look, key: Key, canvas: &Canvas<'_>) -> Option<ShaderId> {
        #[cfg(feature = "lighting")]
        if key.is_lit() {
            let ((ByAddress(program), pictures), wanted) =
                (look.source, (look.shaders[0], canvas.lights?.features));
            if self.lit.get().is_none_or(|(_, made_for)| made_for != wanted) {
                self.lit.set(Some((lit_shader_of(program, pictures, wanted.1)?, wanted)));
            }
            return Some(self.lit.get()?.0);
        }
        Some(look.shaders[usize::from(key.is_full())])
    }
}
