//! A study's language, theme and palette.

use std::collections::BTreeSet;

use fourfive_study::{Language, Mistake, Palette, Study, Text, Texts, Theme};

fn parse(top: &str) -> Result<Study, Mistake> {
    let file = format!("name = 's'\n{top}\n[[condition]]\nname = 'a'\n[[step]]\ntype = 'games'");
    Study::parse(file.as_bytes(), &|_| unreachable!()).map(|loaded| loaded.study)
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    let opened = text.split('{').skip(1);
    opened.filter_map(|rest| rest.split('}').next()).collect()
}

#[test]
fn each_translation_has_every_text_with_its_placeholders_and_no_other() {
    let english = Texts::default();
    for language in &Language::ALL[1..] {
        let mut texts = language.translation().unwrap().texts.clone();
        for &text in Text::ALL {
            let place = format!("{} in languages/{}.toml", text.key(), language.code());
            let translated = texts.remove(text.key());
            let translated = translated.unwrap_or_else(|| panic!("add {place}"));
            let wanted = placeholders(english.get(text));
            assert_eq!(placeholders(&translated), wanted, "{place}");
        }
        assert!(texts.is_empty(), "{language:?} also has {texts:?}");
    }
}

#[test]
fn a_studys_own_text_comes_before_its_languages_also_when_read_back_from_a_log() {
    let study = parse("language = 'de'\ntheme = 'light'\ntext = { back = 'Retour' }").unwrap();
    let json = serde_json::to_string(&study).unwrap();
    let logged: Study = serde_json::from_str(&json).unwrap();
    assert_eq!(logged.hash(), study.hash());
    assert_eq!(logged.appearance.theme, Theme::Light);
    assert_eq!(logged.texts.get(Text::Back), "Retour");
    assert_eq!(logged.texts.get(Text::Continue), "Weiter");
    let said = logged.describe_presentation().join(" ");
    assert!(said.contains("light theme") && said.contains("German, model-translated"));
    assert!(said.contains("but for 1 in the researchers' wording"));
}

#[test]
fn a_better_translation_changes_no_hash_and_english_stands_in_for_a_missing_text() {
    let mut study = parse("language = 'zh'").unwrap();
    let hash = study.hash();
    let mut later = (**Language::Chinese.translation().unwrap()).clone();
    later.texts = [("continue".into(), "下一步".into())].into();
    later.font = None;
    study.texts.fetched = Some(later.into());
    assert_eq!(study.texts.get(Text::Continue), "下一步");
    assert_eq!(study.texts.get(Text::Back), "Back");
    assert_eq!(study.hash(), hash);
}

#[test]
fn only_a_choice_other_than_the_default_is_part_of_the_hash() {
    let hash = |top| parse(top).unwrap().hash();
    let defaults = "theme = 'dark'\npalette = 'standard'\nlanguage = 'en'";
    assert_eq!(hash(defaults), hash(""));
    assert!(parse(defaults).unwrap().describe_presentation().is_empty());
    let others = [
        "",
        "theme = 'light'",
        "palette = 'colour-blind'",
        "language = 'fr'",
    ];
    assert_eq!(BTreeSet::from(others.map(hash)).len(), others.len());
    let palette = parse(others[2]).unwrap().appearance.palette;
    assert_eq!(palette, Palette::ColourBlind);
}

#[test]
fn an_unknown_theme_palette_or_language_is_refused_at_its_line() {
    for (top, advice) in [
        ("theme = 'lihgt'", "light"),
        ("palette = 'color-blind'", "colour-blind"),
        ("language = 'italian'", "zh"),
    ] {
        let mistake = parse(top).unwrap_err();
        assert_eq!(mistake.line, 2);
        assert!(mistake.cause.contains(advice), "{mistake}");
    }
}
