//! Waiting for a library call that cannot be interrupted.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use tour_model::{Limits, StopReason};

const PATIENCE: Duration = Duration::from_millis(50);

/// Runs a call on its own thread, and returns `None` if it fails or an interrupt comes first.
///
/// The call must keep the deadline itself. After an interrupt it runs on, and its result is lost.
pub(crate) fn detach<T: Send + 'static>(
    limits: &Limits,
    call: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = channel();
    thread::Builder::new().spawn(move || drop(sender.send(call()))).ok()?;
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) if limits.stop_reason() != StopReason::Interrupted => {}
            result => return result.ok(),
        }
    }
}
