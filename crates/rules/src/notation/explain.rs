//! Why a move is illegal, in the game's own terms.

use crate::{
    Bitboard, Direction, Move, MoveKind, Piece, Position, Role, Square,
    castling::Route,
    rules::{Fault, sealed::Logic, with_rules},
    words::either,
};

pub(super) fn explain(position: &Position, mv: Move, fault: Fault) -> String {
    let (variant, from, to) = (position.variant(), mv.from(), mv.to());
    let Some(mover) = position.piece_at(from) else { return format!("there is no piece on {from}") };
    let (name, strikes) = (position.name_of(mover), position.numbers.strikes(mover.color(), mover.role()));
    let target = mv.target().unwrap_or(to);
    let same_path = |other: Move| other.from() == from && other.to() == to;
    let hint = || suggest(position, same_path);
    let same_blow = || suggest(position, |other| same_path(other) && other.target() == mv.target());

    match fault {
        Fault::GameOver => "the game is over".into(),
        Fault::NoPiece | Fault::NotYours => {
            format!("the {name} on {from} is {}'s, and it is {}'s move", mover.color(), position.turn())
        }
        Fault::OtherGame => match mv.kind() {
            MoveKind::Turn => format!("pieces in {} have no facing, so they do not turn", variant.title()),
            MoveKind::Heal => format!("{} has no healing", variant.title()),
            MoveKind::Castle => format!("{} has no castling", variant.title()),
            _ => format!("a piece in {} either moves or attacks, never both{}", variant.title(), hint()),
        },
        Fault::Unreachable => unreachable(position, mv, mover),
        Fault::Occupied if strikes => {
            let is_enemy = position.by_color(!mover.color()).contains(to);
            let hits_it = |other: Move| {
                is_enemy
                    && other.from() == from
                    && other.kind() == MoveKind::Attack
                    && other.target() == Some(to)
            };
            format!("{to} is occupied, and every move goes to an empty square{}", suggest(position, hits_it))
        }
        Fault::Occupied if position.by_color(mover.color()).contains(to) => {
            format!("{to} holds one of {}'s own pieces", mover.color())
        }
        Fault::Occupied => format!("{to} holds an enemy, so going there is an attack{}", hint()),
        Fault::NoTarget if target == from => {
            format!("the {name} has just left {from}, so that square is empty")
        }
        Fault::NoTarget if mv.kind() == MoveKind::Heal => format!("there is no piece on {target} to heal"),
        Fault::NoTarget => format!("there is no piece on {target} to attack{}", hint()),
        Fault::TargetNotAdjacent => format!("{target} is not orthogonally next to {to}{}", hint()),
        Fault::PawnMustAttack => match hint() {
            hint if hint.is_empty() => {
                let place = if strikes { "next to" } else { "on" };
                format!("a pawn that steps diagonally must attack, and no piece stands {place} {to}")
            }
            hint => format!("a pawn that steps diagonally must attack{hint}"),
        },
        Fault::PawnCannotAttack => format!("a pawn that steps straight ahead cannot attack{}", hint()),
        Fault::NotHealer => format!("only a healer can heal, and the piece on {from} is a {name}"),
        Fault::NoCastlingRight => {
            format!("{} cannot castle there: the king or that rook has moved or fallen", mover.color())
        }
        Fault::CastlingBlocked => {
            "castling needs every square between the king and the rook to be empty".into()
        }
        Fault::PawnCannotTurn => "a pawn cannot turn: it always faces ahead".into(),
        Fault::AlreadyFacing => format!("the {name} on {from} already faces {}", mover.facing()),
        Fault::PromotionMissing => format!("a pawn that reaches the last rank must promote{}", same_blow()),
        Fault::PromotionNotDue if mover.role() == Role::Pawn && Bitboard::BACK_RANKS.contains(to) => {
            format!("the attack on {to} does not kill, so the pawn stays and does not promote{}", hint())
        }
        Fault::PromotionNotDue => "only a pawn that reaches the last rank promotes".into(),
        Fault::PromotionRole => {
            let roles = with_rules!(variant, R => R::PROMOTIONS);
            let names: Vec<&str> =
                roles.iter().map(|&role| position.numbers.name(mover.color(), role)).collect();
            format!("a pawn promotes only to {}{}", either(&names), same_blow())
        }
    }
}

