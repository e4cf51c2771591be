use std::io::{self, Write};

use nudge_api::{Error, Result, find_operation};

#[derive(clap::Args)]
pub struct Call {
    /// Such as list_boards or create_card
    operation: String,
    /// The input, or - to read it from standard input
    #[arg(default_value = "{}")]
    json: String,
}

impl Call {
    pub async fn run(self) -> Result<()> {
        let operation = find_operation(&self.operation)?;
        let text = if self.json == "-" { io::read_to_string(io::stdin())? } else { self.json };
        let input = serde_json::from_str(&text).map_err(|error| {
            Error::invalid(format!(
                "The input is not valid JSON: {error}. Write it like '{{\"title\": \"Buy milk\"}}'."
            ))
        })?;
        let output = nudge_host::link_for_command(operation)?.call_json(operation.name, input).await?;
        Ok(writeln!(io::stdout(), "{output:#}")?)
    }
}
