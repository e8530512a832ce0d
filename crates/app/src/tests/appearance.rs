//! Themes and palettes, as a player chooses them and a study fixes them.

use std::fs;

use eframe::egui::{self, Theme::Light};
use fourfive_study::{Appearance, Language, Palette, Study, Theme};
use tempfile::TempDir;

use super::{audit::audit, bench::Bench};
use crate::{
    GomokuOptions, Start, StudyOptions,
    look::{palette, theme},
};

fn study(top: &str, data: &TempDir) -> Start {
    let file = format!(
        "name = 's'\n{top}\n[[condition]]\nname = 'a'\n\
         [[step]]\ntype = 'consent'\ntext = '…'\n[[step]]\ntype = 'games'"
    );
    let loaded = Study::parse(file.as_bytes(), &|_| unreachable!()).unwrap();
    Start::Study(StudyOptions {
        study: loaded.study,
        participant: "P1".parse().ok(),
        data: Some(data.path().into()),
        ..StudyOptions::default()
    })
}

fn menu(mut home: Bench) -> Bench {
    home.tap("KeyA");
    home
}

#[test]
fn a_players_colours_are_kept_for_every_game_and_never_reach_a_study() {
    let chosen = Appearance {
        theme: Theme::Light,
        palette: Palette::ColourBlind,
    };
    let home = TempDir::new().unwrap();
    let mut bench = Bench::open_in(home.path(), Start::Home);
    bench.click("Appearance");
    bench.tap("ArrowRight ArrowDown Enter Escape Digit1");
    assert_eq!((&*bench.title(), palette::appearance()), ("Blocks", chosen));
    drop(bench);

    let mut bench = Bench::open_in(home.path(), Start::Home);
    bench.tap("Digit3");
    assert_eq!(palette::appearance(), Appearance::default());
    bench.tap("Escape");
    assert_eq!(palette::appearance(), chosen);

    let data = TempDir::new().unwrap();
    let _study = Bench::open_in(home.path(), study("theme = 'light'", &data));
    assert_eq!(palette::appearance().theme, Theme::Light);
    assert_eq!(palette::appearance().palette, Palette::Standard);

    let gomoku = Bench::open_in(home.path(), Start::Gomoku(GomokuOptions::default()));
    assert_eq!(palette::appearance(), chosen);
    assert_eq!(gomoku.harness.ctx.theme(), Light);
}

#[test]
fn colours_that_cannot_be_saved_last_for_the_run_and_a_damaged_file_is_named() {
    let mut bench = menu(Bench::open(Start::Home));
    bench.tap("Enter");
    assert!(bench.shows("Nothing is saved"));
    bench.tap("Escape");
    assert_eq!(palette::appearance().theme, Theme::Light);

    let home = TempDir::new().unwrap();
    fs::write(home.path().join("appearance.toml"), "theme = 'pink'").unwrap();
    assert!(menu(Bench::open_in(home.path(), Start::Home)).shows("appearance.toml:1"));
}

#[test]
fn the_menu_suits_a_small_window_keys_and_a_screen_reader() {
    audit("Theme", || menu(Bench::open(Start::Home)));
}

#[test]
fn the_apps_fonts_have_every_translation_and_only_chinese_loads_another() {
    for language in &Language::ALL[1..] {
        let data = TempDir::new().unwrap();
        let top = format!("language = '{}'", language.code());
        let mut bench = Bench::open(study(&top, &data));
        bench.harness.run_steps(4);
        let texts = &language.translation().unwrap().texts;
        assert!(bench.shows(&texts["consent_accept"]), "{language:?}");
        let has = |c| {
            let ask =
                |fonts: &mut egui::epaint::FontsView<'_>| fonts.has_glyph(&theme::bold(19.0), c);
            bench.harness.ctx.fonts_mut(ask)
        };
        let all = texts.values().flat_map(|text| text.chars());
        let missing: String = all.filter(|&c| !c.is_whitespace() && !has(c)).collect();
        assert_eq!(missing, "");
        assert_eq!(has('鑫'), *language == Language::Chinese);
    }
}
