//! The listener: operations, MCP and the page.

mod guard;
mod page;

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Extension, Json, Router,
    body::Body,
    extract::{ConnectInfo, Path, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::{get, post},
    serve::{Listener, ListenerExt},
};
use nudge_api::{
    Caller, Error, ErrorCode, ImportFile, Link, Operation, SendMessage, Service, find_operation, limits, openapi,
};
use nudge_tools::Access;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::Host;

const PAIRING_REQUEST_BYTES: usize = 4 << 10;

pub async fn serve(listener: impl Listener<Addr = SocketAddr>, host: Arc<Host>, stop: CancellationToken) {
    let tools = nudge_tools::http_router().route_layer(from_fn_with_state(host.clone(), grant_tools));
    let with_token = Router::new()
        .route("/api/v1/{operation}", post(call))
        .with_state(host.clone())
        .merge(tools)
        .route_layer(from_fn_with_state(host.clone(), guard::require_token));
    let router = Router::new()
        .route("/healthz", get(async || Json(json!({ "ok": true }))))
        .route("/api/v1/openapi.json", get(async || Json(openapi())))
        .route("/api/v1/pair", post(pair))
        .with_state(host.clone())
        .merge(with_token)
        .fallback(page::serve)
        .layer(from_fn_with_state(host, guard::check_address));
    // Only a tapped listener tells handlers its peers' addresses.
    let serving = axum::serve(listener.tap_io(|_| {}), router.into_make_service_with_connect_info::<SocketAddr>());
    if let Err(error) = serving.with_graceful_shutdown(stop.cancelled_owned()).await {
        tracing::error!("the listener stopped: {error}");
    }
}

async fn call(
    State(host): State<Arc<Host>>,
    Extension(caller): Extension<Caller>,
    Path(operation): Path<String>,
    body: Body,
) -> Result<Json<Value>, Failure> {
    let name = find_operation(&operation)?.name;
    let limit = match name {
        _ if name == SendMessage::SPEC.name => limits::MESSAGE_REQUEST_BYTES,
        _ if name == ImportFile::SPEC.name && ImportFile::SPEC.admits(caller.kind) => limits::IMPORT_REQUEST_BYTES,
        _ => limits::REQUEST_BYTES,
    };
    Ok(Json(host.serve(caller, name, read_json(body, limit).await?).await?))
}

async fn pair(
    State(host): State<Arc<Host>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, Failure> {
    let input = read_json(body, PAIRING_REQUEST_BYTES).await?;
    let code = input["code"]
        .as_str()
        .ok_or_else(|| Error::invalid("code is missing. It is what follows #pair= in the link."))?;
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    // Requests through Tailscale come from loopback too, and differ only by the name that they ask for.
    let token =
        host.pairings.redeem(code, format!("{} {}", peer.ip(), text(header::HOST)), text(header::USER_AGENT))?;
    host.feed.publish(nudge_api::Change::Devices);
    Ok(Json(json!({ "token": token })))
}

/// Whoever holds the token, what comes through /mcp comes from a model.
async fn grant_tools(
    State(host): State<Arc<Host>>,
    Extension(caller): Extension<Caller>,
    mut request: Request,
    next: Next,
) -> Response {
    let kind = caller.as_agent(None).kind;
    let has_repository = caller.job.as_ref().is_some_and(|scope| scope.repository.is_some());
    let link = Arc::new(move |client| Link::local(host.clone(), caller.as_agent(client)));
    request.extensions_mut().insert(Access { kind, has_repository, link });
    next.run(request).await
}

async fn read_json(body: Body, limit: usize) -> Result<Value, Error> {
    let too_large = |_| {
        Error::invalid(
            "The request is too large. A text has a limit of 1 MiB, attachments of 20 MiB, an import of 200 MiB.",
        )
    };
    let bytes = axum::body::to_bytes(body, limit).await.map_err(too_large)?;
    if bytes.is_empty() {
        return Ok(json!({}));
    }
    serde_json::from_slice(&bytes).map_err(|error| Error::invalid(format!("The body is not valid JSON: {error}.")))
}

struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(error) = self;
        let status = StatusCode::from_u16(error.code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        if status.is_server_error() {
            tracing::error!("an operation failed: {error}");
        }
        let mut response = (status, Json(json!({ "error": error }))).into_response();
        if error.code == ErrorCode::Unauthenticated {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
