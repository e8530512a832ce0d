//! A study's files. Browsers fetch sounds and videos in ranges, as they play them.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use fourfive_protocol::Refusal;
use fourfive_study::media_type;
use http_range_header::parse_range_header;

use super::{Studies, request::Refused};

pub(super) async fn file(
    State(studies): State<Arc<Studies>>,
    Path(sha256): Path<String>,
    request: HeaderMap,
) -> Result<Response, Refused> {
    let bytes = studies.catalogue.file(&sha256).ok_or(Refusal::NotFound)?;
    let kind = media_type(&bytes).unwrap_or("application/octet-stream");
    let headers = [
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::ACCEPT_RANGES, "bytes"),
        (header::CONTENT_TYPE, kind),
    ];
    let asked = request.get(header::RANGE).and_then(|it| it.to_str().ok());
    let size = bytes.len();
    let ranges = asked.map(|asked| parse_range_header(asked)?.validate(size as u64));
    Ok(match ranges.as_ref().map(|ranges| ranges.as_deref()) {
        Some(Ok([range])) if *range.end() < size as u64 && !range.is_empty() => {
            let (first, last) = (*range.start() as usize, *range.end() as usize);
            let part = [(
                header::CONTENT_RANGE,
                format!("bytes {first}-{last}/{size}"),
            )];
            let body = bytes.slice(first..=last);
            (StatusCode::PARTIAL_CONTENT, headers, part, body).into_response()
        }
        Some(Err(_)) => {
            let whole = [(header::CONTENT_RANGE, format!("bytes */{size}"))];
            (StatusCode::RANGE_NOT_SATISFIABLE, whole).into_response()
        }
        _ => (headers, bytes).into_response(),
    })
}
