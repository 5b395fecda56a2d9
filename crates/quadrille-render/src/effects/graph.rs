//! The work of one target, before any of it has a texture: *cells* of pixels, and the *jobs* that draw in them.
//!
//! A *visit* is a stay in a cell. Its *step* is one more than that of anything its jobs read, so all work comes as
//! early as it can, and whatever shares a step can share a pass.
//!
//! A job that draws a rectangle has a record of entries, in the texels of its cells. The first three are alike:
//!
//! | Entry | For filters | For taps |
//! |---|---|---|
//! | 0 | The sides of what is drawn | The same |
//! | 1, 2 | Those sides in the source, and the limits of what may be read | The same |
//! | 3, 4 | The same two for the other picture | The directions; the band |
//! | 5 | The source's layer, the alpha that is kept, the other's layer, and its least alpha | The kernel, to entry 7 |
//! | 6, 7 | The top left in the frame, the switches, and the opacity; the top and left sides in the frame | |
//! | 8, 9 | The tint; the sides, measured so that the source is clear beyond -1 and 1 | |
//! | 10 on | The parameters of its own | |

use std::ops::Range;

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use quadrille_scene::Color;

use super::area::Area;
use super::lone::Lone;
use crate::canvas::premultiplied;
use crate::plan::Pipeline;
use crate::stream::Stretch;
use crate::textures::Binding;

/// What a picture is read from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Cell(u32),
    Texture(Binding),
}

/// How to read a picture at any pixel. Past its limits, the outermost texels go on for ever.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub origin: Origin,
    pub layer: f32,
    /// From pixels to texels.
    pub scale: Vec2,
    pub offset: Vec2,
    /// The centres of the outermost texels that may be read.
    pub limits: Vec4,
}

impl View {
    /// Two opposite corners, from pixels to texels.
    #[inline(always)]
    pub fn texels(&self, pixels: Vec4) -> Vec4 {
        pixels * self.scale.xyxy() + self.offset.xyxy()
    }

    /// The same picture, as if the outermost pixels of `area` went on for ever.
    pub fn clamped_to(self, area: &Area) -> Self {
        let (wanted, old) = (self.texels(area.sides() + Vec4::new(0.5, 0.5, -0.5, -0.5)), self.limits);
        Self { limits: wanted.max(old.xyxy()).min(old.zwzw()), ..self }
    }
}

/// Where a cell's pixels are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    /// In a sheet, perhaps among others.
    Sheet,
    /// It is the target that all the work is for.
    Target,
    /// It is the whole of a texture that a frame is captured into.
    Capture(Binding),
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub home: Home,
    /// Its texels. Where it is at full size, those are pixels.
    pub area: Area,
    /// What it starts as, unless a job overwrites all of it.
    pub ground: Option<Vec4>,
    pub is_opaque: bool,
    /// As for a [`Canvas`](crate::canvas::Canvas).
    pub defers_erasing: bool,
    /// The steps of its first visit, of its last that has ended, and of the last job to read it.
    pub first_step: u32,
    pub step: u32,
    pub last_read: u32,
    /// Above that of every cell that it reads which had several visits, so that two such never share a sheet.
    pub rank: u32,
    /// Whether it reads what is still being drawn, and so cannot be kept for the next frame.
    pub is_volatile: bool,
    pub is_finished: bool,
}

impl Cell {
    pub fn is_revisited(&self) -> bool {
        self.step != self.first_step
    }
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: u32,
    pub step: u32,
    pub is_blank: bool,
}

pub(super) struct Job {
    pub visit: u32,
    pub work: Work,
}

pub(super) enum Work {
    /// Part of a camera's stream, and the pixels that it may touch.
    Stream {
        shot: u32,
        stretch: Stretch,
        scissor: Area,
    },
    /// Some of the graph's lone quads, whose details are a camera's. Those with no scissor lie within their cell.
    Lones {
        shot: u32,
        lones: Range<usize>,
        scissor: Option<Area>,
    },
    Fill {
        color: Color,
        scissor: Area,
    },
    Rectangle(Rectangle),
}

pub(super) struct Rectangle {
    pub pipeline: Pipeline,
    pub source: Origin,
    pub other: Option<Origin>,
    /// Its record starts among the graph's numbers here, and is followed by its common parameters.
    pub first: u32,
    pub entries: u8,
    pub common: u8,
}

impl Rectangle {
    #[inline(always)]
    pub fn record(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.entries)
    }

    #[inline(always)]
    pub fn common(&self) -> Range<usize> {
        self.record().end..self.record().end + usize::from(self.common)
    }
}

