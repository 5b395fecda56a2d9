//! Turns a filter's shader, as `prelude.wgsl` describes it, into a snippet.
//!
//! A snippet takes its parameters as plain vectors. So the filter's functions are wrapped in others, which unpack those
//! into its `params` and into as much of the frame as it uses. What it reads is found from what it calls.

use naga::{ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner};

use crate::Result;
use crate::languages::parse;
use crate::snippet::{Facts, Reads, Texts, used_by};

pub(crate) const PRELUDE: &str = include_str!("prelude.wgsl");
const FRAME: &str = "frame_";
const POINT: &str = "frame_point";

/// A run of numbers among a snippet's parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// That of a member of `params`, or `frame.` and that of one of the frame's numbers.
    pub name: String,
    /// How many numbers it has.
    pub width: usize,
}

/// A filter's shader, translated.
#[derive(Clone, Debug)]
pub struct FilterShader {
    /// What it reads and takes.
    pub facts: Facts,
    /// Its declarations.
    pub texts: Texts,
    /// What its parameters hold, packed with no gaps.
    pub members: Vec<Member>,
}

impl FilterShader {
    /// All of its names will begin with `name`.
    pub fn from_wgsl(source: &str, name: &str) -> Result<Self> {
        let source = format!("{source}\n{PRELUDE}");
        let whole = parse(&source)?;
        let (warps, shades) = (has_function(&whole, "warp"), has_function(&whole, "shade"));
        (warps || shades).ok_or("it has neither `shade` nor `warp`")?;
        let calls = |prefix: &str, point: &str, rest: &str| {
            let warp = warps.then(|| format!("{prefix}warp(vec2f(){rest}).xyxy"));
            let shade = shades.then(|| format!("{prefix}shade(vec4f(){point}{rest})"));
            warp.into_iter().chain(shade).collect::<Vec<_>>().join(" + ")
        };
        let used = used_by(&source, &calls("", ", vec2f()", ""))?;
        let mut packer = Packer { module: &used, members: Vec::new(), count: 0 };
        let unpacking = packer.unpack_variables()?;

        let (parameters, uses_point) = (packer.count.div_ceil(4), warps || reads_point(&used));
        let arguments: String = (0..parameters).map(|index| format!(", p{index}: vec4f")).collect();
        let (takes_point, point) = if uses_point { (", point: vec2f", "point") } else { ("", "vec2f()") };
        let wrappers = [
            warps.then(|| {
                format!(
                    "fn outer_warp(point: vec2f{arguments}) -> vec2f {{ {unpacking} return warp(point); }}"
                )
            }),
            shades.then(|| {
                format!(
                    "fn outer_shade(color: vec4f{takes_point}{arguments}) -> vec4f {{
                        {unpacking} return saturate(shade(as_stored(color), {point}));
                    }}"
                )
            }),
        ];
        let source = wrappers.into_iter().flatten().fold(source, |source, wrapper| source + &wrapper);
        let call =
            calls("outer_", if uses_point { ", vec2f()" } else { "" }, &", vec4f()".repeat(parameters));
        let mut module = used_by(&source, &call)?;
        for name in module.functions.iter_mut().flat_map(|(_, function)| &mut function.name) {
            match name.as_str() {
                "outer_warp" | "outer_shade" => name.replace_range(.."outer_".len(), ""),
                "warp" | "shade" => name.insert_str(0, "own_"),
                _ => {}
            }
        }

        let reads = match (warps, has_function(&used, "read_source")) {
            (true, true) => return Err("one that has a `warp` cannot also read its input".into()),
            (true, false) => Reads::Displaced,
            (false, true) => Reads::Around,
            (false, false) => Reads::Own,
        };
        let facts = Facts {
            reads,
            shades,
            commutes: false,
            uses_point,
            uses_other: has_function(&used, "read_other") || has_function(&used, "look_up"),
            looks_up: has_function(&used, "sample_or"),
            parameters,
        };
        Ok(Self {
            facts,
            texts: Texts::of(module, &source, &format!("{name}_"), None)?,
            members: packer.members,
        })
    }
}

fn has_function(module: &Module, name: &str) -> bool {
    module.functions.iter().any(|(_, function)| function.name.as_deref() == Some(name))
}

