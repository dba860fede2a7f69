"""Clients on different nodes of a sound cluster."""

import concurrent.futures
import json
import secrets
import socket

from cluster import ADMIN_TOKEN, ClusterTest, metric
from harness import PATIENCE, run, wait_for

SHORT_GAME = {"reserve": 2, "move_seconds": 600}


def play_on(client, until):
    """Answers each prompt, and returns every event up to the one named."""
    events = []
    while not events or events[-1]["event"] != until:
        events.append(client.events.popleft() if client.events else client.read())
        if events[-1]["event"] == "turn":
            place = {"session": events[-1]["session"], "turn": events[-1]["turn"]}
            if not client.ask("place", **place)["ok"]:
                client.must("pass", **place)
    return events


def all_play_on(clients, until):
    with concurrent.futures.ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(lambda client: play_on(client, until), clients))


def numbered(events):
    return [event for event in events if "seq" in event]


class Sessions(ClusterTest):
    max_payload = 4096

    def test_players_and_a_watcher_on_three_nodes_get_the_same_game(self):
        nodes = self.start_nodes(3)
        first, second, watcher = map(self.visit, nodes)
        session = first.must("create", game="monsters", seats=["me", "open"],
                             options={"mode": "turns", **SHORT_GAME})["session"]
        self.assertEqual([each["session"] for each in second.must("list")["sessions"]], [session])
        watcher.must("watch", session=session, since=0)
        self.assertEqual(second.must("join", session=session, id="mine")["id"], "mine")
        self.assertFalse(second.events)

        seen = [*map(numbered, all_play_on([first, second, watcher], "ended"))]
        history = list(second.history(session))
        self.assertEqual(seen, [history, history[1:], history])
        self.assertEqual(second.must("state")["state"]["status"], "ended")

    def test_a_rack_is_shown_only_to_its_player_on_whichever_node(self):
        home, away = self.start_nodes(2)
        created = self.visit(home).must("create", game="scrabble", options={"private": True})
        session = created["session"]
        stranger, returner = self.visit(away), self.visit(away)
        self.assertEqual(stranger.ask("watch", session=session)["error"]["code"], "forbidden")
        stranger.must("watch", session=session, code=created["code"])
        self.assertIsNone(stranger.must("state")["state"]["rack"])

        self.assertEqual(returner.must("hello", token=created["token"])["sessions"], [session])
        self.assertEqual(returner.event("turn")["state"]["rack"], created["state"]["rack"])
        returner.must("analyze", work=1)
        self.assertFalse(returner.event("analyzed")["cancelled"])
        self.assertEqual(returner.ask("create", **{"from": session})["error"]["code"], "forbidden")
        returner.must("pass", turn=1)
        self.assertTrue(returner.must("pass", turn=1)["duplicate"])

    def test_a_player_hears_of_a_game_begun_on_another_connection(self):
        first, second = map(self.visit, self.start_nodes(2))
        second.must("hello", token=first.must("hello")["token"])
        session = first.must("create", game="scrabble")["session"]
        self.assertEqual(second.event("joined")["seq"], 1)
        self.assertEqual(second.event("turn")["session"], session)
        second.must("create", game="scrabble")
        self.assertIn("several", second.ask("pass", turn=1)["error"]["message"])

    def test_typed_commands_draw_another_nodes_grid(self):
        home, away = self.start_nodes(2)
        session = self.visit(home).must("create", game="monsters")["session"]
        with socket.create_connection(("127.0.0.1", away.port), PATIENCE) as typist:
            typist.sendall(f"join {session}\nplace Adam\n".encode())
            with typist.makefile() as lines:
                self.assertTrue(any("[A]" in line for line in lines))

    def test_pipelined_requests_and_a_reply_longer_than_the_bus_allows(self):
        owner, guest = map(self.visit, self.start_nodes(2))
        session = owner.must("create", game="monsters", options={"width": 40, "height": 40})
        guest.send("join", session=session["session"])
        for number in range(200):
            guest.send("place", id=number)
        guest.reply()
        self.assertEqual([guest.reply()["id"] for _ in range(200)], list(range(200)))
        state = guest.must("state")["state"]
        self.assertGreater(len(json.dumps(state)), 2 * self.max_payload)
        self.assertEqual(len(state["monsters"]), 200)

        guest.must("leave")
        guest.event("placed")
        owner.must("place", name="Late")
        guest.must("state")
        self.assertNotIn("Late", [event.get("name") for event in guest.events])

    def test_an_odd_id_is_only_an_unknown_one(self):
        client = self.visit(self.start_nodes(1)[0])
        for odd in "a\0b", "*", "a b\r\nPUB", ">":
            self.assertEqual(client.ask("watch", session=odd)["error"]["code"], "no_session")
            self.assertEqual(client.ask("enter", tournament=odd)["error"]["code"], "no_tournament")

    def test_a_clock_runs_out_for_a_player_on_another_node(self):
        _, first, second = self.two_player_game(*self.start_nodes(2), move_seconds=0.2)
        self.assertEqual(first.event("ended")["reason"], "timeout")
        self.assertEqual(second.event("ended")["winners"], [1])


