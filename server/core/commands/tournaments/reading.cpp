#include "engine/text.hpp"
#include "server/core/commands/tournaments/tournament_access.hpp"
#include "server/core/contests/tournaments/tournament_view.hpp"

namespace gridhall::commands {
namespace {

constexpr int pairings_in_a_page = 500;

/// Replies with a view of a tournament that has left memory, or refuses.
void reply_from_store(Call& call, const std::string& id,
                      std::function<Json(const Tournament&)> view) {
  if (!call.has_permit(call.rooms.long_reads)) return;
  read_stored_tournament(call, id, false, [&call, view = std::move(view)](Tournament& stored) {
    // A director who has come back may be about to correct it.
    if (call.connection.presence.tournament.empty())
      call.rooms.connections.edit(call.connection).tournament = stored.id;
    call.reply_later([stored = std::move(stored), view] { return view(stored); });
  });
}

/// Of one round, unless that is 0.
Json pairings_page(const Tournament& tournament, int round, int offset) {
  const int first = std::max(offset, tournament.first_after(round - 1));
  const int last = tournament.first_after(round == 0 ? std::numeric_limits<int>::max() : round);
  Json page{{"tournament", tournament.id}, {"pairings", Json::array()}};
  for (int number = first; number < last; ++number) {
    if (number - first == pairings_in_a_page) {
      page["next"] = number;
      break;
    }
    page["pairings"].push_back(pairing_of(tournament, number));
  }
  return page;
}

Json standings_for(PlayerId viewer, const Tournament& tournament,
                   const std::vector<bool>& online = {}) {
  Json view = standings_of(tournament, online);
  if (const Entrant* own = tournament.entrant_of(viewer)) view["you"] = tournament.number_of(*own);
  if (!tournament.is_directed_by(viewer)) return view;
  view["director"] = true;
  if (viewer == tournament.organiser) view["organiser"] = true;
  if (!tournament.code.empty()) view["code"] = tournament.code;
  return view;
}

}  // namespace

void standings(Call& call) {
  Rooms& rooms = call.rooms;
  const std::string id = tournament_id(call);
  const Tournament* found = rooms.tournaments.find(id);
  if (found == nullptr) {
    return reply_from_store(call, id, [viewer = call.player()](const Tournament& ended) {
      return standings_for(viewer, ended);
    });
  }
  const Tournament& tournament = *found;
  if (const auto follow = optional_at<bool>(call.fields(), "follow");
      follow && tournament.status != Status::ended) {
    if (*follow) check_may_watch(call, id);
    rooms.connections.set_watching(call.connection, id, *follow);
  }
  rooms.connections.edit(call.connection).tournament = id;
  std::vector<bool> online;
  for (const Entrant& entrant : tournament.entrants)
    online.push_back(rooms.steward.is_online(entrant));
  call.reply(standings_for(call.player(), tournament, online));
}

void pairings(Call& call) {
  const std::string id = tournament_id(call);
  const auto page = [round = call.fields().value("round", 0),
                     offset = call.fields().value("offset", 0)](const Tournament& tournament) {
    return pairings_page(tournament, round, offset);
  };
  const Tournament* found = call.rooms.tournaments.find(id);
  if (found == nullptr) return reply_from_store(call, id, page);
  call.reply(page(*found));
}

void tournament_log(Call& call) {
  const std::string id = tournament_id(call);
  if (!is_printable(id)) throw no_such_tournament(id);
  if (!call.has_permit(call.rooms.long_reads)) return;
  const int limit = call.fields().value("limit", 100);
  const auto after = call.fields().value("after", std::int64_t{0});
  call.read([=](Store& store) { return store.contests().acts(id, after, limit + 1); },
            [&call, id, after, limit](std::optional<std::vector<std::string>>& entries) {
              if (!entries) throw no_such_tournament(id);
              call.reply_later([entries = std::move(*entries), id, after, limit] {
                Json page{{"tournament", id}, {"log", Json::array()}};
                for (int index = 0; index < limit && index < std::ssize(entries); ++index)
                  page["log"].push_back(Json::parse(entries[index]));
                if (std::ssize(entries) > limit) page["next"] = after + limit;
                return page;
              });
            });
}

void list_tournaments(Call& call) {
  if (!call.has_permit(call.rooms.long_reads)) return;
  const int limit = call.fields().value("limit", 20);
  const auto after = call.fields().value("after", std::numeric_limits<std::int64_t>::max());
  call.read([after, limit](Store& store) { return store.contests().tournaments(after, limit + 1); },
            [&call, limit](std::vector<TournamentRow>& rows) {
              call.reply_later([rows = std::move(rows), limit] {
                Json page{{"tournaments", Json::array()}};
                for (int index = 0; index < limit && index < std::ssize(rows); ++index) {
                  page["tournaments"].push_back(summary_of(read_tournament(rows[index])));
                }
                if (std::ssize(rows) > limit) page["next"] = rows[limit - 1].serial;
                return page;
              });
            });
}

}  // namespace gridhall::commands
