//! The progress bar of a long solve, on standard error if that is a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tourlab::Limits;
use tourlab::io::write::text::rounded;
use tourlab::model::Progress;

/// Quicker work shows no bar at all.
const FIRST_DRAWING: Duration = Duration::from_millis(400);
const LATER_DRAWINGS: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// The latest of each kind of progress.
#[derive(Clone, Copy, Default)]
struct News {
    best: Option<(&'static str, f64)>,
    bound: Option<f64>,
    done: Option<f64>,
}

impl News {
    fn hear(&mut self, progress: Progress) {
        match progress {
            Progress::Length(length) => self.best = Some(("length", length)),
            Progress::Prize(prize) => self.best = Some(("prize", prize)),
            Progress::Bound(bound) => self.bound = Some(bound),
            Progress::Work { done, total } => self.done = Some(done as f64 / total.max(1) as f64),
        }
    }

    fn draw(self, bar: &ProgressBar, limits: &Limits) {
        let elapsed = limits.elapsed();
        let time = limits.remaining().map(|left| elapsed.div_duration_f64(elapsed + left));
        let done = time.into_iter().chain(self.done).reduce(f64::max);
        let figures = self.best.into_iter().chain(self.bound.map(|bound| ("bound", bound)));
        let figures: String =
            figures.map(|(name, value)| format!("  {name} {}", rounded(value))).collect();
        let gauge = if done.is_some() { "{bar:24.cyan/blue}" } else { "{spinner:.cyan}" };
        let style = ProgressStyle::with_template(&format!("{gauge} {{wide_msg}}"));
        bar.set_style(style.expect("the template is valid"));
        bar.set_position((done.unwrap_or(0.0) * STEPS as f64) as u64);
        bar.set_message(format!(
            "{} s{figures}  (Ctrl-C keeps the best so far)",
            elapsed.as_secs()
        ));
    }
}

/// Runs `work` under limits whose progress is shown, and clears the bar afterwards.
pub fn shown<T>(limits: Limits, work: impl FnOnce(Limits) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(limits);
    }
    let news = Arc::new(Mutex::new(News::default()));
    let heard = Arc::clone(&news);
    let observed = limits.clone().with_observer(move |progress| {
        heard.lock().iter_mut().for_each(|news| news.hear(progress));
    });
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (bar, mut pause) = (ProgressBar::new(STEPS), FIRST_DRAWING);
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                news.lock().map(|news| *news).unwrap_or_default().draw(&bar, &limits);
                pause = LATER_DRAWINGS;
            }
            if pause == LATER_DRAWINGS {
                bar.finish_and_clear();
            }
        });
        work(observed)
    })
}
