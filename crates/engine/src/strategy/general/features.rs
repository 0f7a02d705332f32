//! What a network is told of any ruleset beyond the pieces: where they can go, and whom they can hit.

use hpchess_rules::{Bitboard, Color, Position, Reach, Role, Style};

use super::GeneralStrategy;
use crate::{
    network::inputs::{
        Factor::{Alike, Graded},
        Family, Features, input,
    },
    strategy::{king, occupant},
};

const MOBILITY: usize = 0;
const THREAT: usize = 1;
const COURT: usize = 2;
const FAMILIES: &[Family] = &[
    // One's own piece: its colour, since armies may differ, its role, and the squares that it can go to, up to 11.
    Family {
        axes: &[2, 6, 12],
        factors: &[Alike(&[1, 2]), Graded(&[0, 1], 2), Graded(&[1], 3), Graded(&[], 4)],
    },
    // One's own piece under attack: the lowest attacker's role, its own, whether it would die, and whether a friend
    // could hit its square.
    Family { axes: &[6, 6, 2, 2], factors: &[Alike(&[1, 2]), Alike(&[0, 2, 3]), Alike(&[2, 3])] },
    // An enemy that could hit squares around one's king: its role, and how many, up to 3.
    Family { axes: &[6, 4], factors: &[Alike(&[1])] },
];

impl Features for GeneralStrategy {
    const FACINGS: usize = 4;
    const RADIUS: usize = 3;
    const GRADES: usize = 16;
    const RELATIONS: &'static [Family] = FAMILIES;
    const IS_SYMMETRIC: bool = false;
    /// That is, any army.
    const MAX_ARMY: u32 = 63;

    #[inline(always)]
    fn relations(position: &Position, mut see: impl FnMut(Color, usize)) {
        let (numbers, occupied) = (position.numbers(), position.occupied());
        let (blockers, empty) = (occupied | numbers.walls(), numbers.floor() & !occupied);
        let (mut reached, mut attackers) = ([Bitboard::EMPTY; 2], [None; 64]);
        for color in Color::ALL {
            let us = color as usize;
            let court = Reach::Both.around(king(position, !color).into());
            for role in Role::ALL {
                let kind = numbers.kind(color, role);
                for square in position.by_color(color) & position.by_role(role) {
                    let facing = occupant(position, square).facing();
                    let lines = kind.attack_squares(facing, square, blockers);
                    let hit = if kind.style() == Style::Strike {
                        kind.reach().around(lines & empty)
                    } else {
                        lines
                    };
                    let moves = if kind.attacks_as_it_moves() {
                        lines
                    } else {
                        kind.move_squares(facing, square, blockers)
                    };
                    let [mobility, pressure] =
                        [(moves & empty).count().min(11), (hit & court).count().min(3)];
                    see(color, input(FAMILIES, MOBILITY, [us, role as usize, mobility as usize]));
                    if pressure > 0 {
                        see(!color, input(FAMILIES, COURT, [role as usize, pressure as usize]));
                    }
                    for victim in hit & position.by_color(!color) & !reached[us] {
                        attackers[victim as usize] = Some(square);
                    }
                    reached[us] |= hit;
                }
            }
        }
        for color in Color::ALL {
            for square in position.by_color(color) & reached[!color as usize] {
                let Some(from) = attackers[square as usize] else { continue };
                let (attacker, victim) = (occupant(position, from), occupant(position, square));
                let dies = numbers.damage(attacker, from, victim, square) >= victim.hp();
                let is_backed = reached[color as usize].contains(square);
                let place = [attacker.role() as usize, victim.role() as usize, dies.into(), is_backed.into()];
                see(color, input(FAMILIES, THREAT, place));
            }
        }
    }
}
