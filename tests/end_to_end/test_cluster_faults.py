"""One fault at a time: a lost message, a lost node, and a service that is down."""

import signal
import time

from cluster import ClusterTest, await_calm, fetch, metric
from harness import wait_for
from services import Nats

LONG_GRACE = ["--grace-seconds", 600]


def code_of(reply):
    return reply.get("error", {}).get("code")


class LostMessages(ClusterTest):
    def setUp(self):
        super().setUp()
        self.home, self.away = self.start_nodes(2, lossy=True)
        self.session, self.first, self.second = self.two_player_game(self.home, self.away)

    def tearDown(self):
        self.assertTrue(self.home.bus.lost + self.away.bus.lost)

    def test_the_last_message_before_a_turn(self):
        self.away.bus.lose_next("news")
        self.first.must("place", name="Adam")
        self.assertEqual(self.second.read()["name"], "Adam")
        self.assertEqual(self.second.read()["event"], "turn")

    def test_that_message_and_then_the_prompt_that_is_asked_for(self):
        self.away.bus.loses = lambda message: b"prompt" in message and len(self.away.bus.lost) < 3
        self.first.must("place")
        self.assertEqual(self.second.event("turn")["turn"], 2)

    def test_the_last_message_of_a_game(self):
        self.away.bus.lose_next("news")
        self.first.must("resign")
        self.assertEqual([self.second.read()["event"] for _ in range(2)], ["resigned", "ended"])

    def test_a_message_between_two_others(self):
        grid = self.first.must("create", game="monsters")["session"]
        seq = self.second.must("watch", session=grid)["state"]["seq"]
        self.away.bus.lose_next("news", "Eve")
        for name in "Adam", "Eve", "Cain":
            self.first.must("place", name=name)
        self.assertEqual([self.second.read()["seq"] - seq for _ in range(3)], [1, 2, 3])

    def move_second_once(self):
        self.first.must("place")
        self.second.event("turn")
        self.second.send("place", name="Eve")
        self.assertEqual(self.second.read().get("ok"), True)
        self.assertEqual(self.second.read()["name"], "Eve")
        self.assertEqual(self.second.must("state")["state"]["turn"], 3)
        self.assertFalse(self.second.events)

    def test_a_request(self):
        self.home.bus.lose_next("errand")
        self.move_second_once()

    def test_every_reply_to_a_move(self):
        self.away.bus.loses = lambda message: b"answer" in message and b'"Eve"' in message and (
            b"monsters" not in message)
        self.move_second_once()


