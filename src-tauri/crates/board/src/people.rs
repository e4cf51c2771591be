use nudge_api::{Caller, CallerKind, CreateBoard, Error, Result, User, UserResult, Whoami};
use nudge_store::{Sql, Store, with};
use nudge_system::secret::new_id;

use crate::{boards, work::Work};

pub fn whoami(work: &mut Work, _: Whoami) -> Result<UserResult> {
    let user = work.sql.first(
        "SELECT id, email, display_name FROM users WHERE id = ?1",
        with![&work.caller.user_id],
        |row| Ok(User { id: row.take()?, email: row.take()?, display_name: row.take()? }),
    )?;
    Ok(UserResult { user: user.ok_or_else(|| Error::unauthenticated("That account no longer exists."))? })
}

pub fn find_or_create_owner(store: &Store) -> Result<String> {
    let find = |sql: &mut Sql| sql.value::<Option<String>>("SELECT owner_id FROM installation", &[]);
    if let Some(owner_id) = store.read(find)? {
        return Ok(owner_id);
    }
    store.write(|sql| {
        sql.lock("installation", "this")?;
        if let Some(owner_id) = find(sql)? {
            return Ok(owner_id);
        }
        let owner = Caller::new(CallerKind::Owner, new_id("user"));
        sql.execute("INSERT INTO users (id, display_name) VALUES (?1, 'You')", with![&owner.user_id])?;
        sql.execute("UPDATE installation SET epoch = ?1, owner_id = ?2", with![new_id("epoch"), &owner.user_id])?;
        boards::create_board(&mut Work::new(sql, &owner, true), CreateBoard { title: "My board".into() })?;
        Ok(owner.user_id)
    })
}
