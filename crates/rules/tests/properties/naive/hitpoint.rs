use super::{CASTLINGS, COMPASS, Man, Spot, State, name, shifted, steps_where};

/// What follows a step: `x` or `h` and its target.
type Deed = Option<(char, Spot)>;

pub fn moves(state: &State, from: Spot, man: Man, heal: i32, fatigue: i32) -> Vec<(String, State)> {
    let mut moves = if man.letter == 'k' { castlings(state, from) } else { Vec::new() };
    for (to, deed) in options(state, from, man) {
        let promotes = man.letter == 'p' && (to.1 == 0 || to.1 == 7);
        for promotion in if promotes { &["r", "n", "b"][..] } else { &[""] } {
            let mut next = state.clone();
            next.relocate(from, to);
            let attacks = matches!(deed, Some(('x', _)));
            match deed {
                Some((_, target)) if attacks => next.hurt(target, state.table.of(man.letter).1),
                Some((_, target)) => {
                    let patient = next.at(target).unwrap();
                    next.hurt(target, -heal.min(state.table.of(patient.letter).0 - patient.hp));
                }
                None => {}
            }
            if !attacks {
                next.hurt(to, fatigue);
            }
            if let Some(letter) = promotion.chars().next() {
                next.promote(to, letter);
            }
            let deed = deed.map_or(String::new(), |(sign, target)| format!("{sign}{}", name(target)));
            let resets = man.letter == 'p' || attacks || next.men().count() < state.men().count();
            moves.push((format!("{}{}{promotion}{deed}", name(from), name(to)), finish(next, resets)));
        }
    }
    moves
}

fn options(state: &State, from: Spot, man: Man) -> Vec<(Spot, Deed)> {
    let (steps, limit) = match man.letter {
        'p' => (steps_where(|x, y| x.abs() == 1 && y == COMPASS[man.facing].1), 1),
        'n' => (steps_where(|x, y| (x * y).abs() == 2), 1),
        'b' => (steps_where(|x, y| (x * y).abs() == 1), 7),
        'r' => (COMPASS.to_vec(), 7),
        _ => (steps_where(|x, y| x.abs().max(y.abs()) == 1), 1),
    };
    let mut destinations = state.lines(from, steps, limit);
    destinations.retain(|&to| state.at(to).is_none());

    let plain = if man.letter == 'p' { state.pawn_steps(from, man) } else { destinations.clone() };
    let mut options: Vec<(Spot, Deed)> = plain.into_iter().map(|to| (to, None)).collect();
    for to in destinations {
        let neighbours = COMPASS.into_iter().filter_map(|step| shifted(to, step));
        for target in neighbours.filter(|&target| target != from && state.at(target).is_some()) {
            options.push((to, Some(('x', target))));
            if man.letter == 'q' {
                options.push((to, Some(('h', target))));
            }
        }
    }
    options
}

fn castlings(state: &State, king: Spot) -> Vec<(String, State)> {
    let mut moves = Vec::new();
    for (right, (letter, rank, rook)) in state.rights.into_iter().zip(CASTLINGS) {
        let is_clear = (rook.min(4) + 1..rook.max(4)).all(|file| state.at((file, rank)).is_none());
        if right && letter.is_uppercase() == state.white_to_move && is_clear {
            let toward = (rook - 4).signum();
            let (mut next, to) = (state.clone(), (4 + 2 * toward, rank));
            next.relocate(king, to);
            next.relocate((rook, rank), (4 + toward, rank));
            moves.push((name(king) + &name(to), finish(next, false)));
        }
    }
    moves
}

/// No move fills a square in the turn that empties it, so an empty home square shows every lost right.
fn finish(mut next: State, resets_counter: bool) -> State {
    for (i, (_, rank, rook)) in CASTLINGS.into_iter().enumerate() {
        next.rights[i] &= next.at((4, rank)).is_some() && next.at((rook, rank)).is_some();
    }
    next.end_turn(resets_counter)
}
