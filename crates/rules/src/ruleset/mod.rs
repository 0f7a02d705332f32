//! A game as a designer defines it.

mod builder;
mod key;
mod labels;
mod name;
mod preset;
mod read;
mod write;

use std::{
    io::Read,
    str::FromStr,
    sync::{Arc, LazyLock},
};

pub use builder::RulesetBuilder;
pub(crate) use key::Stored;
pub use key::{Key, Value, ValueKind};
pub use preset::Preset;

use crate::{
    Numbers, Position, Variant,
    settings::{self, Fault, Source},
};

const KIND: &str = "a ruleset";

/// A game: its [`Numbers`], its starting position, and its name and other labels.
///
/// It is made by a [`RulesetBuilder`], or parsed from TOML, in which only `base` is required:
///
/// ```
/// use hpchess_rules::{Role, Ruleset};
///
/// let ruleset: Ruleset = r#"
///     name = "glass-cannons"
///     base = "battle"
///
///     [pieces]
///     queen = { hp = 4, attack = 9 }
/// "#
/// .parse()?;
/// assert_eq!(ruleset.numbers().attack(Role::Queen), 9);
///
/// let error = "base = 'battle'\n[rules]\nretalation = 'never'".parse::<Ruleset>().unwrap_err();
/// assert_eq!(error.to_string(), "line 3: unknown key \"retalation\" in rules: did you mean retaliation?");
/// # Ok::<(), hpchess_rules::RulesetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruleset {
    name: String,
    start: Position,
    labels: Arc<labels::Labels>,
}

/// Why a ruleset was refused. It displays as the line, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RulesetError(Fault);

impl RulesetError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The cause, without the line.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl Ruleset {
    /// The most bytes that a ruleset's text may have.
    pub const MAX_BYTES: usize = settings::MAX_BYTES;

    /// A game under its own rules.
    pub fn builtin(variant: Variant) -> Ruleset {
        Ruleset::of_base(variant).clone()
    }

    fn of_base(variant: Variant) -> &'static Ruleset {
        static BASES: LazyLock<Vec<Ruleset>> =
            LazyLock::new(|| Variant::BASES.iter().copied().map(Ruleset::of_defaults).collect());
        &BASES[variant as usize]
    }

    /// Reads a ruleset file: UTF-8, or UTF-16 with a byte-order mark. If the file gives no name, one is made
    /// from `file_stem`, the file's name without its extension.
    ///
    /// ```
    /// use hpchess_rules::Ruleset;
    ///
    /// let ruleset = Ruleset::read(&b"base = 'hitpoint'\nrules.fatigue = 2"[..], "my first try")?;
    /// assert_eq!(ruleset.name(), "my-first-try");
    /// # Ok::<(), hpchess_rules::RulesetError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If reading fails, or the file is too long, is not TOML, or has an unknown key, a value out of
    /// range, or values that cannot go together.
    pub fn read(file: impl Read, file_stem: &str) -> Result<Ruleset, RulesetError> {
        Source::read(KIND, file).and_then(|source| read::parse(&source, file_stem)).map_err(RulesetError)
    }

    /// The label that programs know it by. [`fingerprint`](Ruleset::fingerprint) is what identifies it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game that it is based on.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// Its table of HP and attack values, and its switches.
    pub fn numbers(&self) -> &Numbers {
        self.start.numbers()
    }

    /// The position that its games begin from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// A key's resolved value. Where the sides differ and the key names neither, it is White's.
    pub fn get(&self, key: Key) -> Value {
        (key.about.field.get)(self, key)
    }

    /// Whether this is a game's [own ruleset](Ruleset::builtin), name and all.
    pub fn is_builtin(&self) -> bool {
        self.name == self.variant().name() && self == Ruleset::of_base(self.variant())
    }

    /// The same ruleset, played by [`General`](crate::General) even if it is one that has code of its own. It is
    /// for tests and benchmarks that compare the two.
    #[doc(hidden)]
    #[must_use]
    pub fn unspecialised(mut self) -> Ruleset {
        self.start.numbers.derived.specialised = None;
        self
    }

    /// A number that depends on the resolved values alone, not on labels or the file's layout. It is the
    /// same on every machine and in every version.
    pub fn fingerprint(&self) -> u64 {
        // FNV-1a of what differs from the base, so that a later switch at its default changes nothing.
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let rules = self.changes().into_iter().filter(|(key, _)| !key.is_label());
        self.inline(rules.collect()).bytes().fold(0xcbf2_9ce4_8422_2325, fnv)
    }
}

impl FromStr for Ruleset {
    type Err = RulesetError;

    /// Reads a TOML document or one inline table. With no `name`, the ruleset is called `custom`.
    fn from_str(text: &str) -> Result<Ruleset, RulesetError> {
        Source::new(KIND, text).and_then(|source| read::parse(&source, "")).map_err(RulesetError)
    }
}
