"""What the soak's users do, and all that they were told had been done."""

import base64
import collections
import contextlib
import random
import secrets
import threading
import time

from arena_bots import LEFTMOST
from entrant import Entrant
from harness import wait_for

PLAYERS = 12
SECONDS_TO_THINK = 0.35
# No clock runs out unless a prompt is lost.
RATED = {"reserve": 3, "move_seconds": 600}
CASUAL = {"mode": "turns", "reserve": 8, "move_seconds": 600}
CASUAL_GAMES_AT_ONCE = 12
SECONDS_TO_PLAY_OUT = 900


class Caller(Entrant):
    between_tries = 0.2

    def must(self, cmd, **fields):
        reply = self.insist(cmd, **fields)
        assert reply["ok"], f"{self.name}: {cmd} {fields} got {reply}"
        return reply

    def once(self, cmd, **fields):
        return self.must(cmd, key=secrets.token_hex(), **fields)

    def register(self):
        self.token = self.once("register", name=self.name)["token"]
        return self


class Player(Caller):
    """Also has a seek, or the game that came of it, until the run is ending."""

    def __init__(self, name, nodes, ending):
        super().__init__(name, nodes)
        self.ending = ending
        self.seeking_on = self.matched = None

    def next_event(self):
        while self.seeking_on is not self.client and not self.ending.is_set():
            self.must("seek", game="monsters", options=RATED)
            self.seeking_on, self.matched = self.client, None
        return super().next_event()

    def hear(self, event):
        kind = event.get("event")
        if kind == "matched":
            self.matched = event["session"]
        elif kind == "ended" and event["session"] == self.matched:
            self.seeking_on = None
        elif kind == "turn" and not self.ending.is_set():
            time.sleep(SECONDS_TO_THINK)
        super().hear(event)

    def play(self):
        try:
            super().play()
        except TimeoutError:
            # By then it may have nothing left to do, and the audit would find a game left over.
            if not self.ending.is_set():
                raise


class Traffic:
    def __init__(self, nodes, seed):
        self.nodes = nodes
        self.ending = threading.Event()
        self.failures = []
        self.players = [Player(f"player{number}", nodes[number % 3:] + nodes[:number % 3],
                               self.ending).register() for number in range(PLAYERS)]
        self.casual_games = []
        self.tournaments = []
        self.arena = None
        self.arena_games = 0
        self.playing = [self.spawn(player.play) for player in self.players]
        self.hosting = [self.spawn(host, random.Random(f"{seed} {host.__name__}"))
                        for host in (self.host_games, self.host_tournaments, self.host_arena)]

    def spawn(self, job, *arguments):
        def run():
            try:
                job(*arguments)
            except Exception as failure:
                self.failures.append(failure)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def check(self):
        if self.failures:
            raise self.failures[0]

    def moves(self):
        return sum(len(player.acknowledged) for player in self.players)

    @contextlib.contextmanager
    def visit(self, chance, player=None):
        """Another connection of the player's, to any node."""
        caller = Caller(player.name if player else "a visitor", chance.sample(self.nodes, 3))
        caller.token = player and player.token
        try:
            yield caller
        finally:
            caller.hang_up()

    def await_reply(self, chance, is_awaited, cmd, **fields):
        with self.visit(chance) as visitor:
            wait_for(lambda: is_awaited(visitor.must(cmd, **fields)), SECONDS_TO_PLAY_OUT, pause=2)

    def host_games(self, chance):
        live = collections.deque()
        while not self.ending.wait(1):
            host, guest = chance.sample(self.players, 2)
            with self.visit(chance, host) as caller:
                live.append(caller.once("create", game="monsters", seats=["me", "open"],
                                        options=CASUAL)["session"])
            self.casual_games.append(live[-1])
            with self.visit(chance, guest) as caller:
                caller.once("join", session=live[-1])
            if len(live) >= CASUAL_GAMES_AT_ONCE:
                self.await_reply(chance, lambda reply: reply["state"]["status"] == "ended",
                                 "state", session=live.popleft())

    def host_tournaments(self, chance):
        while not self.ending.wait(1):
            entrants = chance.sample(self.players, chance.randint(4, 6))
            with self.visit(chance, entrants[0]) as caller:
                tournament = caller.once(
                    "organise", game="monsters", options=RATED, bots=["greedy"],
                    size=len(entrants) + 1, format=chance.choice(["round_robin", "swiss"]),
                )["tournament"]
            self.tournaments.append(tournament)
            for entrant in entrants:
                with self.visit(chance, entrant) as caller:
                    caller.once("enter", tournament=tournament)
            self.await_reply(chance, lambda reply: reply["status"] == "ended", "standings",
                             tournament=tournament)

    def host_arena(self, chance):
        """Plans a few more games at a time, or the worker would take a whole core."""
        organiser = Caller("organiser", self.nodes).register()
        self.arena_games = 4
        self.arena = organiser.once("arena_create", game="connect4", start_seconds=60,
                                    games=self.arena_games)["arena"]
        organiser.once("submit", arena=self.arena, bot="random")
        organiser.once("submit", arena=self.arena, file="bot.py",
                       data=base64.b64encode(LEFTMOST.encode()).decode())
        while True:
            self.await_reply(chance, lambda reply: reply["games"] >= self.arena_games, "arena",
                             arena=self.arena)
            if self.ending.wait(5):
                return organiser.hang_up()
            self.arena_games += 4
            organiser.once("arena_plan", arena=self.arena, games=self.arena_games)

    def finish(self, installation):
        def all_over():
            self.check()
            return (not any(thread.is_alive() for thread in self.hosting) and installation.query(
                "SELECT (SELECT count(*) FROM leases) = 0 AND (SELECT count(*) FROM seeks) < 2"
            ) == "t")

        self.ending.set()
        # Twice, since a last seek may have been on its way.
        wait_for(lambda: all_over() and not time.sleep(3) and all_over(), SECONDS_TO_PLAY_OUT,
                 pause=1)
        for player, thread in zip(self.players, self.playing):
            wait_for(lambda: player.finish() or thread.join(1) or not thread.is_alive())
        self.check()
