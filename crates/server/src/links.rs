use fourfive_study::{Outcome, Study};
use url::Url;

use crate::{studies::Participant, token::Token};

/// The links to one study.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StudyLinks {
    /// The study's name.
    pub name: String,
    /// The link at which the page asks for an ID, unless the study needs more from its link.
    pub plain: Option<String>,
    /// For a study that names its own parameters: the site that it is for, and the link with that
    /// site's placeholders.
    pub recruiting: Option<(&'static str, String)>,
    /// The link for trial runs, which take no slot and work while the study is closed.
    pub pilot: String,
}

impl StudyLinks {
    pub(crate) fn new(base: &Url, study: &Study, token: &Token) -> Self {
        let (online, plain) = (&study.online, format!("{base}?study={}", study.name));
        let captured = || online.capture.iter().filter(|name| **name != online.id);
        let filled = |placeholder: fn(&str) -> String| {
            let names = [&online.id].into_iter().chain(captured());
            let pairs = names.map(|name| format!("&{name}={}", placeholder(name)));
            plain.clone() + pairs.collect::<String>().as_str()
        };
        let recruiting = if online.id.eq_ignore_ascii_case("PROLIFIC_PID") {
            let link = filled(|name| format!("{{{{%{}%}}}}", name.to_ascii_uppercase()));
            Some(("Prolific", link))
        } else if ends_at_sona(study) {
            let others: String = captured().map(|name| format!("&{name}=%VALUE%")).collect();
            Some((
                "SONA",
                format!("{plain}&{}=%SURVEY_CODE%{others}", online.id),
            ))
        } else if online.id != "participant" || captured().count() > 0 {
            let link = filled(|name| format!("%{}%", name.to_ascii_uppercase()));
            Some(("To fill in", link))
        } else {
            None
        };
        let trial: String = captured().map(|name| format!("&{name}=pilot")).collect();
        Self {
            name: study.name.clone(),
            pilot: format!("{plain}&pilot={}{trial}", token.pilot_key(&study.name)),
            plain: online.read_link::<&str, &str>([]).is_ok().then_some(plain),
            recruiting,
        }
    }
}

/// The one-time link with which another browser goes on, while the participant's ID is released.
pub(crate) fn release_link(
    base: &Url,
    study: &Study,
    participant: &Participant,
    token: &Token,
) -> Option<String> {
    let key = token.release_key(participant.release_nonce.as_ref()?);
    let query = participant.keyed_query(study, token, &key);
    Some(format!("{base}?{query}"))
}

fn ends_at_sona(study: &Study) -> bool {
    let end = |id| study.online.end_url(Outcome::Completed, &id, &[].into());
    let end = "1".parse().ok().and_then(end);
    end.is_some_and(|url| url.contains(".sona-systems."))
}
