//! Sends each operation to the role that answers it.

use std::sync::Arc;

use futures::{FutureExt, future::BoxFuture};
use nudge_api::{
    Caller, Error, ListCiWorkflows, Operation, PipelineResult, Result, Role, RunCiWorkflow, Service, Workflows, decode,
    encode, find_operation,
};
use nudge_runner::ci;
use serde_json::Value;

use crate::{Host, agents, apps, backups, computer, doctor, folders, follow, guests, pairing, review};

impl Service for Host {
    fn serve(self: Arc<Self>, caller: Caller, name: &'static str, input: Value) -> BoxFuture<'static, Result<Value>> {
        match find_operation(name).map(|spec| spec.role) {
            Ok(Role::Board) => ask_board(self, caller, name, input).boxed(),
            Ok(Role::Companion) => self.companion.clone().serve(caller, name, input),
            _ => route(self, caller, name, input).boxed(),
        }
    }
}

async fn ask_board(host: Arc<Host>, caller: Caller, name: &'static str, input: Value) -> Result<Value> {
    guests::check_job(&host, &caller, name, &input).await?;
    let chat_id = caller.chat_id.clone();
    let output = host.board.clone().serve(caller, name, input).await?;
    if let Some(chat_id) = chat_id {
        host.companion.note_result(chat_id, name, &output).await;
    }
    Ok(output)
}

async fn route(host: Arc<Host>, caller: Caller, name: &'static str, input: Value) -> Result<Value> {
    macro_rules! routes {
        ($($handler:path),* $(,)?) => {
            $(if name == name_of($handler) {
                return encode($handler(&host, &caller, decode(&caller, input)?).await?);
            })*
        };
    }
    routes! {
        agents::check_agents, agents::install_agent, agents::cancel_install, agents::list_registry_agents,
        agents::set_agent_program, agents::set_api_key, agents::trust_agent, agents::answer_approval,
        agents::start_sign_in, agents::get_sign_in, agents::type_in_sign_in, agents::cancel_sign_in,
        computer::get_computer, computer::set_workspace, computer::set_folder_access, computer::set_paused,
        computer::set_board_folder, computer::set_limit_plan, list_ci_workflows, run_ci_workflow,
        computer::open_window, doctor::run_checks,
        folders::pick_folder, folders::list_folders, folders::create_folder, computer::set_folder_shared,
        apps::list_apps, apps::connect_app, backups::list_backups, backups::create_backup, backups::restore_backup,
        pairing::create_pairing, pairing::list_devices, pairing::rename_device, pairing::revoke_device,
        pairing::set_phone_access,
        review::get_job_changes, review::get_file_diff, review::get_file_version, review::undo_job, review::redo_job,
        review::keep_changes, review::discard_changes, review::accept_job, review::commit_job, review::revert_commits,
        review::get_storage, review::clean_up_storage, review::set_folder_undo,
        follow::follow,
    }
    Err(Error::not_found(format!("This computer does not answer {name}.")))
}

async fn list_ci_workflows(host: &Arc<Host>, caller: &Caller, input: ListCiWorkflows) -> Result<Workflows> {
    ci::list_workflows(&host.runner, caller, input).await
}

async fn run_ci_workflow(host: &Arc<Host>, caller: &Caller, input: RunCiWorkflow) -> Result<PipelineResult> {
    ci::run_workflow(&host.runner, caller, input).await
}

fn name_of<O: Operation>(_: impl AsyncFn(&Arc<Host>, &Caller, O) -> Result<O::Output>) -> &'static str {
    O::SPEC.name
}
