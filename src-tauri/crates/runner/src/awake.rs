use std::{sync::mpsc, thread};

/// Keeps the computer from dozing off until it is dropped. The screen may still turn off.
pub struct Awake {
    _held: mpsc::Sender<()>,
}

impl Awake {
    pub fn hold() -> Self {
        let (held, released) = mpsc::channel();
        // Asking may block, and on Windows the request belongs to the thread that made it.
        thread::spawn(move || {
            let mut request = keepawake::Builder::default();
            match request.idle(true).reason("An agent is working").app_name("Nudge").create() {
                Ok(_awake) => _ = released.recv(),
                Err(error) => tracing::debug!("the computer may sleep during a job: {error}"),
            }
        });
        Self { _held: held }
    }
}
