#include "server/core/admission.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/session_view.hpp"

namespace gridhall::commands {
namespace {

/// Describes only the entries on the page that was asked for.
template <typename Sorted, typename Describe>
void reply_with_page(Call& call, const std::string& name, const Sorted& entries,
                     Describe describe) {
  const std::int64_t first = call.fields().value("offset", 0);
  const std::int64_t end = first + call.fields().value("limit", 200);
  Json reply{{name, Json::array()}, {"total", entries.size()}};
  for (std::int64_t index = 0; const auto& [key, entry] : entries) {
    if (index >= first && index < end) reply[name].push_back(describe(key, entry));
    ++index;
  }
  if (end < std::ssize(entries)) reply["next"] = end;
  call.reply(reply);
}

void list_connected_players(Call& call) {
  Hall& hall = call.hall;
  std::map<std::pair<std::string_view, PlayerId>, const PlayerRow*> by_name;
  for (const auto& [id, connection] : hall.connections) {
    const PlayerRow& player = connection.presence.player;
    if (player.id != 0) by_name[{player.folded_name, player.id}] = &player;
  }
  reply_with_page(call, "players", by_name, [&](const auto& /*key*/, const PlayerRow* player) {
    std::set<std::string> addresses;
    for (const ConnectionId id : hall.connections.of(player->id))
      addresses.insert(hall.connections[id].address);
    return Json{{"player", account_of(player->id)},
                {"name", player->name},
                {"registered", player->registered},
                {"sessions", hall.sessions.of(player->id).sessions.size()},
                {"addresses", addresses}};
  });
}

void list_live_sessions(Call& call) {
  std::map<std::int64_t, const SessionRecord*, std::greater<>> newest_first;
  for (const auto& [id, session] : call.hall.sessions) {
    if (!session.ended()) newest_first[session.record.serial] = &session.record;
  }
  reply_with_page(call, "sessions", newest_first,
                  [](std::int64_t /*serial*/, const SessionRecord* record) {
                    Json summary = summary_of(*record);
                    summary["private"] = !record->code.empty();
                    Json players = Json::array();
                    for (const SeatRecord& seat : record->seats) {
                      if (seat.held() && players.size() < summary["names"].size())
                        players.push_back(account_of(seat.player));
                    }
                    summary["players"] = std::move(players);
                    return summary;
                  });
}

}  // namespace

void list_for_operator(Call& call) {
  const std::string what = call.fields().value("what", "players");
  if (what == "players") return list_connected_players(call);
  if (what == "sessions") return list_live_sessions(call);
  reply_with_page(call, "bans", call.hall.bans,
                  [](const std::string& subject, const std::string& ban) {
                    Json described{{"subject", subject}};
                    described.update(Json::parse(ban));
                    return described;
                  });
}

}  // namespace gridhall::commands
