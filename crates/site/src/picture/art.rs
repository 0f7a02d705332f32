//! The board's figures, colours and signs. A test holds the last two to the style sheets and scripts.

use hpchess_rules::{Color, Role, Ruleset};

pub const LIGHT_SQUARE: &str = "#efdcba";
pub const DARK_SQUARE: &str = "#b78b63";
pub const ON_LIGHT: &str = "#8a613b";
pub const ON_DARK: &str = "#fbf0dc";
pub const INK: &str = "#211c18";
pub const PAPER: &str = "#fffdf7";
pub const BLACK_FACE: &str = "#2b2622";
pub const WHITE_WEDGE: &str = "#1565d8";
pub const BLACK_WEDGE: &str = "#c2280f";
pub const EMPTY_GAUGE: &str = "#756d64";
/// Full, high, middling and low.
pub const GAUGES: [&str; 4] = ["#7fae69", "#4fc23a", "#f2a50c", "#f0372b"];
pub const KILL: &str = "#7d0f0a";
pub const TOLL: &str = "#38322c";
pub const LAST_MOVE: &str = "#b0c81e";
pub const BLOW: &str = "#c8241c";
pub const CURE: &str = "#127a42";

pub const WALL: &str = "#6f6a63";
pub const MORTAR: &str = "#3b3835";
pub const FLAG: &str = "#7a4a00";
pub const GOAL: &str = "#e3a600";

// Paths in a box of 16.
pub const SKULL: &str = "M8 1C4 1 1.5 3.5 1.5 7c0 2 .9 3.3 2.5 4.1V15h2v-2h1v2h2v-2h1v2h2v-3.9c1.6-.8 2.5-2.1 \
    2.5-4.1C14.5 3.5 12 1 8 1zM5.3 5.8a1.8 1.8 0 1 1 0 3.6 1.8 1.8 0 0 1 0-3.6zm5.4 0a1.8 1.8 0 1 1 0 3.6 1.8 1.8 0 \
    0 1 0-3.6z";
pub const BACK: &str = "M7 1v3.5c5 0 8 2.5 8 9.5-1.8-3.5-4-4.5-8-4.5V13L.5 7z";
pub const WARNING: &str = "M8 .5 16 15H0zM7 5.5l.2 5h1.6l.2-5zm0 6v2h2v-2z";

macro_rules! figures {
    ($($name:literal $ending:literal)*) => {
        &[$((
            $name,
            $ending,
            include_str!(concat!("../../web/pieces/w", $ending, ".svg")),
            include_str!(concat!("../../web/pieces/b", $ending, ".svg")),
        )),*]
    };
}

/// Each with its name, what follows the side's letter in its files' names, and White's and Black's file. The six
/// roles come first.
const FIGURES: &[(&str, &str, &str, &str)] = figures!(
    "pawn" "P" "knight" "N" "bishop" "B" "rook" "R" "queen" "Q" "king" "K" "healer" "H"
    "archer" "-archer" "shield" "-shield" "catapult" "-catapult" "spear" "-spear"
    "sword" "-sword" "axe" "-axe" "cannon" "-cannon" "mage" "-mage"
    "dragon" "-dragon" "elephant" "-elephant" "camel" "-camel" "banner" "-banner"
);

fn figure_named(name: &str) -> Option<usize> {
    FIGURES.iter().position(|figure| figure.0.eq_ignore_ascii_case(name))
}

pub fn has_figure(name: &str) -> bool {
    figure_named(name).is_some()
}

/// Which of the figures a piece has. An unknown one falls back to the role's own.
pub fn figure_of(ruleset: &Ruleset, color: Color, role: Role) -> usize {
    figure_named(ruleset.figure(color, role)).unwrap_or(role as usize)
}

/// The file in `web` that has a piece's figure.
pub fn figure_file(ruleset: &Ruleset, color: Color, role: Role) -> String {
    format!("pieces/{}{}.svg", &color.name()[..1], FIGURES[figure_of(ruleset, color, role)].1)
}

/// A piece's file, taken apart so that a picture can give the gradient an id of its own.
pub struct Figure {
    /// With no id.
    pub gradient: String,
    shapes: String,
    link: String,
}

impl Figure {
    /// A file has one element a line: the root, the gradient, and then the shapes.
    pub fn new(color: Color, figure: usize) -> Figure {
        let (.., white, black) = FIGURES[figure];
        let (file, id) = if color == Color::White { (white, 'w') } else { (black, 'b') };
        let mut lines = file.lines().skip(1).take_while(|line| *line != "</svg>");
        let gradient = lines.next().unwrap_or_default().replace(&format!(r#" id="{id}""#), "");
        Figure { gradient, shapes: lines.collect(), link: format!("url(#{id})") }
    }

    pub fn filled_with(&self, gradient_id: &str) -> String {
        self.shapes.replace(&self.link, &format!("url(#{gradient_id})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_is_one_gradient_and_shapes_that_use_it() {
        for (color, index) in
            Color::ALL.into_iter().flat_map(|color| (0..FIGURES.len()).map(move |it| (color, it)))
        {
            let figure = Figure::new(color, index);
            let shapes = figure.filled_with("new");
            assert!(figure.gradient.starts_with("<linearGradient ") && !figure.gradient.contains("id="));
            assert!(shapes.contains("url(#new)") && !shapes.contains("id=") && !shapes.contains("svg"));
        }
    }

    #[test]
    fn every_figure_of_the_site_can_be_drawn() {
        let names: Vec<String> = serde_json::from_str(include_str!("../../web/pieces/figures.json")).unwrap();
        assert_eq!(Vec::from_iter(FIGURES[7..].iter().map(|figure| figure.0)), names);
    }

    #[test]
    fn colours_and_signs_are_the_boards_own() {
        let board = concat!(
            include_str!("../../web/css/board.css"),
            include_str!("../../web/css/board-squares.css"),
            include_str!("../../web/css/board-pieces.css"),
            include_str!("../../web/css/board-marks.css"),
            include_str!("../../web/js/board/art.js"),
        );
        let squares = [LIGHT_SQUARE, DARK_SQUARE, ON_LIGHT, ON_DARK];
        let pieces = [INK, PAPER, BLACK_FACE, WHITE_WEDGE, BLACK_WEDGE, EMPTY_GAUGE];
        for value in [&squares[..], &pieces, &GAUGES, &[KILL, TOLL, SKULL, BACK, WARNING]].concat() {
            assert!(board.contains(value), "{value}");
        }
        for wash in [LAST_MOVE, BLOW, CURE] {
            let [_, red, green, blue] = u32::from_str_radix(&wash[1..], 16).unwrap().to_be_bytes();
            assert!(board.contains(&format!("{red} {green} {blue}")), "{wash}");
        }
    }
}
