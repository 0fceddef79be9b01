//! `shisan-bind MODULE FOLDER`: wasm-bindgen at the version in the lock file, with nothing to install.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: shisan-bind MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("shisan").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true).remove_name_section(true);
    bindgen.generate(folder)
}