/// ": try A or B" for the first few legal moves that `fits` picks, with those aimed at the enemy first.
pub(super) fn suggest(position: &Position, fits: impl Fn(Move) -> bool) -> String {
    let mut moves: Vec<Move> = position.legal_moves().iter().copied().filter(|&mv| fits(mv)).collect();
    moves.sort_by_key(|mv| {
        mv.target().is_some_and(|target| position.by_color(position.turn()).contains(target))
    });
    let sans: Vec<String> = moves.into_iter().take(4).map(|mv| position.san(mv)).collect();
    if sans.is_empty() { String::new() } else { format!(": try {}", either(&sans)) }
}

fn unreachable(position: &Position, mv: Move, mover: Piece) -> String {
    let (variant, from, to, role) = (position.variant(), mv.from(), mv.to(), mover.role());
    let piece = format!("the {} on {from}", position.name_of(mover));
    if from == to {
        return format!("{piece} is there already, and a move must go to another square");
    }
    if role == Role::Pawn {
        return pawn_cannot_reach(position, &piece, from, to, mover);
    }
    let range = |role, facing| with_rules!(variant, R => R::range(role, facing, from));
    let in_range = |facing| range(role, facing).contains(to);
    match first_obstacle(position, from, to) {
        Some(obstacle) if in_range(mover.facing()) => {
            format!("{piece} cannot reach {to}: {obstacle} is in the way")
        }
        _ if role == Role::King && position.numbers.has_castling() && Route::of_king(from, to).is_some() => {
            "castling is written O-O or O-O-O, and no attack goes with it".into()
        }
        _ if range(role, mover.facing()) == range(Role::King, mover.facing()) => {
            format!("{piece} moves one step and cannot reach {to}")
        }
        _ if Direction::ALL.into_iter().any(in_range) => {
            format!("{piece} faces {} and cannot reach {to}", mover.facing())
        }
        _ => format!("{piece} cannot reach {to}"),
    }
}

fn pawn_cannot_reach(position: &Position, piece: &str, from: Square, to: Square, pawn: Piece) -> String {
    let one = from.step(pawn.facing());
    let two = one.and_then(|square| square.step(pawn.facing()));
    if ![one, two].contains(&Some(to)) {
        return format!("{piece} cannot reach {to}");
    }
    match first_obstacle(position, from, to) {
        Some(obstacle) => format!("{piece} cannot reach {to}: {obstacle} is in the way"),
        None if position.by_color(pawn.color()).contains(to) => {
            format!("{piece} is blocked: {to} holds one of {}'s own pieces", pawn.color())
        }
        None if position.occupied().contains(to) => {
            format!("{piece} is blocked on {to}: a pawn attacks only by a diagonal move")
        }
        None if one == Some(to) => format!("{piece} attacks only by a diagonal move"),
        None => format!("{piece} can go two squares only by a plain step from its own second rank"),
    }
}

/// The first piece strictly between two squares, if they share a line.
fn first_obstacle(position: &Position, from: Square, to: Square) -> Option<String> {
    let (files, ranks) = (to.file().cmp(&from.file()) as i8, to.rank().cmp(&from.rank()) as i8);
    let path = std::iter::successors(from.offset_by(files, ranks), |square| square.offset_by(files, ranks));
    let (square, piece) = path
        .take_while(|&square| square != to)
        .find_map(|square| Some((square, position.piece_at(square)?)))?;
    Some(format!("the {} on {square}", position.name_of(piece)))
}
