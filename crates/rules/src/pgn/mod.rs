//! Games as PGN: many to a file, read as a stream, with their comments, variations, NAGs and clocks.
//!
//! ```
//! use hpchess_rules::pgn::Reader;
//!
//! let file = r#"
//! [White "Ada"]
//! [Variant "BattleChess"]
//!
//! 1. e4 d5 2. exd5!? {Both pawns survive.} (2. e5) 2... dxe4 *
//! "#;
//! for record in Reader::new(file.as_bytes()) {
//!     let record = record?;
//!     assert_eq!(record.tag("White"), Some("Ada"));
//!     assert_eq!(record.game().moves().len(), 4);
//!     assert_eq!(record.annotations()[2].comments, ["Both pawns survive."]);
//!     print!("{record}"); // Writes it back.
//! }
//! # Ok::<(), hpchess_rules::pgn::Error>(())
//! ```

mod annotation;
mod clock;
mod draft;
mod error;
mod header;
mod lexer;
mod lines;
mod movetext;
mod prose;
mod reader;
mod record;
mod tag;
mod token;
mod write;

pub use annotation::{Annotation, Variation};
pub use error::Error;
pub use reader::Reader;
pub use record::{Record, TagError};

/// The most plies in a game's main line.
pub const MAX_PLIES: usize = 20_000;
/// How deep variations may nest.
pub const MAX_NESTING: usize = 64;

/// The most text that one game, or one line, may have.
const MAX_GAME_BYTES: usize = 2 * 1024 * 1024;
const MAX_PLIES_WITH_VARIATIONS: usize = 100_000;
/// Besides the standard ones, so that a game that was read can be written and read again.
const MAX_TAGS: usize = 256;
