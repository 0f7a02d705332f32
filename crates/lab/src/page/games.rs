//! The sections on whole games: who wins, how games end, how long they last and how the lead moves.

use hpchess_rules::Ruleset;
use maud::{Markup, html};

use super::{
    frame::{self, Section},
    intervals::{Row, Table, Tile, tiles},
    plot::{self, Axis, Mark, Plot},
    words::{self, count},
};
use crate::{
    balance::{Calibration, Doubling, Drama, Ending, Histogram, Point, Report},
    stats::{Estimate, Unit},
};

pub fn fairness(report: &Report, ruleset: Option<&Ruleset>) -> Section {
    let first = ruleset.map(|it| format!("{} moves first. ", it.start().turn())).unwrap_or_default();
    let guide = format!(
        "{first}In a fair design White takes half of the points, so look for 50% within the range under White’s \
         score. Elo says the same as a gap in rating: 35 Elo is a score of 55%."
    );
    let results = &report.results;
    let shares = [
        ("White wins", results.white_wins),
        ("Draws", results.draws),
        ("Unfinished", results.unfinished),
        ("Black wins", results.black_wins),
    ];
    let ending = |ending: &Ending| {
        let wins = format!(
            "White {}, Black {}",
            words::grouped(ending.white_wins),
            words::grouped(ending.black_wins)
        );
        let detail =
            if ending.white_wins + ending.black_wins > 0 { wins } else { count(ending.games, "game") };
        Row::new(&ending.label, Some(ending.share)).detail(detail)
    };
    let early = match results.early_king_kills {
        None => Tile("Quick wins", Unit::Share, results.quick_wins),
        kills => Tile("Early king kills", Unit::Share, kills),
    };
    let body = html! {
        (results_bar(report))
        (tiles("game", &[
            Tile("White’s score", Unit::Share, results.white_score),
            Tile("White’s lead in Elo", Unit::Elo, results.white_elo),
            early,
            Tile("Unfinished", Unit::Share, results.unfinished),
        ]))
        div.columns {
            (Table::new("Result", Unit::Share).figure("Who wins", "", shares.map(|(label, it)| Row::new(label, it))))
            (Table::new("Ending", Unit::Share).figure("How games end", "", report.endings.iter().map(ending)))
        }
    };
    Section::new("Fairness and endings", &guide, body)
}

/// All games in one strip. Its key gives the same in words, in the same order.
pub fn results_bar(report: &Report) -> Markup {
    let parts = [
        ("white", "White wins", report.white_wins),
        ("drawn", "Draws", report.draws),
        ("unfinished", "Unfinished", report.unfinished),
        ("black", "Black wins", report.black_wins),
    ];
    let percent = |games: u64| format!("{:.2}%", 100.0 * games as f64 / report.games.max(1) as f64);
    html! {
        div.results {
            svg aria-hidden="true" {
                @for (index, &(class, _, games)) in parts.iter().enumerate() {
                    @let before = parts[..index].iter().map(|part| part.2).sum();
                    rect class=(class) x=(percent(before)) width=(percent(games)) height="100%" {}
                }
            }
            p { @for (class, label, games) in parts { span class=(class) { (label) " " b { (words::grouped(games)) } } " " } }
        }
    }
}

pub fn length(report: &Report) -> Section {
    let guide = "A ply is one side’s move. More legal moves mean more to think about: orthodox chess has about 35 \
        in a position, and lasts about 80 plies.";
    let body = html! {
        (tiles("game", &[
            Tile("Median plies", Unit::Number, report.length.median),
            Tile("Mean plies", Unit::Number, report.length.mean),
            Tile("Unfinished", Unit::Share, report.results.unfinished),
            Tile("Legal moves", Unit::Number, report.choice.moves),
        ]))
        div.columns {
            (histogram("How long games last", "game", &report.length.histogram, "Plies", plot::whole))
            (choice(&report.choice.by_ply))
        }
    };
    Section::new("Length and choice", guide, body)
}

fn histogram(
    title: &str,
    noun: &str,
    histogram: &Histogram,
    x_title: &str,
    label: fn(f64) -> String,
) -> Markup {
    let Histogram { width, ref counts } = *histogram;
    let total: u64 = counts.iter().sum();
    if total == 0 || width == 0 {
        return frame::figure(title, "", frame::unmeasured());
    }
    // A column of one value stands over its tick.
    let start = if width == 1 { -0.5 } else { 0.0 };
    let edge = |index: usize| start + (index as u64 * width) as f64;
    let share = |games: u64| 100.0 * games as f64 / total as f64;
    let columns =
        counts.iter().enumerate().map(|(index, &games)| (edge(index)..edge(index + 1), share(games)));
    let filled = (0..).zip(counts).filter(|&(_, &games)| games > 0);
    let told: Vec<_> =
        filled.map(|(index, &games)| format!("from {}, {}", index * width, count(games, noun))).collect();
    let plot = Plot {
        x: Axis { range: start..edge(counts.len().max(if width == 1 { 5 } else { 1 })), label },
        y: Axis::up_to(counts.iter().map(|&games| share(games)), plot::percent),
        x_title,
        marks: vec![Mark::Columns(columns.collect())],
        words: format!("{x_title}: {}.", told.join("; ")),
    };
    frame::figure(title, &format!("Each column is a share of {}.", count(total, noun)), plot.markup())
}

