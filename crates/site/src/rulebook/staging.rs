//! Examples for any ruleset. Simple positions are tried until a legal move shows each mechanic that it has.

use hpchess_rules::{
    Bitboard, Cause, Color, Direction, Effect, Move, MoveKind, Numbers, Piece, Position, Role, Ruleset,
    Setup, Square, Style, Wing,
};

use super::{Example, army, is_in_play};

/// A king makes the least telling attacker and target.
const CAST: [Role; 6] = [Role::Rook, Role::Knight, Role::Bishop, Role::Queen, Role::Pawn, Role::King];
/// The targets that are tried around one attacker.
const AIMS: usize = 8;

/// A move that has been played.
struct Act<'a> {
    before: &'a Position,
    after: Position,
    mv: Move,
    effects: &'a [Effect],
}

struct Mechanic {
    title: &'static str,
    is_on: fn(&Numbers) -> bool,
    is_shown: fn(&Act<'_>) -> bool,
}

const fn mechanic(
    title: &'static str,
    is_on: fn(&Numbers) -> bool,
    is_shown: fn(&Act<'_>) -> bool,
) -> Mechanic {
    Mechanic { title, is_on, is_shown }
}

const MECHANICS: &[Mechanic] = &[
    mechanic(
        "A kill takes the square",
        |it| it.has_style(Style::Charge),
        |act| act.is(Style::Charge) && act.has(|effect| matches!(effect, Effect::Moved { .. })),
    ),
    mechanic(
        "If the target survives, the charger stays",
        |it| it.has_style(Style::Charge) && it.has_hit_points(),
        |act| act.is(Style::Charge) && !act.kills(),
    ),
    mechanic("Move, then strike", |it| it.has_style(Style::Strike), |act| act.is(Style::Strike)),
    mechanic("A shooter stays where it is", |it| it.has_style(Style::Shoot), |act| act.is(Style::Shoot)),
    mechanic("A survivor strikes back", Numbers::has_retaliation, |act| {
        act.hurts(Cause::Retaliation) && !act.kills()
    }),
    mechanic(
        "The dying strike back too",
        |it| it.has_retaliation() && it.has_dying_blow(),
        |act| act.hurts(Cause::Retaliation) && act.kills(),
    ),
    mechanic("Armour softens a blow", Numbers::has_armour, |act| {
        act.enemy().is_some_and(|enemy| act.before.numbers().kind_of(enemy).armour() > 0) && !act.kills()
    }),
    mechanic("A blow from the side deals more", |it| it.flank() > 0, |act| act.angle() == Some("flank")),
    mechanic("A blow from behind deals more", |it| it.rear() > 0, |act| act.angle() == Some("rear")),
    mechanic("A heal restores HP", Numbers::has_healing, |act| {
        act.enemy().is_none() && act.has(|effect| matches!(effect, Effect::Healed { amount: 1.., .. }))
    }),
    mechanic("A quiet move costs HP", Numbers::has_fatigue, |act| {
        act.mv.kind() == MoveKind::Step && act.hurts(Cause::Fatigue)
    }),
    mechanic("Turning takes a whole move", Numbers::has_facing, |act| {
        act.mv.facing().is_some()
            && act.mover().is_some_and(|it| act.before.numbers().faces(it.color(), it.role()))
    }),
    mechanic("A slide ends before a wall", |it| !it.walls().is_empty(), |act| act.stops_at_wall()),
    mechanic("Promotion", |_| true, |act| act.has(|effect| matches!(effect, Effect::Promoted { .. }))),
    mechanic("En passant", Numbers::has_en_passant, |act| act.mv.is_en_passant()),
    mechanic("Castling", Numbers::has_castling, |act| act.mv.kind() == MoveKind::Castle),
    mechanic("Check must be answered", Numbers::has_check, |act| {
        act.mv.kind() == MoveKind::Step && act.after.is_in_check(act.after.turn())
    }),
    mechanic(
        "A king on a goal wins",
        |it| !it.goal().is_empty(),
        |act| act.after.king(act.before.turn()).is_some_and(|king| act.after.numbers().goal().contains(king)),
    ),
];

impl Act<'_> {
    fn mover(&self) -> Option<Piece> {
        self.before.piece_at(self.mv.from())
    }

    fn enemy(&self) -> Option<Piece> {
        self.before.piece_at(self.mv.target()?).filter(|target| target.color() != self.before.turn())
    }

    fn has(&self, test: impl Fn(Effect) -> bool) -> bool {
        self.effects.iter().copied().any(test)
    }

    fn hurts(&self, by: Cause) -> bool {
        self.has(|effect| matches!(effect, Effect::Damaged { cause, amount: 1.., .. } if cause == by))
    }

    fn kills(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Removed { cause: Cause::Attack, .. }))
    }

    /// Whether it is an attack of this style that hurts an enemy.
    fn is(&self, style: Style) -> bool {
        let has_style = self.mover().is_some_and(|it| self.before.numbers().kind_of(it).style() == style);
        has_style && self.enemy().is_some() && self.hurts(Cause::Attack)
    }

    fn angle(&self) -> Option<&'static str> {
        self.enemy().and(crate::view::Blow::of(self.before, self.mv)?.angle)
    }

    fn stops_at_wall(&self) -> bool {
        let (numbers, from) = (self.before.numbers(), self.mv.from());
        let Some(mover) = self.mover().filter(|_| self.mv.kind() == MoveKind::Step) else { return false };
        let squares = |blockers| numbers.kind_of(mover).move_squares(mover.facing(), from, blockers);
        let hidden_by = |square: Square| squares(Bitboard::EMPTY) & !squares(square.into());
        let to = self.mv.to();
        (hidden_by(to) & numbers.walls()).into_iter().any(|wall| wall.distance(to) == 1)
    }
}

