import io
import pickle

import pytest
from hpchess import pgn

TEXT = """[White "Zoë"]
[Variant "battle"]
[Result "0-1"]

1. e4 $1 {[%clk 0:04:57] Bold.} (1. d4) 1... e5 0-1

"""


def test_a_game_is_written_and_read_back(ruleset, walk, tmp_path):
    *_, board = walk(ruleset, seed=4, plies=40)
    game = pgn.Game.from_board(board)
    game.headers["White"], game.comments[0] = 'A "quoted" name', "First."
    (tmp_path / "games.pgn").write_text(str(game) * 2, encoding="utf-8")
    first, second = pgn.read_games(tmp_path / "games.pgn")
    assert (first.end(), first.mainline_moves(), first.board()) == (board, board.move_stack, board.root())
    assert (second.headers, second.comments) == (game.headers, game.comments)


@pytest.mark.parametrize(
    "file", [io.StringIO(TEXT), io.StringIO("\ufeff" + TEXT), io.BytesIO(TEXT.replace("\n", "\r\n").encode("utf-16"))]
)
def test_text_and_bytes_give_the_same_game_with_all_its_notes(file):
    (game,) = pgn.read_games(file)
    assert (game.headers["White"], game.headers["Result"]) == ("Zoë", "0-1")
    assert (game.comments, game.clocks) == (["Bold.", ""], [297, None])
    written = str(pickle.loads(pickle.dumps(game)))
    assert "(1. d4)" in written and "0:04:57" in written and written.rstrip().endswith("0-1")


def test_reading_is_a_stream_that_goes_on_past_a_bad_game():
    file = io.BytesIO((TEXT + TEXT.replace("e5", "e3") + TEXT * 20_000).encode())
    games = pgn.read_games(file)
    next(games)
    with pytest.raises(ValueError, match=r"game 2.*e3"):
        next(games)
    assert len(next(games).mainline_moves()) == 2 and file.tell() < len(file.getvalue()) / 4


def test_what_a_file_lacks_can_be_given():
    data = TEXT.replace('[Variant "battle"]\n', "").encode("latin1")
    with pytest.raises(ValueError, match="encoding="):
        next(pgn.read_games(io.BytesIO(data), variant="battle"))
    with pytest.raises(ValueError, match="variant="):
        next(pgn.read_games(io.BytesIO(data), encoding="latin1"))
    assert next(pgn.read_games(io.BytesIO(data), variant="battle", encoding="latin1")).headers["White"] == "Zoë"


def test_a_files_own_error_comes_through():
    class Broken(io.RawIOBase):
        def read(self, _size):
            raise ConnectionError

    with pytest.raises(ConnectionError):
        next(pgn.read_games(Broken()))