class LostNodes(ClusterTest):
    def test_a_killed_owners_game_goes_on_with_no_time_charged(self):
        owner, other = self.start_nodes(2, *LONG_GRACE)
        session, first, second = self.two_player_game(owner, other, total_seconds=600)
        first.must("place", name="Adam")
        second.event("turn")
        owner.kill()
        self.assertTrue(second.ask("place", name="Eve")["ok"])
        self.assertEqual(second.event("placed")["charged_ms"], 0)

        returner = self.visit(other)
        self.assertEqual(returner.must("hello", token=first.token)["sessions"], [session])
        self.assertEqual(returner.event("turn")["turn"], 3)

    def test_a_killed_owner_is_missed_though_the_stores_clock_is_set_back(self):
        owner, other = self.start_nodes(2)
        _, _, second = self.two_player_game(owner, other)
        owner.kill()
        self.postgres.query(self.store, "UPDATE nodes SET (renewed, in_touch) = "
                                        "(now() + interval '1 day', now() + interval '1 day')")
        wait_for(lambda: second.ask("resign")["ok"])

    def test_a_paused_owner_acknowledges_nothing_and_then_serves_again(self):
        owner, other = self.start_nodes(2)
        stale, current = self.visit(owner), self.visit(other)
        grid = stale.must("create", game="monsters")["session"]
        current.must("join", session=grid)
        stale.event("started")
        stale.event("joined")
        owner.process.send_signal(signal.SIGSTOP)
        self.addCleanup(owner.process.send_signal, signal.SIGCONT)
        stale.send("place", name="Stale", y=1, x=1)
        wait_for(lambda: metric(other, "adoptions_total"))
        current.must("place", name="Fresh", y=1, x=1)
        owner.process.send_signal(signal.SIGCONT)

        self.assertIn(code_of(stale.reply()), ("unavailable", "spot_taken"))
        self.assertEqual(stale.event("placed")["name"], "Fresh")
        wait_for(lambda: stale.ask("place", name="Back")["ok"])
        self.assertEqual([event["name"] for event in current.history(grid)
                          if event["event"] == "placed"], ["Fresh", "Back"])

    def test_a_rolling_restart_forfeits_no_game(self):
        nodes = self.start_nodes(2, *LONG_GRACE)
        session, first, _ = self.two_player_game(*nodes, move_seconds=600)
        for node in nodes:
            node.stop()
            self.assertEqual(self.postgres.query(self.store, "SELECT count(*) FROM nodes"), "1")
            node.start()
            await_calm(nodes)
        returner = self.visit(nodes[1])
        returner.must("hello", token=first.token)
        returner.must("place", session=session, turn=1)
        self.assertEqual(returner.event("placed")["charged_ms"], 0)

    def test_a_game_that_cannot_be_read_stops_no_other(self):
        owner, other = self.start_nodes(2)
        damaged, _, _ = self.two_player_game(owner, other)
        _, _, second = self.two_player_game(owner, other)
        self.postgres.query(self.store,
                            f"UPDATE sessions SET record = '{{}}' WHERE id = '{damaged}'")
        owner.stop()
        second.must("state")
        self.assertIn("cannot take over", other.log.read_text())
        # After an outage the node reads all its games again.
        self.postgres.stop()
        try:
            wait_for(lambda: fetch(other, "/readyz")[0] == 503)
        finally:
            self.postgres.start()
        wait_for(lambda: fetch(other, "/readyz")[0] == 200)
        wait_for(lambda: second.ask("resign")["ok"])

    def test_a_node_without_the_bus_gives_its_games_to_the_others(self):
        owner, other = self.start_nodes(2, lossy=True)
        _, first, second = self.two_player_game(owner, other)
        owner.bus.cut()
        wait_for(lambda: metric(other, "adoptions_total"))
        self.assertEqual(code_of(first.ask("place")), "unavailable")
        second.must("resign")
        self.assertEqual(first.event("ended")["winners"], [0])


class ServicesDown(ClusterTest):
    def sit_out(self, service, cause):
        nodes = self.start_nodes(2, *LONG_GRACE)
        session, first, second = self.two_player_game(*nodes, move_seconds=4)
        service.stop()
        try:
            wait_for(lambda: [fetch(node, "/readyz") for node in nodes] == [(503, cause)] * 2)
            self.assertEqual(code_of(second.ask("resign")), "unavailable")
            wait_for(lambda: not any(metric(node, "clocks_running") for node in nodes))
            time.sleep(4.5)
        finally:
            service.start()
        await_calm(nodes)
        self.assertEqual([fetch(node, "/readyz")[0] for node in nodes], [200, 200])
        first.must("place", session=session, turn=1)
        self.assertEqual(second.event("placed")["charged_ms"], 0)
        self.assertEqual(second.event("turn")["turn"], 2)

    def test_nodes_on_separate_buses_say_so_and_stop_the_clocks(self):
        nodes = self.start_nodes(2)
        separate = Nats()
        self.addCleanup(separate.close)
        stray = self.start_node(url=separate.url)
        for node in *nodes, stray:
            wait_for(lambda: fetch(node, "/readyz")[1] == "Another node is not heard on the bus.\n")
            self.assertEqual(metric(node, "clocks_running"), 0)
            self.assertIn("the same NATS server", node.log.read_text())
        stray.stop()
        await_calm(nodes)
        self.assertEqual([fetch(node, "/readyz")[0] for node in nodes], [200, 200])

    def test_postgres(self):
        self.sit_out(self.postgres, "The store takes no writes.\n")

    def test_nats(self):
        self.sit_out(self.nats, "The bus cannot be reached.\n")
