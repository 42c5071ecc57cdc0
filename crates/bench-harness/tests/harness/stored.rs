//! Folders of format version 1, which must keep opening. Never regenerate them.
//!
//! `format-1` is of the tests' own method. `release-0.1.0` holds a config of built-in methods, and
//! what that release's `tourlab sweep` wrote for it.

use std::path::Path;

use crate::support::{Bench, TABLES, contents};

fn stored(name: &str) -> Bench {
    let bench = Bench::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/harness").join(name);
    for (name, bytes) in contents(&folder) {
        bench.write(&format!("old/{name}"), bytes);
    }
    bench
}

#[test]
fn it_gives_the_same_tables_and_report() {
    let bench = stored("format-1");
    bench.report(&["old"]);
    for name in TABLES {
        assert_eq!(bench.read(&format!("report/{name}")), bench.read(&format!("old/{name}")));
    }
    insta::assert_snapshot!(bench.read("report/report.md"));
}

#[test]
fn its_config_still_gives_its_seeds_and_hashes() {
    let bench = stored("format-1");
    let manifest: serde_json::Value =
        serde_json::from_str(&bench.read("old/manifest.json")).unwrap();
    bench.run(manifest["config"].as_str().unwrap(), "new").unwrap();
    assert_eq!(bench.records("new"), bench.records("old"));
    let both = bench.open(&["old", "new"]).unwrap();
    assert_eq!(both.planned(), both.recorded());
}

#[test]
fn a_folder_of_the_first_release_reports_whole() {
    let bench = stored("release-0.1.0");
    let records = bench.open(&["old"]).unwrap();
    assert_eq!((records.planned(), records.recorded(), records.failed()), (12, 12, 0));
    bench.report(&["old"]);
    for name in TABLES {
        assert_eq!(bench.read(&format!("report/{name}")), bench.read(&format!("old/{name}")));
    }
    assert!(bench.read("report/report.md").contains("microlp"));
}

#[test]
fn a_config_of_the_first_release_runs_with_the_default_in_place_of_microlp() {
    let bench = stored("release-0.1.0");
    let config = bench.read("old/study.toml");
    assert!(bench.sweep(&config).unwrap().warnings().concat().contains("microlp"));
    assert_eq!(bench.run(&config, "new").unwrap().failed, 0);

    let [old, new] = ["old", "new"].map(|folder| bench.rows(&format!("{folder}/runs.csv")));
    assert_eq!(old.len(), new.len());
    let registry = tourlab::Registry::default();
    for (old, new) in old.iter().zip(&new) {
        for column in ["run", "instance", "budget", "method", "seed", "status", "prize"] {
            assert_eq!(old[column], new[column]);
        }
        let parameters = registry.get(&new["method"]).unwrap().parameters();
        if let Some(backend) = parameters.iter().find(|parameter| parameter.name == "backend") {
            assert_eq!(
                (&*old["backend"], &new["backend"]),
                ("microlp", &backend.default.to_string())
            );
        }
    }
}
