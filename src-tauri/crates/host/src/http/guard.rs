//! What every request must pass.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use nudge_api::{CallerKind, Error};

use super::Failure;
use crate::Host;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; media-src blob:; \
    font-src 'self'; connect-src 'self'; manifest-src 'self'; frame-src 'self' https://www.canva.com; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

const PREFLIGHT: [(&str, &str); 4] = [
    ("access-control-allow-methods", "GET, POST"),
    ("access-control-allow-headers", "authorization, content-type"),
    ("access-control-allow-private-network", "true"),
    ("access-control-max-age", "600"),
];

/// The Host check stops a site whose name was pointed at loopback; the Origin check stops every other page.
pub async fn check_address(State(host): State<Arc<Host>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let address = headers.get(header::HOST).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let is_local = ["127.0.0.1", "localhost"].iter().any(|name| address == format!("{name}:{}", host.port));
    let own = format!("{}://{address}", if is_local { "http" } else { "https" });
    let app = headers
        .get(header::ORIGIN)
        .filter(|origin| host.app_origin.as_ref().is_some_and(|app| *origin == app))
        .cloned();
    let is_allowed =
        headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own || Some(origin) == app.as_ref());

    let mut response = if !is_allowed || !is_local && host.phone.url() != Some(own) {
        Failure(Error::forbidden("Nudge answers only its own page. Open it from Nudge's panel.")).into_response()
    } else if app.is_some() && request.method() == Method::OPTIONS {
        (StatusCode::NO_CONTENT, PREFLIGHT).into_response()
    } else {
        next.run(request).await
    };
    if let Some(app) = app {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, app);
        response.headers_mut().append(header::VARY, HeaderValue::from_static("origin"));
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(HeaderName::from_static(name)).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub async fn require_token(
    State(host): State<Arc<Host>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let credentials =
        request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let caller = match credentials {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => host.authenticate(token.trim()).await?,
        _ => None,
    };
    let refusal = || Error::unauthenticated("This needs a valid token. Pair again with a new link from Nudge's panel.");
    let caller = caller.ok_or_else(refusal)?;
    let (device_id, is_phone) = (caller.device_id.clone(), caller.kind == CallerKind::Device);
    request.extensions_mut().insert(caller);
    let Some(device_id) = device_id else { return Ok(next.run(request).await) };
    let turned_off = || Error::unavailable("\"Use on my phone\" is turned off. Turn it on again on the computer.");
    // A call may be waiting for changes, and must hear of none after this.
    tokio::select! {
        biased;
        () = host.phone.turned_off(), if is_phone => Err(turned_off().into()),
        () = host.pairings.revoked(&device_id) => Err(refusal().into()),
        response = next.run(request) => Ok(response),
    }
}
