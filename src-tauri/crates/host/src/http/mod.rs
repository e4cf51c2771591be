//! The listener: operations, MCP and the page.

mod guard;
mod page;

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    body::Body,
    extract::{Path, Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::{get, post},
    serve::ListenerExt,
};
use nudge_api::{
    Caller, Error, ErrorCode, ImportFile, Link, Operation, SendMessage, Service, find_operation, limits, openapi,
};
use nudge_tools::Access;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::Host;

const PAIRING_REQUEST_BYTES: usize = 4 << 10;

pub async fn serve(listener: TcpListener, host: Arc<Host>) {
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
    // Answers are small and awaited, so they should leave at once.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    if let Err(error) = axum::serve(listener, router).await {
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

async fn pair(State(host): State<Arc<Host>>, body: Body) -> Result<Json<Value>, Failure> {
    let input = read_json(body, PAIRING_REQUEST_BYTES).await?;
    let code = input["code"]
        .as_str()
        .ok_or_else(|| Error::invalid("code is missing. It is what follows #pair= in the link."))?;
    Ok(Json(json!({ "token": host.pairings.redeem(code)? })))
}

/// Whoever holds the token, what comes through /mcp comes from a model.
async fn grant_tools(
    State(host): State<Arc<Host>>,
    Extension(caller): Extension<Caller>,
    mut request: Request,
    next: Next,
) -> Response {
    let kind = caller.as_agent(None).kind;
    let link = Arc::new(move |client| Link::local(host.clone(), caller.as_agent(client)));
    request.extensions_mut().insert(Access { kind, link });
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
