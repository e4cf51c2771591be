/// Resolves on Ctrl-C, or when the system asks the program to end.
pub fn asked_to_quit() -> std::io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let [mut a, mut b, mut c] = {
        use tokio::signal::unix::{SignalKind, signal};
        [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?, signal(SignalKind::hangup())?]
    };
    #[cfg(windows)]
    let (mut a, mut b, mut c) = {
        use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};
        (ctrl_c()?, ctrl_close()?, ctrl_shutdown()?)
    };
    Ok(async move {
        tokio::select! { _ = a.recv() => {} _ = b.recv() => {} _ = c.recv() => {} }
    })
}
