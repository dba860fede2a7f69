"""A player's side of the protocol."""

from __future__ import annotations

import collections
import secrets
import ssl
from collections.abc import Iterator
from typing import Any

from .connection import LONGEST_SILENCE, Connection, Message, Refused
from .outage import Outage, is_final

# These get a key, so that sending them again is safe.
CHANGES = frozenset("""
    accept add_time admin_ban admin_delete admin_end admin_remove admin_reset_token admin_unban
    admit announce arena_close arena_create arena_delete arena_final arena_plan arena_remove attack
    block bye call_off cancel challenge create decline enter exchange finish hello hide hold invite
    join leave move new_token organise pass pause place plan play play_on register rematch replay
    resign resume score share start submit swap unblock unhide uninvite withdraw""".split())
USUAL_RETRY_SECONDS = 300


class Client:
    """A connection that repairs itself.

    If it drops, the client connects again for up to `retry_seconds` (300), signs in, fetches the
    events that it missed, renews its seeks and the tournaments that it follows, and sends any
    unanswered request again. The first connection is tried once, unless `retry_seconds` is given.
    Keep `token` to be the same player in another run. One thread may use a client at a time.
    """

    def __init__(self, host: str = "localhost", port: int = 7070, *, token: str | None = None,
                 access_key: str | None = None, tls: ssl.SSLContext | None = None,
                 retry_seconds: float | None = None) -> None:
        self.token = token
        self._address = host, port, tls
        self._access_key = access_key
        self._retry_seconds = USUAL_RETRY_SECONDS if retry_seconds is None else retry_seconds
        self._events: collections.deque[Message] = collections.deque()
        # By unfinished session: the last seq queued, and the last turn that had a move.
        self._heard: dict[str, int] = {}
        self._answered: dict[str, int] = {}
        self._current: str | None = None
        self._seeks: list[Message] = []
        self._followed: set[str] = set()
        self._current_tournament: str | None = None
        # The latest sessions that need no more following; more than `hello` lists.
        self._over: collections.deque[str] = collections.deque(maxlen=500)
        try:
            greeting = self._connect()
        except (OSError, Refused) as failure:
            if retry_seconds is None or is_final(failure):
                raise
            greeting = Outage(retry_seconds).retry(self._connect, failure)
        self._follow_from_now(greeting)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def request(self, cmd: str, **fields: Any) -> Message:
        """Sends a command and returns its reply, or raises Refused."""
        request = {"cmd": cmd, **fields}
        if cmd in CHANGES and not fields.get("dry_run"):
            request.setdefault("key", secrets.token_hex(16))
        reply = self._insist(request)
        if not reply["ok"]:
            raise Refused(reply["error"])
        if cmd in ("create", "join", "watch") or (
                cmd in ("invite", "accept", "rematch") and reply.get("seat") is not None):
            self._current = reply["session"]
            # The events of a create or a join follow its reply, and the first sets the start.
            if cmd == "watch" and reply["state"]["status"] != "ended":
                self._heard[reply["session"]] = fields.get("since", reply["state"]["seq"])
            elif "duplicate" in reply and reply["session"] not in {*self._heard, *self._over}:
                self.request("watch", session=reply["session"], since=0)
        elif cmd == "hello":
            self._follow_from_now(reply)
        elif cmd == "leave":
            self._forget(reply["session"])
        elif cmd == "seek":
            self._seeks.append(request)
        elif cmd == "unseek":
            self._seeks.clear()
        elif cmd in ("organise", "enter", "standings") and not fields.get("dry_run"):
            self._current_tournament = reply["tournament"]
            if fields.get("follow") is False or reply.get("status") == "ended":
                self._followed.discard(reply["tournament"])
            elif fields.get("follow"):
                self._followed.add(reply["tournament"])
        return reply

    def move(self, prompt: Message, cmd: str, **fields: Any) -> Message:
        """Answers a `turn` event."""
        reply = self.request(cmd, session=prompt["session"], turn=prompt["turn"], **fields)
        if not fields.get("dry_run"):
            self._answered[prompt["session"]] = prompt["turn"]
        return reply

    def events(self) -> Iterator[Message]:
        """Every event, waiting for each. A session's come in order, and once each."""
        while True:
            while not self._events:
                try:
                    silent = self._receive() is None
                except OSError as failure:
                    Outage(self._retry_seconds).retry(self._reconnect, failure)
                    continue
                if silent:
                    self._insist({"cmd": "ping"})
            event = self._events.popleft()
            if event["event"] == "ended":
                self._answered.pop(event["session"], None)
            if event["event"] != "turn" or event["turn"] > self._answered.get(event["session"], 0):
                yield event

    def _follow_from_now(self, greeting: Message) -> None:
        self._over.extend(session for session in greeting["ended"] if session not in self._heard)
        for session in greeting["sessions"]:
            state = self._insist({"cmd": "state", "session": session}).get("state")
            if state and state["status"] != "ended":
                self._heard.setdefault(session, state["seq"])

    def _forget(self, session: str) -> None:
        self._heard.pop(session, None)
        self._over.append(session)

    def _insist(self, request: Message) -> Message:
        # One outage lasts until the reply, however many connections come and go.
        outage = None
        while True:
            try:
                reply = self._exchange(request)
            except OSError as failure:
                outage = outage or Outage(self._retry_seconds)
                outage.retry(self._reconnect, failure)
                continue
            if reply["ok"] or reply["error"]["code"] != "unavailable":
                return reply
            outage = outage or Outage(self._retry_seconds)
            if not outage.wait(reply["error"].get("retry_after_ms", 2000) / 1000):
                return reply

    def _reconnect(self, patience: float) -> None:
        self.close()
        self._catch_up(self._connect(patience))

    def _connect(self, patience: float = LONGEST_SILENCE) -> Message:
        """Returns the reply to `hello`."""
        self._connection = Connection(*self._address, patience)
        # A proxy accepts a connection even with no server behind it, so only a reply is proof.
        signs_in = self.token or self._access_key
        hello = {"cmd": "hello", "token": self.token, "access_key": self._access_key}
        try:
            reply = self._exchange(hello if signs_in else {"cmd": "ping"})
            if not reply["ok"]:
                raise Refused(reply["error"])
        except (OSError, Refused):
            self.close()
            raise
        self._connection.be_patient()
        return {"sessions": [], "ended": [], **reply}

    def _catch_up(self, greeting: Message) -> None:
        # A game may have begun, and even ended, during the outage.
        for session in greeting["ended"] + greeting["sessions"]:
            if session not in self._over:
                self._heard.setdefault(session, 0)
        # The current session goes last, so that it is current again.
        watches = [{"cmd": "watch", "session": session, "since": self._heard[session]}
                   for session in sorted(self._heard, key=lambda other: other == self._current)]
        for request in watches + self._seeks:
            if not (error := self._exchange(request).get("error")):
                continue
            if request["cmd"] != "watch" or "retry_after_ms" in error:
                raise Refused(error)
            self._forget(str(request["session"]))
            self._events.append({"event": "history_gone", "session": request["session"],
                                 "since": request["since"], "message": error["message"]})
        tournaments = self._followed.union(filter(None, [self._current_tournament]))
        for tournament in sorted(tournaments, key=lambda other: other == self._current_tournament):
            self._return_to(tournament)

    def _return_to(self, tournament: str) -> None:
        reply = self._exchange({"cmd": "standings", "tournament": tournament,
                                "follow": tournament in self._followed or None})
        if not reply["ok"]:
            if "retry_after_ms" in reply["error"]:
                raise Refused(reply["error"])
            self._followed.discard(tournament)
        elif reply["status"] == "ended" and tournament in self._followed:
            # It ended during the outage, and its events are not kept.
            self._followed.remove(tournament)
            self._events.append({"event": "tournament_ended",
                                 **{name: reply[name] for name in reply.keys() - {"ok", "you"}}})

    def _exchange(self, request: Message) -> Message:
        self._connection.send(request)
        while (message := self._receive()) is not None:
            if "ok" in message:
                self.token = message.get("token", self.token)
                return message
        raise TimeoutError("the server does not answer")

    def _receive(self) -> Message | None:
        """Reads one message, and queues it if it is a new event."""
        message = self._connection.receive()
        if message is not None and "event" in message and self._is_news(message):
            self._events.append(message)
        return message

    def _is_news(self, event: Message) -> bool:
        if event["event"] == "history_gone":
            self._heard.pop(event["session"], None)
        elif event["event"] == "tournament_ended":
            self._followed.discard(event["tournament"])
        elif event["event"] == "matched":
            once = [seek for seek in self._seeks
                    if not seek.get("keep") and seek["game"].lower() == event["game"]]
            if once:
                self._seeks.remove(once[0])
        if "seq" not in event:
            return bool(event["event"] != "welcome")
        # One that overtook the gap before it comes again in its turn.
        if event["seq"] != self._heard.get(event["session"], event["seq"] - 1) + 1:
            return False
        self._heard[event["session"]] = event["seq"]
        if event["event"] == "ended":
            self._forget(event["session"])
        return True
