//! A whole picture as SVG. It has no style sheet, class or text, so a page around it neither changes it nor is
//! changed by it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hpchess_rules::{Color, Game};
use maud::html;

use super::{Look, art, scene::Scene, sprite::Definitions};

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub fn document(game: &Game, ply: usize, look: Look) -> String {
    let scene = Scene::new(game, ply, look.flipped);
    let title = title(game, ply);
    let words = html! { title { (title) } desc { (description(game, ply)) } }.into_string();
    // Pictures in one page share their ids, so these come from all that the picture shows and says.
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((&scene, &words, look.size));
    let mut definitions = Definitions::new(format!("p{:08x}-", hash as u32));

    let mut squares = String::new();
    for (index, stack) in scene.0.iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
        let sprites: String = stack.iter().map(|sprite| sprite.markup(&mut definitions)).collect();
        squares +=
            &format!(r#"<g transform="translate({} {})">{sprites}</g>"#, index % 8 * 100, index / 8 * 100);
    }
    let (size, definitions, board) = (look.size, definitions.markup(), board());
    let root =
        format!(r#"svg xmlns="{NAMESPACE}" width="{size}" height="{size}" viewBox="0 0 800 800" role="img""#);
    format!("<{root}>{words}{definitions}{board}{squares}</svg>\n")
}

/// Filled by the even-odd rule, every other file and every other rank make a chequer.
fn board() -> String {
    let stripes: String =
        [100, 300, 500, 700].map(|at| format!("M{at} 0h100v800h-100zM0 {at}h800v100H0z")).concat();
    let (light, dark) = (art::LIGHT_SQUARE, art::DARK_SQUARE);
    format!(
        r#"<path d="M0 0h800v800H0z" fill="{light}"/><path d="{stripes}" fill="{dark}" fill-rule="evenodd"/>"#
    )
}

/// "BattleChess after 2. exd5, Black to move".
fn title(game: &Game, ply: usize) -> String {
    let (ruleset, position) = (game.ruleset(), &game.positions()[ply]);
    let mut title = ruleset.variant().title().to_owned();
    if !ruleset.is_builtin() {
        title += &format!(" ({})", ruleset.name());
    }
    if let Some(last) = ply.checked_sub(1) {
        let before = &game.positions()[last];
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
    let told = ply.checked_sub(1).and_then(|last| game.positions()[last].describe(game.moves()[last]).ok());
    format!("{}FEN: {}", told.map(|told| told + " ").unwrap_or_default(), game.positions()[ply])
}
