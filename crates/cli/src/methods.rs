//! `tourlab methods`, and the methods' names for the other commands' arguments.

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser};
use tourlab::{Feature, Method, Registry};

use crate::terminal::{self, BOLD, field, table};

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::default);

/// Takes a method's name, and lists them all in help and completions.
pub fn names() -> PossibleValuesParser {
    let described =
        |method: &'static dyn Method| PossibleValue::new(method.name()).help(method.summary());
    PossibleValuesParser::new(REGISTRY.methods().map(described))
}

#[derive(clap::Args)]
pub struct MethodsArgs {
    /// The method to describe
    #[arg(value_parser = names(), ignore_case = true, hide_possible_values = true)]
    name: Option<String>,
}

pub fn run(arguments: &MethodsArgs) -> anyhow::Result<ExitCode> {
    terminal::print(&match &arguments.name {
        Some(name) => description(REGISTRY.get(name)?),
        None => overview(),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn purpose(method: &dyn Method) -> &'static str {
    match [Feature::Tour, Feature::Budget].map(|feature| method.honours(feature)) {
        [true, true] => "both",
        [true, false] => "tours",
        [false, _] => "budgets",
    }
}

fn overview() -> String {
    let row = |method: &dyn Method| {
        let most = method.max_stops().to_string();
        vec![method.name().into(), purpose(method).into(), most, method.summary().into()]
    };
    let rows: Vec<_> = REGISTRY.methods().map(row).collect();
    table(&["method", "for", "most stops", "is"], &["method", "for", "is"], &rows)
}

fn description(method: &dyn Method) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n", method.name(), method.summary());
    text += &field("for", purpose(method).replace("both", "tours and budgets"));
    text += &field("stops", format_args!("at most {}", method.max_stops()));
    for parameter in method.parameters() {
        let (name, default) = (&parameter.name, &parameter.default);
        text += &format!("\n  {BOLD}--set {name}={default}{BOLD:#}\n");
        text += &format!("      {}\n      ({})\n", parameter.help, parameter.domain);
    }
    text
}
