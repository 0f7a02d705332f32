import hashlib
import pickle

import hpchess
import numpy as np
import pytest
from hpchess import Board, Encoding
from hpchess.batch import BatchEnv
from hpchess.pettingzoo import env
from pettingzoo.test import api_test, render_test, seed_test


@pytest.mark.filterwarnings("ignore:Observation")
def test_pettingzoos_own_checks_pass(ruleset):
    api_test(env(ruleset, max_plies=80), num_cycles=100)
    seed_test(lambda: env(ruleset, opening_plies=4), num_cycles=50)


def test_each_way_of_rendering_works():
    render_test(lambda render_mode: env("skirmish", render_mode=render_mode))


def test_each_legal_move_has_an_action_of_its_own(ruleset, walk):
    encoding = pickle.loads(pickle.dumps(Encoding(ruleset)))
    for board in (board for seed in range(6) for board in walk(ruleset, seed)):
        actions = [encoding.action(board, move) for move in board.legal_moves]
        assert sorted(actions) == list(np.flatnonzero(encoding.action_mask(board)))
        assert encoding.move(board, actions[-1]) == board.legal_moves[-1]


def test_the_planes_are_those_of_the_manual():
    encoding, board = Encoding("battle"), Board("battle", fen="4k3/8/8/8/8/8/8/R(6n)3K(5e)3 b - - 25 1")
    planes = encoding.observe(board)
    assert planes.shape == encoding.observation_shape == (8, 8, 24)
    marks = {int(plane): planes[7, 0, plane] for plane in np.flatnonzero(planes[7, 0])}
    assert marks == pytest.approx({9: 1, 12: 6 / 9, 13: 6 / 15, 16: 1, 22: 0.25, 23: 1})
    assert planes[7, 4, 15] == planes[0, 4, 5] == planes[0, 4, 14] == 1
    assert encoding.observe(board, hpchess.WHITE)[0, 0, 3] == 1


# Trained agents depend on these. A change needs a new version, beside this one.
@pytest.mark.parametrize(
    ("variant", "count", "digest"),
    [
        ("hitpoint", 24448, "1f588cd22403"),
        ("battle", 5376, "329aad565c32"),
        ("chess", 5120, "6f349894506b"),
        ("skirmish", 2232, "7a3c970d38d5"),
        ("vanguard", 9216, "8de18db5875b"),
    ],
)
def test_version_1_never_changes(variant, count, digest):
    encoding, board, seen = Encoding(variant, version=1), Board(variant), hashlib.sha256()
    while not board.is_game_over() and len(board.move_stack) < 120:
        mask = encoding.action_mask(board)
        seen.update(mask.tobytes() + encoding.observe(board).astype("<f4").tobytes())
        board.push(encoding.move(board, np.flatnonzero(mask)[seen.digest()[0] % mask.sum()]))
    assert (encoding.action_count, seen.hexdigest()[:12]) == (count, digest)


def test_a_win_an_illegal_action_and_the_ply_cap_end_a_game():
    game = env("battle", max_plies=1)
    game.reset(options={"fen": "4k(4)3/8/8/8/8/8/8/K3R3 w"})
    game.step(game.encoding.action(game.board, game.board.parse_san("Rxe8")))
    assert (game.rewards, game.last()[1:4]) == ({"player_0": 1, "player_1": -1}, (-1, True, False))
    for legality, ending in [(1, (0, False, True)), (0, (-1, True, True))]:
        game.reset()
        game.step(np.flatnonzero(game.last()[0]["action_mask"] == legality)[0])
        assert (game.rewards["player_0"], game.terminations["player_0"], game.truncations["player_0"]) == ending


def test_a_batch_agrees_with_boards_on_any_number_of_threads(ruleset):
    batches = [BatchEnv(ruleset, 40, max_plies=70, opening_plies=2, threads=threads) for threads in (1, 3)]
    for batch in batches:
        batch.reset(seed=5)
    endings, encoding = 0, batches[0].encoding
    for index in [*range(40)] * 2:
        board, actions = batches[0].board(index), [batch.random_actions() for batch in batches]
        assert np.array_equal(batches[0].observations[index], encoding.observe(board))
        assert np.array_equal(batches[0].action_masks[index], encoding.action_mask(board))
        assert batches[0].turns[index] == (mover := board.turn)
        one, other = (batch.step(it) for batch, it in zip(batches, actions, strict=True))
        assert all(map(np.array_equal, one, other))
        board.push(encoding.move(board, actions[0][index]))
        winner = board.outcome() and board.outcome().winner
        assert one[2][index] == {None: 0, mover: 1, not mover: -1}[winner]
        assert one[3][index] == board.is_game_over()
        endings += (one[3] | one[4]).sum()
    assert endings >= 40


def test_a_batch_rewards_the_side_that_won():
    rules = hpchess.Ruleset("battle").replace({"start": "4k(4)3/8/8/8/8/8/8/K3R3 w"})
    batch, board = BatchEnv(rules, 2), Board(rules)
    *_, rewards, terminated, _ = batch.step(
        [batch.encoding.action(board, board.parse_san(it)) for it in ["Rxe8", "Re2"]]
    )
    assert (list(rewards), list(terminated), batch.board(0)) == ([1, 0], [True, False], board)


def test_a_bad_step_changes_no_game():
    batch = BatchEnv("skirmish", 3)
    good = batch.random_actions()
    for actions, words in [([*good[:2], -1], "game 2"), (good[:2], "2 actions"), (good + 0.5, "whole number")]:
        with pytest.raises(ValueError, match=words):
            batch.step(actions)
    assert not batch.board(0).move_stack
    with pytest.raises(ValueError, match="other rules"):
        batch.encoding.observe(Board("chess"))
    with pytest.raises(ValueError, match="version"):
        BatchEnv("skirmish", version=2)
