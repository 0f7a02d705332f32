//! Any ruleset in words. Each sentence is there only if the ruleset has what it speaks of.

use hpchess_rules::{
    Color, Kind, NoMoves, Numbers, PromotionHp, QuietResult, Retaliation, RetaliationDamage, Role, Ruleset,
    Style, Tiring, Variant,
};

use super::{
    Entry, FullText, Rulebook,
    army::{self, who},
    listed, moves,
};

/// The sentences that apply, of some that may.
fn those<const N: usize>(sentences: [Option<String>; N]) -> Vec<String> {
    sentences.into_iter().flatten().collect()
}

fn when(applies: bool, sentence: impl Into<String>) -> Option<String> {
    applies.then(|| sentence.into())
}

pub fn text(ruleset: &Ruleset) -> Rulebook {
    let subjects = vec![
        ("A turn", turn(ruleset)),
        ("Attacks", [styles(ruleset), blows(ruleset.numbers()), those([healing(ruleset)])].concat()),
        ("Special moves", special_moves(ruleset)),
        ("How a game ends", endings(ruleset.numbers())),
    ];
    Rulebook {
        primer: primer(ruleset),
        switches: Vec::new(),
        examples: notation(ruleset.numbers()),
        text: FullText::Subjects(subjects),
    }
}

fn primer(ruleset: &Ruleset) -> Vec<String> {
    let numbers = ruleset.numbers();
    let aim = match (numbers.has_check(), numbers.has_hit_points()) {
        (true, true) => {
            "Checkmate the enemy king. It is in check only when one attack could take all its hit points (HP)."
        }
        (true, false) => "Checkmate the enemy king.",
        (false, true) => "Bring the enemy king down to 0 hit points (HP).",
        (false, false) => "Capture the enemy king.",
    };
    let other_wins = those([
        when(!numbers.goal().is_empty(), format!("bringing your king to {}", listed(numbers.goal(), "or"))),
        when(numbers.has_bare_king(), "leaving the enemy only a king"),
    ]);
    let opening = those([
        Some(aim.into()),
        when(!other_wins.is_empty(), format!("You also win by {}.", other_wins.join(", or by "))),
    ]);
    let moving = those([
        Some(likeness_to_chess(ruleset)),
        turning(ruleset),
        when(!numbers.walls().is_empty(), "Walls stop slides, but not leaps."),
        fatigue(ruleset),
    ]);
    let fighting = those([retaliation(numbers), flanking(numbers), armour(numbers)]);
    let lines = [opening, moving, styles(ruleset), fighting, those([healing(ruleset)])];
    lines.into_iter().filter(|line| !line.is_empty()).map(|line| line.join(" ")).collect()
}

fn likeness_to_chess(ruleset: &Ruleset) -> String {
    let chess = Ruleset::builtin(Variant::Chess);
    let mut unusual = Entry::all(ruleset);
    unusual.retain(|entry| {
        entry.is_in_play(ruleset) && entry.kind(ruleset).betza() != entry.kind(&chess).betza()
    });
    match unusual.len() {
        0 => "Pieces move as in chess.".into(),
        1..=3 => format!(
            "Pieces move as in chess, but for {}.",
            listed(unusual.iter().map(|entry| entry.mention(ruleset)), "and")
        ),
        _ => "Most pieces have moves of their own.".into(),
    }
}

fn turn(ruleset: &Ruleset) -> Vec<String> {
    let numbers = ruleset.numbers();
    let acts = those([
        Some("moves to an empty square".into()),
        Some("attacks".into()),
        when(numbers.has_healing(), "heals"),
        when(numbers.has_facing(), "turns"),
    ]);
    those([
        Some(format!(
            "The board has {} files and {} ranks. On your turn, one of your pieces {}.",
            numbers.files(),
            numbers.ranks(),
            listed(acts, "or")
        )),
        Some("A slide ends at the first piece in its way. A leap passes over anything.".into()),
        when(
            !numbers.walls().is_empty(),
            format!(
                "Nothing stands on a wall, and a slide ends before it. The walls: {}.",
                listed(numbers.walls(), "and")
            ),
        ),
        turning(ruleset).map(|rule| rule + " Ahead is where a piece faces, and moving does not turn it."),
        who(ruleset, |entry, _| numbers.passes(entry.color, entry.role))
            .map(|who| format!("{who} may turn to no effect, which serves as a pass.")),
        fatigue(ruleset).map(|rule| rule + " This can kill the mover."),
        when(
            numbers.has_check(),
            format!(
                "A king is in check if one attack could {}. No turn may leave your own king in check{}.",
                if numbers.has_hit_points() {
                    "kill it, so a blow that would only wound is no check"
                } else {
                    "capture it"
                },
                if numbers.has_hit_points() { " or dead" } else { "" },
            ),
        ),
    ])
}

