//! What stands on each square of a picture.

use std::ops::Range;

use hpchess_rules::{
    Bitboard, Cause, Color, Direction, Effect, Game, Move, MoveKind, Numbers, Piece, Position, Role, Ruleset,
    Square,
};

use super::{
    art::figure_of,
    sprite::{Sprite, Tag, Wash},
};

/// One square's sprites, the lowest first. None reaches into another square.
pub type Stack = Vec<Sprite>;

/// A board as it is seen. Its squares are counted in reading order, from the top left.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    flipped: bool,
}

impl Grid {
    pub fn new(numbers: &Numbers, flipped: bool) -> Grid {
        Grid { columns: numbers.files().into(), rows: numbers.ranks().into(), flipped }
    }

    /// The column and the row.
    pub fn place(self, index: usize) -> [usize; 2] {
        [index % self.columns, index / self.columns]
    }

    fn square(self, index: usize) -> Square {
        let [column, row] = self.place(index);
        let (file, rank) =
            if self.flipped { (self.columns - 1 - column, row) } else { (column, self.rows - 1 - row) };
        Square::ALL[rank * 8 + file]
    }

    pub fn is_dark(self, index: usize) -> bool {
        let square = self.square(index);
        square.file() % 2 == square.rank() % 2
    }

    /// The pixels that some rows or columns take, where the board's longer side has `size`. They may differ by one.
    pub fn span(self, size: u16, lines: Range<usize>) -> Range<usize> {
        let edge = |line| line * usize::from(size) / self.columns.max(self.rows);
        edge(lines.start)..edge(lines.end)
    }

    /// The width and the height.
    pub fn pixels(self, size: u16) -> [usize; 2] {
        [self.columns, self.rows].map(|lines| self.span(size, 0..lines).end)
    }

    /// The most pixels across a square.
    pub fn side(self, size: u16) -> usize {
        usize::from(size).div_ceil(self.columns.max(self.rows))
    }
}

#[derive(Debug, Hash)]
pub struct Scene {
    pub grid: Grid,
    pub stacks: Vec<Stack>,
}

impl Scene {
    pub fn new(game: &Game, ply: usize, flipped: bool) -> Scene {
        let position = &game.position_at(ply);
        let (numbers, grid) = (position.numbers(), Grid::new(position.numbers(), flipped));
        let last = ply.checked_sub(1).map(|before| game.moves()[before]);
        let tags = last
            .filter(|_| numbers.has_hit_points())
            .map(|mv| tags(&game.position_at(ply - 1), mv))
            .unwrap_or_default();
        let stack = |index| {
            let (square, [column, row]) = (grid.square(index), grid.place(index));
            let is_wall = numbers.walls().contains(square);
            let dark = grid.is_dark(index) || is_wall;
            let piece = position.piece_at(square);
            let in_danger = piece.is_some_and(|piece| {
                piece.role() == Role::King && position.threat_to_king(piece.color()).is_some()
            });

            let mut stack = Stack::new();
            stack.extend(is_wall.then_some(Sprite::Wall));
            stack.extend(numbers.goal().contains(square).then_some(Sprite::Goal));
            stack.extend(last.and_then(|mv| wash(mv, square)).map(Sprite::Wash));
            stack.extend(in_danger.then_some(Sprite::Glow));
            stack.extend((column == 0).then_some(Sprite::Rank { rank: square.rank(), dark }));
            stack.extend((row + 1 == grid.rows).then_some(Sprite::File { file: square.file(), dark }));
            stack.extend(piece.into_iter().flat_map(|piece| figure(game.ruleset(), piece, flipped)));
            stack.extend(in_danger.then_some(Sprite::Warning));
            let its_tags = tags.iter().filter(|(on, _)| *on == square);
            stack.extend(its_tags.zip(0..).map(|(&(_, tag), row)| Sprite::Tag(tag, row)));
            stack
        };
        Scene { grid, stacks: (0..grid.columns * grid.rows).map(stack).collect() }
    }

    /// One piece facing up a bare board, on the square from which it reaches the most.
    pub fn of_range(ruleset: &Ruleset, color: Color, role: Role) -> Scene {
        let (numbers, grid) = (ruleset.numbers(), Grid::new(ruleset.numbers(), false));
        let (kind, board) = (numbers.kind(color, role), numbers.floor() | numbers.walls());
        let lines = |from| {
            let (north, nothing) = (Direction::North, Bitboard::EMPTY);
            [kind.move_squares(north, from, nothing), kind.attack_squares(north, from, nothing)]
                .map(|it| it & board)
        };
        let off_centre = |it: Square| {
            (2 * it.file() + 1).abs_diff(numbers.files()) + (2 * it.rank() + 1).abs_diff(numbers.ranks())
        };
        let central = board.into_iter().filter(|&it| off_centre(it) <= 2);
        let from = central
            .min_by_key(|&it| !lines(it).map(|squares| squares.count()).iter().sum::<u32>())
            .unwrap_or(Square::B2);
        let [moves, attacks] = lines(from);
        let stack = |index| {
            let square = grid.square(index);
            let facing = numbers.faces(color, role).then_some(Direction::North);
            let sprites = [
                (square == from).then_some(Sprite::Figure {
                    color,
                    figure: figure_of(ruleset, color, role),
                    facing,
                }),
                facing.filter(|_| square == from).map(|facing| Sprite::Wedge { color, facing }),
                moves.contains(square).then_some(Sprite::Dot),
                attacks.contains(square).then_some(Sprite::Sights),
            ];
            sprites.into_iter().flatten().collect()
        };
        Scene { grid, stacks: (0..grid.columns * grid.rows).map(stack).collect() }
    }
}

