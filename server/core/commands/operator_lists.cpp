#include "engine/names.hpp"
#include "server/core/admission.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/session_view.hpp"

namespace gridhall::commands {
namespace {

struct Span {
  explicit Span(const Call& call)
      : first(call.fields().value("offset", 0)), size(call.fields().value("limit", 200)) {}

  bool has(std::int64_t index) const { return index >= first && index < first + size; }

  Json page(const std::string& name, Json entries, std::int64_t total) const {
    Json reply{{name, std::move(entries)}, {"total", total}};
    if (first + size < total) reply["next"] = first + size;
    return reply;
  }

  std::int64_t first;
  int size;
};

/// Describes only the entries on the page that was asked for.
template <typename Sorted, typename Describe>
Json page_of(const Call& call, const std::string& name, const Sorted& entries, Describe describe) {
  const Span span(call);
  Json described = Json::array();
  for (std::int64_t index = 0; const auto& [key, entry] : entries) {
    if (span.has(index++)) described.push_back(describe(key, entry));
  }
  return span.page(name, std::move(described), std::ssize(entries));
}

void list_connected_players(Call& call) {
  Hall& hall = call.hall;
  std::map<std::pair<std::string, PlayerId>, Attendee> by_name;
  for (auto& [id, attendee] : attendees(hall)) by_name[{fold_name(attendee.name), id}] = attendee;
  std::vector<PlayerId> listed;
  Json page = page_of(call, "players", by_name, [&](const auto& key, const Attendee& attendee) {
    listed.push_back(key.second);
    return Json{{"player", account_of(key.second)},
                {"name", attendee.name},
                {"registered", attendee.registered},
                {"sessions", hall.sessions.of(key.second).sessions.size()},
                {"addresses", attendee.addresses}};
  });
  if (!hall.cluster) return call.reply(page);
  call.read(
      [listed, page](Store& store) {
        Json counted = page;
        for (std::size_t index = 0; const PlayerId player : listed)
          counted["players"][index++]["sessions"] =
              store.cluster().unfinished_sessions_of(player).size();
        return counted;
      },
      [&call](const Json& counted) { call.reply(counted); });
}

Json session_for_operator(const SessionRecord& record) {
  Json summary = summary_of(record);
  summary["private"] = !record.code.empty();
  Json players = Json::array();
  for (const SeatRecord& seat : record.seats) {
    if (seat.held() && players.size() < summary["names"].size())
      players.push_back(account_of(seat.player));
  }
  summary["players"] = std::move(players);
  return summary;
}

void list_sessions_of_all_nodes(Call& call) {
  call.read(
      [span = Span(call)](Store& store) {
        const RecordPage stored = store.cluster().unfinished_sessions(span.first, span.size);
        Json described = Json::array();
        for (const std::string& text : stored.records)
          described.push_back(session_for_operator(read_record(text)));
        return span.page("sessions", std::move(described), stored.total);
      },
      [&call](const Json& page) { call.reply(page); });
}

void list_live_sessions(Call& call) {
  if (call.hall.cluster) return list_sessions_of_all_nodes(call);
  std::map<std::int64_t, const SessionRecord*, std::greater<>> newest_first;
  for (const auto& [id, session] : call.hall.sessions) {
    if (!session.ended()) newest_first[session.record.serial] = &session.record;
  }
  call.reply(page_of(call, "sessions", newest_first,
                     [](std::int64_t /*serial*/, const SessionRecord* record) {
                       return session_for_operator(*record);
                     }));
}

}  // namespace

void list_for_operator(Call& call) {
  const std::string what = call.fields().value("what", "players");
  if (what == "players") return list_connected_players(call);
  if (what == "sessions") return list_live_sessions(call);
  call.reply(
      page_of(call, "bans", call.hall.bans, [](const std::string& subject, const std::string& ban) {
        Json described{{"subject", subject}};
        described.update(Json::parse(ban));
        return described;
      }));
}

}  // namespace gridhall::commands
