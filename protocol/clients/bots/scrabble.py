"""Plays the longest word that crosses one tile and touches no other. It needs no hints."""
import json
import sys
from typing import Any, Iterator

messages = map(json.loads, sys.stdin)


def ask(**request: Any) -> Any:
    print(json.dumps(request), flush=True)
    return next(message for message in messages if "ok" in message)


def plays(board: list[str], rack: str) -> Iterator[tuple[str, str]]:
    for across, rows in (True, board), (False, list(map("".join, zip(*board)))):
        tiles = {(y, x): tile.upper() for y, row in enumerate(rows)
                 for x, tile in enumerate(row) if tile != "."}
        for (y, x), tile in (tiles or {(len(rows) // 2,) * 2: ""}).items():
            for word in ask(cmd="anagram", letters=rack + tile, partial=True).get("words", []):
                start, end = x - word.find(tile), x - word.find(tile) + len(word)
                near = [(y, start - 1), (y, end)] + [
                    (y + dy, at) for at in range(start, end) for dy in (-1, 0, 1) if at != x]
                if tile in word and start >= 0 and end <= len(rows) and not tiles.keys() & near:
                    at = f"{y + 1}{chr(65 + start)}" if across else f"{chr(65 + y)}{start + 1}"
                    yield at, word


for state in (message["state"] for message in messages if message.get("event") == "turn"):
    is_over = state["challengeable"] and state["challengeable"]["went_out"]
    found = [] if is_over else list(plays(state["board"], state["rack"].replace("?", "")))
    if found:
        at, word = max(found, key=lambda play: len(play[1]))
        ask(cmd="play", at=at, word=word)
    else:
        ask(cmd="exchange", tiles=state["rack"]) if state["bag"] >= 7 else ask(cmd="pass")
