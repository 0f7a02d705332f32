//! A random ruleset, as plain values and as TOML.

use std::collections::BTreeSet;

use super::betza::{Path, random_moves};

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

pub type Spot = (i32, i32);

pub const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

#[derive(Clone, Debug)]
pub struct Sort {
    pub hp: i32,
    pub attack: i32,
    pub armour: i32,
    pub betza: String,
    pub moves: Vec<Path>,
    pub lines: Vec<Path>,
    pub style: &'static str,
    pub reach: &'static str,
    pub heal: Option<i32>,
    pub fatigue: i32,
    pub turns: bool,
}

#[derive(Debug)]
pub struct Design {
    pub base: &'static str,
    pub size: Spot,
    pub walls: Vec<Spot>,
    pub goal: Vec<Spot>,
    /// White's, then Black's.
    pub sorts: [Vec<Sort>; 2],
    /// Indices of `NAMES`.
    pub promotion: Vec<usize>,
    /// The other keys of `[rules]`, with their values as TOML.
    rules: Vec<(&'static str, String)>,
}

impl Sort {
    fn random(dice: &mut Dice, role: usize) -> Sort {
        let (betza, moves, lines) = random_moves(dice, role);
        Sort {
            hp: dice.pick(&[1, 1, 2, 3, 4, 7, 250]),
            attack: dice.pick(&[0, 1, 1, 2, 3, 5, 250]),
            armour: dice.pick(&[0, 0, 0, 0, 1, 2, 250]),
            betza,
            moves,
            lines,
            style: dice.pick(&["charge", "charge", "charge", "strike", "shoot"]),
            reach: dice.pick(&["orthogonal", "diagonal", "both"]),
            heal: dice.one_in(5).then(|| dice.pick(&[0, 2, 250])),
            fatigue: dice.pick(&[0, 0, 0, 0, 1, 2]),
            turns: role > 0 && dice.one_in(4),
        }
    }

    fn toml(&self) -> String {
        let Sort { hp, attack, armour, betza, style, reach, fatigue, turns, .. } = self;
        let heal = self.heal.map_or("'off'".into(), |amount| amount.to_string());
        format!(
            "{{ hp = {hp}, attack = {attack}, armour = {armour}, moves = '{betza}', style = '{style}', \
             reach = '{reach}', heal = {heal}, fatigue = {fatigue}, turns = {turns} }}"
        )
    }
}

impl Design {
    pub fn random(dice: &mut Dice) -> Design {
        let size = if dice.one_in(2) { (8, 8) } else { (4 + dice.below(5) as i32, 4 + dice.below(5) as i32) };
        let mut spots = |count: usize| -> Vec<Spot> {
            (0..dice.pick(&[0, 0, count]))
                .map(|_| (dice.below(size.0 as usize) as i32, dice.below(size.1 as usize) as i32))
                .collect()
        };
        let (walls, mut goal) = (spots(4), spots(2));
        goal.retain(|spot| !walls.contains(spot));
        let white: Vec<Sort> = (0..6).map(|role| Sort::random(dice, role)).collect();
        let black = (0..6)
            .map(|role| if dice.one_in(4) { Sort::random(dice, role) } else { white[role].clone() })
            .collect();
        let sorts: [Vec<Sort>; 2] = [white, black];
        let is_near = |&((right, ahead), range): &Path| right.abs().max(ahead.abs()) * range <= 1;
        let may_castle = size == (8, 8)
            && sorts.iter().all(|side| side[5].moves.iter().chain(&side[5].lines).all(is_near));

        let switch: &[&str] = &["true", "false"];
        let choices: [(&str, &[&str]); 19] = [
            ("retaliation", &["'always'", "'in-reach'", "'never'"]),
            ("retaliation_damage", &["'attack'", "'hp'"]),
            ("dying_blow", switch),
            ("flank", &["0", "0", "1", "250"]),
            ("rear", &["0", "0", "2"]),
            ("friendly_fire", switch),
            ("tiring", &["'quiet-moves'", "'all-moves'"]),
            ("double_step", &["true", "true", "false"]),
            ("en_passant", &["true", "true", "false"]),
            ("castling", if may_castle { &["true"] } else { &["false"] }),
            ("promotion_hp", &["'wounded'", "'full'"]),
            ("check", switch),
            ("no_moves", &["'loss'", "'draw'"]),
            ("bare_king", &["true", "false", "false", "false"]),
            ("repetition", switch),
            ("quiet_moves", &["'off'", "2", "50", "50"]),
            ("quiet_result", &["'draw'", "'king-hp'"]),
            ("stand_moves", &["'off'", "3"]),
            ("agreed_draw", switch),
        ];
        let rules = choices.map(|(key, values)| (key, dice.pick(values).into())).into();
        let promotion = BTreeSet::from([1 + dice.below(4), 1 + dice.below(4)]).into_iter().collect();
        Design {
            base: dice.pick(&["hitpoint", "battle", "chess"]),
            size,
            walls,
            goal,
            sorts,
            promotion,
            rules,
        }
    }

    pub fn rule(&self, key: &str) -> &str {
        self.rules.iter().find(|(known, _)| *known == key).unwrap().1.trim_matches('\'')
    }

    pub fn has(&self, key: &str) -> bool {
        self.rule(key) == "true"
    }

    pub fn number(&self, key: &str) -> Option<i32> {
        self.rule(key).parse().ok()
    }

    pub fn toml(&self, start: &str) -> String {
        let squares =
            |spots: &[Spot]| format!("{:?}", spots.iter().map(|&spot| name(spot)).collect::<Vec<_>>());
        let (base, (files, ranks)) = (self.base, self.size);
        let mut text = format!(
            "base = '{base}'\nboard = '{files}x{ranks}'\nwalls = {}\nstart = '{start}'\n",
            squares(&self.walls)
        );
        for (side, sorts) in ["white", "black"].iter().zip(&self.sorts) {
            text.extend(
                NAMES
                    .iter()
                    .zip(sorts)
                    .map(|(name, sort)| format!("{side}.pieces.{name} = {}\n", sort.toml())),
            );
        }
        let promotion: Vec<_> = self.promotion.iter().map(|&role| NAMES[role]).collect();
        text += &format!("[rules]\ngoal = {}\npromotion = {promotion:?}\n", squares(&self.goal));
        text + &self.rules.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>()
    }
}

pub fn name((file, rank): Spot) -> String {
    format!("{}{}", (b'a' + file as u8) as char, rank + 1)
}
