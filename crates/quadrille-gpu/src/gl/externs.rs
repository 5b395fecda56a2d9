//! The targets that externs draw into with GL.
//!
//! GL code puts the top of its picture in the last row, and a texture here has it in the first. So the code draws
//! into renderbuffers, which are then copied upside down. It is given a framebuffer that lasts only for its turn,
//! and so has no object of the device's to leave changed.

use std::rc::Rc;

use glow::{COLOR_ATTACHMENT0, DRAW_FRAMEBUFFER, FRAMEBUFFER, READ_FRAMEBUFFER, RENDERBUFFER};
use quadrille_render::plan::{ExternJob, Target};

use super::calls::*;
use super::{GlDevice, defaults};
use crate::externs::{Pool, sample_count};
use crate::{GpuError, Result};

/// What an extern draws with on GL. The context is current and in its default state, with the target bound and the
/// viewport over it. The code may leave it in any state.
pub struct GlTarget {
    calls: Rc<Gl>,
    framebuffer: RawFramebuffer,
    #[cfg(web)]
    glow: Rc<std::cell::OnceCell<glow::Context>>,
}

impl GlTarget {
    /// The renderer's context. It is the same until the device is lost.
    pub fn gl(&self) -> &glow::Context {
        cfg_select! {
            web => self.glow.get_or_init(|| glow::Context::from_webgl2_context(self.webgl().clone())),
            _ => &self.calls,
        }
    }

    /// Binds the target again, for code that has drawn into a framebuffer of its own.
    pub fn bind(&self) {
        unsafe { self.calls.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer)) };
    }

    /// The target, which is deleted when the code returns.
    #[cfg(not(web))]
    pub fn framebuffer(&self) -> glow::Framebuffer {
        self.framebuffer
    }

    /// The target, which is deleted when the code returns.
    #[cfg(web)]
    pub fn framebuffer(&self) -> web_sys::WebGlFramebuffer {
        self.calls.framebuffer(self.framebuffer)
    }

    /// The context behind [`gl`](Self::gl).
    #[cfg(web)]
    pub fn webgl(&self) -> &web_sys::WebGl2RenderingContext {
        &self.calls
    }
}

#[derive(Default)]
pub(super) struct Externs {
    pool: Pool<Attachments>,
    /// glow's view of the context, which names the objects that are made through it.
    #[cfg(web)]
    glow: Rc<std::cell::OnceCell<glow::Context>>,
}

#[derive(Clone, Copy)]
struct Attachments {
    depth_stencil: RawRenderbuffer,
    color: Color,
    /// Samples cannot be averaged and turned over in one copy.
    resolved: Option<Color>,
}

/// A renderbuffer, and a framebuffer to copy it through.
#[derive(Clone, Copy)]
struct Color(RawRenderbuffer, RawFramebuffer);

impl Attachments {
    fn new(gl: &Gl, job: &ExternJob) -> Result<Self> {
        let renderbuffer = |format, samples: u32| unsafe {
            let raw = gl.create_renderbuffer().map_err(GpuError::Driver)?;
            // To GL, one sample is a request for multisampling.
            let samples = if samples > 1 { samples as i32 } else { 0 };
            gl.bind_renderbuffer(RENDERBUFFER, Some(raw));
            gl.renderbuffer_storage_multisample(
                RENDERBUFFER,
                samples,
                format,
                job.width as i32,
                job.height as i32,
            );
            Ok(raw)
        };
        let color = |samples| {
            let raw = renderbuffer(glow::RGBA8, samples)?;
            Ok(Color(raw, framebuffer_of(gl, raw)?))
        };
        Ok(Self {
            depth_stencil: renderbuffer(glow::DEPTH24_STENCIL8, sample_count(job))?,
            color: color(sample_count(job))?,
            resolved: job.antialias.then(|| color(1)).transpose()?,
        })
    }

    fn delete(self, gl: &Gl) {
        unsafe {
            gl.delete_renderbuffer(self.depth_stencil);
            for Color(renderbuffer, framebuffer) in self.resolved.into_iter().chain([self.color]) {
                gl.delete_framebuffer(framebuffer);
                gl.delete_renderbuffer(renderbuffer);
            }
        }
    }
}

/// It is left bound.
fn framebuffer_of(gl: &Gl, color: RawRenderbuffer) -> Result<RawFramebuffer> {
    unsafe {
        let framebuffer = gl.create_framebuffer().map_err(GpuError::Driver)?;
        gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_renderbuffer(FRAMEBUFFER, COLOR_ATTACHMENT0, RENDERBUFFER, Some(color));
        Ok(framebuffer)
    }
}

impl GlDevice {
    pub(super) fn lend_target(&mut self, job: &ExternJob) -> Result<GlTarget> {
        // The code is not to meet the device's errors, nor the device the code's.
        self.context.submit()?;
        self.open_target(job).inspect_err(|_| self.take_state_back())
    }

    fn open_target(&mut self, job: &ExternJob) -> Result<GlTarget> {
        let (Attachments { depth_stencil, color, .. }, gl) = (self.attachments(job)?, &self.gl);
        defaults::reset_switches(gl);
        defaults::reset_the_rest(gl, job.width, job.height);
        let framebuffer = framebuffer_of(gl, color.0)?;
        unsafe {
            gl.framebuffer_renderbuffer(
                FRAMEBUFFER,
                glow::DEPTH_STENCIL_ATTACHMENT,
                RENDERBUFFER,
                Some(depth_stencil),
            );
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
        Ok(GlTarget {
            calls: gl.clone(),
            framebuffer,
            #[cfg(web)]
            glow: self.externs.glow.clone(),
        })
    }

    pub(super) fn reclaim_target(&mut self, job: &ExternJob, lent: GlTarget) -> Result<()> {
        unsafe { self.gl.delete_framebuffer(lent.framebuffer) };
        self.take_state_back();
        let Attachments { color, resolved, .. } = self.attachments(job)?;
        let frame = self.enter(Target::Layer(job.texture, 0))?;
        self.state.set_scissor(frame.whole());

        let (gl, width, height) = (&self.gl, job.width as i32, job.height as i32);
        let copy = |from: Color, to, [first_row, last_row]: [i32; 2]| unsafe {
            gl.bind_framebuffer(READ_FRAMEBUFFER, Some(from.1));
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, to);
            let (mask, filter) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
            gl.blit_framebuffer(0, 0, width, height, 0, first_row, width, last_row, mask, filter);
        };
        if let Some(resolved) = resolved {
            copy(color, Some(resolved.1), [0, height]);
        }
        copy(resolved.unwrap_or(color), frame.framebuffer, [height, 0]);
        self.state.forget_bindings();
        Ok(())
    }

    /// From any state, to one that the record is true of.
    pub(super) fn take_state_back(&mut self) {
        defaults::reset_switches(&self.gl);
        self.state.start_afresh();
        self.context.forget_strangers();
    }

    pub(super) fn retire_attachments(&mut self) {
        for attachments in self.externs.pool.retire() {
            attachments.delete(&self.gl);
        }
    }

    fn attachments(&mut self, job: &ExternJob) -> Result<Attachments> {
        self.externs.pool.get(job, || Attachments::new(&self.gl, job)).copied()
    }
}
