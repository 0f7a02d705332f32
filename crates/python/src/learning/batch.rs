//! Many games that are stepped at once, straight into NumPy arrays. `hpchess.batch` is its public face.

use fastrand::Rng;
use hpchess_rules::{Color, Game, Move};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::Encoding;
use crate::{board::Board, maybe_within, refusal, within};

const MAX_GAMES: u64 = 1 << 20;
const MAX_PLIES: u64 = 20_000;
const MAX_OPENING_PLIES: u64 = 40;
const MAX_THREADS: u64 = 256;
/// Fewer games than this are not worth another thread.
const GAMES_PER_TASK: usize = 16;

/// For each game: its observation, its action mask, and whether White is to move.
type Sights<'py> =
    (PyReadwriteArrayDyn<'py, f32>, PyReadwriteArrayDyn<'py, bool>, PyReadwriteArrayDyn<'py, bool>);
/// For each game: the mover's reward, whether the rules ended it, and whether the ply cap did.
type Results<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

struct Slot {
    game: Game,
    legal: Vec<(usize, Move)>,
    rng: Rng,
}

#[derive(Clone, Copy, Default)]
struct Step {
    reward: f32,
    is_terminated: bool,
    is_truncated: bool,
}

#[pyclass(module = "hpchess._core")]
pub struct Batch {
    encoding: Py<Encoding>,
    slots: Vec<Slot>,
    max_plies: usize,
    opening_plies: usize,
    /// None for the caller's thread alone.
    pool: Option<ThreadPool>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        encoding: Py<Encoding>,
        games: &Bound<'_, PyAny>,
        max_plies: &Bound<'_, PyAny>,
        opening_plies: &Bound<'_, PyAny>,
        threads: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Batch> {
        let (games, game) =
            (within("games", games, 1, MAX_GAMES)?, Game::new(*encoding.get().ruleset.clone()));
        let opening_plies = within("opening_plies", opening_plies, 0, MAX_OPENING_PLIES)?;
        let max_plies = within("max_plies", max_plies, opening_plies + 1, MAX_PLIES)? as usize;
        if game.outcome().is_some() {
            return Err(refusal("the game is over before its first move: check the ruleset's start"));
        }
        let pool = match maybe_within("threads", threads, 1, MAX_THREADS)? {
            Some(1) => None,
            threads => Some(
                ThreadPoolBuilder::new()
                    .num_threads(threads.unwrap_or(0) as usize)
                    .build()
                    .map_err(refusal)?,
            ),
        };
        let slots =
            (0..games).map(|_| Slot { game: game.clone(), legal: Vec::new(), rng: Rng::new() }).collect();
        Ok(Batch { encoding, slots, max_plies, opening_plies: opening_plies as usize, pool })
    }

    fn reset(&mut self, py: Python<'_>, seed: Option<&Bound<'_, PyAny>>, sights: Sights<'_>) -> PyResult<()> {
        if let Some(mut rng) = maybe_within("seed", seed, 0, u64::MAX)?.map(Rng::with_seed) {
            self.slots.iter_mut().for_each(|slot| slot.rng = rng.fork());
        }
        let opening_plies = self.opening_plies;
        self.advance(py, sights, |_, slot| slot.restart(opening_plies)).map(drop)
    }

    /// If any action is illegal, no game changes.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'_, i64>,
        sights: Sights<'_>,
    ) -> PyResult<Results<'py>> {
        let (actions, max_plies, opening_plies) = (actions.as_array(), self.max_plies, self.opening_plies);
        if actions.len() != self.slots.len() {
            return Err(refusal(format!(
                "there are {} actions for {} games",
                actions.len(),
                self.slots.len()
            )));
        }
        let find = |(index, (slot, &action)): (usize, (&Slot, &i64))| {
            let found = slot.legal.iter().find(|&&(legal, _)| legal as i64 == action);
            found.map(|&(_, mv)| mv).ok_or_else(|| {
                refusal(format!("action {action} is not legal in game {index}: see its action mask"))
            })
        };
        let moves: Vec<Move> =
            self.slots.iter().zip(&actions).enumerate().map(find).collect::<PyResult<_>>()?;
        let steps = self.advance(py, sights, |index, slot| {
            let step = slot.play(moves[index], max_plies);
            if step.is_terminated || step.is_truncated {
                slot.restart(opening_plies);
            }
            step
        })?;
        Ok((
            PyArray1::from_iter(py, steps.iter().map(|step| step.reward)),
            PyArray1::from_iter(py, steps.iter().map(|step| step.is_terminated)),
            PyArray1::from_iter(py, steps.iter().map(|step| step.is_truncated)),
        ))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let choose =
            |slot: &mut Slot| draw(&mut slot.rng, &slot.legal).map_or(-1, |(action, _)| action as i64);
        PyArray1::from_iter(py, self.slots.iter_mut().map(choose))
    }

    fn board(&self, index: &Bound<'_, PyAny>) -> PyResult<Board> {
        let index = within("index", index, 0, self.slots.len() as u64 - 1)?;
        Ok(Board(Box::new(self.slots[index as usize].game.clone())))
    }
}

