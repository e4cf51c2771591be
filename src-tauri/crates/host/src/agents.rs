//! The operations on this computer's agents.

use std::sync::Arc;

use nudge_api::*;

use crate::{Host, computer::current};

pub async fn check_agents(host: &Arc<Host>, _: &Caller, input: CheckAgents) -> Result<ComputerResult> {
    host.agents.check_again(input.agent.as_deref()).await?;
    Ok(current(host))
}

pub async fn install_agent(host: &Arc<Host>, _: &Caller, input: InstallAgent) -> Result<ComputerResult> {
    host.agents.install(&input.agent).await?;
    Ok(current(host))
}

pub async fn cancel_install(host: &Arc<Host>, _: &Caller, input: CancelInstall) -> Result<ComputerResult> {
    host.agents.cancel_install(&input.agent);
    Ok(current(host))
}

pub async fn list_registry_agents(host: &Arc<Host>, _: &Caller, _: ListRegistryAgents) -> Result<RegistryAgents> {
    Ok(RegistryAgents { agents: host.agents.registry_agents().await? })
}

pub async fn set_agent_program(host: &Arc<Host>, _: &Caller, input: SetAgentProgram) -> Result<ComputerResult> {
    host.agents.set_program(&input.agent, &input.path).await?;
    Ok(current(host))
}

pub async fn set_api_key(host: &Arc<Host>, _: &Caller, input: SetApiKey) -> Result<ComputerResult> {
    host.agents.set_api_key(&input.agent, input.key).await?;
    Ok(current(host))
}

pub async fn trust_agent(host: &Arc<Host>, _: &Caller, input: TrustAgent) -> Result<ComputerResult> {
    host.agents.set_trusted(&input.agent, input.trusted).await?;
    Ok(current(host))
}

pub async fn start_sign_in(host: &Arc<Host>, _: &Caller, input: StartSignIn) -> Result<SignIn> {
    host.agents.start_sign_in(&input.agent, input.method)
}

pub async fn get_sign_in(host: &Arc<Host>, _: &Caller, input: GetSignIn) -> Result<SignIn> {
    host.agents.sign_in_after(&input.agent, input.revision).await
}

pub async fn type_in_sign_in(host: &Arc<Host>, _: &Caller, input: TypeInSignIn) -> Result<Done> {
    host.agents.type_in_sign_in(&input.agent, input.keys).map(|()| Done {})
}

pub async fn cancel_sign_in(host: &Arc<Host>, _: &Caller, input: CancelSignIn) -> Result<Done> {
    host.agents.cancel_sign_in(&input.agent).map(|()| Done {})
}

pub async fn answer_approval(host: &Arc<Host>, _: &Caller, input: AnswerApproval) -> Result<Done> {
    host.agents.approvals.answer(&input.approval_id, input.allow);
    Ok(Done {})
}
