//! The page's files, built into the program.

use axum::{
    http::{HeaderMap, HeaderValue, Method, Uri, header},
    response::{IntoResponse, Response},
};
use nudge_api::Error;
use rust_embed::Embed;

use super::Failure;

/// For the shell around an HTML node, which inherits it: an opaque origin, and no request of any kind.
const FRAME_POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; \
    style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:; frame-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

#[derive(Embed)]
#[folder = "$NUDGE_PAGE"]
#[allow_missing = true]
struct Files;

pub async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Failure> {
    let path = uri.path().trim_start_matches('/');
    let is_asset = path.starts_with("assets/");
    if !matches!(method, Method::GET | Method::HEAD) || path.starts_with("api/") || path.starts_with(".well-known/") {
        return Err(Error::not_found("Nothing is at this address. Operations are at POST /api/v1/<name>.").into());
    }
    // Every other address is one of the page's own routes.
    let name = if is_asset || Files::get(path).is_some() { path } else { "index.html" };
    let file =
        Files::get(name).ok_or_else(|| Error::not_found("That file is not part of this version. Reload the page."))?;

    let takes_gzip = headers
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .is_some_and(|it| it.contains("gzip"));
    let compressed = Files::get(&format!("{name}.gz")).filter(|_| takes_gzip);
    // An asset's name holds the hash of its content.
    let caching = if is_asset { "max-age=31536000, immutable" } else { "no-cache" };
    let about = [
        (header::CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, caching.into()),
        (header::VARY, "accept-encoding".into()),
    ];
    let encoding = compressed.is_some().then_some([(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))]);
    // Without the allowlist, Chromium opens a connection for a navigation that the policy then blocks.
    let policy = (name == "frame.html").then_some([
        ("content-security-policy", FRAME_POLICY),
        ("x-dns-prefetch-control", "off"),
        ("connection-allowlist", "()"),
    ]);
    Ok((about, encoding, policy, compressed.unwrap_or(file).data).into_response())
}
