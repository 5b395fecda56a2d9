//! A WebGL2 context and its canvas.
//!
//! A page may hold only a few contexts, and loses its oldest when it makes one too many. The only
//! way to give one back is to lose it, so a device does that when it drops. A canvas never gets a
//! second context, so the next device on that canvas restores the first.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use js_sys::Function;
use quadrille_render::plan::Region;
use wasm_bindgen::prelude::*;
use web_sys::{Event, ImageBitmap, OffscreenCanvas, WebGl2RenderingContext as WebGl, WebglLoseContext};

use super::calls::Gl;
use crate::web::{message, object};
use crate::{Canvas, GpuError, Output, Result};

const LOST_EVENT: &str = "webglcontextlost";
/// How often, and how many times, to look whether a lost context is back.
const RESTORE_POLL_MS: u32 = 10;
const RESTORE_POLLS: u32 = 300;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, milliseconds: u32);

    /// A context that remembers how it was lost on purpose, since a lost one offers no extensions.
    type Restorable;
    #[wasm_bindgen(method, getter = quadrilleRestorer)]
    fn restorer(this: &Restorable) -> Option<WebglLoseContext>;
    #[wasm_bindgen(method, setter = quadrilleRestorer)]
    fn set_restorer(this: &Restorable, extension: Option<&WebglLoseContext>);
}

pub struct Context {
    gl: Rc<Gl>,
    raw: WebGl,
    /// Either kind: they agree on all that is used here.
    canvas: OffscreenCanvas,
    /// Stays set once the browser has restored the context, for its objects are gone all the same.
    lost: Rc<Cell<bool>>,
    on_lost: Closure<dyn FnMut(Event)>,
}

impl Context {
    pub const API: &str = "webgl2";

    pub async fn open(output: &Output, transparent: bool) -> Result<Self> {
        let canvas: OffscreenCanvas = match output.canvas()? {
            Canvas::Element(canvas) => canvas.unchecked_into(),
            Canvas::Offscreen(canvas) => canvas,
        };
        let attributes = object(&[
            ("alpha", transparent.into()),
            ("antialias", false.into()),
            ("depth", false.into()),
            ("powerPreference", "high-performance".into()),
        ]);
        let raw: WebGl = canvas
            .get_context_with_context_options("webgl2", &attributes)
            .map_err(|thrown| GpuError::Surface(message(thrown)))?
            .ok_or_else(|| {
                GpuError::NoAdapter("WebGL2 is off, or the canvas has another kind of context".into())
            })?
            .unchecked_into();
        restore(&raw).await?;
        if raw.get_context_attributes().and_then(|given| given.get_alpha()) != Some(transparent) {
            return Err(GpuError::Unsupported(
                "a WebGL2 canvas cannot change between opaque and transparent",
            ));
        }
        keep_colors(&raw);

        let lost = Rc::new(Cell::new(false));
        let flag = lost.clone();
        let on_lost = Closure::new(move |event| {
            allow_restoring(event);
            flag.set(true);
        });
        let _ = canvas.add_event_listener_with_callback(LOST_EVENT, on_lost.as_ref().unchecked_ref());
        Ok(Self { gl: Rc::new(Gl::new(raw.clone())), raw, canvas, lost, on_lost })
    }

    pub fn gl(&self) -> Rc<Gl> {
        self.gl.clone()
    }

    pub fn adapter(&self) -> String {
        self.raw.get_parameter(WebGl::RENDERER).ok().and_then(|name| name.as_string()).unwrap_or_default()
    }

    pub fn is_lost(&self) -> bool {
        self.lost.get() || self.raw.is_context_lost()
    }

    pub fn lose(&self) -> Result<()> {
        if self.is_lost() {
            return Ok(());
        }
        let Ok(Some(extension)) = self.raw.get_extension("WEBGL_lose_context") else {
            return Err(GpuError::Unsupported("this browser cannot lose a context on purpose"));
        };
        let extension: WebglLoseContext = extension.unchecked_into();
        self.raw.unchecked_ref::<Restorable>().set_restorer(Some(&extension));
        // The event comes later, when this device and its listener may be gone.
        let _ = self.canvas.add_event_listener_with_callback_and_add_event_listener_options(
            LOST_EVENT,
            Closure::once_into_js(allow_restoring).unchecked_ref(),
            object(&[("once", true.into())]).unchecked_ref(),
        );
        extension.lose_context();
        Ok(())
    }

    pub fn activate(&self) -> Result<()> {
        Ok(())
    }

