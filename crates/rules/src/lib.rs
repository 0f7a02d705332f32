//! The rules of chess with hit points: **Hit-point Chess** (move, then strike or heal a neighbour),
//! **BattleChess** (pieces face a direction, and survivors strike back), orthodox chess, and any mix of the three.
//!
//! A [`Ruleset`] says which rules and numbers apply. A [`Position`] is a `Copy` value that knows
//! its legal [`Move`]s and their [`Effect`]s. A [`Game`] adds history, undo and every ending. Rulesets and
//! positions are read from text, or made with a [`RulesetBuilder`] and a [`Setup`].
//!
//! ```
//! use hpchess_rules::{Game, Ruleset, Variant};
//!
//! let mut game = Game::new(Ruleset::builtin(Variant::Battle));
//! for text in ["e4", "d5", "exd5"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! // Both pawns survived the fight, with 2 HP each.
//! assert_eq!(game.position().to_string(), "rnbqkbnr/ppp1pppp/8/3p(2)4/4P(2)3/8/PPPP1PPP/RNBQKBNR b - - 0 2");
//! # Ok::<(), hpchess_rules::MoveError>(())
//! ```
//!
//! # A bot
//!
//! This one plays under any ruleset, by taking the move that leaves it furthest ahead in HP.
//!
//! ```
//! use hpchess_rules::{Game, Move, Position, Ruleset, Variant};
//!
//! fn greedy(position: &Position) -> Option<Move> {
//!     position.legal_moves().into_iter().max_by_key(|&mv| {
//!         let mut next = *position;
//!         next.play_unchecked(mv);
//!         next.pieces()
//!             .map(|(_, piece)| i32::from(piece.hp()) * if piece.color() == position.turn() { 1 } else { -1 })
//!             .sum::<i32>()
//!     })
//! }
//!
//! let mut game = Game::new(Ruleset::builtin(Variant::Hitpoint));
//! while game.outcome().is_none() {
//!     game.play(greedy(game.position()).expect("a game that goes on has a move"))?;
//! }
//! # Ok::<(), hpchess_rules::MoveError>(())
//! ```
//!
//! Generating and playing moves allocates nothing, short of 2,800 moves in a position. A search that wants one
//! compiled loop for each game is generic over [`Rules`].
//! The crate opens no file, starts no thread and reads no clock.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod betza;
mod bitboard;
mod board;
mod castling;
mod choices;
mod color;
mod direction;
mod effect;
mod game;
mod kind;
mod lines;
mod move_list;
mod move_set;
mod movement;
mod moves;
mod notation;
mod numbers;
mod outcome;
mod perft;
pub mod pgn;
mod piece;
mod position;
mod role;
mod rules;
mod ruleset;
#[doc(hidden)]
pub mod settings;
mod sliding;
mod square;
mod typography;
mod variant;
mod words;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::Wing;
pub use choices::{NoMoves, PromotionHp, QuietResult, Reach, Retaliation, RetaliationDamage, Style, Tiring};
pub use color::Color;
pub use direction::Direction;
pub use effect::{Cause, Effect, Effects};
pub use game::{EndError, Game};
pub use kind::Kind;
pub use lines::Line;
pub use move_list::{MoveList, MoveListIter};
pub use moves::{Move, MoveKind};
pub use notation::{FenError, MoveError, MoveErrorKind};
pub use numbers::Numbers;
pub use outcome::{GameResult, Outcome, Reason};
pub use perft::{perft, perft_played};
pub use piece::Piece;
pub use position::{Position, Setup};
pub use role::Role;
pub use rules::{Battle, Exchange, General, Hitpoint, Rules, Selection};
pub use ruleset::{Key, Preset, Ruleset, RulesetBuilder, RulesetError, Value, ValueKind};
pub use square::Square;
pub use variant::Variant;
pub use words::UnknownName;
