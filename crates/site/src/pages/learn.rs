//! The list of both courses, and the page on which one is taken.

use hpchess_rules::{Ruleset, Variant};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::{Host, Page, Problem};
use crate::{error::Result, lessons::Course, setup::Setup, view::RulesetView};

/// What a link to the page names.
#[derive(Debug, Default, Deserialize)]
pub struct Lesson {
    #[serde(flatten)]
    setup: Setup,
    lesson: Option<String>,
}

pub fn learn(host: &Host, asked: Result<Lesson>) -> Result<Page, Problem> {
    let no_course = |error| Problem::new("There is no such course", error);
    let list = |is_fallback| Ok(shell("Learn".into(), courses(host, is_fallback).map_err(no_course)?));
    let Lesson { setup, lesson } = asked.map_err(no_course)?;
    if setup.variant.is_none() && setup.ruleset.is_none() {
        return list(false);
    }
    // Lessons count on the built-in numbers, so a ruleset gets the course of its base.
    let variant = setup.ruleset().map_err(no_course)?.variant();
    let Ok(course) = Course::of(variant) else { return list(true) };
    match lesson {
        Some(id) if course.lesson(&id).is_none() => Err(Problem::missing("There is no such lesson")),
        _ => Ok(shell(format!("Learn {}", variant.title()), classroom(host, variant, course))),
    }
}

fn shell(title: String, body: Markup) -> Page {
    Page { title, styles: &["board", "learn"], script: Some("learn"), body }
}

/// `is_fallback` if the link asked for a game that has no course.
fn courses(host: &Host, is_fallback: bool) -> Result<Markup> {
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
                        img src=(host.asset(&format!("pieces/{}.svg", emblem(variant)))) alt="";
                        h2 { (variant.title()) }
                        (progress(course))
                    }
                    (syllabus(host, variant, course))
                    a.button.primary.resume href={ (host.page("/learn")) "?variant=" (variant) } { "Start the course" }
                }
            }
        }
    })
}

fn emblem(variant: Variant) -> &'static str {
    if variant.has_facing() { "wN" } else { "wH" }
}

fn classroom(host: &Host, variant: Variant, course: &Course) -> Markup {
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
                (syllabus(host, variant, course))
                a.button href={ (host.page("/rules")) "?variant=" (variant) } { (host.icon("rules")) "Full rules" }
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

fn syllabus(host: &Host, variant: Variant, course: &Course) -> Markup {
    html! {
        ol.syllabus {
            @for (number, lesson) in (1..).zip(&course.lessons) {
                li {
                    a href={ (host.page("/learn")) "?variant=" (variant) "&lesson=" (lesson.id) } data-lesson=(lesson.id) {
                        span.badge { (number) }
                        (lesson.title)
                    }
                }
            }
        }
    }
}