class Players(ClusterTest):
    def race(self, nodes, cmd, **fields):
        """Sends the same request to each node at once, and again while it is unavailable."""
        clients = [self.visit(node) for node in nodes]
        for client in clients:
            client.send(cmd, **fields)
        replies = []
        for client in clients:
            reply = client.reply()
            while reply.get("error", {}).get("code") == "unavailable":
                reply = client.ask(cmd, **fields)
            replies.append(reply)
        return replies

    def test_a_name_or_a_key_sent_to_every_node_counts_once(self):
        nodes = self.start_nodes(3)
        for number in range(10):
            replies = self.race(nodes, "register", name=f"Ada{number}")
            self.assertEqual(sorted(reply.get("error", {}).get("code", "") for reply in replies),
                             ["", "name_taken", "name_taken"])
            replies = self.race(nodes, "create", game="monsters", key=secrets.token_hex())
            self.assertEqual(len({(reply["session"], reply["token"]) for reply in replies}), 1)
            replies = self.race(nodes, "join", session=replies[0]["session"],
                                key=secrets.token_hex())
            self.assertEqual({reply["seat"] for reply in replies}, {1})
        self.assertEqual([metric(node, "commit_failures_total") for node in nodes], [0, 0, 0])

    def test_a_new_token_signs_out_the_old_one_everywhere(self):
        here, there = map(self.visit, self.start_nodes(2))
        old = here.must("register", name="Ada")["token"]
        there.must("hello", token=old)
        new = here.must("new_token")["token"]
        there.event("signed_out")
        self.assertEqual(there.ask("hello", token=old)["error"]["code"], "bad_token")
        self.assertEqual(there.must("hello", token=new)["name"], "Ada")

    def test_an_operator_sees_and_bans_a_player_of_another_node(self):
        nodes = self.start_nodes(3)
        session, first, second = self.two_player_game(*nodes[:2])
        second.must("hello", name="Mallory")
        operator = self.visit(nodes[2])
        listed = operator.must("admin_list", what="sessions", admin_token=ADMIN_TOKEN)
        self.assertEqual([each["session"] for each in listed["sessions"]], [session])
        wait_for(lambda: ("Mallory", 1) in [(player["name"], player["sessions"])
                                            for player in operator.must("admin_list")["players"]])
        operator.must("admin_ban", player="mallory")
        second.event("signed_out")
        self.assertEqual(first.event("ended")["winners"], [0])
        self.assertEqual(second.ask("hello", token=second.token)["error"]["code"], "forbidden")

        grid = first.must("create", game="monsters")["session"]
        operator.must("admin_end", session=grid)
        self.assertEqual(first.event("ended")["reason"], "cancelled")


