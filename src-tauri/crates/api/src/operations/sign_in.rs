use macro_rules_attribute::apply;

use crate::Done;

/// Starts an agent's own sign-in, in place of any that is under way for it.
#[apply(operation)]
#[declare(Host::start_sign_in -> SignIn, Changes, for Owner)]
pub struct StartSignIn {
    pub agent: String,
    /// One of its `signInMethods`; the first by default.
    pub method: Option<String>,
}

/// What a sign-in shows. Waits, for under a minute, until that differs from the given revision.
#[apply(operation)]
#[declare(Host::get_sign_in -> SignIn, Reads, for Owner)]
pub struct GetSignIn {
    pub agent: String,
    pub revision: Option<i64>,
}

/// Types into a sign-in that takes input.
#[apply(operation)]
#[declare(Host::type_in_sign_in -> Done, Adds, for Owner)]
pub struct TypeInSignIn {
    pub agent: String,
    /// As a terminal would send it: "\r" for Enter, "\u001b[A" and "\u001b[B" for up and down.
    pub keys: String,
}

/// Ends a sign-in that is under way.
#[apply(operation)]
#[declare(Host::cancel_sign_in -> Done, Changes, for Owner)]
pub struct CancelSignIn {
    pub agent: String,
}

#[apply(wire)]
#[derive(Default)]
pub struct SignIn {
    pub revision: i64,
    pub state: SignInState,
    /// What the agent shows, as plain text.
    pub screen: String,
    /// The web addresses in it.
    pub links: Vec<String>,
    pub takes_input: bool,
    /// Why it failed, in the agent's words.
    pub error: Option<String>,
}

#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum SignInState {
    #[default]
    Running,
    /// A check has found the agent signed in.
    Succeeded,
    Failed,
}
