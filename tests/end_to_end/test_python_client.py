import json
import os
import socketserver
import subprocess
import sys
import threading

from harness import PATIENCE, ROOT, ServerTest, code_in, run

PACKAGE = ROOT / "protocol/clients/python"
sys.path.insert(0, str(PACKAGE))
import gridhall  # noqa: E402


class FailingServer(socketserver.TCPServer):
    """Answers only these commands, and hangs up at any other, as a proxy with no server does."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.server.connections += 1
            for line in self.rfile:
                if json.loads(line)["cmd"] not in self.server.answered:
                    return
                self.wfile.write(b'{"ok":true,"sessions":[],"ended":[]}\n')

    def __init__(self, *answered):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.answered = answered
        self.connections = 0
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def service_actions(self):
        # A client that never gives up would hang the test.
        if self.connections > 50:
            self.answered = ["ping", "hello", "list"]


class PythonClient(ServerTest):
    def client(self, **settings):
        client = gridhall.Client(port=self.server.port, **settings)
        self.addCleanup(client.close)
        return client

    def test_it_installs_and_the_manuals_example_runs(self):
        port = self.serve().port
        subprocess.run(["cp", "-r", PACKAGE, self.folder / "source"], check=True)
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-index",
                        "--no-build-isolation", "--target", self.folder / "installed",
                        self.folder / "source"], check=True, capture_output=True)
        self.assertTrue((self.folder / "installed/gridhall/py.typed").exists())
        _, example = code_in("docs/protocol.md", "python")
        output = subprocess.check_output(
            [sys.executable, "-c", example.replace("7070", str(port))],
            env={**os.environ, "PYTHONPATH": str(self.folder / "installed")}, timeout=PATIENCE)
        self.assertIn(b"bot:greedy", output)

    def test_a_game_goes_on_through_kills_with_each_event_once(self):
        server = self.serve()
        client = self.client()
        client.request("create", game="monsters", options={"mode": "turns", "reserve": 3})
        numbers = []
        for event in client.events():
            numbers += [event["seq"]] if "seq" in event else []
            if event["event"] == "ended":
                break
            if event["event"] == "turn":
                server.kill()
                server.start()
                client.move(event, "place" if event["state"]["players"][0]["reserve"] else "pass")
        self.assertEqual(numbers, list(range(1, event["seq"] + 1)))

    def test_a_watcher_gets_what_it_missed_and_a_seek_is_renewed(self):
        server = self.serve()
        player, watcher = self.client(), self.client()
        watcher.request("watch", session=player.request("create", game="monsters")["session"])
        watcher.request("seek", game="scrabble")
        server.kill()
        server.start()
        player.request("place", name="Adam")
        events = watcher.events()
        self.assertEqual(next(events)["name"], "Adam")
        player.request("seek", game="scrabble")
        self.assertEqual(next(events)["event"], "matched")

    def test_a_game_that_began_and_ended_in_an_outage_is_heard(self):
        server = self.serve()
        entrant, organiser = self.client(), self.client()
        made = organiser.request("organise", game="monsters", bots=["greedy"],
                                 options={"move_seconds": 0.1})
        entrant.request("enter", tournament=made["tournament"])
        server.kill()
        server.start()
        organiser.request("start", tournament=made["tournament"])
        next(event for event in organiser.events() if event["event"] == "tournament_ended")
        ended = next(event for event in entrant.events() if event["event"] == "ended")
        self.assertEqual(ended["reason"], "timeout")

    def test_refusals_and_a_lost_server_are_raised(self):
        server = self.serve()
        client = self.client(retry_seconds=0.2)
        with self.assertRaises(gridhall.Refused) as caught:
            client.request("state")
        self.assertEqual(caught.exception.code, "no_session")
        server.kill()
        self.assertRaises(ConnectionError, client.request, "ping")

    def test_it_gives_up_on_a_server_that_only_accepts_connections(self):
        for token in None, "a token":
            for answered_later in [], ["ping", "hello"]:
                self.server = FailingServer("ping", "hello")
                self.addCleanup(self.server.server_close)
                self.addCleanup(self.server.shutdown)
                client = self.client(token=token, retry_seconds=0.3)
                self.server.answered = answered_later
                self.assertRaises(ConnectionError, client.request, "list")

    def test_the_first_connection_is_retried_only_if_asked(self):
        server = self.serve()
        server.kill()
        self.assertRaises(ConnectionRefusedError, self.client)
        starter = threading.Thread(target=server.start)
        self.addCleanup(starter.join)
        starter.start()
        self.client(retry_seconds=PATIENCE).request("list")

    def test_following_outlasts_an_outage_and_an_end_in_one_is_heard(self):
        server = self.serve()
        organiser, follower = self.client(), self.client()
        dropped, ended, live = (
            organiser.request("organise", game="monsters")["tournament"] for _ in range(3))
        for tournament, follow in (dropped, True), (dropped, False), (ended, True), (live, True):
            follower.request("standings", tournament=tournament, follow=follow)
        server.kill()
        server.start()
        organiser.request("cancel", tournament=ended)
        self.assertEqual(follower.request("standings")["tournament"], live)
        for tournament in dropped, live:
            organiser.request("enter", tournament=tournament)
        events = follower.events()
        self.assertEqual([(event["event"], event["tournament"])
                          for event in (next(events), next(events))],
                         [("tournament_ended", ended), ("entered", live)])

    def test_every_change_gets_a_key(self):
        keyed = {name.removeprefix("request.")
                 for name, definition in json.loads(run("schema").stdout)["$defs"].items()
                 if name.startswith("request.")
                 for version in definition.get("anyOf", [definition])
                 if "key" in version["properties"]}
        # Seeks and leases end with their connection, so a second copy must take effect.
        self.assertEqual(gridhall.client.CHANGES,
                         keyed - {"seek", "unseek", "work", "work_done", "work_renew"})
