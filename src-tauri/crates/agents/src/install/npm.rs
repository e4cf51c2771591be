//! Agents that come as npm packages. Our own Node runs npm, which checks each package against the lock file.

use std::{
    collections::HashMap,
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use nudge_api::{Error, Result};
use nudge_system::{Download, files};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Installed, Installer, download, make_executable, platform};
use crate::{
    catalog::AgentSpec,
    process::{Launch, Process},
};

/// By agent id.
const LOCKS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/locks.rs"));
const UNPACK_BROTLI: &str =
    "fs.writeFileSync(process.argv[1], zlib.brotliDecompressSync(fs.readFileSync(process.argv[1] + '.br')))";

#[derive(Deserialize)]
struct NodePins {
    archives: HashMap<String, Download>,
}

struct Pin {
    lock: &'static str,
    package: String,
    version: String,
    packages: Vec<String>,
}

static PINS: LazyLock<HashMap<&str, Pin>> = LazyLock::new(|| {
    let read = |lock: &'static str| {
        let packages = serde_json::from_str::<Value>(lock).ok()?["packages"].take();
        let (package, version) = packages[""]["dependencies"].as_object()?.iter().next()?;
        let all = packages
            .as_object()?
            .keys()
            .filter_map(|path| path.strip_prefix("node_modules/"))
            .map(str::to_owned)
            .collect();
        Some(Pin { lock, package: package.clone(), version: version.as_str()?.to_owned(), packages: all })
    };
    LOCKS.iter().map(|(id, lock)| (*id, read(lock).expect("the pins are valid"))).collect()
});

/// Absent unless everything that the agent needs on this kind of computer has a checksum.
pub fn pinned_version(spec: &AgentSpec) -> Option<&'static str> {
    let pin = PINS.get(spec.id.as_str())?;
    let covered = native_program(spec)
        .is_none_or(|file| pin.packages.iter().any(|package| file.starts_with(&format!("{package}/"))));
    covered.then_some(&pin.version)
}

impl Installer<'_> {
    pub(super) async fn pinned(&self, spec: &AgentSpec, folder: &Path) -> Result<Installed> {
        let pin = &PINS[spec.id.as_str()];
        fs::write(folder.join("package-lock.json"), pin.lock)?;
        let node = self.npm_install(&spec.name, &pin.package, &pin.version, folder).await?;
        let program = match native_program(spec) {
            None => package_program(node, folder, &pin.package)?,
            Some(file) => {
                let program = folder.join("node_modules").join(file);
                if !program.exists() {
                    // npm passes over an optional package that fails, and the program for this system is one.
                    if !program.with_added_extension("br").exists() {
                        return Err(Error::unavailable(format!(
                            "The download of {} was incomplete or did not match its checksum. Try again.",
                            spec.name
                        )));
                    }
                    self.run_node(&node, folder, &["-e".into(), UNPACK_BROTLI.into(), program.clone().into()]).await?;
                }
                make_executable(&program)?;
                vec![program]
            }
        };
        Ok(Installed::new(&self.agents.home, &spec.id, &spec.name, &pin.version, &program))
    }

    /// `package` is a name, with `@version` or without.
    pub(super) async fn package(&self, what: &str, package: &str, folder: &Path) -> Result<Vec<PathBuf>> {
        let (name, version) =
            package.rsplit_once('@').filter(|(name, _)| !name.is_empty()).unwrap_or((package, "latest"));
        download::inside(folder, name)?;
        package_program(self.npm_install(what, name, version, folder).await?, folder, name)
    }

    /// Returns the Node that it used.
    async fn npm_install(&self, what: &str, package: &str, version: &str, folder: &Path) -> Result<PathBuf> {
        let root = self.node(folder).await?;
        let (node, npm) = if cfg!(windows) { ("node.exe", "node_modules") } else { ("bin/node", "lib/node_modules") };
        let (node, npm) = (root.join(node), root.join(npm).join("npm/bin/npm-cli.js"));
        self.report(&format!("Downloading {what}"), 0, None);
        fs::write(
            folder.join("package.json"),
            json!({ "private": true, "dependencies": { package: version } }).to_string(),
        )?;
        // Not `npm ci`, which refuses a lock that lacks another system's packages.
        let options = [
            "install",
            "--ignore-scripts",
            "--include=optional",
            "--package-lock",
            "--no-audit",
            "--no-fund",
            "--loglevel=error",
        ];
        self.run_node(&node, folder, &[npm.into()].into_iter().chain(options.map(OsString::from)).collect::<Vec<_>>())
            .await?;
        Ok(node)
    }

    /// Our Node's folder; it is fetched once and shared.
    async fn node(&self, scratch: &Path) -> Result<PathBuf> {
        static ONE_DOWNLOAD: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
        let _turn = ONE_DOWNLOAD.lock().await;
        let mut pins: NodePins =
            toml_edit::de::from_str(include_str!("../../pins/node.toml")).map_err(Error::internal)?;
        let archive = self.agents.config()?.downloads.node.or(pins.archives.remove(&platform()));
        let archive = archive.ok_or_else(|| {
            Error::invalid("Nudge has no Node.js for this kind of computer. Install the agent yourself.")
        })?;
        let root = self.agents.home.installs().join(format!(
            ".node-{}",
            archive.sha256.chars().filter(char::is_ascii_hexdigit).take(12).collect::<String>()
        ));
        if !root.is_dir() {
            let unpacked = scratch.join("node");
            files::create_private_folder(&unpacked)?;
            self.download("Node.js", &archive.url, Some(&archive.sha256), &unpacked, &unpacked.join("node")).await?;
            let only = fs::read_dir(&unpacked)?
                .next()
                .ok_or_else(|| Error::unavailable("The Node.js download was empty. Try again."))?;
            fs::rename(only?.path(), &root)?;
        }
        Ok(root)
    }

    async fn run_node(&self, node: &Path, folder: &Path, arguments: &[OsString]) -> Result<()> {
        // All of the user's variables: npm needs their proxy, mirror and its credentials.
        let variables = self.agents.surroundings().await.variables.clone();
        let (process, pipes) = Process::start(&Launch::new([&[node.into()], arguments].concat(), variables, folder))?;
        process.last_words().clone().fill_from(pipes.output).await;
        if process.exited().await.success() {
            return Ok(());
        }
        let words = process.last_words().text();
        Err(Error::unavailable(format!(
            "The install failed. Check your internet connection and free disk space, then try again.\n{}",
            words.trim()
        )))
    }
}

