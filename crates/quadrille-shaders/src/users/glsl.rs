//! Makes a user's WGSL of a GLSL fragment shader.
//!
//! naga reads only Vulkan's GLSL, which has neither loose uniforms nor `sampler2D`. So uniforms, inputs and outputs
//! become plain variables, a sampler becomes a number, and reading one calls a stub. Once that is WGSL, the stubs are
//! replaced and a `shade` is put around it.

use naga::front::glsl::Frontend;
use naga::{Module, ShaderStage};

use super::Fault;
use super::tokens::Tokens;
use super::wgsl::Label;
use crate::declarations;
use crate::snippet::add_prefix;

/// What Phaser and PixiJS call a filter's input.
const INPUTS: [&str; 3] = ["uMainSampler", "uSampler", "uTexture"];
const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
/// Shadertoy's other names, with their types and values. The mouse is set in fractions of the frame.
const TOY_INPUTS: [(&str, &str, &str); 3] = [
    ("iTime", "float", "qd_time()"),
    ("iResolution", "vec3", "vec3(qd_pixels(), 1.0)"),
    ("iMouse", "vec4", "qd_mouse()"),
];

const HEAD: &str = "#version 450
vec2 qd_point; vec4 qd_color; vec4 qd_result; vec4 qd_pointer;
float qd_time() { return 0.0; }
float qd_cycle(float period) { return 0.0; }
vec2 qd_size() { return vec2(0.0); }
vec2 qd_pixels() { return vec2(0.0); }
vec4 qd_frag_coord() { return vec4(0.0); }
vec4 qd_sample(int index, vec2 place) { return vec4(0.0); }
vec2 qd_texels(int index) { return vec2(0.0); }
vec4 qd_texture(int index, vec2 place) { return qd_sample(index, place); }
vec4 qd_texture(int index, vec2 place, float level) { return qd_sample(index, place); }
ivec2 qd_texture_size(int index, int level) { return ivec2(round(qd_texels(index))); }
vec4 qd_texel_fetch(int index, ivec2 texel, int level) { return qd_sample(index, (vec2(texel) + 0.5) / qd_texels(index)); }
vec4 qd_mouse() {
    vec4 places = abs(qd_pointer);
    return sign(qd_pointer) * vec4(places.x, 1.0 - places.y, places.z, 1.0 - places.w) * qd_pixels().xyxy;
}
";

/// The stubs of the head that are the same for every shader.
const BRIDGE: &str = "
fn g_qd_time() -> f32 { return time(); }
fn g_qd_cycle(period: f32) -> f32 { return cycle(period); }
fn g_qd_size() -> vec2f { return size(); }
fn g_qd_pixels() -> vec2f { return vec2f(length(frame_sides[0]), length(frame_sides[1])); }
fn g_qd_frag_coord() -> vec4f { return vec4f(g_qd_point * g_qd_pixels(), 0.0, 1.0); }
fn shade(color: vec4f, point: vec2f) -> vec4f {
    g_qd_point = point;
    g_qd_color = color;
    initialise();
    g_main();
    return g_qd_result;
}
";

struct Reader<'a> {
    tokens: Tokens<'a>,
    /// Whether it has a `mainImage`.
    is_toy: bool,
    head: String,
    uniforms: Vec<&'a str>,
    samplers: Vec<&'a str>,
    /// The inputs that are the place in the frame.
    places: Vec<&'a str>,
    output: Option<&'a str>,
}

