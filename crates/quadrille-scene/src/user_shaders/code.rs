//! One text of a shader, as programs. Like them it lasts as long as the process, so each text has only one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};

use crate::shading::{Draft, Formula, Geometry, Places, Program, Reads, Snippet, Translation};
use crate::texture::lock;

/// Something of a shader's that is set by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uniform {
    /// As `tint`, `light.color` or `lights[1].color`.
    pub name: &'static str,
    /// As `f32`, `vec3<f32>`, `array<i32, 4>` or `texture`.
    pub type_name: &'static str,
    /// How many numbers it takes. A texture takes none.
    pub width: usize,
}

/// The inputs of its programs are the reach, whether it fills, and then the uniforms.
#[derive(Debug)]
pub(super) struct Code {
    pub name: &'static str,
    pub uniforms: Vec<Uniform>,
    pub pixels: &'static Program,
    pub corners: Option<&'static Program>,
    is_refused: AtomicBool,
}

static ALL: Mutex<Vec<&'static Code>> = Mutex::new(Vec::new());

/// Leaves each pixel as it is.
pub(super) static BLANK: LazyLock<Code> = LazyLock::new(|| {
    static UNCHANGED: Translation = Translation {
        snippet: Snippet {
            name: "unchanged",
            reads: Reads::Own,
            shades: true,
            commutes: true,
            uses_point: false,
            uses_other: false,
            looks_up: false,
            parameters: 0,
            wgsl: "fn unchanged_shade(color:vec4f)->vec4f{return color;}",
            glsl: "vec4 unchanged_shade(vec4 color){return color;}",
        },
        members: &[],
    };
    let pixels = Draft::new([UNCHANGED.stage()]).finish(&[]);
    Code { name: "unchanged", uniforms: Vec::new(), pixels, corners: None, is_refused: false.into() }
});

impl Code {
    /// The one that has a snippet of this name.
    pub fn find(snippet: &str) -> Option<&'static Self> {
        lock(&ALL)
            .iter()
            .copied()
            .find(|code| snippet.strip_prefix(code.name).is_some_and(|rest| ["", "v"].contains(&rest)))
    }

    pub fn add(
        uniforms: Vec<Uniform>,
        pixels: &'static Translation,
        corners: Option<&'static Translation>,
    ) -> &'static Self {
        let mut places = Places::default();
        let (reach, fills, size) = (places.numbers(1), places.numbers(1), Geometry::Size.formula());
        let names: Vec<_> = (0..uniforms.len()).map(|index| format!("u{index}")).collect();
        let formulas = uniforms.iter().map(|uniform| match uniform.width {
            0 => places.textures(1),
            width => places.numbers(width),
        });
        let own = [("frame.margin", &reach / size.max(1e-6)), ("frame.clock", clock())];
        let fields: Vec<_> = names.iter().map(String::as_str).zip(formulas).chain(own).collect();

        // One that reads other pixels may read any. One that does not needs this only to fill its reach.
        let mixes = if pixels.snippet.reads == Reads::Own { &fills * reach.exceeds(0.0) } else { 1.0.into() };
        let draft = Draft::new([pixels.stage()]).reaching(&reach).filling(&fills);
        let code = Box::leak(Box::new(Self {
            name: pixels.snippet.name,
            pixels: draft.mixing(-&reach * &mixes, (size + &reach) * &mixes).finish(&fields),
            corners: corners.map(|corners| Draft::new([corners.stage()]).finish(&fields)),
            uniforms,
            is_refused: false.into(),
        }));
        lock(&ALL).push(code);
        code
    }

    pub fn is_refused(&self) -> bool {
        self.is_refused.load(Ordering::Relaxed)
    }

    pub fn refuse(&self) {
        self.is_refused.store(true, Ordering::Relaxed);
    }

    /// Each uniform, and its first place among the numbers or among the textures.
    pub fn layout(&self) -> impl Iterator<Item = (&Uniform, usize)> {
        self.uniforms.iter().scan([0, 0], |next, uniform| {
            let next = &mut next[usize::from(uniform.width == 0)];
            Some((uniform, std::mem::replace(next, *next + uniform.width.max(1))))
        })
    }
}

/// In three parts, each of which a float holds exactly enough.
fn clock() -> Formula {
    const LOW: f64 = 65536.0;
    let time = Geometry::Time.formula();
    let high = (&time / LOW).floor();
    high.and(time.floor() - &high * LOW).and(time.fract())
}
