#!/usr/bin/env python3
"""A bot that plays BattleChess against the engine, always with the move that does the most harm.

Run `hpchess serve`, and then `python3 examples/bot.py [URL]`. docs/programmers/api.md describes the routes.
"""

import json
import random
import sys
import time
import urllib.error
import urllib.request
from typing import Any

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8064"


def call(path: str, body: dict[str, Any] | None = None, token: str = "") -> Any:
    """A POST if there is a body, and otherwise a GET."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = json.dumps(body).encode() if body else None
    try:
        with urllib.request.urlopen(urllib.request.Request(f"{SERVER}/api{path}", data, headers)) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as refusal:
        sys.exit(f"{refusal.code}: {refusal.read().decode()}")
    except urllib.error.URLError as failure:
        sys.exit(f"cannot reach {SERVER}: {failure.reason}")


def harm(move: dict[str, Any]) -> int:
    """Damage dealt less damage taken. The bot is White, whose pieces are capital letters."""
    blows = [effect for effect in move["effects"] if effect["type"] == "damaged"]
    return sum(blow["amount"] * (-1 if blow["piece"].isupper() else 1) for blow in blows)


game = call("/games", {"variant": "battle", "opponent": "engine", "level": 5, "name": "Greedy"})
path, token = f"/games/{game['id']}", game["token"]
print(f"Watch at {SERVER}/game/{game['id']}", flush=True)

while not game["position"]["outcome"]:
    if game["position"]["turn"] == "white":
        move = max(game["position"]["moves"], key=lambda move: (harm(move), random.random()))
        game = call(f"{path}/moves", {"ply": game["ply"], "move": move["uci"]}, token)
    else:
        time.sleep(0.05)
        game = call(f"{path}?history_from={game['ply']}")

print(game["position"]["outcome"]["text"])
