//! A worker's GPU, which opens when it is first needed.

use std::cell::OnceCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::gpu::AdapterKind;
use crate::gpu::browser::Gpu;
use crate::{Adapter, SolveError};

/// The adapter that the browser offers. Its clones share one device.
#[wasm_bindgen]
#[derive(Clone)]
pub struct WebGpu {
    pub(super) adapter: Adapter,
    device: Rc<OnceCell<Result<Gpu, SolveError>>>,
}

#[wasm_bindgen]
impl WebGpu {
    /// The page names it, since wgpu passes on only a description, which browsers leave empty.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, is_software: bool) -> Self {
        let kind = match is_software {
            true => AdapterKind::Software,
            false => AdapterKind::Other,
        };
        Self {
            adapter: Adapter {
                number: 1,
                name,
                kind,
                api: "webgpu".into(),
                driver: "the browser's".into(),
            },
            device: Rc::default(),
        }
    }

    /// Whether its device could not be opened, was lost or went wrong. A new one may still work.
    #[wasm_bindgen(js_name = hasFailed)]
    pub fn has_failed(&self) -> bool {
        let opened = self.device.get();
        opened.is_some_and(|opened| opened.as_ref().map_or(true, Gpu::has_failed))
    }

    /// A call takes its own handle.
    pub fn share(&self) -> Self {
        self.clone()
    }
}

impl WebGpu {
    pub(super) async fn open(&self) -> Result<&Gpu, SolveError> {
        let opened = match self.device.get() {
            Some(opened) => opened,
            None => {
                let opened = Gpu::open().await;
                self.device.get_or_init(|| opened)
            }
        };
        opened.as_ref().map_err(SolveError::clone)
    }
}
