"""A player of monsters who keeps going through any fault of a cluster."""

import contextlib
import itertools

from harness import Client, wait_for


class Entrant:
    """Moves only when prompted, and goes to the next node when its own hangs up."""

    between_tries = 0.01

    def __init__(self, name, nodes):
        self.name = name
        self.nodes = itertools.cycle(nodes)
        self.client = None
        self.token = None
        self.acknowledged = set()
        self.last_seqs = {}
        self.done = False

    def connect(self):
        self.client = Client(next(self.nodes).port)
        self.last_seqs = {}
        if self.token and not self.client.ask("hello", token=self.token)["ok"]:
            raise ConnectionError("that node is not ready")

    def hang_up(self):
        if self.client:
            self.client.close()
        self.client = None

    def insist(self, cmd, **fields):
        def attempt():
            try:
                if not self.client:
                    self.connect()
                reply = self.client.ask(cmd, **fields)
                return reply.get("error", {}).get("code") != "unavailable" and reply
            except ConnectionError:
                self.hang_up()

        return wait_for(attempt, pause=self.between_tries)

    def next_event(self):
        while True:
            try:
                if not self.client:
                    self.insist("ping")
                return self.client.events.popleft() if self.client.events else self.client.read()
            except ConnectionError:
                self.hang_up()
                if self.done:
                    return None

    def play(self):
        while event := self.next_event():
            self.hear(event)

    def hear(self, event):
        if "seq" in event:
            expected = self.last_seqs.get(event["session"], event["seq"] - 1) + 1
            assert event["seq"] == expected, f"{self.name} expected seq {expected}: {event}"
            self.last_seqs[event["session"]] = expected
        elif event.get("event") == "turn":
            self.move(event["session"], event["turn"])

    def finish(self):
        self.done = True
        with contextlib.suppress(AttributeError, OSError):
            self.client.send("quit")

    def move(self, session, turn):
        name = f"m{turn}"
        reply = self.insist("place", session=session, turn=turn, name=name)
        if not reply["ok"]:
            name = None
            reply = self.insist("pass", session=session, turn=turn)
        assert reply["ok"], f"{self.name} could not move: {reply}"
        self.acknowledged.add((session, turn, self.name, name, reply.get("spot")))
