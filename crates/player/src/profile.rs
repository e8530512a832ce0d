use std::sync::Arc;

use fourfive_blocks::{Bindings, Brain, RuleSet, Rules};
use fourfive_study::{DealerChoice, ScriptSource};

use crate::{Best, Bests, Choice, PartialChoice, PlayerFiles, Progress, Settings};

/// Another program to play against.
#[derive(Clone)]
pub struct OtherBot {
    /// What starts it.
    pub command: String,
    /// Starts it for a game. The brain tells the given function why it gives up, if it does.
    #[expect(clippy::type_complexity, reason = "it is named only here")]
    pub launch: Arc<dyn Fn(Box<dyn Fn(String) + Send>) -> Box<dyn Brain> + Send + Sync>,
}

/// The player's choices and bests in Blocks, as this run knows them.
pub struct Profile {
    /// Where they are saved.
    pub files: PlayerFiles,
    /// With every change of this run, saved or not.
    pub settings: Settings,
    /// With every best of this run, saved or not.
    pub bests: Bests,
    /// False while their file is damaged or out of reach.
    pub bests_were_read: bool,
    /// With every result of this run, saved or not.
    pub progress: Progress,
    /// What was saved, under what the command line asked for.
    pub choice: Choice,
    /// The computer's level in versus, likewise.
    pub versus_level: u8,
    /// Of every game, if the command line gives one.
    pub seed: Option<u64>,
    /// Deals every game in place of the chosen dealer, if the command line gives one.
    pub script: Option<ScriptSource>,
    /// Plays versus in place of the computer, if the command line gives one.
    pub other_bot: Option<OtherBot>,
    /// Whether this run makes no sound.
    pub muted: bool,
}

impl Profile {
    /// Reads the files. The command line's `flags` override the saved choice of game.
    pub fn open(files: PlayerFiles, flags: &PartialChoice, seed: Option<u64>) -> Self {
        let (settings, bests) = (files.settings(), files.bests());
        Self {
            choice: Choice::default().with(&settings.game).with(flags),
            versus_level: settings.level(),
            progress: files.progress(),
            other_bot: None,
            files,
            settings,
            bests_were_read: bests.is_some(),
            bests: bests.unwrap_or_default(),
            seed,
            script: None,
            muted: false,
        }
    }

    /// The rules of the chosen game, with the player's handling.
    pub fn rules(&self) -> Rules {
        self.settings.rules(&self.choice)
    }

    /// What deals the chosen game.
    pub fn dealer(&self) -> DealerChoice {
        match &self.script {
            Some(script) => script.clone().into(),
            None => self.choice.dealer.0.clone().into(),
        }
    }

    /// The best in the chosen game. A script has none, since it may change between games.
    pub fn best(&self) -> Option<&Best> {
        self.bests
            .of(&self.choice)
            .filter(|_| self.script.is_none())
    }

    /// The keys of the actions that the rules allow.
    pub fn keys(&self) -> Bindings {
        self.keys_for(self.choice.rules, &self.rules())
    }

    /// The same for another game than the chosen one.
    pub fn keys_for(&self, set: RuleSet, rules: &Rules) -> Bindings {
        let (keys, buttons) = (self.settings.keys.of(set), self.settings.buttons.of(set));
        (keys.iter().chain(buttons.iter()))
            .filter(|(_, action)| rules.allows(*action))
            .collect()
    }

    /// Changes the settings, here and in their file.
    pub fn edit(&mut self, edit: impl Fn(&mut Settings) + Send + 'static) {
        edit(&mut self.settings);
        self.files.edit_settings(edit);
    }

    /// Changes the choice of game. Only the change is saved, not the command line's part.
    pub fn choose(&mut self, change: PartialChoice) {
        self.choice = self.choice.clone().with(&change);
        self.edit(move |settings| settings.game.add(&change));
    }

    /// Takes in the settings that another window has saved. The choice of game stays this one's.
    pub fn refresh_settings(&mut self) {
        if let Some(saved) = self.files.newer_settings() {
            self.settings = saved;
        }
    }

    /// Takes in the bests that have been saved meanwhile, by this run or another.
    pub fn refresh_bests(&mut self) {
        let saved = self.files.bests();
        self.bests_were_read = saved.is_some();
        if let Some(saved) = saved {
            let known = std::mem::replace(&mut self.bests, saved);
            known
                .all
                .into_iter()
                .for_each(|best| self.bests.offer(best));
        }
    }
}
