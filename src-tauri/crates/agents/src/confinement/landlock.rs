//! The kernel's own confinement, for where bubblewrap cannot run.

use std::{fs, path::Path};

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::{Access, Rules};

/// The first version that can refuse a connection to a socket (Linux 7.1). With an older one an agent could ask
/// the desktop's session bus to run anything for it, so it does not count as confinement.
const NEWEST: ABI = ABI::V9;

const DEVICES: &[&str] = &["/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm"];
const NAME_SERVICES: &[&str] = &["/run/systemd/resolve", "/run/systemd/userdb", "/run/nscd", "/run/avahi-daemon"];

pub fn is_usable() -> bool {
    required().and_then(Ruleset::create).is_ok()
}

pub fn can_scope() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.scope(Scope::from_all(ABI::V6)).and_then(Ruleset::create).is_ok()
}

/// Shuts out signals and abstract sockets, which a mount namespace does not cover.
pub fn scope_this_thread() -> Result<(), RulesetError> {
    Ruleset::default().scope(Scope::from_all(NEWEST))?.create()?.restrict_self().map(drop)
}

pub fn confine_this_thread(rules: &Rules) -> Result<(), RulesetError> {
    let (read, all) = (AccessFs::from_read(NEWEST), AccessFs::from_all(NEWEST));
    // From here on, best effort only drops the rights that make no sense for a single file.
    let mut ruleset = required()?.create()?.set_compatibility(CompatLevel::BestEffort);
    // Runtimes list the folders above the one they work in, and a right to list extends all the way down.
    ruleset = ruleset.add_rules(path_beneath_rules(["/"], AccessFs::ReadDir))?;
    ruleset = ruleset.add_rules(path_beneath_rules(DEVICES, all))?;
    ruleset = ruleset.add_rules(path_beneath_rules(NAME_SERVICES, read | AccessFs::ResolveUnix))?;

    let hidden: Vec<_> =
        rules.paths.iter().filter(|(_, access)| *access == Access::Hidden).map(|(path, _)| &**path).collect();
    let read = read & !BitFlags::from(AccessFs::ResolveUnix);
    ruleset = allow_except(ruleset, Path::new("/"), read, &hidden)?;
    for (path, access) in &rules.paths {
        match access {
            Access::Read => ruleset = allow_except(ruleset, path, read, &hidden)?,
            Access::Write => ruleset = allow_except(ruleset, path, all, &hidden)?,
            Access::Hidden => {}
        }
    }
    ruleset.restrict_self().map(drop)
}

fn required() -> Result<Ruleset, RulesetError> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::from_all(NEWEST))?.scope(Scope::from_all(NEWEST))
}

/// Landlock can only allow, so a hidden path is left out by allowing everything beside it.
fn allow_except(
    mut ruleset: RulesetCreated,
    path: &Path,
    access: BitFlags<AccessFs>,
    hidden: &[&Path],
) -> Result<RulesetCreated, RulesetError> {
    if hidden.contains(&path) {
        return Ok(ruleset);
    }
    if !hidden.iter().any(|hidden| hidden.starts_with(path)) {
        return ruleset.add_rules(path_beneath_rules([path], access));
    }
    // A link is judged by where it leads, so it needs no rule and must not get one.
    for entry in fs::read_dir(path).into_iter().flatten().flatten().filter(|entry| !entry.path().is_symlink()) {
        ruleset = allow_except(ruleset, &entry.path(), access, hidden)?;
    }
    Ok(ruleset)
}
