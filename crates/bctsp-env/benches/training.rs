//! The engine against the tests' plain loop, which makes the very same moves.

#[path = "../tests/agents/plain.rs"]
mod plain;
#[path = "../tests/agents/scatter.rs"]
mod scatter;

use std::time::Duration;

use bctsp_env::{Config, Rule, train};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use tour_model::{BudgetForm, Limits};

fn training(criterion: &mut Criterion) {
    let cases = [
        ("code", Rule::AuthorsCode, 48, 4_000),
        ("code", Rule::AuthorsCode, 200, 1_000),
        ("code", Rule::AuthorsCode, 2_000, 100),
        ("later-paper", Rule::LaterPaper, 48, 4_000),
    ];
    for (name, rule, stops, episodes) in cases {
        let form = BudgetForm::new(&scatter::scatter(stops, 0.6, 0).build().unwrap()).unwrap();
        let config = Config { episodes, ..Config::of(rule) };
        let engine = || train(&form, &config, 0, &Limits::default()).unwrap();

        let mut group = criterion.benchmark_group(format!("{name}/{stops}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
        group.throughput(Throughput::Elements(engine().steps));
        group.bench_function("engine", |bencher| bencher.iter(engine));
        group.bench_function("plain", |bencher| bencher.iter(|| plain::train(&form, &config, 0)));
        group.finish();
    }
}

criterion_group!(benches, training);
criterion_main!(benches);
