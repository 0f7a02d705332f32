//! What a network is told of Hit-point Chess beyond the pieces: who can get to the kings' doors, and who can
//! move without tiring.

use hpchess_rules::{Bitboard, Color, Hitpoint, Position, Role, Rules};

use super::HitpointStrategy;
use crate::{
    network::inputs::{
        Factor::{Alike, Graded},
        Family, Features, input,
    },
    strategy::{for_each_color, for_each_officer, king, pawn_reach},
};

const FRIEND: usize = 0;
const ENEMY: usize = 1;

const MOBILITY: usize = 0;
const DOOR: usize = 1;
const SHELTER: usize = 2;
const FAMILIES: &[Family] = &[
    // One's own officer: its role, whether it could hit an enemy, and the squares that it can go to, up to 11.
    Family { axes: &[6, 2, 12], factors: &[Alike(&[0, 1]), Alike(&[1]), Graded(&[0], 3)] },
    // A piece that can go to a door of one's king: its side, its role, and whether to more than one.
    Family { axes: &[2, 6, 2], factors: &[Alike(&[0]), Alike(&[0, 1])] },
    // One's king: its doors, those that an enemy can go to, and its steps to where none could hit it, up to 3.
    Family { axes: &[5, 5, 4], factors: &[Alike(&[0]), Alike(&[1]), Alike(&[2]), Alike(&[0, 1])] },
];

impl Features for HitpointStrategy {
    const FACINGS: usize = 1;
    const RADIUS: usize = 5;
    const GRADES: usize = 32;
    const RELATIONS: &'static [Family] = FAMILIES;

    #[inline(always)]
    fn relations(position: &Position, mut see: impl FnMut(Color, usize)) {
        let empty = !position.occupied();
        let kings = Color::ALL.map(|color| king(position, color));
        let doors = kings.map(|king| Bitboard::from(king).neighbours() & empty);
        let steps = Color::ALL
            .map(|color| Hitpoint::reach(Role::King, color.forward(), kings[color as usize], !empty) & empty);
        let mut reached = [Bitboard::EMPTY; 2];
        for_each_color!(|color| {
            let (us, them) = (color as usize, !color as usize);
            let beside_enemies = position.by_color(!color).neighbours();
            for (role, squares) in
                [(Role::Pawn, pawn_reach(position, color) & empty), (Role::King, steps[us])]
            {
                reached[us] |= squares;
                see_doors(&mut see, !color, ENEMY, role, squares & doors[them]);
            }
            for_each_officer::<Hitpoint>(
                position,
                color,
                #[inline(always)]
                |_, role, _, reach| {
                    let squares = reach & empty;
                    reached[us] |= squares;
                    let can_hit = usize::from(!(squares & beside_enemies).is_empty());
                    see(
                        color,
                        input(FAMILIES, MOBILITY, [role as usize, can_hit, squares.count().min(11) as usize]),
                    );
                    see_doors(&mut see, !color, ENEMY, role, squares & doors[them]);
                    see_doors(&mut see, color, FRIEND, role, squares & doors[us]);
                },
            );
        });
        for_each_color!(|color| {
            let (doors, hostile) = (doors[color as usize], reached[!color as usize]);
            let refuges = steps[color as usize] & !hostile.neighbours();
            let counts = [doors.count(), (doors & hostile).count(), refuges.count().min(3)];
            see(color, input(FAMILIES, SHELTER, counts.map(|count| count as usize)));
        });
    }
}

#[inline(always)]
fn see_doors(see: &mut impl FnMut(Color, usize), viewer: Color, side: usize, role: Role, doors: Bitboard) {
    if !doors.is_empty() {
        see(viewer, input(FAMILIES, DOOR, [side, role as usize, usize::from(doors.count() > 1)]));
    }
}
