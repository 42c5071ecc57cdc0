//! A folder of format version 1, which must keep opening. Never regenerate it.

use std::path::Path;

use crate::support::{Bench, TABLES, contents};

fn stored() -> Bench {
    let bench = Bench::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/harness/format-1");
    for (name, bytes) in contents(&folder) {
        bench.write(&format!("old/{name}"), bytes);
    }
    bench
}

#[test]
fn it_gives_the_same_tables_and_report() {
    let bench = stored();
    bench.report(&["old"]);
    for name in TABLES {
        assert_eq!(bench.read(&format!("report/{name}")), bench.read(&format!("old/{name}")));
    }
    insta::assert_snapshot!(bench.read("report/report.md"));
}

#[test]
fn its_config_still_gives_its_seeds_and_hashes() {
    let bench = stored();
    let manifest: serde_json::Value =
        serde_json::from_str(&bench.read("old/manifest.json")).unwrap();
    bench.run(manifest["config"].as_str().unwrap(), "new").unwrap();
    assert_eq!(bench.records("new"), bench.records("old"));
    let both = bench.open(&["old", "new"]).unwrap();
    assert_eq!(both.planned(), both.recorded());
}
