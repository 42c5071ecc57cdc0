//! What each kind of race measures on an instance, and how it sums up.

use anyhow::{Context, Result};
use bench_harness::stats::{maximum, mean, median, minimum};
use bench_harness::{Cell, Table, fixed};
use serde::Deserialize;

use super::Race;
use super::cases::Case;
use super::entrants::{Entrants, Orders, Showing};

/// Below this many seconds, starting a process outweighs what it does.
const CLOCK_FLOOR: f64 = 0.002;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// CPU seconds to the best known value.
    Optimum,
    /// The gap in half of the peers' time.
    HalfTime,
    /// The gap at the time limit.
    Gap,
    /// CPU seconds to a proof.
    Proof,
    /// CPU nanoseconds for a step of Q-learning.
    Learning,
    /// Seconds on the clock for a method whose answer threads do not change.
    Threads,
}

/// One entrant's figure on each instance, NaN where it has none. Less is better.
struct Column {
    entrant: String,
    figures: Vec<f64>,
}

/// Holds a race, telling of each instance as it ends, and returns its table and its verdict.
pub fn hold(race: &Race, cases: &[Case], entrants: &Entrants<'_>) -> Result<(Table, String)> {
    let names = match race.measure {
        Measure::Threads => vec!["two threads".to_owned(), "one thread".to_owned()],
        _ => [&["tourlab".to_owned()], &race.peers[..], &race.published[..]].concat(),
    };
    let mut columns: Vec<Column> =
        names.iter().map(|name| Column { entrant: name.clone(), figures: Vec::new() }).collect();
    let header = ["instance", "best known"].into_iter().chain(names.iter().map(String::as_str));
    let mut table = Table::new(header);
    for case in cases {
        let figures = Heat { race, case, entrants }.figures().with_context(|| case.name.clone())?;
        eprintln!("{:32} {figures:9.3?}", case.name);
        let cells = figures.iter().map(|&figure| Cell::fixed(figure, 3));
        table.row([case.name.as_str().into(), case.best.into()].into_iter().chain(cells));
        columns.iter_mut().zip(figures).for_each(|(column, figure)| column.figures.push(figure));
    }
    Ok((table, verdict(race, &columns)))
}

/// A race on one instance.
struct Heat<'a> {
    race: &'a Race,
    case: &'a Case,
    entrants: &'a Entrants<'a>,
}

impl Heat<'_> {
    fn figures(&self) -> Result<Vec<f64>> {
        let Self { race, case, entrants } = self;
        let search = |seconds: f64| format!("--method search --time-limit {seconds}");
        let gap = |run: &Showing| case.gap(run.value);
        // A run that fails to arrive costs twice the limit.
        let time = |run: &Showing, arrived: bool| match arrived {
            true => run.cpu_seconds.max(CLOCK_FLOOR),
            false => 2.0 * race.seconds,
        };
        let mut figures = match race.measure {
            Measure::Optimum => {
                let flags = format!("{} --target {}", search(race.seconds), case.best);
                self.compare(&flags, median, |run| time(run, gap(run) <= 0.0))
            }
            Measure::HalfTime => self.compare(&search(race.seconds / 2.0), mean, gap),
            Measure::Gap => self.compare(&search(race.seconds), mean, gap),
            Measure::Proof => {
                let mut flags = format!("--method exact --time-limit {}", race.seconds);
                flags
                    .extend(race.backend.iter().map(|backend| format!(" --set backend={backend}")));
                self.compare(&flags, median, |run| time(run, run.is_proved))
            }
            Measure::Learning => {
                let rule =
                    "--method q-learning --reward r3 --epsilon linear --alpha 0.01 --gamma 0.3";
                let steps = (self.episodes() * case.problem.size()) as f64;
                let flags = format!("{rule} --episodes {}", self.episodes());
                self.compare(&flags, median, |run| 1e9 * run.cpu_seconds / steps)
            }
            Measure::Threads => {
                let wall = |threads: usize, seed: u64| {
                    let method = race.method.as_deref().unwrap_or("search");
                    let flags = format!("--method {method} --threads {threads} --seed {seed}");
                    Ok(entrants.tourlab(case, &flags)?.wall_seconds)
                };
                [2, 1]
                    .map(|threads| self.over_seeds(median, |seed| wall(threads, seed)))
                    .into_iter()
                    .collect()
            }
        }?;
        figures
            .extend(race.published.iter().map(|name| case.published_gap(name).unwrap_or(f64::NAN)));
        Ok(figures)
    }

    /// Enough to outweigh reading the file.
    fn episodes(&self) -> usize {
        (5_000_000 / self.case.problem.size()).max(10_000)
    }

    /// Runs `tourlab` with these flags and then each peer, on one thread each.
    fn compare(
        &self,
        flags: &str,
        centre: fn(&[f64]) -> f64,
        figure: impl Fn(&Showing) -> f64,
    ) -> Result<Vec<f64>> {
        let Self { race, case, entrants } = self;
        let ours = self.over_seeds(centre, |seed| {
            Ok(figure(&entrants.tourlab(case, &format!("{flags} --threads 1 --seed {seed}"))?))
        });
        let peers = race.peers.iter().map(|peer| {
            self.over_seeds(centre, |seed| {
                let seconds = race.peer_seconds.unwrap_or(race.seconds);
                let orders = Orders { seconds, seed, episodes: self.episodes() };
                Ok(figure(&entrants.peer(peer, case, orders)?))
            })
        });
        std::iter::once(ours).chain(peers).collect()
    }

    fn over_seeds(
        &self,
        centre: fn(&[f64]) -> f64,
        run: impl Fn(u64) -> Result<f64>,
    ) -> Result<f64> {
        Ok(centre(&(1..=self.race.seeds).map(run).collect::<Result<Vec<_>>>()?))
    }
}

