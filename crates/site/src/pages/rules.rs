//! A game's or a ruleset's rules. All the text is served, and the script adds only the boards.

use hpchess_rules::{Kind, Ruleset, Variant};
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::{Host, Page, Problem};
use crate::{
    error::Result,
    picture,
    rulebook::{Credit, Entry, Example, FullText, Range, Rulebook, movement, own_title, summary},
    setup::{self, Setup},
    view::{PlayedMove, RulesetView, Text},
};

pub fn ruleset_to_explain(asked: Result<Setup>) -> Result<Ruleset, Problem> {
    let ruleset = asked.and_then(|setup| match setup {
        Setup { variant: None, ruleset: None, .. } => Ok(Ruleset::builtin(Variant::Hitpoint)),
        _ => setup.ruleset(),
    });
    ruleset.map_err(|error| Problem::new("These rules cannot be read", error))
}

/// For any but the two games, this searches for examples.
pub fn rules(host: &Host, ruleset: &Ruleset) -> Page {
    Page {
        title: format!("Rules of {}", title(ruleset)),
        styles: &["board", "new-game", "rules"],
        script: Some("rules"),
        body: article(host, ruleset),
    }
}

fn title(ruleset: &Ruleset) -> String {
    own_title(ruleset)
        .map_or_else(|| format!("{}: {}", ruleset.variant().title(), ruleset.name()), String::from)
}

fn article(host: &Host, ruleset: &Ruleset) -> Markup {
    let (book, examples) = (Rulebook::of(ruleset), Example::all(ruleset));
    let is_original = matches!(book.text, FullText::Original { .. });
    html! {
        article #rulebook.rulebook.mixed[!is_original] data-ruleset=(json!(RulesetView::new(ruleset))) {
            nav.game-tabs aria-label="Games" {
                @for other in setup::offered() {
                    a href={ (host.page("/rules")) "?variant=" (other.name()) } aria-current=[(other == *ruleset).then_some("page")] {
                        (title(&other))
                    }
                }
            }
            (opening(host, ruleset, &book))
            section {
                h2 { "The pieces" }
                (table(host, ruleset, is_original))
                @if !is_original {
                    p.soft { "A dot is a square that the piece can go to, and a ring is on one of its lines of attack." }
                }
                .diagrams.ranges {
                    @for entry in Entry::all(ruleset) {
                        @if is_original || entry.is_in_play(ruleset) { (range(entry, ruleset)) }
                    }
                }
            }
            @if !examples.is_empty() {
                section {
                    h2 { "The rules in pictures" }
                    .diagrams { @for it in &examples { (example(it, ruleset, is_original)) } }
                }
            }
            (full_text(ruleset, &book))
            section {
                h2 { "Writing moves" }
                dl.notation.card {
                    @for (mv, meaning) in &book.examples { div { dt { (mv) } dd { (meaning) } } }
                }
            }
        }
    }
}

fn opening(host: &Host, ruleset: &Ruleset, book: &Rulebook) -> Markup {
    let (variant, is_original) = (ruleset.variant(), matches!(book.text, FullText::Original { .. }));
    html! {
        header.opening.card {
            .stack {
                h1 { (title(ruleset)) }
                (credit(ruleset))
                @if let Some(preset) = ruleset.preset().filter(|_| is_original) {
                    p.notice { "A preset: " (preset.description()) ". The numbers on this page are its own." }
                } @else if is_original && !ruleset.is_builtin() {
                    p.notice { "The numbers and switches on this page are this ruleset’s own." }
                }
                ul { @for rule in book.primer.iter().chain(&book.switches) { li { (rule) } } }
                .opening-actions {
                    button #play.button.primary type="button" { (host.icon("engine")) "Play" }
                    @if is_original {
                        a.button href={ (host.page("/learn")) "?variant=" (variant) } { (host.icon("hint")) "Learn" }
                    }
                    a #design.button href=(host.page("/design")) { @if is_original { "Change the numbers" } @else { "Change the design" } }
                }
            }
            figure {
                (board("The starting position", &json!({ "fen": Text(ruleset.start()) })))
                figcaption.soft {
                    @if ruleset.start().to_string() == Ruleset::builtin(variant).start().to_string() {
                        "The pieces start as in chess, and White moves first."
                    } @else {
                        "The game starts from " code { (ruleset.start()) }
                    }
                }
            }
        }
    }
}

