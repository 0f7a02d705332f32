//! What a solution is about, and how hard it is to find.

use std::{collections::BTreeSet, fmt};

use hpchess_rules::{
    Cause, Color, Effect, General, Key, Kind, Move, MoveKind, Position, Reason, Role, Ruleset, Style,
};
use serde::{Deserialize, Serialize};

use super::{Prover, Unsettled, prover::after};

/// An idea that a solution shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Fatigue removes a piece or brings the king within the last blow, or the answer would differ without it.
    Fatigue,
    /// The solver heals, or the defender heals its king, or the answer would differ without healing.
    Healing,
    /// Retaliation removes a piece or wounds a king.
    Retaliation,
    /// The solver turns a piece.
    Turning,
    /// The solver promotes a pawn.
    Promotion,
    /// The solver makes a plain move, with no blow and no check.
    QuietMove,
    /// The solver attacks an enemy other than the king.
    SideBlow,
    /// The solver attacks one of its own pieces.
    FriendlyFire,
    /// The solver's own king is a move from death.
    Race,
    /// The solver's king strikes.
    FightingKing,
    /// Every move of the solver's hits the king.
    Onslaught,
    /// The solver shoots.
    Shot,
    /// A blow of the solver's deals more for coming from the side or from behind.
    Flanking,
    /// A piece strikes back as it dies.
    DyingBlow,
    /// The game ends in checkmate.
    Checkmate,
    /// The solver's king reaches a goal.
    Goal,
    /// The defender is left with only its king.
    BareKing,
    /// The defender is left with no move.
    NoMoves,
}

impl Theme {
    /// Whether it rests on a rule that chess lacks.
    pub(super) fn is_special(self) -> bool {
        use Theme::*;
        matches!(
            self,
            Fatigue | Healing | Retaliation | Turning | Shot | Flanking | DyingBlow | Goal | BareKing
        )
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Each move with the position that it is played in.
fn steps(start: &Position, line: &[Move]) -> Vec<(Position, Move)> {
    let step = |position: &mut Position, &mv| Some((std::mem::replace(position, after(position, mv)), mv));
    line.iter().scan(*start, step).collect()
}

fn hits_king(position: &Position, mv: Move) -> bool {
    mv.kind() == MoveKind::Attack && mv.target() == position.king(!position.turn())
}

fn gives_check(position: &Position, mv: Move) -> bool {
    position.numbers().has_check() && after(position, mv).is_in_check(!position.turn())
}

/// What a blow would do to its target, however few HP that has.
fn damage(position: &Position, attack: Move) -> u8 {
    General::exchange(position, attack).damage
}

pub(super) fn themes(start: &Position, line: &[Move]) -> BTreeSet<Theme> {
    let (solver, steps) = (start.turn(), steps(start, line));
    let mut themes = BTreeSet::new();
    let mut king_fatigue = 0;
    for (position, mv) in &steps {
        let is_solver = position.turn() == solver;
        if is_solver {
            themes.extend(move_themes(position, *mv));
        }
        let mut is_target_dead = false;
        for effect in &position.effects(*mv).unwrap_or_default() {
            match *effect {
                Effect::Removed { cause: Cause::Attack, .. } => is_target_dead = true,
                Effect::Damaged { cause: Cause::Retaliation, amount: 1.., .. } if is_target_dead => {
                    themes.insert(Theme::DyingBlow);
                }
                Effect::Damaged { piece, amount, cause, .. } if piece.role() == Role::King => match cause {
                    Cause::Fatigue if !is_solver => king_fatigue = amount.saturating_add(king_fatigue),
                    Cause::Retaliation => themes.extend([Theme::Retaliation]),
                    _ => {}
                },
                Effect::Removed { cause: Cause::Fatigue, .. } => themes.extend([Theme::Fatigue]),
                Effect::Removed { cause: Cause::Retaliation, .. } => themes.extend([Theme::Retaliation]),
                Effect::Healed { piece, amount: 1.., .. } if is_solver || piece.role() == Role::King => {
                    themes.insert(Theme::Healing);
                }
                _ => {}
            }
        }
    }
    if let Some((position, last)) = steps.last() {
        let unwearied = position.king_hp(!solver).saturating_add(king_fatigue);
        let needs_fatigue =
            king_fatigue > 0 && hits_king(position, *last) && damage(position, *last) < unwearied;
        themes.extend(needs_fatigue.then_some(Theme::Fatigue));
        themes.extend(after(position, *last).outcome().and_then(|outcome| match outcome.reason {
            Reason::Checkmate => Some(Theme::Checkmate),
            Reason::Goal => Some(Theme::Goal),
            Reason::BareKing => Some(Theme::BareKing),
            Reason::NoMoves => Some(Theme::NoMoves),
            _ => None,
        }));
    }
    if steps.iter().step_by(2).all(|(position, mv)| hits_king(position, *mv)) {
        themes.insert(Theme::Onslaught);
    }
    themes
}

/// The rules without which `key` would not be the one move that wins in `moves`. They may never show in the
/// line: a king stays to be hit because a step would kill it.
pub(super) fn decisive_rules(
    prover: &mut Prover,
    ruleset: &Ruleset,
    position: &Position,
    key: Move,
    moves: u32,
) -> Result<Vec<Theme>, Unsettled> {
    type Rule = (Theme, fn(Role) -> Key, fn(&Kind) -> bool);
    let rules: [Rule; 2] = [
        (Theme::Fatigue, Key::fatigue, |kind| kind.fatigue() > 0),
        (Theme::Healing, Key::heal, |kind| kind.heal() > Some(0)),
    ];
    let (numbers, mut decisive) = (ruleset.numbers(), Vec::new());
    for (theme, key_of, has_rule) in rules.into_iter().filter(|rule| numbers.kinds().any(rule.2)) {
        let mut without = ruleset.to_builder();
        for (side, role) in Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| (side, role))) {
            if has_rule(numbers.kind(side, role)) {
                without.set(key_of(role).of_side(side), 0);
            }
        }
        let without = without.build().expect("either number may be 0");
        let position = Position::from_setup(&position.into(), &without).expect("the pieces are the same");
        if prover.winning_moves(&position, 2 * moves, 2)? != [key] {
            decisive.push(theme);
        }
    }
    Ok(decisive)
}