impl Batch {
    /// Changes each game, with the GIL released, and writes what its mover then sees.
    fn advance<T: Send>(
        &mut self,
        py: Python<'_>,
        sights: Sights<'_>,
        change: impl Fn(usize, &mut Slot) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        let ((mut planes, mut masks, mut turns), encoding, games) =
            (sights, self.encoding.get(), self.slots.len());
        let (planes, masks, turns) = (planes.as_slice_mut()?, masks.as_slice_mut()?, turns.as_slice_mut()?);
        let (size, actions) = (encoding.observation_size(), encoding.action_count());
        if [planes.len(), masks.len(), turns.len()] != [games * size, games * actions, games] {
            return Err(refusal("the environment's arrays have been resized"));
        }
        type Job<'a> = (usize, (((&'a mut Slot, &'a mut [f32]), &'a mut [bool]), &'a mut bool));
        let work = |(index, (((slot, planes), mask), is_white)): Job<'_>| {
            let result = change(index, slot);
            let Slot { game, legal, .. } = slot;
            mask.fill(false);
            legal.clear();
            encoding.for_each_action(game, |action, mv| {
                mask[action] = true;
                legal.push((action, mv));
            });
            encoding.fill_planes(game.position(), game.position().turn(), planes);
            *is_white = game.position().turn() == Color::White;
            result
        };
        let slots = &mut self.slots;
        Ok(py.detach(|| match &self.pool {
            None => slots
                .iter_mut()
                .zip(planes.chunks_mut(size))
                .zip(masks.chunks_mut(actions))
                .zip(turns)
                .enumerate()
                .map(work)
                .collect(),
            Some(pool) => pool.install(|| {
                let jobs =
                    slots.par_iter_mut().zip(planes.par_chunks_mut(size)).zip(masks.par_chunks_mut(actions));
                jobs.zip(turns).enumerate().with_min_len(GAMES_PER_TASK).map(work).collect()
            }),
        }))
    }
}

impl Slot {
    /// Begins a game with some random moves, none of which ends it.
    fn restart(&mut self, opening_plies: usize) {
        self.game = Game::new(self.game.ruleset().clone());
        for _ in 0..opening_plies {
            let mv = draw(&mut self.rng, &self.game.position().legal_moves()).expect("the game goes on");
            self.game.play(mv).expect("the move is legal");
            if self.game.outcome().is_some() {
                self.game.undo();
            }
        }
    }

    fn play(&mut self, mv: Move, max_plies: usize) -> Step {
        let mover = self.game.position().turn();
        self.game.play(mv).expect("the move is legal");
        match self.game.outcome().map(|outcome| outcome.result.winner()) {
            Some(winner) => {
                let reward = winner.map_or(0.0, |winner| if winner == mover { 1.0 } else { -1.0 });
                Step { reward, is_terminated: true, is_truncated: false }
            }
            None => Step { is_truncated: self.game.moves().len() >= max_plies, ..Step::default() },
        }
    }
}

/// Drawn as a `u64`, since a `usize` would differ between machines.
fn draw<T: Copy>(rng: &mut Rng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.u64(..items.len() as u64) as usize])
}
