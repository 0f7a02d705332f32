#!/usr/bin/env python3
"""Fits the scale that turns scores into winning chances, for crates/site/src/review/chances.rs.

Usage: scripts/review-scale.py RUN...

Each RUN is a folder of hpchess datagen. It prints the centipawns that stand for odds of e to 1 over all their games,
with a 95% interval from resampling the games.
"""

import math
import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

POINTS = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5, "*": 0.5}
# Scores are rounded to this many centipawns. Beyond the most, the engine only counts how soon it will win.
GRAIN, MOST = 25, 1000
RESAMPLES = 40

Game = Counter[tuple[int, float]]


def games(run: Path) -> list[Game]:
    found = []
    for text in (run / "games.pgn").read_text(encoding="utf-8").split("[Event ")[1:]:
        if result := re.search(r'\[Result "(.*?)"', text):
            scores = (round(float(it) * 100 / GRAIN) * GRAIN for it in re.findall(r"%eval\s+(-?\d+\.\d+)", text))
            found.append(Counter((score, POINTS[result[1]]) for score in scores if abs(score) <= MOST))
    return found


def fit(sample: list[Game]) -> float:
    """A logistic regression through the origin, by Newton's method."""
    counts: Game = Counter()
    for game in sample:
        counts.update(game)
    slope = 0.0
    for _ in range(12):
        rows = [(count, score, points, 1 / (1 + math.exp(-slope * score))) for (score, points), count in counts.items()]
        rise = sum(count * score * (points - chance) for count, score, points, chance in rows)
        slope += rise / sum(count * score**2 * chance * (1 - chance) for count, score, _, chance in rows)
    return 1 / slope


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    played, rng = [game for run in sys.argv[1:] for game in games(Path(run))], Random(1)
    scale = fit(played)
    spread = math.sqrt(
        sum((fit(rng.choices(played, k=len(played))) - scale) ** 2 for _ in range(RESAMPLES)) / RESAMPLES
    )
    print(f"{scale:.0f} ({scale - 1.96 * spread:.0f} to {scale + 1.96 * spread:.0f}), from {len(played)} games")
