use std::time::Duration;

use nudge_agents::{Agents, Exercise, Report};
use nudge_api::{Error, Result, encode};
use nudge_system::Home;

#[derive(clap::Args)]
pub struct Probe {
    /// Such as claude or codex [default: the first that is ready]
    #[arg(conflicts_with_all = ["list", "all"])]
    agent: Option<String>,
    /// Show every agent and whether it is installed; run none
    #[arg(long)]
    list: bool,
    /// Probe every installed agent and print the matrix, as Markdown
    #[arg(long)]
    all: bool,
    /// The model to use [default: the agent's own]
    #[arg(short, long)]
    model: Option<String>,
    /// How long each agent may take
    #[arg(short, long, value_name = "SECONDS", default_value_t = 180)]
    timeout: u32,
    /// A prompt in place of the intro.sh exercise
    #[arg(short, long)]
    prompt: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Probe {
    pub async fn run(self) -> Result<()> {
        let agents = Agents::new(Home::from_environment()?)?;
        let mut reports = agents.unprobed().await?;
        if !self.list && !self.all {
            let (id, _) = agents.choose(self.agent.as_deref()).await?;
            reports.retain(|report| report.agent == id);
        }
        let exercise =
            Exercise { model: self.model, prompt: self.prompt, time_limit: Duration::from_secs(self.timeout.into()) };
        for report in reports.iter_mut().filter(|report| !self.list && (report.installed || !self.all)) {
            eprintln!("Probing {}…", report.name);
            agents.probe(report, &exercise).await;
        }
        agents.shut_down().await;

        match (&reports[..], self.json) {
            ([report], true) => println!("{:#}", encode(report)?),
            (_, true) => println!("{:#}", serde_json::json!({ "agents": reports })),
            _ if self.list => reports
                .iter()
                .for_each(|it| println!("{:12} {}", it.agent, it.program.as_deref().unwrap_or("not installed"))),
            ([report], _) => print_one(report),
            _ => print_matrix(&reports),
        }
        let errors: Vec<_> =
            reports.iter().filter_map(|report| Some(format!("{}: {}", report.agent, report.error.as_ref()?))).collect();
        match errors.is_empty() {
            true if self.list || reports.iter().any(|report| report.passed) => Ok(()),
            true => Err(Error::unavailable("No agent is installed. Press Install beside one in Nudge's panel.")),
            false => Err(Error::unavailable(errors.join("\n"))),
        }
    }
}

fn verdict(report: &Report) -> &'static str {
    match (report.passed, report.installed) {
        (true, _) => "PASS",
        (_, true) => "FAIL",
        _ => "not installed",
    }
}

fn print_one(report: &Report) {
    println!("{:36} {}", report.name, verdict(report));
    for (name, value) in &report.dimensions {
        println!("{name:36} {}", value.as_str().unwrap_or_default());
    }
    report.answer.iter().for_each(|answer| println!("\n{answer}"));
}

fn print_matrix(reports: &[Report]) {
    let probed: Vec<_> = reports.iter().filter(|report| report.installed).collect();
    let row = |name: &str, cell: &dyn Fn(&Report) -> String| {
        println!(
            "| {name} | {} |",
            probed.iter().map(|report| cell(report).replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
        );
    };
    row("", &|report| report.name.clone());
    row("---", &|_| "---".into());
    row("Exercise", &|report| verdict(report).into());
    for name in
        probed.iter().map(|report| &report.dimensions).max_by_key(|it| it.len()).into_iter().flat_map(|it| it.keys())
    {
        row(name, &|report| report.dimensions.get(name).and_then(|value| value.as_str()).unwrap_or_default().into());
    }
    for report in reports.iter().filter(|report| !report.quirks.is_empty()) {
        println!("\n### {}\n", report.name);
        if report.unverified {
            println!("**Unverified:** tested only against a stand-in.\n");
        }
        report.quirks.iter().for_each(|quirk| println!("- {quirk}"));
    }
}
