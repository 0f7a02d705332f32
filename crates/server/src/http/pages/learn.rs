//! The list of both courses, and the page on which one is taken.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use hpchess_rules::{Ruleset, Variant};
use hpchess_site::{error::Result, lessons::Course, setup::Setup, view::RulesetView};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::{
    layout::{Page, icon},
    problem,
};
use crate::http::{Reply, assets, extract::Params, status};

#[derive(Deserialize)]
pub struct Query {
    #[serde(flatten)]
    setup: Setup,
    lesson: Option<String>,
}

pub async fn page(query: Reply<Params<Query>>) -> Response {
    query
        .map_err(|refusal| refusal.0)
        .and_then(|Params(query)| choose(&query))
        .unwrap_or_else(|error| problem(status(error.code), "There is no such course", &error.message))
}

fn choose(Query { setup, lesson }: &Query) -> Result<Response> {
    if setup.variant.is_none() && setup.ruleset.is_none() {
        return Ok(shell("Learn", courses(false)?));
    }
    // Lessons count on the built-in numbers, so a ruleset gets the course of its base.
    let variant = setup.ruleset()?.variant();
    let Ok(course) = Course::of(variant) else { return Ok(shell("Learn", courses(true)?)) };
    Ok(match lesson {
        Some(id) if course.lesson(id).is_none() => problem(
            StatusCode::NOT_FOUND,
            "There is no such lesson",
            "The link may be cut short or mistyped.",
        ),
        _ => shell(&format!("Learn {}", variant.title()), classroom(variant, course)),
    })
}

fn shell(title: &str, body: Markup) -> Response {
    Page { title, styles: &["board", "learn"], script: Some("learn"), body }.into_response()
}

/// `is_fallback` if the link asked for a game that has no course.
fn courses(is_fallback: bool) -> Result<Markup> {
    Ok(html! {
        .courses {
            header {
                h1 { "Learn by playing" }
                p.soft { "If you know chess, either game takes about five minutes." }
                @if is_fallback {
                    p.notice { "Only these two games have lessons. For any other, its page under Rules shows each rule in a picture." }
                }
            }
            @for &variant in Variant::ALL.iter() {
                @let course = Course::of(variant)?;
                section.course.card data-course=(variant) aria-label=(variant.title()) {
                    header {
                        img src=(assets::url(&format!("pieces/{}.svg", emblem(variant)))) alt="";
                        h2 { (variant.title()) }
                        (progress(course))
                    }
                    (syllabus(variant, course))
                    a.button.primary.resume href={ "/learn?variant=" (variant) } { "Start the course" }
                }
            }
        }
    })
}

fn emblem(variant: Variant) -> &'static str {
    if variant.has_facing() { "wN" } else { "wH" }
}

fn classroom(variant: Variant, course: &Course) -> Markup {
    let data = json!({ "ruleset": RulesetView::new(&Ruleset::builtin(variant)), "course": course });
    html! {
        div #classroom.classroom data-json=(data) {
            section #brief.brief.card aria-label="Lesson" {}
            div #board.lesson-board {}
            div #coach.coach {}
            nav.course.card data-course=(variant) aria-label="Lessons" {
                header {
                    h2 { (variant.title()) }
                    (progress(course))
                }
                (syllabus(variant, course))
                a.button href={ "/rules?variant=" (variant) } { (icon("rules")) "Full rules" }
            }
        }
    }
}

fn progress(course: &Course) -> Markup {
    let count = course.lessons.len();
    html! {
        p.tally.soft { (count) " lessons" }
        progress max=(count) value="0" aria-label="Lessons done" {}
    }
}

fn syllabus(variant: Variant, course: &Course) -> Markup {
    html! {
        ol.syllabus {
            @for (number, lesson) in (1..).zip(&course.lessons) {
                li {
                    a href={ "/learn?variant=" (variant) "&lesson=" (lesson.id) } data-lesson=(lesson.id) {
                        span.badge { (number) }
                        (lesson.title)
                    }
                }
            }
        }
    }
}
