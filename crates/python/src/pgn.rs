//! What `hpchess.pgn` is made of.

use std::{
    io::{self, Cursor, Read},
    sync::{Arc, Mutex, PoisonError},
};

use hpchess_rules::{GameResult, pgn};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict},
};

use crate::{board::Board, refusal, ruleset::resolve};

const CHUNK: usize = 1 << 16;

/// A Python file, opened for text or for bytes.
struct Stream {
    file: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
    /// What its `read` raised, which the caller must get unchanged.
    failure: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let chunk = Python::attach(|py| {
                py.check_signals()?;
                let chunk = self.file.bind(py).call_method1("read", (CHUNK,))?;
                match chunk.cast::<PyBytes>() {
                    Ok(bytes) => Ok(bytes.as_bytes().to_vec()),
                    Err(_) => chunk.extract().map(String::into_bytes),
                }
            });
            self.unread = Cursor::new(chunk.map_err(|error| {
                *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                io::Error::other("the file cannot be read")
            })?);
        }
        self.unread.read(buffer)
    }
}

#[pyclass(module = "hpchess._core")]
pub struct Reader {
    games: Mutex<Box<pgn::Reader<Stream>>>,
    failure: Arc<Mutex<Option<PyErr>>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(file: Py<PyAny>, variant: Option<&Bound<'_, PyAny>>, encoding: Option<&str>) -> PyResult<Reader> {
        let (failure, encoding) = (Arc::default(), encoding.map(str::parse).transpose().map_err(refusal)?);
        let stream = Stream { file, unread: Cursor::default(), failure: Arc::clone(&failure) };
        let mut games = pgn::Reader::with_encoding(stream, encoding.unwrap_or_default());
        if variant.is_some() {
            games = games.with_default_ruleset(resolve(variant)?);
        }
        Ok(Reader { games: Box::new(games).into(), failure })
    }

    /// The next game, or None at the end. After a bad game, it goes on with the one that follows.
    fn read(&mut self) -> PyResult<Option<Record>> {
        let game = self.games.get_mut().unwrap_or_else(PoisonError::into_inner).next().transpose();
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)?;
        game.map(|game| game.map(|game| Record(Box::new(game)))).map_err(|error| match error {
            _ if error.is_missing_variant() => refusal(format!("{error}; pass variant=")),
            _ if error.is_wrong_encoding() => refusal(format!("{error}, or name its own with encoding=")),
            _ => refusal(error),
        })
    }
}

#[pyclass(module = "hpchess._core", frozen)]
pub struct Record(Box<pgn::Record>);

#[pymethods]
impl Record {
    #[new]
    fn new(board: &Board) -> Record {
        Record(Box::new(pgn::Record::new(*board.0.clone())))
    }

    fn end(&self) -> Board {
        Board(Box::new(self.0.game().clone()))
    }

    /// With `Result`, and without those that the rules and the first position decide.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tags = PyDict::new(py);
        self.0
            .tags()
            .chain([("Result", self.0.result().name())])
            .try_for_each(|(name, it)| tags.set_item(name, it))?;
        Ok(tags)
    }

    fn comments(&self) -> Vec<String> {
        self.0.annotations().iter().map(|annotation| annotation.comments.join(" ")).collect()
    }

    fn clocks(&self) -> Vec<Option<f64>> {
        self.0
            .annotations()
            .iter()
            .map(|annotation| annotation.clock.map(|time| time.as_secs_f64()))
            .collect()
    }

    /// Its PGN, with these tags and comments in place of its own.
    fn text(&self, tags: Vec<(String, String)>, comments: Vec<String>) -> PyResult<String> {
        let (mut record, plies) = (pgn::Record::new(self.0.game().clone()), self.0.annotations().len());
        if comments.len() != plies {
            return Err(refusal(format!("there are {} comments for {plies} moves", comments.len())));
        }
        for (name, value) in tags {
            if name != "Result" {
                record.set_tag(&name, &value).map_err(refusal)?;
            } else if value != record.result().name() {
                record.set_result(value.parse::<GameResult>().map_err(refusal)?).map_err(refusal)?;
            }
        }
        *record.comments_mut() = self.0.comments().into();
        for (ply, (old, comment)) in self.0.annotations().iter().zip(comments).enumerate() {
            let new = record.annotation_mut(ply).expect("it has the same moves");
            *new = old.clone();
            if comment != old.comments.join(" ") {
                new.comments = Some(comment).filter(|comment| !comment.is_empty()).into_iter().collect();
            }
        }
        record.to_pgn().map_err(|error| refusal(error.message()))
    }
}
