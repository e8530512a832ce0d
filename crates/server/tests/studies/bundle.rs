use std::fs;

use fourfive_server::{Config, Server};

use crate::site::Site;

#[test]
fn a_bundle_is_served_compressed_revalidated_and_closed_to_third_parties() {
    let mut site = Site::stopped();
    let web = site.folder.path().join("web");
    fs::create_dir(&web).unwrap();
    for name in ["index.html", "a.wasm", "a.wasm.gz", "a.wasm.br"] {
        fs::write(web.join(name), name).unwrap();
    }
    site.restart_with(|config| config.web = Some(web));
    let page = site.get("?study=s&code=1");
    assert_eq!(page.text(), "index.html");
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'none'") && policy.contains("'wasm-unsafe-eval'"));
    assert!(!policy.contains("http") && !policy.contains('*'));

    let accepted = ("accept-encoding", "gzip, br");
    let module = site.ask("a.wasm", &[accepted], None);
    let headers = ["content-type", "content-encoding", "cache-control", "vary"];
    let expected = ["application/wasm", "br", "no-cache", "accept-encoding"];
    assert_eq!(headers.map(|name| module.header(name)), expected);
    assert_eq!(module.text(), "a.wasm.br");
    let cached = ("if-none-match", module.header("etag"));
    assert_eq!(site.ask("a.wasm", &[accepted, cached], None).status, 304);
    for outside in ["../data/admin-token", "%2e%2e/data/admin-token"] {
        assert_eq!(site.get(outside).status, 404);
    }
}

#[test]
fn without_a_bundle_the_server_is_healthy_and_says_how_to_get_one() {
    let mut site = Site::stopped();
    site.restart_with(|_| {});
    assert!(site.get("").text().contains("cargo xtask web"));
    assert_eq!(site.get("healthz").text(), "ok\n");
}

#[test]
fn a_folder_that_is_no_bundle_or_would_publish_the_data_is_refused() {
    let site = Site::stopped();
    let refusal = || {
        let mut config = Config::new(site.data());
        config.web = Some(site.folder.path().to_owned());
        Server::start(config).err().unwrap().to_string()
    };
    assert!(refusal().contains("holds no index.html"));
    fs::write(site.folder.path().join("index.html"), "").unwrap();
    assert!(refusal().contains("the data folder is inside"));
}
