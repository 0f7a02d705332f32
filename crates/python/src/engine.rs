use std::{
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use hpchess_engine::{self as engine, Evaluation, Level, Network, Request, StopHandle, Strength};
use pyo3::{exceptions::PyMemoryError, prelude::*};

use crate::{board::Board, maybe_within, moves::Move, refusal, ruleset::open};

/// How long a search takes that is given no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// How often a search looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const MAX_SECONDS: f64 = 1e9;

type Number<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A searcher, with what it remembers from earlier searches. It serves any boards, one search at a time.
///
/// `network` is the path of a file from `hpchess learn`, for the rules that it was trained under.
#[pyclass(module = "hpchess", frozen)]
pub struct Engine(Mutex<Box<engine::Engine>>);

// The box is for this: Python aligns its objects to 16 bytes, and the engine's vectors need more.
const _: () = assert!(align_of::<Engine>() <= 16 && align_of::<Board>() <= 16);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, hash_mb = None, network = None))]
    fn new(hash_mb: Number, network: Option<PathBuf>) -> PyResult<Engine> {
        let megabytes = maybe_within("hash_mb", hash_mb, 1, engine::Engine::MAX_HASH_MEGABYTES as u64)?;
        let megabytes = megabytes.map_or(engine::Engine::DEFAULT_HASH_MEGABYTES, |it| it as usize);
        let mut engine = engine::Engine::with_hash_megabytes(megabytes).ok_or_else(|| {
            PyMemoryError::new_err(format!("there is no memory for a hash table of {megabytes} MB"))
        })?;
        if let Some(path) = network {
            let network = Network::read(open(&path)?)
                .map_err(|error| refusal(format!("{}: {error}", path.display())))?;
            engine.set_evaluation(Evaluation::Network(network));
        }
        Ok(Engine(Box::new(engine).into()))
    }

    /// Searches until the first of its limits, or for a second if it has none. `time` is in seconds.
    ///
    /// Other threads run meanwhile, and Ctrl-C stops it. With `nodes` and one thread, the answer is always the same.
    #[pyo3(signature = (
        board, *, nodes = None, depth = None, time = None, level = None, elo = None, multipv = None, root_moves = None,
        threads = None, seed = None
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn search(
        &self,
        py: Python<'_>,
        board: &Bound<'_, Board>,
        nodes: Number,
        depth: Number,
        time: Option<f64>,
        level: Number,
        elo: Number,
        multipv: Number,
        root_moves: Option<&Bound<'_, PyAny>>,
        threads: Number,
        seed: Number,
    ) -> PyResult<Analysis> {
        // A copy, so that other threads may use the board.
        let game = board.try_borrow()?.0.clone();
        if let Some(outcome) = game.outcome() {
            return Err(refusal(format!("the game is over. {}", outcome.describe())));
        }
        let (stop, strength) = (StopHandle::new(), strength(level, elo)?);
        let mut request = Request::default()
            .stop(stop.clone())
            .strength(strength)
            .multi_pv(maybe_within("multipv", multipv, 1, 500)?.unwrap_or(1) as usize)
            .threads(maybe_within("threads", threads, 1, Request::MAX_THREADS as u64)?.unwrap_or(1) as usize)
            .seed(maybe_within("seed", seed, 0, u64::MAX)?.unwrap_or(0));
        if let Some(nodes) = maybe_within("nodes", nodes, 1, u64::MAX)? {
            request = request.nodes(nodes);
        }
        if let Some(depth) = maybe_within("depth", depth, 1, 100)? {
            request = request.depth(depth as u32);
        }
        match time {
            Some(time @ 0.0..=MAX_SECONDS) => request = request.movetime(Duration::from_secs_f64(time)),
            Some(time) => {
                return Err(refusal(format!("time must be from 0 to {MAX_SECONDS} seconds, not {time}")));
            }
            None if nodes.or(depth).is_none() && strength == Strength::MAX => {
                request = request.movetime(USUAL_TIME);
            }
            None => {}
        }
        if let Some(moves) = root_moves {
            let legal = |item: PyResult<Bound<'_, PyAny>>| {
                let Move(mv) = item?.extract()?;
                game.position().effects(mv).map(|_| mv).map_err(refusal)
            };
            request = request.search_moves(moves.try_iter()?.map(legal).collect::<PyResult<Vec<_>>>()?);
        }

        let analysis = interruptible(py, &stop, || {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).search(&game, &request)
        })?;
        Ok(Analysis(analysis.expect("the game goes on")))
    }
}

