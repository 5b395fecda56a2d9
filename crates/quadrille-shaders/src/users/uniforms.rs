//! Flattens a shader's uniform variables into named runs of numbers.

use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner};

use crate::filter::scalar_name;

/// With all of the frame's, this many fit the parameters of one filter.
const MOST_NUMBERS: usize = 64;
const MOST_TEXTURES: usize = 8;

/// Something that is set by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uniform {
    /// As `tint`, `light.color` or `lights[1].color`.
    pub name: String,
    /// As `f32`, `vec3<f32>`, `array<i32, 4>` or `texture`.
    pub type_name: String,
    /// How many numbers it takes. A texture takes none.
    pub width: usize,
}

pub(super) struct Flattener<'a> {
    module: &'a Module,
    pub uniforms: Vec<Uniform>,
    /// The members of a struct that has one for each uniform.
    members: String,
    /// Statements that copy those to the user's variables.
    pub copies: String,
}

/// A scalar, a vector or a matrix.
struct Numeric {
    name: String,
    /// Parameters are floats.
    float_name: String,
    kind: ScalarKind,
    width: usize,
}

impl Numeric {
    fn of(inner: &TypeInner) -> Option<Self> {
        let (shape, scalar, width) = match *inner {
            TypeInner::Scalar(scalar) => (None, scalar, 1),
            TypeInner::Vector { size, scalar } => (Some(format!("vec{}", size as u8)), scalar, size as usize),
            TypeInner::Matrix { columns, rows, scalar } => (
                Some(format!("mat{}x{}", columns as u8, rows as u8)),
                scalar,
                columns as usize * rows as usize,
            ),
            _ => return None,
        };
        let [name, float_name] = [scalar_name(scalar.kind)?, "f32"]
            .map(|scalar| shape.as_ref().map_or(scalar.into(), |shape| format!("{shape}<{scalar}>")));
        Some(Self { name, float_name, kind: scalar.kind, width })
    }

    /// A parameter may have been interpolated, so a whole number is rounded.
    fn copy(&self, to: &str, from: &str) -> String {
        match self.kind {
            ScalarKind::Float => format!("{to} = {from};"),
            _ => format!("{to} = {}(round({from}));", self.name),
        }
    }
}

impl<'a> Flattener<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, uniforms: Vec::new(), members: String::new(), copies: String::new() }
    }

    /// The declaration of the `params` that [`copies`](Self::copies) reads.
    pub fn declaration(&self) -> String {
        match self.uniforms.is_empty() {
            true => String::new(),
            false => format!("struct Params {{ {} }} var<private> params: Params;", self.members),
        }
    }

    /// Adds what the WGSL of `path` names. A struct with no `name` gives its members their own alone.
    pub fn add(&mut self, name: &str, path: &str, kind: Handle<Type>) -> Result<(), String> {
        let (kind, own) = (&self.module.types[kind], format!("params.u{}", self.uniforms.len()));
        match (&kind.inner, kind.name.as_deref()) {
            (_, Some("UnusedSampler")) => Ok(()),
            (_, Some("Picture")) => {
                self.copies += &format!("{path} = {own};");
                self.push(name, "texture".into(), "Picture", 0)
            }
            (inner, _) if let Some(numeric) = Numeric::of(inner) => {
                self.copies += &numeric.copy(path, &own);
                self.push(name, numeric.name, &numeric.float_name, numeric.width)
            }
            (TypeInner::Struct { members, .. }, _) => members.iter().try_for_each(|member| {
                let field = member.name.as_deref().unwrap_or_default();
                // naga puts an underscore after some of GLSL's names.
                let name = format!("{name}.{}", field.trim_end_matches('_'));
                self.add(name.trim_start_matches('.'), &format!("{path}.{field}"), member.ty)
            }),
            (&TypeInner::Array { base, size: ArraySize::Constant(count), .. }, _) => {
                let mut indices = 0..(count.get() as usize).min(MOST_NUMBERS + 1);
                let Some(item) = Numeric::of(&self.module.types[base].inner) else {
                    return indices.try_for_each(|at| {
                        self.add(&format!("{name}[{at}]"), &format!("{path}[{at}]"), base)
                    });
                };
                let [type_name, float_name] =
                    [&item.name, &item.float_name].map(|item| format!("array<{item}, {count}>"));
                self.push(name, type_name, &float_name, item.width * indices.len())?;
                self.copies
                    .extend(indices.map(|at| item.copy(&format!("{path}[{at}]"), &format!("{own}[{at}]"))));
                Ok(())
            }
            _ => Err(format!("`{name}` is of a type that a uniform cannot have")),
        }
    }

    fn push(&mut self, name: &str, type_name: String, member_type: &str, width: usize) -> Result<(), String> {
        if self.uniforms.iter().any(|other| other.name == name) {
            return Err(format!("two uniforms are called `{name}`"));
        }
        self.members += &format!("u{}: {member_type},", self.uniforms.len());
        self.uniforms.push(Uniform { name: name.into(), type_name, width });
        let textures = self.uniforms.iter().filter(|uniform| uniform.width == 0).count();
        let numbers = self.uniforms.iter().map(|uniform| uniform.width).sum::<usize>() + 4 * textures;
        match numbers <= MOST_NUMBERS && textures <= MOST_TEXTURES {
            true => Ok(()),
            false => Err(format!(
                "with `{name}` the uniforms are over the limit of {MOST_NUMBERS} numbers, \
                of which each of at most {MOST_TEXTURES} textures takes 4"
            )),
        }
    }
}
