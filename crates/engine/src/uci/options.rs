//! The options: their declarations, and the reading of `setoption`.

use std::{error::Error, fs::File, path::Path, time::Duration};

use hpchess_rules::{Preset, Ruleset, Variant};

use super::input::{first_word, number, quoted, split_at_word};
use crate::{Clock, Engine, Level, Network, Request, Strength};

pub(super) const DEFAULT_VARIANT: Variant = Variant::Hitpoint;

struct Spin {
    name: &'static str,
    default: i64,
    min: i64,
    max: i64,
}

const HASH: Spin = Spin {
    name: "Hash",
    default: Engine::DEFAULT_HASH_MEGABYTES as i64,
    min: 1,
    max: Engine::MAX_HASH_MEGABYTES as i64,
};
const THREADS: Spin = Spin { name: "Threads", default: 1, min: 1, max: Request::MAX_THREADS as i64 };
const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, min: 1, max: 500 };
const SKILL_LEVEL: Spin = Spin {
    name: "Skill Level",
    default: Level::MAX.get() as i64,
    min: Level::MIN.get() as i64,
    max: Level::MAX.get() as i64,
};
pub(super) const DEFAULT_STRENGTH: Strength = Strength::new(1500).unwrap();
const ELO: Spin = Spin {
    name: "UCI_Elo",
    default: DEFAULT_STRENGTH.elo() as i64,
    min: Strength::MIN.elo() as i64,
    max: Strength::MAX.elo() as i64,
};
const MOVE_OVERHEAD: Spin =
    Spin { name: "Move Overhead", default: Clock::DEFAULT_OVERHEAD.as_millis() as i64, min: 0, max: 5000 };

impl Spin {
    fn read(&self, text: &str) -> Result<u64, String> {
        number(self.name, text, self.min..=self.max).map(|value| value as u64)
    }
}

/// A valid `setoption`.
pub(super) enum Setting {
    Variant(Ruleset),
    VariantPath(Option<Ruleset>),
    EvalFile(Option<Network>),
    UseNetwork(bool),
    Ponder(bool),
    Threads(usize),
    Hash(usize),
    ClearHash,
    MultiPv(usize),
    SkillLevel(Level),
    LimitStrength(bool),
    Elo(Strength),
    MoveOverhead(Duration),
}

/// The `option` lines, given the ruleset that `VariantPath` has loaded.
pub(super) fn declarations(loaded: Option<&Ruleset>) -> String {
    let variants: String = choices(loaded).map(|ruleset| format!(" var {}", ruleset.name())).collect();
    let mut lines = vec![
        format!("option name UCI_Variant type combo default {DEFAULT_VARIANT}{variants}"),
        "option name VariantPath type string default <empty>".into(),
        "option name EvalFile type string default <empty>".into(),
        "option name Use NNUE type check default true".into(),
        "option name Ponder type check default false".into(),
        "option name UCI_LimitStrength type check default false".into(),
        "option name Clear Hash type button".into(),
    ];
    for Spin { name, default, min, max } in [THREADS, HASH, MULTI_PV, SKILL_LEVEL, ELO, MOVE_OVERHEAD] {
        lines.push(format!("option name {name} type spin default {default} min {min} max {max}"));
    }
    lines.join("\n")
}

/// The name and the value in the words after `setoption`.
pub(super) fn split(text: &str) -> Result<(&str, &str), String> {
    match first_word(text) {
        (keyword, rest) if keyword.eq_ignore_ascii_case("name") => Ok(split_at_word(rest, "value")),
        _ => Err("the form is: setoption name NAME value VALUE".into()),
    }
}

pub(super) fn parse(name: &str, value: &str, loaded: Option<&Ruleset>) -> Result<Setting, String> {
    Ok(match name.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase().as_str() {
        "uci_variant" => Setting::Variant(choose(value, loaded)?),
        "variantpath" if matches!(value, "" | "<empty>") => Setting::VariantPath(None),
        "variantpath" => Setting::VariantPath(Some(load("VariantPath", value, Ruleset::read)?)),
        "evalfile" if matches!(value, "" | "<empty>") => Setting::EvalFile(None),
        "evalfile" => Setting::EvalFile(Some(load("EvalFile", value, |file, _| Network::read(file))?)),
        "use nnue" => Setting::UseNetwork(check("Use NNUE", value)?),
        "ponder" => Setting::Ponder(check("Ponder", value)?),
        "threads" => Setting::Threads(THREADS.read(value)? as usize),
        "hash" => Setting::Hash(HASH.read(value)? as usize),
        "clear hash" => Setting::ClearHash,
        "multipv" => Setting::MultiPv(MULTI_PV.read(value)? as usize),
        "skill level" => Setting::SkillLevel(Level::new(SKILL_LEVEL.read(value)? as u8).unwrap_or_default()),
        "uci_limitstrength" => Setting::LimitStrength(check("UCI_LimitStrength", value)?),
        "uci_elo" => Setting::Elo(Strength::new(ELO.read(value)? as u16).unwrap_or_default()),
        "move overhead" => Setting::MoveOverhead(Duration::from_millis(MOVE_OVERHEAD.read(value)?)),
        _ => return Err(format!("there is no option {}: uci lists them", quoted(name))),
    })
}

fn check(name: &str, text: &str) -> Result<bool, String> {
    text.to_ascii_lowercase().parse().map_err(|_| format!("{name} is true or false, not {}", quoted(text)))
}

/// The games, the presets and the loaded ruleset, which takes the place of any with its name.
fn choices(loaded: Option<&Ruleset>) -> impl Iterator<Item = Ruleset> {
    let custom = loaded.filter(|ruleset| !ruleset.is_builtin());
    let is_free =
        move |other: &Ruleset| custom.is_none_or(|own| !own.name().eq_ignore_ascii_case(other.name()));
    let offered =
        Variant::BASES.iter().copied().map(Ruleset::builtin).chain(Preset::ALL.iter().map(Preset::ruleset));
    offered.filter(is_free).chain(custom.cloned())
}

fn choose(name: &str, loaded: Option<&Ruleset>) -> Result<Ruleset, String> {
    let find =
        |name: &str| choices(loaded).find(|ruleset| ruleset.name().to_lowercase() == name.to_lowercase());
    find(name).or_else(|| find(Ruleset::named(name).ok()?.name())).ok_or_else(|| {
        let names: Vec<String> = choices(loaded).map(|ruleset| ruleset.name().into()).collect();
        let names = names.join(", ");
        format!(
            "UCI_Variant is one of {names}, not {}: to add a ruleset, set VariantPath first",
            quoted(name)
        )
    })
}

/// Reads the file that an option names. `read` is given its name too, without the extension.
fn load<T, E: Error + 'static>(
    option: &str,
    text: &str,
    read: impl FnOnce(File, &str) -> Result<T, E>,
) -> Result<T, String> {
    let text = text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text);
    let path = Path::new(text);
    let attempt = || -> Result<T, Box<dyn Error>> {
        // Opening a pipe or a terminal could block for good.
        if !path.metadata()?.is_file() {
            return Err("not a file".into());
        }
        Ok(read(File::open(path)?, &path.file_stem().unwrap_or_default().to_string_lossy())?)
    };
    attempt().map_err(|error| format!("{option} {}: {error}", quoted(text)))
}
