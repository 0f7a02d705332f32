//! All of `web/` at one moment, under a version that follows from its contents. A release build holds the files
//! in the binary, and a debug build reads them from the disk, so that an edit shows on reload.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::Read,
    sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError},
    time::SystemTime,
};

use axum::body::Bytes;
use flate2::{Compression, bufread::GzEncoder};
use hpchess_site::web::{EmbeddedFile, Web};
use sha2::{Digest, Sha256};

const VERSION_BYTES: usize = 5;

pub struct Edition {
    pub version: String,
    pub files: BTreeMap<String, Asset>,
    times_of_change: Vec<SystemTime>,
}

pub struct Asset {
    pub bytes: Bytes,
    pub media_type: String,
    /// Weak, because the bytes that are sent depend on compression.
    pub tag: String,
    gzipped: OnceLock<Bytes>,
}

pub fn current() -> Arc<Edition> {
    latest().clone()
}

/// Takes up what was edited, in a debug build.
pub fn refresh() {
    let times = times_of_change();
    let mut edition = latest();
    if edition.times_of_change != times {
        *edition = Arc::new(Edition::read());
    }
}

pub fn is_version(text: &str) -> bool {
    text.len() == 2 * VERSION_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn latest() -> MutexGuard<'static, Arc<Edition>> {
    static LATEST: LazyLock<Mutex<Arc<Edition>>> = LazyLock::new(|| Mutex::new(Arc::new(Edition::read())));
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(debug_assertions)]
fn times_of_change() -> Vec<SystemTime> {
    use std::{fs, path::Path};

    fn under(path: &Path) -> Vec<SystemTime> {
        let inside =
            fs::read_dir(path).into_iter().flatten().flatten().flat_map(|entry| under(&entry.path()));
        inside.chain(fs::metadata(path).and_then(|metadata| metadata.modified())).collect()
    }
    under(Path::new(hpchess_site::web::FOLDER))
}

#[cfg(not(debug_assertions))]
fn times_of_change() -> Vec<SystemTime> {
    Vec::new()
}

impl Edition {
    fn read() -> Edition {
        // First, so that an edit during the reading is seen next time.
        let times_of_change = times_of_change();
        let files = Web::iter().filter_map(|path| Some((path.to_string(), Asset::new(Web::get(&path)?))));
        let files: BTreeMap<String, Asset> = files.collect();
        let listing: String = files.iter().flat_map(|(path, file)| [path.as_str(), &file.tag]).collect();
        Edition { version: hex::encode(&Sha256::digest(listing)[..VERSION_BYTES]), files, times_of_change }
    }
}

impl Asset {
    fn new(EmbeddedFile { data, metadata }: EmbeddedFile) -> Asset {
        Asset {
            media_type: metadata.mimetype().into(),
            tag: format!("W/\"{}\"", hex::encode(&metadata.sha256_hash()[..12])),
            bytes: match data {
                Cow::Borrowed(embedded) => Bytes::from_static(embedded),
                Cow::Owned(read) => read.into(),
            },
            gzipped: OnceLock::new(),
        }
    }

    pub fn gzipped(&self) -> Bytes {
        let compress = || {
            let mut gzipped = Vec::new();
            let mut encoder = GzEncoder::new(&self.bytes[..], Compression::best());
            encoder.read_to_end(&mut gzipped).expect("memory can be read");
            gzipped.into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
}
