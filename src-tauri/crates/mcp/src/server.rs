use axum::http::request::Parts;
use nudge_api::{CallerKind, Effect, ListCiWorkflows, OPERATIONS, Operation, RunCiWorkflow, Spec, limits};
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
    },
    service::RequestContext,
};

use crate::{Access, schema};

/// Over HTTP the access comes with each request instead.
pub struct ToolServer(pub Option<Access>);

impl ToolServer {
    fn access<'a>(&'a self, context: &'a RequestContext<RoleServer>) -> Result<&'a Access, ErrorData> {
        let of_request = || context.extensions.get::<Parts>()?.extensions.get::<Access>();
        self.0
            .as_ref()
            .or_else(of_request)
            .ok_or_else(|| ErrorData::internal_error("The request has no credential.", None))
    }
}

impl ServerHandler for ToolServer {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("nudge", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.access(&context)?.tools().map(tool).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let access = self.access(&context)?;
        let Some(spec) = access.tools().find(|spec| spec.name == request.name) else {
            let names: Vec<_> = access.tools().map(|spec| spec.name).collect();
            let message =
                format!("No tool is called {}. Use one of: {}.", limits::excerpt(&request.name, 60), names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let client =
            context.client_info().map(|client| limits::excerpt(client.title.as_ref().unwrap_or(&client.name), 60));
        let result =
            match (access.link)(client).call_json(spec.name, request.arguments.unwrap_or_default().into()).await {
                Ok(output) => {
                    let mut result = CallToolResult::success(vec![ContentBlock::text(output.to_string())]);
                    result.structured_content = Some(output);
                    result
                }
                // As a result, not a protocol error, so that the model reads it and can correct itself.
                Err(error) => CallToolResult::error(vec![ContentBlock::text(error.message)]),
            };
        Ok(result.into())
    }
}

impl Access {
    fn tools(&self) -> impl Iterator<Item = &'static Spec> {
        offered(self.kind).filter(|spec| self.has_repository || !is_for_ci(spec))
    }
}

fn is_for_ci(spec: &Spec) -> bool {
    [ListCiWorkflows::SPEC.name, RunCiWorkflow::SPEC.name].contains(&spec.name)
}

/// Only agents' kinds of caller have tools.
pub fn offered(kind: CallerKind) -> impl Iterator<Item = &'static Spec> {
    OPERATIONS.iter().filter(move |spec| {
        !matches!(kind, CallerKind::Owner | CallerKind::Device | CallerKind::Runner) && spec.admits(kind)
    })
}

fn tool(spec: &Spec) -> Tool {
    let annotations = ToolAnnotations::new()
        .read_only(spec.effect == Effect::Reads)
        .destructive(spec.effect == Effect::Changes)
        .idempotent(spec.effect != Effect::Adds)
        .open_world(is_for_ci(spec));
    Tool::new(spec.name, spec.description(), schema::for_tool(spec)).with_annotations(annotations)
}
