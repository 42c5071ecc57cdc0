//! A claim, the intervals that test it, and the rule that turns them into a verdict.

use bench_harness::stats::Estimate;
use bench_harness::{Cell, Table};

/// What a claim says of a quantity.
#[derive(Clone, Copy)]
pub enum Expect {
    Negative,
    Positive,
    /// No further from 0 than this.
    Within(f64),
}

/// From the least favourable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Contradicted,
    NotShown,
    Supported,
}

pub struct Test {
    pub quantity: String,
    pub estimate: Estimate,
    pub expect: Expect,
}

pub struct Claim {
    pub text: &'static str,
    /// Where the paper makes it.
    pub place: &'static str,
    pub tests: Vec<Test>,
}

impl Expect {
    fn verdict(self, Estimate { low, high, .. }: Estimate) -> Verdict {
        let (is_inside, is_outside) = match self {
            Self::Negative => (high < 0.0, low > 0.0),
            Self::Positive => (low > 0.0, high < 0.0),
            Self::Within(margin) => (low.abs().max(high.abs()) <= margin, low.max(-high) > margin),
        };
        match (is_inside, is_outside) {
            (true, _) => Verdict::Supported,
            (_, true) => Verdict::Contradicted,
            _ => Verdict::NotShown,
        }
    }

    fn text(self) -> String {
        match self {
            Self::Negative => "below 0".into(),
            Self::Positive => "above 0".into(),
            Self::Within(0.0) => "0".into(),
            Self::Within(margin) => format!("within ±{margin}"),
        }
    }
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Contradicted => "contradicted",
            Self::NotShown => "not shown",
            Self::Supported => "supported",
        }
    }
}

impl Test {
    fn verdict(&self) -> Verdict {
        self.expect.verdict(self.estimate)
    }
}

/// A row for each claim, whose verdict is the worst of its tests'.
pub fn summary(claims: &[Claim]) -> Table {
    let mut table =
        Table::new(["", "The paper's claim", "Section", "Verdict", "Tests that support it"]);
    for (Claim { text, place, tests }, number) in claims.iter().zip(1_usize..) {
        let verdicts = || tests.iter().map(Test::verdict);
        let worst = Cell::from(verdicts().min().map(Verdict::name)).bold_if(true);
        let support = verdicts().filter(|&verdict| verdict == Verdict::Supported).count();
        let support = format!("{support} of {}", tests.len());
        table.row([number.into(), (*text).into(), (*place).into(), worst, support.into()]);
    }
    table
}

/// A row for each test.
pub fn evidence(claims: &[Claim]) -> Table {
    let mut table = Table::new(["Claim", "Quantity", "Claimed", "Found", "Verdict"]);
    for (claim, number) in claims.iter().zip(1_usize..) {
        for test in &claim.tests {
            table.row([
                number.into(),
                test.quantity.as_str().into(),
                test.expect.text().into(),
                Cell::estimate(test.estimate, 1),
                test.verdict().name().into(),
            ]);
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Contradicted, NotShown, Supported};
    use super::*;

    #[test]
    fn a_verdict_needs_the_whole_interval() {
        let verdicts = |expect: Expect| {
            [(-5.0, -3.0), (-3.0, 0.0), (-1.0, 1.0), (1.0, 3.0), (3.0, 5.0)]
                .map(|(low, high)| expect.verdict(Estimate { value: low, low, high }))
        };
        let (no, open, yes) = (Contradicted, NotShown, Supported);
        assert_eq!(verdicts(Expect::Negative), [yes, open, open, no, no]);
        assert_eq!(verdicts(Expect::Positive), [no, open, open, yes, yes]);
        assert_eq!(verdicts(Expect::Within(2.0)), [no, open, yes, open, no]);
    }
}
