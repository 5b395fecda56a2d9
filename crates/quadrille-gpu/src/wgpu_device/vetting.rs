//! Compiles users' shaders with their errors caught, since one invalid pipeline spoils all of a frame's commands.
//!
//! A browser gives its verdict a frame or so later. Until then the pipeline is drawn with, as nearly all are sound.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use quadrille_render::plan::Pipeline;
use quadrille_render::shader::ShaderId;
use wgpu::{ErrorFilter, TextureFormat};

use super::pipelines::Pipelines;
use crate::refusals::Refusals;
use crate::{GpuError, Result};

type Verdict = Pin<Box<dyn Future<Output = Option<wgpu::Error>>>>;

#[derive(Default)]
pub struct Vetting {
    tried: Vec<(Pipeline, TextureFormat)>,
    awaited: Vec<(ShaderId, Verdict)>,
    pub refusals: Refusals,
    first_error: Option<String>,
}

impl Vetting {
    /// Whether a pipeline can be drawn with, as far as is known.
    #[inline]
    pub fn admits(
        &mut self,
        pipeline: Pipeline,
        format: TextureFormat,
        pipelines: &mut Pipelines,
        device: &wgpu::Device,
    ) -> bool {
        if !pipeline.shader.is_users() {
            return true;
        }
        if !self.refusals.has(pipeline.shader) && !self.tried.contains(&(pipeline, format)) {
            self.tried.push((pipeline, format));
            let scopes = [ErrorFilter::Validation, ErrorFilter::Internal]
                .map(|filter| device.push_error_scope(filter));
            _ = pipelines.get(pipeline, format);
            self.awaited.extend(
                scopes.into_iter().rev().map(|scope| (pipeline.shader, Box::pin(scope.pop()) as Verdict)),
            );
            self.hear();
        }
        !self.refusals.has(pipeline.shader)
    }

    /// Takes in the verdicts that have come.
    pub fn hear(&mut self) {
        self.awaited.retain_mut(|(shader, verdict)| {
            let outcome = verdict.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            if let Poll::Ready(Some(error)) = &outcome
                && self.refusals.add(*shader)
            {
                self.first_error.get_or_insert_with(|| error.to_string());
            }
            outcome.is_pending()
        });
    }

    pub fn take_error(&mut self) -> Result<()> {
        self.first_error.take().map_or(Ok(()), |error| Err(GpuError::Driver(error)))
    }
}
