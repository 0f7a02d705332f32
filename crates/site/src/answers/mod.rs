//! The questions that need no stored game. Each is the body of a route, with a method that answers it.

pub mod analysis;
pub mod diagram;
pub mod lesson;
pub mod pgn;
pub mod position;
pub mod puzzles;
pub mod reply;
pub mod rulesets;
pub mod trial;

use serde::de::DeserializeOwned;

use crate::error::{Code, Result};

/// Reads a question.
pub fn json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let refuse = |error: &dyn std::fmt::Display| Code::BadRequest.because(format!("bad JSON: {error}"));
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| refuse(&error))?;
    reader.end().map(|()| value).map_err(|error| refuse(&error))
}
