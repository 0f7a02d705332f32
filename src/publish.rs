//! Reports and comparisons on their way out: as JSON and a page in a folder, and as a summary in the terminal.

use std::{io::Write, path::Path};

use anyhow::Context;
use hpchess_lab::{
    AtomicFile,
    balance::{Comparison, Report},
    page,
    run::{REPORT_HTML, REPORT_JSON},
};
use hpchess_site::picture::{self, Look};
use serde::Serialize;

use crate::view;

const COMPARISON_JSON: &str = "comparison.json";
const COMPARISON_HTML: &str = "comparison.html";

pub fn report(report: &Report, folder: &Path) -> anyhow::Result<()> {
    save_report(report, folder)?;
    let page = view::printable_path(&folder.join(REPORT_HTML));
    Ok(writeln!(view::stdout(), "{}\nThe full report is {page}", report.summary())?)
}

pub fn save_report(report: &Report, folder: &Path) -> anyhow::Result<()> {
    let html = page::report(report, &|game, ply| picture::svg(game, ply, Look::DEFAULT));
    save(folder, (REPORT_JSON, report), (REPORT_HTML, html))
}

pub fn comparison(comparison: &Comparison, folder: Option<&Path>) -> anyhow::Result<()> {
    if let Some(folder) = folder {
        save(folder, (COMPARISON_JSON, comparison), (COMPARISON_HTML, page::comparison(comparison)))?;
    }
    let mut out = view::stdout();
    for line in comparison.summary().lines() {
        writeln!(out, "{}", view::printable(line))?;
    }
    if let Some(folder) = folder {
        writeln!(out, "\nThe full comparison is {}", view::printable_path(&folder.join(COMPARISON_HTML)))?;
    }
    Ok(())
}

/// Writes figures as JSON and their page, each under its name.
fn save(folder: &Path, figures: (&str, &impl Serialize), page: (&str, String)) -> anyhow::Result<()> {
    for (name, text) in [(figures.0, serde_json::to_string_pretty(figures.1)? + "\n"), page] {
        let path = folder.join(name);
        AtomicFile::save(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
