//! Usage: `bind MODULE FOLDER`. Writes the module and the JavaScript around it, for `.ci/site`.
//!
//! wasm-bindgen's own command does the same, but must be installed in just the version that `Cargo.lock` has.

use std::env;

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut paths = env::args_os().skip(1);
    let (module, folder) = paths.next().zip(paths.next()).context("usage: bind MODULE FOLDER")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("supertoe").web(true)?;
    bindgen.typescript(true).remove_name_section(true).generate(folder)
}
