//! What a network is told of BattleChess beyond the pieces: who can attack whom, and to what end.

use arrayvec::ArrayVec;
use hpchess_rules::{Battle, Bitboard, Color, Position, Role, Rules, Square};

use super::BattleStrategy;
use crate::{
    network::inputs::{
        Factor::{Alike, Graded},
        Family, Features, input,
    },
    strategy::{MAX_ARMY, for_each_color, for_each_officer, king, occupant, pawn_reach},
};

const MOBILITY: usize = 0;
const THREAT: usize = 1;
const COURT: usize = 2;
const FLIGHT: usize = 3;
const DUEL: usize = 4;
const FAMILIES: &[Family] = &[
    // One's own officer: its role, and the squares that it reaches and no enemy pawn does, up to 11.
    Family { axes: &[6, 12], factors: &[Graded(&[0], 3), Graded(&[], 4)] },
    // An enemy that could attack: its role, the victim's, who would die, and whether a friend reaches the victim.
    Family { axes: &[6, 6, 3, 2], factors: &[Alike(&[1, 2]), Alike(&[0, 2, 3]), Alike(&[2, 3])] },
    // An enemy officer that reaches squares around one's king: its role, and how many, up to 3.
    Family { axes: &[6, 4], factors: &[Alike(&[1])] },
    // The squares around one's king: how many it could go to that no enemy reaches, and how many an enemy does.
    Family { axes: &[9, 9], factors: &[Alike(&[0]), Alike(&[1])] },
    // How the kings would fare alone: whether one's own takes fewer, as many or more blows from the other, whether
    // it has less, as much or more HP, and each side's officers, up to 3.
    Family { axes: &[3, 3, 4, 4], factors: &[Alike(&[0, 1]), Alike(&[0, 2]), Alike(&[0, 3])] },
];

impl Features for BattleStrategy {
    const FACINGS: usize = 4;
    const RADIUS: usize = 3;
    const GRADES: usize = 16;
    const RELATIONS: &'static [Family] = FAMILIES;

    #[inline(always)]
    fn relations(position: &Position, mut see: impl FnMut(Color, usize)) {
        let courts = Color::ALL
            .map(|color| Battle::reach(Role::King, color.forward(), king(position, color), Bitboard::EMPTY));
        let by_pawns = Color::ALL.map(|color| pawn_reach(position, color));
        let mut reached = by_pawns;
        // Each side's pieces that could attack, with their victims.
        let mut attackers = [const { ArrayVec::<(Square, Bitboard), { 2 * MAX_ARMY }>::new_const() }; 2];
        for_each_color!(|color| {
            let (us, them) = (color as usize, !color as usize);
            let (open, enemies) = (!(position.by_color(color) | by_pawns[them]), position.by_color(!color));
            let mut note = |square, victims: Bitboard| {
                // Adding it and taking it back needs no branch that the processor could not predict.
                let length = attackers[us].len() + usize::from(!victims.is_empty());
                attackers[us].try_push((square, victims)).ok();
                attackers[us].truncate(length);
            };
            for_each_officer::<Battle>(
                position,
                color,
                #[inline(always)]
                |square, role, _, reach| {
                    reached[us] |= reach;
                    let [mobility, pressure] =
                        [(reach & open).count().min(11), (reach & courts[them]).count().min(3)];
                    see(color, input(FAMILIES, MOBILITY, [role as usize, mobility as usize]));
                    if pressure > 0 {
                        see(!color, input(FAMILIES, COURT, [role as usize, pressure as usize]));
                    }
                    note(square, reach & enemies);
                },
            );
            reached[us] |= courts[us];
            note(king(position, color), courts[us] & enemies);
            for victim in by_pawns[us] & enemies {
                let behind = Battle::reach(Role::Pawn, color.forward().opposite(), victim, Bitboard::EMPTY);
                let pawn = (behind & position.by_color(color) & position.by_role(Role::Pawn)).first();
                note(pawn.expect("a pawn reaches the victim"), victim.into());
            }
        });

        let numbers = position.numbers();
        let hp = Color::ALL.map(|color| position.king_hp(color));
        let blows = hp.map(|hp| hp.div_ceil(numbers.attack(Role::King).max(1)));
        let officers = !(position.by_role(Role::Pawn) | position.by_role(Role::King));
        let officers = Color::ALL.map(|color| (position.by_color(color) & officers).count().min(3) as usize);
        for_each_color!(|color| {
            let (us, them) = (color as usize, !color as usize);
            for &(square, victims) in &attackers[them] {
                let attacker = occupant(position, square);
                for square in victims {
                    let victim = occupant(position, square);
                    let attack = numbers.attack(attacker.role());
                    let kills = victim.hp() <= attack;
                    // Stored networks have learnt to take every attacker for within reach.
                    let retaliation = numbers.retaliation_against(attacker, victim, attack, || true);
                    let dies = attacker.hp() <= retaliation.unwrap_or(0);
                    let death = usize::from(kills) + 2 * usize::from(dies);
                    let is_backed = usize::from(reached[us].contains(square));
                    see(
                        color,
                        input(
                            FAMILIES,
                            THREAT,
                            [attacker.role() as usize, victim.role() as usize, death, is_backed],
                        ),
                    );
                }
            }
            let lead = |amounts: [u8; 2]| (amounts[us].cmp(&amounts[them]) as isize + 1) as usize;
            see(color, input(FAMILIES, DUEL, [lead(blows), lead(hp), officers[us], officers[them]]));
            let free = courts[us] & !(reached[them] | position.by_color(color));
            see(
                color,
                input(
                    FAMILIES,
                    FLIGHT,
                    [free, courts[us] & reached[them]].map(|squares| squares.count() as usize),
                ),
            );
        });
    }
}
