//! What a solution is about, and how hard it is to find.

use std::{collections::BTreeSet, fmt};

use hpchess_rules::{Cause, Effect, Key, Move, MoveKind, Position, Role, Ruleset, Value};
use serde::{Deserialize, Serialize};

use super::{Exhausted, Prover, prover::after};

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
    /// The solver makes a plain move, with no blow.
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
}

impl Theme {
    /// Whether it rests on a rule that chess lacks.
    pub(super) fn is_special(self) -> bool {
        matches!(self, Theme::Fatigue | Theme::Healing | Theme::Retaliation | Theme::Turning)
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

pub(super) fn themes(start: &Position, line: &[Move]) -> BTreeSet<Theme> {
    let (solver, steps) = (start.turn(), steps(start, line));
    let mut themes = BTreeSet::new();
    let mut king_fatigue = 0;
    for (position, mv) in &steps {
        let is_solver = position.turn() == solver;
        if is_solver {
            themes.extend(move_themes(position, *mv));
        }
        for effect in &position.effects(*mv).unwrap_or_default() {
            match *effect {
                Effect::Damaged { piece, amount, cause, .. } if piece.role() == Role::King => match cause {
                    Cause::Fatigue if !is_solver => king_fatigue += amount,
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
    if let Some((position, kill)) = steps.last()
        && let Some(killer) = position.piece_at(kill.from())
        && position.numbers().attack(killer.role()) < position.king_hp(!solver).saturating_add(king_fatigue)
    {
        themes.insert(Theme::Fatigue);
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
) -> Result<Vec<Theme>, Exhausted> {
    let rules = [(Theme::Fatigue, Key::FATIGUE), (Theme::Healing, Key::HEAL)];
    let mut decisive = Vec::new();
    for (theme, rule) in rules.into_iter().filter(|&(_, rule)| ruleset.get(rule) != Value::Number(0)) {
        let without = ruleset.to_builder().set(rule, 0).build().expect("either number may be 0");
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
    let shown = [
        (Theme::Turning, mv.kind() == MoveKind::Turn),
        (Theme::Promotion, mv.promotion().is_some()),
        (Theme::QuietMove, matches!(mv.kind(), MoveKind::Step | MoveKind::Castle)),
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
            MoveKind::Attack => 6,
            _ => 10,
        };
        (12 + surprise + 2 * decoys + moves.len() / 15) as u32
    };
    steps(start, line).iter().step_by(2).rev().skip(1).map(points).sum()
}
