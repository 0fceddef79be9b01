//! What the module asks of the JavaScript around it.

use shisan::Stop;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../js/host.js")]
extern "C" {
    pub(crate) fn send(text: &str);

    /// `None` at the end of the input.
    pub(crate) fn receive(wait: bool) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;

    #[wasm_bindgen(js_name = notePanic)]
    pub(crate) fn note_panic(message: &str);
}

pub(crate) fn stop() -> Stop {
    Stop::when(is_stopped)
}
