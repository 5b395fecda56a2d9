//! Puts a program together from translated shaders and formulas.

use super::{Formula, Geometry, Program, Snippet, Stage};

/// A shader as `quadrille-shaders` translates it.
#[derive(Clone, Copy, Debug)]
pub struct Translation {
    /// Its text, and what it reads.
    pub snippet: Snippet,
    /// The name and the count of each run of numbers in the snippet's parameters. Those of [`Geometry`] begin with
    /// `frame.`.
    pub members: &'static [(&'static str, usize)],
}

/// One stage of a [`Draft`].
pub struct StageDraft {
    shader: Option<&'static Translation>,
    texel: Formula,
    members: Vec<(&'static str, Formula)>,
}

impl Translation {
    /// A stage at full size. Each member of the shader's parameters is given the filter's of the same name.
    pub fn stage(&'static self) -> StageDraft {
        StageDraft { shader: Some(self), texel: 1.0.into(), members: Vec::new() }
    }
}

impl StageDraft {
    /// A Gaussian blur with this standard deviation, in units.
    pub fn blur(sigma: impl Into<Formula>) -> Self {
        Self { shader: None, texel: 1.0.into(), members: vec![("sigma", sigma.into())] }
    }

    /// Gives a member of the shader's parameters a formula of its own.
    pub fn with(mut self, member: &'static str, formula: impl Into<Formula>) -> Self {
        self.members.push((member, formula.into()));
        self
    }

    /// Has it drawn smaller, with this many pixels to the side of a texel.
    pub fn at_texel(self, side: impl Into<Formula>) -> Self {
        Self { texel: side.into(), ..self }
    }

    /// Has it passed over where `condition` is zero, and not where it is one.
    pub fn only_if(self, condition: impl Into<Formula>) -> Self {
        Self { texel: self.texel * condition, ..self }
    }

    /// Has the filter do nothing, and report an error, where `condition` is zero and not one.
    pub fn refusing_unless(self, condition: Formula) -> Self {
        Self { texel: self.texel * (condition * 2.0 - 1.0), ..self }
    }

    fn finish(self, fields: &[(&str, Formula)]) -> Stage {
        let geometry = Geometry::NAMED.map(|(name, geometry)| (format!("frame.{name}"), geometry.formula()));
        let geometry = geometry.iter().map(|(name, formula)| (name.as_str(), formula));
        let known = self.members.iter().chain(fields).map(|(name, formula)| (*name, formula)).chain(geometry);
        let members = self.shader.map_or(&[("sigma", 2)][..], |shader| shader.members);
        let parameters = members.iter().fold(Formula::default(), |all, &(member, width)| {
            let found = known
                .clone()
                .find(|(name, formula)| *name == member && [1, width].contains(&formula.width()));
            let (_, formula) =
                found.unwrap_or_else(|| panic!("nothing gives `{member}` its {width} numbers"));
            all.and(widened(formula, width))
        });
        Stage {
            snippet: self.shader.map(|shader| &shader.snippet),
            texel: self.texel.code().leak(),
            parameters: parameters.code().leak(),
        }
    }
}

/// A [`Program`] in the making. Unless it is told more, its filter leaves each pixel where it is.
pub struct Draft {
    stages: Vec<StageDraft>,
    reach: Formula,
    mixes: [Formula; 2],
    toward: Option<Formula>,
    fills: Formula,
    clamps: Formula,
}

impl Draft {
    /// See [`Stage`] for what each reads.
    pub fn new(stages: impl IntoIterator<Item = StageDraft>) -> Self {
        let [reach, min, max, fills, clamps] = [0.0; 5].map(Formula::from);
        Self { stages: stages.into_iter().collect(), reach, mixes: [min, max], toward: None, fills, clamps }
    }

    /// Says how far it carries a pixel, in units.
    pub fn reaching(self, reach: impl Into<Formula>) -> Self {
        Self { reach: reach.into(), ..self }
    }

    /// Gives the corners of a rectangle, in units, in which any pixel may be read by any other.
    pub fn mixing(self, min: impl Into<Formula>, max: impl Into<Formula>) -> Self {
        Self { mixes: [min.into(), max.into()], ..self }
    }

    /// Gives a place, in units, that every pixel reads toward and never past.
    pub fn toward(self, place: impl Into<Formula>) -> Self {
        Self { toward: Some(place.into()), ..self }
    }

    /// Says when it may draw anywhere in its frame, even over nothing.
    pub fn filling(self, condition: impl Into<Formula>) -> Self {
        Self { fills: condition.into(), ..self }
    }

    /// Says when it stays within its frame, as if the outermost pixels went on for ever.
    pub fn clamping(self, condition: impl Into<Formula>) -> Self {
        Self { clamps: condition.into(), ..self }
    }

    /// `fields` are the filter's parameters.
    ///
    /// # Panics
    ///
    /// If a shader has a member that nothing gives the right count of numbers.
    pub fn finish(self, fields: &[(&str, Formula)]) -> &'static Program {
        let [min, max] = self.mixes;
        let has_target = f64::from(self.toward.is_some());
        let pairs = [self.reach, min, max, self.toward.unwrap_or(0.0.into())];
        let footprint = pairs.iter().fold(Formula::default(), |all, pair| all.and(widened(pair, 2)));
        let stages = self.stages.into_iter().map(|stage| stage.finish(fields)).collect();
        Program::new(footprint.and(has_target).and(self.fills).and(self.clamps).code().leak(), stages)
    }
}

/// A single number is repeated.
fn widened(formula: &Formula, width: usize) -> Formula {
    (0..width / formula.width()).fold(Formula::default(), |all, _| all.and(formula))
}
