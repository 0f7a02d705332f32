//! A ruleset's pieces: which to list, what each does, and what to call several at once.

use hpchess_rules::{Color, Kind, Reach, Role, Ruleset, Style, Tiring};

use super::{capitalised, is_in_play, listed};

/// A row of the table of pieces.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub color: Color,
    pub role: Role,
    /// Whether it stands for both sides' pieces, which are alike.
    pub is_shared: bool,
}

impl Entry {
    pub fn all(ruleset: &Ruleset) -> Vec<Entry> {
        let of_role = |role| {
            let is_shared = is_shared(ruleset, role);
            Color::ALL.into_iter().take(if is_shared { 1 } else { 2 }).map(move |color| Entry {
                color,
                role,
                is_shared,
            })
        };
        Role::ALL.into_iter().flat_map(of_role).collect()
    }

    /// "rook", or "Black's archer".
    pub fn name(self, ruleset: &Ruleset) -> String {
        let name = ruleset.name_of(self.color, self.role);
        if self.is_shared { name.into() } else { format!("{}'s {name}", self.color) }
    }

    /// "the rook", or "Black's archer".
    pub(super) fn mention(self, ruleset: &Ruleset) -> String {
        format!("{}{}", if self.is_shared { "the " } else { "" }, self.name(ruleset))
    }

    pub fn kind(self, ruleset: &Ruleset) -> &Kind {
        ruleset.numbers().kind(self.color, self.role)
    }

    pub fn is_in_play(self, ruleset: &Ruleset) -> bool {
        is_in_play(ruleset, self.color, self.role)
            || self.is_shared && is_in_play(ruleset, !self.color, self.role)
    }
}

fn is_shared(ruleset: &Ruleset, role: Role) -> bool {
    let [white, black] = Color::ALL.map(|color| (ruleset.name_of(color, role), ruleset.figure(color, role)));
    ruleset.numbers().is_even(role) && white == black
}

pub(super) fn all() -> impl Iterator<Item = (Color, Role)> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)))
}

/// The subject of a sentence about the pieces that pass a test, if any does: "Every piece", "The rook or the king".
pub(super) fn who(ruleset: &Ruleset, test: impl Fn(Entry, &Kind) -> bool) -> Option<String> {
    let (chosen, others): (Vec<Entry>, Vec<Entry>) =
        Entry::all(ruleset).into_iter().partition(|&entry| test(entry, entry.kind(ruleset)));
    let names = |entries: &[Entry], word| listed(entries.iter().map(|entry| entry.mention(ruleset)), word);
    match others.len() {
        _ if chosen.is_empty() => None,
        0 => Some("Every piece".into()),
        fewer if fewer < chosen.len() => Some(format!("Every piece but {}", names(&others, "and"))),
        _ => Some(capitalised(&names(&chosen, "or"))),
    }
}

/// How a piece fights, in a sentence or two.
pub fn summary(ruleset: &Ruleset, color: Color, role: Role) -> String {
    let numbers = ruleset.numbers();
    let kind = numbers.kind(color, role);
    let (attack, is_striker) = (kind.attack(), kind.style() == Style::Strike);
    let can_act = kind.attack_lines().next().is_some();
    let force = if numbers.has_hit_points() { format!(" for {attack}") } else { String::new() };
    let mut sentences = vec![match kind.style() {
        _ if !can_act => "Cannot attack.".into(),
        Style::Strike => format!("Moves, then hits {}{force}.", neighbour(kind.reach())),
        Style::Shoot => format!("Shoots{force} without moving."),
        _ if numbers.has_hit_points() => format!("Hits{force}, and takes the square if it kills."),
        _ => "Captures by taking the square.".into(),
    }];
    if let Some(heal) = kind.heal().filter(|_| can_act) {
        sentences.push(format!(
            "May heal by {heal} instead{}.",
            if is_striker { "" } else { ", from where it stands" }
        ));
    }
    if kind.armour() > 0 {
        sentences.push(format!("Its armour stops {} of each blow.", kind.armour()));
    }
    if kind.fatigue() > 0 {
        let turn =
            if numbers.tiring() == Tiring::QuietMoves { "A move with no hit" } else { "Each move or attack" };
        sentences.push(format!("{turn} costs it {} HP.", kind.fatigue()));
    }
    if kind.turns() {
        sentences.push(
            if numbers.faces(color, role) { "May turn instead of moving." } else { "May pass." }.into(),
        );
    }
    sentences.join(" ")
}

fn neighbour(reach: Reach) -> &'static str {
    match reach {
        Reach::Orthogonal => "a piece directly above, below or beside it",
        Reach::Diagonal => "a diagonal neighbour",
        _ => "any neighbour",
    }
}
