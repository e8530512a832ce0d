//! What a pack holds, and where.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use fourfive_store::StudyFile;
use fourfive_study::{IdError, ParticipantId};

use super::{
    archive::Entry,
    program::{Program, System},
};
use crate::packed::{
    BUNDLE_PROGRAMS, BUNDLE_RESOURCES, DATA_FOLDER, PROGRAM, STUDY_FILE, STUDY_FOLDER,
    data_folder_in_documents,
};

/// What a participant double-clicks.
pub(super) fn icon(system: System, study: &str) -> String {
    match system {
        System::Windows => format!("{PROGRAM}.exe"),
        System::MacOs => format!("{study}.app"),
        System::Linux => PROGRAM.to_owned(),
    }
}

/// Every file of the pack, in a folder with the study's name.
pub(super) fn entries<'a>(file: &StudyFile, program: &'a Program) -> Result<Vec<Entry<'a>>> {
    let (name, system) = (&file.study.name, program.system);
    let icon = icon(system, name);
    let plain = |path: &str, bytes: Vec<u8>| Entry {
        path: format!("{name}/{path}"),
        bytes: bytes.into(),
        executable: false,
    };
    let mut entries = vec![plain("README.txt", readme(system, name).into())];
    let (program_path, study_folder) = if system == System::MacOs {
        let list = include_str!("Info.plist")
            .replace("{name}", name)
            .replace("{identifier}", &name.replace('_', "-"))
            .replace("{program}", PROGRAM);
        entries.push(plain(&format!("{icon}/Contents/Info.plist"), list.into()));
        (
            format!("{icon}/{BUNDLE_PROGRAMS}/{PROGRAM}"),
            format!("{icon}/{BUNDLE_RESOURCES}/{STUDY_FOLDER}"),
        )
    } else {
        (icon, STUDY_FOLDER.to_owned())
    };
    entries.push(Entry {
        path: format!("{name}/{program_path}"),
        bytes: Cow::Borrowed(&program.bytes),
        executable: true,
    });
    let (text, named) = file.for_participants()?;
    entries.push(plain(&format!("{study_folder}/{STUDY_FILE}"), text));
    for (path, bytes) in named {
        ensure!(
            system != System::Windows || path.split('/').all(suits_windows),
            "Windows allows no file called {path:?}; rename it, also in the study"
        );
        entries.push(plain(&format!("{study_folder}/{path}"), bytes));
    }
    for (licence, text) in &program.licences {
        entries.push(plain(&format!("licences/{licence}"), text.clone()));
    }
    Ok(entries)
}

fn suits_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    !matches!(stem.parse::<ParticipantId>(), Err(IdError::Reserved(_)))
        && !name.contains(|c: char| c.is_control() || "<>\"|?*".contains(c))
        && !name.ends_with(['.', ' '])
}

fn readme(system: System, study: &str) -> String {
    let documents = data_folder_in_documents(study);
    let documents = format!("\"{documents}\" in your documents or home folder");
    let data = match system {
        System::MacOs => documents,
        _ => format!("\"{DATA_FOLDER}\" beside the program or, failing that, in\n{documents}"),
    };
    let hurdle = match system {
        System::Windows => {
            "If Windows says that it has protected your PC, choose \"More info\", then \"Run anyway\"."
        }
        System::MacOs => {
            "If macOS will not open it, go to System Settings, Privacy & Security, and choose\n   \
             \"Open Anyway\". If it asks for your Documents folder, allow that: the data goes there."
        }
        System::Linux => "If your file manager asks, choose to run it as a program.",
    };
    include_str!("README.txt")
        .replace("{icon}", &icon(system, study))
        .replace("{hurdle}", hurdle)
        .replace("{data}", &data)
}