    /// Takes over from other code, once the context's switches are back at their defaults.
    #[cfg(feature = "externs")]
    pub fn forget_strangers(&self) {
        keep_colors(&self.raw);
    }

    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let before = (self.canvas.width(), self.canvas.height());
        let given = self.set_size((width, height));
        if given == (width, height) || self.is_lost() {
            return Ok(());
        }
        // Short of memory, browsers quietly give a smaller drawing buffer and stretch it.
        self.set_size(before);
        Err(GpuError::SurfaceTooLarge { width, height, limit: given.0.max(given.1) })
    }

    fn set_size(&self, (width, height): (u32, u32)) -> (u32, u32) {
        self.canvas.set_width(width);
        self.canvas.set_height(height);
        (self.raw.drawing_buffer_width() as u32, self.raw.drawing_buffer_height() as u32)
    }

    /// Writes an image into the texture being edited.
    pub fn write_image(&self, layer: u32, region: Region, image: &JsValue) -> Result<()> {
        // This is the one unusable image for which WebGL does not throw.
        if image.dyn_ref::<ImageBitmap>().is_some_and(|bitmap| bitmap.width() == 0) {
            return Err(GpuError::ExternalImage("the bitmap has been closed".into()));
        }
        let [x, y, z, width, height] =
            [region.x, region.y, layer, region.width, region.height].map(|n| n as i32);
        let (target, format, kind) = (WebGl::TEXTURE_2D_ARRAY, WebGl::RGBA, WebGl::UNSIGNED_BYTE);
        // JavaScript has one overload for every kind of image.
        let image = image.unchecked_ref();
        self.raw.pixel_storei(WebGl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
        let outcome = self
            .raw
            .tex_sub_image_3d_with_image_bitmap(target, 0, x, y, z, width, height, 1, format, kind, image);
        self.raw.pixel_storei(WebGl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
        outcome.map_err(|thrown| GpuError::ExternalImage(message(thrown)))
    }

    /// The browser submits and presents by itself, when the task ends.
    pub fn submit(&self) -> Result<()> {
        Ok(())
    }

    pub fn present(&self) -> Result<()> {
        Ok(())
    }

    /// Part of the bound framebuffer. It waits in a buffer until the GPU has caught up, so that the page does not.
    pub fn read(
        &self,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
    ) -> Result<impl Future<Output = Result<Vec<u8>>> + use<>> {
        const PACK: u32 = WebGl::PIXEL_PACK_BUFFER;
        let (raw, size) = (self.raw.clone(), width as usize * height as usize * 4);
        let buffer = raw.create_buffer();
        raw.bind_buffer(PACK, buffer.as_ref());
        raw.buffer_data_with_i32(PACK, size as i32, WebGl::STREAM_READ);
        raw.read_pixels_with_i32(
            x as i32,
            y as i32,
            width as i32,
            height as i32,
            WebGl::RGBA,
            WebGl::UNSIGNED_BYTE,
            0,
        )
        .map_err(|thrown| GpuError::Driver(message(thrown)))?;
        raw.bind_buffer(PACK, None);
        let finished = self.finish()?;
        Ok(async move {
            finished.await?;
            let mut rgba = vec![0; size];
            raw.bind_buffer(PACK, buffer.as_ref());
            raw.get_buffer_sub_data_with_i32_and_u8_array(PACK, 0, &mut rgba);
            raw.delete_buffer(buffer.as_ref());
            Ok(rgba)
        })
    }

    pub fn finish(&self) -> Result<impl Future<Output = Result<()>> + use<>> {
        let raw = self.raw.clone();
        let fence = raw.fence_sync(WebGl::SYNC_GPU_COMMANDS_COMPLETE, 0).ok_or(GpuError::Lost)?;
        raw.flush();
        Ok(async move {
            loop {
                match raw.client_wait_sync_with_u32(&fence, 0, 0) {
                    WebGl::TIMEOUT_EXPIRED => sleep(0).await,
                    WebGl::WAIT_FAILED => return Err(GpuError::Lost),
                    _ => break,
                }
            }
            raw.delete_sync(Some(&fence));
            Ok(())
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let _ = self.lose();
        let _ = self
            .canvas
            .remove_event_listener_with_callback(LOST_EVENT, self.on_lost.as_ref().unchecked_ref());
    }
}

/// Has images uploaded as they are, whatever their colour profiles.
#[inline(always)]
fn keep_colors(raw: &WebGl) {
    raw.pixel_storei(WebGl::UNPACK_COLORSPACE_CONVERSION_WEBGL, WebGl::NONE as i32);
}

fn allow_restoring(lost: Event) {
    lost.prevent_default();
}

/// Waits until a context is alive, and revives one that a device lost on purpose.
async fn restore(raw: &WebGl) -> Result<()> {
    let restorable = raw.unchecked_ref::<Restorable>();
    for _ in 0..RESTORE_POLLS {
        if !raw.is_context_lost() {
            restorable.set_restorer(None);
            return Ok(());
        }
        // Restoring is refused until the loss has been announced.
        sleep(RESTORE_POLL_MS).await;
        if let Some(extension) = restorable.restorer().filter(|_| raw.is_context_lost()) {
            extension.restore_context();
        }
    }
    Err(GpuError::Lost)
}

/// A timer without a promise, whose bridge to futures would cost a page several kilobytes.
async fn sleep(milliseconds: u32) {
    // The timer takes the waker out, so `None` says that it has fired.
    let sleeper = Rc::new(RefCell::new(Some(Waker::noop().clone())));
    let alarm = sleeper.clone();
    let ring = move |_: Event| alarm.take().into_iter().for_each(Waker::wake);
    set_timeout(Closure::once_into_js(ring).unchecked_ref(), milliseconds);
    poll_fn(|context| match &mut *sleeper.borrow_mut() {
        Some(waker) => {
            waker.clone_from(context.waker());
            Poll::Pending
        }
        None => Poll::Ready(()),
    })
    .await;
}
