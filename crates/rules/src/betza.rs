//! Betza notation, such as `fmWfcF`: a piece's moves and attack lines as text.

use std::fmt;

use crate::{
    lines::{Line, Lines, UNLIMITED},
    typography::plain,
    words::quoted,
};

/// Far above the longest text that [`Betza`] displays as.
const MAX_CHARS: usize = 400;

/// Both sets of lines, for a piece that faces north. It displays in one spelling for each meaning, which
/// fingerprints depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Betza {
    pub(crate) moves: Lines,
    pub(crate) attacks: Lines,
}

/// A kind of step. Its steps come in four groups, each a bit of a set.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Forward, right, back and left.
    Straight(i8),
    /// Forward right, back right, back left and forward left.
    Diagonal(i8),
    /// Two steps each: far forward, forward and aside, back and aside, and far back.
    Oblique(i8, i8),
}

const EVERY_WAY: u8 = 0b1111;
const W: Shape = Shape::Straight(1);
const F: Shape = Shape::Diagonal(1);

const LEAPERS: [(char, Shape); 7] = [
    ('D', Shape::Straight(2)),
    ('H', Shape::Straight(3)),
    ('A', Shape::Diagonal(2)),
    ('G', Shape::Diagonal(3)),
    ('N', Shape::Oblique(2, 1)),
    ('C', Shape::Oblique(3, 1)),
    ('Z', Shape::Oblique(3, 2)),
];

impl Shape {
    /// The directions that may come before it, the widest first. Those that come twice are only read.
    fn directions(self) -> &'static [(&'static str, u8)] {
        match self {
            Shape::Straight(_) => &[("v", 5), ("f", 1), ("b", 4), ("s", 10), ("l", 8), ("r", 2)],
            Shape::Diagonal(_) => {
                &[("f", 9), ("b", 6), ("l", 12), ("r", 3), ("fl", 8), ("fr", 1), ("bl", 4), ("br", 2)]
            }
            Shape::Oblique(..) => &[
                ("fh", 3),
                ("bh", 12),
                ("v", 9),
                ("fb", 9),
                ("s", 6),
                ("ff", 1),
                ("f", 1),
                ("fs", 2),
                ("bs", 4),
                ("bb", 8),
                ("b", 8),
            ],
        }
    }

    fn read(self, directions: &str) -> Option<u8> {
        let named = |name: &str| Some(self.directions().iter().find(|(known, _)| *known == name)?.1);
        match self {
            _ if directions.is_empty() => Some(EVERY_WAY),
            Shape::Straight(_) => {
                directions.matches(|_| true).try_fold(0, |set, name| Some(set | named(name)?))
            }
            _ => named(directions),
        }
    }

    /// The directions of as few atoms as make up a set.
    fn write(self, mut set: u8) -> Vec<String> {
        if set == EVERY_WAY {
            return vec![String::new()];
        }
        let mut names = Vec::new();
        for &(name, part) in self.directions() {
            if set & part == part {
                set ^= part;
                names.push(name.to_owned());
            }
        }
        if matches!(self, Shape::Straight(_)) && !names.is_empty() { vec![names.concat()] } else { names }
    }

    /// A group's steps. An oblique group has two, and any other has one twice.
    fn steps(self, group: usize) -> [(i8, i8); 2] {
        match self {
            Shape::Straight(n) => [[(0, n), (n, 0), (0, -n), (-n, 0)][group]; 2],
            Shape::Diagonal(n) => [[(n, n), (n, -n), (-n, -n), (-n, n)][group]; 2],
            Shape::Oblique(far, near) => {
                let (aside, ahead) = [(near, far), (far, near), (far, -near), (near, -far)][group];
                [(aside, ahead), (-aside, ahead)]
            }
        }
    }
}

impl Betza {
    /// A refusal names the atom at fault and, where there is one, the nearest text that would do.
    pub(crate) fn parse(text: &str) -> Result<Betza, String> {
        let text: Vec<char> = plain(text).chars().filter(|c| !c.is_whitespace()).collect();
        if text.len() > MAX_CHARS {
            return Err(format!("it may have at most {MAX_CHARS} characters"));
        }
        read(&text).map_err(|(place, cause)| match nearest(&text, place) {
            Some(mended) => format!("{cause}: did you mean {}?", quoted(&mended)),
            None => cause,
        })
    }
}

type Span = std::ops::Range<usize>;

fn read(text: &[char]) -> Result<Betza, (Span, String)> {
    let (mut moves, mut attacks, mut start) = (Vec::new(), Vec::new(), 0);
    while start < text.len() {
        let run = |from: usize, test: &dyn Fn(char) -> bool| {
            from + text[from..].iter().take_while(|&&c| test(c)).count()
        };
        let letter_at = run(start, &|c| c.is_ascii_lowercase());
        let letters_end = run(letter_at, &|c| c == text[letter_at]);
        let end = run(letters_end, &|c| c.is_ascii_digit());
        let part = |span: Span| text[span].iter().collect::<String>();
        let (modifiers, letters, digits) =
            (part(start..letter_at), part(letter_at..letters_end), part(letters_end..end));
        let refuse = |cause| (start..end, format!("in {}, {cause}", quoted(&part(start..end))));

        let (is_move, is_attack, directions) = read_modifiers(&modifiers).map_err(refuse)?;
        let lines = read_atom(directions, &letters, &digits).map_err(refuse)?;
        moves.extend(lines.iter().copied().filter(|_| is_move || !is_attack));
        attacks.extend(lines.iter().copied().filter(|_| is_attack || !is_move));
        start = end;
    }
    Ok(Betza { moves: Lines::new(moves), attacks: Lines::new(attacks) })
}

