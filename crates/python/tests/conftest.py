import random

import hpchess
import pytest

# Armies that differ, with lopsided moves, and every style on pawns and on pieces that turn.
MOTLEY = """
base = "chess"
board = "7x6"
walls = ["d3"]
start = "rnbqk2/ppppppp/7/7/PPPPPPP/RNBQK2 w - - 0 1"
rules = { check = false, friendly_fire = true, goal = ["g4"], retaliation = "in-reach" }
[pieces]
pawn = { moves = "fKsD", style = "strike", reach = "both", hp = 3, heal = 1 }
knight = { moves = "lRfrBffZ", turns = true, style = "shoot", hp = 2, heal = 2 }
bishop = { moves = "mlWcflB", style = "strike", reach = "diagonal", turns = true }
rook = { moves = "rRfsC", heal = 1, hp = 4 }
king = { hp = 30 }
[black.pieces]
pawn = { moves = "fR2cfrA", style = "charge" }
queen = { moves = "lHbrG" }
"""
RULESETS = [*map(hpchess.Ruleset, hpchess.Ruleset.names()), hpchess.Ruleset.from_toml(MOTLEY)]


@pytest.fixture(params=RULESETS, ids=lambda ruleset: ruleset.name)
def ruleset(request):
    return request.param


@pytest.fixture
def walk():
    """Gives a board after each move of a random game."""

    def boards(ruleset, seed, plies=200):
        board, rng = hpchess.Board(ruleset), random.Random(seed)
        while not board.is_game_over() and len(board.move_stack) < plies:
            yield board
            board.push(rng.choice(board.legal_moves))

    return boards
