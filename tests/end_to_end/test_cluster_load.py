"""Three nodes play 210 games at once, and a tournament of as many, while each part fails."""

import collections
import concurrent.futures
import itertools
import os
import random
import signal
import sys
import time

from cluster import ClusterTest, await_calm
from entrant import Entrant
from harness import wait_for

ENTRANTS = 21
GAMES_EACH = 10
# The share of messages that the bus loses. CLUSTER_SEED picks another run.
LOSS = 0.002
SEED = int(os.environ.get("CLUSTER_SEED", 1))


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

    def arrange_games(self, entrants):
        """Each against the next, who is on another node."""
        sessions = []
        for host, guest in zip(entrants * GAMES_EACH, itertools.cycle(entrants[1:] + entrants[:1])):
            sessions.append(host.insist("create", game="monsters", seats=["me", "open"], options={
                "mode": "turns", "reserve": 8, "move_seconds": 600})["session"])
            self.assertTrue(guest.insist("join", session=sessions[-1])["ok"])
        return sessions

    def arrange_tournament(self, entrants):
        tournament = entrants[0].insist("organise", game="monsters", size=ENTRANTS, options={
            "reserve": 2, "move_seconds": 600})["tournament"]
        for entrant in entrants:
            self.assertTrue(entrant.insist("enter", tournament=tournament)["ok"])
        return tournament

    def test_every_move_counts_once_and_every_game_ends(self):
        nodes = self.start_nodes(3, "--grace-seconds", 600, lossy=True)
        entrants = [Entrant(f"player{number}", nodes[number % 3:] + nodes[:number % 3])
                    for number in range(ENTRANTS)]
        for entrant in entrants:
            entrant.token = entrant.insist("register", name=entrant.name)["token"]
        casual = self.arrange_games(entrants)
        tournament = self.arrange_tournament(entrants)
        chance = random.Random(SEED)
        for node in nodes:
            node.bus.loses = lambda message: chance.random() < LOSS

        def moves():
            for job in jobs:
                if job.done():
                    job.result()
            return sum(len(entrant.acknowledged) for entrant in entrants)

        def all_over():
            return (auditor.must("standings", tournament=tournament)["status"] == "ended"
                    and not auditor.must("list", status="playing", limit=1)["sessions"])

        with concurrent.futures.ThreadPoolExecutor(ENTRANTS) as pool:
            jobs = [pool.submit(entrant.play) for entrant in entrants]
            try:
                for fault in self.faults(nodes):
                    goal = moves() + chance.randrange(50, 200)
                    wait_for(lambda: moves() >= goal)
                    fault()
                    await_calm(nodes)
                auditor = self.visit(nodes[0])
                while not all_over():
                    before = moves()
                    wait_for(lambda: time.sleep(0.2) or moves() > before or all_over())
            finally:
                for entrant in entrants:
                    entrant.finish()
        print(f"{moves()} moves, {sum(len(node.bus.lost) for node in nodes)} messages lost",
              file=sys.stderr)
        for node in nodes:
            node.bus.loses = lambda message: False
        self.audit(auditor, casual, tournament, entrants)

    def audit(self, auditor, casual, tournament, entrants):
        rated = [pairing["session"]
                 for pairing in auditor.must("pairings", tournament=tournament)["pairings"]
                 if "session" in pairing]
        self.assertEqual(len(set(rated)), ENTRANTS * (ENTRANTS - 1) // 2)
        stored = []
        tallies = collections.defaultdict(collections.Counter)
        for session in casual + rated:
            *events, ended = auditor.history(session)
            self.assertEqual(ended["reason"], "all_passed")
            stored += [(session, event["turn"], event["player"], event.get("name"),
                        event.get("spot")) for event in events if "turn" in event]
            for seat, name in enumerate(ended["names"] if session in rated else []):
                tallies[name]["losses" if seat not in ended["winners"] else
                              "draws" if len(ended["winners"]) > 1 else "wins"] += 1
        self.assertCountEqual(stored, [move for each in entrants for move in each.acknowledged])

        standings = auditor.must("standings", tournament=tournament)["standings"]
        leaders = auditor.must("leaderboard", game="monsters", options={"reserve": 2})["players"]
        for table in standings, leaders:
            self.assertEqual({line["name"]: +collections.Counter(
                {kind: line[kind] for kind in ("wins", "draws", "losses")}) for line in table},
                tallies)
