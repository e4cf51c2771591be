//! Who is calling. A credential decides this; the address a call came from never does.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallerKind {
    /// The person whose computer this is.
    Owner,
    /// A paired phone: the board, chat and jobs, in the folders that the owner shared.
    Device,
    /// An MCP client or a chat's agent, acting for a person.
    Assistant,
    /// The agent that works one attempt of a job.
    Job,
    /// The agent that writes one card from a request.
    Intake,
    /// The agent that answers a comment.
    Question,
    Runner,
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub kind: CallerKind,
    /// The person in whose name things are done.
    pub user_id: String,
    /// The agent or app that acts for them, by the name people know.
    pub agent: Option<String>,
    pub job: Option<JobScope>,
    /// The chat whose agent this is.
    pub chat_id: Option<String>,
    /// The paired browser or phone that the call came from.
    pub device_id: Option<String>,
}

#[derive(Clone, Debug)]
pub struct JobScope {
    pub job_id: String,
    pub attempt: i64,
    pub board_id: String,
    /// Absent until an intake has made its card.
    pub card_id: Option<String>,
    /// The board's, as owner/name.
    pub repository: Option<String>,
}

impl Caller {
    pub fn new(kind: CallerKind, user_id: impl Into<String>) -> Self {
        Self { kind, user_id: user_id.into(), agent: None, job: None, chat_id: None, device_id: None }
    }

    /// The same credential in a model's hands: a person's rights narrow to an assistant's.
    pub fn as_agent(&self, name: Option<String>) -> Self {
        match self.kind {
            CallerKind::Owner | CallerKind::Device => {
                Self { kind: CallerKind::Assistant, agent: name.or(Some("An MCP client".into())), ..self.clone() }
            }
            _ => Self { agent: self.agent.clone().or(name), ..self.clone() },
        }
    }
}

impl CallerKind {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Owner => "The computer's owner",
            Self::Device => "A phone",
            Self::Assistant => "An assistant",
            Self::Job => "An agent working on a card",
            Self::Intake => "An agent writing a card",
            Self::Question => "An agent answering a question",
            Self::Runner => "A runner",
        }
    }
}
