use std::collections::VecDeque;

use tokio::{
    io::{AsyncRead, AsyncReadExt},
    sync::watch,
};

/// The end of what a program has printed.
#[derive(Clone)]
pub struct Tail {
    bytes: watch::Sender<VecDeque<u8>>,
    limit: usize,
}

impl Tail {
    pub fn new(limit: usize) -> Self {
        Self { bytes: watch::Sender::default(), limit }
    }

    pub fn push(&self, more: &[u8]) {
        self.bytes.send_modify(|bytes| {
            bytes.extend(&more[more.len().saturating_sub(self.limit)..]);
            bytes.drain(..bytes.len().saturating_sub(self.limit));
        });
    }

    /// If so, the start has probably been dropped.
    pub fn is_full(&self) -> bool {
        self.bytes.borrow().len() == self.limit
    }

    pub fn changes(&self) -> watch::Receiver<impl Sized + use<>> {
        self.bytes.subscribe()
    }

    pub async fn fill_from(self, mut source: impl AsyncRead + Unpin) {
        let mut buffer = vec![0; 8 << 10];
        while let Ok(count @ 1..) = source.read(&mut buffer).await {
            self.push(&buffer[..count]);
        }
    }

    /// Without colour codes.
    pub fn text(&self) -> String {
        let plain = anstream::adapter::strip_bytes(&Vec::from(self.bytes.borrow().clone())).into_vec();
        String::from_utf8_lossy(&plain).into_owned()
    }
}