fn verdict(race: &Race, columns: &[Column]) -> String {
    let (ours, rivals, seconds) = (&columns[0].figures, &columns[1..], race.seconds);
    let count = ours.len();
    let best_rival =
        |at: usize| minimum(&rivals.iter().map(|rival| rival.figures[at]).collect::<Vec<_>>());
    let speed_up = || {
        let ratios: Vec<f64> = (0..count).map(|at| best_rival(at) / ours[at]).collect();
        let typical = mean(&ratios.iter().map(|ratio| ratio.ln()).collect::<Vec<_>>()).exp();
        let (worst, losses) =
            (minimum(&ratios), ratios.iter().filter(|&&ratio| ratio < 1.0).count());
        format!(
            "{typical:.2} times as fast (geometric mean; worst {worst:.2}; slower on {losses} of {count})."
        )
    };
    let wins = || (0..count).filter(|&at| ours[at] <= best_rival(at) + 1e-9).count();
    let limits = format!("A miss in {seconds} s counts as {} s.", 2.0 * seconds);
    match race.measure {
        Measure::Optimum => format!("CPU seconds to the optimum: {} {limits}", speed_up()),
        Measure::Learning => format!("CPU nanoseconds a step: {}", speed_up()),
        Measure::Threads => format!("Seconds to the same route: {}", speed_up()),
        Measure::Proof => {
            let proved = ours.iter().filter(|&&time| time < 2.0 * seconds).count();
            let against = if rivals.is_empty() { String::new() } else { speed_up() + " " };
            format!("CPU seconds to a proof: {against}Proved {proved} of {count}. {limits}")
        }
        Measure::HalfTime => {
            let wins = wins();
            format!(
                "Percent gap, with half of the peer's {seconds} s: as good or better on {wins} of {count}."
            )
        }
        Measure::Gap => {
            let means = columns.iter().map(|Column { entrant, figures }| {
                let known: Vec<f64> = figures.iter().copied().filter(|gap| !gap.is_nan()).collect();
                format!("{entrant} {} over {}", fixed(mean(&known), 3), known.len())
            });
            let (means, worst) = (means.collect::<Vec<_>>().join(", "), fixed(maximum(ours), 3));
            let against = race.peer_seconds.map_or_else(String::new, |seconds| {
                format!(" As good as the peers in {seconds} s on {} of {count}.", wins())
            });
            let published = rivals[race.peers.len()..].iter().map(|rival| margin(ours, rival));
            let published: String = published.collect();
            format!(
                "Percent gap in {seconds} s. Means: {means}. The worst of tourlab is {worst}.{against}{published}"
            )
        }
    }
}

/// How our prizes compare with a rival's own, whatever the best known ones are.
fn margin(gaps: &[f64], rival: &Column) -> String {
    let pairs = gaps.iter().zip(&rival.figures).filter(|(_, theirs)| !theirs.is_nan());
    let gains: Vec<f64> =
        pairs.map(|(ours, theirs)| 100.0 * (theirs - ours) / (100.0 - theirs)).collect();
    let [better, worse] =
        [1.0, -1.0].map(|sign| gains.iter().filter(|&gain| sign * gain > 1e-9).count());
    format!(
        " Against {}: {}% more prize (median {}%); better on {better}, worse on {worse}.",
        rival.entrant,
        fixed(mean(&gains), 3),
        fixed(median(&gains), 3)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_is_a_share_of_the_rivals_prize() {
        // Of a best known 100: 120, 90, 100 and 7, against 80, 100, 100 and none.
        let rival = Column { entrant: "hga".into(), figures: vec![20.0, 0.0, 0.0, f64::NAN] };
        assert_eq!(
            margin(&[-20.0, 10.0, 0.0, 93.0], &rival),
            " Against hga: 13.333% more prize (median 0.000%); better on 1, worse on 1."
        );
    }
}
