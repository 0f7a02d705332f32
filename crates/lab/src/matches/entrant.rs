//! A player as the command line describes it.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use hpchess_engine::{Level, Strength};

use super::{Limit, Reference, excerpt};
use crate::handicap::Handicap;

const KEYS: &str =
    "cmd, arg, name, level, elo, nodes, softnodes, depth, movetime, tc, without and option.NAME";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Our engine, on a thread of this process.
    Ours,
    Program {
        path: PathBuf,
        arguments: Vec<String>,
    },
    Reference(Reference),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub name: String,
    pub kind: Kind,
    /// UCI options and their values, set in order.
    pub options: Vec<(String, String)>,
    pub limit: Limit,
    pub handicaps: Vec<Handicap>,
}

impl Entrant {
    /// Reads who plays, which is our engine if it is left out, and then `key=value` settings.
    pub fn from_words(words: &[String]) -> anyhow::Result<Entrant> {
        let (first, rest) = words.split_first().context("a player cannot be empty")?;
        let mut entrant = Entrant {
            name: String::new(),
            kind: Kind::Ours,
            options: Vec::new(),
            limit: Limit::default(),
            handicaps: Vec::new(),
        };
        match first.split_once('=').filter(|(key, _)| !key.contains(['/', '\\'])) {
            Some((key, value)) => entrant.set(key, value)?,
            None => entrant.choose(first)?,
        }
        for word in rest {
            let (key, value) = word.split_once('=').with_context(|| {
                format!("{word:?} is not KEY=VALUE: quote what holds spaces, and give arguments as arg=WORD")
            })?;
            entrant.set(key, value)?;
        }
        let is_reference = matches!(entrant.kind, Kind::Reference(_));
        ensure!(!is_reference || entrant.options.is_empty(), "random and greedy have no options");
        if entrant.name.is_empty() {
            entrant.name = excerpt(&entrant.usual_name());
        }
        Ok(entrant)
    }

    fn choose(&mut self, who: &str) -> anyhow::Result<()> {
        match who.to_ascii_lowercase().as_str() {
            "hpchess" => {}
            "random" => self.kind = Kind::Reference(Reference::Random),
            "greedy" => self.kind = Kind::Reference(Reference::Greedy),
            _ if who.bytes().all(|byte| byte.is_ascii_digit()) => self.set("level", who)?,
            _ => self.set("cmd", who)?,
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        let number = |most: u64| {
            let number = value.parse().ok().filter(|number| (1..=most).contains(number));
            number.map(Some).with_context(|| format!("{key} is a whole number from 1 to {most}"))
        };
        match (key.to_ascii_lowercase().as_str(), &mut self.kind) {
            ("cmd", Kind::Ours) => self.kind = Kind::Program { path: value.into(), arguments: Vec::new() },
            ("cmd", _) => bail!("cmd names a second player"),
            ("arg", Kind::Program { arguments, .. }) => arguments.push(value.into()),
            ("arg", _) => bail!("arg must follow a program"),
            ("name", _) => self.name = excerpt(value),
            ("level", _) => self.options.push(("Skill Level".into(), value.parse::<Level>()?.to_string())),
            ("elo", _) => {
                self.options.push(("UCI_LimitStrength".into(), "true".into()));
                self.options.push(("UCI_Elo".into(), value.into()));
            }
            ("softnodes", _) => self.limit.soft_nodes = number(Limit::MAX_NODES)?,
            ("nodes", _) => self.limit.nodes = number(Limit::MAX_NODES)?,
            ("depth", _) => self.limit.depth = number(Limit::MAX_DEPTH)?,
            ("movetime", _) => self.limit.movetime = number(Limit::MAX_MILLIS)?,
            ("tc", _) => self.limit.clock = Some(value.parse()?),
            ("without", _) => {
                self.handicaps
                    .extend(value.split(',').map(str::parse).collect::<Result<Vec<Handicap>, _>>()?);
            }
            (lower, _) => {
                ensure!(lower.starts_with("option."), "there is no setting {key:?}, only {KEYS}");
                self.options.push((key["option.".len()..].into(), value.into()));
            }
        }
        Ok(())
    }

    /// Whether it is our engine at a strength that bounds its own effort.
    pub fn bounds_itself(&self) -> bool {
        let is_limited = |(name, value): &(String, String)| {
            name == "UCI_Elo" && value.parse().is_ok_and(|it: Strength| it < Strength::MAX)
        };
        self.kind == Kind::Ours
            && self.options.iter().any(is_limited)
            && self.options.contains(&("UCI_LimitStrength".into(), "true".into()))
    }

    /// Who it is, and what sets it apart.
    fn usual_name(&self) -> String {
        let who = match &self.kind {
            Kind::Ours => "hpchess".into(),
            Kind::Program { path, .. } => path.display().to_string(),
            Kind::Reference(reference) => reference.name().into(),
        };
        let options = self.options.iter().map(|(name, value)| match name.as_str() {
            "Skill Level" => format!(" level {value}"),
            "UCI_LimitStrength" if value == "true" => String::new(),
            "UCI_Elo" => format!(" Elo {value}"),
            _ => format!(" {name}={value}"),
        });
        let without = self.lacks().map(|lacks| format!(" without {lacks}")).unwrap_or_default();
        format!("{who}{} {}{without}", options.collect::<String>(), self.limit)
    }

    /// Its handicaps in words, if it has any.
    pub(super) fn lacks(&self) -> Option<String> {
        let words = |handicap: &Handicap| match handicap {
            Handicap::Piece(_) => format!("a {handicap}"),
            _ => handicap.to_string(),
        };
        let lacks: Vec<String> = self.handicaps.iter().map(words).collect();
        (!lacks.is_empty()).then(|| crate::text::list(&lacks, "and"))
    }
}
