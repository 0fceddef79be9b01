//! The Gomocup protocol over the host's input and output.

use std::io::{self, Write};

use shisan::internal::{self, Input};
use wasm_bindgen::prelude::*;

use crate::host;

struct Host;

impl Input for Host {
    fn read(&mut self, wait: bool) -> Option<Vec<u8>> {
        host::receive(wait)
    }
}

impl Write for Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        host::send(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Serves until `END`.
#[wasm_bindgen]
pub fn serve() {
    internal::serve_polled(Host, io::LineWriter::new(Host));
}
