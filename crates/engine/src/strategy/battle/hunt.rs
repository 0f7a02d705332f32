//! The hunt of a bare king, which is too long for a search to see through and too rare for a network to learn.
//!
//! A king that can take more blows than the other drives it about, and one officer then finishes the job. Between equal
//! kings the officers must trap it alone, which takes a rook or queen and one more, or any three.

use hpchess_rules::{Battle, Bitboard, Color, Position, Reach, Retaliation, Role, Square};

use crate::{
    score::Value,
    strategy::{
        advancement, centrality, closeness, for_each_officer, king, material::Material, occupant, pawn_reach,
    },
};

/// For having the means to win. It makes the game a rout to the search, which then prunes no quiet step of a trap.
const MEANS: Value = 1000;
/// For a king that drives the other.
const DRIVING: Value = 500;
/// For each square that the hunted king cannot walk to, and for each such square beside it.
const CAGE: Value = 5;
const BAR: Value = 8;
/// For each step that it is from the middle, and that the hunter's king and knights are nearer to it.
const CORNERING: Value = 20;
const NEAR_KING: Value = 20;
const NEAR_KNIGHT: Value = 6;
const PAWN_STEP: Value = 20;
/// The squares that a trap must cover, in units of a knight's or bishop's share.
const TRAP: u32 = 3;

/// What the position is worth to the side to move, if one king is bare and the other side has the means to win.
#[inline(always)]
pub(super) fn evaluate(material: &Material, position: &Position) -> Option<Value> {
    let us = position.turn();
    match [us, !us].map(|color| position.by_color(color).count() == 1) {
        [false, true] => prospects(material, position, us),
        [true, false] => prospects(material, position, !us).map(|value| -value),
        _ => None,
    }
}

#[inline(always)]
fn prospects(material: &Material, position: &Position, hunter: Color) -> Option<Value> {
    let numbers = position.numbers();
    if numbers.retaliation() != Retaliation::Always || numbers.attack(Role::King) == 0 {
        return None;
    }
    let blows = |hp: u32| hp.div_ceil(numbers.attack(Role::King).into());
    let (home, prey) = (king(position, hunter), king(position, !hunter));
    let (our_blows, their_hp) =
        (blows(position.king_hp(hunter).into()), u32::from(position.king_hp(!hunter)));
    // The bare king would be the hunter, and can drive ours to its death past any number of officers.
    if our_blows < blows(their_hp) {
        return None;
    }

    let mut value = -material.of(occupant(position, prey));
    let mut walls = Bitboard::from(home) | pawn_reach(position, hunter);
    // Each attack on the king costs the attacker a blow, so an officer has only so many in it.
    let (mut cover, mut damage, mut weakest) = (0, 0, u32::MAX);
    for_each_officer::<Battle>(
        position,
        hunter,
        #[inline(always)]
        |square, role, piece, reach| {
            let attack = u32::from(numbers.attack(role));
            if attack > 0 {
                cover += if matches!(role, Role::Rook | Role::Queen) { 2 } else { 1 };
                (damage, weakest) = (damage + attack * blows(piece.hp().into()), weakest.min(attack));
                walls |= reach;
                value += Value::from(role == Role::Knight) * NEAR_KNIGHT * closeness(square, prey);
            }
        },
    );
    let drives = cover > 0 && our_blows > blows(their_hp);
    // The last officer must live, for the drive that follows.
    let traps = cover >= TRAP && our_blows > blows(their_hp.saturating_sub(damage - weakest));
    if !drives && !traps {
        return None;
    }

    if drives {
        (value, walls) = (value + DRIVING, walls | spread(home.into()));
    }
    for square in position.by_color(hunter) {
        let piece = occupant(position, square);
        let steps = if piece.role() == Role::Pawn { advancement(square, hunter) as Value } else { 0 };
        value += material.of(piece) + PAWN_STEP * steps;
        if blows(piece.hp().into()) > 1 {
            walls |= Bitboard::from(square);
        }
    }
    let progress = CAGE * (!cage(prey, walls)).count() as Value
        + BAR * (9 - (spread(prey.into()) & !walls).count() as Value)
        + CORNERING * (6 - centrality(prey))
        + NEAR_KING * closeness(home, prey);
    Some(value + MEANS + progress)
}

/// The squares that a king can walk to without setting foot on a wall.
#[inline(always)]
fn cage(king: Square, walls: Bitboard) -> Bitboard {
    let mut cage = Bitboard::from(king);
    loop {
        let wider = cage | spread(cage) & !walls;
        if wider == cage {
            return cage;
        }
        cage = wider;
    }
}

/// These squares, and those a king's step from them.
#[inline(always)]
fn spread(squares: Bitboard) -> Bitboard {
    squares | Reach::Both.around(squares)
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Ruleset, Variant};

    use super::*;
    use crate::strategy::{Strategy, battle::BattleStrategy};

    fn worth(fen: &str) -> Option<Value> {
        let position = Position::from_fen(fen, &Ruleset::builtin(Variant::Battle)).unwrap();
        BattleStrategy::new(position.numbers()).recognise(&position)
    }

    #[test]
    fn only_a_bare_king_and_the_means_to_catch_it_make_a_hunt() {
        for (board, is_hunt) in [
            ("4k(7)3/8/8/8/8/8/8/R3K(7)3", false),
            ("4k(7)3/8/8/8/8/8/8/1NB1K(7)3", false),
            ("4k(7)3/4p3/8/8/8/8/8/R1B1K(7)3", false),
            ("4k(7)3/8/8/8/8/8/8/R1BQK(3)2R", false),
            ("4k(7)3/8/8/8/8/8/8/R1B1K(7)3", true),
            ("4k(7)3/8/8/8/8/8/8/1N2K(9)3", true),
        ] {
            assert_eq!(worth(&format!("{board} w")).is_some(), is_hunt, "{board}");
        }
    }

    #[test]
    fn a_cornered_king_is_worse_off_whichever_side_moves() {
        let [free, cornered] = ["8/8/8/4k(7)3", "7k(7)/8/8/8"].map(|top| format!("{top}/8/8/8/R1B1K(7)3"));
        let [free, cornered, theirs] =
            [format!("{free} w"), format!("{cornered} w"), format!("{cornered} b")]
                .map(|fen| worth(&fen).unwrap());
        assert!(0 < free && free < cornered, "{free} and {cornered}");
        assert_eq!(theirs, -cornered);
    }
}
