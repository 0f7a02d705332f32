//! The kinds of piece that a report tells apart.

use hpchess_rules::{Color, Kind, Role, Ruleset};

/// A role of both sides together, or of one side where the two differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Member {
    pub(super) role: Role,
    pub(super) side: Option<Color>,
}

impl Member {
    /// From pawn to king.
    pub(super) fn all(ruleset: &Ruleset) -> Vec<Member> {
        let of_role = |role| {
            let [white, black] = Color::ALL.map(|side| ruleset.name_of(side, role));
            let is_shared = white == black && ruleset.numbers().is_even(role);
            let sides = if is_shared { vec![None] } else { Color::ALL.map(Some).into() };
            sides.into_iter().map(move |side| Member { role, side })
        };
        Role::ALL.into_iter().flat_map(of_role).collect()
    }

    pub(super) fn sides(self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(move |&side| self.side.is_none_or(|ours| ours == side))
    }

    pub(super) fn kind(self, ruleset: &Ruleset) -> &Kind {
        ruleset.numbers().kind(self.side.unwrap_or(Color::White), self.role)
    }

    /// Such as "healer" or "black Lancer". A letter tells apart roles that share a title.
    pub(super) fn name(self, ruleset: &Ruleset) -> String {
        let title = ruleset.name_of(self.side.unwrap_or(Color::White), self.role);
        let has_title =
            |role| self.sides().any(|side| ruleset.name_of(side, role).eq_ignore_ascii_case(title));
        let is_ambiguous = Role::ALL.into_iter().any(|role| role != self.role && has_title(role));
        let side = self.side.map(|side| side.to_string().to_lowercase() + " ").unwrap_or_default();
        let letter = is_ambiguous.then(|| format!(" ({})", self.role.letter().to_ascii_uppercase()));
        side + title + &letter.unwrap_or_default()
    }
}

/// The kinds that can stand on the board: those of the start, and what its pawns may become.
pub(super) fn in_play(ruleset: &Ruleset) -> Vec<(Color, Role, &Kind)> {
    let (start, numbers) = (ruleset.start(), ruleset.numbers());
    let starts = |side, role| !(start.by_color(side) & start.by_role(role)).is_empty();
    let can_appear = |&(side, role): &(Color, Role)| {
        starts(side, role) || starts(side, Role::Pawn) && numbers.promotions().any(|it| it == role)
    };
    let all = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| (side, role)));
    all.filter(can_appear).map(|(side, role)| (side, role, numbers.kind(side, role))).collect()
}
