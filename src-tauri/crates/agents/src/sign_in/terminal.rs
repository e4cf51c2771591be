//! A terminal for a sign-in that needs one. Its screen is kept here as plain text, so the page needs no emulator.

use std::{
    io::{Read, Write},
    num::NonZeroU16,
    thread,
};

use portable_pty::{ChildKiller, CommandBuilder, PtySize, native_pty_system};
use tokio::sync::mpsc;

use super::View;
use crate::process::Launch;

const ROWS: NonZeroU16 = NonZeroU16::new(50).unwrap();
/// Wide enough that no program breaks a sign-in link across lines.
const COLUMNS: NonZeroU16 = NonZeroU16::new(1_000).unwrap();
const WHERE_IS_THE_CURSOR: &[u8] = b"\x1b[6n";

struct KillOnDrop(Option<Box<dyn ChildKiller + Send + Sync>>);

/// Says whether the program succeeded. If Nudge is killed, the terminal closes, which ends the program.
pub async fn run(
    launch: &Launch,
    view: &View,
    mut typed: mpsc::UnboundedReceiver<String>,
) -> Result<bool, Box<dyn std::error::Error + Send + Sync>> {
    let terminal = native_pty_system().openpty(PtySize {
        rows: ROWS.get(),
        cols: COLUMNS.get(),
        pixel_width: 0,
        pixel_height: 0,
    })?;
    let mut command = CommandBuilder::from_argv(launch.command.clone());
    command.env_clear();
    launch.variables.iter().for_each(|(name, value)| command.env(name, value));
    command.env("TERM", "xterm-256color");
    command.cwd(&launch.folder);
    let mut child = terminal.slave.spawn_command(command)?;
    drop(terminal.slave);
    let mut running = KillOnDrop(Some(child.clone_killer()));

    let (mut output, mut input) = (terminal.master.try_clone_reader()?, terminal.master.take_writer()?);
    let (keys, queued) = std::sync::mpsc::channel::<String>();
    thread::spawn(move || queued.iter().try_for_each(|keys| input.write_all(keys.as_bytes())));
    let (view, replies) = (view.clone(), keys.clone());
    thread::spawn(move || {
        let (mut screen, mut buffer) = (vt100::Parser::new(ROWS, COLUMNS, 0), [0; 4_096]);
        while let Ok(count @ 1..) = output.read(&mut buffer) {
            screen.process(&buffer[..count]);
            // Some programs, and Windows itself, wait for this answer before they go on.
            if buffer[..count].windows(WHERE_IS_THE_CURSOR.len()).any(|bytes| bytes == WHERE_IS_THE_CURSOR) {
                let (row, column) = screen.screen().cursor_position();
                replies.send(format!("\x1b[{};{}R", row + 1, column + 1)).ok();
            }
            view.show(screen.screen().contents());
        }
    });

    let mut exit = tokio::task::spawn_blocking(move || child.wait());
    loop {
        tokio::select! {
            status = &mut exit => {
                running.0 = None;
                return Ok(status??.success());
            }
            Some(text) = typed.recv() => drop(keys.send(text)),
        }
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.as_mut().map(|child| child.kill()) {
            tracing::warn!("a sign-in could not be ended: {error}");
        }
    }
}