pub fn examples(ruleset: &Ruleset) -> Vec<Example> {
    let wanted = MECHANICS.iter().filter(|mechanic| (mechanic.is_on)(ruleset.numbers()));
    let mut found: Vec<(&Mechanic, Option<(Position, Move)>)> =
        wanted.map(|mechanic| (mechanic, None)).collect();
    let stage = Stage::new(ruleset);
    for Scene { position: before, from, other } in stage.solos().chain(stage.duels()).chain(stage.specials())
    {
        let mut moves = before.legal_moves().to_vec();
        moves.retain(|mv| mv.from() == from && mv.target().is_none_or(|target| Some(target) == other));
        for mv in moves {
            let mut after = before;
            let Ok(effects) = after.play(mv) else { continue };
            let act = Act { before: &before, after, mv, effects: &effects };
            // One move for each, so that no two pictures are the same.
            let is_used =
                found.iter().any(|(_, shown)| shown.as_ref().is_some_and(|it| it.1 == mv && it.0 == before));
            if let Some((_, shown)) =
                found.iter_mut().find(|(it, shown)| !is_used && shown.is_none() && (it.is_shown)(&act))
            {
                *shown = Some((before, mv));
            }
        }
        if found.iter().all(|(_, shown)| shown.is_some()) {
            break;
        }
    }
    let example = |(mechanic, shown): (&Mechanic, Option<(Position, Move)>)| {
        let (position, mv) = shown?;
        Some(Example { title: mechanic.title, position, mv, caption: ruleset.describe(&position, mv).ok()? })
    };
    found.into_iter().filter_map(example).collect()
}

/// A position, with the squares of the piece that is to move and of the one that it may act on.
struct Scene {
    position: Position,
    from: Square,
    other: Option<Square>,
}

struct Stage<'a> {
    ruleset: &'a Ruleset,
    /// The floor, from the centre outward.
    squares: Vec<Square>,
}