/// Whether `shade` uses its second argument, or calls anything that needs it.
fn reads_point(module: &Module) -> bool {
    let is_point = |(_, expression)| matches!(expression, &naga::Expression::FunctionArgument(1));
    module.global_variables.iter().any(|(_, variable)| variable.name.as_deref() == Some(POINT))
        || module.functions.iter().any(|(_, function)| {
            function.name.as_deref() == Some("shade") && function.expressions.iter().any(is_point)
        })
}

/// Gives each number of some variables a place among the parameters.
struct Packer<'a> {
    module: &'a Module,
    members: Vec<Member>,
    count: usize,
}

impl Packer<'_> {
    /// The statements that fill in `params` and the frame.
    fn unpack_variables(&mut self) -> Result<String> {
        let mut statements = String::new();
        for (_, variable) in self.module.global_variables.iter() {
            let (name, kind) =
                (variable.name.as_deref().unwrap_or_default(), &self.module.types[variable.ty]);
            match (name, &kind.inner) {
                (POINT, _) => statements += &format!("{POINT} = point;"),
                ("params", TypeInner::Struct { members, .. }) => {
                    let values =
                        members.iter().map(|it| self.member(it.name.clone().unwrap_or_default(), it.ty));
                    let values = values.collect::<Result<Vec<_>>>()?.join(", ");
                    statements +=
                        &format!("params = {}({values});", kind.name.as_deref().unwrap_or_default());
                }
                _ if let Some(own) = name.strip_prefix(FRAME) => {
                    statements += &format!("{name} = {};", self.member(format!("frame.{own}"), variable.ty)?);
                }
                _ => {}
            }
        }
        Ok(statements)
    }

    fn member(&mut self, name: String, kind: Handle<Type>) -> Result<String> {
        let first = self.count;
        let value = self.value(kind).ok_or_else(|| format!("`{name}` cannot be given as numbers"))?;
        self.members.push(Member { name, width: self.count - first });
        Ok(value)
    }

    /// An expression that builds a value of this type from the next numbers.
    fn value(&mut self, kind: Handle<Type>) -> Option<String> {
        let kind = &self.module.types[kind];
        let (maker, parts) = match kind.inner {
            TypeInner::Scalar(Scalar::F32) => return Some(self.numbers(1)),
            TypeInner::Vector { size, scalar: Scalar::F32 } => {
                (format!("vec{}f", size as usize), self.numbers(size as usize))
            }
            TypeInner::Scalar(scalar) => (scalar_name(scalar.kind)?.into(), self.numbers(1)),
            TypeInner::Vector { size, scalar } => {
                let (size, scalar) = (size as usize, scalar_name(scalar.kind)?);
                (format!("vec{size}<{scalar}>"), format!("vec{size}f({})", self.numbers(size)))
            }
            TypeInner::Matrix { columns, rows, .. } => {
                let parts: Vec<_> = (0..columns as usize)
                    .map(|_| format!("vec{}f({})", rows as usize, self.numbers(rows as usize)))
                    .collect();
                (format!("mat{}x{}f", columns as usize, rows as usize), parts.join(", "))
            }
            TypeInner::Array { base, size: ArraySize::Constant(count), .. } => (
                "array".into(),
                (0..count.get()).map(|_| self.value(base)).collect::<Option<Vec<_>>>()?.join(", "),
            ),
            TypeInner::Struct { ref members, .. } => (
                kind.name.clone()?,
                members.iter().map(|it| self.value(it.ty)).collect::<Option<Vec<_>>>()?.join(", "),
            ),
            _ => return None,
        };
        Some(format!("{maker}({parts})"))
    }

    /// The next numbers, as swizzles.
    fn numbers(&mut self, count: usize) -> String {
        let (mut swizzles, end) = (Vec::new(), self.count + count);
        while self.count < end {
            let (vector, first) = (self.count / 4, self.count % 4);
            let components = &"xyzw"[first..4.min(first + end - self.count)];
            swizzles.push(format!("p{vector}.{components}"));
            self.count += components.len();
        }
        swizzles.join(", ")
    }
}

pub(crate) fn scalar_name(kind: ScalarKind) -> Option<&'static str> {
    match kind {
        ScalarKind::Float => Some("f32"),
        ScalarKind::Sint => Some("i32"),
        ScalarKind::Uint => Some("u32"),
        ScalarKind::Bool => Some("bool"),
        _ => None,
    }
}