pub(super) fn to_wgsl(source: &str) -> Result<(String, Vec<Label>), Fault> {
    let tokens = Tokens::new(source, false);
    let defines = |name| tokens.places_of(name).any(|index| tokens.before(index) == "void");
    let is_toy = !defines("main");
    if is_toy && !defines("mainImage") {
        return Err(Fault::general(
            "a shader needs `void main()` or `void mainImage(out vec4 color, in vec2 pixel)`",
        ));
    }
    let (uniforms, samplers, places) = Default::default();
    let mut reader = Reader { tokens, is_toy, head: HEAD.into(), uniforms, samplers, places, output: None };
    reader.read_declarations()?;
    let tail = if is_toy { reader.host_toy() } else { reader.host_main() };
    let reads_around = reader.replace_calls();

    let edited = reader.tokens.edited(&reader.head, &tail);
    let mut module =
        Frontend::default().parse(&ShaderStage::Fragment.into(), &edited.text).map_err(|all| {
            let first = all.errors.first();
            let message =
                first.map(|error| error.kind.to_string().replace("qd_main", "main")).unwrap_or_default();
            edited.fault(first.map(|error| error.meta), message)
        })?;
    edited.validate(&module)?;

    let mut labels = reader.rename(&mut module);
    let flags = naga::back::wgsl::WriterFlags::empty();
    let written =
        naga::back::wgsl::write_string(&module, &edited.validate(&module)?, flags).map_err(Fault::general)?;
    let names = module.functions.iter().flat_map(|(_, function)| &function.name);
    let calls: String =
        names.filter(|name| name.starts_with("g_qd_initialise_")).map(|name| format!("{name}();")).collect();
    let bridge = reader.bridge(reads_around, &mut labels) + &format!("fn initialise() {{ {calls} }}");
    let is_stub = |item: &str| {
        item.starts_with("fn g_qd_")
            && item.split_once('(').is_some_and(|(head, _)| bridge.contains(&format!("{head}(")))
    };
    Ok((declarations(&written).filter(|item| !is_stub(item)).collect::<String>() + &bridge, labels))
}

/// The opening of a function that is called before `main`. `key` is any that no other has.
fn initialiser(key: impl std::fmt::Display) -> String {
    format!("void qd_initialise_{key}_now() {{")
}

/// naga drops the value of a global variable unless it is constant, so each moves to an [`initialiser`]. Returns the
/// token after the value whose `=` is at `equals`.
fn defer_initialiser(tokens: &mut Tokens<'_>, statement: usize, equals: usize) -> usize {
    let name_before = |end: usize| match tokens.before(end) {
        "]" => (0..end).rfind(|&index| tokens.text(index) == "[").unwrap_or(end).saturating_sub(1),
        _ => end.saturating_sub(1),
    };
    let next_of = |start: usize, marks: [&str; 2]| {
        (start..tokens.all.len())
            .find(|&index| tokens.all[index].depth == 0 && marks.contains(&tokens.text(index)))
    };
    let (Some(first), Some(end)) = (next_of(statement, ["=", ","]), next_of(equals, [";", ","])) else {
        return equals + 1;
    };
    let kind: Vec<_> = (statement..name_before(first)).map(|index| tokens.text(index)).collect();
    let (name, rest) = (
        tokens.text(name_before(equals)),
        if tokens.text(end) == "," { kind.join(" ") } else { String::new() },
    );
    tokens.replace(equals, format!("; {} {name} =", initialiser(equals)));
    tokens.replace(end, format!("; }} {rest} "));
    end + 1
}

impl<'a> Reader<'a> {
    fn read_declarations(&mut self) -> Result<(), Fault> {
        let (mut index, mut statement) = (0, 0);
        while index < self.tokens.all.len() {
            let (tokens, mut next) = (&mut self.tokens, index + 1);
            match (tokens.text(index), tokens.text(index + 1)) {
                _ if tokens.is_edited(index) => {}
                ("#", directive) => {
                    next = tokens.end_of_line(index);
                    statement = next;
                    if ["version", "extension", "pragma"].contains(&directive) {
                        tokens.remove(index..next);
                    }
                }
                ("}", _) if tokens.all[index].depth == 1 => statement = next,
                _ if tokens.all[index].depth > 0 => {}
                ("precision", _) => tokens.remove(index..tokens.next(index, ";") + 1),
                ("layout", "(") => tokens.remove(index..tokens.next(index, ")") + 1),
                ("flat" | "smooth", "in") => tokens.remove(index..next),
                ("const", _) => next = tokens.next(index, ";").max(next),
                ("uniform" | "varying" | "in" | "out", _) => self.read_variables(index)?,
                ("=", value) if value != "{" => next = defer_initialiser(tokens, statement, index),
                _ => {}
            }
            if self.tokens.text(next - 1) == ";" && self.tokens.all[next - 1].depth == 0 {
                statement = next;
            }
            index = next;
        }
        Ok(())
    }

