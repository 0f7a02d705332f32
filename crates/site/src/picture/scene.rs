//! What stands on each square of a picture.

use hpchess_rules::{Cause, Color, Effect, Game, Move, MoveKind, Piece, Position, Role, Square};

use super::{
    art::figure_letter,
    sprite::{Sprite, Tag, Wash},
};

/// One square's sprites, the lowest first. None reaches into another square.
pub type Stack = Vec<Sprite>;

/// The squares in reading order, from the top left.
#[derive(Debug, Hash)]
pub struct Scene(pub [Stack; 64]);

impl Scene {
    pub fn new(game: &Game, ply: usize, flipped: bool) -> Scene {
        let position = &game.positions()[ply];
        let last = ply.checked_sub(1).map(|before| (&game.positions()[before], game.moves()[before]));
        let tags = last.map(|(before, mv)| tags(before, mv)).unwrap_or_default();
        Scene(std::array::from_fn(|index| {
            let square = Square::ALL[index ^ if flipped { 7 } else { 56 }];
            let dark = is_dark(index);
            let piece = position.piece_at(square);
            let in_danger = piece.is_some_and(|piece| {
                piece.role() == Role::King && position.threat_to_king(piece.color()).is_some()
            });

            let mut stack = Stack::new();
            stack.extend(last.and_then(|(_, mv)| wash(mv, square)).map(Sprite::Wash));
            stack.extend(in_danger.then_some(Sprite::Glow));
            stack.extend((index % 8 == 0).then_some(Sprite::Rank { rank: square.rank(), dark }));
            stack.extend((index / 8 == 7).then_some(Sprite::File { file: square.file(), dark }));
            stack.extend(piece.into_iter().flat_map(|piece| figure(position, piece, flipped)));
            stack.extend(in_danger.then_some(Sprite::Warning));
            stack.extend(tags.iter().filter(|(on, _)| *on == square).map(|&(_, tag)| Sprite::Tag(tag)));
            stack
        }))
    }
}

/// The same whichever way up the board is.
pub fn is_dark(index: usize) -> bool {
    (index / 8 + index) % 2 == 1
}

fn wash(mv: Move, square: Square) -> Option<Wash> {
    if mv.target() == Some(square) {
        return Some(if mv.kind() == MoveKind::Heal { Wash::Healed } else { Wash::Hit });
    }
    [mv.from(), mv.to()].contains(&square).then_some(Wash::Moved)
}

fn figure(position: &Position, piece: Piece, flipped: bool) -> impl Iterator<Item = Sprite> {
    let (color, role, numbers) = (piece.color(), piece.role(), position.numbers());
    let facing = (numbers.kind(color, role).turns() && role != Role::King)
        .then(|| if flipped { piece.facing().opposite() } else { piece.facing() });
    let letter = figure_letter(numbers, color, role);
    let full = numbers.hp(role);
    let gauge = Sprite::Gauge { color, hp: piece.hp(), full, tucked: numbers.has_facing() };
    let wedge = facing.map(|facing| Sprite::Wedge { color, facing });
    [Some(Sprite::Figure { color, letter, facing }), wedge, Some(gauge)].into_iter().flatten()
}

/// What a move did to each piece's HP.
fn tags(before: &Position, mv: Move) -> Vec<(Square, Tag)> {
    let tag = |effect: &Effect| match *effect {
        Effect::Healed { square, amount, .. } => Some((square, Tag::Heal(amount))),
        Effect::Damaged { piece, square, amount, cause } => {
            let kills = amount == piece.hp();
            match cause {
                Cause::Attack => Some((square, Tag::Hit { amount, kills })),
                _ if amount == 0 => None,
                Cause::Retaliation => Some((square, Tag::Retaliation { amount, kills })),
                _ => Some((square, Tag::Fatigue { amount, kills })),
            }
        }
        _ => None,
    };
    before.effects(mv).unwrap_or_default().iter().filter_map(tag).collect()
}

