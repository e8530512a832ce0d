//! The logs as a zip of the lab's folders, and the report on them.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
    sync::Arc,
};

use axum::{
    body::Body,
    extract::{Query, State},
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use fourfive_analysis::{Options, Report};
use fourfive_store::Collection;
use fourfive_study::ParticipantId;
use futures_util::stream;
use serde::Deserialize;
use tokio::{sync::mpsc, task::spawn_blocking};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Admin, Problem, sign_in::Researcher};
use crate::{
    database::Database,
    studies::{Log, LogReader, Participant},
};

#[derive(Deserialize)]
pub(super) struct DownloadQuery {
    study: String,
    /// Without one, everybody.
    participant: Option<ParticipantId>,
}

/// A participant's logs at one moment, between two chunks.
type Folder = (Participant, Vec<Log>);

impl DownloadQuery {
    async fn folders(&self, database: &Database) -> Result<Vec<Folder>, Problem> {
        let (study, id) = (self.study.clone(), self.participant.clone());
        let folders = database.read(move |connection| {
            let participants = match id {
                Some(id) => Vec::from_iter(Participant::find(connection, &study, id.as_str())?),
                None => Participant::all(connection, &study)?,
            };
            let folder = |p: Participant| Log::of(connection, p.key).map(|logs| (p, logs));
            participants.into_iter().rev().map(folder).collect()
        });
        let folders: Vec<Folder> = folders.await?;
        if folders.iter().all(|(_, logs)| logs.is_empty()) {
            return Err(Problem::new(
                StatusCode::NOT_FOUND,
                "There are no logs yet.",
            ));
        }
        Ok(folders)
    }

    /// Safe in a header and as a file's name once [`folders`](Self::folders) has found the study.
    fn zip_name(&self) -> String {
        let id = self.participant.as_ref();
        format!("{}.zip", id.map_or(&*self.study, ParticipantId::as_str))
    }
}

pub(super) async fn data(
    State(admin): State<Arc<Admin>>,
    _: Researcher,
    Query(wanted): Query<DownloadQuery>,
) -> Result<Response, Problem> {
    let database = admin.studies.database.clone();
    let folders = wanted.folders(&database).await?;
    let (sender, mut pieces) = mpsc::channel(4);
    spawn_blocking(move || {
        if let Err(error) = pack(&database, &folders, Pipe(&sender)) {
            tracing::warn!("a download was broken off: {error}");
            // This drops the connection, so that nobody takes a part for the whole.
            let _ = sender.blocking_send(Err(error));
        }
    });
    let disposition = format!("attachment; filename=\"{}\"", wanted.zip_name());
    let headers = [
        (header::CONTENT_TYPE, "application/zip".to_owned()),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    let body = Body::from_stream(stream::poll_fn(move |cx| pieces.poll_recv(cx)));
    Ok((headers, body).into_response())
}

pub(super) async fn report(
    State(admin): State<Arc<Admin>>,
    _: Researcher,
    Query(wanted): Query<DownloadQuery>,
) -> Result<Html<String>, Problem> {
    let scratch = admin.scratch.clone().lock_owned().await;
    let database = admin.studies.database.clone();
    let folders = wanted.folders(&database).await?;
    let page = spawn_blocking(move || {
        let page = write_report(&database, &folders, &scratch, &wanted.zip_name());
        clear(&scratch).and(page)
    });
    let page = page.await.map_err(io::Error::other).flatten();
    page.map(Html).map_err(Problem::internal)
}

fn write_report(
    database: &Database,
    folders: &[Folder],
    scratch: &Path,
    name: &str,
) -> io::Result<String> {
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(scratch)?;
    let zip = scratch.join(name);
    pack(database, folders, File::create(&zip)?)?;
    let collection = Collection::scan(&zip).map_err(io::Error::other)?;
    // Logs are named as in the download, and not by where the server keeps things.
    let place = scratch.join("").display().to_string();
    Ok(Report::new(&collection, Options::default(), || {})
        .html()
        .replace(&place, ""))
}

/// Removes the report's copy of the logs.
pub(super) fn clear(scratch: &Path) -> io::Result<()> {
    match fs::remove_dir_all(scratch) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

fn pack(database: &Database, folders: &[Folder], out: impl Write) -> io::Result<()> {
    let mut zip = ZipWriter::new_stream(BufWriter::with_capacity(64 << 10, out));
    for (participant, logs) in folders {
        let options = SimpleFileOptions::default()
            .compression_level(Some(3))
            .last_modified_time(zip_time(participant.seen).unwrap_or_default());
        for log in logs {
            zip.start_file(format!("{}/{}", participant.id, log.name), options)?;
            io::copy(&mut LogReader::new(database, log), &mut zip)?;
        }
    }
    zip.finish()?.flush()
}

fn zip_time(seconds: i64) -> Option<zip::DateTime> {
    let at = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds).ok()?);
    let [month, day, hour, minute, second] =
        [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(i8::cast_unsigned);
    let year = at.year().cast_unsigned();
    zip::DateTime::from_date_and_time(year, month, day, hour, minute, second).ok()
}

/// Writes no faster than the download goes.
struct Pipe<'a>(&'a mpsc::Sender<io::Result<Vec<u8>>>);

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(Ok(bytes.to_vec()));
        sent.map(|()| bytes.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