fn turning(ruleset: &Ruleset) -> Option<String> {
    let who = who(ruleset, |entry, _| ruleset.numbers().faces(entry.color, entry.role))?;
    Some(format!("{who} may spend the turn to face another way."))
}

fn fatigue(ruleset: &Ruleset) -> Option<String> {
    let numbers = ruleset.numbers();
    let who = who(ruleset, |_, kind| kind.fatigue() > 0)?;
    let costs: Vec<u8> = numbers.kinds().map(Kind::fatigue).filter(|&cost| cost > 0).collect();
    let cost =
        if costs.iter().all(|&cost| cost == costs[0]) { format!("{} HP", costs[0]) } else { "HP".into() };
    let turns = those([
        Some("quiet move".into()),
        when(numbers.has_healing(), "heal"),
        when(numbers.tiring() != Tiring::QuietMoves, "attack"),
    ]);
    Some(format!("{who} pays {cost} for each {}.", listed(turns, "or")))
}

fn styles(ruleset: &Ruleset) -> Vec<String> {
    let of = |style, rule: &str| {
        let can = |_: Entry, kind: &Kind| kind.style() == style && kind.attack_lines().next().is_some();
        who(ruleset, can).map(|who| format!("{who} {rule}."))
    };
    let charge = if ruleset.numbers().has_hit_points() {
        "attacks by charging: it takes the square if it kills and lives, and else stays put"
    } else {
        "captures by taking the square"
    };
    those([
        of(Style::Charge, charge),
        of(Style::Strike, "strikes: it goes to an empty square, and then hits a neighbour"),
        of(Style::Shoot, "shoots, and stays where it is"),
    ])
}

fn blows(numbers: &Numbers) -> Vec<String> {
    let stray = those([
        when(numbers.has_style(Style::Strike), "strike"),
        when(numbers.has_style(Style::Shoot), "shot"),
    ]);
    those([
        when(
            numbers.has_hit_points(),
            "The target loses hit points (HP) equal to the attacker's attack value, and dies if it has none left.",
        ),
        flanking(numbers)
            .map(|rule| rule + " What counts is where the attacker stands, and how the target faces."),
        armour(numbers),
        retaliation(numbers),
        when(
            numbers.has_friendly_fire() && !stray.is_empty(),
            format!("A {} may hit a friend.", stray.join(" or ")),
        ),
    ])
}

fn flanking(numbers: &Numbers) -> Option<String> {
    let bonuses = those([
        when(numbers.flank() > 0, format!("{} more from the side", numbers.flank())),
        when(numbers.rear() > 0, format!("{} more from behind", numbers.rear())),
    ]);
    when(numbers.has_flanking(), format!("A blow deals {}.", bonuses.join(", and ")))
}

fn armour(numbers: &Numbers) -> Option<String> {
    when(numbers.has_armour(), "A piece's armour is taken off all damage that an enemy deals it.")
}

fn retaliation(numbers: &Numbers) -> Option<String> {
    let (who, even) = if numbers.has_dying_blow() {
        ("An attacked enemy", " It does so even as it dies, unless it is a king.")
    } else {
        ("An enemy that survives", "")
    };
    let force = match numbers.retaliation_damage() {
        RetaliationDamage::Hp => "the HP that it had before the blow",
        _ => "its attack value",
    };
    let reach =
        if numbers.retaliation() == Retaliation::InReach { ", if it could attack that square" } else { "" };
    when(numbers.has_retaliation(), format!("{who} strikes back with {force}{reach}.{even}"))
}

fn healing(ruleset: &Ruleset) -> Option<String> {
    let who = who(ruleset, |_, kind| kind.heal().is_some())?;
    let patient = if ruleset.numbers().has_friendly_fire() { "either side's piece" } else { "a friend" };
    Some(format!("{who} may heal {patient} within its reach instead of attacking, up to full HP."))
}

