use std::{collections::BTreeMap, sync::LazyLock};

use nudge_system::{Config, Home, expand_tilde};
use serde::Deserialize;

use crate::install::{self, Installed};

/// All that Nudge knows about one agent.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSpec {
    pub id: String,
    pub name: String,
    /// Other ids that mean this agent.
    pub aliases: Vec<String>,
    /// The program, then its arguments.
    pub command: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// Its own state. A path may start with `~` or `$VARIABLE`; one that ends in `/` is made if missing.
    pub writable: Vec<String>,
    /// Variables that look like secrets but are its subscription's sign-in.
    pub keeps: Vec<String>,
    /// Its sign-in is in the desktop's keyring.
    pub uses_keyring: bool,
    /// Where it takes its temporary folder from, if not from TMPDIR.
    pub temporary_variable: Option<String>,
    /// Its mode when it need not ask, because the system confines it or the owner gave full access.
    pub confined_mode: Option<String>,
    /// Its asking mode starts a sandbox, which cannot run inside ours.
    pub has_own_sandbox: bool,
    /// How to make it ask before it writes or runs anything; absent if nothing does.
    pub asking: Option<Asking>,
    /// Model families for jobs, best first. Names go stale, so these are matched against what it lists.
    pub strongest: Vec<String>,
    /// A reply that starts with one of these is an error passed off as a reply.
    pub failure_openings: Vec<String>,
    pub reads_before_creating: bool,
    pub sign_in: SignInSpec,
    pub key: Option<KeySpec>,
    pub isolation: Option<Isolation>,
    /// Its own binary under node_modules, where its package's launcher needs an install script or ignores the pin.
    pub native: Option<String>,
    /// Its id in the ACP registry, if that differs.
    pub registry_id: Option<String>,
    pub website: Option<String>,
    pub unverified: bool,
    /// For the docs.
    pub quirks: Vec<String>,

    #[serde(skip)]
    pub installed: Option<Installed>,
    /// The user named its program, so that is used whatever is installed.
    #[serde(skip)]
    pub own_program: bool,
    #[serde(skip)]
    pub uses_key: bool,
    #[serde(skip)]
    pub trusted: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Asking {
    pub mode: Option<String>,
    pub environment: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SignInSpec {
    /// Methods that it lists but that need a key or cannot be finished by a person.
    pub hidden: Vec<String>,
    /// Its interactive sign-in, in place of the methods that it lists.
    pub arguments: Option<Vec<String>>,
    /// A method that only picks up a saved sign-in.
    pub quiet: Option<String>,
    /// Words by which an error means "signed out".
    pub error: Option<String>,
    pub absent: Option<AbsentSignIn>,
}

/// It is signed out if all its models start so and the file is missing.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbsentSignIn {
    pub models_start_with: String,
    pub file: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KeySpec {
    pub variable: String,
    /// The sign-in method that makes it use the key.
    pub method: Option<String>,
    /// Moves its state, so that the key neither loses to the user's own sign-in nor replaces it.
    pub home_variable: Option<String>,
    /// Put in that state folder.
    pub files: BTreeMap<String, String>,
}

/// Gives each job a settings folder of its own, so that the user's own MCP servers and rules stay out of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Isolation {
    pub variable: String,
    /// In Nudge's folder; it holds one folder a job.
    pub folder: String,
    /// Where the user's own settings are if the variable is not set.
    pub usual: String,
    /// Its sign-in, which is linked so that a renewed one is shared.
    pub links: Vec<String>,
    /// A TOML file that is written for each job.
    pub settings: Option<String>,
    /// The keys taken over from the user's own.
    pub keeps: Vec<String>,
    /// Settings under which its sign-in is in a keyring, tied to the usual folder.
    pub tied_sign_in: BTreeMap<String, Vec<String>>,
    /// The owner's additions to it, in Nudge's folder.
    pub overrides: String,
}

#[derive(Deserialize)]
struct Catalog {
    agents: Vec<AgentSpec>,
}

static BUILT_IN: LazyLock<Catalog> =
    LazyLock::new(|| toml_edit::de::from_str(include_str!("catalog.toml")).expect("the catalog is valid"));

pub fn built_in() -> &'static [AgentSpec] {
    &BUILT_IN.agents
}

/// The user's own agents, then the built-in ones, then those from the registry.
pub fn all(config: &Config, home: &Home) -> Vec<AgentSpec> {
    let mut specs = built_in().to_vec();
    for installed in install::installed(home) {
        match specs.iter_mut().find(|spec| spec.id == installed.id) {
            Some(spec) => spec.installed = Some(installed),
            None => specs.push(AgentSpec::from_registry(installed, home)),
        }
    }
    let mut own = 0;
    for (id, settings) in &config.agents {
        let index = match specs.iter().position(|spec| spec.id == *id || spec.aliases.contains(id)) {
            Some(index) => index,
            None => {
                specs.insert(own, AgentSpec { id: id.clone(), name: id.clone(), ..AgentSpec::default() });
                own += 1;
                own - 1
            }
        };
        let spec = &mut specs[index];
        if let Some(command) = &settings.command {
            (spec.command, spec.own_program) = (command.clone(), true);
        }
        spec.name = settings.name.clone().unwrap_or(spec.name.clone());
        spec.writable.extend(settings.writable.iter().cloned());
        if let Some(mode) = &settings.asking_mode {
            spec.asking = Some(Asking { mode: Some(mode.clone()), ..Asking::default() });
        }
        if let Some(variable) = &settings.key_variable {
            spec.key = Some(KeySpec { variable: variable.clone(), ..KeySpec::default() });
        }
        (spec.uses_key, spec.trusted) = (settings.api_key && spec.key.is_some(), settings.trusted);
    }
    specs
}

impl AgentSpec {
    /// Nobody has told us where such an agent keeps its state, so it gets a home folder of its own.
    pub fn from_registry(installed: Installed, home: &Home) -> Self {
        let own_home = home.agent_home(&installed.id).display().to_string();
        let mut environment = installed.environment.clone();
        for (variable, folder) in [
            ("HOME", ""),
            ("XDG_CONFIG_HOME", "/.config"),
            ("XDG_DATA_HOME", "/.local/share"),
            ("XDG_STATE_HOME", "/.local/state"),
            ("XDG_CACHE_HOME", "/.cache"),
        ] {
            environment.insert(variable.into(), format!("{own_home}{folder}"));
        }
        environment.insert("GIT_CONFIG_GLOBAL".into(), expand_tilde("~/.gitconfig").display().to_string());
        Self {
            id: installed.id.clone(),
            name: installed.name.clone(),
            command: [installed.id.clone()].into_iter().chain(installed.arguments.clone()).collect(),
            environment,
            writable: vec![format!("{own_home}/")],
            unverified: true,
            installed: Some(installed),
            ..Self::default()
        }
    }

    pub fn answers_to(&self, name: &str) -> bool {
        [&self.id, &self.name].into_iter().chain(&self.aliases).any(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    pub fn arguments(&self) -> &[String] {
        self.command.get(1..).unwrap_or_default()
    }

    pub fn key_in_use(&self) -> Option<&KeySpec> {
        self.key.as_ref().filter(|_| self.uses_key)
    }
}
