//! `nudge-mcp`: Nudge without a window. Arguments in, text out.

mod backup;
mod call;
mod doctor;
mod probe;
mod runner;
mod transfer;
mod up;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use nudge_api::Result;
use tokio::runtime::Builder;

/// Hand work to the coding agents on this computer, and follow it on a board.
///
/// Without a command, serves the board's tools to an MCP client on standard input and output.
#[derive(Parser)]
#[command(name = "nudge-mcp", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the board, chat and jobs, and open them in a browser
    Up(up::Up),
    /// Chat with this computer's agents in a browser, without working jobs
    Agent(up::Page),
    /// The same as agent --provider codex
    Codex(up::Page),
    /// Work the board's jobs, without a page or chat
    Runner(runner::Runner),
    /// Call any operation and print its result as JSON
    Call(call::Call),
    /// Add Nudge to an app's settings
    Connect {
        /// claude-desktop, claude-code, cursor, codex, vscode or gemini
        client: String,
    },
    /// Make boards from a Trello export, a CSV file or a Nudge export
    Import(transfer::Import),
    /// Write boards as JSON or CSV
    Export(transfer::Export),
    /// Save a copy of all boards and jobs
    Backup {
        /// A new file [default: in Nudge's own folder]
        file: Option<PathBuf>,
    },
    /// Replace all boards with a backup's, keeping a copy of them
    Restore { file: PathBuf },
    /// Drive a real agent through an exercise and report how it behaves
    Probe(probe::Probe),
    /// Check agents, keychain, confinement, port and saved data
    Doctor(doctor::Doctor),
}

fn main() -> ExitCode {
    nudge_host::run_helper_if_asked();
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>) -> Result<()> {
    // Short-lived commands start faster without worker threads.
    let mut runtime = Builder::new_current_thread();
    if let Some(Command::Up(_) | Command::Agent(_) | Command::Codex(_) | Command::Runner(_)) = command {
        runtime = Builder::new_multi_thread();
        runtime.worker_threads(2);
    }
    let runtime = runtime.enable_all().build()?;
    let result = runtime.block_on(async {
        match command {
            None => nudge_host::serve_stdio().await,
            Some(Command::Up(up)) => up.run().await,
            Some(Command::Agent(page)) => page.run_chat(None).await,
            Some(Command::Codex(page)) => page.run_chat(Some("codex")).await,
            Some(Command::Runner(runner)) => runner.run().await,
            Some(Command::Call(call)) => call.run().await,
            Some(Command::Connect { client }) => nudge_host::connect(&client)
                .map(|app| println!("Nudge is in {}. Restart {} to use the board there.", app.file, app.name)),
            Some(Command::Import(import)) => import.run().await,
            Some(Command::Export(export)) => export.run().await,
            Some(Command::Backup { file }) => backup::create(file.as_deref()),
            Some(Command::Restore { file }) => backup::restore(&file),
            Some(Command::Probe(probe)) => probe.run().await,
            Some(Command::Doctor(doctor)) => doctor.run().await,
        }
    });
    // A thread may still be waiting to read our input.
    runtime.shutdown_background();
    result
}