/// Whether there is an `m`, whether there is a `c`, and the directions between them.
fn read_modifiers(modifiers: &str) -> Result<(bool, bool, &str), String> {
    let directions = modifiers.trim_matches(['m', 'c']);
    let [moves, attacks] = ['m', 'c'].map(|mode| modifiers.matches(mode).count());
    match directions.chars().find(|&c| !"fblrvsh".contains(c)) {
        Some(mode @ ('m' | 'c')) => Err(format!("{mode} must come before or after the directions")),
        Some(other) => Err(format!("{other} is not m, c or a direction, and an atom is a capital")),
        None if moves.max(attacks) > 1 => Err("m and c may come only once".into()),
        None => Ok((moves == 1, attacks == 1, directions)),
    }
}

fn read_atom(directions: &str, letters: &str, digits: &str) -> Result<Vec<Line>, String> {
    let leaper = |letter| LEAPERS.iter().find(|&&(known, _)| known == letter).map(|(_, shape)| vec![*shape]);
    let (shapes, usual_range) = match letters {
        "" => return Err("no atom, such as W or N, follows the modifiers".into()),
        "W" => (vec![W], 1),
        "F" => (vec![F], 1),
        "K" => (vec![W, F], 1),
        "R" | "WW" => (vec![W], UNLIMITED),
        "B" | "FF" => (vec![F], UNLIMITED),
        "Q" => (vec![W, F], UNLIMITED),
        _ => match letters.replace('L', "C").replace('J', "Z").parse().map(leaper) {
            Ok(Some(shapes)) => (shapes, 1),
            Ok(None) => return Err(format!("{} is not one of the atoms WFDAHGNCZKRBQ", quoted(letters))),
            Err(_) => return Err("only WW and FF may double a letter".into()),
        },
    };
    let range = match digits.as_bytes() {
        [] => usual_range,
        _ if !matches!(letters, "W" | "F" | "K" | "R" | "B" | "Q") => {
            return Err(format!("{letters} takes no digit"));
        }
        [digit @ b'1'..=b'7'] => digit - b'0',
        _ => return Err("a range is one digit from 1 to 7".into()),
    };

    let mut lines = Vec::new();
    for &shape in &shapes {
        let is_taken = shapes.len() == 1 || matches!(directions, "" | "f" | "b");
        let set = shape.read(directions).filter(|_| is_taken);
        let set = set.ok_or_else(|| format!("{letters} does not take the direction {directions}"))?;
        let steps = (0..4).filter(|group| set >> group & 1 == 1).flat_map(|group| shape.steps(group));
        lines.extend(steps.map(|(right, ahead)| Line { right, ahead, range }));
    }
    Ok(lines)
}

/// The text with one slip at the place of the fault put right: two letters swapped, one's case, or one too many.
fn nearest(text: &[char], place: Span) -> Option<String> {
    let edits: [fn(&mut Vec<char>, usize); 3] = [
        |text, at| text.swap(at.saturating_sub(1), at),
        |text, at| text[at] = text[at].to_ascii_uppercase(),
        |text, at| _ = text.remove(at),
    ];
    let mut tries = edits.into_iter().flat_map(|edit| {
        // Its first letter comes last, since swapping that changes the atom before.
        place.clone().skip(1).chain([place.start]).map(move |at| {
            let mut mended = text.to_vec();
            edit(&mut mended, at);
            mended
        })
    });
    tries.find(|mended| !mended.is_empty() && read(mended).is_ok()).map(String::from_iter)
}

impl fmt::Display for Betza {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for mode in ["", "m", "c"] {
            // The groups of a shape that go just so far in this mode.
            let set = |shape: Shape, range: u8| {
                let has = |group: usize| {
                    let (right, ahead) = shape.steps(group)[0];
                    let [moves, attacks] =
                        [self.moves, self.attacks].map(|it| it.range(right, ahead) == range);
                    (moves, attacks) == (mode != "c", mode != "m")
                };
                (0..4).filter(|&group| has(group)).fold(0, |set, group| set | 1 << group)
            };
            let mut atoms = |shape: Shape, set: u8, letter: &str| {
                shape.write(set).iter().try_for_each(|directions| write!(f, "{directions}{mode}{letter}"))
            };
            for range in (1..=UNLIMITED).rev() {
                let [straight, diagonal, both] = match range {
                    1 => ["W", "F", "K"].map(String::from),
                    UNLIMITED => ["R", "B", "Q"].map(String::from),
                    _ => ["R", "B", "Q"].map(|letter| format!("{letter}{range}")),
                };
                match (set(W, range), set(F, range)) {
                    (set @ EVERY_WAY, EVERY_WAY) | (set @ 1, 9) | (set @ 4, 6) => atoms(W, set, &both)?,
                    (straights, diagonals) => {
                        atoms(W, straights, &straight).and(atoms(F, diagonals, &diagonal))?;
                    }
                }
            }
            for (letter, shape) in LEAPERS {
                atoms(shape, set(shape, 1), &letter.to_string())?;
            }
        }
        Ok(())
    }
}
