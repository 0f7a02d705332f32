//! The pictures of the rules page. The rules supply each one's moves and caption, so it is true of any ruleset.

use hpchess_rules::{
    Cause, Color, Effect, Move, MoveKind, Position, Role, Ruleset, Setup, Square, Style, Variant,
};

use super::{original, staging};

/// Where one piece can go.
#[derive(Debug)]
pub struct Range {
    pub position: Position,
    pub from: Square,
    pub moves: Vec<Move>,
}

/// A move that shows one rule.
#[derive(Debug)]
pub struct Example {
    pub title: &'static str,
    pub position: Position,
    pub mv: Move,
    pub caption: String,
}

/// An example before the numbers are known. A piece has full HP or 1, which every ruleset allows, or `?` for the
/// most that bears the title out. The page shows only a1 to f6, which keeps idle kings out of sight.
struct Sketch {
    title: &'static str,
    /// Positions with a move. The first that bears the title out is shown, and if none does, nothing is.
    candidates: &'static [(&'static str, &'static str)],
    shows: fn(&[Effect]) -> bool,
}

const HITPOINT: &[Sketch] = &[
    Sketch {
        title: "Move, then attack",
        candidates: &[("k7/8/8/4p3/8/8/8/3R3K", "Rd5xe5")],
        shows: |_| true,
    },
    Sketch {
        title: "A kill leaves the square empty",
        candidates: &[("k7/8/4b(?)3/8/8/5N2/8/7K", "Ne5xe6"), ("k7/8/4b(?)3/8/3P4/8/8/7K", "de5xe6")],
        shows: |effects| kills(effects, Cause::Attack),
    },
    Sketch {
        title: "A quiet move costs HP",
        candidates: &[("k7/8/8/8/8/8/2B5/7K", "Bf5")],
        shows: |effects| hurts(effects, Cause::Fatigue),
    },
    Sketch {
        title: "A pawn attacks after a diagonal step",
        candidates: &[("k7/8/4n3/8/3P4/8/8/7K", "de5xe6")],
        shows: |_| true,
    },
    Sketch {
        title: "The healer restores HP",
        candidates: &[("k7/8/8/8/4R(1)3/2Q5/8/7K", "Qd4+e4"), ("k7/8/8/8/4K(1)3/2Q5/8/8", "Qd4+e4")],
        shows: |effects| effects.iter().any(|effect| matches!(effect, Effect::Healed { amount: 1.., .. })),
    },
    Sketch {
        title: "Castling is free, even under threat",
        candidates: &[("k7/8/3r4/8/8/8/8/R3K3 w Q", "O-O-O")],
        shows: |_| true,
    },
];

const BATTLE: &[Sketch] = &[
    Sketch {
        title: "Turning takes a whole move",
        candidates: &[("k7/8/8/8/3B4/8/5n2/7K", "Bd4@E")],
        shows: |_| true,
    },
    Sketch {
        title: "If the target survives, the attacker stays",
        candidates: &[
            ("k7/8/3n4/8/8/8/3R4/7K", "Rxd6"),
            ("k7/8/8/4r3/3P4/8/8/7K", "dxe5"),
            ("8/8/8/4k3/3P4/8/8/7K", "dxe5"),
        ],
        shows: |effects| !kills(effects, Cause::Attack),
    },
    Sketch {
        title: "A kill takes the square",
        candidates: &[("k7/8/3n(?)4/8/8/8/3R4/7K", "Rxd6"), ("k7/8/3n(?)4/8/8/8/3Q4/7K", "Qxd6")],
        shows: |effects| kills(effects, Cause::Attack),
    },
    Sketch {
        title: "Retaliation can kill",
        candidates: &[("k7/8/5q2/8/8/2B(?)5/8/7K", "Bxf6"), ("8/8/8/4k3/3P(?)4/8/8/7K", "dxe5")],
        shows: |effects| kills(effects, Cause::Retaliation),
    },
    Sketch {
        title: "Retaliation needs no reach",
        candidates: &[("k7/8/3r(n)4/8/4N3/8/8/7K", "Nxd6")],
        shows: |effects| hurts(effects, Cause::Retaliation),
    },
    Sketch {
        title: "A promoted pawn keeps its wounds",
        candidates: &[("k7/8/8/8/8/8/3p(1)4/7K b", "d1=Q")],
        shows: |_| true,
    },
];

fn hurts(effects: &[Effect], by: Cause) -> bool {
    effects.iter().any(|effect| matches!(*effect, Effect::Damaged { cause, amount: 1.., .. } if cause == by))
}

fn kills(effects: &[Effect], by: Cause) -> bool {
    effects.iter().any(|effect| matches!(*effect, Effect::Removed { cause, .. } if cause == by))
}

