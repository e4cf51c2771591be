//! Gives a release build its page, so that `cargo install` alone makes a whole program.
//!
//! A debug build reads `ui/dist` from disk instead, and a change to the page needs no Rust build.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

fn main() {
    let folder = |name| PathBuf::from(env::var_os(name).expect("cargo sets this"));
    let root = folder("CARGO_MANIFEST_DIR").ancestors().nth(3).expect("the crate is in the repository").to_owned();
    let ui = root.join("ui");
    println!("cargo::rerun-if-changed=build.rs");
    let page = if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        ui.join("dist")
    } else {
        let sources = fs::read_dir(&ui).expect("the repository has a ui folder").flatten();
        let sources = sources.filter(|entry| !["dist", "node_modules"].iter().any(|name| entry.file_name() == *name));
        for source in sources.map(|entry| entry.path()).chain([root.join("icons")]) {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        build_page(&ui, &folder("OUT_DIR").join("page"))
    };
    println!("cargo::rustc-env=NUDGE_PAGE={}", page.display());
}

fn build_page(ui: &Path, page: &Path) -> PathBuf {
    let program = which::which("npm").expect("building Nudge's page needs Node.js 20.19 or newer, with npm");
    let npm = |arguments: &[&str]| {
        let status = Command::new(&program).args(arguments).current_dir(ui).stdout(std::io::stderr()).status();
        assert!(status.is_ok_and(|status| status.success()), "npm {} failed in {}", arguments.join(" "), ui.display());
    };
    let modified = |file: &str| fs::metadata(ui.join(file)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci", "--include=dev", "--ignore-scripts"]);
    }
    npm(&["run", "build", "--", "--outDir", &page.to_string_lossy(), "--emptyOutDir"]);
    page.to_owned()
}
