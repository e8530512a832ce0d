//! Many findings together: as a table on the page, as CSV, and in the methods.

use super::finding::{Finding, Tested, effect, interval, statistic};
use crate::{
    column::Value,
    figure::PageTable,
    rows::{Dialect, Rows},
    words::listed,
};

const COLUMNS: [&str; 12] = [
    "measure",
    "test",
    "term",
    "statistic",
    "df1",
    "df2",
    "p",
    "p_adjusted",
    "effect",
    "effect_low",
    "effect_high",
    "n",
];

fn tests(finding: &Finding) -> impl Iterator<Item = &Tested> {
    finding.tested.iter().chain(&finding.by_ranks)
}

pub(crate) fn csv<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let mut rows = Rows::new(Dialect::Csv);
    rows.row(|row| COLUMNS.into_iter().for_each(|name| row.cell(name.into())));
    for finding in findings {
        for Tested { test, p_adjusted } in tests(finding) {
            let cells: [Value; COLUMNS.len()] = [
                (&finding.measure).into(),
                test.method.name().into(),
                (&finding.term).into(),
                test.statistic.into(),
                test.df1.into(),
                test.df2.into(),
                test.p.into(),
                (*p_adjusted).into(),
                test.effect.value.into(),
                test.effect.low.into(),
                test.effect.high.into(),
                test.n.into(),
            ];
            rows.row(|row| cells.into_iter().for_each(|cell| row.cell(cell)));
        }
    }
    String::from_utf8_lossy(rows.bytes()).into_owned()
}

pub(crate) fn page_table(findings: &[Finding]) -> PageTable {
    let by_ranks = findings.iter().any(|finding| finding.by_ranks.is_some());
    let mut head = vec!["Measure", "Term", "Test", "Effect [95% CI]", "p"];
    head.extend(by_ranks.then_some("By ranks"));
    head.push("n");
    // A cell has no subscripts.
    let plain = |symbol: &str| symbol.replace("r_rm", "r").replace('_', "");
    let row = |finding: &Finding| {
        let mut row = vec![finding.measure.clone(), finding.term.clone()];
        match &finding.tested {
            Ok(tested @ Tested { test, .. }) => {
                row.push(statistic(test, plain).replace(' ', "\u{a0}"));
                row.push(format!("{} {}", effect(test, plain), interval(test)));
                row.push(tested.p());
                row.extend(by_ranks.then(|| finding.by_ranks.map_or("–".into(), |one| one.p())));
                row.push(match finding.left_out {
                    0 => test.n.to_string(),
                    more => format!("{} of {}", test.n, test.n + more),
                });
            }
            Err(why) => row.push(why.clone()),
        }
        row
    };
    PageTable {
        rows: findings.iter().map(row).collect(),
        head,
        labels: 3,
        remarks: 0,
    }
}

/// The sentences that name the tests which gave `findings`.
pub(crate) fn methods<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let all: Vec<_> = findings.flat_map(tests).collect();
    let mut titles = Vec::new();
    for title in all.iter().map(|tested| tested.test.method.title()) {
        if !titles.contains(&title) {
            titles.push(title);
        }
    }
    if titles.is_empty() {
        return "The data allowed no test.".into();
    }
    let mut text = format!(
        "We used these tests at α = .05, two-sided where they have sides: {}. A comparison \
         included only participants with a value in each of its cells.",
        listed(&titles)
    );
    if all.iter().any(|tested| tested.test.epsilon.is_some()) {
        text += " Degrees of freedom within participants have the Greenhouse-Geisser correction.";
    }
    if all.iter().any(|tested| tested.p_adjusted.is_some()) {
        text += " Holm's correction was applied to each family of contrasts, and not across \
            exploratory measures.";
    }
    text
}
