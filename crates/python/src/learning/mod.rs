//! Positions and moves as the arrays and numbers that learning agents take.

mod actions;
mod batch;
mod planes;
mod view;

use actions::Actions;
pub use batch::Batch;
use hpchess_rules::{self as rules, Color, Game, Position};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use planes::PLANES;
use pyo3::prelude::*;
use view::View;

use crate::{
    board::Board,
    moves::Move,
    names, refusal,
    ruleset::{Ruleset, resolve},
    within,
};

const VERSION: u32 = 1;

/// How one ruleset's positions become observations, and its moves actions. Both are seen from one side's edge.
///
/// Give the `version` that an agent was trained with, and a later hpchess will encode as this one does.
#[pyclass(module = "hpchess", frozen)]
pub struct Encoding {
    ruleset: Box<rules::Ruleset>,
    actions: Actions,
    most_hp: u8,
}

#[pymethods]
impl Encoding {
    #[new]
    #[pyo3(signature = (variant = None, *, version = 1))]
    fn new(variant: Option<&Bound<'_, PyAny>>, version: i64) -> PyResult<Encoding> {
        if version != i64::from(VERSION) {
            return Err(refusal(format!(
                "this hpchess has only version {VERSION} of the encoding, not {version}"
            )));
        }
        let ruleset = Box::new(resolve(variant)?);
        let most_hp = ruleset.numbers().kinds().map(|kind| kind.hp()).max().unwrap_or(1);
        Ok(Encoding { actions: Actions::new(ruleset.numbers()), ruleset, most_hp })
    }

    #[getter]
    fn version(&self) -> u32 {
        VERSION
    }

    #[getter]
    fn ruleset(&self) -> Ruleset {
        Ruleset(self.ruleset.clone())
    }

    /// Ranks, files and planes.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        (self.ruleset.numbers().ranks().into(), self.ruleset.numbers().files().into(), PLANES)
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.actions.count(self.view(Color::White))
    }

    /// The board as one side sees it: by default, the side to move.
    #[pyo3(signature = (board, color = None))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        board: &Board,
        color: Option<bool>,
    ) -> PyResult<Bound<'py, PyArray3<f32>>> {
        py.import("numpy")?;
        let position = self.game(board)?.position();
        let mut planes = vec![0.0; self.observation_size()];
        self.fill_planes(position, color.map_or(position.turn(), names::color), &mut planes);
        PyArray1::from_vec(py, planes).reshape(self.observation_shape())
    }

    /// 1 for each legal action, and 0 for the others.
    fn action_mask<'py>(&self, py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyArray1<i8>>> {
        py.import("numpy")?;
        let mut mask = vec![0; self.action_count()];
        self.for_each_action(self.game(board)?, |action, _| mask[action] = 1);
        Ok(PyArray1::from_vec(py, mask))
    }

    /// The action of a legal move.
    fn action(&self, board: &Board, r#move: Move) -> PyResult<usize> {
        let position = self.game(board)?.position();
        position.effects(r#move.0).map_err(refusal)?;
        Ok(self.actions.number(self.view(position.turn()), r#move.0))
    }

    /// The move of a legal action.
    #[pyo3(name = "move")]
    fn move_of(&self, board: &Board, action: &Bound<'_, PyAny>) -> PyResult<Move> {
        let (wanted, mut found) =
            (within("an action", action, 0, self.action_count() as u64 - 1)? as usize, None);
        self.for_each_action(self.game(board)?, |action, mv| {
            found = found.or((action == wanted).then_some(Move(mv)));
        });
        found.ok_or_else(|| refusal(format!("action {wanted} is not legal here: see the action mask")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Ruleset, u32))> {
        Ok((py.get_type::<Encoding>().getattr("_restore")?, (self.ruleset(), VERSION)))
    }

    #[staticmethod]
    fn _restore(ruleset: &Bound<'_, PyAny>, version: i64) -> PyResult<Encoding> {
        Encoding::new(Some(ruleset), version)
    }
}

impl Encoding {
    fn view(&self, color: Color) -> View {
        View::new(self.ruleset.numbers(), color)
    }

    fn observation_size(&self) -> usize {
        self.view(Color::White).squares() * PLANES
    }

    fn game<'a>(&self, Board(game): &'a Board) -> PyResult<&'a Game> {
        if game.ruleset().numbers() != self.ruleset.numbers() {
            let (ours, theirs) = (self.ruleset.name(), game.ruleset().name());
            return Err(refusal(format!(
                "the encoding is for {ours}, and the board has the other rules of {theirs}"
            )));
        }
        Ok(game)
    }

    fn fill_planes(&self, position: &Position, color: Color, planes: &mut [f32]) {
        planes::observe(position, self.view(color), self.most_hp, planes);
    }

    fn for_each_action(&self, game: &Game, mut visit: impl FnMut(usize, rules::Move)) {
        if game.outcome().is_none() {
            let view = self.view(game.position().turn());
            game.position().legal_moves().iter().for_each(|&mv| visit(self.actions.number(view, mv), mv));
        }
    }
}
