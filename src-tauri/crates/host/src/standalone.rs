//! Reaching the board from a process that is not the running Nudge: an MCP client's server, or a command.

use std::{env, sync::Arc};

use futures::FutureExt;
use nudge_api::{Caller, CallerKind, Error, HttpLink, Link, Result, Role, Service, Spec};
use nudge_board::BoardService;
use nudge_system::Home;
use nudge_tools::Access;
use tokio::sync::OnceCell;

use crate::find_running;

/// The store is opened by the first call, so listing tools is instant and a problem reaches the client as text.
pub async fn serve_stdio() -> Result<()> {
    let board = Arc::new(OnceCell::new());
    let link = move |client: Option<String>| local_board(board.clone(), move |owner| owner.as_agent(client.clone()));
    nudge_tools::serve_stdio(Access { kind: CallerKind::Assistant, has_repository: false, link: Arc::new(link) }).await
}

/// Inside a job or chat a command has that turn's rights; elsewhere, the owner's.
pub fn link_for_command(operation: &Spec) -> Result<Link> {
    if let (Ok(url), Ok(token)) = (env::var("NUDGE_TURN_URL"), env::var("NUDGE_TURN_TOKEN")) {
        return HttpLink::connect(&url, &token);
    }
    if operation.role == Role::Board {
        return Ok(local_board(Arc::default(), |owner| owner));
    }
    let running = find_running(&Home::from_environment()?)?;
    running.ok_or_else(|| Error::unavailable("Nudge is not running. Open the app, or run: nudge-mcp up"))?.link()
}

fn local_board(
    board: Arc<OnceCell<Arc<BoardService>>>,
    acting: impl Fn(Caller) -> Caller + Clone + Send + Sync + 'static,
) -> Link {
    Link::new(move |name, input| {
        let (board, acting) = (board.clone(), acting.clone());
        async move {
            let board = board.get_or_try_init(async || open_board()).await?;
            board.clone().serve(acting(Caller::new(CallerKind::Owner, nudge_board::OWNER_ID)), name, input).await
        }
        .boxed()
    })
}

fn open_board() -> Result<Arc<BoardService>> {
    let folder = Home::from_environment()?.private();
    let board = BoardService::open_local(&folder)?;
    // Someone who uses only an MCP client needs the daily backup too.
    if let Err(error) = board.keep_up(&folder) {
        eprintln!("Today's backup could not be made. {error}");
    }
    Ok(board)
}
