//! Reading a browser's message within the limits, and refusing one.

use std::time::Duration;

use axum::{
    Json,
    body::{Body, HttpBody},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use fourfive_protocol::{Refusal, STUDY_PROTOCOL};
use futures_util::StreamExt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use super::limits;
use crate::database::{DatabaseError, Rollback};

const LONGEST_UPLOAD: Duration = Duration::from_secs(120);

/// A [`Refusal`] as an answer.
pub(super) struct Refused(Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<Refusal> for Rollback<Refusal> {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<DatabaseError> for Refused {
    fn from(error: DatabaseError) -> Self {
        tracing::error!("{error}");
        Self(busy("it cannot use its database"))
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        /// A page of another version may not know the refusal, but can show its words.
        #[derive(Serialize)]
        struct Explained {
            message: String,
            #[serde(flatten)]
            refusal: Refusal,
        }
        let Self(refusal) = self;
        let status = StatusCode::from_u16(refusal.status()).unwrap_or(StatusCode::BAD_REQUEST);
        let wait = matches!(refusal, Refusal::Busy { .. }).then_some([(header::RETRY_AFTER, "5")]);
        let message = refusal.to_string();
        (status, wait, Json(Explained { message, refusal })).into_response()
    }
}

/// Reads a message. Its bytes count against `buffers` until the permit is dropped.
pub(super) async fn read<T: DeserializeOwned>(
    body: Body,
    buffers: &Semaphore,
) -> Result<(T, SemaphorePermit<'_>), Refusal> {
    #[derive(Deserialize)]
    struct Versioned {
        protocol: u32,
    }
    let received = timeout(LONGEST_UPLOAD, receive(body, buffers)).await;
    let (bytes, permit) = received.map_err(|_| busy("the request took over two minutes"))??;
    if parse::<Versioned>(&bytes)?.protocol != STUDY_PROTOCOL {
        return Err(Refusal::Version);
    }
    Ok((parse(&bytes)?, permit))
}

async fn receive(
    body: Body,
    buffers: &Semaphore,
) -> Result<(Vec<u8>, SemaphorePermit<'_>), Refusal> {
    limits::REQUEST.allows(body.size_hint().lower())?;
    let reserve = |bytes: usize| {
        let permit = buffers.try_acquire_many(bytes as u32);
        permit.map_err(|_| busy("too much is being uploaded at once"))
    };
    let (mut bytes, mut permit) = (Vec::new(), reserve(0)?);
    let mut frames = body.into_data_stream();
    while let Some(frame) = frames.next().await {
        let frame = frame.map_err(|_| busy("the request was cut short"))?;
        limits::REQUEST.allows(bytes.len() + frame.len())?;
        permit.merge(reserve(frame.len())?);
        bytes.extend_from_slice(&frame);
    }
    Ok((bytes, permit))
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(bytes).map_err(malformed)
}

pub(super) fn malformed(cause: impl ToString) -> Refusal {
    Refusal::Malformed {
        cause: cause.to_string().chars().take(200).collect(),
    }
}

pub(super) fn busy(cause: &str) -> Refusal {
    Refusal::Busy {
        cause: cause.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use fourfive_protocol::Chunk;
    use futures_util::stream;

    use super::*;

    /// A body that does not state its length.
    fn body(bytes: usize) -> Body {
        Body::from_stream(stream::iter([Ok::<_, std::io::Error>(vec![0; bytes])]))
    }

    #[tokio::test]
    async fn uploads_under_way_hold_48_mib_and_each_gives_its_share_back() {
        let buffers = Semaphore::new(limits::BUFFERED_BYTES);
        let too_large = receive(body(Chunk::LARGEST_REQUEST + 1), &buffers).await;
        assert!(matches!(too_large, Err(Refusal::Limit { .. })));
        let mut under_way = Vec::new();
        for _ in 0..6 {
            under_way.push(
                receive(body(Chunk::LARGEST_REQUEST), &buffers)
                    .await
                    .unwrap(),
            );
        }
        let refused = receive(body(1), &buffers).await.err();
        assert_eq!(refused, Some(busy("too much is being uploaded at once")));
        under_way.pop();
        assert!(receive(body(1), &buffers).await.is_ok());
    }
}
