use crate::support::{Folder, assert_says};

#[test]
fn both_games_are_credited_and_rulings_kept_apart() {
    let out = Folder::new().run("rules", "").out();
    assert_says(
        &out,
        &["A. Black", "alphablu3", "The inventor's rules", "The designers' rules", "Our rulings"],
    );
    assert_says(&out, &["Q healer 30 1", "Q queen 10 5"]);
    assert_says(&out, &["dmtdesignfactory.blogspot.com/2012/03/draft-design-2-territorial-acquisition.html"]);
}

#[test]
fn a_ruleset_shows_its_own_numbers_and_switches() {
    let folder = Folder::new();
    folder.write(
        "a b.toml",
        "base='battle'\npieces.queen.hp=4\n[rules]\nretaliation='never'\nstand_moves=7\nquiet_moves=9",
    );
    let out = folder.run("rules 'a b.toml'", "").out();
    assert_says(
        &out,
        &["a-b (BattleChess)", "Q queen 4 5", "never strikes back", "lasts 7 moves", "9 moves each"],
    );
    assert!(!out.contains("at once"));

    folder.write("b.toml", "base='hitpoint'\nrules={heal=8,fatigue=5}");
    assert_says(&folder.run("rules b.toml", "").out(), &["neighbour 8 HP", "costs the mover 5 HP"]);
}

#[test]
fn the_toml_form_is_a_ruleset_to_start_from() {
    let folder = Folder::new();
    folder.write("mine.toml", &folder.run("rules 'Hit-point Chess' --toml", "").out());
    assert_says(&folder.run("perft --variant mine.toml --depth 2", "").out(), &["Nodes searched: 1444"]);
}

#[test]
fn a_bad_ruleset_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("bad.toml", "base = 'battle'\n[rules]\nhael = 3");
    assert_says(&folder.run("rules bad.toml", "").err(), &["bad.toml", "line 3: ", "did you mean heal?"]);
    assert_says(&folder.run("rules .", "").err(), &["is a folder"]);
}

#[test]
fn a_preset_is_taken_by_name_unless_a_file_has_that_name() {
    let folder = Folder::new();
    assert_says(&folder.run("rules", "").out(), &["hitpoint-quick", "battle-tuned"]);
    assert_says(&folder.run("completions bash", "").out(), &["hitpoint-quick", "battle-tuned"]);
    // As a run's folder may well be called.
    std::fs::create_dir(folder.path().join("hitpoint-quick")).unwrap();
    assert_says(&folder.run("rules hitpoint-quick", "").out(), &["Quick Hit-point Chess"]);
    assert_says(&folder.run("rules Battle_Tuned", "").out(), &["Tuned BattleChess"]);
    folder.write("battle-tuned", "base = 'battle'\npieces.queen.hp = 99");
    assert_says(&folder.run("rules battle-tuned", "").out(), &["battle-tuned (BattleChess)", "Q queen 99"]);
}
