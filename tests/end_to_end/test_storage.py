import json
import resource

from harness import ServerTest, run


class Storage(ServerTest):
    def test_a_full_disk_acknowledges_nothing_and_service_returns_with_space(self):
        server = self.serve()
        client = self.connect()
        made = client.must("create", game="monsters", options={"width": 200, "height": 200})
        # To the server, a limit on the size of files is a full disk.
        room = (self.data / "gridhall.db-wal").stat().st_size + 100_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        names = []
        while (reply := client.ask("place"))["ok"]:
            names.append(reply["name"])
        self.assertEqual(reply["error"]["code"], "unavailable")
        self.assertEqual(len(client.must("state")["state"]["monsters"]), len(names))

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        names.append(client.must("place")["name"])
        server.kill()
        server.start()
        monsters = self.connect().must("state", session=made["session"])["state"]["monsters"]
        self.assertCountEqual([monster["name"] for monster in monsters], names)

    def test_lost_commits_stop_the_server_until_the_operator_accepts_the_loss(self):
        server = self.serve()
        client = self.connect()
        kept = client.must("create", game="monsters")["session"]
        log = self.data / "gridhall.db-wal"
        length = log.stat().st_size
        lost = [client.must("create", game="monsters")["session"] for _ in range(3)]
        server.kill()
        with log.open("r+b") as file:
            file.seek(length + 100)
            file.write(b"damage")
        for _ in range(2):
            with self.assertRaisesRegex(AssertionError, "lacks the last 3 of .*gridhall recover"):
                server.start()

        result = run("recover", "--data", self.data, "--json")
        self.assertEqual(json.loads(result.stdout)["commits_lost"], 3)
        server.start()
        client = self.connect()
        client.must("state", session=kept)
        self.assertNotIn(client.must("create", game="monsters")["session"], lost)
        self.assertIn("another server", run("recover", "--data", self.data).stderr)
