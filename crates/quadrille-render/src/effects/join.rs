//! Joins the text of a run of filters into one shader.
//!
//! The build script has translated each filter into a *snippet*: functions with names of their own. All that is
//! written here is the function that calls them, so a page needs no shader translator. Parameters and switches are
//! data, and a shader depends only on which filters there are.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use crate::builder::Builder;
use crate::plan::{Blend, Pipeline, Transfer};
use crate::shader::{Joined, Shader, ShaderId};

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));

/// The parameters that can travel with each instance, and those that instances must share to be drawn together.
pub(super) const OWN_PARAMETERS: usize = 8;
pub(super) const COMMON_PARAMETERS: usize = 14;
/// A recipe has a byte for each snippet, and one for itself.
pub(super) const MOST_SNIPPETS: usize = 15;

/// What a filter reads of its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reads {
    /// Its own pixel.
    Own,
    /// One other place. Its last parameter is not its own, but the frame's axes in pixels.
    Displaced,
    /// Any number of places.
    Around,
    /// Nothing: it is the blend mode of the filter that follows it.
    Mode,
}

pub(super) struct Snippet {
    name: &'static str,
    pub reads: Reads,
    pub uses_point: bool,
    /// Whether it reads a second picture.
    pub uses_other: bool,
    parameters: u8,
    #[cfg(feature = "wgsl")]
    wgsl: &'static str,
    #[cfg(feature = "glsl")]
    glsl: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SnippetId(u8);

impl SnippetId {
    #[inline(always)]
    pub fn snippet(self) -> &'static Snippet {
        &SNIPPETS[usize::from(self.0) - 1]
    }
}

/// Names a joined shader.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub(super) struct Recipe {
    /// Zero past the last.
    snippets: [u8; MOST_SNIPPETS],
    /// Whether it is for one large picture, with no tint or opacity. Its parameters go in the uniform block first.
    pub is_alone: u8,
}

impl Recipe {
    #[inline(always)]
    pub fn set(&mut self, index: usize, snippet: SnippetId) {
        self.snippets[index] = snippet.0;
    }

    /// How many of this many parameters come first, and so go where it prefers.
    #[inline(always)]
    pub fn split(&self, parameters: usize) -> usize {
        parameters.min(if self.is_alone != 0 { COMMON_PARAMETERS } else { OWN_PARAMETERS })
    }

    #[inline(always)]
    fn key(self) -> (u64, u64) {
        let [early, late] = bytemuck::cast(self);
        (early, late)
    }

    fn snippets(&self) -> impl Iterator<Item = &'static Snippet> {
        self.snippets.iter().take_while(|&&id| id != 0).map(|&id| SnippetId(id).snippet())
    }

    /// The body of `chain`. The one filter that displaces goes first, and those before it work where it reads.
    fn statements(&self) -> String {
        let (mut read, mut shades, mut next) = (String::from("the_color=read_here();"), String::new(), 0);
        let mut is_displaced = self.snippets().any(|snippet| snippet.reads == Reads::Displaced);
        let mut parameter = || {
            let first = self.split(usize::MAX);
            let (is_first, index) = if next < first { (true, next) } else { (false, next - first) };
            next += 1;
            match is_first == (self.is_alone != 0) {
                true => format!("common_at({index})"),
                false => format!("own_{}", char::from(b'a' + index as u8)),
            }
        };
        for (index, snippet) in
            self.snippets().enumerate().filter(|(_, snippet)| snippet.reads != Reads::Mode)
        {
            let (name, bit) = (snippet.name, 1 << index);
            let arguments: String = (0..snippet.parameters).map(|_| format!(",{}", parameter())).collect();
            if snippet.reads == Reads::Displaced {
                let axes = parameter();
                read = format!(
                    "if(is_on({bit})){{moved_point={name}_warp(the_point{arguments});}}the_color=read_moved({axes});"
                );
                is_displaced = false;
                continue;
            }
            let point = [",the_point", ",moved_point"][usize::from(is_displaced)];
            let point = if snippet.uses_point { point } else { "" };
            _ = write!(shades, "if(is_on({bit})){{the_color={name}_shade(the_color{point}{arguments});}}");
        }
        [if self.is_alone != 0 { "keep_plain();" } else { "" }, &read, &shades].concat()
    }

    /// `template` with its hole filled.
    #[cfg(any(feature = "wgsl", feature = "glsl"))]
    fn fill(&self, template: &str, keyword: &str, text_of: fn(&Snippet) -> &'static str) -> &'static str {
        let hole = template.bytes().position(|byte| byte == b'$').unwrap_or_default();
        let mut text = String::from(&template[..hole]);
        for (index, snippet) in self.snippets().enumerate() {
            if !self.snippets[..index].contains(&self.snippets[index]) {
                text += text_of(snippet);
            }
        }
        _ = write!(text, "{keyword} chain(){{{}}}{}", self.statements(), &template[hole + 1..]);
        text.leak()
    }

    /// Its shader, which is made once and lasts as long as the process, as the built-in ones do.
    fn joined(&self) -> &'static Joined {
        static JOINED: Mutex<Vec<((u64, u64), &'static Joined)>> = Mutex::new(Vec::new());
        let mut all = JOINED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, joined)) = all.iter().find(|(key, _)| *key == self.key()) {
            return joined;
        }
        let template = ShaderId::Effect.shader();
        let shader = Shader {
            #[cfg(feature = "wgsl")]
            wgsl: self.fill(template.wgsl, "fn", |snippet| snippet.wgsl),
            #[cfg(feature = "glsl")]
            glsl: crate::shader::Glsl {
                fragment: self.fill(template.glsl.fragment, "void", |snippet| snippet.glsl),
                ..template.glsl
            },
            ..*template
        };
        let joined = Box::leak(Box::new(Joined {
            filters: self.snippets().map(|snippet| snippet.name).collect(),
            shader,
        }));
        all.push((self.key(), joined));
        joined
    }
}

/// The joined shaders that one device has been told to compile.
#[derive(Default)]
pub(crate) struct Shaders {
    pipelines: Vec<((u64, u64), Pipeline)>,
    statics: Vec<ShaderId>,
}

impl Shaders {
    /// The first call for each has it compiled, whether or not it is then drawn with.
    #[inline]
    pub(super) fn pipeline(
        &mut self,
        recipe: Recipe,
        blend: Option<Blend>,
        builder: &mut Builder,
    ) -> Pipeline {
        let key = recipe.key();
        for (known, pipeline) in &self.pipelines {
            if *known == key && pipeline.blend == blend {
                return *pipeline;
            }
        }
        let pipeline = Pipeline { shader: ShaderId::Joined(recipe.joined()), blend };
        builder.plan.transfers.push(Transfer::Compile(pipeline));
        self.pipelines.push((key, pipeline));
        pipeline
    }

    /// Has the shaders compiled that run no filter.
    pub(super) fn foresee_copies(&mut self, builder: &mut Builder) {
        for is_alone in 0..2 {
            self.pipeline(Recipe { is_alone, ..Recipe::default() }, None, builder);
        }
    }

    /// Has some built-in shaders compiled, which are only ever asked for together.
    #[inline]
    pub(super) fn foresee(&mut self, shaders: &[ShaderId], builder: &mut Builder) {
        if !self.statics.contains(&shaders[0]) {
            self.statics.push(shaders[0]);
            let compile = |&shader| Transfer::Compile(Pipeline { shader, blend: None });
            builder.plan.transfers.extend(shaders.iter().map(compile));
        }
    }
}
