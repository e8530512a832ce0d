//! Gives the Windows programs their icon and version.

fn main() {
    println!("cargo::rerun-if-changed=icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resource = winresource::WindowsResource::new();
    // The programs work without it, so a missing resource compiler does not stop an install.
    if let Err(error) = resource.set_icon("icon.ico").compile() {
        println!("cargo::warning=the programs get no icon: {error}");
    }
}
