use nudge_api::*;

use crate::fixture::Fixture;

on_both! {
    async fn a_new_store_has_one_board_with_four_lists(board) {
        let boards = board.owner.call(ListBoards {}).await.unwrap().boards;
        let titles: Vec<_> = boards.iter().flat_map(|it| &it.lists).map(|list| list.title.as_str()).collect();
        assert_eq!(titles, ["Backlog", "In progress", "Review", "Done"]);
        assert_eq!(board.owner.call(Whoami {}).await.unwrap().user.id, nudge_board::OWNER_ID);
    }

    async fn text_comes_back_as_it_was_written(board) {
        let text = "'); DROP TABLE cards; -- ?1 $2 \\ 😀\n\n- [ ] two";
        let id = board.add("  Tidy\nup ").await.id;
        let update = UpdateCard { card_id: Some(id.clone()), description: Some(text.into()), ..UpdateCard::default() };
        board.owner.call(update).await.unwrap();
        board.owner.call(AddComment { card_id: Some(id.clone()), body: text.into() }).await.unwrap();
        let card = board.card(&id).await;
        assert_eq!((card.title.as_str(), card.description.as_deref(), card.comment_count), ("Tidy up", Some(text), 1));
        let comments = board.owner.call(ListComments { card_id: Some(id), ..ListComments::default() }).await.unwrap();
        assert_eq!(comments.comments[0].body, text);
    }

    async fn a_refused_update_changes_nothing(board) {
        let card = board.add("Before").await;
        let (title, description) = (Some("After".into()), Some("x".repeat(limits::TEXT_BYTES + 1)));
        let refusal = board.owner.call(UpdateCard { card_id: Some(card.id.clone()), title, description, ..UpdateCard::default() }).await.unwrap_err();
        assert!(refusal.message.contains("1 MiB"));
        assert_eq!(board.card(&card.id).await.title, "Before");
    }

    async fn done_completes_a_card_and_leaving_it_reopens(board) {
        let (card, lists) = (board.add("Pay rent").await, board.board().await.lists);
        for (list, completed) in [(3, true), (2, false)] {
            let request = MoveCard { card_id: card.id.clone(), list_id: lists[list].id.clone(), before_card_id: None };
            assert_eq!(board.owner.call(request).await.unwrap().card.completed, completed);
        }
    }

    async fn order_survives_many_moves_into_one_gap_and_any_page_size(board) {
        let mut expected = Vec::new();
        for number in 0..12 {
            expected.push(board.add(&number.to_string()).await);
        }
        for _ in 0..80 {
            let card = expected.pop().unwrap();
            let before_card_id = Some(expected[1].id.clone());
            board.owner.call(MoveCard { card_id: card.id.clone(), list_id: card.list_id.clone(), before_card_id }).await.unwrap();
            expected.insert(1, card);
        }
        let ids = |cards: &[Card]| cards.iter().map(|card| card.id.clone()).collect::<Vec<_>>();
        for limit in [1, 5, 12, 1000] {
            assert_eq!(ids(&board.all_cards(limit).await), ids(&expected));
        }
    }

    async fn someone_who_is_no_member_sees_nothing(board) {
        let card = board.add("Private").await;
        board.execute("INSERT INTO users (id, display_name, username) VALUES ('stranger', 'Stranger', 'stranger')");
        let stranger = Link::local(board.service.clone(), Caller::new(CallerKind::Owner, "stranger"));
        assert_eq!(stranger.call(ListBoards {}).await.unwrap().boards, []);
        assert_eq!(stranger.call(GetCard { card_id: Some(card.id) }).await.unwrap_err().code, ErrorCode::NotFound);
    }
}
