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
mod brackets;
mod clock;
mod comment;
mod encoding;
mod error;
mod game_parser;
mod header;
mod lexer;
mod limits;
mod lines;
mod movetext;
mod prose;
mod reader;
mod record;
mod signs;
mod tag;
mod token;
mod word;
mod write;

pub use annotation::{Annotation, Variation};
pub use encoding::Encoding;
pub use error::Error;
pub use limits::{MAX_NESTING, MAX_PLIES};
pub use reader::Reader;
pub use record::{Record, TagError};
