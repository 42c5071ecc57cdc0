//! Runs work without the GIL, while the calling thread listens for Ctrl-C.
//!
//! Rayon's global pool has no threads after a `fork`, so all work runs in pools that belong to the
//! process that made them. Each call has a pool to itself, and idle pools are kept for the next.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::ThreadPool;

use crate::value_error;

/// How often the calling thread lets Python handle signals.
const POLL: Duration = Duration::from_millis(20);

/// Locked only with the GIL held, so that no `fork` finds it locked.
static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

struct Pool {
    process: u32,
    ceiling: Option<NonZeroUsize>,
    threads: ThreadPool,
}

impl Pool {
    fn take(_: Python<'_>, ceiling: Option<NonZeroUsize>) -> PyResult<Self> {
        let (mut idle, process) =
            (IDLE.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
        // Dropping a parent's pool would signal threads that do not exist here.
        idle.extract_if(.., |pool| pool.process != process).for_each(std::mem::forget);
        if let Some(at) = idle.iter().position(|pool| pool.ceiling == ceiling) {
            return Ok(idle.swap_remove(at));
        }
        Ok(Self { process, ceiling, threads: tourlab::thread_pool(ceiling).map_err(value_error)? })
    }

    fn release(self, _: Python<'_>) {
        IDLE.lock().unwrap_or_else(PoisonError::into_inner).push(self);
    }
}

/// Runs work that ends soon by itself.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let pool = Pool::take(py, threads)?;
    let result = py.detach(|| pool.threads.install(work));
    pool.release(py);
    Ok(result)
}

/// Sends news from the work to the calling thread. `None` says that the work has ended.
pub struct Messenger<N>(SyncSender<Option<N>>);

impl<N> Messenger<N> {
    /// Waits while the listener is busy with earlier news.
    pub fn send(&self, news: N) {
        let _ = self.0.send(Some(news));
    }
}

/// Ends the wait even if the work panics.
struct Farewell<N>(SyncSender<Option<N>>);

impl<N> Drop for Farewell<N> {
    fn drop(&mut self) {
        let _ = self.0.send(None);
    }
}

/// Runs work that stops once `interrupt` is raised. `listen` hears its news, or `None` now and then.
///
/// If a signal's handler or `listen` raises, the work is stopped and waited for, and its threads
/// end with it.
pub fn run_interruptible<T: Send, N: Send>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    interrupt: &AtomicBool,
    work: impl FnOnce(Messenger<N>) -> T + Send,
    mut listen: impl FnMut(Python<'_>, Option<N>) -> PyResult<()> + Send,
) -> PyResult<T> {
    let pool = Pool::take(py, threads)?;
    let (mut result, mut heard) = (None, Ok(()));
    py.detach(|| {
        let (sender, receiver) = mpsc::sync_channel(1);
        pool.threads.in_place_scope(|scope| {
            scope.spawn(|_| {
                let farewell = Farewell(sender);
                result = Some(work(Messenger(farewell.0.clone())));
            });
            loop {
                let news = match receiver.recv_timeout(POLL) {
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                    Ok(news) => news,
                    Err(RecvTimeoutError::Timeout) => None,
                };
                if !interrupt.load(Relaxed) {
                    // A daemon thread may outlive the interpreter.
                    let hear = |py: Python<'_>| py.check_signals().and_then(|()| listen(py, news));
                    heard = Python::try_attach(hear).unwrap_or(Ok(()));
                    interrupt.fetch_or(heard.is_err(), Relaxed);
                }
            }
        });
    });
    heard?;
    pool.release(py);
    Ok(result.expect("the scope ends after the work"))
}
