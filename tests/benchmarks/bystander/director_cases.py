"""A director's acts, on the largest tournaments."""

from case import SIGN_IN, Case, Proof, also_typed, also_unread, single
from stage import (ENDED_SWISS, LIVE_SWISS, SHORT_GAME, Json, Stage, Stored, each, pipeline,
                   request)

LONGEST_TEXT = "\U0001f375" * 500


def act(cmd: str, **fields: object) -> Json:
    return request(cmd, tournament="$tournament", **fields)


def direct(stage: Stage, *requests: Json) -> None:
    director = stage.connect()
    director.must("hello", token=stage.facts["token"])
    pipeline(director, ({"tournament": stage.facts["tournament"], **each} for each in requests))


def play_swiss_to_a_held_round(stage: Stage) -> None:
    organiser = stage.connect()
    stage.facts["token"] = organiser.must("hello", name="Organiser")["token"]
    stage.facts["tournament"] = organiser.must(
        "organise", game="monsters", format="swiss", rounds=78, bots=["random"] * 511, hold=True,
        options=SHORT_GAME)["tournament"]
    for _ in range(78):
        organiser.must("start")
        organiser.event("held")


def seat_512_people(stage: Stage) -> None:
    organiser = stage.connect()
    stage.facts["token"] = organiser.must("hello", name="Organiser")["token"]
    stage.facts["tournament"] = tournament = organiser.must(
        "organise", game="monsters", format="knockout", games=3, size=512,
        options=SHORT_GAME)["tournament"]
    entrants = [stage.connect() for _ in range(512)]
    stage.ask_each(entrants, request("hello", name="Entrant$n"))
    stage.ask_each(entrants, request("enter", tournament=tournament))
    entrants[-1].event("started")


def fill_log(stage: Stage) -> None:
    direct(stage, *[request("announce", text=LONGEST_TEXT)] * 400)


HELD_SWISS = Stored(play_swiss_to_a_held_round)
PEOPLE = [seat_512_people, SIGN_IN]
HELD_ROUND_ROBIN = [each(request("organise", game="monsters", bots=["random"] * 100, hold=True,
                                 options=SHORT_GAME)), each(request("start"))]
RESCORE = act("score", pairing=1, scores=[1, 0])

DIRECTORS = [
    Case("round robins of 100", request("admit", bot="random"), steps=HELD_ROUND_ROBIN, crowd=20),
    Case("a live Swiss", act("hold", off=True), LIVE_SWISS, [SIGN_IN], after=[act("hold")],
         proof=Proof.WELL_FORMED),
    Case("a held Swiss", act("swap", entrant="bot:random", **{"with": "bot:random#2"}), HELD_SWISS,
         [SIGN_IN]),
    Case("a held Swiss, drawn again each time", act("bye", entrant="bot:random"), HELD_SWISS,
         [SIGN_IN]),
    Case("round robins of 100", request("bye", entrant="bot:random#2$i"), steps=HELD_ROUND_ROBIN,
         crowd=4, copies=10),
    Case("a held Swiss, drawn again each time", act("plan", rounds=78), HELD_SWISS, [SIGN_IN]),
    Case("256 games of people", act("pause"), steps=PEOPLE, after=[act("resume")]),
    Case("256 games of people", act("resume"), steps=PEOPLE, before=[act("pause")]),
    Case("256 games of people", act("add_time", pairing="Entrant$n", seconds=1), steps=PEOPLE),
    Case("256 games of people", act("replay", pairing="Entrant$n"), steps=PEOPLE),
    Case("256 games of people", act("score", pairing="Entrant$n", scores=[1, 0]), steps=PEOPLE),
    Case("a held Swiss, drawn again each time", RESCORE, HELD_SWISS, [SIGN_IN]),
    Case("an ended Swiss", RESCORE, ENDED_SWISS, [SIGN_IN]),
    *also_typed(Case("to 512 people", act("announce", text=LONGEST_TEXT), steps=PEOPLE)),
    Case("256 games of people", act("share", **{"with": "Entrant$n"}), steps=PEOPLE,
         after=[act("share", off=True, **{"with": "Entrant$n"})]),
    single("a held Swiss", act("finish"), HELD_SWISS, [SIGN_IN]),
    *also_unread(Case("200 long entries", act("log", limit=200), LIVE_SWISS, [fill_log])),
    *also_typed(Case("a bracket of 512", act("standings"), steps=PEOPLE)),
    Case("the best of an ended Swiss", request("organise", game="monsters", format="knockout",
                                               seeding="$tournament", top=512),
         ENDED_SWISS, [SIGN_IN]),
]
