import os
import resource
import signal
import socket
import ssl
import subprocess
import threading
import unittest

from harness import PATIENCE, ServerTest, run, wait_for


class Process(ServerTest):
    def assert_one_line_failure(self, finished, cause):
        self.assertEqual(finished.returncode, 1)
        self.assertRegex(finished.stderr, rf"\Agridhall: .*{cause}.*\n\Z")

    def test_what_stops_a_start_is_one_clear_line(self):
        port = self.serve().port
        serve = ["serve", "--http-port", 0, "--words"]
        self.assert_one_line_failure(run(*serve, self.words, "--memory", "--port", port), "in use")
        self.assert_one_line_failure(run(*serve, "missing.txt", "--memory"), "missing.txt")
        self.assert_one_line_failure(run(*serve, self.words, "--data", self.data), "another")

    def test_a_signal_stops_it_cleanly_and_no_token_is_logged(self):
        for stop in signal.SIGINT, signal.SIGTERM:
            server = self.serve()
            client = self.connect()
            token = client.must("create", game="monsters")["token"]
            server.process.send_signal(stop)
            client.event("closing")
            client.close()
            server.process.communicate(timeout=PATIENCE)
            self.assertEqual(server.process.returncode, 0)
            self.assertNotIn(token, server.log.read_text())
            self.assertNotIn(token.encode(), (self.data / "gridhall.db").read_bytes())

    @unittest.skipIf("undefined" in os.environ.get("SANITIZERS", ""),
                     "UBSan needs a free descriptor to check an object's type")
    def test_running_out_of_descriptors_is_survived(self):
        server = self.serve()
        early = self.connect()
        early.must("create", game="monsters")
        early.must("place")
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (40, 40))
        crowd = [self.connect() for _ in range(60)]
        wait_for(lambda: "cannot accept" in server.log.read_text())
        self.assertTrue(early.ask("place")["ok"])
        for client in crowd[:-1]:
            client.close()
        self.assertTrue(crowd[-1].ask("ping")["ok"])

    def test_clients_that_flood_or_trickle_hold_up_nobody(self):
        self.serve("--stall-seconds", 1)
        flooder, trickler, other = self.connect(), self.connect(), self.connect()
        dropped = threading.Event()

        def flood():
            try:
                for _ in range(100_000):
                    flooder.socket.sendall(b'{"cmd":"help"}\n' * 100)
            except ConnectionError:
                dropped.set()

        thread = threading.Thread(target=flood)
        thread.start()
        for byte in b'{"cmd":"ping"}\n':
            trickler.socket.sendall(bytes([byte]))
            other.must("ping")
        self.assertTrue(trickler.reply()["ok"])
        thread.join()
        self.assertTrue(dropped.is_set())

    def test_all_that_came_while_it_was_stopped_is_answered(self):
        server = self.serve()
        pings = b'{"cmd":"ping"}\n' * 3000
        long, urgent, ending = clients = [self.connect() for _ in range(3)]
        for client in clients:
            client.must("ping")
        # So that each one's input is announced once, though a read takes only part of it.
        server.process.send_signal(signal.SIGSTOP)
        long.socket.sendall(pings)
        urgent.socket.sendall(pings[:30])
        urgent.socket.send(b"!", socket.MSG_OOB)
        urgent.socket.sendall(pings[:30])
        ending.socket.sendall(pings[:29])
        ending.socket.shutdown(socket.SHUT_WR)
        server.process.send_signal(signal.SIGCONT)
        for client, count in zip(clients, (3000, 4, 2)):
            self.assertEqual([client.reply() for _ in range(count)], [{"ok": True}] * count)
        self.assertEqual(ending.socket.recv(1), b"")

    def test_an_http_request_is_closed(self):
        self.serve()
        client = self.connect()
        client.socket.sendall(b"POST / HTTP/1.1\r\n\r\ncreate monsters\n")
        self.assertEqual(len(client.lines.readlines()), 1)

    def test_tls(self):
        certificate = self.serve_tls()
        port = self.server.port
        context = ssl.create_default_context(cafile=certificate)
        client = self.connect(
            wrap=lambda plain: context.wrap_socket(plain, server_hostname="localhost"))
        self.assertEqual(client.must("create", game="monsters")["seat"], 0)

        with socket.create_connection(("127.0.0.1", port), timeout=PATIENCE) as plain:
            plain.sendall(b'{"cmd":"ping"}\n')
            self.assertNotIn(b"ok", plain.recv(100))
        typed = subprocess.run(["openssl", "s_client", "-quiet", "-connect", f"127.0.0.1:{port}"],
                               input="ping\nquit\n", capture_output=True, text=True,
                               timeout=PATIENCE)
        self.assertIn("pong\nGoodbye.", typed.stdout)
