"""Clients of the HTTP port."""

import contextlib
import http.client
import json

import websocket

from harness import PATIENCE, Client, ServerTest, dial


class WebClient(Client):
    def __init__(self, plain, **headers):
        self.events = []
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{plain.getpeername()[1]}/ws", socket=plain, timeout=PATIENCE,
            skip_utf8_validation=True, **headers)

    def read(self):
        return json.loads(self.socket.recv())

    def send(self, cmd, **fields):
        self.socket.send(json.dumps({"cmd": cmd, **fields}))


class WebTest(ServerTest):
    def dial(self, source=None):
        plain = dial(self.server.http_port, source)
        self.addCleanup(plain.close)
        return plain

    def fetch(self, path="/", method="GET", over=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.http_port)
        connection.sock = over or self.dial()
        connection.request(method, path,
                           headers={name.replace("_", "-"): headers[name] for name in headers})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response

    def assert_closed(self, plain):
        with contextlib.suppress(ConnectionResetError):
            self.assertEqual(plain.recv(1), b"")