fn choice(points: &[Point]) -> Markup {
    const TITLE: &str = "Legal moves as a game goes on";
    let Some(last) = points.last() else { return frame::figure(TITLE, "", frame::unmeasured()) };
    let y = Axis::up_to(points.iter().map(|point| point.estimate.value * 1.1), plot::whole);
    let tell =
        |point: &Point| format!("at ply {}, {}", point.ply, Unit::Number.show_estimate(point.estimate));
    let plot = Plot {
        x: Axis::up_to([last.ply as f64].into_iter(), plot::whole),
        y,
        x_title: "Ply",
        marks: vec![Mark::Band(points.iter().map(|point| (point.ply as f64, point.estimate)).collect())],
        words: format!("Legal moves: {}.", plot::sample(points, tell)),
    };
    let note =
        format!("The band is the interval, from {}.", samples(points.iter().map(|point| point.estimate)));
    frame::figure(TITLE, &note, plot.markup())
}

/// Such as "12 to 300 games a point".
fn samples(estimates: impl Iterator<Item = Estimate> + Clone) -> String {
    let sizes = estimates.map(|estimate| estimate.n);
    let (least, most) = (sizes.clone().min().unwrap_or(0), sizes.max().unwrap_or(0));
    let from = if least < most { format!("{} to ", words::grouped(least)) } else { String::new() };
    format!("{from}{} a point", count(most, "game"))
}

pub fn drama(drama: &Drama) -> Section {
    let lead = match drama.lead_centipawns {
        Some(lead) => format!(
            "A side leads once the engine puts it {:.2} ahead, since from there it went on to take three points in four.",
            f64::from(lead) / 100.0
        ),
        None => "No score of the engine’s foretold the result well enough to be called a lead.".into(),
    };
    let guide = format!(
        "A tense game changes hands and is decided late. A comeback is a win after the loser led. {lead}"
    );
    let body = html! {
        (tiles("game", &[
            Tile("Mean lead changes", Unit::Number, drama.lead_changes.mean),
            Tile("Comebacks", Unit::Share, drama.comebacks),
            Tile("Mean deciding ply", Unit::Number, drama.decided_ply),
            Tile("Mean part played", Unit::Share, drama.decided_share()),
        ]))
        div.columns {
            (histogram("How often the lead changes", "game", &drama.lead_changes.histogram, "Lead changes", plot::whole))
            (histogram("When the winner takes the lead for good", "won game", &drama.decided_percent.histogram, "Part of the game played", plot::percent))
            (calibration(&drama.calibration))
        }
    };
    Section::new("Drama", &guide, body)
}

fn calibration(points: &[Calibration]) -> Markup {
    const TITLE: &str = "What a lead is worth";
    if points.is_empty() {
        return frame::figure(TITLE, "", frame::unmeasured());
    }
    let lead = |point: &Calibration| f64::from(point.centipawns) / 100.0;
    let tell =
        |point: &Calibration| format!("{} ahead, {}", lead(point), Unit::Share.show_estimate(point.score));
    let floor = points.iter().map(|point| 100.0 * point.score.low).fold(40.0, f64::min);
    // Each score is about half as much again as the last, so they are spread by their logarithms.
    let x = |point: &Calibration| lead(point).max(0.1).log10();
    let band =
        points.iter().filter_map(|it| Some((x(it), it.score.rescaled(|share| 100.0 * share)?))).collect();
    let plot = Plot {
        x: Axis { range: -1.0..points.iter().map(x).fold(1.0, f64::max), label: plot::power_of_ten },
        y: Axis { range: floor..100.0, label: plot::percent },
        x_title: "The engine’s score, in pawns",
        marks: vec![Mark::Level(75.0), Mark::Band(band)],
        words: format!("Points taken: {}.", plot::sample(points, tell)),
    };
    let note = format!(
        "The points that the side ahead took, from {}. Above the level line, a score is a lead.",
        samples(points.iter().map(|it| it.score))
    );
    frame::figure(TITLE, &note, plot.markup())
}

pub fn skill(report: &Report) -> Section {
    let guide = "The engine plays itself with twice the thinking on one side. In a deep game each doubling keeps \
        winning. Where the gain dies away, there is little more to find.";
    let rows = |figure: fn(&Doubling) -> Option<Estimate>| {
        report.skill.iter().map(move |doubling| {
            let [less, more] = doubling.nodes.map(words::grouped);
            let left_out = (doubling.unfinished_pairs > 0).then(|| count(doubling.unfinished_pairs, "pair"));
            let detail = left_out.map(|pairs| format!("{pairs} unfinished")).unwrap_or_default();
            Row::new(&format!("{more} v {less}"), figure(doubling)).detail(detail)
        })
    };
    let table = |unit, origin| Table { sample: "pair", origin, ..Table::new("Nodes", unit) };
    let body = html! {
        (tiles("pair", &[Tile("Elo for a doubling", Unit::Elo, report.elo_per_doubling)]))
        div.columns {
            (table(Unit::Elo, 0.0).figure("What each doubling gains", "In Elo. A pair is one opening, played from both sides.", rows(|it| it.elo)))
            (table(Unit::Share, 0.5).figure("What the deeper thinker scores", "The bars start at 50%, where thinking gains nothing.", rows(|it| it.score)))
        }
    };
    Section::new("Depth of skill", guide, body)
}
