//! What both back ends need from a browser.

use std::rc::Rc;

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, OffscreenCanvas};

/// Finds the `ImageBitmap`, `HTMLImageElement`, `HTMLCanvasElement` or `OffscreenCanvas` that a
/// [`Texels::External`](quadrille_render::plan::Texels::External) names.
///
/// WebGL takes a bitmap as it is, so make bitmaps with `premultiplyAlpha: "premultiply"` and
/// `colorSpaceConversion: "none"`.
pub type ImageSource = Rc<dyn Fn(u32) -> Option<JsValue>>;

/// Either kind of canvas.
#[derive(Clone, Debug)]
pub enum Canvas {
    /// One in a page.
    Element(HtmlCanvasElement),
    /// One that is in no page, or that a worker draws.
    Offscreen(OffscreenCanvas),
}

impl From<HtmlCanvasElement> for Canvas {
    fn from(canvas: HtmlCanvasElement) -> Self {
        Self::Element(canvas)
    }
}

impl From<OffscreenCanvas> for Canvas {
    fn from(canvas: OffscreenCanvas) -> Self {
        Self::Offscreen(canvas)
    }
}

/// A JavaScript object literal.
pub(crate) fn object(fields: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        // Only a frozen object or a proxy can refuse a field.
        let _ = Reflect::set(&object, &JsValue::from_str(name), value);
    }
    object
}

/// What an exception has to say.
pub(crate) fn message(thrown: JsValue) -> String {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = String)]
        fn stringify(value: &JsValue) -> String;
    }
    stringify(&thrown)
}
