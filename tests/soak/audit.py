"""Compares what the soak's users were told with what the cluster has."""

import collections

from traffic import RATED, Caller

OUTCOMES = "wins", "draws", "losses"


def assert_same(what, stored, told):
    stored, told = collections.Counter(stored), collections.Counter(told)
    assert stored == told, (f"{what}: lost {list((told - stored).elements())[:10]}, doubled or "
                            f"never acknowledged {list((stored - told).elements())[:10]}")


def history(auditor, session):
    events, page = [], {"next": 0}
    while "next" in page:
        page = auditor.must("history", session=session, since=page["next"])
        events += page["events"]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1)), session
    assert events[-1].get("reason") == "all_passed", f"{session} was not played out: {events[-1]}"
    return events


def outcomes_of(endings):
    return [(name, "losses" if seat not in ended["winners"] else
             "draws" if len(ended["winners"]) > 1 else "wins")
            for ended in endings for seat, name in enumerate(ended["names"])]


def outcomes_in(table):
    return [(line["name"], kind) for line in table for kind in OUTCOMES for _ in range(line[kind])]


def audit_tournament(auditor, tournament, endings):
    """Returns its games."""
    pairings = auditor.must("pairings", tournament=tournament)["pairings"]
    games = [pairing["session"] for pairing in pairings if len(pairing["names"]) > 1]
    table = auditor.must("standings", tournament=tournament)
    assert table["reason"] == "finished", table
    assert_same(f"standings of {tournament}", outcomes_in(table["standings"]),
                outcomes_of(endings[game] for game in games))
    return games


def audit_arena(auditor, arena, planned):
    view = auditor.must("arena", arena=arena)
    counts = [view["games"], *(bot["games"] for bot in view["standings"])]
    assert counts == [planned] * 3, f"the arena planned {planned} games, and counts {counts}"
    games = [auditor.must("arena_game", arena=arena, number=number)
             for number in range(1, planned + 1)]
    deals = [(game["record"]["seed"], game["seats"][0]["name"]) for game in games]
    assert_same("arena games", deals, set(deals))
    assert not auditor.insist("arena_game", arena=arena, number=planned + 1)["ok"]


def audit(installation, traffic):
    """Returns a summary, or raises."""
    auditor = Caller("the auditor", installation.nodes)
    moves, endings = [], {}
    # From the store, so that a game which nobody was told of is found too.
    for session in installation.query("SELECT id FROM sessions").split():
        *events, endings[session] = history(auditor, session)
        moves += [(session, event["turn"], event["player"], event.get("name"), event.get("spot"))
                  for event in events if "turn" in event and not event["player"].startswith("bot:")]
    assert_same("moves", moves, (move for each in traffic.players for move in each.acknowledged))

    casual = set(traffic.casual_games)
    assert_same("created games", casual & endings.keys(), traffic.casual_games)
    assert_same("tournaments", installation.query("SELECT id FROM tournaments").split(),
                traffic.tournaments)
    fixtures = [game for tournament in traffic.tournaments
                for game in audit_tournament(auditor, tournament, endings)]
    assert_same("tournament games", installation.query(
        "SELECT id FROM sessions WHERE record::jsonb ? 'tournament'").split(), fixtures)
    leaders = auditor.must("leaderboard", game="monsters", options={"reserve": RATED["reserve"]})
    assert_same("rated results", outcomes_in(leaders["players"]),
                outcomes_of(ended for game, ended in endings.items() if game not in casual))
    audit_arena(auditor, traffic.arena, traffic.arena_games)
    auditor.hang_up()

    sought = len(endings) - len(casual) - len(fixtures)
    assert moves and casual and fixtures and sought, "some kind of game was never played"
    return (f"nothing lost or doubled: {len(moves)} moves, {len(casual)} created games, {sought} "
            f"from seeks, {len(fixtures)} in {len(traffic.tournaments)} tournaments, and "
            f"{traffic.arena_games} in the arena")
