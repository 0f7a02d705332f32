//! A position as SVG or PNG, and a game as an animated GIF, drawn like the site's board.
//!
//! A [`scene`] lists the sprites on each square, and [`sprite`] writes each as SVG. An SVG picture is those
//! pieces of markup put together. PNG and GIF stack the same sprites as pixels, drawing each only once.

mod animation;
mod art;
mod glyphs;
mod palette;
mod raster;
mod scene;
mod sprite;
mod vector;

use std::{iter, ops::RangeInclusive};

use animation::Animation;
pub use art::{figure_file, has_figure};
use hpchess_rules::{Color, Game, Role, Ruleset};
use raster::Png;
pub use raster::app_icon;
use scene::Scene;

/// The pixels along a picture's longer side.
pub const SIZES: RangeInclusive<u16> = 64..=4096;
/// Browsers slow down anything faster.
pub const DELAYS_MS: RangeInclusive<u16> = 20..=60_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Svg, Format::Png, Format::Gif];

    pub fn media_type(self) -> &'static str {
        match self {
            Format::Svg => "image/svg+xml",
            Format::Png => "image/png",
            Format::Gif => "image/gif",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Gif => "gif",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// With Black at the bottom.
    pub flipped: bool,
    /// Within [`SIZES`].
    pub size: u16,
    /// How long a GIF shows each move, within [`DELAYS_MS`].
    pub delay_ms: u16,
}

impl Look {
    pub const DEFAULT: Look = Look { flipped: false, size: 720, delay_ms: 1000 };
}

/// The bytes of a file, in order. Each part is a short piece of work, so the caller can pause or give up between
/// any two. A part may be empty, and a GIF has one for each frame.
pub type Parts = Box<dyn Iterator<Item = Vec<u8>> + Send>;

/// The game's last position or, as a GIF, every position up to it.
pub fn draw(game: Game, format: Format, look: Look) -> Parts {
    let ply = game.moves().len();
    match format {
        Format::Svg => Box::new(iter::once_with(move || svg(&game, ply, look).into_bytes())),
        Format::Png => Box::new(Png::new(Scene::new(&game, ply, look.flipped), look.size)),
        Format::Gif => Box::new(Animation::new(game, look)),
    }
}

/// The position after `ply` moves, as one `svg` element that can stand in a file or among others in a page.
///
/// # Panics
///
/// If the game has fewer moves.
pub fn svg(game: &Game, ply: usize, look: Look) -> String {
    vector::document(game, ply, look)
}

/// A piece on a bare board, with a dot on each square that it can go to and a ring on each of its attack lines.
pub fn range(ruleset: &Ruleset, color: Color, role: Role, title: &str) -> String {
    let words = maud::html! { title { (title) } }.into_string();
    vector::element(&Scene::of_range(ruleset, color, role), &words, Look::DEFAULT.size)
}

/// The game as it stood after `ply` moves.
pub fn cut_at(mut game: Game, ply: usize) -> Game {
    while game.moves().len() > ply {
        game.undo();
    }
    game
}

#[cfg(test)]
mod tests;
