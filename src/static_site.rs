use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use hpchess_site::folder::{self, Files};

/// The last step of scripts/build-site.sh, and no part of the public interface
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The WebAssembly modules and the networks
    built: Vec<PathBuf>,
}

pub fn run(Args { folder, built }: Args) -> anyhow::Result<()> {
    let read = |path: &PathBuf| {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok((path.file_name().unwrap_or_default().to_string_lossy().into(), bytes))
    };
    let files = folder::files(built.iter().map(read).collect::<anyhow::Result<Files>>()?);
    write(&folder, &files).with_context(|| format!("cannot write the site in {}", folder.display()))
}

/// An earlier version's assets stay, for the pages that are still open.
fn write(folder: &Path, files: &Files) -> anyhow::Result<()> {
    let is_ours = fs::read(folder.join("service-worker.js")).is_ok_and(|it| it.starts_with(b"const EDITION"));
    let (assets, pages): (Vec<_>, Vec<_>) = files.iter().partition(|(path, _)| path.starts_with("assets/"));
    if let Some((path, _)) = pages.iter().find(|(path, _)| !is_ours && folder.join(path).exists()) {
        bail!("it has another site's {path}: choose an empty folder");
    }
    // In this order, so that no page is served before all that it needs.
    for (path, bytes) in assets.into_iter().chain(pages) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
