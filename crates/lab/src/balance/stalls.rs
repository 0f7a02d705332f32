//! Why games did not end, judged by the last moves of each, and the change of rules that fits.

use std::cmp::Reverse;

use hpchess_rules::{Color, Game, Key, Position, Reason, Role, Ruleset};
use serde::{Deserialize, Serialize};

use super::cast;
use crate::{
    selfplay::Played,
    stats::{Estimate, proportion},
};

/// The plies that a game is judged by.
const TAIL: usize = 60;
/// With fewer of the engine's plies, a game has had no time to stall.
const MIN_TAIL: usize = 20;
/// A side gives perpetual threats if at least this share of its moves threaten to kill the king.
const THREAT_SHARE: f64 = 0.5;
const SHOWN_PLIES: usize = 8;
const SUGGESTED_QUIET_MOVES: u16 = 40;

/// One cause of unfinished games, as `report.json` stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stall {
    pub kind: StallKind,
    /// For people, such as "Fortresses".
    pub label: String,
    pub games: u64,
    /// Of the unfinished games.
    pub share: Estimate,
    pub advice: String,
    /// The advice as lines of TOML, where it can be put so.
    pub changes: Vec<String>,
    pub example: StallExample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StallKind {
    Perpetual,
    Fortress,
    Slow,
    /// One that a newer version wrote.
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StallExample {
    /// Its `Round` in games.pgn.
    pub number: u64,
    /// A position near its end, and the moves from there in UCI notation.
    pub fen: String,
    pub moves: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct StallsTally(Vec<Group>);

#[derive(Debug)]
struct Group {
    kind: StallKind,
    games: u64,
    /// Those in which something kept resetting the count of quiet moves.
    restless: u64,
    /// The first.
    example: StallExample,
}

impl StallsTally {
    pub(super) fn add(&mut self, played: &Played) {
        if played.reason() != Reason::PlyCap {
            return;
        }
        let tail = played.scores.len().min(TAIL);
        let kind = classify(&played.game, tail);
        let index = self.0.iter().position(|group| group.kind == kind).unwrap_or_else(|| {
            self.0.push(Group { kind, games: 0, restless: 0, example: example(played) });
            self.0.len() - 1
        });
        self.0[index].games += 1;
        self.0[index].restless += u64::from((played.game.position().counter() as usize) < tail);
    }

    pub(super) fn report(self, ruleset: &Ruleset) -> Vec<Stall> {
        let all = self.0.iter().map(|group| group.games).sum();
        let stall = |Group { kind, games, restless, example }| {
            let (label, (advice, changes)) = match kind {
                StallKind::Perpetual => ("Perpetual threats", for_perpetuals(ruleset)),
                StallKind::Fortress if 2 * restless > games => ("Fortresses", for_futile_blows(ruleset)),
                StallKind::Fortress => ("Fortresses", for_fortresses(ruleset)),
                _ => ("Slow progress", for_slow_progress(ruleset)),
            };
            let (label, share) = (label.into(), proportion(games, all)?);
            Some(Stall { kind, label, games, share, advice: advice.into(), changes, example })
        };
        let mut stalls: Vec<_> = self.0.into_iter().filter_map(stall).collect();
        stalls.sort_by_key(|stall| Reverse(stall.games));
        stalls
    }
}

fn classify(game: &Game, tail: usize) -> StallKind {
    let (before, after) = game.positions().split_at(game.moves().len() - tail + 1);
    let threats = |king: Color| {
        let turns = after.iter().filter(|position| position.turn() == king);
        turns.clone().filter(|position| position.is_in_check(king)).count() as f64 / turns.count() as f64
    };
    // Only a new low is progress, since a wound may be healed and a pawn may step back.
    let falls =
        |measure: fn(&Position) -> u32| after.iter().map(measure).min() < before.iter().map(measure).min();
    if tail < MIN_TAIL {
        StallKind::Slow
    } else if Color::ALL.into_iter().any(|king| threats(king) >= THREAT_SHARE) {
        StallKind::Perpetual
    } else if falls(total_hp) || falls(piece_count) || falls(ranks_to_promote) || game.position().is_stand() {
        StallKind::Slow
    } else {
        StallKind::Fortress
    }
}

/// Pawns come first, so that what a promotion adds hides no later loss.
fn total_hp(position: &Position) -> u32 {
    let hp: u32 = position.pieces().map(|(_, piece)| u32::from(piece.hp())).sum();
    (position.by_role(Role::Pawn).count() << 16) + hp
}

fn piece_count(position: &Position) -> u32 {
    position.occupied().count()
}

fn ranks_to_promote(position: &Position) -> u32 {
    let last = position.numbers().ranks() - 1;
    let pawns = position.pieces().filter(|(_, piece)| piece.role() == Role::Pawn);
    let left =
        pawns.map(|(at, pawn)| if pawn.color() == Color::White { last - at.rank() } else { at.rank() });
    left.map(u32::from).sum()
}

fn example(played: &Played) -> StallExample {
    let (game, first) = (&played.game, played.game.moves().len().saturating_sub(SHOWN_PLIES));
    let moves = game.moves()[first..].iter().map(ToString::to_string).collect();
    StallExample { number: played.number, fen: game.position_at(first).to_string(), moves }
}

impl StallExample {
    /// Its last moves alone.
    pub fn replay(&self, ruleset: &Ruleset) -> anyhow::Result<Game> {
        let mut game = Game::from_fen(ruleset.clone(), &self.fen)?;
        for text in &self.moves {
            game.play(game.position().parse_uci(text)?)?;
        }
        Ok(game)
    }
}

/// Sentences, and the lines of TOML that they speak of.
type Advice = (&'static str, Vec<String>);

fn line(key: Key, value: impl std::fmt::Display) -> String {
    format!("{key} = {value}")
}

/// A limit on quiet moves, or a shorter one.
fn quiet_limit(ruleset: &Ruleset) -> String {
    let shorter = ruleset.numbers().quiet_limit().map(|(moves, _)| moves.div_ceil(2));
    line(Key::QUIET_MOVES, shorter.unwrap_or(u16::MAX).min(SUGGESTED_QUIET_MOVES))
}

fn for_perpetuals(ruleset: &Ruleset) -> Advice {
    if ruleset.numbers().has_repetition() {
        let advice = "Try a limit on quiet moves that draws, since the chase wanders too far to repeat.";
        return (advice, vec![quiet_limit(ruleset), line(Key::QUIET_RESULT, "\"draw\"")]);
    }
    let advice = match ruleset.numbers().has_hit_points() {
        true => {
            "Try a draw by repetition, as in chess. A limit on quiet moves that goes by the kings' HP would hand \
             these games to the side that only chases."
        }
        false => "Try a draw by repetition, as in chess.",
    };
    (advice, vec![line(Key::REPETITION, true)])
}

fn for_fortresses(ruleset: &Ruleset) -> Advice {
    let advice = match ruleset.numbers().quiet_limit() {
        Some(_) => "Try a shorter limit on quiet moves.",
        None => "Try a limit on quiet moves, which ends a game in which nobody can break through.",
    };
    (advice, vec![quiet_limit(ruleset)])
}

/// No limit on quiet moves ends a game in which blows keep landing and change nothing.
fn for_futile_blows(ruleset: &Ruleset) -> Advice {
    let (mut heals, mut armours) = (Vec::new(), Vec::new());
    let kinds = cast::in_play(ruleset);
    for member in cast::Member::all(ruleset) {
        let key = |key: Key| member.side.map_or(key, |side| key.of_side(side));
        let (role, kind) = (member.role, member.kind(ruleset));
        if kinds.iter().any(|&(side, it, _)| it == role && member.sides().any(|ours| ours == side)) {
            heals.extend(
                kind.heal().filter(|&heal| heal > 0).map(|heal| line(key(Key::heal(role)), heal / 2)),
            );
            armours.extend((kind.armour() > 0).then(|| line(key(Key::armour(role)), kind.armour() / 2)));
        }
    }
    let advice = match (heals.is_empty(), armours.is_empty()) {
        (false, true) => "Try weaker heals: wounds are healed as fast as they are dealt.",
        (true, false) => "Try less armour: it stops the blows, yet each resets the count of quiet moves.",
        (false, false) => "Try weaker heals and less armour: blows keep landing, and leave no mark.",
        (true, true) if ruleset.numbers().has_repetition() => {
            "Try harder blows, or pawns that only go forward: moves that change nothing keep resetting the count \
             of quiet moves."
        }
        (true, true) => {
            let advice = "Try a draw by repetition: moves that change nothing keep resetting the count of quiet moves.";
            return (advice, vec![line(Key::REPETITION, true)]);
        }
    };
    (advice, [heals, armours].concat())
}

fn for_slow_progress(ruleset: &Ruleset) -> Advice {
    let kings = cast::Member::all(ruleset).into_iter().filter(|member| member.role == Role::King);
    let frailer = kings.filter(|king| king.kind(ruleset).hp() > 1).map(|king| {
        let key = Key::hp(Role::King);
        line(king.side.map_or(key, |side| key.of_side(side)), u16::from(king.kind(ruleset).hp()) * 2 / 3)
    });
    let frailer: Vec<_> = frailer.collect();
    match frailer.is_empty() {
        false => ("Try frailer kings or harder blows.", frailer),
        true if ruleset.numbers().has_bare_king() => ("Try a smaller board, or fewer pieces.", frailer),
        true => {
            ("Try letting a bare king lose, which cuts long endings short.", vec![line(Key::BARE_KING, true)])
        }
    }
}
