//! The board's figures, colours and signs. A test holds the last two to the style sheets and scripts.

use hpchess_rules::{Color, Numbers, Role};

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

// Paths in a box of 16.
pub const SKULL: &str = "M8 1C4 1 1.5 3.5 1.5 7c0 2 .9 3.3 2.5 4.1V15h2v-2h1v2h2v-2h1v2h2v-3.9c1.6-.8 2.5-2.1 \
    2.5-4.1C14.5 3.5 12 1 8 1zM5.3 5.8a1.8 1.8 0 1 1 0 3.6 1.8 1.8 0 0 1 0-3.6zm5.4 0a1.8 1.8 0 1 1 0 3.6 1.8 1.8 0 \
    0 1 0-3.6z";
pub const BACK: &str = "M7 1v3.5c5 0 8 2.5 8 9.5-1.8-3.5-4-4.5-8-4.5V13L.5 7z";
pub const WARNING: &str = "M8 .5 16 15H0zM7 5.5l.2 5h1.6l.2-5zm0 6v2h2v-2z";

macro_rules! figures {
    ($($letter:literal)*) => {
        [$((
            $letter,
            include_str!(concat!("../../web/pieces/w", $letter, ".svg")),
            include_str!(concat!("../../web/pieces/b", $letter, ".svg")),
        )),*]
    };
}

const FIGURES: [(char, &str, &str); 7] = figures!('P' 'N' 'B' 'R' 'Q' 'H' 'K');

/// The figures that chess lacks.
const OTHER_FIGURES: [(&str, char); 1] = [("healer", 'H')];

/// The letter in the name of the file that has a piece's figure.
pub fn figure_letter(numbers: &Numbers, _: Color, role: Role) -> char {
    let is_wanted = |&&(name, _): &&(&str, char)| name == role.name(numbers.variant());
    OTHER_FIGURES.iter().find(is_wanted).map_or(role.letter(), |&(_, letter)| letter)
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
    pub fn new(color: Color, letter: char) -> Figure {
        let &(_, white, black) =
            FIGURES.iter().find(|figure| figure.0 == letter).expect("every role has art");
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
        for (color, (letter, ..)) in Color::ALL.into_iter().flat_map(|color| FIGURES.map(|art| (color, art)))
        {
            let figure = Figure::new(color, letter);
            let shapes = figure.filled_with("new");
            assert!(figure.gradient.starts_with("<linearGradient ") && !figure.gradient.contains("id="));
            assert!(shapes.contains("url(#new)") && !shapes.contains("id=") && !shapes.contains("svg"));
        }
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
