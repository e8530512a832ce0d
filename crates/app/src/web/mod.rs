//! The app in a web page.

mod browser;
mod clipboard;
mod engine;
mod files;
mod gamepads;
mod keyboard;
mod media;
mod page;
mod remote;
mod storage;
mod touch;

use eframe::{WebOptions, WebRunner, egui::Context};
use fourfive_protocol::RoomGame;
use wasm_bindgen::{JsCast, JsValue};

use self::page::Page;
use crate::{BlocksOptions, BlocksPage, GomokuOptions, Online, Start, look::theme, platform::dom};

/// Starts the app on the canvas of the bundle's page, and returns at once.
pub fn run_in_page() {
    std::panic::set_hook(Box::new(|panic| dom::report_failure(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = run().await {
            dom::report_failure(&dom::describe(&error));
        }
    });
}

/// The screen that the page's address asks for.
fn first_screen(ctx: &Context) -> Start {
    if let Some(link) = remote::study_of_page(ctx) {
        return Start::Link(link);
    }
    match fourfive_client::room_in_address() {
        None => Start::Home,
        Some(Ok(link)) if link.game == RoomGame::Blocks => Start::Blocks(BlocksOptions {
            page: Some(BlocksPage::Online(Online::Join(link))),
            ..BlocksOptions::default()
        }),
        Some(link) => Start::Gomoku(GomokuOptions {
            online: Some(link.map_or_else(Online::BadLink, Online::Join)),
            ..GomokuOptions::default()
        }),
    }
}

/// A function that has the app draw another frame.
fn waker(ctx: &Context) -> impl Fn() + use<> {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}

async fn run() -> Result<(), JsValue> {
    let canvas = dom::element("stage");
    dom::listen(&canvas, "webglcontextlost", |_: web_sys::Event| {
        dom::report_failure("The browser took the page's graphics away.");
    });
    let options = WebOptions {
        dithering: false,
        ..WebOptions::default()
    };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        // A first screen that cannot be made brings it back.
        dom::element("cover").set_hidden(true);
        Ok(Box::new(Page::new(ctx, first_screen(ctx))))
    });
    WebRunner::new()
        .start(canvas.clone().unchecked_into(), options, create)
        .await?;
    // In an iframe, keys go to the outer page until this one asks for them.
    dom::window().focus()?;
    canvas.focus()
}
