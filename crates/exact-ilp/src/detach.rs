//! Waiting for a library call that cannot be interrupted.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use tour_model::Limits;

/// The time between looks at the limits, and the least that a call gets to wind up after one.
const PATIENCE: Duration = Duration::from_millis(30);

/// Runs a call on its own thread, and returns `None` if it fails or outlasts a limit.
///
/// The call should be given the deadline too, since it runs on once nobody waits for it.
pub(crate) fn detach<T: Send + 'static>(
    limits: &Limits,
    call: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = channel();
    thread::Builder::new().spawn(move || drop(sender.send(call()))).ok()?;
    loop {
        let is_late = limits.is_reached();
        match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) if !is_late => {}
            result => return result.ok(),
        }
    }
}
