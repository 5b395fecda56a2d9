//! Fits programs to sprites, which share one draw but not one frame.
//!
//! A filter's parameters are worked out here, from its frame. A material's cannot be, so its formulas are cut in two.
//! What is the same for every sprite stays code, and fills the uniform block. The rest is spelled out for the shader,
//! in words that mean the same in WGSL and in GLSL.

use std::sync::Mutex;

use super::machine::{op, share_repeats};
use super::{Geometry, Inputs, Outputs, Program, Snippet, Stage, evaluate};
use crate::texture::lock;

/// What the shader calls each of the inputs that differ from sprite to sprite, which come first.
const OWN_INPUTS: [&str; Geometry::Texel.places().start] = [
    "the_size.x",
    "the_size.y",
    "the_sides.x",
    "the_sides.y",
    "the_sides.z",
    "the_sides.w",
    "the_corner.x",
    "the_corner.y",
    "the_axes.x",
    "the_axes.y",
    "the_axes.z",
    "the_axes.w",
    "the_density",
];

/// A snippet, and what follows the colour and the point in a call of it.
#[derive(Debug)]
#[expect(missing_docs, reason = "the struct explains its fields")]
pub struct Call {
    pub snippet: &'static Snippet,
    pub arguments: String,
}

/// What draws a [`Material`](crate::Material).
#[derive(Debug)]
pub struct MaterialProgram {
    /// Colours a pixel.
    pub pixels: Call,
    /// Moves a corner.
    pub corners: Option<Call>,
    sources: (&'static Program, Option<&'static Program>),
    /// The code for the uniform block.
    shared: Vec<f64>,
}

#[derive(Clone)]
enum Term {
    Shared(Vec<f64>),
    Own(String),
}

/// The code for each number of the uniform block.
#[derive(Default)]
struct Block(Vec<Vec<f64>>);

impl MaterialProgram {
    /// How many numbers its sprites can share.
    pub const NUMBERS: usize = 48;
    /// How many textures it can have.
    pub const TEXTURES: usize = 4;

    /// There is one for each pair of programs.
    pub(crate) fn of(
        pixels: &'static Program,
        corners: Option<&'static Program>,
    ) -> Result<&'static Self, &'static str> {
        static ALL: Mutex<Vec<&'static MaterialProgram>> = Mutex::new(Vec::new());
        let addresses =
            |(pixels, corners): (_, Option<_>)| (std::ptr::from_ref(pixels), corners.map(std::ptr::from_ref));
        let (mut all, sources) = (lock(&ALL), (pixels, corners));
        if let Some(known) = all.iter().find(|known| addresses(known.sources) == addresses(sources)) {
            return Ok(known);
        }
        let mut block = Block::default();
        let (pixels, corners) =
            (block.call(pixels)?, corners.map(|corners| block.call(corners)).transpose()?);
        if block.0.len() > Self::NUMBERS {
            return Err(
                "a material can have at most 48 numbers, of which a texture takes 4, and the clock and the reach up to 6",
            );
        }
        let shared = share_repeats(&block.0.concat());
        Ok(all.push_mut(Box::leak(Box::new(Self { pixels, corners, sources, shared }))))
    }

    /// Whether it depends on the clock.
    pub fn is_animated(&self) -> bool {
        self.sources.0.is_animated() || self.sources.1.is_some_and(Program::is_animated)
    }

    /// Above zero where it is drawn, and below where it refuses its textures; then what its sprites share.
    pub fn evaluate(&self, inputs: &mut Inputs<'_>, time: f64) -> (f64, Outputs) {
        inputs.set(Geometry::Density, &[1.0, 1.0, 1.0, time]);
        let state = self.sources.0.stages().first().map_or(0.0, |stage| evaluate(stage.texel, inputs)[0]);
        (state, evaluate(&self.shared, inputs))
    }
}

impl Block {
    fn call(&mut self, program: &Program) -> Result<Call, &'static str> {
        let &[Stage { snippet: Some(snippet), parameters, .. }] = program.stages() else {
            return Err("a filter of more than one pass cannot be a material");
        };
        if snippet.uses_other && !snippet.looks_up {
            return Err("a filter that stretches a texture over its frame cannot be a material");
        }
        let mut numbers: Vec<_> = self.run(parameters).into_iter().map(|term| self.spell(term)).collect();
        numbers.resize(usize::from(snippet.parameters) * 4, "0.0".into());
        let arguments = numbers.chunks(4).map(|vector| format!(",vec4({})", vector.join(","))).collect();
        Ok(Call { snippet, arguments })
    }

    /// Does with terms what [`evaluate`] does with numbers.
    fn run(&mut self, mut code: &[f64]) -> Vec<Term> {
        let (mut stack, mut notes) = (Vec::<Term>::new(), Vec::new());
        while let Some(&word) = code.split_off_first() {
            let term = match word as usize {
                op::NUMBER => Term::Shared(vec![word, code.split_off_first().copied().unwrap_or_default()]),
                op::KEEP => {
                    notes.extend(stack.last().cloned());
                    continue;
                }
                op @ op::ADD..op::LOAD => {
                    let operands =
                        stack.split_off(stack.len().saturating_sub(if op < op::ABS { 2 } else { 1 }));
                    self.apply(op, operands)
                }
                op @ op::RECALL.. => notes.get(op - op::RECALL).cloned().unwrap_or(Term::Own("0.0".into())),
                op => OWN_INPUTS
                    .get(op - op::LOAD)
                    .map_or(Term::Shared(vec![word]), |&name| Term::Own(name.into())),
            };
            stack.push(term);
        }
        stack
    }

    fn apply(&mut self, op: usize, operands: Vec<Term>) -> Term {
        let shared =
            operands.iter().map(|term| if let Term::Shared(code) = term { Some(&code[..]) } else { None });
        if let Some(codes) = shared.collect::<Option<Vec<_>>>() {
            return Term::Shared([codes.concat(), vec![op as f64]].concat());
        }
        let mut operands: Vec<_> = operands.into_iter().map(|term| self.spell(term)).collect();
        let (before, between, after) = match op {
            op::ADD => ("(", "+", ")"),
            op::SUBTRACT => ("(", "-", ")"),
            op::MULTIPLY => ("(", "*", ")"),
            op::DIVIDE => ("(", "/", ")"),
            op::MAX => ("max(", ",", ")"),
            op::MIN => ("min(", ",", ")"),
            op::LESS => {
                operands.reverse();
                ("(1.0-step(", ",", "))")
            }
            op::ABS => ("abs(", "", ")"),
            op::FLOOR => ("floor(", "", ")"),
            op::SQRT => ("sqrt(", "", ")"),
            op::COS => ("cos(", "", ")"),
            _ => ("sin(", "", ")"),
        };
        Term::Own([before, &operands.join(between), after].concat())
    }

    fn spell(&mut self, term: Term) -> String {
        let code = match term {
            Term::Own(text) => return text,
            Term::Shared(code) => code,
        };
        let index = self.0.iter().position(|known| *known == code).unwrap_or_else(|| {
            self.0.push(code);
            self.0.len() - 1
        });
        format!("common_at({}).{}", index / 4, ["x", "y", "z", "w"][index % 4])
    }
}