fn move_themes(position: &Position, mv: Move) -> impl Iterator<Item = Theme> {
    let (solver, is_attack) = (position.turn(), mv.kind() == MoveKind::Attack);
    let hits_own = is_attack && mv.target().is_some_and(|target| position.by_color(solver).contains(target));
    let numbers = position.numbers();
    let style = position.piece_at(mv.from()).map(|piece| numbers.kind_of(piece).style());
    let flanks = |at| {
        let from = if style == Some(Style::Strike) { mv.to() } else { mv.from() };
        position.piece_at(at).is_some_and(|target| numbers.flanking_bonus(from, target, at) > 0)
    };
    let shown = [
        (Theme::Shot, is_attack && style == Some(Style::Shoot)),
        (Theme::Flanking, is_attack && mv.target().is_some_and(flanks)),
        (Theme::Turning, mv.kind() == MoveKind::Turn),
        (Theme::Promotion, mv.promotion().is_some()),
        (
            Theme::QuietMove,
            matches!(mv.kind(), MoveKind::Step | MoveKind::Castle) && !gives_check(position, mv),
        ),
        (Theme::SideBlow, is_attack && !hits_own && !hits_king(position, mv)),
        (Theme::FriendlyFire, hits_own),
        (Theme::Race, position.threat_to_king(solver).is_some()),
        (Theme::FightingKing, is_attack && position.king(solver) == Some(mv.from())),
    ];
    shown.into_iter().filter_map(|(theme, is_shown)| is_shown.then_some(theme))
}

/// Points for each move that has to be found: more if it is not the obvious kind, and more for each blow on the
/// king that tempts and fails, and for a wide choice.
pub(super) fn difficulty(start: &Position, line: &[Move]) -> u32 {
    let points = |(position, key): &(Position, Move)| {
        let moves = position.legal_moves();
        let decoys = moves.iter().filter(|&&mv| mv != *key && hits_king(position, mv)).count().min(5);
        let surprise = match key.kind() {
            MoveKind::Attack if hits_king(position, *key) => 0,
            _ if gives_check(position, *key) => 0,
            MoveKind::Attack => 6,
            _ => 10,
        };
        (12 + surprise + 2 * decoys + moves.len() / 15) as u32
    };
    steps(start, line).iter().step_by(2).rev().skip(1).map(points).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_mechanic_is_a_theme_only_where_it_shows() {
        let rook_takes = ("k7/8/8/8/8/p6R/8/K7 w", "Rxa3");
        for (theme, rules, (fen, text)) in [
            (Theme::Shot, "pieces.rook.style = 'shoot'", rook_takes),
            (Theme::Flanking, "rules.flank = 1", rook_takes),
            (Theme::DyingBlow, "rules.dying_blow = true", rook_takes),
            (Theme::BareKing, "rules.bare_king = true", rook_takes),
            (Theme::Goal, "rules.goal = ['b1']", ("k7/8/8/8/8/p6R/8/K7 w", "Kb1")),
            (Theme::Checkmate, "rules.check = true", ("k7/8/1K6/8/8/8/8/7R w", "Rh8")),
        ] {
            let shows = |rules: &str| {
                let check = if rules.contains("check") { "" } else { "rules.check = false" };
                let ruleset = format!(
                    "base = 'chess'\npieces.rook.hp = 2\nrules.retaliation = 'always'\n{check}\n{rules}"
                );
                let position = Position::from_fen(fen, &ruleset.parse().unwrap()).unwrap();
                themes(&position, &[position.parse_move(text).unwrap()]).contains(&theme)
            };
            assert!(shows(rules) && !shows(""), "{theme}");
        }
    }
}
