//! The manual, held to its own pages and to `--help`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let mut paths = ["README.md", "CONTRIBUTING.md", "docs"].map(|name| Path::new(ROOT).join(name)).to_vec();
    let mut pages = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

/// The lines outside a page's fenced blocks, and those inside.
fn prose_and_code(page: &Path) -> (Vec<String>, Vec<String>) {
    let mut is_prose = true;
    fs::read_to_string(page).unwrap().lines().map(String::from).partition(|line| {
        is_prose ^= line.starts_with("```");
        is_prose
    })
}

fn relative_links(page: &Path) -> Vec<String> {
    let prose = prose_and_code(page).0.join("\n");
    let links = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    links.filter(|link| !link.contains("://")).map(String::from).collect()
}

/// As GitHub makes them of headings.
fn anchors(page: &Path) -> Vec<String> {
    let is_kept = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    let anchor = |line: &String| line.replace(|c| !is_kept(c), "").trim().replace(' ', "-").to_lowercase();
    prose_and_code(page).0.iter().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in relative_links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|it| it == anchor) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = Path::new(ROOT).join("README.md");
    let listed: Vec<_> = relative_links(&readme).iter().map(|link| Path::new(ROOT).join(link)).collect();
    let missing: Vec<_> = pages().into_iter().filter(|page| !listed.contains(page)).collect();
    assert_eq!(missing, [readme]);
}

#[test]
fn the_table_of_commands_is_that_of_help() {
    let help = Folder::new().run("--help", "").out();
    let wanted: Vec<_> = (help.lines().skip_while(|&line| line != "Commands:").skip(1))
        .map(|line| line.split(" [alias").next().unwrap().trim().split_once(' ').unwrap())
        .take_while(|&(command, _)| command != "help")
        .map(|(command, about)| (command, about.trim()))
        .collect();
    let rows: Vec<_> = (include_str!("../../docs/commands.md").lines())
        .filter_map(|line| Some((line.split('`').nth(1)?, line.strip_suffix(" |")?.split_once(" | ")?.1)))
        .collect();
    assert_eq!(rows, wanted, "docs/commands.md should list the commands as `hpchess --help` does");
}

#[test]
fn the_examples_use_only_flags_that_exist() {
    let folder = Folder::new();
    let lines: Vec<_> = pages().iter().flat_map(|page| prose_and_code(page).1).collect();
    let mut examples: Vec<_> = lines
        .iter()
        .filter_map(|line| line.split('#').next()?.strip_prefix("hpchess ")?.split_once(' '))
        .collect();
    examples.retain(|(command, _)| !command.is_empty());
    examples.sort_unstable();
    assert!(!examples.is_empty());
    for uses in examples.chunk_by(|a, b| a.0 == b.0) {
        let help = folder.run(&format!("{} --help", uses[0].0), "").out();
        for (command, rest) in uses {
            for flag in rest.split(' ').filter(|word| word.starts_with("--")) {
                assert!(help.split_whitespace().any(|word| word == flag), "hpchess {command} has no {flag}");
            }
        }
    }
}
