//! TLS on one address of the local network.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use axum::serve::Listener;
use nudge_api::{Error, Result};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
    time::timeout,
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{Host, http};

const HANDSHAKE_DEADLINE: Duration = Duration::from_secs(10);
const HANDSHAKES_AT_ONCE: usize = 128;

/// Stops listening when dropped.
pub struct Running {
    pub port: u16,
    _stop: DropGuard,
}

struct TlsListener {
    tcp: TcpListener,
    acceptor: TlsAcceptor,
    /// Side by side, so that a silent client holds up nobody.
    handshakes: JoinSet<Option<(TlsStream<TcpStream>, SocketAddr)>>,
}

pub async fn start(host: &Arc<Host>, address: Ipv4Addr, port: u16, acceptor: TlsAcceptor) -> Result<Running> {
    let tcp = match TcpListener::bind((address, port)).await {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => TcpListener::bind((address, 0)).await,
        bound => bound,
    };
    let tcp = tcp.map_err(|error| {
        Error::unavailable(format!("Nudge cannot listen on {address} ({error}). Choose another network."))
    })?;
    let (port, stop) = (tcp.local_addr()?.port(), CancellationToken::new());
    tokio::spawn(http::serve(TlsListener { tcp, acceptor, handshakes: JoinSet::new() }, host.clone(), stop.clone()));
    Ok(Running { port, _stop: stop.drop_guard() })
}

impl Listener for TlsListener {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            tokio::select! {
                (stream, peer) = Listener::accept(&mut self.tcp), if self.handshakes.len() < HANDSHAKES_AT_ONCE => {
                    stream.set_nodelay(true).ok();
                    let handshake = timeout(HANDSHAKE_DEADLINE, self.acceptor.accept(stream));
                    self.handshakes.spawn(async move { Some((handshake.await.ok()?.ok()?, peer)) });
                }
                Some(finished) = self.handshakes.join_next() => if let Ok(Some(connection)) = finished {
                    return connection;
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.tcp.local_addr()
    }
}
