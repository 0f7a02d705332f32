//! Random rulesets and set-ups, leaning toward the edges: 1 HP, attack 0, crowds and lone kings.

use hpchess_rules::{Game, Position, Ruleset};
use proptest::{
    array::uniform,
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};

use crate::naive::{CASTLINGS, LETTERS, Man, State, Switches, Table, starting_facing};

fn number(least: i32) -> impl Strategy<Value = i32> {
    prop_oneof![2 => Just(least), 5 => least..8, 2 => least..=99, 1 => Just(99)]
}

fn tables() -> impl Strategy<Value = Table> {
    let moves = || prop_oneof![1..6u32, 1..=500u32];
    let switches = prop_oneof![
        (number(0), number(0)).prop_map(|(heal, fatigue)| Switches::Hitpoint { heal, fatigue }),
        (select(&["always", "in-reach", "never"][..]), moves(), option::of(moves())).prop_map(
            |(retaliation, stand_moves, quiet_moves)| Switches::Battle {
                retaliation,
                stand_moves,
                quiet_moves
            }
        ),
    ];
    (uniform((number(1), number(0))), switches).prop_map(|(pieces, switches)| Table { pieces, switches })
}

/// A square, a colour, a letter other than the king's, wounds and a facing.
type Placement = (i8, bool, usize, i32, usize);

fn placements() -> impl Strategy<Value = Placement> {
    (0..64i8, any::<bool>(), 0..5usize, prop_oneof![Just(0), 0..99, Just(99)], 0..4usize)
}

fn place(state: &mut State, (square, white, letter, wounds, facing): Placement) {
    let (letter, spot) = (LETTERS[letter], (square % 8, square / 8));
    let turns = letter != 'p' && matches!(state.table.switches, Switches::Battle { .. });
    let facing = if turns { facing } else { starting_facing(white) };
    let hp = (state.table.of(letter).0 - wounds).max(1);
    if letter != 'p' || (1..7).contains(&spot.1) {
        state.set(spot, Some(Man { white, letter, hp, facing }));
    }
}

/// Set-ups with both kings.
pub fn states() -> impl Strategy<Value = State> {
    let crowd = prop_oneof![vec(placements(), 0..3), vec(placements(), 3..60), vec(placements(), 60..300)];
    let counter = prop_oneof![3 => Just(0), 1 => 90..101u32];
    // At times nearly all of the crowd is the mover's, which makes for the most moves and for twin pieces.
    let flags = any::<(bool, bool, bool, [bool; 4])>();
    (tables(), crowd, uniform::<_, 2>(placements()), flags, counter).prop_map(
        |(table, crowd, mut kings, (white_to_move, one_sided, at_home, rights), counter)| {
            let board = [[None; 8]; 8];
            let mut state =
                State { table, board, white_to_move, rights: [false; 4], counter, move_number: 1 };
            for (square, white, letter, wounds, facing) in crowd {
                place(
                    &mut state,
                    (square, if one_sided { white_to_move } else { white }, letter, wounds, facing),
                );
            }
            if at_home || kings[0].0 == kings[1].0 {
                (kings[0].0, kings[1].0) = (4, 60);
                if matches!(table.switches, Switches::Hitpoint { .. }) {
                    state.rights = rights;
                }
            }
            for (i, (letter, rank, file)) in CASTLINGS.into_iter().enumerate() {
                if state.rights[i] {
                    place(&mut state, (rank * 8 + file, letter.is_uppercase(), 3, kings[i % 2].3, 0));
                }
            }
            for ((square, _, _, wounds, facing), white) in kings.into_iter().zip([true, false]) {
                place(&mut state, (square, white, 5, wounds, facing));
            }
            state
        },
    )
}

pub fn game_at(state: &State) -> Game {
    let ruleset: Ruleset = state.table.toml().parse().unwrap();
    Game::from_fen(ruleset, &state.fen()).unwrap()
}

/// The two games, with random moves from random set-ups.
pub fn classic_games(plies: usize) -> impl Strategy<Value = Game> {
    played_on(states().prop_map(|state| game_at(&state)), plies)
}

/// The same, but half are under mixed rulesets.
pub fn games(plies: usize) -> impl Strategy<Value = Game> {
    prop_oneof![classic_games(plies), played_on(any::<u64>().prop_map(crate::mixed::sample), plies)]
}

fn played_on(starts: impl Strategy<Value = Game>, plies: usize) -> impl Strategy<Value = Game> {
    (starts, vec(any::<Index>(), 0..=plies)).prop_map(|(mut game, choices)| {
        for choice in choices {
            if game.outcome().is_none() {
                game.play(*choice.get(&game.position().legal_moves())).unwrap();
            }
        }
        game
    })
}

pub fn positions() -> impl Strategy<Value = Position> {
    games(2).prop_map(|game| *game.position())
}