fn wash(mv: Move, square: Square) -> Option<Wash> {
    if mv.target() == Some(square) {
        return Some(if mv.kind() == MoveKind::Heal { Wash::Healed } else { Wash::Hit });
    }
    [mv.from(), mv.to()].contains(&square).then_some(Wash::Moved)
}

fn figure(ruleset: &Ruleset, piece: Piece, flipped: bool) -> impl Iterator<Item = Sprite> {
    let (color, role, numbers) = (piece.color(), piece.role(), ruleset.numbers());
    let facing =
        numbers.faces(color, role).then(|| if flipped { piece.facing().opposite() } else { piece.facing() });
    let gauge = Sprite::Gauge {
        color,
        hp: piece.hp(),
        full: numbers.kind_of(piece).hp(),
        tucked: numbers.has_facing(),
    };
    let wedge = facing.map(|facing| Sprite::Wedge { color, facing });
    let figure = Sprite::Figure { color, figure: figure_of(ruleset, color, role), facing };
    [Some(figure), wedge, numbers.has_hit_points().then_some(gauge)].into_iter().flatten()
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
    let facing = Direction::North;
    for color in Color::ALL {
        for (((wash, tag), hp), figure) in washes.into_iter().zip(tags).zip([30, 24, 15, 8]).zip([1, 5, 4, 6])
        {
            let mut stack = Stack::from_iter(wash.map(Sprite::Wash));
            stack.push(Sprite::File { file: 0, dark: color == Color::Black });
            stack.push(Sprite::Figure { color, figure, facing: None });
            stack.push(Sprite::Wedge { color, facing });
            stack.push(Sprite::Gauge { color, hp, full: 30, tucked: false });
            stack.push(Sprite::Tag(tag, 0));
            swatches.push(stack);
        }
    }
    swatches.extend([vec![Sprite::Wall], vec![Sprite::Goal]]);
    swatches.push(vec![Sprite::Glow, Sprite::Warning]);
    swatches.push(vec![Sprite::Wash(Wash::Hit), Sprite::Glow]);
    swatches
}

#[cfg(test)]
mod tests {
    use hpchess_rules::Variant;

    use super::*;

    fn after(variant: Variant, fen: &str, mv: &str, flipped: bool) -> Scene {
        let mut game = Game::from_fen(Ruleset::builtin(variant), fen).unwrap();
        game.play(game.position().parse_move(mv).unwrap()).unwrap();
        Scene::new(&game, 1, flipped)
    }

    #[track_caller]
    fn assert_shows(scene: &Scene, (column, row): (usize, usize), sprites: &[Sprite]) {
        let stack = &scene.stacks[row * 8 + column];
        assert!(sprites.iter().all(|sprite| stack.contains(sprite)), "{stack:?}");
    }

    #[test]
    fn a_blow_and_its_retaliation_are_marked_where_they_fall() {
        let scene = after(Variant::Battle, "4k3/8/8/p7/8/8/8/R(3)3K3", "Rxa5", false);
        let gauge = Sprite::Gauge { color: Color::Black, hp: 1, full: 5, tucked: true };
        let hit = Sprite::Tag(Tag::Hit { amount: 4, kills: false }, 0);
        assert_shows(&scene, (0, 3), &[Sprite::Wash(Wash::Hit), gauge, hit]);
        let retaliation = Sprite::Tag(Tag::Retaliation { amount: 3, kills: true }, 0);
        assert_shows(&scene, (0, 7), &[Sprite::Wash(Wash::Moved), retaliation]);
    }

    #[test]
    fn a_healer_has_its_own_figure_and_pays_for_healing() {
        let scene = after(Variant::Hitpoint, "4k3/8/8/8/8/8/8/3QK(20)3", "Qe2+e1", false);
        let healer = Sprite::Figure { color: Color::White, figure: 6, facing: None };
        assert_shows(&scene, (4, 6), &[healer, Sprite::Tag(Tag::Fatigue { amount: 1, kills: false }, 0)]);
        assert_shows(&scene, (4, 7), &[Sprite::Wash(Wash::Healed), Sprite::Tag(Tag::Heal(3), 0)]);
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
        let glowing: Vec<usize> =
            (0..64).filter(|&index| scene.stacks[index].contains(&Sprite::Glow)).collect();
        assert_eq!(glowing, [0]);
    }
}
