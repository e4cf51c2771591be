use nudge_api::{Error, Result, Verdict, encode};
use nudge_system::Home;

#[derive(clap::Args)]
pub struct Doctor {
    /// Print the checks as JSON
    #[arg(long)]
    json: bool,
}

impl Doctor {
    pub async fn run(self) -> Result<()> {
        eprintln!("Checking. This starts each agent, so it takes a few seconds.");
        let found = nudge_host::diagnose(&Home::from_environment()?).await?;
        if self.json {
            println!("{:#}", encode(&found)?);
        } else {
            for check in &found.checks {
                let verdict = match check.verdict {
                    Verdict::Good => "ok",
                    Verdict::Limited => "limited",
                    Verdict::Failed => "FAILED",
                };
                println!("{verdict:8} {:12} {}", check.name, check.detail.replace('\n', &format!("\n{:22}", "")));
            }
        }
        if found.checks.iter().any(|check| check.verdict == Verdict::Failed) {
            return Err(Error::unavailable("Something needs putting right; each failed check says what."));
        }
        Ok(())
    }
}