impl Range {
    /// Only in the two games, whose moves a board can show by itself.
    pub fn of(role: Role, ruleset: &Ruleset) -> Option<Range> {
        original(ruleset)?;
        let from = if role == Role::Pawn { Square::D2 } else { Square::D4 };
        let mut setup = Setup::new();
        setup.put(from, Color::White, role).put(Square::A8, Color::Black, Role::King);
        if role != Role::King {
            setup.put(Square::H1, Color::White, Role::King);
        }
        if role == Role::Pawn {
            let target = if ruleset.numbers().has_style(Style::Strike) { Square::C4 } else { Square::C3 };
            setup.put(target, Color::Black, Role::Knight);
        }
        let position = Position::from_setup(&setup, ruleset).ok()?;
        // Only a pawn attacks otherwise than it moves.
        let is_shown = |mv: &Move| mv.from() == from && (role == Role::Pawn || mv.kind() == MoveKind::Step);
        Some(Range {
            position,
            from,
            moves: position.legal_moves().iter().copied().filter(is_shown).collect(),
        })
    }
}

impl Example {
    pub fn all(ruleset: &Ruleset) -> Vec<Example> {
        match original(ruleset) {
            Some(game) => sketches(game).iter().filter_map(|sketch| sketch.under(ruleset)).collect(),
            None => staging::examples(ruleset),
        }
    }
}

fn sketches(variant: Variant) -> &'static [Sketch] {
    match variant {
        Variant::Hitpoint => HITPOINT,
        Variant::Battle => BATTLE,
        _ => &[],
    }
}

impl Sketch {
    fn under(&self, ruleset: &Ruleset) -> Option<Example> {
        let fullest = Role::ALL.into_iter().map(|role| ruleset.numbers().hp(role)).max()?;
        self.candidates.iter().find_map(|(fen, text)| {
            let most = if fen.contains('?') { fullest } else { 1 };
            (1..=most).rev().find_map(|hp| {
                let position = Position::from_fen(&fen.replace('?', &hp.to_string()), ruleset).ok()?;
                self.played(position, position.parse_move(text).ok()?)
            })
        })
    }

    fn played(&self, position: Position, mv: Move) -> Option<Example> {
        let caption = position.describe(mv).ok()?;
        (self.shows)(&position.effects(mv).ok()?).then_some(Example {
            title: self.title,
            position,
            mv,
            caption,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn uniform(base: Variant, hp: u8, attack: u8, rules: &str) -> Ruleset {
        let pieces =
            Role::ALL.map(|role| format!("{} = {{ hp = {hp}, attack = {attack} }}", role.name(base)));
        format!("base = '{base}'\n[pieces]\n{}\n[rules]\n{rules}", pieces.join("\n")).parse().unwrap()
    }

    fn mentions(ruleset: &Ruleset, word: &str) -> bool {
        Example::all(ruleset).iter().any(|it| format!("{} {}", it.title, it.caption).contains(word))
    }

    #[test]
    fn the_built_in_games_show_every_example() {
        for &variant in Variant::ALL.iter() {
            assert_eq!(Example::all(&Ruleset::builtin(variant)).len(), sketches(variant).len());
        }
    }

    #[test]
    fn every_candidate_and_range_suits_extreme_numbers() {
        for &variant in Variant::ALL.iter() {
            for (hp, attack) in [(1, 0), (1, 99), (99, 0), (99, 99)] {
                let ruleset = uniform(variant, hp, attack, "");
                for (fen, text) in sketches(variant).iter().flat_map(|sketch| sketch.candidates) {
                    let position = Position::from_fen(&fen.replace('?', "1"), &ruleset).unwrap();
                    let mv = position.parse_move(text).unwrap();
                    let squares = [mv.from(), mv.to(), mv.target().unwrap_or(mv.to())];
                    assert!(squares.iter().all(|it| it.distance(Square::A1) < 6), "{text} is out of sight");
                }
                assert!(Role::ALL.iter().all(|&role| Range::of(role, &ruleset).unwrap().moves.len() >= 3));
            }
        }
    }

    #[test]
    fn a_killing_blow_is_shown_at_its_full_strength() {
        assert!(mentions(&uniform(Variant::Hitpoint, 40, 17, ""), "with 17 damage"));
        assert!(mentions(&uniform(Variant::Battle, 40, 17, ""), "strikes back for 17 and kills"));
    }

    #[test]
    fn what_a_ruleset_rules_out_is_not_shown() {
        let cases = [
            (uniform(Variant::Battle, 1, 4, ""), "survives"),
            (uniform(Variant::Battle, 9, 0, ""), "kill"),
            (uniform(Variant::Battle, 9, 4, "retaliation = 'never'"), "Retaliation"),
            (uniform(Variant::Battle, 9, 4, "retaliation = 'in-reach'"), "no reach"),
            (uniform(Variant::Hitpoint, 9, 0, ""), "kill"),
            (uniform(Variant::Hitpoint, 1, 3, ""), "restores"),
            (uniform(Variant::Hitpoint, 9, 3, "heal = 0"), "restores"),
            (uniform(Variant::Hitpoint, 9, 3, "fatigue = 0"), "costs"),
        ];
        for (ruleset, word) in cases {
            assert!(mentions(&Ruleset::builtin(ruleset.variant()), word), "{word}");
            assert!(!mentions(&ruleset, word), "{word}");
        }
    }
}