/// Squares that between them have every colour that a picture can have, on either shade.
pub fn swatches() -> Vec<Stack> {
    let mut swatches = Vec::new();
    let washes = [None, Some(Wash::Moved), Some(Wash::Hit), Some(Wash::Healed)];
    let tags = [
        Tag::Fatigue { amount: 1, kills: false },
        Tag::Hit { amount: 4, kills: true },
        Tag::Hit { amount: 3, kills: false },
        Tag::Heal(3),
    ];
    let facing = hpchess_rules::Direction::North;
    for color in Color::ALL {
        for (((wash, tag), hp), letter) in
            washes.into_iter().zip(tags).zip([30, 24, 15, 8]).zip("NKQH".chars())
        {
            let mut stack = Stack::from_iter(wash.map(Sprite::Wash));
            stack.push(Sprite::File { file: 0, dark: color == Color::Black });
            stack.push(Sprite::Figure { color, letter, facing: None });
            stack.push(Sprite::Wedge { color, facing });
            stack.push(Sprite::Gauge { color, hp, full: 30, tucked: false });
            stack.push(Sprite::Tag(tag));
            swatches.push(stack);
        }
    }
    swatches.push(vec![Sprite::Glow, Sprite::Warning]);
    swatches.push(vec![Sprite::Wash(Wash::Hit), Sprite::Glow]);
    swatches
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Direction, Ruleset, Variant};

    use super::*;

    fn after(variant: Variant, fen: &str, mv: &str, flipped: bool) -> Scene {
        let mut game = Game::from_fen(Ruleset::builtin(variant), fen).unwrap();
        game.play(game.position().parse_move(mv).unwrap()).unwrap();
        Scene::new(&game, 1, flipped)
    }

    #[track_caller]
    fn assert_shows(scene: &Scene, (column, row): (usize, usize), sprites: &[Sprite]) {
        let stack = &scene.0[row * 8 + column];
        assert!(sprites.iter().all(|sprite| stack.contains(sprite)), "{stack:?}");
    }

    #[test]
    fn a_blow_and_its_retaliation_are_marked_where_they_fall() {
        let scene = after(Variant::Battle, "4k3/8/8/p7/8/8/8/R(3)3K3", "Rxa5", false);
        let gauge = Sprite::Gauge { color: Color::Black, hp: 1, full: 5, tucked: true };
        let hit = Sprite::Tag(Tag::Hit { amount: 4, kills: false });
        assert_shows(&scene, (0, 3), &[Sprite::Wash(Wash::Hit), gauge, hit]);
        let retaliation = Sprite::Tag(Tag::Retaliation { amount: 3, kills: true });
        assert_shows(&scene, (0, 7), &[Sprite::Wash(Wash::Moved), retaliation]);
    }

    #[test]
    fn a_healer_has_its_own_figure_and_pays_for_healing() {
        let scene = after(Variant::Hitpoint, "4k3/8/8/8/8/8/8/3QK(20)3", "Qe2+e1", false);
        let healer = Sprite::Figure { color: Color::White, letter: 'H', facing: None };
        assert_shows(&scene, (4, 6), &[healer, Sprite::Tag(Tag::Fatigue { amount: 1, kills: false })]);
        assert_shows(&scene, (4, 7), &[Sprite::Wash(Wash::Healed), Sprite::Tag(Tag::Heal(3))]);
    }

    #[test]
    fn flipping_turns_the_wedges_and_the_coordinates_too() {
        let scene = after(Variant::Battle, "k(4)7/8/8/8/8/8/8/K6R", "Rh1@W", true);
        let wedge = Sprite::Wedge { color: Color::White, facing: Direction::East };
        assert_shows(&scene, (0, 0), &[wedge, Sprite::Rank { rank: 0, dark: false }]);
        assert_shows(&scene, (7, 7), &[Sprite::File { file: 0, dark: false }]);
    }

    #[test]
    fn only_a_king_that_could_be_killed_glows() {
        let scene = after(Variant::Battle, "k(4)7/8/8/8/8/8/7R/7K", "Ra2", false);
        let glowing: Vec<usize> = (0..64).filter(|&index| scene.0[index].contains(&Sprite::Glow)).collect();
        assert_eq!(glowing, [0]);
    }
}