    /// Reads a declaration whose qualifier is at `start`.
    fn read_variables(&mut self, start: usize) -> Result<(), Fault> {
        let tokens = &mut self.tokens;
        let kind = start + 1 + usize::from(["lowp", "mediump", "highp"].contains(&tokens.text(start + 1)));
        let (end, qualifier) = (tokens.next(start, ";"), tokens.text(start));
        if end <= kind + 1 {
            return Err(tokens.fault(start, "expected a type and a name"));
        }
        if let Some(index) = (start..end).find(|&index| ["=", "{"].contains(&tokens.text(index))) {
            return Err(tokens.fault(index, "a uniform is declared by itself, with no block and no value"));
        }
        let names: Vec<_> =
            (kind + 1..end).filter(|&index| index == kind + 1 || tokens.before(index) == ",").collect();
        let is_supplied = |name| CHANNELS.contains(&name) || TOY_INPUTS.iter().any(|input| input.0 == name);
        if self.is_toy && names.iter().all(|&index| is_supplied(tokens.text(index))) {
            tokens.remove(start..end + 1);
            return Ok(());
        }
        tokens.remove(start..kind);
        let mut values = String::new();
        for index in names {
            let name = tokens.text(index);
            match (qualifier, tokens.text(kind)) {
                ("uniform", "sampler2D") if tokens.text(index + 1) != "[" => {
                    tokens.replace(kind, "const int");
                    tokens.replace(index, format!("{name} = {}", self.samplers.len()));
                    self.samplers.push(name);
                }
                ("uniform", kind) if !kind.contains("sampler") => self.uniforms.push(name),
                ("uniform", _) => return Err(tokens.fault(kind, "a sampler can only be one `sampler2D`")),
                ("out", "vec4") => self.output = Some(name),
                ("in" | "varying", "vec2") => {
                    values += &format!("{name} = qd_point;");
                    self.places.push(name);
                }
                // A tint has been applied already.
                ("in" | "varying", "vec4") => values += &format!("{name} = vec4(1.0);"),
                _ => return Err(tokens.fault(
                    kind,
                    "an input is a `vec2` for the place or a `vec4` for the tint, and the output a `vec4`",
                )),
            }
        }
        tokens.replace(end, format!("; {} {values} }}", initialiser(end)));
        Ok(())
    }

    /// Returns the `main` that calls the user's.
    fn host_main(&mut self) -> String {
        for index in self.tokens.places_of("main").collect::<Vec<_>>() {
            self.tokens.replace(index, "qd_main");
        }
        format!("void main() {{ qd_main(); qd_result = {}; }}", self.output.unwrap_or("qd_result"))
    }

    /// Declares those of Shadertoy's names that are used, and returns the `main` that calls `mainImage`.
    fn host_toy(&mut self) -> String {
        let is_used = |name| self.tokens.places_of(name).next().is_some();
        for (name, kind, value) in TOY_INPUTS.into_iter().filter(|input| is_used(input.0)) {
            self.head += &format!("{kind} {name}; {} {name} = {value}; }}\n", initialiser(name));
        }
        for name in CHANNELS.into_iter().filter(|name| is_used(name)) {
            self.head += &format!("const int {name} = {};\n", self.samplers.len());
            self.samplers.push(name);
        }
        "void main() { mainImage(qd_result, vec2(qd_point.x, 1.0 - qd_point.y) * qd_pixels()); qd_result.a = 1.0; }".into()
    }

