use std::{fmt, str::FromStr};

/// One of several equal parts of a run. It displays and parses as `K/N`, with K from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The run in one part.
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    /// The most shards that a run may have. Merging holds a file of each open.
    pub const MAX: u32 = 200;

    pub fn number(self) -> u32 {
        self.number
    }

    pub fn of(self) -> u32 {
        self.of
    }

    /// Whether this shard does the piece of work at `index`, counted from 0. Shards take turns.
    pub fn holds(self, index: u64) -> bool {
        index % u64::from(self.of) == u64::from(self.number - 1)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parts = text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match parts {
            Some((number, of)) if 1 <= number && number <= of && of <= Shard::MAX => Ok(Shard { number, of }),
            _ => Err(format!("a shard is K/N, such as 2/8, with K from 1 to N and N at most {}", Shard::MAX)),
        }
    }
}
