"""Three nodes play out a tournament of 210 games while every part of the cluster fails in turn."""

import collections
import concurrent.futures
import itertools
import os
import random
import secrets
import signal
import sys

from cluster import ClusterTest, await_calm
from harness import Client, wait_for

ENTRANTS = 21
# The share of messages that the bus loses. CLUSTER_SEED picks another run.
LOSS = 0.002
SEED = int(os.environ.get("CLUSTER_SEED", 1))


class Entrant:
    """Moves only when prompted, and goes to the next node when its own hangs up."""

    def __init__(self, name, nodes):
        self.name = name
        self.nodes = itertools.cycle(nodes)
        self.client = None
        self.token = None
        self.acknowledged = set()
        self.last_seqs = {}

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

        return wait_for(attempt)

    def next_event(self):
        while True:
            if not self.client:
                self.insist("ping")
            try:
                return self.client.events.popleft() if self.client.events else self.client.read()
            except ConnectionError:
                self.hang_up()

    def play(self):
        """Until the tournament is over."""
        while (event := self.next_event())["event"] != "tournament_ended":
            if "seq" in event:
                expected = self.last_seqs.get(event["session"], event["seq"] - 1) + 1
                assert event["seq"] == expected, f"{self.name} expected seq {expected}: {event}"
                self.last_seqs[event["session"]] = expected
            elif event["event"] == "turn":
                self.move(event["session"], event["turn"])
        self.hang_up()

    def move(self, session, turn):
        name = f"m{turn}"
        reply = self.insist("place", session=session, turn=turn, name=name)
        if not reply["ok"]:
            reply = self.insist("attack", session=session, turn=turn, name=(name := f"m{turn - 6}"))
        if not reply["ok"]:
            name = None
            reply = self.insist("pass", session=session, turn=turn)
        assert reply["ok"], f"{self.name} could not move: {reply}"
        self.acknowledged.add((session, turn, self.name, name, reply.get("spot")))


class Load(ClusterTest):
    def pause(self, node, others):
        node.process.send_signal(signal.SIGSTOP)
        try:
            await_calm(others)
        finally:
            node.process.send_signal(signal.SIGCONT)

    def faults(self, nodes):
        def kill(node):
            node.kill()
            await_calm([other for other in nodes if other is not node])
            node.start()

        return [lambda: kill(nodes[0]),
                lambda: self.pause(nodes[1], nodes[::2]),
                lambda: (self.postgres.stop(), self.postgres.start()),
                lambda: (self.nats.stop(), self.nats.start()),
                lambda: (nodes[2].stop(), nodes[2].start())]

    def test_every_move_counts_once_and_every_game_ends(self):
        nodes = self.start_nodes(3, "--grace-seconds", 600, lossy=True)
        entrants = [Entrant(f"player{number}", nodes[number % 3:] + nodes[:number % 3])
                    for number in range(ENTRANTS)]
        for entrant in entrants:
            entrant.token = entrant.insist("register", name=entrant.name,
                                           key=secrets.token_hex())["token"]
        tournament = entrants[0].insist("organise", game="monsters", size=ENTRANTS, options={
            "reserve": 3, "move_seconds": 600}, key=secrets.token_hex())["tournament"]
        chance = random.Random(SEED)
        for node in nodes:
            node.bus.loses = lambda message: chance.random() < LOSS
        for entrant in entrants:
            self.assertTrue(entrant.insist("enter", tournament=tournament)["ok"])

        def moves():
            return sum(len(entrant.acknowledged) for entrant in entrants)

        with concurrent.futures.ThreadPoolExecutor(ENTRANTS) as pool:
            jobs = [pool.submit(entrant.play) for entrant in entrants]
            for fault in self.faults(nodes):
                goal = moves() + chance.randrange(30, 90)
                wait_for(lambda: moves() >= goal or any(job.done() for job in jobs))
                fault()
                await_calm(nodes)
            for job in concurrent.futures.as_completed(jobs):
                job.result()

        self.audit(self.visit(nodes[0]), tournament, entrants)
        print(f"{moves()} moves, {sum(len(node.bus.lost) for node in nodes)} messages lost",
              file=sys.stderr)

    def audit(self, auditor, tournament, entrants):
        sessions = [pairing["session"]
                    for pairing in auditor.must("pairings", tournament=tournament)["pairings"]
                    if "session" in pairing]
        self.assertEqual(len(set(sessions)), ENTRANTS * (ENTRANTS - 1) // 2)
        self.assertEqual(auditor.must("list", status="playing")["sessions"], [])
        stored = []
        tallies = collections.defaultdict(collections.Counter)
        for session in sessions:
            *events, ended = auditor.history(session)
            self.assertEqual(ended["reason"], "all_passed")
            stored += [(session, event["turn"], event["player"], event.get("name"),
                        event.get("spot")) for event in events if "turn" in event]
            for seat, name in enumerate(ended["names"]):
                tallies[name]["losses" if seat not in ended["winners"] else
                              "draws" if len(ended["winners"]) > 1 else "wins"] += 1
        self.assertCountEqual(stored, [move for each in entrants for move in each.acknowledged])

        standings = auditor.must("standings", tournament=tournament)["standings"]
        for table in standings, auditor.must("leaderboard", game="monsters")["players"]:
            self.assertEqual({line["name"]: +collections.Counter(
                {kind: line[kind] for kind in ("wins", "draws", "losses")}) for line in table},
                tallies)
