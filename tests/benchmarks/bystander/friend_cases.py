"""Invitations, blocks, who is online, and calling a game off."""

from case import NAMED, RESIGN, SIGN_IN, Case, Proof, also_typed, also_unread, single
from stage import (IDLE_HOARDER, KEY_SHARERS, LARGEST_GRID, LONG_NAME, Stage, each, pipeline,
                   request)

LARGEST = {**LARGEST_GRID, "deployed": 1000, "reserve": 0}
INVITE_HOST = request("invite", name="Host$n", game="monsters", options=LARGEST)
UNINVITE = request("uninvite")
CALL_OFF = request("call_off")
AGAINST_A_BOT = request("invite", name="bot:random", game="monsters", options=LARGEST)


def crowd(stage: Stage) -> None:
    """5,000 more are online."""
    for first in range(0, 5000, 500):
        guests = [stage.connect() for _ in range(500)]
        stage.ask_each(guests, request("hello", name=f"{LONG_NAME}{first}-$n"))


def hosts(stage: Stage) -> None:
    """Each sender has a registered player to invite, who is not connected."""
    pipeline(stage.connect(), (step for number in range(len(stage.senders)) for step in (
        request("hello", name="Guest"), request("register", name=f"Host{number}"))))


def invite_senders(stage: Stage) -> None:
    stage.facts["session"] = sessions = []
    for number in range(len(stage.senders)):
        host = stage.connect()
        host.must("register", name=f"Host{number}")
        sessions.append(host.must("invite", name=f"{LONG_NAME}{number}")["session"])


def fill_inbox(stage: Stage) -> None:
    stage.facts["token"] = stage.connect().must("register", name="Host")["token"]
    for number in range(5):
        pipeline(stage.connect(), [request("register", name=f"{LONG_NAME}{number}"),
                                   *[request("invite", name="Host")] * 20])


def block_500(stage: Stage) -> None:
    blocker = stage.connect()
    stage.facts["token"] = blocker.must("register", name="Blocker")["token"]
    pipeline(blocker, (request("block", name=f"{LONG_NAME}{number}") for number in range(500)))


ACCEPT = request("accept", session="$session")
BLOCK = request("block", name=LONG_NAME + "$n")
UNBLOCK = request("unblock", name=LONG_NAME + "$n")
BLOCKER = [block_500, SIGN_IN]

FRIENDS = [
    *also_typed(Case("200 of 5,000", request("online", limit=200), steps=[crowd])),
    Case("200 of 5,000", request("online", limit=200), steps=[crowd], deaf=True, copies=500),
    Case("each their own", request("hide"), steps=[NAMED], after=[request("unhide")], copies=64),
    Case("a player of 200 connections", request("unhide"), IDLE_HOARDER, [SIGN_IN], copies=64),
    Case("500 blocked", BLOCK, KEY_SHARERS, BLOCKER),
    Case("a player of 10,000 sessions", request("block", name="Host$n"), IDLE_HOARDER,
         [hosts, SIGN_IN]),
    Case("500 blocked", UNBLOCK, KEY_SHARERS, BLOCKER, after=[BLOCK]),
    *also_unread(Case("500 blocked", request("privacy"), KEY_SHARERS, BLOCKER)),
    *also_typed(Case("the largest grid", INVITE_HOST, steps=[hosts, NAMED])),
    Case("a player of 10,000 sessions", request("invite", name="Hoarder"), IDLE_HOARDER, [NAMED],
         after=[UNINVITE]),
    Case("from a player of 10,000 sessions", request("invite", name="Host$n"), IDLE_HOARDER,
         [hosts, SIGN_IN], proof=Proof.WELL_FORMED),
    Case("the largest grid", UNINVITE, steps=[hosts, NAMED], before=[INVITE_HOST]),
    *also_typed(Case("100 received", request("invitations"), steps=[fill_inbox, SIGN_IN])),
    Case("a player of 10,000 sessions", request("invitations"), IDLE_HOARDER, [SIGN_IN]),
    Case("all at once, and again", ACCEPT, steps=[NAMED, invite_senders], copies=64),
    single("all at once", request("decline", session="$session"), steps=[NAMED, invite_senders]),
    Case("the largest grid, with a bot", request("rematch"), after=[RESIGN],
         steps=[NAMED, each(AGAINST_A_BOT), each(RESIGN)], crowd=50),
    Case("the largest grid, with a bot", CALL_OFF, before=[AGAINST_A_BOT]),
    Case("after each offer", request("play_on"), steps=[NAMED, invite_senders, each(ACCEPT)],
         before=[CALL_OFF]),
]
