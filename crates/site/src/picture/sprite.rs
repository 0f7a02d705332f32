//! Each thing that can stand on a square, as SVG in a box of 100. The measures follow `web/css/board-*.css`.

use hpchess_rules::{Color, Direction};

use super::{art, glyphs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// Only pixels need it: an SVG picture draws all the squares at once.
    Ground {
        dark: bool,
    },
    Wash(Wash),
    /// Under a king that could be killed next move, as `Warning` is over it.
    Glow,
    Warning,
    Rank {
        rank: u8,
        dark: bool,
    },
    File {
        file: u8,
        dark: bool,
    },
    /// Here and in a wedge, north is the top of the picture.
    Figure {
        color: Color,
        figure: usize,
        facing: Option<Direction>,
    },
    Wedge {
        color: Color,
        facing: Direction,
    },
    /// A tucked one is smaller, to keep clear of wedges.
    Gauge {
        color: Color,
        hp: u8,
        full: u8,
        tucked: bool,
    },
    /// With how many others stand above it.
    Tag(Tag, u8),
    Wall,
    Goal,
    /// In a picture of a piece's range: where it can go, and where it can attack.
    Dot,
    Sights,
}

/// A square's part in the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wash {
    Moved,
    Hit,
    Healed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    Hit { amount: u8, kills: bool },
    Retaliation { amount: u8, kills: bool },
    Fatigue { amount: u8, kills: bool },
    Heal(u8),
}

/// The elements that a picture defines once and uses by id.
pub struct Definitions {
    prefix: String,
    elements: Vec<String>,
}

impl Definitions {
    pub fn new(prefix: String) -> Definitions {
        Definitions { prefix, elements: Vec::new() }
    }

