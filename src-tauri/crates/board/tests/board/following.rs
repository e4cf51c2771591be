use std::{collections::HashSet, time::Duration};

use futures::future::{join, join_all};
use nudge_api::*;

use crate::fixture::Fixture;

async fn follow(link: &Link, cursor: Option<String>) -> Changes {
    let changes = link.call(FollowBoards { cursor, wait: None });
    tokio::time::timeout(Duration::from_secs(20), changes).await.expect("the doorbell rings").unwrap()
}

on_both! {
    async fn a_follower_sees_each_card_of_concurrent_writers_exactly_once(board) {
        let start = follow(&board.owner, None).await;
        assert!(start.reset);
        let writers = [board.owner.clone(), board.through_other(CallerKind::Assistant)];
        let writing = join_all((0..8).map(async |writer| {
            for _ in 0..20 {
                writers[writer % 2].call(CreateCard { title: "Card".into(), ..CreateCard::default() }).await.unwrap();
            }
        }));
        let following = async {
            let (mut seen, mut cursor) = (HashSet::new(), start.cursor);
            while seen.len() < 160 {
                let found = follow(&board.owner, Some(cursor)).await;
                cursor = found.cursor;
                for change in found.changes {
                    assert!(matches!(change, Change::Card { card } if seen.insert(card.id.clone())));
                }
            }
        };
        join(writing, following).await;
        let positions: HashSet<_> = board.all_cards(1000).await.iter().map(|card| card.position.to_bits()).collect();
        assert_eq!(positions.len(), 160);
    }

    async fn a_write_through_another_opening_wakes_a_waiting_follower(board) {
        let cursor = follow(&board.owner, None).await.cursor;
        let other = board.through_other(CallerKind::Owner);
        let (found, _) = join(follow(&board.owner, Some(cursor)), other.call(CreateBoard { title: "New".into() })).await;
        assert!(matches!(&found.changes[..], [Change::Board { board }] if board.title == "New"));
    }

    async fn a_cursor_from_elsewhere_asks_for_a_fresh_read(board) {
        assert!(follow(&board.owner, Some("another store,board:7".into())).await.reset);
    }
}
