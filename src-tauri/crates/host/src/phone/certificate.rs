//! Our own certificate. It stays the same across restarts, because a phone's browser remembers the one it was shown.

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{Error, Result, Time};
use nudge_system::files;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair, PublicKeyData};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{ServerConfig, pki_types::PrivateKeyDer},
};

use super::Saved;
use crate::Host;

const ENTRY: &str = "Key for phones";
const DAY: Duration = Duration::from_secs(86_400);
/// iOS refuses one that lasts over 825 days.
const LIFE_IN_DAYS: u32 = 800;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Certificate {
    address: Ipv4Addr,
    public_key: String,
    renew_at: Time,
    der: String,
}

/// Also returns the certificate's fingerprint.
pub async fn acceptor(host: &Host, saved: &mut Saved, address: Ipv4Addr) -> Result<(TlsAcceptor, String)> {
    let key = key(host, saved.key_in_file).await?;
    let public_key = STANDARD.encode(key.der_bytes());
    let fits = |it: &Certificate| it.address == address && it.public_key == public_key && it.renew_at > Time::now();
    let certificate = match saved.certificate.clone().filter(fits) {
        Some(certificate) => certificate,
        None => {
            let der = STANDARD.encode(sign(&key, address).map_err(Error::internal)?.der());
            Certificate { address, public_key, renew_at: Time::now().after(DAY * (LIFE_IN_DAYS - 30)), der }
        }
    };
    let der = STANDARD.decode(&saved.certificate.insert(certificate).der).map_err(Error::internal)?;
    let fingerprint: Vec<_> = Sha256::digest(&der).iter().map(|byte| format!("{byte:02X}")).collect();

    let private_key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    let config = ServerConfig::builder_with_provider(nudge_api::cryptography().into())
        .with_safe_default_protocol_versions()
        .map_err(Error::internal)?
        .with_no_client_auth()
        .with_single_cert(vec![der.into()], private_key);
    Ok((Arc::new(config.map_err(Error::internal)?).into(), fingerprint.join(":")))
}

fn sign(key: &KeyPair, address: Ipv4Addr) -> Result<rcgen::Certificate, rcgen::Error> {
    let mut fields = CertificateParams::new([address.to_string()])?;
    fields.distinguished_name.push(DnType::CommonName, "Nudge");
    fields.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
    let now = Time::now().milliseconds().unsigned_abs();
    // Firefox refuses a second certificate with the same issuer and number.
    fields.serial_number = Some(now.into());
    fields.not_before = rcgen::date_time_ymd(1970, 1, 1) + Duration::from_millis(now) - DAY;
    fields.not_after = fields.not_before + DAY * LIFE_IN_DAYS;
    fields.self_signed(key)
}

/// A keychain that is locked is an error, so the key is never made anew because it could not be read.
async fn key(host: &Host, in_file: bool) -> Result<KeyPair> {
    let fresh = || KeyPair::generate().map_err(Error::internal);
    if host.phone.file.is_none() {
        return fresh();
    }
    let (file, keychain) = (host.home.private().join("phone.key"), &host.agents.keychain);
    let explain = |error| {
        Error::unavailable(format!(
            "The key for phones needs the keychain, or else a file that only you can read. {error}"
        ))
    };
    let kept = if in_file { files::read_if_private(&file)? } else { keychain.read(ENTRY).await.map_err(explain)? };
    if let Some(key) = kept.and_then(|text| KeyPair::try_from(STANDARD.decode(text).ok()?).ok()) {
        return Ok(key);
    }
    let key = fresh()?;
    let text = STANDARD.encode(key.serialize_der());
    if in_file {
        files::replace(&file, text.as_bytes())?
    } else {
        keychain.write(ENTRY, Some(text)).await.map_err(explain)?
    }
    Ok(key)
}
