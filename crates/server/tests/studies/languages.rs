use fourfive_protocol::StudyOffer;
use fourfive_study::{Language, Translation};

use crate::site::{STUDY, Site};

#[test]
fn a_translation_and_its_font_are_served_apart_from_the_study() {
    let site = Site::new(&format!("language = 'zh'\n{STUDY}"));
    assert!(site.get(&StudyOffer::route("s")).text().is_ascii());
    let answer = site.get(&StudyOffer::language_route(Language::Chinese));
    let translation: Translation = serde_json::from_slice(&answer.body).unwrap();
    assert_eq!(translation.texts["continue"], "继续");
    let font = translation.font.unwrap();
    let file = site.get(&StudyOffer::file_route(&font.sha256));
    assert!(font.filled(file.body).is_some());
    assert_eq!(site.get("api/v1/languages/xx").status, 404);
}
