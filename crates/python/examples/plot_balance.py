"""Plots how long each kind of piece lasts in the games of a balance run.

hpchess balance --variant battle --games 200 --out runs/battle
pip install ./crates/python matplotlib && python crates/python/examples/plot_balance.py runs/battle survival.png
"""

import sys
from collections import Counter
from pathlib import Path

import hpchess
import matplotlib.pyplot as plt

NAMES = ["pawn", "knight", "bishop", "rook", "queen", "king"]
PLIES = range(200)


def main(run: Path, picture: Path) -> None:
    # The HP on the board, by piece type and ply. A game that has ended keeps its last position.
    hp: Counter[tuple[int, int]] = Counter()
    for game in hpchess.pgn.read_games(run / "games.pgn"):
        board, moves = game.board(), game.mainline_moves()
        for ply in PLIES:
            for piece in board.piece_map().values():
                hp[piece.piece_type, ply] += piece.hp
            if ply < len(moves):
                board.push(moves[ply])

    for piece_type, name in enumerate(NAMES, hpchess.PAWN):
        if first := hp[piece_type, 0]:
            label = board.ruleset[f"pieces.{name}.title"] or name
            plt.plot(PLIES, [100 * hp[piece_type, ply] / first for ply in PLIES], label=label)
    plt.gca().set(title=board.ruleset.title, xlabel="ply", ylabel="% of its first HP on the board", ylim=(0, None))
    plt.legend()
    plt.savefig(picture, dpi=120)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
