//! What the package does for the core. None of it calls back, so the arena may be borrowed.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;
use std::cell::{Cell, OnceCell};

use talc::cell::TalcSyncCell;
use talc::wasm::{WasmBinning, WasmGrowAndExtend};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn error(this: &Host, code: &str, message: &str) -> JsValue;

    #[wasm_bindgen(method)]
    pub fn image(this: &Host, id: u32) -> JsValue;

    #[wasm_bindgen(method, js_name = releaseImage)]
    pub fn release_image(this: &Host, id: u32);

    #[wasm_bindgen(method, js_name = columnsMoved)]
    pub fn columns_moved(this: &Host, capacity: usize, addresses: &[usize]);

    #[wasm_bindgen(method)]
    pub fn wake(this: &Host);

    #[wasm_bindgen(method, js_name = memoryGrew)]
    fn memory_grew(this: &Host);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
    static KNOWN_PAGES: Cell<usize> = const { Cell::new(0) };
}

/// The first call into the module.
#[wasm_bindgen]
pub fn connect(host: Host) {
    HOST.with(|cell| _ = cell.set(host));
    crate::arena::with(|arena| arena.share_columns());
}

pub fn with<T>(call: impl FnOnce(&Host) -> T) -> Option<T> {
    HOST.with(|host| host.get().map(call))
}

/// Growing the memory detaches every view of it, and the accessors that use them never check.
struct AnnounceGrowth(TalcSyncCell<WasmGrowAndExtend, WasmBinning>);

#[global_allocator]
static ALLOCATOR: AnnounceGrowth = AnnounceGrowth(TalcSyncCell::new_wasm(WasmGrowAndExtend::new()));

/// Growing is slow, and the allocator would do it 64 KiB at a time. Pages that are never touched cost nothing.
const HEADROOM: Layout = Layout::new::<[u8; 1 << 20]>();

#[inline(never)]
fn announce_growth(block: *mut u8) -> *mut u8 {
    if KNOWN_PAGES.get() != memory_size::<0>() {
        // SAFETY: the layout is not empty, and a block is freed only if there is one.
        unsafe {
            let spare = ALLOCATOR.0.alloc(HEADROOM);
            if !spare.is_null() {
                ALLOCATOR.0.dealloc(spare, HEADROOM);
            }
        }
        KNOWN_PAGES.set(memory_size::<0>());
        with(Host::memory_grew);
    }
    block
}

// SAFETY: each request goes to the allocator as it came, and announcing allocates nothing.
unsafe impl GlobalAlloc for AnnounceGrowth {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        announce_growth(unsafe { self.0.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        announce_growth(unsafe { self.0.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { self.0.dealloc(block, layout) }
    }
}
