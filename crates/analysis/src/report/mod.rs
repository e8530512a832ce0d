//! One self-contained page: results per condition, data quality and methods.

mod estimate;
mod figure;
mod game;
mod gomoku;
mod methods;
mod person;
mod play;
mod plot;
mod quality;
mod ratings;
mod sample;

use askama::Template;
use fourfive_store::Collection;
use rayon::prelude::*;

use self::{
    figure::Figure,
    person::{Person, Role},
    quality::Quality,
    sample::Sample,
};

/// What a collection of logs shows.
#[derive(Template)]
#[template(path = "report.html")]
pub struct Report {
    title: String,
    /// What a reader must know before any number.
    banners: Vec<String>,
    parts: Vec<Part>,
    quality: Quality,
}

/// The results of one [`Sample`].
struct Part {
    heading: String,
    figures: Vec<Figure>,
    methods: String,
}

impl Report {
    /// Reads and verifies every sitting on all cores, calling `progress` after each.
    pub fn new(collection: &Collection, progress: impl Fn() + Sync) -> Self {
        let sittings = collection.sittings.par_iter();
        let people: Vec<_> = sittings.map(Person::read).inspect(|_| progress()).collect();
        let samples = Sample::split(&people);
        let part = |(index, sample): (usize, &Sample)| {
            let figures = play::figures(&sample.blocks())
                .into_iter()
                .chain(gomoku::figures(&sample.gomoku()))
                .chain(ratings::figures(sample));
            Part {
                heading: sample.heading(),
                figures: figures.map(|figure| figure.in_part(index + 1)).collect(),
                methods: methods::paragraph(sample),
            }
        };
        Self {
            title: samples.first().map_or("Study", Sample::name).to_owned(),
            banners: banners(collection, &samples, &people),
            parts: samples.iter().enumerate().map(part).collect(),
            quality: Quality::new(collection, &people, &samples),
        }
    }

    /// The page.
    pub fn html(&self) -> String {
        self.render().expect("the page is only written to memory")
    }

    /// The logs that failed verification and are left out, each as `FILE:LINE: cause`.
    pub fn damaged(&self) -> &[String] {
        &self.quality.damaged
    }

    /// What stands at the top of the page, such as that its data come from bots.
    pub fn banners(&self) -> &[String] {
        &self.banners
    }
}

fn banners(collection: &Collection, samples: &[Sample], people: &[Person]) -> Vec<String> {
    let analysed = || samples.iter().flat_map(|sample| &sample.people);
    let banners = [
        (
            samples.is_empty(),
            "There is nothing to analyse: no session has a game or an answer that counts.",
        ),
        (
            samples
                .iter()
                .any(|sample| *sample.role != Role::Participant),
            "Trial data: these results come from bots or pilots, not from participants. \
             They are left out as soon as the data hold a participant.",
        ),
        (
            samples.iter().any(|sample| sample.hash != samples[0].hash),
            "The data come from studies that differ in their settings. Each has its own results; \
             nothing is pooled.",
        ),
        (
            analysed().any(|person| person.sitting.id_clash),
            "Some sessions share an ID. Each counts as a participant of its own; \
             see Data quality, and check that they are different people.",
        ),
        (
            people.iter().any(|person| !person.faults.is_empty()),
            "Some logs failed verification and are left out; see Data quality.",
        ),
        (
            !collection.problems.is_empty(),
            "Some files are missing, unreadable or at odds with others; see Data quality.",
        ),
    ];
    let raised = banners.into_iter().filter(|(raised, _)| *raised);
    raised.map(|(_, text)| text.to_owned()).collect()
}

/// `1 game`, `2 games`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
