use std::time::Duration;

use futures::FutureExt;
use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Link, Result};

/// Reaches a Nudge in another process on this computer.
#[derive(Clone)]
pub struct HttpLink {
    client: reqwest::Client,
    url: String,
    token: String,
}

#[derive(Deserialize)]
struct Failure {
    error: Error,
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is a fraction of aws-lc's size")]
pub fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// The start of every HTTP client in Nudge.
pub fn http_client() -> reqwest::ClientBuilder {
    // An error only means that a provider is in place already.
    cryptography().install_default().ok();
    reqwest::Client::builder().user_agent(concat!("nudge/", env!("CARGO_PKG_VERSION")))
}

impl HttpLink {
    pub fn connect(url: &str, token: &str) -> Result<Link> {
        let client = http_client()
            // The token is for this address alone, not for a proxy or wherever a redirect points.
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            // Loopback is plain HTTP, and reading the system's certificates would slow every command.
            .tls_certs_only([])
            .connect_timeout(Duration::from_secs(5))
            .build()
            .map_err(Error::internal)?;
        let link = Self { client, url: url.trim_end_matches('/').to_owned(), token: token.to_owned() };
        Ok(Link::new(move |name, input| link.clone().post(name, input).boxed()))
    }

    async fn post(self, name: &'static str, input: Value) -> Result<Value> {
        let unreachable =
            |_| Error::unavailable(format!("Nudge did not answer at {}. Check that it is running.", self.url));
        let request = self.client.post(format!("{}/api/v1/{name}", self.url)).bearer_auth(&self.token).json(&input);
        let response = request.send().await.map_err(unreachable)?;
        if response.status().is_success() {
            response.json().await.map_err(unreachable)
        } else {
            Err(response.json::<Failure>().await.map_err(unreachable)?.error)
        }
    }
}
