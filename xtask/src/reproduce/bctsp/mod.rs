//! The poster: P-MARL and its rivals on the budgeted problem.

mod ablation;
mod agents;
mod authors;
mod claims;
mod comparison;
mod contender;
mod convergence;
mod experiments;
mod records;
mod timings;
mod trials;
mod tuning;

use anyhow::Result;

use self::experiments::{Experiments, Lab};
use super::{Files, Study, verdict};

/// The page of results on the authors' own file.
const AUTHORS_PAGE: &str = "authors.md";

pub fn reproduce(study: &mut Study) -> Result<()> {
    let mut lab = Lab::new(study, None);
    let experiments = lab.experiments()?;
    let ilp = lab.run("bctsp-ilp.toml", &[])?;
    let authors = study.capitals.as_deref().map(|file| Lab::new(study, Some(file)).experiments());

    match authors.transpose()? {
        Some(experiments) => study.files.add(AUTHORS_PAGE, authors::page(&experiments)?),
        None => study.files.spare(AUTHORS_PAGE),
    }
    timings::add(&mut study.files, &experiments, &ilp);
    add_results(&mut study.files, &experiments)
}

fn add_results(files: &mut Files, experiments: &Experiments) -> Result<()> {
    let (all, team_sizes) = (experiments.comparison.trials(), experiments.agents.trials());
    let (tuning, variants) = (experiments.tuning(), ablation::variants(experiments));
    let [small, medium, large] = all.sizes();
    let claims = claims::on_routes(experiments);

    files.add("runs.csv", records::runs(experiments).csv());
    files.add("optima.csv", records::optima(&all).csv());
    files.add("48-cities.svg", comparison::figure(&[&large]));
    files.add("10-and-20-cities.svg", comparison::figure(&[&small, &medium]));
    files.add("agents.svg", agents::figure(&team_sizes));
    files.add("convergence.svg", convergence::figure(&all));
    files.add("tuning.svg", tuning.figure());
    files.add("ablation.svg", ablation::figure(&variants));
    files.add("routes.svg", comparison::maps(&large)?);

    let page = format!(
        include_str!("page.md"),
        runs = experiments.each().iter().map(|(_, batch)| batch.trials().len()).sum::<usize>(),
        headline = comparison::headline(&all),
        verdicts = verdict::summary(&claims).markdown(),
        evidence = verdict::evidence(&claims).markdown(),
        prizes_48 = comparison::prizes(&large).markdown(),
        distances_48 = comparison::distances(&large).markdown(),
        prizes_10 = comparison::prizes(&small).markdown(),
        distances_10 = comparison::distances(&small).markdown(),
        prizes_20 = comparison::prizes(&medium).markdown(),
        distances_20 = comparison::distances(&medium).markdown(),
        agents_answer = agents::answer(&team_sizes),
        equal_episodes = agents::table(&agents::at_equal_episodes(&team_sizes)).markdown(),
        equal_work = agents::table(&agents::at_equal_work(&team_sizes)).markdown(),
        convergence = convergence::table(&all).markdown(),
        tuning_answer = tuning.answer(),
        tuning = tuning.table().markdown(),
        effects = tuning.effects().markdown(),
        ablation_answer = ablation::answer(&variants),
        ablation = ablation::table(&variants).markdown(),
    );
    files.add("README.md", page);
    Ok(())
}
