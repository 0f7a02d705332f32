use std::collections::BTreeMap;

use hpchess_rules::{self as rules, Color, Game, Square};
use hpchess_site::picture::{self, Format, Look};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{exceptions::PyIndexError, prelude::*};

use crate::{
    maybe_within,
    moves::{LegalMoves, Move},
    names, refusal,
    ruleset::{Ruleset, resolve},
    values::{Effect, Outcome, Piece},
};

/// The pixels along a picture's longer side, unless it is given a size.
const PICTURE_SIZE: u64 = 400;

/// A game: its rules, its position, and the moves that led there.
///
/// `variant` is the name of a game or a preset, the path of a ruleset file, or a `Ruleset`.
#[pyclass(module = "hpchess")]
#[derive(Clone)]
pub struct Board(pub Box<Game>);

/// What a pickle keeps beside the rules and the first position: the moves, and an ending that they do not show.
type History = (Vec<String>, Option<(String, String)>);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = None, fen = None))]
    fn new(variant: Option<&Bound<'_, PyAny>>, fen: Option<&str>) -> PyResult<Board> {
        let ruleset = resolve(variant)?;
        Ok(Board(Box::new(match fen {
            Some(fen) => Game::from_fen(ruleset, fen).map_err(refusal)?,
            None => Game::new(ruleset),
        })))
    }

    #[getter]
    fn ruleset(&self) -> Ruleset {
        self.0.ruleset().clone().into()
    }

    /// `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        names::is_white(self.0.position().turn())
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.0.position().move_number()
    }

    /// The plies since the last attack, pawn move or death.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.0.position().counter()
    }

    /// A copy of the moves so far.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        self.0.moves().iter().copied().map(Move).collect()
    }

    /// There are none once the game is over.
    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves(if self.is_game_over() { Vec::new() } else { self.0.position().legal_moves().to_vec() })
    }

    fn is_legal(&self, r#move: Move) -> bool {
        !self.is_game_over() && self.0.position().is_legal(r#move.0)
    }

    /// Plays a move. If it is illegal, the error says why and the board is unchanged.
    fn push(&mut self, r#move: Move) -> PyResult<()> {
        self.0.play(r#move.0).map(drop).map_err(refusal)
    }

    fn push_san(&mut self, san: &str) -> PyResult<Move> {
        self.parse_san(san).and_then(|mv| self.push(mv).map(|()| mv))
    }

    fn push_uci(&mut self, uci: &str) -> PyResult<Move> {
        self.parse_uci(uci).and_then(|mv| self.push(mv).map(|()| mv))
    }

    /// Takes the last move back.
    fn pop(&mut self) -> PyResult<Move> {
        self.0.undo().map(Move).ok_or_else(no_move)
    }

    /// The last move.
    fn peek(&self) -> PyResult<Move> {
        self.0.moves().last().copied().map(Move).ok_or_else(no_move)
    }

    /// It reads UCI too.
    fn parse_san(&self, san: &str) -> PyResult<Move> {
        self.0.parse_move(san).map(Move).map_err(refusal)
    }

    fn parse_uci(&self, uci: &str) -> PyResult<Move> {
        self.0.position().parse_uci(uci).map(Move).map_err(refusal)
    }

    fn san(&self, r#move: Move) -> PyResult<String> {
        let position = self.0.position();
        position.effects(r#move.0).map(|_| position.san(r#move.0)).map_err(refusal)
    }

    /// What a move would do, in order.
    fn effects(&self, r#move: Move) -> PyResult<Vec<Effect>> {
        let effects = self.0.position().effects(r#move.0).map_err(refusal)?;
        Ok(effects.iter().copied().filter_map(Effect::new).collect())
    }

    /// What a move would do, in words.
    fn describe(&self, r#move: Move) -> PyResult<String> {
        self.0.ruleset().describe(self.0.position(), r#move.0).map_err(refusal)
    }

    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// Starts afresh from a position.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Game::from_fen(self.0.ruleset().clone(), fen).map(|game| *self.0 = game).map_err(refusal)
    }

    /// Starts afresh from the ruleset's start.
    fn reset(&mut self) {
        *self.0 = Game::new(self.0.ruleset().clone());
    }

    /// A board as this one was before its first move.
    pub fn root(&self) -> Board {
        let game = Game::from_setup(self.0.ruleset().clone(), &self.0.start().into());
        Board(Box::new(game.expect("a game began there")))
    }

    /// The plies since move 1.
    fn ply(&self) -> u64 {
        2 * u64::from(self.fullmove_number().saturating_sub(1)) + u64::from(!self.turn())
    }

    /// None while the game goes on.
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    /// "1-0", "0-1", "1/2-1/2" or "*".
    fn result(&self) -> &'static str {
        self.0.result().name()
    }

    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// Whether one attack could kill the king of the side to move, even under rules that allow it.
    fn is_check(&self) -> bool {
        self.0.position().is_in_check(self.0.position().turn())
    }

    /// A square is its name or its number.
    fn piece_at(&self, square: &Bound<'_, PyAny>) -> PyResult<Option<Piece>> {
        Ok(self.0.position().piece_at(names::square(square)?).map(Piece))
    }

    fn piece_map(&self) -> BTreeMap<usize, Piece> {
        self.0.position().pieces().map(|(square, piece)| (square as usize, Piece(piece))).collect()
    }

    /// Its square, unless it has fallen.
    fn king(&self, color: bool) -> Option<usize> {
        self.0.position().king(names::color(color)).map(|square| square as usize)
    }

    /// The board as the site draws it, with its last move.
    #[pyo3(signature = (*, flipped = false, size = None))]
    fn svg(&self, flipped: bool, size: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        Ok(picture::svg(&self.0, self.0.moves().len(), look(flipped, size)?))
    }

    /// The same picture as a NumPy array of rows, columns and RGB.
    #[pyo3(signature = (*, flipped = false, size = None))]
    fn pixels<'py>(
        &self,
        py: Python<'py>,
        flipped: bool,
        size: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        py.import("numpy")?;
        let file: Vec<u8> =
            picture::draw(*self.0.clone(), Format::Png, look(flipped, size)?).flatten().collect();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(refusal)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(refusal)?;
        let rgb = samples.chunks(frame.color_type.samples()).flat_map(|pixel| &pixel[..3]).copied();
        PyArray1::from_iter(py, rgb).reshape([frame.height as usize, frame.width as usize, 3])
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(false, None)
    }

    fn copy(&self) -> Board {
        self.clone()
    }

    fn __copy__(&self) -> Board {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Board {
        self.clone()
    }

    /// As in python-chess, the moves that led to a position do not count.
    fn __eq__(&self, other: &Board) -> bool {
        self.0.position() == other.0.position()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyAny>, (Ruleset, String), History) {
        let declared = self.0.outcome().filter(|outcome| !outcome.reason.follows_from_board());
        let history = (
            self.0.moves().iter().map(ToString::to_string).collect(),
            declared.map(|outcome| (outcome.result.name().into(), outcome.reason.name().into())),
        );
        (py.get_type::<Board>().into_any(), (self.ruleset(), self.0.start().to_string()), history)
    }

    fn __setstate__(&mut self, history: History) -> PyResult<()> {
        let (moves, ending) = history;
        moves.iter().try_for_each(|uci| self.push_uci(uci).map(drop))?;
        let Some((result, reason)) = ending else { return Ok(()) };
        let (result, reason) = (result.parse().map_err(refusal)?, reason.parse().map_err(refusal)?);
        self.0.end(rules::Outcome { result, reason }).map_err(refusal)
    }

    /// Each piece's letter, with its HP if the game has any, and an arrow if it has turned.
    fn __str__(&self) -> String {
        let (position, numbers) = (self.0.position(), self.0.ruleset().numbers());
        let cell = |square: Square| match position.piece_at(square) {
            None if numbers.walls().contains(square) => "#".into(),
            None => ".".into(),
            Some(piece) => {
                let hp = if numbers.has_hit_points() { piece.hp().to_string() } else { String::new() };
                let has_turned = piece.facing() != Color::forward(piece.color());
                format!(
                    "{}{hp}{}",
                    piece.letter(),
                    if has_turned { ["^", ">", "v", "<"][piece.facing() as usize] } else { "" }
                )
            }
        };
        let width = Square::ALL.map(|square| cell(square).len()).into_iter().max().unwrap_or(1);
        let row = |rank: u8| {
            let cells = (0..numbers.files()).filter_map(|file| Square::at(file, rank));
            cells.map(|square| format!("{:width$} ", cell(square))).collect::<String>().trim_end().to_owned()
        };
        (0..numbers.ranks()).rev().map(row).collect::<Vec<_>>().join("\n")
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', '{}')", self.0.ruleset().name(), self.fen())
    }
}

fn no_move() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

fn look(flipped: bool, size: Option<&Bound<'_, PyAny>>) -> PyResult<Look> {
    let size = maybe_within("size", size, (*picture::SIZES.start()).into(), (*picture::SIZES.end()).into())?;
    Ok(Look { flipped, size: size.unwrap_or(PICTURE_SIZE) as u16, ..Look::DEFAULT })
}
