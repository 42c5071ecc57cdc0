//! The timings as tables: every one, and the worst of each subject with how it grows.

use bench_harness::stats::group_by;
use bench_harness::{Cell, Table};

use super::jobs::Job;

#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub peak_bytes: u64,
}

impl Timing {
    fn megabytes(self) -> f64 {
        self.peak_bytes as f64 / 1e6
    }
}

/// One job at one of its sizes.
pub struct Row<'a> {
    pub job: &'a Job,
    /// Which of the job's sizes.
    pub rank: usize,
    pub is_capped: bool,
    pub library: Timing,
    pub command_line: Option<Timing>,
}

pub fn every_timing(rows: &[Row<'_>]) -> Table {
    let ways = ["library_seconds", "library_mb", "command_seconds", "command_mb"];
    let mut table = Table::new(["subject", "input", "size", "capped"].into_iter().chain(ways));
    for row in rows {
        let job = row.job;
        let capped = if row.is_capped { "yes" } else { "no" };
        let what = [
            (&*job.subject).into(),
            (&*job.input).into(),
            job.sizes[row.rank].into(),
            capped.into(),
        ];
        let cells =
            |timing: Timing| [Cell::fixed(timing.seconds, 5), Cell::fixed(timing.megabytes(), 1)];
        let timings = [Some(row.library), row.command_line];
        table.row(
            what.into_iter()
                .chain(timings.into_iter().flat_map(|t| t.map(cells).unwrap_or_default())),
        );
    }
    table
}

/// For each subject: its slowest tiny command, and the input that is slowest at its largest size.
pub fn worst_cases<'a>(rows: impl IntoIterator<Item = &'a Row<'a>>) -> Table {
    let mut table = Table::new([
        "job",
        "tiny command, ms",
        "slowest input",
        "size",
        "library, s",
        "growth",
        "MB",
        "growth",
        "command, s",
        "capped",
    ]);
    for (subject, rows) in group_by(rows, |row| row.job.subject.as_str()) {
        let top = rows.iter().map(|row| row.rank).max().unwrap_or(0);
        let at = |rank| rows.iter().copied().filter(move |row| row.rank == rank);
        let slowest_command = |rank| {
            let seconds = at(rank).filter_map(|row| Some(row.command_line?.seconds));
            seconds.fold(f64::NAN, f64::max)
        };
        let Some(worst) = at(top).max_by(|a, b| a.library.seconds.total_cmp(&b.library.seconds))
        else {
            continue;
        };
        let smaller =
            rows.iter().find(|row| row.rank + 1 == top && row.job.input == worst.job.input);
        let exponent = |of: fn(Timing) -> f64| {
            let growth = smaller.filter(|_| !worst.is_capped).map(|smaller| {
                let sizes = worst.job.sizes[top] as f64 / worst.job.sizes[smaller.rank] as f64;
                (of(worst.library) / of(smaller.library)).log(sizes)
            });
            Cell::fixed(growth.unwrap_or(f64::NAN), 1)
        };
        let capped = at(top).filter(|row| row.is_capped).count();
        table.row([
            subject.into(),
            Cell::fixed(if top > 0 { 1e3 * slowest_command(0) } else { f64::NAN }, 1),
            worst.job.input.as_str().into(),
            worst.job.sizes[top].into(),
            Cell::fixed(worst.library.seconds, 2),
            exponent(|timing| timing.seconds),
            Cell::fixed(worst.library.megabytes(), 0),
            exponent(Timing::megabytes),
            Cell::fixed(slowest_command(top), 2),
            (capped > 0).then(|| format!("{capped} of {}", at(top).count())).into(),
        ]);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::super::jobs;
    use super::*;

    #[test]
    fn growth_is_the_exponent_of_the_slowest_input() {
        let jobs =
            Vec::from_iter(jobs::all().into_iter().filter(|j| j.subject == "solve/sarsa/tour"));
        let row = |job: usize, rank, seconds| {
            let library = Timing { seconds, peak_bytes: 5_000_000 };
            Row { job: &jobs[job], rank, is_capped: false, library, command_line: None }
        };
        let rows = [row(0, 1, 0.1), row(0, 2, 1.0), row(1, 1, 0.03), row(1, 2, 3.0)];
        assert!(
            worst_cases(&rows).csv().contains("solve/sarsa/tour,,clustered,1000,3.00,2.0,5,0.0,,")
        );
    }
}