impl<'a> Stage<'a> {
    fn new(ruleset: &'a Ruleset) -> Stage<'a> {
        let numbers = ruleset.numbers();
        let mut squares: Vec<Square> = numbers.floor().into_iter().collect();
        let off_centre = |line: u8, lines: u8| (2 * line + 1).abs_diff(lines).pow(2);
        squares.sort_by_key(|it| {
            off_centre(it.file(), numbers.files()) + off_centre(it.rank(), numbers.ranks())
        });
        Stage { ruleset, squares }
    }

    fn cast(&self, color: Color) -> impl Iterator<Item = Role> {
        CAST.into_iter().filter(move |&role| is_in_play(self.ruleset, color, role))
    }

    fn actors(&self) -> impl Iterator<Item = (Color, Role)> {
        Color::ALL.into_iter().flat_map(|color| self.cast(color).map(move |role| (color, role)))
    }

    /// The pieces, of which the first is to move, with the kings that they lack out of the way.
    fn set(
        &self,
        pieces: &[(Square, Color, Role)],
        adjust: impl Fn(&mut Setup, [Square; 2]),
    ) -> Option<Scene> {
        let (numbers, &(from, turn, _)) = (self.ruleset.numbers(), pieces.first()?);
        let (mut setup, mut taken) = (Setup::new(), numbers.goal());
        for &(square, color, role) in pieces {
            setup.put(square, color, role);
            taken |= Bitboard::from(square);
        }
        let mut king = |color: Color| {
            let placed =
                pieces.iter().find(|piece| (piece.1, piece.2) == (color, Role::King)).map(|piece| piece.0);
            let mut free = numbers.floor().into_iter().filter(|&square| !taken.contains(square));
            let square = placed.or_else(|| match color {
                Color::White => free.min_by_key(|it| it.rank() * 8 + 7 - it.file()),
                Color::Black => free.by_ref().max_by_key(|it| it.rank() * 8 + 7 - it.file()),
            })?;
            taken |= Bitboard::from(square);
            setup.put(square, color, Role::King);
            Some(square)
        };
        let kings = [king(Color::White)?, king(Color::Black)?];
        adjust(setup.turn(turn), kings);
        let position = Position::from_setup(&setup, self.ruleset).ok()?;
        let is_won = kings.iter().any(|&king| numbers.goal().contains(king));
        (!is_won).then_some(Scene { position, from, other: pieces.get(1).map(|piece| piece.0) })
    }

    /// Each piece alone on each square. Under the rule of check, the enemy king is weak enough to be checked.
    fn solos(&self) -> impl Iterator<Item = Scene> {
        let numbers = self.ruleset.numbers();
        self.actors().flat_map(move |(color, role)| {
            let king = numbers.kind(!color, Role::King);
            let blow = numbers.kind(color, role).attack().saturating_sub(king.armour());
            let hp = if numbers.has_check() { blow.clamp(1, king.hp()) } else { king.hp() };
            self.squares.iter().filter_map(move |&from| {
                self.set(&[(from, color, role)], |setup, kings| _ = setup.hp(kings[!color as usize], hp))
            })
        })
    }

    /// A piece near the centre with another in its reach, fresh or nearly dead.
    fn duels(&self) -> impl Iterator<Item = Scene> {
        let numbers = self.ruleset.numbers();
        let places =
            self.actors().flat_map(|actor| self.squares.iter().take(2).map(move |&from| (actor, from)));
        places.flat_map(move |((color, role), from)| {
            let kind = numbers.kind(color, role);
            let mut aims = kind.attack_squares(color.forward(), from, numbers.walls()) & numbers.floor();
            if kind.style() == Style::Strike {
                aims = kind.reach().around(aims) & numbers.floor() & !Bitboard::from(from);
            }
            let mut aims: Vec<Square> = aims.into_iter().collect();
            // Two squares away leaves room for an arrow, and ahead is where a reader looks first.
            aims.sort_by_key(|it| {
                (it.distance(from).abs_diff(2), (it.rank() > from.rank()) != (color == Color::White))
            });
            aims.truncate(AIMS);

            let sides = [!color, color].into_iter().take(if kind.heal().is_some() { 2 } else { 1 });
            let targets: Vec<(Color, Role)> =
                sides.flat_map(|side| self.cast(side).map(move |it| (side, it))).collect();
            let mut duels = Vec::new();
            for (at, &(side, target)) in aims.iter().flat_map(|&at| targets.iter().map(move |it| (at, it))) {
                let its = numbers.kind(side, target);
                let may_turn = its.turns() && numbers.has_flanking();
                let turned = Direction::ALL.into_iter().filter(|&way| may_turn && way != side.forward());
                let states =
                    [(its.hp(), None), (1, None)].into_iter().chain(turned.map(|way| (its.hp(), Some(way))));
                duels.extend(states.filter_map(|(hp, facing)| {
                    self.set(&[(from, color, role), (at, side, target)], |setup, _| {
                        setup.hp(at, hp);
                        facing.map(|facing| setup.facing(at, facing));
                    })
                }));
            }
            duels
        })
    }

    fn specials(&self) -> impl Iterator<Item = Scene> {
        let (white, black) = (Color::White, Color::Black);
        let has_rooks =
            army::all().any(|(color, role)| role == Role::Rook && is_in_play(self.ruleset, color, role));
        let castlings = [(Square::H1, Wing::King), (Square::A1, Wing::Queen)].map(|(rook, wing)| {
            let pieces =
                [(Square::E1, white, Role::King), (rook, white, Role::Rook), (Square::G8, black, Role::King)];
            self.set(&pieces, |setup, _| _ = setup.castling(white, wing, has_rooks))
        });
        let rank = self.ruleset.numbers().ranks() - 4;
        let passings = self.squares.iter().filter(move |it| it.rank() == rank).flat_map(move |&at| {
            self.squares.iter().filter(move |from| from.distance(at) == 1).map(move |&from| {
                let pieces = [(from, white, Role::Pawn), (at, black, Role::Pawn)];
                self.set(&pieces, |setup, _| _ = setup.en_passant(at.step(Direction::North)))
            })
        });
        castlings.into_iter().chain(passings).flatten()
    }
}
