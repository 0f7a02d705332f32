//! The rules as people read them, on the site and in the terminal.

mod army;
mod battle;
mod credit;
mod diagrams;
mod general;
mod hitpoint;
mod movement;
mod staging;
mod warnings;

pub use army::{Entry, summary};
pub use credit::{Credit, blurb, byline, own_title};
pub use diagrams::{Example, Range};
use hpchess_rules::{Color, Key, Role, Ruleset, Variant};
pub use movement::movement;
pub use warnings::{Warning, warnings};

/// A ruleset's rules in words.
#[derive(Debug)]
pub struct Rulebook {
    /// What a newcomer must know to begin.
    pub primer: Vec<String>,
    /// What the ruleset's switches make of a game's original rules.
    pub switches: Vec<String>,
    /// Moves to show the notation, with what each does.
    pub examples: Vec<(String, &'static str)>,
    pub text: FullText,
}

#[derive(Debug)]
pub enum FullText {
    /// One of the two games as its inventors gave it, apart from what we decided.
    Original { heading: String, rules: Vec<String>, rulings: Vec<String> },
    /// Any other ruleset, by subject.
    Subjects(Vec<(&'static str, Vec<String>)>),
}

impl Rulebook {
    pub fn of(ruleset: &Ruleset) -> Rulebook {
        match original(ruleset) {
            Some(Variant::Hitpoint) => hitpoint::text(ruleset),
            Some(Variant::Battle) => battle::text(ruleset),
            _ => general::text(ruleset),
        }
    }
}

/// The game whose own text, with other numbers in it, is true of a ruleset.
fn original(ruleset: &Ruleset) -> Option<Variant> {
    let is_titled = |color, role| !ruleset.get(Key::title(role).of_side(color)).to_string().is_empty();
    let has_titles = army::all().any(|(color, role)| is_titled(color, role));
    ruleset.numbers().specialised().filter(|_| !has_titles)
}

fn original_heading(ruleset: &Ruleset, when_builtin: &str) -> String {
    if ruleset.is_builtin() {
        when_builtin.into()
    } else {
        format!("The rules of {}", ruleset.variant().title())
    }
}

/// "a, b and c", or with another last word.
fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn moves(count: u16) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

/// Whether a side has such a piece at the start, or can get one by promotion.
pub fn is_in_play(ruleset: &Ruleset, color: Color, role: Role) -> bool {
    let start = ruleset.start();
    let has = |role| !(start.by_color(color) & start.by_role(role)).is_empty();
    has(role) || has(Role::Pawn) && ruleset.numbers().promotions().any(|into| into == role)
}

#[cfg(test)]
mod tests;
