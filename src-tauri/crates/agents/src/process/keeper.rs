//! The keeper: a copy of our own program that stands between Nudge and an agent.
//!
//! It starts the agent confined and passes its input on. When that input ends, because Nudge closed it or was
//! killed, or when the agent exits, it ends every descendant. Its orders are the first line of the input, so
//! they appear on no command line.

use std::{
    env,
    io::{self, BufRead, Read, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Command, ExitStatus, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use nix::{
    sys::{
        signal::{SigSet, Signal},
        wait::{WaitStatus, wait},
    },
    unistd::Pid,
};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use super::{Launch, descendants::Descendants};

const ARGUMENT: &str = "--keep-agent";
/// For the agent to save its conversation after its input has closed, and again after SIGTERM.
const GRACE: Duration = Duration::from_millis(500);

/// Nudge's side of a keeper.
pub struct Child(tokio::process::Child);

impl Child {
    pub fn spawn(
        launch: &Launch,
        input: &tokio::sync::mpsc::UnboundedSender<Vec<u8>>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut orders = serde_json::to_vec(launch)?;
        orders.push(b'\n');
        input.send(orders).map_err(io::Error::other)?;
        // On Linux this path works even after an update has replaced the program on disk.
        let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        let mut command = tokio::process::Command::new(program);
        // Its own group keeps Ctrl-C in the terminal from ending it before it has cleaned up.
        command.arg0("nudge").arg(ARGUMENT).process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        match (child.stdin.take(), child.stdout.take(), child.stderr.take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((Self(child), stdin, stdout, stderr)),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.wait().await
    }

    /// With its input closed, the keeper does the rest.
    pub async fn end(mut self) -> io::Result<ExitStatus> {
        self.wait().await
    }
}

/// Every program that starts agents calls this first. It returns only if this process is no keeper.
pub fn run_helper_if_asked() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        std::process::exit(keep().unwrap_or_else(|error| {
            writeln!(io::stderr(), "{error}").ok();
            127
        }));
    }
}

enum Event {
    AskedToStop,
    Exited(ExitStatus),
    NoChildLeft,
}

fn keep() -> io::Result<i32> {
    let mut orders = String::new();
    io::stdin().lock().read_line(&mut orders)?;
    let launch: Launch = serde_json::from_str(&orders)?;
    let status = supervise(&launch);
    if let Some(temporary) = &launch.temporary {
        std::fs::remove_dir_all(temporary).ok();
    }
    status.map(|status| status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1))
}

fn supervise(launch: &Launch) -> io::Result<ExitStatus> {
    // Orphans come to us instead of init, so none can slip away.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    let (events, next) = mpsc::channel();
    // Before any other thread exists, so that all inherit the mask.
    stop_on_signals(events.clone())?;
    let mut child = start(launch)?;
    let agent = Pid::from_raw(child.id().cast_signed());
    let wrapped = launch.confinement.as_ref().is_some_and(|confinement| confinement.has_wrapper());
    let mut descendants = Descendants::of(agent, launch.spares_descendants);
    relay_input(child.stdin.take(), events.clone());
    thread::spawn(move || reap(agent, &events));

    let mut status = None;
    let mut all_gone_within = |time: Option<Duration>, until_exit: bool| loop {
        match time.map_or_else(|| next.recv().ok(), |time| next.recv_timeout(time).ok()) {
            Some(Event::NoChildLeft) => return true,
            Some(Event::Exited(exit)) => {
                status = Some(exit);
                if launch.spares_descendants {
                    return true;
                }
                if until_exit {
                    return false;
                }
            }
            Some(Event::AskedToStop) if time.is_some() => {}
            Some(Event::AskedToStop) | None => return false,
        }
    };
    let mut gone = all_gone_within(None, true);
    descendants.note();
    gone = gone || all_gone_within(Some(GRACE), true);
    if !gone {
        descendants.signal(Signal::SIGTERM, wrapped.then_some(agent));
        let mut patience = GRACE;
        // Bounded, since a process stuck in the kernel cannot be killed.
        for _ in 0..50 {
            if all_gone_within(Some(patience), false) {
                break;
            }
            descendants.signal(Signal::SIGKILL, None);
            patience = Duration::from_millis(20);
        }
    }
    // Where orphans do not come to us, having no child does not mean that they are gone.
    if cfg!(not(target_os = "linux")) {
        descendants.signal(Signal::SIGKILL, None);
    }
    Ok(status.unwrap_or(ExitStatus::from_raw(Signal::SIGKILL as i32)))
}

/// Confinement sticks to the thread that asks for it, and the keeper must stay outside, out of the agent's reach.
fn start(launch: &Launch) -> io::Result<std::process::Child> {
    let (started, result) = mpsc::channel();
    let launch = launch.clone();
    thread::spawn(move || {
        let command = match &launch.confinement {
            Some(confinement) => confinement.command(&launch.command[0]),
            None => Ok(Command::new(&launch.command[0])),
        };
        let child = command.and_then(|mut command| {
            command.args(&launch.command[1..]).env_clear().envs(launch.variables).current_dir(&launch.folder);
            #[expect(unsafe_code, reason = "setting the signal mask is async-signal-safe")]
            unsafe {
                command.pre_exec(|| Ok(SigSet::empty().thread_set_mask()?));
            }
            command.stdin(Stdio::piped()).process_group(0).spawn()
        });
        started.send(child.map_err(nudge_system::files::naming(launch.command[0].as_ref()))).ok();
        // Bubblewrap ends when the thread that started it does.
        loop {
            thread::park();
        }
    });
    result.recv().map_err(io::Error::other)?
}

/// Reading never waits for writing, so the end of the input is seen even if the agent has stopped reading.
fn relay_input(mut agent_input: Option<std::process::ChildStdin>, events: mpsc::Sender<Event>) {
    let (chunks, queued) = mpsc::channel::<Vec<u8>>();
    thread::spawn(move || queued.iter().try_for_each(|chunk| agent_input.as_mut()?.write_all(&chunk).ok()));
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
            chunks.send(buffer[..count].to_vec()).ok();
        }
        events.send(Event::AskedToStop)
    });
}

fn stop_on_signals(events: mpsc::Sender<Event>) -> io::Result<()> {
    let signals: SigSet = [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP].into_iter().collect();
    signals.thread_block()?;
    thread::spawn(move || signals.wait().map(|_| events.send(Event::AskedToStop)));
    Ok(())
}

fn reap(agent: Pid, events: &mpsc::Sender<Event>) {
    loop {
        let raw = match wait() {
            Ok(WaitStatus::Exited(pid, code)) if pid == agent => code << 8,
            Ok(WaitStatus::Signaled(pid, signal, _)) if pid == agent => signal as i32,
            Err(nix::Error::ECHILD) => break,
            _ => continue,
        };
        events.send(Event::Exited(ExitStatus::from_raw(raw))).ok();
    }
    events.send(Event::NoChildLeft).ok();
}
