"""The costliest allowed requests of each command: those written here, and those from the schema."""

from collections.abc import Iterator, Sequence
from typing import Any

from arena_cases import ARENAS
from arena_stage import open_arena
from case import NAMED, RESIGN, SIGN_IN, Case, Proof, also_typed, also_unread, single
from director_cases import DIRECTORS
from friend_cases import FRIENDS
from lua_cases import LUA_GAMES
from stage import (A_WEEK, BANS, CROWDED_GRID, ENDED_SWISS, FULL_TOURNAMENTS, GRID, HOARDER,
                   IDLE_HOARDER, KEY_SHARERS, LARGEST_GRID, LIVE_SWISS, LONG_GAME, LONG_GRID,
                   LONG_NAME, RATINGS, SEATED_GRID, SHARED_KEY, SHORT_GAME, Json, distinct_bots,
                   each, each_awaits, json_line, once, request)

LONGEST_LINE = 64 * 1024
LARGEST_INTEGER = 2**31 - 1
# Normalising sorts the marks, and these are in the wrong order.
MARKS = "a" + "\u0301" * 16_000 + "\u0316" * 16_000
# Their values come from the stage, or would turn a request into a retry.
SUPPLIED = {name: f"${name}"
            for name in ("session", "tournament", "arena", "admin_token", "worker_token")}
LEFT_OUT = {"cmd", "id", "key"}


