//! The files that players name: their programs, and any argument or option that is a file's path.

use std::{path::Path, time::SystemTime};

use super::{Entrant, Kind};

/// A file's length, and when it was last written.
type Stamp = (u64, Option<SystemTime>);

/// The files as they were before any engine started. A program on the `PATH` is not among them.
pub(super) struct NamedFiles<'a>(Vec<(&'a Path, Stamp)>);

impl<'a> NamedFiles<'a> {
    pub(super) fn of(entrants: &'a [Entrant]) -> NamedFiles<'a> {
        let mut paths = Vec::new();
        for Entrant { kind, options, .. } in entrants {
            if let Kind::Program { path, arguments } = kind {
                paths.push(path.as_path());
                paths.extend(arguments.iter().map(Path::new));
            }
            paths.extend(options.iter().map(|(_, value)| Path::new(value)));
        }
        NamedFiles(paths.into_iter().filter_map(|path| Some((path, stamp(path)?))).collect())
    }

    /// Leaves out those that an engine has written to since, such as its log.
    pub(super) fn untouched(self) -> impl Iterator<Item = &'a Path> {
        self.0.into_iter().filter(|&(path, before)| stamp(path) == Some(before)).map(|(path, _)| path)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok().filter(|file| file.is_file())?;
    Some((file.len(), file.modified().ok()))
}