fn credit(ruleset: &Ruleset) -> Markup {
    let Credit { own, base, source } = Credit::of(ruleset);
    html! {
        @for line in own { p { (line) } }
        @if let Some(link) = ruleset.web_link() {
            p { a href=(link) rel="nofollow noopener noreferrer ugc" { (link) } }
        } @else if let Some(link) = ruleset.link() {
            p { (link) }
        }
        p.credit.soft {
            (base) @if let Some(source) = source { " " a href=(source) { "Read the original." } }
        }
    }
}

fn table(host: &Host, ruleset: &Ruleset, is_original: bool) -> Markup {
    let (numbers, base) = (ruleset.numbers(), Ruleset::builtin(ruleset.variant()));
    let number = |entry: Entry, of: fn(&Kind) -> u8| {
        let (value, usual) = (of(entry.kind(ruleset)), of(entry.kind(&base)));
        html! { td.number { (value) @if is_original && value != usual { " " small { "was " (usual) } } } }
    };
    html! {
        table.piece-table.card {
            thead {
                tr {
                    th scope="col" { "Piece" }
                    @if numbers.has_hit_points() {
                        th.number scope="col" { "HP" }
                        th.number scope="col" { "Attack" }
                    }
                    th scope="col" { "Moves" @if numbers.has_facing() { ", from the way it faces" } }
                }
            }
            tbody {
                @for entry @ Entry { color, role, .. } in Entry::all(ruleset) {
                    tr {
                        th scope="row" {
                            img src=(host.asset(&picture::figure_file(ruleset, color, role))) alt="";
                            span { (entry.name(ruleset)) }
                        }
                        @if numbers.has_hit_points() { (number(entry, Kind::hp)) (number(entry, Kind::attack)) }
                        td {
                            (movement(ruleset, color, role))
                            @if !is_original && !ruleset.is_builtin() {
                                p.soft {
                                    (summary(ruleset, color, role))
                                    @if ruleset.name_of(color, role) != role.name(Variant::Chess) { " Its letter is " (role.letter()) "." }
                                    @if !entry.is_in_play(ruleset) { " None comes into a game from the usual start." }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn range(entry: Entry, ruleset: &Ruleset) -> Markup {
    let name = entry.name(ruleset);
    let diagram = match Range::of(entry.role, ruleset) {
        Some(Range { position, from, moves }) => {
            let squares: Vec<String> = moves.iter().map(|mv| mv.to().to_string()).collect();
            let moves: Vec<PlayedMove> =
                moves.iter().map(|&mv| PlayedMove::new(ruleset, &position, mv)).collect();
            let label = format!("From {from}, the {name} reaches {}", squares.join(", "));
            board(&label, &json!({ "fen": Text(position), "from": Text(from), "moves": moves }))
        }
        None => {
            let label = format!("{name}: {}", movement(ruleset, entry.color, entry.role));
            PreEscaped(picture::range(ruleset, entry.color, entry.role, &label))
        }
    };
    html! {
        figure.card {
            (diagram)
            figcaption { h3 { (name) } }
        }
    }
}

fn example(
    Example { title, position, mv, caption }: &Example,
    ruleset: &Ruleset,
    is_original: bool,
) -> Markup {
    let scene = json!({ "fen": Text(position), "move": PlayedMove::new(ruleset, position, *mv), "whole": !is_original });
    html! {
        figure.card {
            (board(title, &scene))
            figcaption {
                h3 { (title) }
                p.soft { (caption) }
            }
        }
    }
}

fn board(label: &str, scene: &Value) -> Markup {
    html! { .diagram role="img" aria-label=(label) data-scene=(scene) {} }
}

fn full_text(ruleset: &Ruleset, book: &Rulebook) -> Markup {
    let list = |rules: &[String]| html! { ul { @for rule in rules { li { (rule) } } } };
    html! {
        .full-text {
            @match &book.text {
                FullText::Original { heading, rules, rulings } => {
                    section.card {
                        h2 { (heading) }
                        p.soft { "In our words" @if !ruleset.is_builtin() { ", with this ruleset’s numbers" } "." }
                        ol { @for rule in rules { li { (rule) } } }
                        @if !book.switches.is_empty() {
                            h2 { "This ruleset’s switches" }
                            (list(&book.switches))
                        }
                    }
                    section.card {
                        h2 { "Our rulings" }
                        p.soft { "Where the original is silent, we decided." }
                        (list(rulings))
                    }
                }
                FullText::Subjects(subjects) => {
                    @for (heading, rules) in subjects { section.card { h2 { (heading) } (list(rules)) } }
                }
            }
        }
    }
}
