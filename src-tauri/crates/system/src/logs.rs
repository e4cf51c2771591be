use std::io;

use tracing_appender::rolling::{RollingFileAppender, Rotation};

use crate::{Home, files};

const DAYS_KEPT: usize = 7;

/// Sends `tracing` events and panics to a file a day in the logs folder.
pub fn start_logging(home: &Home) -> io::Result<()> {
    files::create_private_folder(&home.logs())?;
    let appender = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_prefix("nudge")
        .filename_suffix("log")
        .max_log_files(DAYS_KEPT)
        .build(home.logs())
        .map_err(io::Error::other)?;
    // The appender cannot set a mode. The folder already shuts others out; this covers a copied file.
    #[cfg(unix)]
    for log in std::fs::read_dir(home.logs())? {
        std::fs::set_permissions(log?.path(), std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }

    // Libraries log whole messages, and those can hold tokens or the user's text.
    let ours = tracing_subscriber::filter::filter_fn(|event| {
        event.target().starts_with("nudge") && *event.level() <= tracing::Level::INFO
    });
    let subscriber = tracing_subscriber::fmt().with_writer(appender).finish();
    tracing::subscriber::set_global_default(tracing_subscriber::layer::SubscriberExt::with(subscriber, ours))
        .map_err(io::Error::other)?;

    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!("{panic}");
        print_panic(panic);
    }));
    Ok(())
}
