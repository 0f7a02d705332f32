//! Reports, comparisons and sweeps on their way out: as JSON and a page in a folder, and as a summary in the terminal.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Context;
use hpchess_lab::{
    AtomicFile,
    balance::{Comparison, Lineup, Report},
    page,
    run::{REPORT_HTML, REPORT_JSON, Run},
    sweep::{SWEEP_HTML, SWEEP_JSON, Sweep},
};
use hpchess_site::picture::{self, Look};
use indicatif::ProgressBar;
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

/// Plays one of several runs that share a bar, and saves its report in its folder.
pub fn play(mut run: Run, folder: &Path, threads: usize, bar: &ProgressBar) -> anyhow::Result<Report> {
    let (before, mut is_first) = (bar.position(), true);
    run.play(threads, |done, _| {
        bar.set_position(before + done);
        if std::mem::take(&mut is_first) {
            bar.reset_eta();
        }
    })?;
    let report = run.finish(|| bar.tick())?;
    save_report(&report, folder)?;
    Ok(report)
}

pub fn comparison(comparison: &Comparison, folder: Option<&Path>) -> anyhow::Result<()> {
    if let Some(folder) = folder {
        save(folder, (COMPARISON_JSON, comparison), (COMPARISON_HTML, page::comparison(comparison)))?;
    }
    print(&comparison.summary(), "comparison", folder.map(|folder| folder.join(COMPARISON_HTML)))
}

pub fn lineup(lineup: &Lineup, folder: Option<&Path>) -> anyhow::Result<()> {
    if let Some(folder) = folder {
        save(folder, (COMPARISON_JSON, lineup), (COMPARISON_HTML, page::lineup(lineup)))?;
    }
    print(&lineup.summary(), "comparison", folder.map(|folder| folder.join(COMPARISON_HTML)))
}

pub fn sweep(sweep: &Sweep, folder: &Path) -> anyhow::Result<()> {
    save(folder, (SWEEP_JSON, sweep), (SWEEP_HTML, page::sweep(sweep)))?;
    print(&sweep.summary(), "sweep", Some(folder.join(SWEEP_HTML)))
}

fn print(summary: &str, noun: &str, page: Option<PathBuf>) -> anyhow::Result<()> {
    let mut out = view::stdout();
    for line in summary.lines() {
        writeln!(out, "{}", view::printable(line))?;
    }
    if let Some(page) = page {
        writeln!(out, "\nThe full {noun} is {}", view::printable_path(&page))?;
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
