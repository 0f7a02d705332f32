//! What a network is told of BattleChess beyond the pieces: who can attack whom, and to what end.

use arrayvec::ArrayVec;
use hpchess_rules::{Battle, Bitboard, Color, Piece, Position, Role, Rules};

use super::BattleStrategy;
use crate::{
    network::inputs::{Family, Senses, input},
    strategy::{MAX_ARMY, for_each_officer, king, occupant, pawn_reach},
};

const MOBILITY: usize = 0;
const THREAT: usize = 1;
const COURT: usize = 2;
const FLIGHT: usize = 3;
const FAMILIES: &[Family] = &[
    // One's own officer: its role, and the squares that it reaches and no enemy pawn does, up to 11.
    Family { axes: &[6, 12], kinships: &[&[0], &[1]] },
    // An enemy that could attack: its role, the victim's, who would die, and whether a friend reaches the victim.
    Family { axes: &[6, 6, 3, 2], kinships: &[&[1, 2], &[0, 2, 3], &[2, 3]] },
    // An enemy officer that reaches squares around one's king: its role, and how many, up to 3.
    Family { axes: &[6, 4], kinships: &[&[1]] },
    // The squares around one's king: how many it could go to that no enemy reaches, and how many an enemy does.
    Family { axes: &[9, 9], kinships: &[&[0], &[1]] },
];

impl Senses for BattleStrategy {
    const FACINGS: usize = 4;
    const RADIUS: usize = 3;
    const HP_QUARTETS: usize = 4;
    const RELATIONS: &'static [Family] = FAMILIES;

    #[inline(always)]
    fn relations(position: &Position, mut visit: impl FnMut(Color, usize)) {
        let courts = Color::ALL
            .map(|color| Battle::reach(Role::King, color.forward(), king(position, color), Bitboard::EMPTY));
        let by_pawns = Color::ALL.map(|color| pawn_reach(position, color));
        let mut reached = by_pawns;
        let mut attackers = ArrayVec::<(Piece, Bitboard), { 2 * MAX_ARMY }>::new();
        for color in Color::ALL {
            let (us, them) = (color as usize, !color as usize);
            let (open, enemies) = (!(position.by_color(color) | by_pawns[them]), position.by_color(!color));
            let mut note = |piece, victims: Bitboard| {
                if !victims.is_empty() {
                    attackers.try_push((piece, victims)).ok();
                }
            };
            for_each_officer::<Battle>(
                position,
                color,
                #[inline(always)]
                |_, role, piece, reach| {
                    reached[us] |= reach;
                    visit(
                        color,
                        input(FAMILIES, MOBILITY, [role as usize, (reach & open).count().min(11) as usize]),
                    );
                    let pressure = (reach & courts[them]).count().min(3) as usize;
                    if pressure > 0 {
                        visit(!color, input(FAMILIES, COURT, [role as usize, pressure]));
                    }
                    note(piece, reach & enemies);
                },
            );
            reached[us] |= courts[us];
            note(occupant(position, king(position, color)), courts[us] & enemies);
            for victim in by_pawns[us] & enemies {
                let behind = Battle::reach(Role::Pawn, color.forward().opposite(), victim, Bitboard::EMPTY);
                let pawn = (behind & position.by_color(color) & position.by_role(Role::Pawn)).first();
                note(occupant(position, pawn.expect("a pawn reaches the victim")), victim.into());
            }
        }

        let numbers = position.numbers();
        for (attacker, victims) in attackers {
            let color = !attacker.color();
            for square in victims {
                let victim = occupant(position, square);
                let kills = victim.hp() <= numbers.attack(attacker.role());
                let death =
                    if kills { 1 } else { 2 * usize::from(attacker.hp() <= numbers.attack(victim.role())) };
                let is_backed = usize::from(reached[color as usize].contains(square));
                visit(
                    color,
                    input(
                        FAMILIES,
                        THREAT,
                        [attacker.role() as usize, victim.role() as usize, death, is_backed],
                    ),
                );
            }
        }
        for color in Color::ALL {
            let (court, hostile) = (courts[color as usize], reached[!color as usize]);
            let free = court & !(hostile | position.by_color(color));
            visit(
                color,
                input(FAMILIES, FLIGHT, [free.count() as usize, (court & hostile).count() as usize]),
            );
        }
    }
}
