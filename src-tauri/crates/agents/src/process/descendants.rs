use std::collections::HashSet;

use nix::{
    sys::signal::{Signal, kill, killpg},
    unistd::Pid,
};

/// The processes below the keeper. Agents put commands in groups and sessions of their own, so a group is not enough.
pub struct Descendants {
    group: Pid,
    noted: HashSet<Pid>,
    agent_only: bool,
}

impl Descendants {
    pub fn of(agent: Pid, agent_only: bool) -> Self {
        Self { group: agent, noted: HashSet::new(), agent_only }
    }

    /// Remembers the tree while it is whole, on systems where orphans go to init.
    pub fn note(&mut self) {
        if cfg!(not(target_os = "linux")) {
            self.noted = self.find();
        }
    }

    pub fn signal(&self, signal: Signal, spared: Option<Pid>) {
        // Failure means that the process is gone already.
        if self.agent_only {
            kill(self.group, signal).ok();
            return;
        }
        for pid in self.find().into_iter().filter(|pid| Some(*pid) != spared) {
            kill(pid, signal).ok();
        }
        if spared.is_none() {
            killpg(self.group, signal).ok();
        }
    }

    fn find(&self) -> HashSet<Pid> {
        let family = processes_with_parents();
        let mut found = self.noted.clone();
        let mut parents: Vec<_> = found.iter().copied().chain([Pid::this()]).collect();
        while let Some(parent) = parents.pop() {
            let children = family.iter().filter(|(_, its_parent)| *its_parent == parent).map(|(pid, _)| *pid);
            parents.extend(children.filter(|pid| found.insert(*pid)));
        }
        found
    }
}

fn pid(text: &str) -> Option<Pid> {
    text.trim().parse().ok().map(Pid::from_raw)
}

#[cfg(target_os = "linux")]
fn processes_with_parents() -> Vec<(Pid, Pid)> {
    let read = |entry: std::fs::DirEntry| {
        let process = pid(entry.file_name().to_str()?)?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // The name before it is in brackets and may hold anything.
        Some((process, pid(String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)?)?))
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}

#[cfg(not(target_os = "linux"))]
fn processes_with_parents() -> Vec<(Pid, Pid)> {
    use std::{io::Read, process::Stdio};
    let mut listing = String::new();
    // Not waited for: the keeper's reaper collects every child.
    let ps = std::process::Command::new("/bin/ps").args(["-axo", "pid=,ppid="]).stdout(Stdio::piped()).spawn();
    ps.ok().and_then(|ps| ps.stdout?.read_to_string(&mut listing).ok());
    let pairs = listing.lines().filter_map(|line| line.trim().split_once(' '));
    pairs.filter_map(|(process, parent)| Some((pid(process)?, pid(parent)?))).collect()
}
