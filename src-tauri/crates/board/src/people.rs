use nudge_api::{
    Caller, CallerKind, CreateBoard, Error, FindUserByEmail, ListMembers, Members, Result, UpdateProfile, User,
    UserResult, Whoami, limits,
};
use nudge_store::{Row, Sql, Store, with};
use nudge_system::secret::new_id;

use crate::{OWNER_ID, boards, typed, work::Work};

const SELECT: &str = "SELECT u.id, u.email, u.display_name, u.username FROM users u";

pub fn whoami(work: &mut Work, _: Whoami) -> Result<UserResult> {
    Ok(UserResult { user: load(work.sql, &work.caller.user_id)? })
}

pub fn update_profile(work: &mut Work, input: UpdateProfile) -> Result<UserResult> {
    let old = load(work.sql, &work.caller.user_id)?;
    let name = input.display_name.map_or(Ok(old.display_name), |name| limits::title("name", &name))?;
    let username = input.username.map_or(Ok(old.username), |username| typed::username(&username))?;
    let email = input.email.map_or(Ok(old.email), |email| typed::unless_none(&email, typed::email))?;
    let taken = "SELECT 1 FROM users WHERE id <> ?1 AND (username = ?2 OR email = ?3)";
    if work.sql.find::<i64>(taken, with![&old.id, &username, &email])?.is_some() {
        return Err(Error::conflict("Someone else has that username or address. Choose another."));
    }
    let update = "UPDATE users SET display_name = ?2, username = ?3, email = ?4 WHERE id = ?1";
    work.sql.execute(update, with![&old.id, name, username, email])?;
    for board_id in boards::ids_of_caller(work)? {
        boards::changed(work, &board_id)?;
    }
    whoami(work, Whoami {})
}

pub fn list_members(work: &mut Work, ListMembers { board_id }: ListMembers) -> Result<Members> {
    work.enter_board(&board_id)?;
    Ok(Members { members: members(work.sql, &board_id)? })
}

pub fn find_user_by_email(work: &mut Work, FindUserByEmail { email }: FindUserByEmail) -> Result<UserResult> {
    let email = typed::email(&email)?;
    let query = format!(
        "{SELECT} WHERE u.email = ?1 AND EXISTS (
             SELECT 1 FROM members theirs JOIN members mine ON mine.board_id = theirs.board_id
             WHERE theirs.user_id = u.id AND mine.user_id = ?2)"
    );
    let user = work.sql.first(&query, with![&email, &work.caller.user_id], read)?;
    let nobody = || Error::not_found(format!("Nobody on your boards has the address {email}. See list_members."));
    Ok(UserResult { user: user.ok_or_else(nobody)? })
}

pub fn load(sql: &mut Sql, id: &str) -> Result<User> {
    let user = sql.first(&format!("{SELECT} WHERE u.id = ?1"), with![id], read)?;
    user.ok_or_else(|| Error::unauthenticated("That account no longer exists."))
}

pub fn members(sql: &mut Sql, board_id: &str) -> Result<Vec<User>> {
    let query =
        format!("{SELECT} JOIN members m ON m.user_id = u.id WHERE m.board_id = ?1 ORDER BY u.display_name, u.id");
    sql.all(&query, with![board_id], read)
}

/// The ids of the members that are named in any way that `find` knows, each once.
pub fn identify(work: &mut Work, board_id: &str, names: &[String]) -> Result<Vec<String>> {
    let members = members(work.sql, board_id)?;
    typed::each_once(names, |name| match find(&members, name) {
        _ if typed::same(name, "me") => Ok(work.caller.user_id.clone()),
        Some(member) => Ok(member.id.clone()),
        None => {
            Err(typed::refusal("assigneeIds", name, "is not one member of this board. Use an id from list_members."))
        }
    })
}

/// By id, username or address, or by a name that only one of them has.
pub fn find<'a>(members: &'a [User], name: &str) -> Option<&'a User> {
    let (handle, email) = (name.trim().trim_start_matches('@'), typed::email(name).ok());
    let is_named =
        |it: &&User| it.id == handle || typed::same(&it.username, handle) || email.is_some() && it.email == email;
    members
        .iter()
        .find(is_named)
        .or_else(|| typed::only(members.iter().filter(|it| typed::same(&it.display_name, handle))))
}

pub fn create_owner_if_new(store: &Store, files: &std::path::Path) -> Result<()> {
    let is_new = |sql: &mut Sql| sql.value::<bool>("SELECT epoch = '' FROM installation", &[]);
    if !store.read(is_new)? {
        return Ok(());
    }
    store.write(|sql| {
        sql.lock("installation", "this")?;
        if is_new(sql)? {
            sql.execute("INSERT INTO users (id, display_name, username) VALUES (?1, 'You', 'me')", with![OWNER_ID])?;
            sql.execute("UPDATE installation SET epoch = ?1", with![new_id("epoch")])?;
            let owner = Caller::new(CallerKind::Owner, OWNER_ID);
            boards::create_board(&mut Work::new(sql, &owner, files, true), CreateBoard { title: "My board".into() })?;
        }
        Ok(())
    })
}

fn read(row: &mut Row) -> Result<User> {
    Ok(User { id: row.take()?, email: row.take()?, display_name: row.take()?, username: row.take()?, team: None })
}
