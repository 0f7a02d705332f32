//! A typical game, in diagrams.

use hpchess_engine::Score;
use hpchess_rules::{Color, Game, Position, Ruleset};
use maud::{Markup, PreEscaped, html};

use super::{
    Diagram,
    frame::{self, Section},
    plot::{self, Axis, Mark, Plot},
    words,
};
use crate::balance::TypicalGame;

const TITLE: &str = "A typical game";

pub fn section(typical: &TypicalGame, ruleset: Option<&Ruleset>, diagram: Diagram<'_>) -> Section {
    let Some(game) = ruleset.and_then(|ruleset| typical.replay(ruleset).ok()) else {
        return Section::new(
            TITLE,
            "",
            frame::absent("Its moves do not follow the rules that this report names."),
        );
    };
    let guide = format!(
        "It has the commonest ending, and about the median length. This is round {} of games.pgn, and lasts {}. {}",
        typical.number,
        words::count(game.moves().len() as u64, "ply"),
        game.outcome().map(|outcome| outcome.describe()).unwrap_or_default(),
    );
    let moments = typical.moments.iter().filter(|moment| moment.ply <= game.moves().len());
    let body = html! {
        div.diagrams { @for moment in moments {
            figure {
                (PreEscaped(diagram(&game, moment.ply)))
                figcaption { h3 { (moment.title) " " span { "ply\u{a0}" (moment.ply) } } p { (moment.caption) } }
            }
        } }
        div.columns {
            (course(typical))
            details { summary { "Every move" } pre { (movetext(&game)) (typical.result) } }
        }
    };
    Section::new(TITLE, &guide, body)
}

/// The engine's score from move to move, with a dot for each diagram.
fn course(typical: &TypicalGame) -> Markup {
    let pawns = |score| match score {
        Score::Centipawns(value) => f64::from(value) / 100.0,
        Score::Win(_) => f64::INFINITY,
        Score::Loss(_) => f64::NEG_INFINITY,
    };
    let scores: Vec<_> = typical.scores_by_ply().map(|(ply, score)| (ply as f64, pawns(score))).collect();
    if scores.len() < 2 {
        return html! {};
    }
    // A forced end is drawn at the edge.
    let edge = 1.1 * scores.iter().map(|point| point.1.abs()).filter(|it| it.is_finite()).fold(2.0, f64::max);
    let points: Vec<_> = scores.into_iter().map(|(ply, score)| (ply, score.clamp(-edge, edge))).collect();
    let has_diagram = |point: &(f64, f64)| typical.moments.iter().any(|moment| moment.ply as f64 == point.0);
    let dots = points.iter().copied().filter(has_diagram).collect();
    let plot = Plot {
        x: Axis { range: 0.0..typical.moves.len() as f64, label: plot::whole },
        y: Axis { range: -edge..edge, label: plot::whole },
        x_title: "Ply",
        words: format!(
            "White’s score: {}.",
            plot::sample(&points, |(ply, it)| format!("at ply {ply}, {it:+.1}"))
        ),
        marks: vec![Mark::Level(0.0), Mark::Line(points), Mark::Dots(dots)],
    };
    let note = "The engine’s score: White is ahead above the line. Dots mark the diagrams.";
    frame::figure("How it swung", note, plot.markup())
}

pub fn movetext(game: &Game) -> String {
    let played = game.positions().iter().zip(game.moves()).enumerate();
    let write = |(ply, (position, &mv)): (usize, (&Position, _))| {
        let (number, san) = (position.move_number(), position.san(mv));
        match (position.turn(), ply) {
            (Color::White, _) => format!("{number}. {san} "),
            (Color::Black, 0) => format!("{number}... {san} "),
            (Color::Black, _) => format!("{san} "),
        }
    };
    played.map(write).collect()
}
