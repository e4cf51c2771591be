//! Operations as MCP tools, over stdio and HTTP. Only this crate knows rmcp.

#[cfg(test)]
mod reference;
mod schema;
mod server;

use std::sync::Arc;

use nudge_api::{CallerKind, Error, Link, Result, limits};
use rmcp::{
    ServiceExt,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};

use server::ToolServer;

/// What one client may do, and how its calls get there.
#[derive(Clone)]
pub struct Access {
    pub kind: CallerKind,
    /// Without one, the tools for CI are left out.
    pub has_repository: bool,
    /// Takes the name that the client goes by.
    pub link: Arc<dyn Fn(Option<String>) -> Link + Send + Sync>,
}

/// Serves one client until it closes our input.
pub async fn serve_stdio(access: Access) -> Result<()> {
    let running = ToolServer(Some(access)).serve(rmcp::transport::io::stdio_pipes()).await;
    match running {
        Ok(running) => running.waiting().await.map(drop).map_err(Error::internal),
        Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(Error::invalid(format!("{error}. This command is for MCP clients; see nudge-mcp --help."))),
    }
}

/// Each request must carry an `Access` extension, and have had its Host and Origin checked.
pub fn http_router() -> axum::Router {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(limits::REQUEST_BYTES)
        .disable_allowed_hosts();
    let service = StreamableHttpService::new(|| Ok(ToolServer(None)), Arc::new(NeverSessionManager::default()), config);
    axum::Router::new().route_service("/mcp", service)
}
