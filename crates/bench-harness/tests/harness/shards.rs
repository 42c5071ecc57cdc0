//! Shards: even in cost, and together the same as one plain run.

use bench_harness::{Control, Destination, Shard, Tally};

use crate::support::{Bench, STUDY, STUDY_RUNS, TOWNS, assert_refused};

fn run_shard(bench: &Bench, config: &str, shard: &str, done_in: &[&str]) -> Tally {
    let destination = Destination {
        folder: bench.path(&format!("all/{}", &shard[..1])),
        shard: shard.parse().unwrap(),
        done_in: done_in.iter().map(|name| bench.path(name)).collect(),
    };
    bench.sweep(config).unwrap().run_into(&destination, &Control::default()).unwrap()
}

#[test]
fn only_parts_from_one_to_the_count_are_shards() {
    for text in ["0/3", "4/3", "1/0", "1", "1/", "-1/3", "1/3/5", "1/100001"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
    assert_eq!("3/3".parse(), Shard::new(3, 3));
}

#[test]
fn three_shards_merge_into_the_records_of_one_run() {
    let bench = Bench::new();
    bench.run(STUDY, "plain").unwrap();
    let new = ["1/3", "2/3", "3/3"].map(|shard| run_shard(&bench, STUDY, shard, &[]).new);
    assert_eq!(new.iter().sum::<u64>(), STUDY_RUNS);
    for folders in [&["all/3", "all/1", "all/2"][..], &["all"], &["all", "plain", "all/1"]] {
        bench.report(folders);
        assert_eq!(bench.records("report"), bench.records("plain"));
    }
}

#[test]
fn shards_are_even_in_cost_rather_than_in_runs() {
    let bench = Bench::new();
    let config = "instances = [{ files = 'towns.csv' }]
        methods = [{ name = 'shuffle', repeats = 30, grid = { tries = [1, 4] } },
                   { name = 'rival', grid = { tries = [90, 60] } }]";
    for shard in ["1/3", "2/3", "3/3"] {
        run_shard(&bench, config, shard, &[]);
        let rows = bench.rows(&format!("all/{}/runs.csv", &shard[..1]));
        assert_eq!(rows.iter().map(|row| row["tries"].parse::<u64>().unwrap()).sum::<u64>(), 100);
    }
}

#[test]
fn a_shard_may_be_empty() {
    let bench = Bench::new();
    let config = "instances = [{ files = 'towns.csv' }]\nmethods = [{ name = 'shuffle' }]";
    assert_eq!(run_shard(&bench, config, "2/2", &[]), Tally::default());
    bench.report(&["all"]);
    assert!(bench.read("report/report.md").contains("0 recorded of 1 planned"));
}

#[test]
fn a_missing_shard_is_named_with_its_runs() {
    let bench = Bench::new();
    let done = run_shard(&bench, STUDY, "1/3", &[]).new + run_shard(&bench, STUDY, "3/3", &[]).new;
    let records = bench.open(&["all"]).unwrap();
    assert_eq!((records.planned(), records.recorded()), (STUDY_RUNS, done));
    assert_eq!(records.missing_shards(), [Shard::new(2, 3).unwrap()]);

    run_shard(&bench, STUDY, "2/3", &[]);
    let describe = |run: bench_harness::Run| {
        let (tries, key) = (run.setting("tries").unwrap(), &run.key);
        format!("shuffle tries={tries} on {}: repeat {}", key.case, key.repeat)
    };
    let second = bench.open(&["all/2"]).unwrap();
    let expected: Vec<String> = second.runs().map(Result::unwrap).map(describe).collect();
    assert_eq!(records.missing().map(|missing| missing.to_string()).collect::<Vec<_>>(), expected);
}

#[test]
fn widened_shards_skip_what_their_neighbours_have_done() {
    let bench = Bench::new();
    for shard in ["1/3", "2/3", "3/3"] {
        run_shard(&bench, STUDY, shard, &[]);
    }
    let wide = STUDY.replace("[1, 8]", "[5, 1, 8]");
    let new = ["1/2", "2/2"].map(|shard| run_shard(&bench, &wide, shard, &["all"]).new);
    assert_eq!(new.iter().sum::<u64>(), STUDY_RUNS / 2);
    bench.run(&wide, "plain").unwrap();
    bench.report(&["all"]);
    assert_eq!(bench.records("report"), bench.records("plain"));
}

#[test]
fn different_studies_merge_unless_they_disagree() {
    let bench = Bench::new();
    bench.run(STUDY, "ours").unwrap();
    let other =
        "instances = [{ generate = { shape = 'uniform', stops = 5 } }, { files = 'towns.csv' }]
        methods = [{ name = 'rival' }]
        references = { towns = 20 }";
    bench.run(other, "other").unwrap();
    let both = bench.open(&["ours", "other"]).unwrap();
    assert_eq!([both.planned(), both.recorded()], [STUDY_RUNS + 2; 2]);

    bench.run(&other.replace("20", "21"), "reference").unwrap();
    assert_refused(bench.open(&["other", "reference"]), "its reference for towns, from Ash is 21");
    bench.run(&format!("seed = 4\n{other}"), "seed").unwrap();
    assert_refused(bench.open(&["ours", "seed"]), "its seed is 4, not 0");

    bench.run(STUDY, "result").unwrap();
    let journal = bench.read("result/journal.jsonl").replacen("\"length\":", "\"length\":1", 1);
    bench.write("result/journal.jsonl", journal);
    assert_refused(bench.open(&["ours", "result"]), "a different result for shuffle");

    bench.write("towns.csv", TOWNS.replace("Fen", "Fenn"));
    bench.run(other, "instance").unwrap();
    assert_refused(bench.open(&["ours", "instance"]), "the instance towns has changed");
    bench.write("empty/notes.txt", "");
    assert_refused(bench.open(&["ours", "empty"]), "no sweep has been started here");
}
