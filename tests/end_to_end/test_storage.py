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

    def test_a_backup_of_a_running_server_restores_its_games(self):
        self.serve()
        client = self.connect()
        token = client.must("create", game="scrabble")["token"]
        client.must("pass")
        client.event("turn")
        before = client.event("turn")
        self.assertEqual(run("backup", self.folder / "copy", "--data", self.data).returncode, 0)
        client.must("resign")

        self.serve(data=self.folder / "copy")
        restored = self.connect()
        restored.must("hello", token=token)
        self.assertEqual(restored.event("turn"), before)
        restored.must("pass")
