//! The static site, as the files of its folder.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{
    pages::{self, Host, Page},
    picture,
    web::Web,
};

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// As the server's, which a file server cannot be asked to send. A report, opened from a blob, has its styles inline.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
    img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'";
const SERVICE_WORKER: &str = "js/workers/service.js";
const ICON_SIZES: [u32; 2] = [192, 512];
/// Modules that scripts import only on the static site, and there at once.
const LOCAL_MODULES: [&str; 2] = ["js/local/transport.js", "js/local/app.js"];

/// `built` has the WebAssembly modules and the networks.
pub fn files(built: Files) -> Files {
    let mut assets: Files =
        Web::iter().filter_map(|path| Some((path.to_string(), Web::get(&path)?.data.into()))).collect();
    assets.extend(built.into_iter().map(|(name, bytes)| (format!("wasm/{name}"), bytes)));
    assets.extend(ICON_SIZES.map(|size| (icon_file(size), picture::app_icon(size))));
    // The pages have a part in it too, so that a change to any file is a new version.
    let version = version_of(&site(&assets, ""));
    let mut files = site(&assets, &version);

    let addresses: Vec<String> =
        files.keys().map(|path| format!("./{}", path.trim_end_matches("index.html"))).collect();
    let edition = format!("const EDITION = {};\n", json!({ "version": version, "addresses": addresses }));
    files.insert("service-worker.js".into(), [edition.as_bytes(), &assets[SERVICE_WORKER]].concat());
    files
}

fn version_of(files: &Files) -> String {
    let hash =
        files.iter().fold(Sha256::new(), |hash, (path, bytes)| hash.chain_update(path).chain_update(bytes));
    hex::encode(&hash.finalize()[..5])
}

fn site(assets: &Files, version: &str) -> Files {
    let [top, inner] = ["./", "../"].map(|root| Host::folder(version.into(), root.into()));
    // A worker writes these, since they depend on their query.
    let unwritten = |page| Page { body: Markup::default(), ..page };
    let rules =
        pages::ruleset_to_explain(Ok(Default::default())).map(|ruleset| pages::rules(&inner, &ruleset));
    let pages = [
        ("", pages::home(&top)),
        ("learn/", unwritten(pages::learn(&inner, Ok(Default::default())).expect("the courses are sound"))),
        ("puzzles/", pages::puzzles(&inner)),
        ("analysis/", pages::analysis(&inner)),
        ("editor/", pages::editor(&inner)),
        ("design/", pages::design(&inner)),
        ("rules/", unwritten(Page { title: "Rules".into(), ..rules.expect("there is a first game") })),
        ("game/", pages::game(None)),
        ("embed/", pages::embed(&inner)),
    ];
    let pages = pages.map(|(folder, page)| {
        let host = if folder.is_empty() { &top } else { &inner };
        (format!("{folder}index.html"), page.document(host, head(host, &page, assets)).into_bytes())
    });
    let assets = assets.iter().map(|(path, bytes)| (format!("assets/{version}/{path}"), bytes.clone()));
    assets.chain(pages).chain([("manifest.json".into(), manifest(&top))]).collect()
}

fn head(host: &Host, page: &Page, assets: &Files) -> Markup {
    let mut modules = BTreeSet::new();
    for module in page.modules().chain(LOCAL_MODULES.map(String::from)) {
        gather_imports(module, assets, &mut modules);
    }
    html! {
        meta http-equiv="content-security-policy" content=(POLICY);
        meta name="referrer" content="same-origin";
        link rel="manifest" href={ (host.page("/")) "manifest.json" };
        link rel="apple-touch-icon" href=(host.asset(&icon_file(ICON_SIZES[0])));
        link rel="preload" as="fetch" crossorigin href=(host.asset("wasm/site.wasm"));
        // Without these each level of imports costs a round trip, and the first move misses its 3 s on 4G.
        @for module in modules { link rel="modulepreload" href=(host.asset(&module)); }
    }
}

/// A module, and all that it imports before it runs.
fn gather_imports(module: String, assets: &Files, found: &mut BTreeSet<String>) {
    let source = String::from_utf8_lossy(&assets[&module]);
    if !found.insert(module.clone()) {
        return;
    }
    for line in source.lines() {
        let Some((_, relative)) = line.strip_suffix(".js\";").and_then(|line| line.rsplit_once(" from \""))
        else {
            continue;
        };
        let mut path: Vec<&str> = module.split('/').collect();
        path.truncate(path.len() - 1 - relative.matches("../").count());
        path.push(relative.trim_start_matches(['.', '/']));
        gather_imports(path.join("/") + ".js", assets, found);
    }
}

fn icon_file(size: u32) -> String {
    format!("icon-{size}.png")
}

fn manifest(host: &Host) -> Vec<u8> {
    let icon = |size| json!({ "src": host.asset(&icon_file(size)), "sizes": format!("{size}x{size}"), "type": "image/png", "purpose": "any maskable" });
    let manifest = json!({
        "name": "hpchess",
        "description": "Chess with hit points",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#efece6",
        "icons": ICON_SIZES.map(icon),
    });
    manifest.to_string().into()
}
