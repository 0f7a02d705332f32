use std::time::Duration;

use hpchess_rules::{
    Game, Move, Position, Ruleset,
    pgn::{Record, Variation},
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

use crate::{battle, good_games, read};

fn pick(position: &Position, choice: &Index) -> Option<Move> {
    position.outcome().is_none().then(|| *choice.get(&position.legal_moves()))
}

fn variation(mut position: Position, choices: &[Index]) -> Variation {
    choices
        .iter()
        .map_while(|choice| pick(&position, choice).inspect(|&mv| position.play_unchecked(mv)))
        .collect()
}

fn comment() -> impl Strategy<Value = String> {
    vec(prop_oneof!["[!-~é♞]{1,12}", Just("[Event \"x\"]".to_string())], 1..20)
        .prop_map(|words| words.join(" "))
}

prop_compose! {
    fn record()(
        base in "battle|hitpoint",
        king_hp in 1..20,
        name in "\\PC{0,20}",
        choices in vec(any::<Index>(), 0..150),
        notes in vec((any::<Index>(), comment(), any::<u8>(), any::<u32>(), vec(any::<Index>(), 1..5)), 0..6),
    ) -> Record {
        let mut game = Game::new(format!("base = '{base}'\npieces.king.hp = {king_hp}").parse::<Ruleset>().unwrap());
        for choice in &choices {
            if game.outcome().is_none() {
                game.play(pick(game.position(), choice).unwrap()).unwrap();
            }
        }
        let mut record = Record::new(game.clone());
        record.set_tag("White", &name).unwrap();
        for (at, comment, nag, millis, choices) in notes.into_iter().filter(|_| !game.moves().is_empty()) {
            let ply = at.index(game.moves().len());
            let mut outer = variation(game.positions()[ply], &choices);
            outer.comments.push(comment.clone());
            outer.moves[0].1.variations.push(variation(game.positions()[ply], &choices[choices.len() - 1..]));
            outer.moves.last_mut().unwrap().1.comments.push(comment.clone());
            let annotation = record.annotation_mut(ply).unwrap();
            annotation.comments.push(comment);
            annotation.nags.push(nag);
            annotation.clock = Some(Duration::from_millis(millis.into()));
            annotation.variations.push(outer);
        }
        record
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn records_read_back_as_they_were_written(records in vec(record(), 1..3)) {
        let text: String = records.iter().map(Record::to_string).collect();
        prop_assert_eq!(good_games(text), records);
    }

    #[test]
    fn whatever_a_damaged_file_gives_reads_back(
        record in record(),
        damage in vec((any::<Index>(), prop_oneof![any::<u8>(), proptest::sample::select(&b"(){}[]\";$%*\r\n\\"[..])]), 1..4),
    ) {
        let mut bytes = record.to_string().into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        for survivor in read(bytes).into_iter().flatten() {
            prop_assert_eq!(good_games(survivor.to_string()), [survivor]);
        }
    }

    #[test]
    fn whatever_loose_movetext_gives_reads_back(
        text in "([ \n(){}\\[\\];$*.,+=!?±…\u{200b}\"N-]| e4 | e5 | d4 |\\(d4 |1\\.|--|1-0|0-0|\\[%clk 0:01:00\\]|\\PC){0,12}",
    ) {
        for survivor in read(battle(&format!("1. e4 {text}"))).into_iter().flatten() {
            prop_assert_eq!(good_games(survivor.to_string()), [survivor]);
        }
    }

    #[test]
    fn arbitrary_text_gives_errors_inside_the_file(text in "([ \n\r(){}\\[\\]\";$%*.]|e4|1-0|\\[Variant \"battle\"\\]|\\PC){0,60}") {
        let lines = text.split(['\n', '\r']).count();
        for error in read(&text).into_iter().filter_map(Result::err) {
            prop_assert!((1..=lines).contains(&error.line()), "{error}");
        }
    }
}
