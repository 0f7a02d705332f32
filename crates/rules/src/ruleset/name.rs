//! What a ruleset may be called.

use crate::{
    Position, Ruleset, Variant,
    settings::as_typed,
    typography::is_joiner,
    words::{is_in_word, quoted},
};

pub(super) const UNNAMED: &str = "custom";
const MAX_CHARS: usize = 40;

/// Checks a name that the designer chose.
pub(super) fn chosen(name: &str, start: &Position) -> Result<String, String> {
    let name = &name.chars().filter_map(as_typed).collect::<String>();
    if let Some(stray) = name.chars().find(|&c| !is_allowed(c)) {
        let stray = if stray == ' ' { "a space".into() } else { quoted(&stray.to_string()) };
        return Err(format!("a name holds only letters, digits, - and _, but {} has {stray}", quoted(name)));
    }
    let length = if name.chars().all(is_joiner) { 0 } else { name.chars().count() };
    if !(1..=MAX_CHARS).contains(&length) {
        return Err(format!("a name has 1 to {MAX_CHARS} characters, not {length}"));
    }
    match reserved_for(name) {
        None => Ok(name.into()),
        Some(variant) if Ruleset::builtin(variant).start() == start => Ok(variant.name().into()),
        Some(variant) => {
            Err(format!("the name {variant} is kept for the built-in rules, and these differ from them"))
        }
    }
}

/// Makes a name from a file's.
pub(super) fn derived(file_stem: &str, start: &Position) -> String {
    let words: Vec<&str> =
        file_stem.split(|c| !is_allowed(c)).filter(|word| !word.chars().all(is_joiner)).collect();
    let name: String = words.join("-").chars().take(MAX_CHARS).collect();
    chosen(&name, start).unwrap_or_else(|_| if name.is_empty() { UNNAMED.into() } else { name + "-custom" })
}

fn is_allowed(c: char) -> bool {
    is_in_word(c) || c == '-'
}

fn reserved_for(name: &str) -> Option<Variant> {
    Variant::ALL.iter().copied().find(|variant| name.eq_ignore_ascii_case(variant.name()))
}
