//! A whole picture as SVG. It has no style sheet, class or text, so a page around it neither changes it nor is
//! changed by it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hpchess_rules::{Color, Game};
use maud::html;

use super::{
    Look, art,
    scene::{Grid, Scene},
    sprite::Definitions,
};
use crate::rulebook::own_title;

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub fn document(game: &Game, ply: usize, look: Look) -> String {
    let words = html! { title { (title(game, ply)) } desc { (description(game, ply)) } }.into_string();
    // A label may hold these two, which XML cannot.
    element(&Scene::new(game, ply, look.flipped), &words.replace(['\u{fffe}', '\u{ffff}'], ""), look.size)
}

/// `words` is the markup of its title and description.
pub fn element(scene: &Scene, words: &str, size: u16) -> String {
    // Pictures in one page share their ids, so these come from all that the picture shows and says.
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((scene, words, size));
    let mut definitions = Definitions::new(format!("p{:08x}-", hash as u32));

    let mut squares = String::new();
    for (index, stack) in scene.stacks.iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
        let sprites: String = stack.iter().map(|sprite| sprite.markup(&mut definitions)).collect();
        let [x, y] = scene.grid.place(index).map(|line| line * 100);
        squares += &format!(r#"<g transform="translate({x} {y})">{sprites}</g>"#);
    }
    let (grid @ Grid { columns, rows, .. }, definitions) = (scene.grid, definitions.markup());
    let ([width, height], board) = (grid.pixels(size), board(grid));
    let root = format!(
        r#"svg xmlns="{NAMESPACE}" width="{width}" height="{height}" viewBox="0 0 {columns}00 {rows}00" role="img""#
    );
    format!("<{root}>{words}{definitions}{board}{squares}</svg>\n")
}

/// Filled by the even-odd rule, every other file and every other rank make a chequer.
fn board(grid: Grid) -> String {
    let (width, height) = (grid.columns * 100, grid.rows * 100);
    let files = (100..width).step_by(200).map(|at| format!("M{at} 0h100v{height}h-100z"));
    let stripes: String =
        files.chain((100..height).step_by(200).map(|at| format!("M0 {at}h{width}v100H0z"))).collect();
    let [corner, other] = if grid.is_dark(0) {
        [art::DARK_SQUARE, art::LIGHT_SQUARE]
    } else {
        [art::LIGHT_SQUARE, art::DARK_SQUARE]
    };
    format!(
        r#"<path d="M0 0h{width}v{height}H0z" fill="{corner}"/><path d="{stripes}" fill="{other}" fill-rule="evenodd"/>"#
    )
}

/// "BattleChess after 2. exd5, Black to move".
fn title(game: &Game, ply: usize) -> String {
    let (ruleset, position) = (game.ruleset(), game.position_at(ply));
    let untitled = || format!("{} ({})", ruleset.variant().title(), ruleset.name());

    let mut title = own_title(ruleset).map_or_else(untitled, String::from);
    if let Some(last) = ply.checked_sub(1) {
        let before = game.position_at(last);
        let dots = if before.turn() == Color::White { "." } else { "..." };
        title += &format!(" after {}{dots} {}", before.move_number(), before.san(game.moves()[last]));
    }
    match game.outcome().filter(|_| ply == game.moves().len()) {
        Some(outcome) => format!("{title}. {}", outcome.describe()),
        None => format!("{title}, {} to move", position.turn()),
    }
}

/// The last move in words, and the FEN.
fn description(game: &Game, ply: usize) -> String {
    let told = ply
        .checked_sub(1)
        .and_then(|last| game.ruleset().describe(&game.position_at(last), game.moves()[last]).ok());
    format!("{}FEN: {}", told.map(|told| told + " ").unwrap_or_default(), game.position_at(ply))
}
