//! The engine's lines and its review of a game, as streams of one JSON object a line.
//!
//! Both are done in short searches that each queue behind the live games. A client that hangs up drops its
//! stream, and with it the search in hand.

use std::{sync::Arc, time::Duration};

use axum::extract::State;
use futures_util::{Stream, StreamExt, stream::try_unfold};
use hpchess_engine::{Request, Score};
use hpchess_rules::{Game, Move};
use hpchess_site::{
    error::{Result, unless_over},
    review,
    setup::{Setup, within},
    view::{AnalysisView, JudgedMove},
};
use serde::{Deserialize, Serialize};

use super::stream::json_lines;
use crate::{
    http::{App, Reply, Shared, client::Client, extract::Body},
    limits,
    pool::Urgency,
};

/// Each search is twice as long as the last, up to the longest. The hash table carries the work over.
const FIRST_SLICE: Duration = Duration::from_millis(60);
const LONGEST_SLICE: Duration = Duration::from_secs(1);
const DEFAULT_THINKING_MS: u64 = 10_000;
const DEFAULT_REVIEW_NODES: u64 = 60_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analyse {
    #[serde(flatten)]
    setup: Setup,
    #[serde(default)]
    moves: Vec<String>,
    lines: Option<u64>,
    movetime_ms: Option<u64>,
}

/// An analysis between two of its searches.
struct Thinking {
    game: Game,
    lines: usize,
    left: Duration,
    slice: Duration,
    depth: u32,
    nodes: u64,
}

pub async fn analyse(State(app): Shared, client: Client, Body(asked): Body<Analyse>) -> Reply {
    let lines = within("lines", asked.lines.unwrap_or(1), 1..=limits::ANALYSIS_LINES)? as usize;
    let left =
        within("movetime_ms", asked.movetime_ms.unwrap_or(DEFAULT_THINKING_MS), 1..=limits::ANALYSIS_MS)?;
    let game = app.replay(client, asked.moves.len(), move || asked.setup.game_after(&asked.moves)).await?;
    unless_over(game.outcome())?;
    let thinking =
        Thinking { game, lines, left: Duration::from_millis(left), slice: FIRST_SLICE, depth: 0, nodes: 0 };
    stream(app.clone(), client, try_unfold(thinking, move |thinking| go_deeper(app.clone(), thinking)))
}

async fn go_deeper(app: Arc<App>, mut thinking: Thinking) -> Result<Option<(AnalysisView, Thinking)>> {
    while !thinking.left.is_zero() {
        let slice = thinking.slice.min(thinking.left);
        let request = Request::default().multi_pv(thinking.lines).movetime(slice);
        let search = app.pool.run_wide(move |engine, stop, threads| {
            let analysis = engine.search(&thinking.game, &request.threads(threads).stop(stop.clone()));
            (analysis, stop.is_stopped(), thinking)
        });
        let (Some(analysis), was_cut_short, searched) = search.await? else { break };
        thinking = searched;
        if was_cut_short && analysis.depth() == 0 {
            continue;
        }

        let is_settled = analysis.lines().iter().all(|line| !matches!(line.score(), Score::Centipawns(_)));
        let spent = if was_cut_short { analysis.elapsed().min(slice) } else { slice };
        thinking.left = if is_settled { Duration::ZERO } else { thinking.left - spent };
        thinking.slice = (slice * 2).min(LONGEST_SLICE);
        let is_first = thinking.nodes == 0;
        thinking.nodes += analysis.nodes();
        if is_first || is_settled || analysis.depth() > thinking.depth {
            thinking.depth = analysis.depth();
            return Ok(Some((
                AnalysisView::new(thinking.game.position(), &analysis, thinking.nodes),
                thinking,
            )));
        }
    }
    Ok(None)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<String>,
    /// The moves before this ply are not judged.
    #[serde(default)]
    from_ply: usize,
    nodes: Option<u64>,
}

pub async fn review(State(app): Shared, client: Client, Body(asked): Body<Review>) -> Reply {
    let nodes =
        within("nodes", asked.nodes.unwrap_or(DEFAULT_REVIEW_NODES), 1..=limits::REVIEW_NODES_A_MOVE)?;
    let mut game =
        app.replay(client, asked.moves.len(), move || asked.setup.game_after(&asked.moves)).await?;
    // The last move first, so that the next to judge is popped.
    let moves: Vec<Move> = (asked.from_ply..game.moves().len()).filter_map(|_| game.undo()).collect();
    let nodes = nodes.min(limits::REVIEW_NODES / moves.len().max(1) as u64);
    stream(
        app.clone(),
        client,
        try_unfold((game, moves), move |(game, moves)| judge_next(app.clone(), game, moves, nodes)),
    )
}

async fn judge_next(
    app: Arc<App>,
    mut game: Game,
    mut moves: Vec<Move>,
    nodes: u64,
) -> Result<Option<(JudgedMove, (Game, Vec<Move>))>> {
    let Some(mv) = moves.pop() else { return Ok(None) };
    loop {
        let search = app
            .pool
            .run(Urgency::Advice, move |engine, stop| (review::judge(engine, &game, mv, nodes, &stop), game));
        let (verdict, searched) = search.await?;
        game = searched;
        // With no verdict, a live game needed the engine, and the move is judged afresh.
        if let Some(verdict) = verdict {
            let (ply, position) = (game.moves().len(), *game.position());
            game.play(mv)?;
            let view = JudgedMove::new(ply, &position, &verdict, game.outcome().is_some());
            return Ok(Some((view, (game, moves))));
        }
    }
}

fn stream<T: Serialize>(
    app: Arc<App>,
    client: Client,
    items: impl Stream<Item = Result<T>> + Send + 'static,
) -> Reply {
    app.clients.analyses.spend(client)?;
    let admission = app.clients.streams.admit(client)?;
    let items = items.inspect(move |_| {
        let _held_to_the_end = &admission;
    });
    Ok(json_lines(&app, items))
}
