//! What is amiss with a design, as far as can be seen without playing it.

use hpchess_rules::{
    Bitboard, Color, Direction, Key, Kind, Numbers, Role, Ruleset, Square, Style, Value, Wing,
};
use serde::Serialize;

use super::{Entry, army, capitalised, is_in_play, listed};
use crate::{picture, view::Text};

/// The first moves that are tried for a win, the likeliest first. Among thousands, each try is slow too.
const FIRST_MOVES: usize = 300;

#[derive(Debug, Serialize)]
pub struct Warning {
    /// A name for programs.
    pub kind: &'static str,
    /// The key to look at.
    pub key: Option<Text<Key>>,
    pub message: String,
}

fn warning(kind: &'static str, key: Key, message: String) -> Warning {
    Warning { kind, key: Some(Text(key)), message: capitalised(&message) }
}

/// The gravest first.
pub fn warnings(ruleset: &Ruleset) -> Vec<Warning> {
    let pieces = Entry::all(ruleset).into_iter().filter(|entry| entry.is_in_play(ruleset));
    let idle = ruleset.changes().into_iter().filter_map(|(key, value)| {
        let why = why_idle(ruleset, key, &value)?;
        Some(warning("no-effect", key, format!("The setting {key} has no effect, since {why}.")))
    });
    (start(ruleset).into_iter().chain(kings(ruleset)))
        .chain(pieces.flat_map(|entry| piece(ruleset, entry)))
        .chain(endless(ruleset))
        .chain(idle)
        .collect()
}

fn start(ruleset: &Ruleset) -> Option<Warning> {
    let start = ruleset.start();
    if let Some(outcome) = start.outcome() {
        let message = format!(
            "This start cannot be played, since the game is already over: {} {}",
            outcome.result,
            outcome.describe()
        );
        return Some(warning("over-at-start", Key::START, message));
    }
    let after = |mv| {
        let mut next = *start;
        next.play_unchecked(mv);
        next
    };
    let mut moves = start.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| {
        let (next, enemy) = (after(mv), !start.turn());
        let is_lone = next.by_color(enemy).count() == 1;
        let has_arrived = !(next.by_role(Role::King) & next.numbers().goal()).is_empty();
        (!(next.king(enemy).is_none() || has_arrived), !is_lone, !next.is_in_check(enemy))
    });
    let wins = moves.into_iter().take(FIRST_MOVES).find(|&mv| {
        after(mv).outcome().is_some_and(|outcome| outcome.result.winner() == Some(start.turn()))
    })?;
    let message = format!("{} wins on the first move, by {}.", start.turn(), start.san(wins));
    Some(warning("first-move-win", Key::START, message))
}

fn kings(ruleset: &Ruleset) -> Vec<Warning> {
    let numbers = ruleset.numbers();
    let is_safe = |color: Color| {
        let king = numbers.kind(color, Role::King);
        !in_play(ruleset, !color).any(|enemy| can_hurt(numbers, enemy, king))
    };
    let is_cut_off = |color| {
        let reached = |from| range(numbers, numbers.kind(color, Role::King), color, from);
        !numbers.goal().is_empty()
            && ruleset.start().king(color).is_some_and(|it| (reached(it) & numbers.goal()).is_empty())
    };
    let whose = |test: &dyn Fn(Color) -> bool| match Color::ALL.map(test) {
        [true, true] => Some(("either king".to_owned(), None)),
        [false, false] => None,
        [white, _] => {
            let color = if white { Color::White } else { Color::Black };
            Some((format!("{color}'s king"), Some(color).filter(|_| !numbers.is_even(Role::King))))
        }
    };
    let safe = whose(&is_safe).map(|(king, side)| {
        let key = side.map_or(Key::armour(Role::King), |side| Key::armour(Role::King).of_side(side));
        warning("invulnerable-king", key, format!("No attack can hurt {king}."))
    });
    let cut_off = whose(&is_cut_off).map(|(king, _)| {
        warning("unreachable-goal", Key::GOAL, format!("No way leads {king} to a goal square."))
    });
    safe.into_iter().chain(cut_off).collect()
}

fn piece(ruleset: &Ruleset, entry: Entry) -> Vec<Warning> {
    let (numbers, kind, name) = (ruleset.numbers(), entry.kind(ruleset), entry.mention(ruleset));
    let Entry { color, role, is_shared } = entry;
    let sides = || Color::ALL.into_iter().filter(|&side| is_shared || side == color);
    let key = |key: fn(Role) -> Key| if is_shared { key(role) } else { key(role).of_side(color) };
    let mut warnings = Vec::new();

    let start = ruleset.start();
    let is_stuck = |side, from| range(numbers, numbers.kind(side, role), side, from).count() == 1;
    let stuck: Bitboard = sides()
        .flat_map(|side| {
            (start.by_color(side) & start.by_role(role)).into_iter().filter(move |&at| is_stuck(side, at))
        })
        .collect();
    if numbers.floor().into_iter().all(|from| is_stuck(color, from)) {
        warnings.push(warning("immobile-piece", key(Key::moves), format!("{name} cannot move.")));
    } else if !stuck.is_empty() {
        let message = format!("{name} can never move from {}.", listed(stuck, "or"));
        warnings.push(warning("immobile-piece", key(Key::moves), message));
    } else if kind.fatigue() >= kind.hp() {
        warnings.push(warning(
            "fatal-step",
            key(Key::fatigue),
            format!("{name} dies of fatigue at its first quiet move."),
        ));
    }

    let hurts = sides().any(|side| in_play(ruleset, !side).any(|enemy| can_hurt(numbers, kind, enemy)));
    let has_lines = kind.attack_lines().next().is_some();
    if !(hurts || has_lines && kind.heal().is_some()) {
        let key = key(if has_lines { Key::attack } else { Key::moves });
        warnings.push(warning("harmless-piece", key, format!("{name} can hurt no enemy.")));
    }
    if !picture::has_figure(ruleset.figure(color, role)) {
        let message = format!(
            "There is no figure called \"{}\", so {name} keeps its usual one.",
            ruleset.figure(color, role)
        );
        warnings.push(warning("unknown-figure", key(Key::figure), message));
    }
    warnings
}