    /// Returns whether the input is read anywhere but at the pixel itself.
    fn replace_calls(&mut self) -> bool {
        let tokens = &mut self.tokens;
        let declarations = |name| {
            let is_declared = |&index: &usize| {
                index > 0
                    && tokens.all[index - 1].is_name()
                    && !["return", "else"].contains(&tokens.before(index))
            };
            tokens.places_of(name).filter(is_declared).count()
        };
        let offered: Vec<_> =
            ["time", "cycle", "size"].into_iter().filter(|name| declarations(name) == 0).collect();
        let is_assigned = |index| {
            [tokens.text(index + 1), tokens.text(index + 2)].contains(&"=")
                || tokens.text(index + 1) == "."
                    && [tokens.text(index + 3), tokens.text(index + 4)].contains(&"=")
        };
        self.places.retain(|name| declarations(name) == 1 && !tokens.places_of(name).any(is_assigned));

        let mut reads_around = false;
        for index in 0..tokens.all.len() {
            let (text, is_call) = (tokens.text(index), tokens.text(index + 1) == "(");
            let is_read = is_call && ["texture", "texture2D", "textureLod", "texture2DLod"].contains(&text);
            let is_own_pixel = is_read
                && INPUTS.contains(&tokens.text(index + 2))
                && self.places.iter().any(|place| tokens.are(index + 3, &[",", place, ")"]));
            match text {
                _ if tokens.is_edited(index) => {}
                _ if is_own_pixel => {
                    tokens.remove(index..index + 6);
                    tokens.replace(index, "qd_color");
                }
                _ if is_read => tokens.replace(index, "qd_texture"),
                _ if is_call && offered.contains(&text) => tokens.replace(index, format!("qd_{text}")),
                _ if INPUTS.contains(&text) => reads_around = true,
                "textureSize" => tokens.replace(index, "qd_texture_size"),
                "texelFetch" => tokens.replace(index, "qd_texel_fetch"),
                "sampler2D" => tokens.replace(index, "int"),
                "gl_FragColor" => tokens.replace(index, "qd_result"),
                "gl_FragCoord" if self.is_toy => {
                    tokens.replace(index, "vec4(vec2(qd_point.x, 1.0 - qd_point.y) * qd_pixels(), 0.0, 1.0)")
                }
                "gl_FragCoord" => tokens.replace(index, "qd_frag_coord()"),
                // Only later versions keep these words for themselves.
                "sample" | "buffer" | "shared" => tokens.replace(index, format!("{text}_")),
                _ => {}
            }
        }
        reads_around
    }

    /// Drops the entry point, which only calls `main`, and gives uniforms names that naga will write as they are.
    fn rename(&self, module: &mut Module) -> Vec<Label> {
        module.entry_points.clear();
        let mut labels = Vec::new();
        let has_mouse = self.is_toy && self.tokens.places_of("iMouse").next().is_some();
        for name in module.global_variables.iter_mut().flat_map(|(_, variable)| &mut variable.name) {
            if name == "qd_pointer" && has_mouse {
                labels.push(("g_qd_pointer".into(), "iMouse".into()));
            } else if self.uniforms.contains(&name.as_str()) {
                let label = std::mem::replace(name, format!("qd_{}_uniform", labels.len()));
                labels.push((format!("g_{name}"), label));
            }
        }
        add_prefix(module, "g_");
        labels
    }

    /// The WGSL that takes the place of the stubs. It adds a label for each texture.
    fn bridge(&self, reads_around: bool, labels: &mut Vec<Label>) -> String {
        let (mut pictures, mut reads, mut sizes) = <(String, String, String)>::default();
        for (index, &name) in self.samplers.iter().enumerate() {
            let picture = format!("picture{index}");
            let (read, size) = match name {
                _ if INPUTS.contains(&name) && !reads_around => continue,
                _ if INPUTS.contains(&name) => ("read(place)".into(), "g_qd_pixels()".into()),
                "iChannel0" if self.is_toy => (
                    format!("sample_or({picture}, fract(place), read(place))"),
                    format!("select(g_qd_pixels(), texels_of({picture}), {picture}.size.x > 0.0)"),
                ),
                _ if self.is_toy => {
                    (format!("sample({picture}, fract(place))"), format!("texels_of({picture})"))
                }
                _ => (format!("sample({picture}, place)"), format!("texels_of({picture})")),
            };
            if !INPUTS.contains(&name) {
                pictures += &format!("var<private> {picture}: Picture;\n");
                labels.push((picture, name.into()));
            }
            reads += &format!("if index == {index} {{ return {read}; }}");
            sizes += &format!("if index == {index} {{ return {size}; }}");
        }
        let place = if self.is_toy { "vec2f(given.x, 1.0 - given.y)" } else { "given" };
        format!(
            "{BRIDGE}{pictures}
            fn g_qd_sample(index: i32, given: vec2f) -> vec4f {{ let place = {place}; {reads} return vec4f(0.0); }}
            fn g_qd_texels(index: i32) -> vec2f {{ {sizes} return vec2f(0.0); }}"
        )
    }
}