def scrabble(size: int, racks: str, **options: Any) -> Json:
    """A game against the quickest strong bot, with a word in the open to play through."""
    rows = [str(size)] * size
    rows[size // 2] = "{0}RELATIONS{0}".format((size - 9) // 2)
    return request("create", game="scrabble", seats=["me", "bot:equity"],
                   options={"position": f"{'/'.join(rows)} {racks} 0/0 0", **options})


def operator(cmd: str, **fields: Any) -> Json:
    return request(cmd, admin_token="$admin_token", **fields)


TWO_BLANKS = each(scrabble(15, "??AEIRS/"), "session")
# The super board's tiles have four.
FOUR_BLANKS = each(scrabble(21, "????ERS/"), "session")
# With one blank, the bot still answers at once.
BOT_HAS_A_BLANK = scrabble(21, "???UVVW/?AEIRST")
ENDED_SCRABBLE = once(request("create", game="scrabble", seats=["bot:greedy"] * 2, seed=1,
                              options={"board": "super"}), "session", "ended")
OPEN_GRID = once(request("create", game="monsters", options=GRID), "session")
DEPLOYED = {**LARGEST_GRID, "mode": "turns", "deployed": 1000, "reserve": 0}
CREATE_DEPLOYED = request("create", game="monsters", options=DEPLOYED)
# Every monster can attack, and all but the outermost on four sides.
PACKED = "/".join(["ab" * 24 + "1998", "ba" * 24 + "1998"] * 20 + ["2046"] * 2006)
CREATE_PACKED = request("create", game="monsters", options={"mode": "turns", "position": PACKED})
# As many as the default limit on cells has room for.
LARGEST_GRIDS = 54
ROUND_ROBIN = request("organise", game="monsters", bots=["random"] * 200, options=SHORT_GAME)
OPEN_SWISS = once(request("organise", game="monsters", format="swiss", options=SHORT_GAME,
                          bots=distinct_bots(312)), "tournament")
HOARDERS_GAUNTLET = [
    once(request("organise", game="monsters", format="gauntlet", rounds=1000, bots=["random"] * 20,
                 options=SHORT_GAME, size=21), "tournament"),
    SIGN_IN, each(request("enter", tournament="$tournament"))]
JOIN = request("join", session="$session")
LEAVE = request("leave", session="$session")
CANCEL = request("cancel")
SEEK = request("seek", game="scrabble")
ENTER = request("enter", tournament="$tournament")
STANDINGS = request("standings", tournament="$tournament")
EXPORT = request("export", session="$session")
STATE = request("state", session="$session")
WATCH_ALL = request("watch", session="$session", since=0)
PLACE = request("place", session="$session")

PLAYERS = [
    *also_typed(Case("a player of 10,000 sessions", request("hello", token="$token"), HOARDER)),
    Case("a player of 10,000 sessions", request("hello", token="$token"), HOARDER, deaf=True),
    Case("among 200 full tournaments", request("hello", name=LONG_NAME + "$i"), FULL_TOURNAMENTS),
    Case("renames on a grid of 2,000 seats", request("hello", name=LONG_NAME + "$n-$i"),
         SEATED_GRID, [SIGN_IN]),
    Case("new players", request("register", name=LONG_NAME + "$n-$i"), copies=100, repeats=False,
         before=[request("hello", name="Guest")]),
    single("a key of 3,000 other players", request("register", name="P$n", key=SHARED_KEY),
           KEY_SHARERS, [each(request("hello"))]),
    Case("each their own", request("new_token"), steps=[NAMED], copies=64),
    single("a player of 10,000 sessions", request("new_token"), IDLE_HOARDER, [SIGN_IN]),
]

SESSIONS = [
    *also_typed(Case("the largest grid, 2,000 deployed", CREATE_DEPLOYED)),
    Case("the largest grid, then resigned", CREATE_DEPLOYED, after=[RESIGN]),
    Case("a position, pipelined", BOT_HAS_A_BLANK, copies=64),
    Case("a position on the largest grid, then resigned", CREATE_PACKED, after=[RESIGN]),
    Case("a fair form with no room to spare, then resigned", request(
        "create", game="monsters", options={"mode": "turns", "fair": True, "height": 52,
                                            "width": 52, "deployed": 999, "reserve": 0}),
         after=[RESIGN]),
    Case("four bots", request("create", game="scrabble", seats=["bot:classic"] * 4,
                              options={"board": "super"}), copies=25),
    Case("searching bots", request("create", game="scrabble", seats=["bot:champion:ms=5000"] * 2)),
    Case("searching bots on the largest grid", request(
        "create", game="monsters", seats=["bot:search:ms=5000"] * 2,
        options={**DEPLOYED, "deployed": 500, "reserve": 500})),
    Case("a fork at turn 2,000", request("create", turn=2000, **{"from": "$session"}), LONG_GAME),
    Case("a rematch", request("create", game="scrabble", rematch="$session"), copies=64,
         steps=[each(request("create", game="scrabble"), "session"), each(RESIGN)]),
    single("1,999 fill a grid", JOIN, steps=[OPEN_GRID], crowd=1999),
    *also_typed(Case("2,000 seats", JOIN, SEATED_GRID, [SIGN_IN])),
    Case("19,500 monsters", JOIN, LONG_GRID),
    Case("2,000 seats", LEAVE, SEATED_GRID, [SIGN_IN], before=[JOIN]),
    Case("2,000 seats", RESIGN, SEATED_GRID, [SIGN_IN], before=[JOIN]),
    *also_typed(Case("19,500 events from the first", WATCH_ALL, LONG_GRID)),
    Case("100,000 events from the first", WATCH_ALL, CROWDED_GRID, deaf=True),
    *also_unread(Case("2,000 seats", STATE, SEATED_GRID)),
    *also_typed(Case("the largest grid, 100,000 monsters", STATE, CROWDED_GRID)),
    Case("the largest grid, 2,000 deployed", STATE, steps=[once(CREATE_DEPLOYED, "session")]),
    *also_typed(Case("500 of 10,000", request("list", limit=500), HOARDER)),
    Case("none of 20,000", request("list", game="scrabble", status="ended", limit=500),
         ENDED_SWISS),
    Case("a grid of 2,000 seats", request("list", limit=500), SEATED_GRID),
    *also_typed(Case("1,000 events", request("history", session="$session"), LONG_GRID)),
    *also_unread(Case("19,500 events", EXPORT, LONG_GRID)),
    Case("19,500 events", EXPORT, LONG_GRID, typed=True),
    Case("GCG of a super game", {**EXPORT, "format": "gcg"}, steps=[ENDED_SCRABBLE]),
    *also_typed(Case("everything", request("help"), copies=64)),
    *also_unread(Case("an id of 64 KB", request("ping", id="x" * 65_000))),
    Case("pipelined", request("ping"), copies=4000),
    Case("6,000 members", request("ping", **{f"m{number}": 0 for number in range(6000)}),
         proof=Proof.ANSWERED),
    Case("a list of 21,000 objects", request("ping", id=[{}] * 21_000), proof=Proof.ANSWERED),
    single("a player of 10,000 sessions", request("quit"), IDLE_HOARDER, [SIGN_IN]),
]

MOVES = [
    *also_typed(Case("one grid, pipelined", PLACE, CROWDED_GRID, [each(JOIN)], copies=64)),
    Case("one grid, pipelined", PLACE, CROWDED_GRID, [each(JOIN)], copies=500, deaf=True),
    *also_typed(Case("2,000 seats", PLACE, SEATED_GRID, [SIGN_IN], copies=64)),
    Case("2,000 seats", request("attack", name=LONG_NAME + "$n", session="$session"), SEATED_GRID,
         [SIGN_IN, each({**PLACE, "name": LONG_NAME + "$n"})], copies=64),
    Case("a dry run on the largest grid", request("attack", name="Asp", dry_run=True), copies=64,
         steps=[each(CREATE_PACKED)], crowd=LARGEST_GRIDS),
    Case("a turn with no session, of 10,000", request("pass", turn=1), IDLE_HOARDER, [SIGN_IN],
         copies=64, proof=Proof.ANSWERED),
    *also_typed(Case("a bot answers", request("pass"), copies=50, repeats=False, steps=[
        each(scrabble(21, "???UVVW/?AEIRST", scoreless_limit=100))])),
    Case("a bot with a blank answers", request("exchange", tiles="???UVVW"),
         before=[BOT_HAS_A_BLANK], after=[RESIGN]),
    Case("a bot with a blank answers", request("play", at="11G", word="RELATIONShip"),
         before=[BOT_HAS_A_BLANK], after=[RESIGN]),
    Case("by a bot, with four blanks", request("play", bot="equity", dry_run=True),
         steps=[FOUR_BLANKS]),
    Case("by the champion", request("play", bot="champion:ms=5000"), steps=[TWO_BLANKS]),
    Case("every play of a bot", request("challenge"), after=[request("pass")], steps=[
        each(request("create", game="scrabble", seats=["bot:equity", "me"],
                     options={"board": "super", "challenge": "single"})), each_awaits("turn")]),
]

QUESTIONS = [
    *also_typed(Case("two blanks", request("moves", top=1000), steps=[TWO_BLANKS])),
    Case("four blanks, the last page", request("moves", top=1000, offset=LARGEST_INTEGER),
         steps=[FOUR_BLANKS]),
    *also_typed(Case("960 attacks on the largest grid", request("moves", top=1000),
                     steps=[each(CREATE_PACKED)], crowd=LARGEST_GRIDS)),
    Case("the largest grid, 100,000 monsters", request("moves", top=1000, session="$session"),
         CROWDED_GRID, [each(JOIN)]),
    Case("four blanks", request("analyze", top=50, work=5000), steps=[FOUR_BLANKS], copies=1),
    Case("a whole game", request("analyze", session="$session", top=50, ms=1), copies=1,
         steps=[ENDED_SCRABBLE]),
    Case("of a whole game", request("cancel_analysis"), steps=[ENDED_SCRABBLE],
         before=[request("analyze", session="$session", top=50, ms=5000)]),
    *also_typed(Case("10,000 words", request("check", words=["qis"] * 10_000))),
    Case("two send one word of 32,000 marks", request("check", words=[MARKS]), crowd=2,
         proof=Proof.ANSWERED),
    Case("the longest GCG", request("read_gcg", lines=["#player1 a", "#player2 b",
                                                       *[">a: AEINRST - +0 0"] * 1998])),
    Case("21 blanks", request("anagram", letters="?" * 21, partial=True, top=1000)),
    *also_typed(Case("1,000 words", request("words", top=1000, offset=50_000))),
]

CONTESTS = [
    Case("20,000 of one player", SEEK, copies=100, repeats=False, steps=[
        once(request("register", name="Seeker"), "token"), SIGN_IN]),
    Case("20,000 of 200 players", {**SEEK, "keep": True}, steps=[NAMED], copies=100, repeats=False),
    Case("20,000 for the largest grid", request(
        "seek", game="monsters", options=DEPLOYED, bot="greedy", wait_seconds=0),
        steps=[NAMED], copies=100, repeats=False),
    Case("100 seeks", request("unseek"), steps=[NAMED], before=[SEEK] * 100, copies=1),
    Case("a key of 3,000 other players", request("unseek", key=SHARED_KEY), KEY_SHARERS,
         [each(request("hello"))]),
    *also_typed(Case("200 players", request("leaderboard", limit=200), RATINGS)),
    *also_typed(Case("200 games", request("player", name=LONG_NAME + "0", limit=200), RATINGS)),
    Case("512 of one bot", request("organise", game="monsters", format="swiss",
                                   bots=["random"] * 512)),
    Case("20,000 games that start at once", {**ROUND_ROBIN, "size": 200}),
    Case("the largest grid", request("organise", game="monsters", options=DEPLOYED), copies=64),
    Case("a field of 512", ENTER, steps=[NAMED, OPEN_SWISS],
         after=[request("withdraw", tournament="$tournament")]),
    Case("512 of one bot", request("enter", bot="random"), copies=64, steps=[
        each(request("organise", game="monsters", format="swiss"))]),
    single("a round robin of 20,000 games", request("start"), steps=[each(ROUND_ROBIN)],
           crowd=22),
    single("tables of eight", request("start"), steps=[each(
        {**ROUND_ROBIN, "table": 8, "bots": ["random"] * 100, "options": {}})]),
    single("a Swiss of 511 searching bots", request("start", tournament="$tournament"),
           FULL_TOURNAMENTS, [SIGN_IN]),
    single("a round robin under way", CANCEL, steps=[each(ROUND_ROBIN), each(request("start"))],
           crowd=20),
    single("a field of 511", request("cancel", tournament="$tournament"), FULL_TOURNAMENTS,
           [SIGN_IN]),
    single("a player of 10,000 sessions", request("withdraw", tournament="$tournament"),
           IDLE_HOARDER, HOARDERS_GAUNTLET),
    single("from a live Swiss", request("withdraw", tournament="$tournament", name="bot:random#$n"),
           LIVE_SWISS, [SIGN_IN]),
    single("512 ask of an ended Swiss", STANDINGS, ENDED_SWISS, crowd=512),
    *also_typed(Case("a live Swiss", {**STANDINGS, "follow": True}, LIVE_SWISS)),
    Case("a live Swiss", STANDINGS, LIVE_SWISS, deaf=True, copies=500),
    *also_typed(Case("a live Swiss", request("pairings", tournament="$tournament"), LIVE_SWISS)),
    Case("an ended Swiss", request("pairings", tournament="$tournament", offset=19_000),
         ENDED_SWISS),
    Case("200 of 511 entrants", request("tournaments", limit=200), FULL_TOURNAMENTS),
]

OPERATORS = [
    *also_typed(Case("1,999 players", operator("admin_list", limit=1000), steps=[NAMED],
                     crowd=1999, copies=1)),
    Case("10,000 sessions", operator("admin_list", what="sessions", limit=1000, offset=9000),
         HOARDER),
    Case("3,000 bans", operator("admin_list", what="bans", limit=1000), BANS),
    single("a grid of 2,000 seats", operator("admin_end", session="$session"), SEATED_GRID,
           [SIGN_IN]),
    single("a live Swiss", operator("admin_end", session="$tournament"), LIVE_SWISS),
    Case("a player of 10,000 sessions", operator("admin_ban", player="Hoarder", reason="x" * 200),
         HOARDER),
    Case("among 3,000 bans", operator("admin_unban", subject=LONG_NAME + "$n"), BANS),
    single("a player of 10,000 sessions", operator("admin_remove", player="Hoarder"), HOARDER),
    Case("a player of 10,000 sessions", operator("admin_reset_token", player="Hoarder"), HOARDER,
         [NAMED]),
]

WRITTEN = (PLAYERS + SESSIONS + MOVES + LUA_GAMES + QUESTIONS + FRIENDS + DIRECTORS
           + CONTESTS + ARENAS + OPERATORS)


def kind_of(field: Json) -> str | None:
    """None unless it has one type, apart from null."""
    kinds = field.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else [kind for kind in kinds if kind != "null"]
    return kinds[0] if len(kinds) == 1 else None


def at_bound(field: Json) -> Any:
    kind = kind_of(field)
    if kind is None and "anyOf" in field:
        return at_bound(field["anyOf"][0])
    if "enum" in field:
        return field["enum"][0]
    if kind == "string":
        return "a" * field.get("maxLength", 1000)
    if kind == "array":
        item = "a" if kind_of(field["items"]) == "string" else at_bound(field["items"])
        return [item] * min(field.get("maxItems", LONGEST_LINE), LONGEST_LINE // 6)
    if kind == "boolean":
        return True
    return {} if "$ref" in field else field.get("maximum", LARGEST_INTEGER)


def form_with(definition: Json, wanted: Sequence[str]) -> Json:
    fields = definition["properties"]
    return request(fields["cmd"]["const"], **{
        name: SUPPLIED.get(name) or ("scrabble" if name == "game" else at_bound(field))
        for name, field in fields.items()
        if name not in LEFT_OUT and (name in [*wanted, *definition["required"], *SUPPLIED])})


def versions_of(definition: Json) -> list[Json]:
    """Games may each have their own version of a command."""
    return list(definition.get("anyOf", [definition]))


def bounded_forms(definition: Json) -> list[Json]:
    """Fields may exclude one another, so each also comes alone."""
    return [form_with(version, wanted) for version in versions_of(definition)
            for wanted in [version["properties"], *([name] for name in version["properties"])]]


def forms_with_marks(definition: Json) -> Iterator[Json]:
    """One for each text that only the length of a line bounds."""
    for name, field in definition["properties"].items():
        text = field.get("items", field)
        if name in SUPPLIED or kind_of(text) != "string" or {"maxLength", "enum"} & set(text):
            continue
        yield {**form_with(definition, []), name: MARKS if text is field else [MARKS]}
    if "options" in definition["properties"]:
        yield {**form_with(definition, []), "options": {"position": MARKS}}


def generated(name: str, forms: list[Json], proof: Proof, lasts: float = 1) -> Case:
    """The senders sit in a game of each kind, so the command finds one that has it."""
    distinct = list({json_line(form): form for form in forms}.values())
    return Case(name, distinct[0], variants=distinct[1:], proof=proof, lasts=lasts, steps=[
        NAMED, open_arena,
        each(request("organise", game="scrabble", options={"move_seconds": A_WEEK}), "tournament"),
        each(request("create", game="$game"), "session")])


def all_cases(schema: Json) -> list[Case]:
    cases = []
    for name, definition in schema["$defs"].items():
        if not name.startswith("request."):
            continue
        cases += [case for case in WRITTEN if name == f"request.{case.command}"] or [
            generated("every field at its bound", bounded_forms(definition), Proof.WELL_FORMED)]
        if marked := [form for one in versions_of(definition) for form in forms_with_marks(one)]:
            # These are refused as they are read, so nothing builds up over time.
            cases.append(generated("64 KB of combining marks", marked, Proof.ANSWERED, lasts=0.4))
    return cases
