//! An engine for Hit-point Chess, BattleChess and any other ruleset.
//!
//! An [`Engine`] searches a [`Game`](hpchess_rules::Game) within the limits of a [`Request`], and answers
//! with an [`Analysis`].
//!
//! ```
//! use hpchess_engine::{Engine, Request, Score};
//! use hpchess_rules::{Game, Ruleset, Variant};
//!
//! let game = Game::from_fen(Ruleset::builtin(Variant::Battle), "4k(4)3/8/8/8/8/8/8/K3R3 w")?;
//! let analysis = Engine::new().search(&game, &Request::default().depth(4)).expect("the game goes on");
//! assert_eq!(game.position().san(analysis.best_move()), "Rxe8");
//! assert_eq!(analysis.score(), Score::Win(1));
//! # Ok::<(), hpchess_rules::FenError>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod bench;
mod budget;
mod endings;
mod engine;
mod evaluation;
mod level;
mod memory_hints;
mod network;
mod request;
mod score;
mod search;
mod strategy;
mod strength;
mod table;
#[doc(hidden)]
pub mod time;
#[doc(hidden)]
pub mod training;
pub mod uci;

pub use analysis::{Analysis, Line};
pub use bench::{BenchResult, bench};
pub use engine::Engine;
pub use evaluation::Evaluation;
pub use level::{Level, LevelError};
pub use network::{Network, NetworkError};
pub use request::{Clock, Request, StopHandle};
pub use score::Score;
pub use strength::{Strength, StrengthError};