/// BattleChess is so by its authors' wish, so only a design that has turned a limit off is told.
fn endless(ruleset: &Ruleset) -> Option<Warning> {
    let has_limit = |numbers: &Numbers| numbers.quiet_limit().is_some() || numbers.has_repetition();
    let message = "No rule ends a game in which both sides only move to and fro.";
    (!has_limit(ruleset.numbers()) && has_limit(Ruleset::builtin(ruleset.variant()).numbers()))
        .then(|| warning("endless", Key::QUIET_MOVES, message.into()))
}

/// Why a key that the design has changed changes nothing, if that is so.
fn why_idle(ruleset: &Ruleset, key: Key, value: &Value) -> Option<&'static str> {
    let (numbers, start) = (ruleset.numbers(), ruleset.start());
    let any = |test: &dyn Fn(Role, &Kind) -> bool| {
        army::all().any(|(color, role)| {
            key.side().is_none_or(|side| side == color)
                && key.role().is_none_or(|its| its == role)
                && is_in_play(ruleset, color, role)
                && test(role, numbers.kind(color, role))
        })
    };
    let has_pawns = any(&|role, _| role == Role::Pawn);
    let is_on = !matches!(value, Value::Bool(false) | Value::Off | Value::Number(0));
    let can_castle = Color::ALL
        .into_iter()
        .any(|side| [Wing::King, Wing::Queen].into_iter().any(|wing| start.can_castle(side, wing)));
    Some(match key.name() {
        _ if key.is_label() => return None,
        "hp" | "attack" if key.role().is_some() => return None,
        _ if key.role().is_some() && !any(&|_, _| true) => "no such piece is in the game",
        "heal" if *value == Value::Number(0) => "a heal of 0 restores nothing",
        _ if !is_on => return None,
        "heal" if numbers.kinds().all(|kind| kind.hp() == 1) => "no piece can be wounded",
        "heal" if !any(&|_, kind| kind.heal().is_some() && kind.attack_lines().next().is_some()) => {
            "no healer has an attack line to heal along"
        }
        "reach" if !any(&|_, kind| kind.style() == Style::Strike) => "only a striker uses it",
        "retaliation_damage" | "dying_blow" if !numbers.has_retaliation() => "nothing strikes back",
        "retaliation"
            if numbers.has_retaliation() && !numbers.has_hit_points() && !numbers.has_dying_blow() =>
        {
            "no piece survives a blow"
        }
        "flank" | "rear" if !numbers.has_hit_points() => "every blow kills already",
        "tiring" if !numbers.has_fatigue() => "no piece has fatigue",
        "friendly_fire" if !any(&|_, kind| kind.style() != Style::Charge || kind.heal().is_some()) => {
            "no piece strikes, shoots or heals"
        }
        "promotion" | "promotion_hp" | "en_passant" if !has_pawns => "there are no pawns",
        "promotion_hp" if !any(&|role, kind| role == Role::Pawn && kind.hp() > 1) => {
            "a pawn of 1 HP has no wounds"
        }
        "en_passant" if !numbers.has_double_step() => "there is no double step",
        "en_passant" if !any(&|role, kind| role == Role::Pawn && kind.style() == Style::Charge) => {
            "no pawn charges"
        }
        "castling" if !can_castle => "the start gives nobody the right to castle",
        "quiet_result" if numbers.quiet_limit().is_none() => "there is no limit on quiet moves",
        "stand_moves" if numbers.has_bare_king() => "a bare king ends the game first",
        _ => return None,
    })
}

fn in_play(ruleset: &Ruleset, color: Color) -> impl Iterator<Item = &Kind> {
    let roles = Role::ALL.into_iter().filter(move |&role| is_in_play(ruleset, color, role));
    roles.map(move |role| ruleset.numbers().kind(color, role))
}

fn can_hurt(numbers: &Numbers, attacker: &Kind, target: &Kind) -> bool {
    let best = u16::from(attacker.attack()) + u16::from(numbers.flank().max(numbers.rear()));
    attacker.attack_lines().next().is_some() && best > target.armour().into()
}

/// Every square that a piece could ever stand on, were no other in its way.
fn range(numbers: &Numbers, kind: &Kind, color: Color, from: Square) -> Bitboard {
    let facings = Direction::ALL.into_iter().filter(|&way| kind.turns() || way == color.forward());
    let (mut reached, mut latest) = (Bitboard::from(from), Bitboard::from(from));
    while !latest.is_empty() {
        let mut next = Bitboard::EMPTY;
        for (square, facing) in
            facings.clone().flat_map(|facing| latest.into_iter().map(move |it| (it, facing)))
        {
            next |= kind.move_squares(facing, square, numbers.walls());
            if kind.style() != Style::Shoot {
                next |= kind.attack_squares(facing, square, numbers.walls());
            }
        }
        latest = next & numbers.floor() & !reached;
        reached |= latest;
    }
    reached
}
