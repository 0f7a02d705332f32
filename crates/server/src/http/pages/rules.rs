//! A game's or a ruleset's rules. All the text is served, and the script adds only the boards.

use axum::response::{IntoResponse, Response};
use hpchess_rules::{Color, Role, Ruleset, Variant};
use hpchess_site::{
    picture::figure_letter,
    rulebook::{Example, Range, Rulebook},
    setup::{self, Setup},
    view::{PlayedMove, RulesetView, Text},
};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::{
    layout::{Page, icon},
    problem,
};
use crate::http::{Reply, assets, extract::Params, status};

pub async fn page(setup: Reply<Params<Setup>>) -> Response {
    let ruleset = setup.map_err(|refusal| refusal.0).and_then(|Params(setup)| match setup {
        Setup { variant: None, ruleset: None, .. } => Ok(Ruleset::builtin(Variant::Hitpoint)),
        _ => setup.ruleset(),
    });
    match ruleset {
        Ok(ruleset) => Page {
            title: &format!("Rules of {}", title(&ruleset)),
            styles: &["board", "new-game", "rules"],
            script: Some("rules"),
            body: article(&ruleset),
        }
        .into_response(),
        Err(error) => problem(status(error.code), "These rules cannot be read", &error.message),
    }
}

fn title(ruleset: &Ruleset) -> String {
    let game = ruleset.variant().title();
    match ruleset.preset() {
        Some(preset) => preset.title().into(),
        None if ruleset.is_builtin() => game.into(),
        None => format!("{game}: {}", ruleset.name()),
    }
}

fn article(ruleset: &Ruleset) -> Markup {
    let book = Rulebook::of(ruleset);
    html! {
        article #rulebook.rulebook data-ruleset=(json!(RulesetView::new(ruleset))) {
            nav.game-tabs aria-label="Games" {
                @for other in setup::offered() {
                    a href={ "/rules?variant=" (other.name()) } aria-current=[(other == *ruleset).then_some("page")] {
                        (title(&other))
                    }
                }
            }
            (opening(ruleset, &book))
            section {
                h2 { "The pieces" }
                (table(ruleset, &book))
                .diagrams.ranges { @for role in Role::ALL { (range(role, ruleset)) } }
            }
            section {
                h2 { "The rules in pictures" }
                .diagrams { @for it in Example::all(ruleset) { (example(&it)) } }
            }
            (full_text(ruleset, &book))
            section {
                h2 { "Writing moves" }
                dl.notation.card {
                    @for (mv, meaning) in book.examples { div { dt { (mv) } dd { (meaning) } } }
                }
            }
        }
    }
}

fn opening(ruleset: &Ruleset, book: &Rulebook) -> Markup {
    let variant = ruleset.variant();
    html! {
        header.opening.card {
            .stack {
                h1 { (title(ruleset)) }
                p.credit.soft {
                    (book.credit) " " a href=(book.source) { "Read the original." }
                }
                @if let Some(preset) = ruleset.preset() {
                    p.notice { "A preset: " (preset.description()) ". The numbers on this page are its own." }
                } @else if !ruleset.is_builtin() {
                    p.notice { "The numbers and switches on this page are this ruleset’s own." }
                }
                ul { @for rule in book.primer.iter().chain(&book.switches) { li { (rule) } } }
                .opening-actions {
                    button #play.button.primary type="button" { (icon("engine")) "Play" }
                    a.button href={ "/learn?variant=" (variant) } { (icon("hint")) "Learn" }
                    a #design.button href="/design" { "Change the numbers" }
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

fn table(ruleset: &Ruleset, book: &Rulebook) -> Markup {
    let (numbers, variant) = (ruleset.numbers(), ruleset.variant());
    let base = *Ruleset::builtin(variant).numbers();
    let number = |value: u8, usual: u8| {
        html! { td.number { (value) @if value != usual { " " small { "was " (usual) } } } }
    };
    html! {
        table.piece-table.card {
            thead {
                tr {
                    th scope="col" { "Piece" }
                    th.number scope="col" { "HP" }
                    th.number scope="col" { "Attack" }
                    th scope="col" { "Moves" @if numbers.has_facing() { ", from the way it faces" } }
                }
            }
            tbody {
                @for (role, movement) in Role::ALL.into_iter().zip(book.movement) {
                    @let name = role.name(variant);
                    tr {
                        th scope="row" { img src=(assets::url(&format!("pieces/w{}.svg", figure_letter(numbers, Color::White, role)))) alt=""; span { (name) } }
                        (number(numbers.hp(role), base.hp(role)))
                        (number(numbers.attack(role), base.attack(role)))
                        td { (movement) }
                    }
                }
            }
        }
    }
}

fn range(role: Role, ruleset: &Ruleset) -> Markup {
    let Range { position, from, moves } = Range::of(role, ruleset);
    let name = role.name(ruleset.variant());
    let squares: Vec<String> = moves.iter().map(|mv| mv.to().to_string()).collect();
    let moves: Vec<PlayedMove> = moves.iter().map(|&mv| PlayedMove::new(&position, mv)).collect();
    let label = format!("From {from}, the {name} reaches {}", squares.join(", "));
    html! {
        figure.card {
            (board(&label, &json!({ "fen": Text(position), "from": Text(from), "moves": moves })))
            figcaption { h3 { (name) } }
        }
    }
}

fn example(Example { title, position, mv, caption }: &Example) -> Markup {
    let scene = json!({ "fen": Text(position), "move": PlayedMove::new(position, *mv) });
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
    html! {
        .full-text {
            section.card {
                h2 { (book.original_heading) }
                p.soft { "In our words" @if !ruleset.is_builtin() { ", with this ruleset’s numbers" } "." }
                ol { @for rule in &book.original { li { (rule) } } }
                @if !book.switches.is_empty() {
                    h2 { "This ruleset’s switches" }
                    ul { @for rule in &book.switches { li { (rule) } } }
                }
            }
            section.card {
                h2 { "Our rulings" }
                p.soft { "Where the original is silent, we decided." }
                ul { @for rule in &book.rulings { li { (rule) } } }
            }
        }
    }
}