    pub fn markup(&self) -> String {
        let named = |(index, element): (usize, &String)| {
            let (name, rest) = element.split_at(element.find([' ', '>']).unwrap_or_default());
            format!(r#"{name} id="{}{index}"{rest}"#, self.prefix)
        };
        format!("<defs>{}</defs>", self.elements.iter().enumerate().map(named).collect::<String>())
    }

    fn id_of(&mut self, element: String) -> String {
        let index = self.elements.iter().position(|known| *known == element).unwrap_or_else(|| {
            self.elements.push(element);
            self.elements.len() - 1
        });
        format!("{}{index}", self.prefix)
    }

    fn reuse(&mut self, shapes: &str) -> String {
        format!(r##"<use href="#{}"/>"##, self.id_of(format!("<g>{shapes}</g>")))
    }
}

impl Sprite {
    pub fn markup(self, definitions: &mut Definitions) -> String {
        match self {
            Sprite::Ground { dark } => cover(if dark { art::DARK_SQUARE } else { art::LIGHT_SQUARE }, 1.0),
            Sprite::Wash(Wash::Moved) => cover(art::LAST_MOVE, 0.46),
            Sprite::Wash(Wash::Hit) => cover(art::BLOW, 0.36),
            Sprite::Wash(Wash::Healed) => cover(art::CURE, 0.36),
            Sprite::Glow => cover(&format!("url(#{})", definitions.id_of(GLOW.into())), 1.0),
            Sprite::Warning => warning(),
            Sprite::Rank { rank, dark } => coordinate(b'1' + rank, 11.0, dark),
            Sprite::File { file, dark } => coordinate(b'a' + file, 89.5, dark),
            Sprite::Figure { color, figure: index, facing } => figure(color, index, facing, definitions),
            Sprite::Wedge { color, facing } => definitions.reuse(&wedge(color, facing)),
            Sprite::Gauge { color, hp, full, tucked } => definitions.reuse(&gauge(color, hp, full, tucked)),
            Sprite::Tag(tag, 0) => tag.markup(),
            Sprite::Tag(tag, row) => {
                format!(r#"<g transform="translate(0 {})">{}</g>"#, row * 31, tag.markup())
            }
            Sprite::Wall => definitions.reuse(&wall()),
            Sprite::Goal => definitions.reuse(&goal()),
            Sprite::Dot => format!(r#"<circle cx="50" cy="50" r="14" fill="{}"/>"#, art::CURE),
            Sprite::Sights => format!(
                r#"<circle cx="50" cy="50" r="33" fill="none" stroke="{}" stroke-width="8"/>"#,
                art::BLOW
            ),
        }
    }
}

const GLOW: &str = concat!(
    r##"<radialGradient r=".625"><stop stop-color="#f00"/><stop offset=".28" stop-color="#e70000"/>"##,
    r##"<stop offset="1" stop-color="#e70000" stop-opacity="0"/></radialGradient>"##,
);

fn cover(paint: &str, opacity: f32) -> String {
    format!(r#"<path d="M0 0h100v100H0z" fill="{paint}" fill-opacity="{opacity}"/>"#)
}

fn wall() -> String {
    let joints = "M0 25h100M0 50h100M0 75h100M50 0v25M25 25v25M75 25v25M50 50v25M25 75v25M75 75v25";
    format!(r#"{}<path d="{joints}" stroke="{}" stroke-width="3"/>"#, cover(art::WALL, 1.0), art::MORTAR)
}

/// A frame and a flag, so that it shows under a piece and is not told by colour alone.
fn goal() -> String {
    let paint = art::GOAL;
    cover(paint, 0.3)
        + &format!(r#"<path d="M4 4h92v92H4z" fill="none" stroke="{paint}" stroke-width="6"/>"#)
        + &format!(r#"<path d="M68 11l23 8-19.3 8v11H68z" fill="{}"/>"#, art::FLAG)
}

fn warning() -> String {
    let outline = r##"fill="#600" stroke="#600" stroke-width="1.6" stroke-linejoin="round""##;
    let path = art::WARNING;
    format!(
        r##"<g transform="translate(71 3)scale(1.6)"><path d="{path}" {outline}/><path d="{path}" fill="#fff" fill-rule="evenodd"/></g>"##
    )
}

fn coordinate(name: u8, y: f32, dark: bool) -> String {
    glyphs::write(
        &char::from(name).to_string(),
        (8.5, y),
        0.8,
        if dark { art::ON_DARK } else { art::ON_LIGHT },
    )
}

fn figure(color: Color, index: usize, facing: Option<Direction>, definitions: &mut Definitions) -> String {
    let figure = art::Figure::new(color, index);
    let gradient = definitions.id_of(figure.gradient.clone());
    let upright = definitions.reuse(&figure.filled_with(&gradient));
    // A figure leans back from its wedge, to leave it room.
    let corner = match facing {
        None => return upright,
        Some(Direction::North) => "6 11.3",
        Some(Direction::East) => "2.5 5.1",
        Some(Direction::South) => "6 -1",
        Some(Direction::West) => "9.5 5.1",
    };
    format!(r#"<g transform="translate({corner})scale(.88)">{upright}</g>"#)
}

fn wedge(color: Color, facing: Direction) -> String {
    let paint = if color == Color::White { art::WHITE_WEDGE } else { art::BLACK_WEDGE };
    let (angle, edge) = (facing as u16 * 90, art::PAPER);
    format!(
        r#"<g transform="rotate({angle} 50 50)"><path d="M50 0l26 21H24z" fill="{edge}"/><path d="M50 2.8l20 16H30z" fill="{paint}"/></g>"#
    )
}

/// The HP as a number, inside a ring that empties.
fn gauge(color: Color, hp: u8, full: u8, tucked: bool) -> String {
    const RADIUS: f32 = 15.4;
    let (face, figure) =
        if color == Color::White { (art::PAPER, art::INK) } else { (art::BLACK_FACE, "#fff") };
    let paint = art::GAUGES[match u16::from(hp) * 10 {
        _ if hp == full => 0,
        tenfold if tenfold > u16::from(full) * 6 => 1,
        tenfold if tenfold > u16::from(full) * 3 => 2,
        _ => 3,
    }];
    let ring = |rest: &str| format!(r#"<circle r="{RADIUS}" stroke-width="4.4" {rest}/>"#);
    let rings = if hp == full {
        ring(&format!(r#"fill="{face}" stroke="{paint}""#))
    } else {
        let length = std::f32::consts::TAU * RADIUS * f32::from(hp) / f32::from(full);
        let arc = format!(r#"stroke-dasharray="{length:.1} 100" transform="rotate(-90)""#);
        ring(&format!(r#"fill="{face}" stroke="{}""#, art::EMPTY_GAUGE))
            + &ring(&format!(r#"fill="none" stroke="{paint}" {arc}"#))
    };
    let place = if tucked { "translate(82.5 82.5)scale(.91)" } else { "translate(81 81)" };
    let number = glyphs::write(
        &hp.to_string(),
        (0.0, 0.0),
        [1.05, 0.95, 0.72][usize::from(hp >= 10) + usize::from(hp >= 100)],
        figure,
    );
    format!(r#"<g transform="{place}"><circle r="18.6" fill="{}"/>{rings}{number}</g>"#, art::INK)
}

impl Tag {
    fn markup(self) -> String {
        let skull = |kills: bool| kills.then_some(art::SKULL);
        match self {
            Tag::Hit { amount, kills } => {
                pill(if kills { art::KILL } else { art::BLOW }, skull(kills), &format!("-{amount}"), None)
            }
            Tag::Heal(amount) => pill(art::CURE, None, &format!("+{amount}"), None),
            Tag::Retaliation { amount, kills } => {
                pill(art::TOLL, Some(art::BACK), &amount.to_string(), skull(kills))
            }
            // Most moves pay it, so it is smaller than a blow.
            Tag::Fatigue { amount, kills } => {
                let pill = pill(art::TOLL, skull(kills), &format!("-{amount}"), None);
                format!(r#"<g transform="scale({})">{pill}</g>"#, if kills { 1.0 } else { 0.78 })
            }
        }
    }
}

/// A label in the square's top left corner: some text, with a sign before or after it.
fn pill(paint: &str, before: Option<&str>, text: &str, after: Option<&str>) -> String {
    const SIGN_WIDTH: f32 = 19.5;
    let room = |sign: Option<&str>| sign.map_or(0.0, |_| SIGN_WIDTH);
    let sign = |path: Option<&str>, x: f32| {
        let place = format!("translate({:.1} 7)scale(1.15)", x + 0.5);
        path.map(|path| {
            format!(r##"<path transform="{place}" d="{path}" fill="#fff" fill-rule="evenodd"/>"##)
        })
    };
    let (left, length) = (9.0 + room(before), glyphs::ADVANCE * text.len() as f32);
    let width = left + length + room(after) + 4.5;
    let shape = format!(r#"x="2.5" width="{width:.1}" height="28" rx="14""#);
    [
        format!(
            r##"<rect {shape} y="3.5" fill="none" stroke="#000" stroke-opacity=".2" stroke-width="4.5"/>"##
        ),
        format!(r##"<rect {shape} y="2.5" fill="{paint}" stroke="#fff" stroke-width="1.8"/>"##),
        sign(before, 9.0).unwrap_or_default(),
        glyphs::write(text, (left + length / 2.0, 16.5), 1.0, "#fff"),
        sign(after, left + length).unwrap_or_default(),
    ]
    .concat()
}
