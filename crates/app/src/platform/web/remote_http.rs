//! Requests to the server that the page came from.

use std::time::Duration;

use fourfive_protocol::Failure;
use js_sys::{Promise, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, Response};

use super::dom::window;

/// A connection that has silently died is given up after this many milliseconds.
const TIMEOUT: u32 = 15_000;
/// The slowest upload that is waited for, in bytes per millisecond.
const SLOWEST: usize = 8;

pub(super) async fn sleep(time: Duration) {
    let promise = Promise::new(&mut |resolve, _| {
        let millis = time.as_millis() as i32;
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, millis);
    });
    let _ = JsFuture::from(promise).await;
}

pub(super) async fn get<T: DeserializeOwned>(route: &str) -> Result<T, Failure> {
    let (status, body) = fetch(route, &RequestInit::new()).await?;
    Failure::read(status, &body)
}

pub(super) async fn get_bytes(route: &str) -> Result<Vec<u8>, Failure> {
    match fetch(route, &RequestInit::new()).await? {
        (200, body) => Ok(body),
        (status, body) => Failure::read(status, &body),
    }
}

pub(super) async fn post<T: DeserializeOwned>(
    route: &str,
    message: &impl Serialize,
) -> Result<T, Failure> {
    let json = serde_json::to_string(message).expect("messages hold only what JSON can");
    let request = RequestInit::new();
    request.set_method("POST");
    if let Ok(headers) = Headers::new()
        && headers.set("Content-Type", "application/json").is_ok()
    {
        request.set_headers(&headers);
    }
    request.set_body(&json.as_str().into());
    let patience = TIMEOUT + (json.len() / SLOWEST) as u32;
    request.set_signal(Some(&AbortSignal::timeout_with_u32(patience)));
    let (status, body) = fetch(route, &request).await?;
    Failure::read(status, &body)
}

async fn fetch(route: &str, request: &RequestInit) -> Result<(u16, Vec<u8>), Failure> {
    let exchange = async {
        let response = window().fetch_with_str_and_init(route, request);
        let response: Response = JsFuture::from(response).await?.unchecked_into();
        let body = JsFuture::from(response.array_buffer()?).await?;
        Ok::<_, JsValue>((response.status(), Uint8Array::new(&body).to_vec()))
    };
    exchange.await.map_err(|_| Failure::Passing)
}
