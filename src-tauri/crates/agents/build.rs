//! Builds the lock files in `pins` into the program, so that a new agent needs no line of Rust.

use std::{env, fs, path::PathBuf};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=pins");
    let mut entries = Vec::new();
    for file in fs::read_dir(env::current_dir()?.join("pins"))? {
        let path = file?.path();
        if let Some(id) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) {
            entries.push(format!("({id:?}, include_str!({path:?})),"));
        }
    }
    entries.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(folder.join("locks.rs"), format!("&[{}]", entries.concat()))
}
