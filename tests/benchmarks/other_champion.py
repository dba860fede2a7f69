#!/usr/bin/env python3
"""A program for `gridhall match` that plays as a built-in Scrabble bot of another copy of gridhall.

It starts that copy as a server on loopback, and sets each turn up there. For games of two with
English tiles. Usage: other_champion.py PATH/TO/GRIDHALL BOT. See docs/champion.md.
"""

import json
import re
import socket
import subprocess
import sys
from typing import Any

Message = dict[str, Any]


class Seat:
    def __init__(self, port: int) -> None:
        self.stream = socket.create_connection(("127.0.0.1", port)).makefile("rw")

    def ask(self, **request: Any) -> Message:
        print(json.dumps(request), file=self.stream, flush=True)
        for line in self.stream:
            message: Message = json.loads(line)
            if "ok" in message:
                if not message["ok"]:
                    sys.exit(f"the other program refused {request}: {message['error']['message']}")
                return message
        sys.exit("the other program has stopped")


def position_before(play: Message, state: Message) -> str:
    """As CGP, so that the bot can see the last play made, and draw its conclusions."""
    rows = [list(row) for row in state["board"]]
    row = int(re.sub(r"\D", "", play["at"])) - 1
    column = ord(re.sub(r"\d", "", play["at"])) - ord("A")
    across = play["at"][0].isdigit()
    for step, letter in enumerate(play["word"]):
        if letter != ".":
            rows[row + step * (not across)][column + step * across] = "."
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(map("".join, rows)))
    used = re.sub("[a-z]", "?", play["word"].replace(".", ""))
    mine, theirs = map(int, state["cgp"].split()[2].split("/"))
    return f"{board} {used}/{state['rack']} {theirs - play['score']}/{mine} 0"


def choose(seats: list[Seat], bot: str, state: Message, last_play: Message | None) -> Message:
    position = position_before(last_play, state) if last_play else state["cgp"]
    session = seats[0].ask(cmd="create", game="scrabble", seats=["me", "open"],
                           options={"position": position})["session"]
    seats[1].ask(cmd="join", session=session)
    if last_play:
        seats[0].ask(cmd="play", session=session, at=last_play["at"], word=last_play["word"])
    mover = seats[1 if last_play else 0]
    seen = mover.ask(cmd="state", session=session)["state"]
    if seen["cgp"].split()[:4] != state["cgp"].split()[:4]:
        sys.exit(f"the other program set up {seen['cgp']} for {state['cgp']}")
    reply = mover.ask(cmd="play", session=session, bot=bot)
    if mover.ask(cmd="state", session=session)["state"]["status"] != "ended":
        mover.ask(cmd="resign", session=session)
    if "word" in reply:
        return {"cmd": "play", "at": reply["at"], "word": reply["word"]}
    # Only the record of an ended game tells which tiles were exchanged.
    record = mover.ask(cmd="export", session=session)
    for event in record["record"]["events"]:
        if event["event"] == "exchanged":
            return {"cmd": "exchange", "tiles": event["tiles"]}
    return {"cmd": "pass"}


def relay(port: int, bot: str) -> None:
    seats = [Seat(port), Seat(port)]
    last_play = None
    for line in sys.stdin:
        message = json.loads(line)
        event = message.get("event")
        if event in ("played", "exchanged", "passed", "ended"):
            last_play = message if event == "played" else None
        elif event == "turn":
            state = message["state"]
            move = choose(seats, bot, state, last_play if state["bag"] > 0 else None)
            print(json.dumps(move), flush=True)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    command = [sys.argv[1], "serve", "--memory", "--port=0", "--http-port=0", "--bot-threads=1",
               "--log-level=error", "--retention-seconds=60"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            listening = re.search(r":(\d+)$", server.stdout.readline())
            if not listening:
                sys.exit(f"{sys.argv[1]} did not start")
            relay(int(listening[1]), sys.argv[2])
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
