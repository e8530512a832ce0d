//! Answers each line of JSON on standard input with a line of results, for `.ci/statistics.R`.

use std::error::Error;

use fourfive_statistics::*;
use serde_json::{Value, from_value, json};

type Answer = std::result::Result<Vec<Value>, Box<dyn Error>>;

fn estimate(estimate: Estimate) -> Value {
    json!({"effect": estimate.value, "effect_low": estimate.low, "effect_high": estimate.high})
}

fn row(test: Test) -> Value {
    let mut row = estimate(test.effect);
    row["test"] = json!(test.method.name());
    row["statistic"] = json!(test.statistic);
    row["df1"] = json!(test.df1);
    row["df2"] = json!(test.df2);
    row["p"] = json!(test.p);
    row["n"] = json!(test.n);
    row
}

fn terms(terms: Vec<Term>) -> Answer {
    terms.into_iter().map(|term| Ok(row(term.test?))).collect()
}

/// A request is a function's name followed by its arguments.
fn answer(request: &Value) -> Answer {
    let list = |index: usize| from_value::<Vec<f64>>(request[index].clone());
    let table = || from_value::<Vec<Vec<f64>>>(request[1].clone());
    let design = || -> serde_json::Result<Design> {
        let (between, within, groups) = from_value(request[1].clone())?;
        Ok(Design {
            between,
            within,
            groups,
        })
    };
    let test = match request[0].as_str().unwrap_or_default() {
        "paired_t" => paired_t(&list(1)?, &list(2)?),
        "welch_t" => welch_t(&list(1)?, &list(2)?),
        "wilcoxon" => wilcoxon(&list(1)?, &list(2)?),
        "mann_whitney" => mann_whitney(&list(1)?, &list(2)?),
        "friedman" => friedman(&table()?),
        "kruskal_wallis" => kruskal_wallis(&table()?),
        "within_contrast" => within_contrast(&table()?, &list(2)?),
        "between_contrast" => between_contrast(&table()?, &list(2)?),
        "within_rank_contrast" => within_rank_contrast(&table()?, &list(2)?),
        "between_rank_contrast" => between_rank_contrast(&table()?, &list(2)?),
        "rm_correlation" => rm_correlation(&from_value::<Vec<_>>(request[1].clone())?),
        "anova" => return terms(anova(&design()?)?),
        "rank_anova" => return terms(rank_anova(&design()?)?),
        "holm" => return Ok(holm(&list(1)?).iter().map(|p| json!({"p": p})).collect()),
        "mean_interval" => return Ok(vec![estimate(mean_interval(&list(1)?)?)]),
        "cronbach_alpha" => return Ok(vec![estimate(cronbach_alpha(&table()?)?)]),
        "within_intervals" => {
            return Ok(within_intervals(&table()?)?
                .into_iter()
                .map(estimate)
                .collect());
        }
        "trend" => {
            let game = |&(condition, position, value): &(usize, f64, f64)| Game {
                condition,
                position,
                value,
            };
            let people: Vec<Vec<_>> = from_value(request[1].clone())?;
            let people: Vec<_> = people
                .iter()
                .map(|games| games.iter().map(game).collect())
                .collect();
            let found = trend(&people)?;
            return Ok(vec![row(found.test), estimate(found.slope)]);
        }
        other => return Err(format!("unknown function {other:?}").into()),
    };
    Ok(vec![row(test?)])
}

fn main() -> std::result::Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let rows = answer(&serde_json::from_str(&line?)?);
        println!(
            "{}",
            json!(rows.unwrap_or_else(|error| vec![json!({"test": error.to_string()})]))
        );
    }
    Ok(())
}
