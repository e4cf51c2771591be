//! Each query of the wider board, so that both databases run it. The end-to-end tests hold the finer rules.

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::*;
use serde_json::{Value, json};

use crate::fixture::Fixture;

async fn call(link: &Link, name: &'static str, input: Value) -> Value {
    link.call_json(name, input).await.unwrap_or_else(|error| panic!("{name}: {error}"))
}

async fn titles(board: &Fixture, name: &'static str, input: Value) -> Vec<String> {
    let found: Cards = serde_json::from_value(call(&board.owner, name, input).await).unwrap();
    found.cards.into_iter().map(|card| card.title).collect()
}

fn assistant(board: &Fixture) -> Link {
    Link::local(
        board.service.clone(),
        Caller::new(CallerKind::Owner, nudge_board::OWNER_ID).as_agent(Some("Helper".into())),
    )
}

on_both! {
    async fn cards_are_found_by_words_and_by_every_filter(board) {
        let board_id = board.board().await.id;
        let label = call(&board.owner, "create_label", json!({ "boardId": board_id, "title": "Home" })).await["label"]["id"].clone();
        board.add("Café menu").await;
        let fields = json!({
            "title": "Paint 栅栏", "description": "Crème *brûlée*", "labelIds": ["home"], "assigneeIds": ["me"],
            "priority": "High", "dueDate": "6 May 2031",
        });
        call(&board.owner, "create_card", fields).await;
        for query in ["creme BRU", "栏", "p"] {
            assert_eq!(titles(board, "search_cards", json!({ "query": query })).await, ["Paint 栅栏"]);
        }
        let all = json!({
            "boardId": board_id, "query": "paint", "labelId": label, "assigneeId": "me", "priority": "high", "dueBy": "2031-05-06",
        });
        assert_eq!(titles(board, "list_cards", all).await, ["Paint 栅栏"]);
        assert_eq!(titles(board, "list_cards", json!({ "boardId": board_id, "priority": "none" })).await, ["Café menu"]);
        assert_eq!(titles(board, "my_cards", json!({ "includeCompleted": false })).await, ["Paint 栅栏"]);
        call(&board.owner, "update_label", json!({ "labelId": label, "color": "red" })).await;
        call(&board.owner, "delete_label", json!({ "labelId": label })).await;
        assert!(board.all_cards(10).await.iter().all(|card| card.label_ids.is_empty()));
    }

    async fn the_trash_keeps_a_family_for_thirty_days_and_then_leaves_nothing(board) {
        let (parent, helper) = (board.add("Picnic").await, assistant(board));
        let subtask = call(&helper, "create_card", json!({ "title": "Basket", "parentCardId": parent.id, "assigneeIds": ["me"] })).await;
        call(&helper, "set_card_completed", json!({ "cardId": subtask["card"]["id"], "completed": true })).await;
        call(&helper, "add_comment", json!({ "cardId": parent.id, "body": "@me look" })).await;
        call(&board.owner, "start_job", json!({ "cardId": parent.id })).await;
        let refusal = helper.call(DeleteCard { card_id: parent.id.clone() }).await.unwrap_err();
        assert_eq!(refusal.code, ErrorCode::Conflict);

        let (card, trash) = (json!({ "cardId": parent.id }), json!({ "boardId": parent.board_id }));
        call(&board.owner, "delete_card", card.clone()).await;
        assert_eq!(titles(board, "list_trash", trash.clone()).await, ["Picnic"]);
        let empty_old = || std::thread::scope(|scope| _ = scope.spawn(|| board.service.empty_old_trash().unwrap()));
        empty_old();
        let restored = board.owner.call(RestoreCard { card_id: parent.id.clone() }).await.unwrap().card;
        assert_eq!((restored.subtasks, restored.job.unwrap().state), (Tally { done: 1, total: 1 }, JobState::Cancelled));
        assert_eq!(call(&board.owner, "my_notifications", json!({})).await["unreadCount"], 3);
        call(&board.owner, "mark_notifications_read", json!({})).await;
        assert_eq!(call(&board.owner, "my_notifications", json!({ "unreadOnly": true })).await["notifications"], json!([]));

        call(&board.owner, "delete_card", card).await;
        board.execute("UPDATE cards SET deleted_at = deleted_at - 2592000001");
        empty_old();
        assert!(titles(board, "list_trash", trash).await.is_empty());
        let epoch = board.owner.call(FollowBoards::default()).await.unwrap().cursor.split(',').next().map(str::to_owned);
        let replay = board.owner.call(FollowBoards { cursor: epoch, wait: Some(false) }).await.unwrap();
        assert!(matches!(replay.changes[..], [Change::Board { .. }]));
    }

    async fn lists_are_added_renamed_moved_and_removed(board) {
        let first = board.board().await;
        let id = call(&board.owner, "create_list", json!({ "boardId": first.id, "title": "Later" })).await["list"]["id"].clone();
        call(&board.owner, "update_list", json!({ "listId": id, "title": "Finished", "index": 0 })).await;
        let old = CreateCard { title: "Old".into(), list_id: Some("finished".into()), ..CreateCard::default() };
        let card = board.owner.call(old).await.unwrap().card;
        assert!(card.completed);
        assert!(board.owner.call(DeleteList { list_id: card.list_id }).await.is_err());
        call(&board.owner, "delete_card", json!({ "cardId": card.id })).await;
        call(&board.owner, "delete_list", json!({ "listId": id })).await;
        assert_eq!(board.board().await, first);
        assert_eq!(board.owner.call(RestoreCard { card_id: card.id }).await.unwrap().card.list_id, first.lists[0].id);
    }

    async fn an_export_imports_back_as_the_same_file(board) {
        call(&board.owner, "update_profile", json!({ "displayName": "Owner", "email": "Owner@Example.com" })).await;
        call(&board.owner, "find_user_by_email", json!({ "email": "owner@example.com" })).await;
        let card = board.add("Plan").await;
        call(&assistant(board), "update_card", json!({ "cardId": card.id, "description": "- [x] One", "assigneeIds": ["me"] })).await;
        call(&board.owner, "add_comment", json!({ "cardId": card.id, "body": "Good" })).await;
        let node = call(&board.owner, "create_html_node", json!({ "html": "<p>One" })).await["node"]["id"].clone();
        call(&board.owner, "update_html_node", json!({ "nodeId": node, "html": "<p>Two" })).await;

        let export = async |board_id| {
            let content = board.owner.call(ExportBoards { board_id, format: ExportFormat::Json }).await.unwrap().content;
            (content.lines().filter(|line| !line.contains("\"card_")).collect::<String>(), content)
        };
        let (expected, file) = export(None).await;
        assert!(["<p>Two", "Good", "Helper"].iter().all(|part| expected.contains(part)));
        let imported = call(&board.owner, "import_file", json!({ "fileName": "a.json", "data": STANDARD.encode(file) })).await;
        assert_eq!(export(imported["boards"][0]["id"].as_str().map(str::to_owned)).await.0, expected);

        let cursor = Some(board.owner.call(FollowBoards::default()).await.unwrap().cursor);
        let left = board.owner.call(DeleteBoard { board_id: card.board_id }).await.unwrap().boards;
        assert!(board.owner.call(FollowBoards { cursor, wait: None }).await.unwrap().reset);
        assert_eq!(titles(board, "search_cards", json!({ "query": "plan" })).await.len(), 1);
        assert!(board.owner.call(DeleteBoard { board_id: left[0].id.clone() }).await.is_err());
    }
}
