//! A limit on the size of files, which stands for a full disk.

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use super::Server;

/// Leaves room for the server's own log, and for half a page more of the database's.
pub fn fill_disk(server: &Server) {
    limit_files(server, Some(server.folder.path().join("games.db-wal").metadata().unwrap().len() + 2000));
}

pub fn free_disk(server: &Server) {
    limit_files(server, None);
}

fn limit_files(server: &Server, bytes: Option<u64>) {
    let limit = Rlimit { current: bytes, maximum: None };
    prlimit(Some(Pid::from_child(&server.child)), Resource::Fsize, limit).unwrap();
}