fn special_moves(ruleset: &Ruleset) -> Vec<String> {
    let numbers = ruleset.numbers();
    let [pawn, rook, king] = [Role::Pawn, Role::Rook, Role::King].map(|role| name(ruleset, role));
    let health = match numbers.promotion_hp() {
        _ if !numbers.has_hit_points() => "",
        PromotionHp::Full => ", with full HP",
        _ => ", keeping its wounds but at least 1 HP",
    };
    let into = listed(numbers.promotions().map(|role| name(ruleset, role)), "or");
    let is_charger = |color| numbers.kind(color, Role::Pawn).style() == Style::Charge;
    let safety = if numbers.has_check() { " It may not do so out of, through or into check." } else { "" };
    those([
        when(
            numbers.has_double_step(),
            format!("From its second rank the {pawn} may step two squares ahead, if both are free."),
        ),
        when(
            numbers.has_en_passant() && numbers.has_double_step() && Color::ALL.into_iter().any(is_charger),
            format!(
                "En passant: just after that step, an enemy {pawn} may attack it through the square that it passed."
            ),
        ),
        Some(format!("On the last rank the {pawn} is promoted to {into}{health}.")),
        when(
            numbers.has_castling(),
            format!(
                "The {king} may castle with a friendly {rook}, if neither has moved and nothing is between them.{safety}"
            ),
        ),
    ])
}

/// "rook", or "archer (Black's rook)".
fn name(ruleset: &Ruleset, role: Role) -> String {
    match Color::ALL.map(|color| ruleset.name_of(color, role)) {
        [white, black] if white == black => white.into(),
        [white, black] => format!("{white} (Black's {black})"),
    }
}

fn endings(numbers: &Numbers) -> Vec<String> {
    let quiet = numbers.quiet_limit().map(|(count, result)| {
        let verdict =
            if result == QuietResult::Draw { "the game is drawn" } else { "the king with more HP wins" };
        format!("After {} each without a pawn move, attack or death, {verdict}.", moves(count))
    });
    let stand = numbers.stand_moves().filter(|_| !numbers.has_bare_king()).map(|count| {
        format!(
            "Two lone kings fight on, in the stand. After {} each, the one with more HP wins.",
            moves(count)
        )
    });
    let otherwise = if numbers.has_check() { ", but is not in check," } else { "" };
    let stuck = if numbers.no_moves() == NoMoves::Loss { "loses" } else { "draws the game" };
    those([
        Some(if numbers.has_check() {
            "A side that is in check and has no legal move loses, by checkmate.".into()
        } else {
            "A side that loses its king loses the game.".into()
        }),
        when(
            !numbers.goal().is_empty(),
            format!("A king that stands on {} wins.", listed(numbers.goal(), "or")),
        ),
        when(
            numbers.has_bare_king(),
            "A side that has only its king loses. If both have, the game is drawn.",
        ),
        Some(format!("A side that has no legal move{otherwise} {stuck}.")),
        stand,
        quiet,
        when(numbers.has_repetition(), "The game is drawn when the same position arises a third time."),
        when(numbers.has_agreed_draw(), "The players may agree to a draw."),
    ])
}

/// On squares that every board has.
fn notation(numbers: &Numbers) -> Vec<(String, &'static str)> {
    let by = |test: &dyn Fn(&Kind) -> bool, rest: &str, meaning| {
        let roles =
            army::all().filter(|&(color, role)| test(numbers.kind(color, role))).map(|(_, role)| role);
        let role = roles.min_by_key(|&role| role == Role::Pawn)?;
        Some((format!("{}{rest}", if role == Role::Pawn { 'b' } else { role.letter() }), meaning))
    };
    let is_striker = |kind: &Kind| kind.style() == Style::Strike;
    let examples = [
        by(&|_| true, "c3", "moves"),
        by(&|kind| kind.style() == Style::Charge, "xc3", "attacks"),
        by(&is_striker, "c3xc4", "moves and hits c4"),
        by(&|kind| kind.style() == Style::Shoot, "xb4", "shoots at b4"),
        by(&|kind| kind.heal().is_some() && is_striker(kind), "c3+c2", "moves and heals c2"),
        by(&|kind| kind.heal().is_some() && !is_striker(kind), "+c2", "heals c2"),
        by(&Kind::turns, "b1@E", "turns b1 to face east"),
        numbers.has_castling().then(|| ("O-O".into(), "castles")),
    ];
    examples.into_iter().flatten().collect()
}
