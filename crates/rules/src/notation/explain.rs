//! Why a move is illegal, in the game's own terms.

use super::titled::Titled;
use crate::{
    Bitboard, Direction, Move, MoveKind, Piece, Position, Reach, Role, Square, Style,
    castling::Route,
    rules::Fault,
    words::{a, either},
};

pub(super) fn explain(position: Titled<'_>, mv: Move, fault: Fault) -> String {
    let (numbers, game, from, to) = (&position.numbers, position.game(), mv.from(), mv.to());
    let Some(mover) = position.piece_at(from) else { return format!("there is no piece on {from}") };
    let (name, kind, color) = (position.name_of(mover), numbers.kind_of(mover), mover.color());
    let (piece, strikes) = (format!("the {name} on {from}"), kind.style == Style::Strike);
    let (target, is_heal) = (mv.target().unwrap_or(to), mv.kind() == MoveKind::Heal);
    // Where the piece is sent or, if it stays, aimed.
    let aim = if to == from { target } else { to };
    let is_usual_pawn = mover.role() == Role::Pawn && kind.betza() == "fmWfcF" && kind.style != Style::Shoot;
    let same_path = |other: Move| other.from() == from && other.to() == to;
    let hint = || suggest(&position, same_path);
    let same_blow = || suggest(&position, |other| same_path(other) && other.target() == mv.target());
    let same_target = |target| {
        suggest(&position, |other| {
            other.from() == from
                && other.target() == Some(target)
                && (other.kind() == MoveKind::Heal) == is_heal
        })
    };

    match fault {
        Fault::GameOver => "the game is over".into(),
        Fault::NoPiece | Fault::NotYours => {
            format!("{piece} is {color}'s, and it is {}'s move", position.turn())
        }
        Fault::OtherGame => match mv.kind() {
            MoveKind::Turn => format!("pieces in {game} have no facing, so they do not turn"),
            MoveKind::Heal => format!("{game} has no healing"),
            _ => format!("{game} has no castling"),
        },
        Fault::OtherStyle => match kind.style {
            Style::Strike => {
                format!("{piece} must go to an empty square before it acts{}", same_target(target))
            }
            _ if is_heal => format!("{piece} heals from where it stands{}", same_target(target)),
            Style::Shoot => format!("{piece} shoots from where it stands{}", same_target(target)),
            _ if to == from => format!("{piece} charges, and cannot shoot{}", same_target(target)),
            _ if numbers.has_style(Style::Strike) => {
                format!("{piece} either moves or attacks, never both{}", hint())
            }
            _ => format!("a piece in {game} either moves or attacks, never both{}", hint()),
        },
        Fault::NoFloor if numbers.walls.contains(aim) => format!("{aim} is a wall"),
        Fault::NoFloor => format!("{aim} is off the {} board", numbers.size),
        Fault::Unreachable => unreachable(position, aim, mv, mover),
        Fault::OnlyMoves if is_usual_pawn && !strikes => unreachable(position, aim, mv, mover),
        Fault::Occupied if strikes => {
            let hint = if position.by_color(!color).contains(to) {
                suggest(&position, |other| {
                    other.from() == from && other.kind() == MoveKind::Attack && other.target() == Some(to)
                })
            } else {
                String::new()
            };
            let movers =
                if numbers.kinds().all(|kind| kind.style == Style::Strike) { "" } else { " of a striker" };
            format!("{to} is occupied, and every move{movers} goes to an empty square{hint}")
        }
        Fault::WrongSide if is_heal => format!("{target} holds an enemy, and a heal goes only to a friend"),
        Fault::Occupied | Fault::WrongSide if position.by_color(color).contains(target) => {
            format!("{target} holds one of {color}'s own pieces")
        }
        Fault::Occupied | Fault::WrongSide if kind.style == Style::Shoot => {
            format!("{to} is occupied, and {piece} attacks from where it stands{}", same_target(to))
        }
        Fault::Occupied | Fault::WrongSide => {
            format!("{to} holds an enemy, so going there is an attack{}", hint())
        }
        Fault::NoTarget if target == from => {
            format!("the {name} has just left {from}, so that square is empty")
        }
        Fault::NoTarget if is_heal => format!("there is no piece on {target} to heal"),
        Fault::NoTarget => format!("there is no piece on {target} to attack{}", hint()),
        Fault::NoEnPassant if !numbers.en_passant => format!("{game} has no en passant"),
        Fault::NoEnPassant => format!("{piece} cannot attack en passant through {to}"),
        Fault::TargetNotAdjacent => {
            let how = match kind.reach {
                Reach::Orthogonal => "orthogonally ",
                Reach::Diagonal => "diagonally ",
                Reach::Both => "",
            };
            format!("{target} is not {how}next to {to}{}", hint())
        }
        Fault::OnlyAttacks if !is_usual_pawn => {
            format!("{piece} can attack toward {to}, but not just go there{}", hint())
        }
        Fault::OnlyAttacks => match hint() {
            hint if hint.is_empty() => {
                let place = if strikes { "next to" } else { "on" };
                format!("{} that steps diagonally must attack, and no piece stands {place} {to}", a(name))
            }
            hint => format!("{} that steps diagonally must attack{hint}", a(name)),
        },
        Fault::OnlyMoves if is_usual_pawn => {
            format!("{} that steps straight ahead cannot attack{}", a(name), hint())
        }
        Fault::OnlyMoves => format!("{piece} can go toward {aim}, but has no attack line that way{}", hint()),
        Fault::NotHealer => format!("only a healer can heal, and the piece on {from} is {}", a(name)),
        Fault::NoCastlingRight => {
            format!("{color} cannot castle there: the king or that rook has moved or fallen")
        }
        Fault::CastlingBlocked => {
            "castling needs every square between the king and the rook to be empty".into()
        }
        Fault::CastlingThroughCheck => "a king may not castle out of check, or through it".into(),
        Fault::KingWouldDie => format!("that would kill {color}'s own king"),
        Fault::KingInCheck => {
            let mut after = *position;
            <crate::General as crate::rules::sealed::Logic>::apply(&mut after, mv, &mut |_| ());
            let threat = after
                .threat_to_king(color)
                .map(|kill| (position.name_of(after.board.occupant(kill.from())), kill.from()));
            let by = threat.map(|(name, square)| format!(" from the {name} on {square}")).unwrap_or_default();
            format!("that would leave {color}'s king in check{by}")
        }
        Fault::CannotTurn => format!("{} cannot turn: it always faces ahead", a(name)),
        Fault::AlreadyFacing => format!("{piece} already faces {}", mover.facing()),
        Fault::PromotionMissing => {
            format!("{} that reaches the last rank must promote{}", a(name), same_blow())
        }
        Fault::PromotionNotDue if mover.role() == Role::Pawn && numbers.last_rank(color).contains(to) => {
            format!("the attack on {to} does not kill, so the {name} stays and does not promote{}", hint())
        }
        Fault::PromotionNotDue => {
            format!("only {} that reaches the last rank promotes", a(position.our(Role::Pawn)))
        }
        Fault::PromotionRole => {
            let names: Vec<&str> = numbers.promotions().map(|role| position.our(role)).collect();
            format!("{} promotes only to {}{}", a(name), either(&names), same_blow())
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

fn unreachable(position: Titled<'_>, to: Square, mv: Move, mover: Piece) -> String {
    let (numbers, from, kind) = (&position.numbers, mv.from(), position.numbers.kind_of(mover));
    let piece = format!("the {} on {from}", position.name_of(mover));
    if from == to {
        return format!("{piece} is there already, and a move must go to another square");
    }
    if mover.role() == Role::Pawn && kind.betza() == "fmWfcF" {
        return pawn_cannot_reach(position, &piece, from, to, mover);
    }
    let in_range = |facing| {
        let lines =
            if mv.target().is_some() { crate::Kind::attack_squares } else { crate::Kind::move_squares };
        lines(kind, facing, from, Bitboard::EMPTY).contains(to)
    };
    match first_obstacle(position, from, to) {
        Some(obstacle) if in_range(mover.facing()) => {
            format!("{piece} cannot reach {to}: {obstacle} is in the way")
        }
        _ if mover.role() == Role::King && numbers.has_castling() && Route::of_king(from, to).is_some() => {
            "castling is written O-O or O-O-O, and no attack goes with it".into()
        }
        _ if kind.betza() == "K" => format!("{piece} moves one step and cannot reach {to}"),
        _ if kind.turns && Direction::ALL.into_iter().any(in_range) => {
            format!("{piece} faces {} and cannot reach {to}", mover.facing())
        }
        _ => format!("{piece} cannot reach {to}"),
    }
}

fn pawn_cannot_reach(position: Titled<'_>, piece: &str, from: Square, to: Square, pawn: Piece) -> String {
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
        None if !position.numbers.double_step => format!("{piece} goes only one square"),
        None => format!("{piece} can go two squares only by a plain step from its own second rank"),
    }
}

/// The first piece or wall strictly between two squares, if they share a line.
fn first_obstacle(position: Titled<'_>, from: Square, to: Square) -> Option<String> {
    let (files, ranks) = (to.file().cmp(&from.file()) as i8, to.rank().cmp(&from.rank()) as i8);
    let path = std::iter::successors(from.offset_by(files, ranks), |square| square.offset_by(files, ranks));
    path.take_while(|&square| square != to).find_map(|square| {
        let wall = position.numbers.walls.contains(square).then_some("wall");
        Some(format!(
            "the {} on {square}",
            position.piece_at(square).map(|piece| position.name_of(piece)).or(wall)?
        ))
    })
}
