//! Joins the text of a run of filters into one shader.
//!
//! Each filter has been translated into a [`Snippet`]: functions with names of their own. All that is
//! written here is the function that calls them, so a page needs no shader translator. Parameters and switches are
//! data, and a shader depends only on which filters there are.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

pub(super) use quadrille_scene::shading::{Reads, Snippet};

use super::Fingerprint;
use crate::builder::Builder;
use crate::plan::{Blend, Pipeline, Transfer};
use crate::shader::{Joined, Shader, ShaderId};

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));

/// The parameters that can travel with each instance, and those that instances must share to be drawn together.
pub(super) const OWN_PARAMETERS: usize = 8;
pub(super) const COMMON_PARAMETERS: usize = 14;
/// Each has a bit of a number that a shader is given as a float.
pub(super) const MOST_SNIPPETS: usize = 15;

/// One of the snippets that the build script translates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SnippetId(u8);

impl SnippetId {
    #[inline(always)]
    pub fn snippet(self) -> &'static Snippet {
        &SNIPPETS[usize::from(self.0)]
    }
}

/// Names a joined shader.
#[derive(Default)]
pub(super) struct Recipe {
    snippets: [Option<&'static Snippet>; MOST_SNIPPETS],
    pub len: usize,
    print: Fingerprint,
}

/// How many of this many parameters come first, and so go where a shader prefers. One that `is_alone` is for one large
/// picture, with no tint or opacity, and fills the uniform block first.
#[inline(always)]
pub(super) fn split(parameters: usize, is_alone: bool) -> usize {
    parameters.min(if is_alone { COMMON_PARAMETERS } else { OWN_PARAMETERS })
}

impl Recipe {
    #[inline(always)]
    pub fn push(&mut self, snippet: &'static Snippet) {
        self.snippets[self.len] = Some(snippet);
        self.len += 1;
        self.print.add(std::ptr::from_ref(snippet).addr() as u64);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.len, self.print.0) = (0, 0);
    }

    #[inline(always)]
    fn key(&self, is_alone: bool) -> u64 {
        self.print.0 ^ u64::from(is_alone)
    }

    fn snippets(&self) -> impl Iterator<Item = &'static Snippet> {
        self.snippets[..self.len].iter().map_while(|snippet| *snippet)
    }

    /// The body of `chain`. The one filter that displaces goes first, and those before it work where it reads.
    fn statements(&self, is_alone: bool) -> String {
        let (mut read, mut shades, mut next) = (String::from("the_color=read_here();"), String::new(), 0);
        let mut is_displaced = self.snippets().any(|snippet| snippet.reads == Reads::Displaced);
        let mut parameter = || {
            let first = split(usize::MAX, is_alone);
            let (is_first, index) = if next < first { (true, next) } else { (false, next - first) };
            next += 1;
            match is_first == is_alone {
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
                // It is followed by the frame's sides in pixels.
                let axes = parameter();
                read = format!(
                    "if(is_on({bit})){{moved_point={name}_warp(the_point{arguments});}}the_color=read_moved({axes});"
                );
                is_displaced = false;
            }
            if !snippet.shades {
                continue;
            }
            let point = [",the_point", ",moved_point"][usize::from(is_displaced)];
            let point = if snippet.uses_point { point } else { "" };
            // One that reads around may have no use for its own pixel, and then need not read it.
            let is_around = snippet.reads == Reads::Around;
            let color = if is_around { "read_here()" } else { "the_color" };
            _ = write!(shades, "if(is_on({bit})){{the_color={name}_shade({color}{point}{arguments});}}");
            if is_around {
                read = format!("if(!is_on({bit})){{{read}}}");
            }
        }
        [if is_alone { "keep_plain();" } else { "" }, &read, &shades].concat()
    }

    /// `template` with its hole filled.
    #[cfg(any(feature = "wgsl", feature = "glsl"))]
    fn fill(
        &self,
        template: &str,
        keyword: &str,
        statements: &str,
        text_of: fn(&Snippet) -> &'static str,
    ) -> &'static str {
        let hole = template.bytes().position(|byte| byte == b'$').unwrap_or_default();
        let mut text = String::from(&template[..hole]);
        for (index, snippet) in self.snippets().enumerate() {
            if !self.snippets().take(index).any(|earlier| earlier.name == snippet.name) {
                text += text_of(snippet);
            }
        }
        _ = write!(text, "{keyword} chain(){{{statements}}}{}", &template[hole + 1..]);
        text.leak()
    }

    /// Its shader, which is made once and lasts as long as the process, as the built-in ones do.
    fn joined(&self, is_alone: bool) -> &'static Joined {
        static JOINED: Mutex<Vec<(u64, &'static Joined)>> = Mutex::new(Vec::new());
        let mut all = JOINED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, joined)) = all.iter().find(|(key, _)| *key == self.key(is_alone)) {
            return joined;
        }
        let (template, statements) = (ShaderId::Effect.shader(), &self.statements(is_alone));
        let shader = Shader {
            #[cfg(feature = "wgsl")]
            wgsl: self.fill(template.wgsl, "fn", statements, |snippet| snippet.wgsl),
            #[cfg(feature = "glsl")]
            glsl: crate::shader::Glsl {
                fragment: self.fill(template.glsl.fragment, "void", statements, |snippet| snippet.glsl),
                ..template.glsl
            },
            ..*template
        };
        let joined = Box::leak(Box::new(Joined {
            filters: self.snippets().map(|snippet| snippet.name).collect(),
            shader,
        }));
        all.push((self.key(is_alone), joined));
        joined
    }
}

/// The joined shaders that one device has been told to compile.
#[derive(Default)]
pub(crate) struct Shaders {
    pipelines: Vec<(u64, Pipeline)>,
    statics: Vec<ShaderId>,
}

impl Shaders {
    /// The first call for each has it compiled, whether or not it is then drawn with.
    #[inline]
    pub(super) fn pipeline(
        &mut self,
        recipe: &Recipe,
        is_alone: bool,
        blend: Option<Blend>,
        builder: &mut Builder,
    ) -> Pipeline {
        let key = recipe.key(is_alone);
        for (known, pipeline) in &self.pipelines {
            if *known == key && pipeline.blend == blend {
                return *pipeline;
            }
        }
        let pipeline = Pipeline { shader: ShaderId::Joined(recipe.joined(is_alone)), blend };
        builder.plan.transfers.push(Transfer::Compile(pipeline));
        self.pipelines.push((key, pipeline));
        pipeline
    }

    /// Has the shaders compiled that run no filter.
    pub(super) fn foresee_copies(&mut self, builder: &mut Builder) {
        for is_alone in [false, true] {
            self.pipeline(&Recipe::default(), is_alone, None, builder);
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