#[derive(Default)]
pub(super) struct Graph {
    pub cells: Vec<Cell>,
    pub visits: Vec<Visit>,
    /// Whatever a job reads was finished by the jobs before it, unless it is a backdrop.
    pub jobs: Vec<Job>,
    pub numbers: Vec<Vec4>,
    pub lones: Vec<Lone>,
    /// The cells that are read back, and for whom.
    #[cfg(feature = "painting")]
    pub samples: Vec<(u32, quadrille_scene::SampleReceiver)>,
    /// No new visit comes at this step or before it.
    pub floor: u32,
    /// Whether it may leave colour above alpha where the streams do not.
    pub adds_light: bool,
    /// The time that it was laid out for, if that made any difference.
    #[cfg(feature = "shading")]
    pub time: Option<f64>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.visits.clear();
        self.jobs.clear();
        self.numbers.clear();
        self.lones.clear();
        #[cfg(feature = "painting")]
        self.samples.clear();
        (self.floor, self.adds_light) = (0, false);
        #[cfg(feature = "shading")]
        self.time.take();
    }

    /// Makes a cell, and begins its first visit.
    #[inline]
    pub fn open(&mut self, home: Home, area: Area, ground: Option<Vec4>) -> u32 {
        let is_volatile = self.floor > 0;
        let (first_step, step, last_read, rank) = (0, 0, 0, 0);
        self.cells.push(Cell {
            home,
            area,
            ground,
            is_opaque: false,
            defers_erasing: false,
            first_step,
            step,
            last_read,
            rank,
            is_volatile,
            is_finished: false,
        });
        self.visit(self.cells.len() as u32 - 1)
    }

    #[inline]
    pub fn visit(&mut self, cell: u32) -> u32 {
        let step = self.cells[cell as usize].step;
        self.visits.push(Visit { cell, step: step.max(self.floor) + 1, is_blank: step == 0 });
        self.visits.len() as u32 - 1
    }

    /// Ends a visit, and returns a view of its cell at full size.
    #[inline]
    pub fn leave(&mut self, visit: u32, is_last: bool) -> View {
        let Visit { cell: index, step, .. } = self.visits[visit as usize];
        let cell = &mut self.cells[index as usize];
        if cell.first_step == 0 {
            cell.first_step = step;
        }
        (cell.step, cell.is_finished) = (step, is_last);
        let (sides, size) = (cell.area.sides(), cell.area.size());
        let limits = Vec4::new(0.5, 0.5, size.x as f32 - 0.5, size.y as f32 - 0.5);
        View { origin: Origin::Cell(index), layer: 0.0, scale: Vec2::ONE, offset: -sides.xy(), limits }
    }

    #[inline(always)]
    pub fn cell_of(&mut self, visit: u32) -> &mut Cell {
        &mut self.cells[self.visits[visit as usize].cell as usize]
    }

    /// Has a visit come after all the work so far, as it must if it shows a captured frame.
    pub fn postpone(&mut self, visit: u32) {
        let visit = &mut self.visits[visit as usize];
        visit.step = visit.step.max(self.floor + 1);
        self.cells[visit.cell as usize].is_volatile |= self.floor > 0;
    }

    #[inline]
    pub fn add(&mut self, visit: u32, work: Work) {
        self.visits[visit as usize].is_blank = false;
        self.jobs.push(Job { visit, work });
    }

    /// Where it can, it folds the colour into what the cell starts as.
    pub fn fill(&mut self, visit: u32, color: Color, scissor: Area) {
        let (is_blank, cell, ink) =
            (self.visits[visit as usize].is_blank, self.cell_of(visit), premultiplied(color));
        match &mut cell.ground {
            Some(ground) if is_blank && scissor.encloses(&cell.area) => {
                *ground = ink + *ground * (1.0 - ink.w)
            }
            _ => self.add(visit, Work::Fill { color, scissor }),
        }
    }

    /// Begins the record of a rectangle of a visit's texels, which are these `pixels` of `source`.
    #[inline]
    pub fn begin_record(&mut self, visit: u32, texels: &Area, pixels: Vec4, source: &View) -> u32 {
        let (first, corner) = (self.numbers.len() as u32, self.cell_of(visit).area.sides().xyxy());
        self.numbers.extend_from_slice(&[texels.sides() - corner, source.texels(pixels), source.limits]);
        first
    }

    /// Adds a rectangle, whose numbers are the last.
    #[inline]
    pub fn add_rectangle(&mut self, visit: u32, rectangle: Rectangle) {
        self.depend(visit, rectangle.source);
        if let Some(other) = rectangle.other {
            self.depend(visit, other);
        }
        self.add(visit, Work::Rectangle(rectangle));
    }

    #[inline(always)]
    fn depend(&mut self, visit: u32, origin: Origin) {
        let Origin::Cell(read) = origin else { return };
        let (read, visit) = (&self.cells[read as usize], &mut self.visits[visit as usize]);
        let (rank, is_volatile) = (
            read.rank + u32::from(read.is_finished && read.is_revisited()),
            read.is_volatile || !read.is_finished,
        );
        visit.step = visit.step.max(read.step + 1);
        let cell = &mut self.cells[visit.cell as usize];
        (cell.rank, cell.is_volatile) = (cell.rank.max(rank), cell.is_volatile || is_volatile);
    }

    /// Has a cell read back after the frame's last pass, until which nothing else may take its place.
    #[cfg(feature = "painting")]
    pub fn read_back(&mut self, cell: u32, receiver: &quadrille_scene::SampleReceiver) {
        // The greatest step of all marks a texture that is kept for the next frame.
        self.cells[cell as usize].last_read = u32::MAX - 1;
        self.samples.push((cell, receiver.clone()));
    }

    /// Notes the last step at which each cell is read.
    pub fn conclude(&mut self) {
        for job in &self.jobs {
            let Work::Rectangle(Rectangle { source, other, .. }) = &job.work else { continue };
            for origin in [*source, other.unwrap_or(*source)] {
                if let Origin::Cell(read) = origin {
                    let last_read = &mut self.cells[read as usize].last_read;
                    *last_read = self.visits[job.visit as usize].step.max(*last_read);
                }
            }
        }
    }
}
