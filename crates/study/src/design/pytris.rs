use std::time::Duration;

use fourfive_blocks::{Bindings, DealerSpec, Rules, Speed};

use super::{Condition, Games, Order, Page, Question, Questionnaire, Show, Step, Study, Texts};

impl Study {
    /// The Pytris protocol: ten timed games, two under each of five dealers.
    pub fn pytris() -> Self {
        let mut rules = Rules::classic();
        rules.previews = 0;
        rules.time_limit = Some(Duration::from_mins(5));
        let [start, step, min] = [400, 5, 75].map(Duration::from_millis);
        rules.speed = Speed::PerLine { start, step, min };
        let condition = |dealer: DealerSpec| Condition {
            name: dealer.name().to_owned(),
            rules: rules.clone(),
            dealer,
            keys: Bindings::classic(),
            show: Show::default(),
        };
        let conditions: Vec<_> = DealerSpec::presets().into_iter().map(condition).collect();
        let page = |title: &str, text: &str| Page {
            title: title.into(),
            text: text.into(),
            show_keys: true,
        };
        let rating = |id: &str, text: &str, low: &str, high: &str| Question {
            id: id.into(),
            text: text.into(),
            points: 7,
            low: low.into(),
            high: high.into(),
        };
        let welcome = page(
            "Welcome",
            "Move and turn the falling pieces to fill whole rows. A full row disappears.\n\n\
             You will play {games} games. Each ends when the pile reaches the top, or after five \
             minutes. Then come two short questions and a break for as long as you like.",
        );
        let rest = page(
            "Take a break",
            "Next is game {game} of {games}. It ends when the pile reaches the top, or after five \
             minutes. Go on whenever you are ready.",
        );
        let questions = vec![
            rating(
                "difficulty",
                "How difficult was this game?",
                "Very easy",
                "Very difficult",
            ),
            rating(
                "fun",
                "How much fun was this game?",
                "No fun at all",
                "A lot of fun",
            ),
        ];
        let games = Games {
            conditions: conditions
                .iter()
                .map(|condition| condition.name.clone())
                .collect(),
            repeats: 2,
            order: Order::Random,
            after_each: vec![Step::Questionnaire(Questionnaire {
                title: "About that game".into(),
                questions,
            })],
            between: vec![Step::Break(rest)],
        };
        Self {
            name: "pytris".into(),
            seed: 2014,
            conditions,
            steps: vec![Step::Instructions(welcome), Step::Games(games)],
            texts: Texts::default(),
        }
    }
}
