//! Writes the JavaScript side of the bindings. As a member of the workspace, it always has the
//! same version as they do, and there is no tool to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: minecart-bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true).generate(folder)
}
