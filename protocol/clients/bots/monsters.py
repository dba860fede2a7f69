"""Makes the attack that kills most of the others' monsters, or else places one at random."""
import json
import sys
from typing import Any


def victims(state: Any, attacker: Any) -> int:
    return sum(abs(other["y"] - attacker["y"]) + abs(other["x"] - attacker["x"]) == 1
               for other in state["monsters"] if other["seat"] != state["seat"])


def choose(state: Any) -> dict[str, str]:
    own = [monster for monster in state["monsters"] if monster["seat"] == state["seat"]]
    best = max(own, key=lambda monster: victims(state, monster), default=None)
    if best and victims(state, best) > 0:
        return {"cmd": "attack", "name": best["name"]}
    if state["players"][state["seat"]]["reserve"] > 0 and state["free"] > 0:
        return {"cmd": "place"}
    return {"cmd": "pass"}


for message in map(json.loads, sys.stdin):
    if message.get("event") == "turn":
        print(json.dumps(choose(message["state"])), flush=True)