fn strength(level: Number, elo: Number) -> PyResult<Strength> {
    let level = maybe_within("level", level, Level::MIN.get().into(), Level::MAX.get().into())?;
    let elo = maybe_within("elo", elo, Strength::MIN.elo().into(), Strength::MAX.elo().into())?;
    match (level.and_then(|level| Level::new(level as u8)), elo.and_then(|elo| Strength::new(elo as u16))) {
        (Some(_), Some(_)) => Err(refusal("give a level or an elo, not both")),
        (level, elo) => Ok(level.map(Strength::from).or(elo).unwrap_or_default()),
    }
}

/// Works on another thread, with the GIL released. This one runs Python's signal handlers, and if one raises an
/// exception, raises `stop` too.
fn interruptible<T: Send>(py: Python<'_>, stop: &StopHandle, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, answer) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || sender.send(work()).ok())?;
            loop {
                match answer.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| stop.stop())?;
                    }
                    Err(failure) => return Err(refusal(failure)),
                }
            }
        })
    })
}

/// What a search found.
#[pyclass(module = "hpchess", frozen)]
pub struct Analysis(engine::Analysis);

#[pymethods]
impl Analysis {
    /// The move that the engine would play.
    #[getter(r#move)]
    fn best_move(&self) -> Move {
        Move(self.0.best_move())
    }

    #[getter]
    fn score(&self) -> Score {
        Score(self.0.score())
    }

    /// The moves that it expects from both sides.
    #[getter]
    fn pv(&self) -> Vec<Move> {
        Line::new(&self.0.lines()[0]).pv
    }

    /// As many as `multipv` asked for, best first.
    #[getter]
    fn lines(&self) -> Vec<Line> {
        self.0.lines().iter().map(Line::new).collect()
    }

    #[getter]
    fn depth(&self) -> u32 {
        self.0.depth()
    }

    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// In seconds.
    #[getter]
    fn time(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    fn __repr__(&self) -> String {
        format!("<Analysis {} {} at depth {}>", self.0.best_move(), self.0.score(), self.0.depth())
    }
}

/// One way to play on, and what it is worth.
#[pyclass(module = "hpchess", frozen, get_all)]
pub struct Line {
    score: Score,
    pv: Vec<Move>,
}

impl Line {
    fn new(line: &engine::Line) -> Line {
        Line { score: Score(line.score()), pv: line.pv().iter().copied().map(Move).collect() }
    }
}

#[pymethods]
impl Line {
    fn __repr__(&self) -> String {
        format!(
            "<Line {}{}>",
            self.score.0,
            self.pv.iter().map(|mv| format!(" {}", mv.0)).collect::<String>()
        )
    }
}

/// What a position is worth to the side to move. A better score is greater, and `-score` is the other side's.
#[pyclass(module = "hpchess", frozen, eq, ord, hash)]
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(engine::Score);

#[pymethods]
impl Score {
    /// In centipawns. A forced end is None, or else `mate_score` less the moves to it, with the winner's sign.
    #[pyo3(signature = (*, mate_score = None))]
    fn score(&self, mate_score: Option<i32>) -> Option<i64> {
        match self.0 {
            engine::Score::Centipawns(value) => Some(value.into()),
            engine::Score::Win(moves) => Some(i64::from(mate_score?) - i64::from(moves)),
            engine::Score::Loss(moves) => Some(i64::from(moves) - i64::from(mate_score?)),
        }
    }

    /// The moves to a forced end, if there is one: negative for a loss.
    fn mate(&self) -> Option<i64> {
        self.is_mate().then(|| self.score(Some(0)).map(|moves| -moves))?
    }

    fn is_mate(&self) -> bool {
        self.score(None).is_none()
    }

    fn __neg__(&self) -> Score {
        Score(-self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Score {}>", self.0)
    }
}
