//! The options that an engine declares, and the values that they allow.

use anyhow::{Context, ensure};

use super::link::command_in;
use crate::matches::excerpt;

#[derive(Debug, Default)]
pub(super) struct Declarations(Vec<Declaration>);

#[derive(Debug)]
struct Declaration {
    name: String,
    /// The words after `type`.
    terms: String,
}

impl Declarations {
    /// Notes a line of the answer to `uci`, if it declares an option.
    pub(super) fn note(&mut self, line: &str) {
        if let ("option", rest) = command_in(line)
            && let Some((name, terms)) = rest.strip_prefix("name ").and_then(|rest| rest.split_once(" type "))
        {
            self.0.push(Declaration { name: name.into(), terms: terms.into() });
        }
    }

    fn find(&self, name: &str) -> Option<&Declaration> {
        self.0.iter().find(|option| option.name.eq_ignore_ascii_case(name.trim()))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The `setoption` command, if the engine has said that it takes this value.
    pub(super) fn command(&self, name: &str, value: &str) -> anyhow::Result<String> {
        let option = self.find(name).with_context(|| {
            let names: Vec<&str> = self.0.iter().map(|option| option.name.as_str()).collect();
            format!("it has no option {name:?}; it declares [{}]", excerpt(&names.join(", ")))
        })?;
        ensure!(option.allows(value), "{name} cannot be {value:?}: it is a {}", excerpt(&option.terms));
        let value = match option.terms.split(' ').next() {
            Some("button") => return Ok(format!("setoption name {}", option.name)),
            Some("check") => &value.to_ascii_lowercase(),
            _ if value.is_empty() => "<empty>",
            _ => value,
        };
        Ok(format!("setoption name {} value {value}", option.name))
    }
}

impl Declaration {
    fn allows(&self, value: &str) -> bool {
        let words = || self.terms.split(' ');
        let bound = |key| words().skip_while(|&word| word != key).nth(1)?.parse::<i64>().ok();
        match words().next() {
            _ if value.contains(char::is_control) => false,
            Some("check") => value.to_ascii_lowercase().parse::<bool>().is_ok(),
            Some("combo") => {
                self.terms.split(" var ").skip(1).any(|choice| choice.eq_ignore_ascii_case(value))
            }
            Some("spin") => value.parse().is_ok_and(|value: i64| {
                (bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX)).contains(&value)
            }),
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_sent_as_the_protocol_spells_them() {
        let mut declared = Declarations::default();
        for terms in
            ["Book type string default a.bin", "Own Book type check default false", "Clear type button"]
        {
            declared.note(&format!("joho option name {terms}"));
        }
        assert_eq!(declared.command("book", "").unwrap(), "setoption name Book value <empty>");
        assert_eq!(declared.command("own book", "True").unwrap(), "setoption name Own Book value true");
        assert_eq!(declared.command("Clear", "").unwrap(), "setoption name Clear");
    }
}
