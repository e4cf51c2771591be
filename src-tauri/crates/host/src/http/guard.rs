//! What every request must pass.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use nudge_api::Error;

use super::Failure;
use crate::Host;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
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

/// The Host check stops a site whose name was pointed at loopback; the Origin check stops every other page.
pub async fn check_address(State(host): State<Arc<Host>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let address = headers.get(header::HOST).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let is_ours = ["127.0.0.1", "localhost"].iter().any(|name| address == format!("{name}:{}", host.port));
    let same_origin = headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{address}"));
    let mut response = if is_ours && same_origin {
        next.run(request).await
    } else {
        Failure(Error::forbidden(format!("Nudge answers only its own page. Open {}.", host.url()))).into_response()
    };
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
    request.extensions_mut().insert(caller.ok_or_else(refusal)?);
    Ok(next.run(request).await)
}