fn native_program(spec: &AgentSpec) -> Option<String> {
    let os = env::consts::OS.replace("macos", "darwin");
    let file = spec.native.as_ref()?.replace("{platform}", &os.replace("windows", "win32")).replace("{os}", &os);
    Some(
        file.replace("{arch}", &env::consts::ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"))
            + env::consts::EXE_SUFFIX,
    )
}

/// The package's `bin`, behind our Node if it is a script for Node.
fn package_program(node: PathBuf, folder: &Path, package: &str) -> Result<Vec<PathBuf>> {
    let root = folder.join("node_modules").join(package);
    let bin = serde_json::from_slice::<Value>(&fs::read(root.join("package.json"))?)?["bin"].take();
    let named = &bin[package.rsplit('/').next().unwrap_or(package)];
    let file = bin.as_str().or(named.as_str()).or_else(|| bin.as_object()?.values().next()?.as_str());
    let program =
        download::inside(&root, file.ok_or_else(|| Error::unavailable(format!("{package} holds no program.")))?)?;
    let mut first_line = Vec::new();
    std::io::BufRead::read_until(
        &mut std::io::BufReader::new(std::io::Read::take(fs::File::open(&program)?, 100)),
        b'\n',
        &mut first_line,
    )?;
    let for_node = String::from_utf8_lossy(&first_line).contains("node")
        || program.extension().is_some_and(|it| it.to_string_lossy().ends_with("js"));
    Ok(if for_node { vec![node, program] } else { vec![program] })
}

#[test]
fn every_pinned_package_has_a_checksum_and_names_no_host() {
    for (id, lock) in LOCKS {
        assert!(crate::catalog::built_in().iter().any(|spec| spec.id == *id), "{id} is not in the catalog");
        let lock: Value = serde_json::from_str(lock).unwrap();
        for (path, package) in lock["packages"].as_object().unwrap().iter().filter(|(path, _)| !path.is_empty()) {
            assert!(package["integrity"].is_string() && package["resolved"].is_null(), "{id}: {path}");
        }
    }
}
