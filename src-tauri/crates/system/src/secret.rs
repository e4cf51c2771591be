//! Tokens and ids.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{SystemTime, UNIX_EPOCH},
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};

/// 192 random bits behind a prefix that tells what kind of token it is.
pub fn new_token(prefix: &str) -> String {
    format!("{prefix}{}", URL_SAFE_NO_PAD.encode(random::<24>()))
}

/// What is stored in place of a token. Tokens are random, so a fast hash is enough.
pub fn fingerprint(token: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(Sha256::digest(token))
}

/// An id that sorts by the time it was made, which also keeps new rows together in an index.
pub fn new_id(kind: &str) -> String {
    const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    static LATEST: AtomicU64 = AtomicU64::new(0);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64;
    // Ids of one process keep their order, within a microsecond and when the clock steps back.
    LATEST.fetch_max(now, Relaxed);
    let microseconds = LATEST.fetch_add(1, Relaxed);
    let time = (0..11).rev().map(|place| (microseconds >> (5 * place)) as u8);
    let digits: String = time.chain(random::<7>()).map(|digit| char::from(DIGITS[usize::from(digit % 32)])).collect();
    format!("{kind}_{digits}")
}

pub fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}
