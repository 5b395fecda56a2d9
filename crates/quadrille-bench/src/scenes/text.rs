//! What the text scenes say, as `bench/scenes/text.ts` has it.

use std::f64::consts::TAU;
use std::fmt::Write;

use glam::{DVec2, uvec2};
use serde::Deserialize;

use super::motion::Random;
use super::{HEIGHT, Scene, WIDTH};

pub const TEXT_COLOR: u32 = 0xf4e6c4;
pub const OUTLINE_COLOR: u32 = 0x5b3d9f;
/// From a label's position down to its baseline.
pub const BASELINE: f64 = 15.0;
pub const PAGE_LEFT: f64 = 40.0;
pub const PAGE_WIDTH: f64 = 1200.0;
pub const PAGE_LINE_HEIGHT: f64 = 20.0;

const LABEL_COLUMNS: u32 = 11;
const NAMES: usize = 4000;
const LETTERS: [&[u8]; 2] = [b"bdfghklmnprstvz", b"aeiou"];
const PARAGRAPH_WORDS: usize = 100;
const PAGE_SPEED: f64 = 3.0;
const HAN_FIRST: usize = 0x4e00;
const HAN_STEP: usize = 5;
const HAN_RING: usize = 3511;
const HAN_PER_LINE: usize = 50;
const ZOOM_FRAMES: f64 = 240.0;

/// `bench/scenes/text.ts` describes the fields.
#[derive(Clone, Copy, Deserialize)]
pub struct Writing {
    kind: Kind,
    #[serde(default)]
    pub bitmap: bool,
    pub outline: Option<f64>,
    rewritten: Option<usize>,
    #[serde(default)]
    zooming: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Scores,
    Names,
    Chinese,
    Page,
}

pub struct Label {
    pub text: String,
    pub position: DVec2,
    pub rotation: f64,
    pub scale: f64,
}

pub struct TextWorld {
    pub writing: Writing,
    pub family: &'static str,
    pub labels: Vec<Label>,
    pub paragraphs: Vec<String>,
    author: Author,
    frame: usize,
}

struct Author {
    kind: Kind,
    names: Vec<String>,
    random: Random,
    /// How many phrases it has written.
    serial: usize,
}

impl TextWorld {
    pub fn new(scene: &Scene) -> Option<Self> {
        let writing = scene.text?;
        let mut author = Author::new(writing.kind);
        let (family, columns) = match writing.kind {
            Kind::Chinese => ("WenQuanYi Micro Hei", 1),
            _ => ("DejaVu Sans", LABEL_COLUMNS),
        };
        let count = scene.count as u32;
        let pitch = uvec2(WIDTH / columns, HEIGHT / count.div_ceil(columns));
        let (mut labels, mut paragraphs) = (Vec::new(), Vec::new());
        if writing.kind == Kind::Page {
            paragraphs.resize(scene.count / PARAGRAPH_WORDS, String::new());
            paragraphs.iter_mut().for_each(|paragraph| author.write(paragraph));
        } else {
            labels.extend((0..count).map(|index| {
                let position = (uvec2(index % columns, index / columns) * pitch + uvec2(2, 0)).as_dvec2();
                let mut label = Label { text: String::new(), position, rotation: 0.0, scale: 1.0 };
                author.write(&mut label.text);
                if scene.spinning {
                    label.rotation = f64::from(author.random.fraction()) * TAU;
                    label.scale = 0.75 + f64::from(author.random.fraction()) / 2.0;
                }
                label
            }));
        }
        Some(Self { writing, family, labels, paragraphs, author, frame: 0 })
    }

    pub fn advance(&mut self) {
        self.frame += 1;
        for _ in 0..self.rewritten_count() {
            let index = self.author.serial % self.labels.len();
            self.author.write(&mut self.labels[index].text);
        }
    }

    /// The indices of the labels that the latest step gave other words.
    pub fn rewritten(&self) -> impl Iterator<Item = usize> {
        let end = self.author.serial;
        (end - self.rewritten_count()..end).map(|serial| serial % self.labels.len())
    }

    /// How far the page has been scrolled down, if there is one.
    pub fn scroll(&self) -> Option<f64> {
        let travel = self.paragraphs.len() as f64 * 5.0 * PAGE_LINE_HEIGHT - f64::from(HEIGHT);
        (!self.paragraphs.is_empty()).then(|| self.frame as f64 * PAGE_SPEED % travel)
    }

    pub fn zoom(&self) -> Option<f64> {
        self.writing.zooming.then(|| (1.0 + (self.frame as f64 / ZOOM_FRAMES * TAU).sin()).exp2())
    }

    fn rewritten_count(&self) -> usize {
        self.writing.rewritten.unwrap_or(self.labels.len())
    }
}

impl Author {
    fn new(kind: Kind) -> Self {
        let mut random = Random::new();
        let mut make_up = || {
            let alphabets = LETTERS.iter().cycle().take(4 + random.below(4));
            let mut name: String =
                alphabets.map(|letters| char::from(letters[random.below(letters.len())])).collect();
            name[..1].make_ascii_uppercase();
            name
        };
        Self { kind, names: (0..NAMES).map(|_| make_up()).collect(), random, serial: 0 }
    }

    /// Replaces `text` with the next phrase.
    fn write(&mut self, text: &mut String) {
        let serial = self.serial;
        self.serial += 1;
        text.clear();
        match self.kind {
            Kind::Scores => {
                write!(text, "Score {}", 100_000 + serial as u64 * 7919 % 900_000).expect("a string grows");
            }
            Kind::Names => self.write_names(2, text),
            Kind::Chinese => {
                let places = (0..HAN_PER_LINE).map(|at| (serial * HAN_PER_LINE + at) % HAN_RING);
                text.extend(places.filter_map(|place| char::from_u32((HAN_FIRST + HAN_STEP * place) as u32)));
            }
            Kind::Page => {
                self.write_names(PARAGRAPH_WORDS, text);
                text[1..].make_ascii_lowercase();
                text.push('.');
            }
        }
    }

    fn write_names(&mut self, count: usize, text: &mut String) {
        for _ in 0..count {
            text.push_str(&self.names[self.random.below(NAMES)]);
            text.push(' ');
        }
        text.pop();
    }
}
