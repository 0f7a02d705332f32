use super::{COMPASS, FACINGS, Man, Spot, State, name, steps_where};

pub fn moves(state: &State, from: Spot, man: Man, retaliation: &str) -> Vec<(String, State)> {
    let mut moves = Vec::new();
    let mut destinations = reach(state, from, man);
    destinations.retain(|&to| state.at(to).map_or(man.letter != 'p', |other| other.white != man.white));
    if man.letter == 'p' {
        destinations.extend(state.pawn_steps(from, man));
    } else {
        for facing in (0..4).filter(|&facing| facing != man.facing) {
            let mut next = state.clone();
            next.set(from, Some(Man { facing, ..man }));
            moves.push((format!("{}@{}", name(from), FACINGS[facing]), next.end_turn(false)));
        }
    }

    for to in destinations {
        let mut next = state.clone();
        next.hurt(to, state.table.of(man.letter).1);
        let survivor = next.at(to);
        match survivor {
            None => next.relocate(from, to),
            Some(defender) => {
                if retaliation == "always"
                    || retaliation == "in-reach" && reach(state, to, defender).contains(&from)
                {
                    next.hurt(from, state.table.of(defender.letter).1);
                }
            }
        }
        let resets = state.men().count() > 2 && (man.letter == 'p' || state.at(to).is_some());
        let promotes = man.letter == 'p' && survivor.is_none() && (to.1 == 0 || to.1 == 7);
        for promotion in if promotes { &["q", "r", "b", "n"][..] } else { &[""] } {
            let mut next = next.clone();
            if let Some(letter) = promotion.chars().next() {
                next.promote(to, letter);
            }
            moves.push((format!("{}{}{promotion}", name(from), name(to)), next.end_turn(resets)));
        }
    }
    moves
}

/// The squares that a piece could attack.
fn reach(state: &State, from: Spot, man: Man) -> Vec<Spot> {
    let front = COMPASS[man.facing];
    let steps = steps_where(|x, y| {
        let ahead = x * front.0 + y * front.1;
        match man.letter {
            'p' | 'b' => (x * y).abs() == 1 && ahead > 0,
            'n' => (x * y).abs() == 2 && ahead > 0,
            'r' => x.abs() + y.abs() == 1 && ahead >= 0,
            letter => x.abs().max(y.abs()) == 1 && (ahead >= 0 || letter == 'k'),
        }
    });
    state.lines(from, steps, if "brq".contains(man.letter) { 7 } else { 1 })
}