class Contests(ClusterTest):
    def registered(self, nodes):
        clients = [self.visit(node) for node in nodes]
        for number, client in enumerate(clients):
            client.token = client.must("register", name=f"player{number}")["token"]
        return clients

    def test_seekers_on_different_nodes_play_rated_games_again_and_again(self):
        clients = self.registered(self.start_nodes(2))
        for client in clients:
            client.must("seek", game="monsters", options=SHORT_GAME, keep=True)
        for _ in range(2):
            for events in all_play_on(clients, "ended"):
                self.assertEqual(events[0]["event"], "matched")
                self.assertEqual([event["seq"] for event in numbered(events)],
                                 list(range(1, events[-1]["seq"] + 1)))
        self.assertEqual(len(clients[0].must("player", name="player1")["games"]), 2)

    def test_a_cancelled_seek_is_matched_with_nobody(self):
        nodes = self.start_nodes(2)
        gone, first, second = self.registered([nodes[0], nodes[1], nodes[0]])
        gone.must("seek", game="monsters")
        wait_for(lambda: self.postgres.query(self.store, "SELECT count(*) FROM seeks") == "1")
        self.assertEqual(gone.must("unseek")["cancelled"], 1)
        for client in first, second:
            client.must("seek", game="monsters")
        self.assertEqual(first.event("matched")["session"], second.event("matched")["session"])

    def test_a_tournament_takes_entrants_from_every_node(self):
        nodes = self.start_nodes(3)
        clients = self.registered(nodes)
        tournament = clients[0].must("organise", game="monsters", options=SHORT_GAME, size=4,
                                     bots=["greedy"])["tournament"]
        clients[1].must("enter", tournament=tournament)
        self.assertEqual(clients[1].event("entered")["name"], "player1")
        returner = self.visit(nodes[2])
        self.assertEqual(returner.must("hello", token=clients[1].token)["tournaments"],
                         [tournament])
        follower = self.visit(nodes[1])
        follower.must("standings", tournament=tournament, follow=True)
        for client in clients[0], clients[2]:
            client.must("enter", tournament=tournament)

        endings = [events[-1] for events in all_play_on([*clients, follower], "tournament_ended")]
        self.assertEqual(endings, endings[:1] * 4)
        games = len(follower.must("pairings")["pairings"])
        self.assertEqual(sum(line["points"] for line in endings[0]["standings"]), games)
        self.assertEqual(sum(line["forfeits"] for line in endings[0]["standings"]), 0)

    def test_bots_games_use_every_node(self):
        nodes = self.start_nodes(3)
        result = run("tournament", "run", *["greedy"] * 12, "--game", "monsters", "--json",
                     "--server", f"127.0.0.1:{nodes[0].port}", cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn(0, [metric(node, "adoptions_total") for node in nodes])

    def test_cancelling_a_tournament_stops_its_games_on_every_node(self):
        nodes = self.start_nodes(2)
        clients = self.registered(nodes * 4)
        tournament = clients[0].must("organise", game="monsters", size=8,
                                     options=SHORT_GAME)["tournament"]
        organiser = self.visit(nodes[1])
        organiser.must("hello", token=clients[0].token)
        for client in clients:
            client.must("enter", tournament=tournament)
        for client in clients:
            client.event("started")
        organiser.must("cancel", tournament=tournament)
        self.assertEqual({client.event("ended")["reason"] for client in clients}, {"cancelled"})


class Shares(ClusterTest):
    def test_limits_on_a_player_count_across_nodes(self):
        clients = [*map(self.visit, self.start_nodes(
            3, "--max-player-sessions", 4, "--max-player-cells", 1000, "--max-player-bot-games", 1,
            "--max-player-tournaments", 1))]
        token = clients[0].must("register", name="Ann")["token"]
        for client in clients[1:]:
            client.must("hello", token=token)
        for limit, request in [
                ("cells", dict(cmd="create", game="monsters", options={"width": 25, "height": 25})),
                ("bot-games", dict(cmd="create", game="scrabble", seats=["me", "bot:greedy"])),
                ("tournaments", dict(cmd="organise", game="monsters"))]:
            clients[0].must(**request)
            self.assertIn(f"max-player-{limit}", clients[1].ask(**request)["error"]["message"])
        for client in clients:
            client.send("create", game="monsters")
        self.assertCountEqual([client.reply()["ok"] for client in clients], [True, True, False])

    def test_a_new_node_takes_its_share_and_takeovers_are_logged(self):
        old, = self.start_nodes(1)
        games = [self.two_player_game(old, old, total_seconds=600) for _ in range(6)]
        new = self.start_node()
        wait_for(lambda: [metric(node, "sessions") for node in (old, new)] == [3, 3])
        self.assertIn("took over sessions as its share", new.log.read_text())
        for _, first, second in games:
            first.must("place")
            self.assertEqual(second.event("turn")["turn"], 2)
        new.stop()
        wait_for(lambda: "took over sessions that had lost their node" in old.log.read_text())
