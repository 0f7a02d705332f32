import pickle

import pytest
from hpchess import Board, Ruleset

TOML = 'base = "battle"\n[pieces]\nking = { hp = 20 }\n[rules]\nquiet_moves = 40\n'


def test_text_dicts_keys_and_files_give_the_same_rules(tmp_path):
    path = tmp_path / "tough.toml"
    path.write_text(TOML.replace("\n", "\r\n"), encoding="utf-8-sig")
    ways = [
        Ruleset.from_toml(TOML),
        Ruleset.from_dict({"base": "battle", "pieces": {"king": {"hp": 20}}, "rules.quiet_moves": 40}),
        Ruleset("battle").replace({"pieces.king.hp": 20, "rules": {"quiet_moves": 40}}),
        Ruleset(path),
        Board(str(path)).ruleset,
    ]
    assert len({it.fingerprint for it in ways} | {Ruleset("battle").fingerprint}) == 2
    assert (ways[0]["pieces.king.hp"], Board(ways[0]).piece_at("e1").hp, ways[3].name) == (20, 20, "tough")
    assert ways[0].replace({"rules.quiet_moves": None})["rules.quiet_moves"] is None


def test_a_ruleset_survives_each_way_of_writing_it(ruleset):
    assert Ruleset.from_dict(ruleset.to_dict()) == ruleset
    assert Ruleset.from_toml(ruleset.to_toml()).fingerprint == ruleset.fingerprint
    assert pickle.loads(pickle.dumps(ruleset)) == ruleset


def endless():
    keys = {}
    keys["pieces"] = keys
    return keys


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"pieces.rook.armor": 1}, "did you mean"),
        ({"pieces.king.hp": 0}, "from 1 to 250"),
        ({"pieces.king.hp": 10**30}, "from 1 to 250"),
        ({"pieces.king.hp": 1.5}, "not 1.5"),
        ({"pieces.king.hp": True}, "from 1 to 250"),
        ({"board": "6x6"}, "start"),
        (endless(), "pieces.pieces"),
    ],
)
def test_a_mistake_is_named(keys, words):
    with pytest.raises(ValueError, match=words):
        Ruleset("battle").replace(keys)


def test_a_missing_base_or_file_is_named(tmp_path):
    with pytest.raises(ValueError, match="base"):
        Ruleset.from_dict({})
    with pytest.raises(FileNotFoundError, match=r"gone\.toml"):
        Ruleset(tmp_path / "gone.toml")
