//! The module that the page loads: the app. `cargo xtask web` builds it.

fn main() {
    #[cfg(target_arch = "wasm32")]
    fourfive_app::run_in_page();
}
