use hpchess_rules::Preset;

use super::*;

fn chess(changes: &str) -> Ruleset {
    format!("base = 'chess'\n{changes}").parse().unwrap()
}

fn all_words(ruleset: &Ruleset) -> String {
    let summaries = army::all().map(|(color, role)| summary(ruleset, color, role));
    let pictures = Example::all(ruleset).into_iter().map(|example| example.title.to_owned());
    format!("{:?} {}", Rulebook::of(ruleset), summaries.chain(pictures).collect::<String>()).to_lowercase()
}

fn kinds_of_warning(ruleset: &Ruleset) -> Vec<&'static str> {
    warnings(ruleset).iter().map(|warning| warning.kind).collect()
}

#[test]
fn moves_are_told_from_their_lines() {
    let cases = [
        ("moves = 'fsR'", "any distance ahead, left or right"),
        ("moves = 'fK'", "one step ahead or diagonally ahead"),
        ("moves = 'B2'", "up to two squares diagonally"),
        ("moves = 'vDA'", "a leap of two squares ahead, back or diagonally"),
        ("moves = 'C'", "a leap of three squares one way and one across"),
        ("moves = 'fhN'", "a leap two ahead and one aside or one ahead and two aside"),
        (
            "moves = 'mWcbrF', style = 'shoot'",
            "one step along a rank or file; shoots one step diagonally back to the right",
        ),
        ("moves = ''", "has no quiet move; cannot attack"),
    ];
    for (piece, words) in cases {
        let ruleset = chess(&format!("black.pieces.rook = {{ {piece} }}"));
        assert_eq!(movement(&ruleset, Color::Black, Role::Rook), words);
    }
}

#[test]
fn a_rule_is_told_and_shown_only_where_it_is_on() {
    let bare = "rules.check = false\nrules.castling = false\nrules.double_step = false\nrules.repetition = false\n\
                rules.agreed_draw = false\nrules.quiet_moves = 'off'\npieces.king.hp = 5\npieces.knight.hp = 5\n";
    let cases = [
        ("rules.retaliation = 'always'", "back with", "A survivor strikes back"),
        ("rules.retaliation = 'always'\nrules.dying_blow = true", "as it dies", "The dying strike back too"),
        ("pieces.knight.armour = 1\npieces.rook.attack = 3", "armour", "Armour softens a blow"),
        ("rules.flank = 1", "from the side", "A blow from the side deals more"),
        ("rules.rear = 1", "behind", "A blow from behind deals more"),
        ("pieces.bishop.heal = 2", "heal", "A heal restores HP"),
        ("pieces.knight.fatigue = 2", "pays", "A quiet move costs HP"),
        ("pieces.rook.style = 'shoot'", "shoot", "A shooter stays where it is"),
        ("pieces.rook.style = 'strike'", "neighbour", "Move, then strike"),
        ("pieces.rook = { moves = 'fR', turns = true }", "face", "Turning takes a whole move"),
        ("walls = ['d4']", "wall", "A slide ends before a wall"),
        ("rules.goal = ['d4']", "d4", "A king on a goal wins"),
    ];
    let silent = all_words(&chess(bare));
    for (change, word, picture) in cases {
        let ruleset = chess(&format!("{bare}{change}"));
        assert!(all_words(&ruleset).contains(word) && !silent.contains(word), "{word}");
        assert!(Example::all(&ruleset).iter().any(|example| example.title == picture), "{picture}");
    }
    let orthodox = all_words(&chess(""));
    for word in ["check", "castl", "passant", "third time", "agree", "50 moves"] {
        assert!(orthodox.contains(word) && !silent.contains(word), "{word}");
    }
    assert!(!orthodox.contains("hp"));
    let pictures: Vec<&str> = Example::all(&chess("")).iter().map(|example| example.title).collect();
    assert_eq!(
        pictures,
        ["A kill takes the square", "Promotion", "En passant", "Castling", "Check must be answered"]
    );
    assert!(!all_words(&"base = 'hitpoint'\nrules.fatigue = 0".parse().unwrap()).contains("fatigue"));
}

#[test]
fn each_flaw_is_warned_of() {
    let cases = [
        ("white.pieces.king.armour = 1", "invulnerable-king"),
        ("pieces.knight.moves = ''", "immobile-piece"),
        ("walls = ['a3', 'c3', 'd2']\nstart = '4k3/8/8/8/8/8/8/1N2K3'", "immobile-piece"),
        ("pieces.bishop.attack = 0", "harmless-piece"),
        ("pieces.rook.fatigue = 1", "fatal-step"),
        ("pieces.rook.figure = 'tank'", "unknown-figure"),
        ("rules.dying_blow = true", "no-effect"),
        ("pieces.rook.reach = 'both'", "no-effect"),
        ("start = '6k1/5ppp/8/8/8/8/8/R3K3'", "first-move-win"),
        ("rules.goal = ['e1']", "over-at-start"),
        ("rules.goal = ['d4']\npieces.king.moves = 'vW'", "unreachable-goal"),
        ("rules = { repetition = false, quiet_moves = 'off' }", "endless"),
    ];
    for (change, kind) in cases {
        assert!(kinds_of_warning(&chess(change)).contains(&kind), "{change}");
    }
}

#[test]
fn what_we_ship_has_no_warning() {
    let bases = Variant::BASES.iter().copied().map(Ruleset::builtin);
    for ruleset in bases.chain(Preset::ALL.iter().map(Preset::ruleset)) {
        assert!(warnings(&ruleset).is_empty(), "{}: {:?}", ruleset.name(), warnings(&ruleset));
    }
}
