//! The first paper: three learners on TSPLIB.

mod claims;
mod figures;
mod instance;
mod printed;
mod records;
mod score;
mod tables;
mod textbook;
mod timings;
mod trials;

use anyhow::Result;
use bench_harness::stats::Bootstrap;
use bench_harness::{Run, Sweep};

use self::instance::Instance;
use self::printed::Printed;
use self::score::{BEST_AVERAGE, SHORTEST};
use self::tables::Comparison;
use self::trials::{Factor, OUTLIER, Trial, Trials};
use super::{Study, verdict};

pub fn reproduce(study: &mut Study) -> Result<()> {
    let printed = Printed::read()?;
    let (sweep, grid) = train(study, "tsp.toml")?;
    let instances = Instance::all(&sweep, &printed)?;
    let grid = Trial::all(grid, &instances)?;
    let others = Trial::all(train(study, "tsp-textbook.toml")?.1, &instances)?;
    let (grid, others) = (Trials::of(&grid), Trials::of(&others));

    let mut bootstrap = Bootstrap::default();
    if study.is_quick {
        bootstrap.resamples = 50;
    }
    let shortest = Comparison::new(&grid, SHORTEST, &printed.table_2, &printed.table_3)?;
    let average = Comparison::new(&grid, BEST_AVERAGE, &printed.table_4, &printed.table_5)?;
    let claims = claims::on_tours(&grid, bootstrap);
    let table_1 = tables::instances(&instances, &printed);

    let files = &mut study.files;
    files.add("runs.csv", records::runs(&grid).csv());
    files.add("textbook-runs.csv", records::runs(&others).csv());
    files.add("best-tours.csv", records::best_tours(&grid).csv());
    files.add("table-1.csv", table_1.csv());
    files.add("table-2.csv", shortest.lengths().csv());
    files.add("table-3.csv", shortest.settings().csv());
    files.add("table-4.csv", average.lengths().csv());
    files.add("table-5.csv", average.settings().csv());
    files.add("figure-1.svg", figures::schedules(&grid));
    files.add("figure-2.svg", figures::ranges(&shortest));
    files.add("learning-curves.svg", figures::curves_by_instance(&grid));
    files.add("learning-curves-by-setting.svg", figures::curves_by_setting(&grid));
    files.add("best-tours.svg", figures::best_tours(&grid));
    timings::add(files, &grid, &printed, bootstrap)?;

    let page = format!(
        include_str!("page.md"),
        runs = grid.len(),
        episodes = grid.first().episodes(),
        shortest_error = shortest.mean_error(),
        average_error = average.mean_error(),
        beat_nearest = average.beat_nearest(),
        pairs = average.usual_rows().count(),
        shortest_gap = SHORTEST.of(&grid.without(Factor::Instance, OUTLIER), |trial| trial.gap()),
        verdicts = verdict::summary(&claims).markdown(),
        evidence = verdict::evidence(&claims).markdown(),
        resamples = bootstrap.resamples,
        margin = claims::SMALL_GAP,
        table_1 = table_1.markdown(),
        tables_2_and_3 = shortest.in_full(None).markdown(),
        tables_4_and_5 = average.in_full(Some(bootstrap)).markdown(),
        results = tables::errors_by_result(&shortest, &average).markdown(),
        textbook = textbook::summary(&grid, &others, bootstrap).markdown(),
        textbook_by_instance = textbook::by_instance(&grid, &others).markdown(),
    );
    files.add("README.md", page);
    Ok(())
}

fn train(study: &Study, config: &str) -> Result<(Sweep, Vec<Run>)> {
    let mut config = study.config(config)?;
    if study.is_quick {
        config = config.with_repeats_at_most(1).with_setting("episodes", 30);
    }
    study.run(&config, |run| {
        run.route = None;
        let unused = run.stages.iter_mut().filter(|(name, _)| name != "last");
        unused.for_each(|(_, route)| route.stops = Vec::new());
    })
}
