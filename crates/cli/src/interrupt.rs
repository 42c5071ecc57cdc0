//! Ctrl-C: the first asks the work to stop with what it has, and the second ends the program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What shells report for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The flag that Ctrl-C raises from now on.
pub fn on_ctrl_c() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&flag);
    // Without the handler Ctrl-C just ends the program, which is no reason to refuse the work.
    let _ = ctrlc::set_handler(move || {
        if raised.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
    flag
}
