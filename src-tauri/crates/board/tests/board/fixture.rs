use std::sync::Arc;

use nudge_api::*;
use nudge_board::{BoardService, SCHEMA};
use nudge_store::Store;
use nudge_system::secret::new_id;

pub struct Fixture {
    pub service: Arc<BoardService>,
    /// A second opening of the same store, as another process would have.
    pub other: Arc<BoardService>,
    /// For reaching behind the operations, such as to let a lease run out.
    pub store: Store,
    pub owner: Link,
    pub runner: Link,
    _folder: tempfile::TempDir,
}

impl Fixture {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.db");
        Self::new(folder, || Store::open_sqlite(&path, &SCHEMA).unwrap())
    }

    /// Each test gets a schema of its own, which is much quicker than a database.
    pub fn postgres() -> Self {
        let url =
            std::env::var("NUDGE_TEST_POSTGRES").expect("NUDGE_TEST_POSTGRES names a server; scripts/test starts one");
        let schema = new_id("test");
        postgres::Client::connect(&url, postgres::NoTls)
            .unwrap()
            .batch_execute(&format!("CREATE SCHEMA {schema}"))
            .unwrap();
        let url = format!("{url}{}options=-csearch_path%3D{schema}", if url.contains('?') { '&' } else { '?' });
        Self::new(tempfile::tempdir().unwrap(), || Store::open_postgres(&url, &SCHEMA).unwrap())
    }

    fn new(folder: tempfile::TempDir, open: impl Fn() -> Store) -> Self {
        let [service, other] = [(); 2].map(|()| BoardService::open(open(), folder.path()).unwrap());
        let link = |kind| Link::local(service.clone(), Caller::new(kind, nudge_board::OWNER_ID));
        Self {
            owner: link(CallerKind::Owner),
            runner: link(CallerKind::Runner),
            store: open(),
            service,
            other,
            _folder: folder,
        }
    }

    pub fn run(self, test: impl AsyncFnOnce(&Self)) {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(test(&self));
    }

    pub fn through_other(&self, kind: CallerKind) -> Link {
        Link::local(self.other.clone(), Caller::new(kind, nudge_board::OWNER_ID))
    }

    pub fn execute(&self, statement: &str) {
        // The PostgreSQL client may not block on an async thread.
        std::thread::scope(|scope| _ = scope.spawn(|| self.store.write(|sql| sql.execute(statement, &[])).unwrap()));
    }

    pub async fn board(&self) -> Board {
        self.owner.call(ListBoards {}).await.unwrap().boards.remove(0)
    }

    pub async fn add(&self, title: &str) -> Card {
        self.owner.call(CreateCard { title: title.into(), ..CreateCard::default() }).await.unwrap().card
    }

    pub async fn card(&self, id: &str) -> Card {
        self.owner.call(GetCard { card_id: Some(id.into()) }).await.unwrap().card
    }

    pub async fn stage(&self, card_id: &str) -> Option<Stage> {
        let list_id = self.card(card_id).await.list_id;
        self.board().await.lists.into_iter().find(|list| list.id == list_id).unwrap().stage
    }

    pub async fn all_cards(&self, limit: u32) -> Vec<Card> {
        let mut request = ListCards { board_id: self.board().await.id, limit: Some(limit), ..ListCards::default() };
        let mut cards = Vec::new();
        loop {
            let page = self.owner.call(request.clone()).await.unwrap();
            cards.extend(page.cards);
            request.cursor = page.next_cursor;
            if request.cursor.is_none() {
                return cards;
            }
        }
    }
}
