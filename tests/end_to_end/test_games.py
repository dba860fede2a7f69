import json
import socket

from harness import ServerTest, run


class Games(ServerTest):
    def test_a_client_that_answers_turns_finishes_scrabble_and_its_records_check_out(self):
        self.serve(all_words=True)
        client = self.connect()
        client.must("create", game="scrabble", seats=["me", "bot:classic"])
        seed_hash = client.event("started")["seed_hash"]
        while (event := client.event("turn", "ended"))["event"] == "turn":
            plays = client.must("moves", top=1)["plays"]
            if not plays:
                client.must("pass")
                continue
            played = client.must("play", at=plays[0]["at"], word=plays[0]["word"])
            self.assertEqual(played["score"], plays[0]["score"])
            self.assertTrue(all(client.must("check", words=played["words"])["valid"]))

        verified = run("verify", "-", "--json", "--seed-hash", seed_hash,
                       input=json.dumps(client.must("export")))
        self.assertEqual(json.loads(verified.stdout)["scores"], event["scores"])
        replayed = run("replay", "-", "--json", input=client.must("export", format="gcg")["text"])
        replay = json.loads(replayed.stdout)
        self.assertEqual([player["score"] for player in replay["players"]], event["scores"])
        self.assertEqual(replay["board"], client.must("state")["state"]["board"])
        self.assertEqual(replay["mismatches"], [])

    def test_two_clients_share_a_grid(self):
        self.serve("--memory")
        ann, bob = self.connect(), self.connect()
        bob.must("join", session=ann.must("create", game="monsters")["session"])
        ann.must("place", name="Adam", y=2, x=2)
        bob.must("place", name="Eve", y=1, x=2)
        self.assertEqual(bob.ask("place", y=2, x=2)["error"]["code"], "spot_taken")
        self.assertEqual(ann.must("attack", name="Adam")["killed"], ["Eve"])
        self.assertEqual(bob.event("attacked")["score"], 1)
        self.assertEqual(bob.must("state")["state"]["free"], 8)
        self.assertFalse(self.data.exists())

    def test_four_bots_play_while_a_client_watches(self):
        self.serve()
        made = self.connect().must("create", game="scrabble", seats=["bot:greedy"] * 4)
        watcher = self.connect()
        watcher.must("watch", session=made["session"], since=0)
        events = [watcher.read()]
        while events[-1]["event"] != "ended":
            events.append(watcher.read())
        self.assertEqual([event["seq"] for event in events], list(range(1, len(events) + 1)))
        self.assertEqual(len(events[-1]["scores"]), 4)

    def test_a_piped_script_of_typed_commands_gets_all_its_text(self):
        self.serve()
        client = self.connect()
        position = "15/" * 14 + "15 FORAAAA/ 0/0 0"
        client.socket.sendall(
            f'create scrabble me open position="{position}"\r\nresign\r\n'
            f'create scrabble position="{position}"\r\nplay 8h for\r\nping'.encode())
        client.socket.shutdown(socket.SHUT_WR)
        text = client.lines.read().decode()
        self.assertIn("played FOR at 8H for 12 points", text)
        self.assertIn("pong\n", text)
