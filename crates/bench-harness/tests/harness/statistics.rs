//! The statistics against SciPy's, which `scipy_answers.py` prints.

use bench_harness::stats::{self, Bootstrap, Estimate};

#[test]
fn values_and_intervals_agree_with_scipy() {
    let answers: serde_json::Value =
        serde_json::from_str(include_str!("scipy-answers.json")).unwrap();
    let [ours, theirs]: [Vec<Vec<f64>>; 2] =
        ["ours", "theirs"].map(|name| serde_json::from_value(answers[name].clone()).unwrap());
    let threshold = answers["threshold"].as_f64().unwrap();
    let pairs: Vec<[&[f64]; 2]> = ours.iter().zip(&theirs).map(|(a, b)| [&a[..], &b[..]]).collect();

    let bootstrap = Bootstrap { resamples: 20_000, ..Bootstrap::default() };
    let estimates = [
        ("mean", bootstrap.stratified(&ours, stats::mean)),
        ("median", bootstrap.stratified(&ours, stats::median)),
        ("iqm", bootstrap.stratified(&ours, stats::interquartile_mean)),
        ("decile", bootstrap.stratified(&ours, |sample| stats::quantile(sample, 0.9))),
        ("share", bootstrap.stratified(&ours, |sample| stats::share_within(sample, threshold))),
        ("share", bootstrap.profile(&ours, &[threshold])[0]),
        ("improvement", bootstrap.improvement(&pairs)),
    ];
    for (name, Estimate { value, low, high }) in estimates {
        let scipy: [f64; 3] = serde_json::from_value(answers[name].clone()).unwrap();
        assert!((value - scipy[0]).abs() < 1e-12, "{name}: {value} against {scipy:?}");
        // The two draw different resamples. A 90% interval would be off by 8% of the width.
        let error = (low - scipy[1]).abs().max((high - scipy[2]).abs()) / (scipy[2] - scipy[1]);
        assert!(error < 0.02, "{name}: [{low}, {high}] against {scipy:?}");
    }
}

#[test]
fn small_samples_have_the_textbook_values() {
    assert_eq!(stats::median(&[4.0, 1.0, 3.0, 2.0]), 2.5);
    assert_eq!(stats::interquartile_mean(&[1.0, 2.0, 6.0]), 3.0);
    assert_eq!(stats::interquartile_mean(&[f64::INFINITY, 2.0, 1.0, 6.0]), 4.0);
    assert_eq!(stats::probability_lower(&[1.0, 2.0], &[2.0, 3.0]), 0.875);
    assert!(
        [stats::mean, stats::median, stats::interquartile_mean].iter().all(|f| f(&[]).is_nan())
    );
    let singles = [vec![1.0], vec![5.0]];
    assert_eq!(Bootstrap::default().stratified(&singles, stats::mean), Estimate::from(3.0));
}
