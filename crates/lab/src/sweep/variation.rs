//! A key and its values, as people type them.

use anyhow::{Context, anyhow, bail, ensure};
use hpchess_rules::{Key, Ruleset, Value, ValueKind};

use crate::{
    balance::{Lineup, rule_changes},
    selfplay::{Plan, check_start},
};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// Of the part of a folder's name that comes from its value.
const MAX_FOLDER_CHARS: usize = 24;

/// A ruleset under each value of one key.
#[derive(Clone, Debug)]
pub struct Variation {
    base: Ruleset,
    key: Key,
    /// As it was typed, so that it reads back the same.
    text: String,
    points: Vec<(String, Ruleset)>,
}

impl Variation {
    pub const MAX_VALUES: usize = Lineup::MAX_RUNS;

    /// `values` are separated by commas. `10..14` stands for each number from one to the other, and a list is
    /// written `[d4,e4]` or `none`.
    pub fn new(base: &Ruleset, key: &str, values: &str) -> anyhow::Result<Variation> {
        let key: Key = key.trim().parse()?;
        ensure!(!key.is_label(), "{key} is a label, which changes no rule");
        let mut variation = Variation { base: base.clone(), key, text: values.into(), points: Vec::new() };
        for item in split(values) {
            for value in read(item, key.kind())? {
                variation.add(value)?;
            }
        }
        ensure!(variation.points.len() > 1, "{key} needs two or more values, with commas between them");
        Ok(variation)
    }

    fn add(&mut self, value: Value) -> anyhow::Result<()> {
        ensure!(self.points.len() < Self::MAX_VALUES, "a sweep has at most {} values", Self::MAX_VALUES);
        let (key, typed) = (self.key, value.to_string().escape_debug().to_string());
        let mut builder = self.base.to_builder();
        let ruleset = builder.set(key, value).build().map_err(anyhow::Error::from);
        let ruleset = ruleset
            .and_then(|it| check_start(&it).map(|()| it))
            .with_context(|| format!("{key} = {typed}"))?;
        let name =
            Some(ruleset.get(key).to_string()).filter(|name| !name.is_empty()).unwrap_or("none".into());
        if let Some((same, _)) = self.points.iter().find(|(_, it)| it.fingerprint() == ruleset.fingerprint())
        {
            bail!("{key} = {typed} gives the same rules as {same}");
        }
        let title = format!("{}, {} {name}", self.base.title(), self.label());
        self.points.push((name, builder.set(Key::TITLE, title).build()?));
        Ok(())
    }

    pub fn base(&self) -> &Ruleset {
        &self.base
    }

    pub fn key(&self) -> Key {
        self.key
    }

    /// Such as "king HP".
    pub fn label(&self) -> String {
        rule_changes::name(self.key, std::slice::from_ref(&self.base))
    }

    /// Each as the ruleset spells it.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &str> {
        self.points.iter().map(|(name, _)| name.as_str())
    }

    /// A plan under each value's rules.
    pub fn plans(&self, plan: &Plan) -> impl Iterator<Item = Plan> {
        self.points.iter().map(|(_, ruleset)| Plan { ruleset: ruleset.clone(), ..plan.clone() })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// A name for each value's folder, which no other value has even where case is ignored.
    pub(super) fn folders(&self) -> impl Iterator<Item = String> {
        self.points.iter().map(|(name, ruleset)| {
            let is_plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || *c == '-';
            let plain: String = name.to_lowercase().chars().filter(is_plain).take(MAX_FOLDER_CHARS).collect();
            let mark =
                if plain == *name { String::new() } else { format!("-{:08x}", ruleset.fingerprint() as u32) };
            format!("{}-{plain}{mark}", self.key.name())
        })
    }
}

/// At each comma outside brackets.
fn split(values: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let is_break = move |c| {
        depth = match c {
            '(' | '[' => depth + 1,
            ')' | ']' => depth.saturating_sub(1),
            _ => depth,
        };
        c == ',' && depth == 0
    };
    values.split(is_break).map(str::trim).filter(|item| !item.is_empty())
}

/// Text that is not of the key's kind is passed on, for the ruleset's builder to refuse in its own words.
fn read(item: &str, kind: ValueKind) -> anyhow::Result<Vec<Value>> {
    let item = item.trim_matches(QUOTES);
    let is = |word: &str| item.eq_ignore_ascii_case(word);
    let number = |text: &str| text.trim().parse::<i64>().ok().filter(|_| kind.range().is_some());
    if let Some((from, to)) = item.split_once("..").filter(|_| kind.range().is_some()) {
        let range = number(from).zip(number(to.trim_start_matches('='))).filter(|(from, to)| from <= to);
        let (from, to) = range.ok_or_else(|| anyhow!("{item:?} is no range of numbers, such as 10..14"))?;
        return Ok((from..=to).take(Variation::MAX_VALUES + 1).map(Value::Number).collect());
    }
    Ok(vec![match kind {
        ValueKind::Switch if is("true") || is("on") => true.into(),
        ValueKind::Switch if is("false") || is("off") => false.into(),
        ValueKind::Squares | ValueKind::Promotions => {
            let names = item.split(|c: char| "[],".contains(c) || c.is_whitespace() || QUOTES.contains(&c));
            Value::List(names.filter(|name| !name.is_empty() && !is("none")).map(String::from).collect())
        }
        _ => number(item).map_or_else(|| item.into(), Value::Number),
    }])
}
