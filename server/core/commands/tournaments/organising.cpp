#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/tournaments/tournament_access.hpp"

namespace gridhall::commands {
namespace {

using contest::Format;

contest::Plan plan_from(const Json& fields, int seats) {
  contest::Plan plan{format_named(fields.value("format", "round_robin")),
                     seats,
                     fields.value("rounds", 0),
                     fields.value("paired", false),
                     fields.value("king_of_the_hill", 0),
                     fields.value("games", 1)};
  const auto require = [](bool holds, const std::string& fault) {
    if (!holds) throw Refusal(error::bad_request, fault);
  };
  const bool is_knockout = plan.format == Format::knockout;
  for (const char* field : {"games", "seeding", "top"})
    require(is_knockout || !fields.contains(field),
            fmt::format(R"("{}" is for a knockout)", field));
  require(!is_knockout || seats == 2, "a knockout's games have two seats");
  require(!is_knockout || plan.rounds == 0,
          R"(a knockout has as many rounds as it needs; "games" sets the length of a match)");
  require(plan.hill_rounds == 0 || plan.format == Format::swiss,
          R"("king_of_the_hill" is for a Swiss)");
  require(plan.rounds == 0 || plan.hill_rounds <= plan.rounds,
          R"("king_of_the_hill" cannot be more than "rounds")");
  return plan;
}

/// Ranks the entrants as they finished in `earlier`, and enters its `top` ones.
void seed_from(const Call& call, const Tournament& earlier, Tournament& tournament) {
  if (earlier.status != Status::ended) {
    throw Refusal(error::forbidden,
                  fmt::format("tournament {} has not ended, so it cannot give seeds", earlier.id));
  }
  const int top = call.fields().value("top", 0);
  if (top != 0) {
    check_is_director(call, earlier, "enter another tournament's best");
    tournament.directors = earlier.directors;
    tournament.directors.erase(call.player());
  }
  for (const contest::Score& score :
       standings_of(earlier.plan, static_cast<int>(earlier.entrants.size()), earlier.fixtures)) {
    Entrant entrant = earlier.entrants[score.entrant];
    tournament.ranking.push_back(identity_of(entrant.seat));
    if (entrant.withdrawn || std::ssize(tournament.entrants) >= top) continue;
    entrant.seat.self_timed = entrant.absent = false;
    entrant.drafted = entrant.seat.held() && entrant.seat.player != call.player();
    tournament.entrants.push_back(std::move(entrant));
  }
}

void open_for_entries(Call& call, Tournament tournament) {
  Rooms& rooms = call.rooms;
  const Json& fields = call.fields();
  const auto bots = fields.value("bots", std::vector<std::string>());
  rooms.tournaments.check_fits(
      tournament, call.player(),
      std::max<std::int64_t>(tournament.size, std::ssize(tournament.entrants) + std::ssize(bots)),
      rooms.holdings.elsewhere(call.player()).tournaments);
  for (const std::string& bot : bots)
    tournament.entrants.push_back(bot_entrant(rooms, tournament, bot));
  if (tournament.size != 0 && tournament.size < tournament.terms.seats) {
    throw Refusal(error::bad_request, R"("size" must be enough to fill a table)");
  }
  if (fields.value("dry_run", false))
    return call.reply(Json{{"dry_run", true}, {"tournament", ""}});

  Json reply = ensure_player(call);
  tournament.serial = rooms.serials.next();
  tournament.id = session_id(tournament.serial);
  tournament.organiser = call.player();
  tournament.seed = rooms.secrets.seed();
  if (fields.value("closed", false)) reply["code"] = tournament.code = rooms.secrets.code(10);
  const Tournament& opened = rooms.tournaments.add(std::move(tournament));
  accept_change(call, opened, std::move(reply));
  if (!fields.contains("top")) return;
  acts::Act drafting{"admit", fmt::format("enters the best of {} in tournament {}, where they play "
                                          "rated once they enter it themselves",
                                          ascii_lower(text_at(fields, "seeding")), opened.id)};
  rooms.steward.carry_out(
      opened.id, call.connection.presence.player.name,
      [&](Tournament& /*open*/) { return drafting; }, [](const Json& /*entry*/) {});
}

}  // namespace

void organise(Call& call) {
  const Json& fields = call.fields();
  Tournament tournament{
      .name = fields.value("name", "Tournament"),
      .terms = checked_terms(call.rooms.catalogue, fields, {{"move_seconds", 60}}, false),
      .size = fields.value("size", 0)};
  check_name(tournament.name);
  tournament.plan = plan_from(fields, tournament.terms.seats);
  tournament.hold = tournament.steered = fields.value("hold", false);
  const std::string seeding = ascii_lower(fields.value("seeding", "rating"));
  tournament.seeded_by_rating = seeding == "rating";
  if (seeding == "rating" || seeding == "entry") {
    if (fields.contains("top"))
      throw Refusal(error::bad_request, R"("top" needs "seeding" to name an earlier tournament)");
    return open_for_entries(call, std::move(tournament));
  }
  if (!call.has_permit(call.rooms.long_reads)) return;
  read_stored_tournament(call, seeding, false, [&call, tournament](const Tournament& earlier) {
    Tournament seeded = tournament;
    seed_from(call, earlier, seeded);
    open_for_entries(call, std::move(seeded));
  });
}

}  // namespace gridhall::commands
