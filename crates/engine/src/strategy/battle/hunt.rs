//! The hunt of a bare king, which is too long for a search to see through and too rare for a network to learn.
//!
//! A king that can take more blows than the other drives it about, and one officer then finishes the job. Between equal
//! kings the officers must trap it alone, which takes a rook or queen and one more, or three that are not held to one colour.

use hpchess_rules::{Battle, Bitboard, Color, Position, Reach, Retaliation, Role, Square};

use crate::{
    score::Value,
    strategy::{
        LIGHT_SQUARES, advancement, centrality, closeness, for_each_officer, king, material::Material,
        occupant, pawn_reach,
    },
};

/// For having the means to win. It makes the game a rout to the search, which then prunes no quiet step of a trap.
const MEANS: Value = 1000;
/// For a king that drives the other.
const DRIVING: Value = 500;
/// For each step that the hunted king is from the middle, and that the hunter's king is nearer to it.
const CORNERING: Value = 30;
const NEAR_KING: Value = 18;
/// For where it could be after one, two and three steps: for each square that it is denied, and for each step that the best of the
/// others is from the middle. Three minor pieces seldom close a cage, and must be led by this.
const FLIGHT: [(Value, Value); 3] = [(9, 26), (4, 22), (3, 0)];
/// Against each knight beside that king. Knights that wall it in cannot strike it, and would stand there for ever.
const HUGGING: Value = 100;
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
        |_, role, piece, reach| {
            let attack = u32::from(numbers.attack(role));
            if attack > 0 {
                cover += if matches!(role, Role::Rook | Role::Queen) { 2 } else { 1 };
                (damage, weakest) = (damage + attack * blows(piece.hp().into()), weakest.min(attack));
                walls |= reach;
            }
        },
    );
    // A king keeps off the colour of bishops that are all on one, so they do no more than one of them.
    let bishops = position.by_role(Role::Bishop);
    if numbers.attack(Role::Bishop) > 0 && [bishops, Bitboard::EMPTY].contains(&(bishops & LIGHT_SQUARES)) {
        cover -= bishops.count().saturating_sub(1);
    }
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
    value -= HUGGING * (position.by_role(Role::Knight) & spread(prey.into())).count() as Value;
    Some(value + MEANS + confinement(prey, walls) + NEAR_KING * closeness(home, prey))
}

/// How little room a king has, if it will not set foot on a wall.
#[inline(always)]
fn confinement(king: Square, walls: Bitboard) -> Value {
    let (mut value, mut room) = (CORNERING * (6 - centrality(king)), Bitboard::from(king));
    for (width, (denial, cornering)) in [3, 5, 7].into_iter().zip(FLIGHT) {
        room = spread(room) & !walls;
        let best = room.into_iter().map(centrality).max().unwrap_or(0);
        value += denial * (width * width - room.count() as Value) + cornering * (6 - best);
    }
    value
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
            ("4k(7)3/8/8/8/8/8/8/BNB1K(7)3", false),
            ("4k(7)3/8/8/8/8/8/8/B1B1K(7)1B1", false),
            ("4k(7)3/8/8/8/8/8/8/B1B1K(7)B2", true),
            ("4k(7)3/8/8/8/8/8/8/1NB1K(7)B2", true),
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
