//! Which module answers what. `web/js/local/transport.js` sends each request to the right one.

use std::{collections::BTreeMap, time::Duration};

use hpchess_engine::time::Instant;
use hpchess_site::{
    answers::{
        diagram, json, lesson, pgn, position, puzzles, rulesets,
        trial::{Progress, Sweep, Test, Trial, Watcher},
    },
    error::{Code, Result},
    pages::{self, Host},
    picture::{self, Format},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, line, search, tables};

/// Takes a part of an answer whose work cannot pause.
type Early<'a> = &'a (dyn Fn(&[u8]) + Sync);

/// A module holds only the code that its own routes reach.
pub fn route(path: &str, body: &[u8], early: Early<'_>) -> Result<Answer> {
    const SITE: bool = cfg!(feature = "site");
    const STUDY: bool = cfg!(feature = "study");
    const ENGINE: bool = cfg!(feature = "engine");
    const PICTURES: bool = cfg!(feature = "pictures");
    const LAB: bool = cfg!(feature = "lab");
    match path {
        "/position" if SITE => {
            let asked: position::Question = json(body)?;
            Answer::json(asked.answer(&asked.game()?))
        }
        "/rulesets" if SITE => Answer::json(rulesets::offered()),
        "/table/open" if SITE => tables::open(json(body)?),
        "/table/visit" if SITE => tables::visit(json(body)?),
        "/table/receive" if SITE => tables::receive(json(body)?),
        "/table/list" if SITE => tables::list(json(body)?),

        "/lesson" if STUDY => Answer::json(json::<lesson::Question>(body)?.answer()?),
        "/rulesets/keys" if STUDY => Answer::json(rulesets::keys()),
        "/rulesets/read" if STUDY => Answer::json(json::<rulesets::Upload>(body)?.answer()?),
        "/puzzles/check" if STUDY => Answer::json(json::<puzzles::Set>(body)?.flaws()?),
        "/pgn/read" if STUDY => Answer::json(json::<pgn::Read>(body)?.answer()?),
        "/pgn/write" if STUDY => Answer::text(pgn::MEDIA_TYPE, json::<pgn::Write>(body)?.answer()?),
        "/table/pgn" if STUDY => tables::pgn(json(body)?),
        "/page" if STUDY => write(json(body)?),

        "/table/choice" if ENGINE => search::choice(json(body)?),
        "/table/hint" if ENGINE => search::hint(json(body)?),
        "/reply" if ENGINE => search::reply(json(body)?),
        "/analysis" if ENGINE => search::analysis(json(body)?),
        "/review" if ENGINE => search::review(json(body)?),
        "/defence" if ENGINE => Answer::json(json::<puzzles::Question>(body)?.checked()?.defence()?),

        "/diagram.svg" if PICTURES => draw(json(body)?, Format::Svg),
        "/diagram.png" if PICTURES => draw(json(body)?, Format::Png),
        "/diagram.gif" if PICTURES => draw(json(body)?, Format::Gif),

        "/balance" if LAB => try_out(json::<Test>(body)?.checked()?, early),
        "/sweep" if LAB => try_out(json::<Sweep>(body)?.checked()?, early),
        _ => Err(Code::NotFound.because("there is no such route")),
    }
}

fn draw(asked: diagram::Question, format: Format) -> Result<Answer> {
    let (game, look) = asked.scene()?;
    Ok(Answer { media_type: format.media_type(), parts: picture::draw(game, format, look) })
}

/// A page whose body depends on its query, which a file server cannot see.
#[derive(Deserialize)]
struct Wanted {
    page: Written,
    query: Value,
    version: String,
    root: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Written {
    Learn,
    Rules,
}

fn write(Wanted { page, query, version, root }: Wanted) -> Result<Answer> {
    let (host, query) = (Host::folder(version, root), line(&query));
    let page = match page {
        Written::Learn => pages::learn(&host, json(&query)),
        Written::Rules => {
            pages::ruleset_to_explain(json(&query)).map(|ruleset| pages::rules(&host, &ruleset))
        }
    };
    let page = page.unwrap_or_else(|problem| problem.page(&host));
    Answer::json(json!({ "title": page.title, "script": page.script, "body": page.body.into_string() }))
}

struct Page<'a> {
    started: Instant,
    early: Early<'a>,
}

impl Watcher for Page<'_> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// A page that stops waiting ends the worker.
    fn is_waiting(&self) -> bool {
        true
    }

    fn tell(&self, progress: Progress) {
        (self.early)(&line(&progress.line(self.elapsed())));
    }
}

/// The last line has the files, for the browser to keep.
fn try_out(trial: Trial, early: Early<'_>) -> Result<Answer> {
    let page = Page { started: Instant::now(), early };
    page.tell(trial.progress());
    let (mut last, files) = trial.run(1, &page)?;
    last["files"] = json!(BTreeMap::from(files.map(|(kind, text)| (kind.name(), text))));
    Answer::json(last)
}
