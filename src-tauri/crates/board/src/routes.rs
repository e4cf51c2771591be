use nudge_api::{Caller, Effect, Error, Operation, Result, decode, encode};
use serde_json::Value;

use crate::{
    BoardService, boards, canvases, cards, history, jobs, labels, lists, machines, notifications, people, schedules,
    transfer, work::Work,
};

type Handler<O> = fn(&mut Work, O) -> Result<<O as Operation>::Output>;

pub fn route(board: &BoardService, caller: &Caller, name: &str, input: Value) -> Result<Value> {
    macro_rules! routes {
        ($($handler:path),* $(,)?) => {
            $(if name == name_of($handler) {
                return run(board, caller, input, $handler);
            })*
        };
    }
    routes! {
        people::whoami, people::update_profile, people::list_members, people::find_user_by_email,
        notifications::my_notifications, notifications::mark_notifications_read,
        boards::list_boards, boards::get_board, boards::create_board, boards::update_board, boards::delete_board,
        lists::list_lists, lists::create_list, lists::update_list, lists::delete_list,
        labels::create_label, labels::update_label, labels::delete_label,
        cards::list_cards, cards::my_cards, cards::search_cards, cards::get_card,
        cards::create_card, cards::update_card, cards::move_card, cards::set_card_completed,
        cards::delete_card, cards::restore_card, cards::list_trash,
        history::list_comments, history::add_comment, history::list_activity,
        canvases::list_canvases, canvases::get_canvas, canvases::create_canvas, canvases::update_canvas,
        canvases::delete_canvas, canvases::get_canvas_node, canvases::create_html_node, canvases::update_html_node,
        canvases::create_canvas_node, canvases::update_canvas_node, canvases::delete_canvas_node,
        transfer::import_file, transfer::export_boards,
        jobs::propose_job, jobs::dismiss_proposal,
        jobs::start_job, jobs::get_job, jobs::list_jobs, jobs::cancel_job, jobs::retry_job, jobs::get_job_transcript,
        jobs::register_runner, jobs::runner_heartbeat, jobs::claim_job,
        jobs::report_job_setup, jobs::report_job_entries, jobs::report_job_quiet, jobs::finish_job,
        jobs::start_intake, jobs::ask_human, jobs::answer_job, jobs::steer_job, jobs::list_needs_you, jobs::dismiss_job,
        jobs::get_artifact, jobs::reserve_artifact, jobs::upload_artifact, jobs::confirm_artifact,
        schedules::preview_schedule, schedules::set_auto_start, schedules::confirm_auto_start, jobs::report_review,
        jobs::begin_pipeline, jobs::report_pipeline,
        machines::list_machines, machines::reload_machine, machines::forget_machine, boards::set_board_defaults,
    }
    Err(Error::not_found(format!("A board does not answer {name}.")))
}

fn name_of<O: Operation>(_: Handler<O>) -> &'static str {
    O::SPEC.name
}

/// One operation is one transaction.
fn run<O: Operation>(board: &BoardService, caller: &Caller, input: Value, handler: Handler<O>) -> Result<Value> {
    let operation = decode::<O>(caller, input)?;
    let writes = O::SPEC.effect != Effect::Reads;
    let transaction = |sql: &mut nudge_store::Sql| {
        let mut work = Work::new(sql, caller, &board.files, writes);
        Ok((handler(&mut work, operation)?, work.has_events))
    };
    let (output, has_events) = if writes { board.store.write(transaction) } else { board.store.read(transaction) }?;
    if has_events {
        board.doorbell.ring();
    }
    encode(output)
}
