use macro_rules_attribute::apply;

#[apply(wire)]
pub struct User {
    pub id: String,
    pub email: Option<String>,
    pub display_name: String,
    /// What follows the @ in a mention.
    pub username: String,
    pub team: Option<String>,
}

/// Who did something: a person, and the agent that acted for them if there was one.
#[apply(wire)]
pub struct Actor {
    pub user_id: String,
    pub name: String,
    pub agent: Option<String>,
}

#[apply(wire)]
pub struct UserResult {
    pub user: User,
}

/// The person you act for.
#[apply(operation)]
#[declare(Board::whoami -> UserResult, Reads, for Owner | Device | Assistant)]
pub struct Whoami {}

/// Changes your own name, username or email address.
#[apply(operation)]
#[declare(Board::update_profile -> UserResult, Changes, for Owner)]
#[derive(Default)]
pub struct UpdateProfile {
    pub display_name: Option<String>,
    pub username: Option<String>,
    /// "none" removes it.
    pub email: Option<String>,
}

/// The members of a board. Use their ids as assigneeIds.
#[apply(operation)]
#[declare(Board::list_members -> Members, Reads, for Owner | Device | Assistant | Intake | Question)]
pub struct ListMembers {
    pub board_id: String,
}

#[apply(wire)]
pub struct Members {
    pub members: Vec<User>,
}

/// Finds someone who shares a board with you.
#[apply(operation)]
#[declare(Board::find_user_by_email -> UserResult, Reads, for Owner | Device | Assistant)]
pub struct FindUserByEmail {
    pub email: String,
}
