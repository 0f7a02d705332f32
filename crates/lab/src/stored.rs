//! Reading the JSON files that the lab writes, each of which states its format.

use std::io::Read;

use anyhow::{anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, de::DeserializeOwned};

/// A kind of file.
pub(crate) struct Kind {
    /// Such as "a puzzle file".
    pub name: &'static str,
    pub format: u32,
    pub max_kilobytes: u64,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Kind {
    /// The format is read first and alone, so that a later one is refused as such, whatever its fields are.
    pub fn read<T: DeserializeOwned>(&self, file: impl Read) -> anyhow::Result<T> {
        let Kind { name, format: known, max_kilobytes } = *self;
        let (mut bytes, limit) = (Vec::new(), max_kilobytes << 10);
        DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file)
            .take(limit + 1)
            .read_to_end(&mut bytes)?;
        let (most, unit) =
            if max_kilobytes < 1024 { (max_kilobytes, "KB") } else { (max_kilobytes >> 10, "MB") };
        ensure!(bytes.len() as u64 <= limit, "{name} holds at most {most} {unit}");
        let malformed = |why| anyhow!("it is not {name}: {why}");
        let Version { format } = serde_json::from_slice(&bytes).map_err(malformed)?;
        ensure!(format == known, "it has format {format}, and this version of hpchess reads format {known}");
        serde_json::from_slice(&bytes).map_err(malformed)
    }
}
