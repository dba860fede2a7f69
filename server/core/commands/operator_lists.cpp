#include "engine/names.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/table/session_view.hpp"

namespace gridhall::commands {
namespace {

struct Span {
  explicit Span(const Call& call)
      : first(call.fields().value("offset", 0)), size(call.fields().value("limit", 200)) {}

  bool has(std::int64_t index) const { return index >= first && index < first + size; }

  Json page(const std::string& name, Json entries, std::int64_t total) const {
    // With room for all, since growing would copy the entries.
    Json reply = Json::object();
    reply.get_ref<Json::object_t&>().reserve(3);
    reply[name] = std::move(entries);
    reply["total"] = total;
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
  Rooms& rooms = call.rooms;
  const Attendees attendees = rooms.players.attendees();
  std::map<std::pair<std::string_view, PlayerId>, const Attendee&> by_name;
  for (const auto& [id, attendee] : attendees)
    by_name.emplace(std::pair<std::string_view, PlayerId>(attendee.folded_name, id), attendee);
  std::vector<PlayerId> listed;
  Json page = page_of(call, "players", by_name, [&](const auto& key, const Attendee& attendee) {
    listed.push_back(key.second);
    // A list of pairs would be built as arrays first, and a page may have a thousand of these.
    Json described = Json::object();
    described.get_ref<Json::object_t&>().reserve(5);
    described["player"] = account_of(key.second);
    described["name"] = attendee.name;
    described["registered"] = attendee.registered;
    described["sessions"] = 0;
    described["addresses"] = attendee.addresses;
    return described;
  });
  rooms.directory.count_sessions(call, listed,
                                 [&call, page = std::move(page)](const auto& counts) mutable {
                                   for (std::size_t index = 0; index < counts.size(); ++index)
                                     page["players"][index]["sessions"] = counts[index];
                                   call.reply(page);
                                 });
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

void list_live_sessions(Call& call) {
  const Span span(call);
  const auto reply = [&call, span](const std::vector<SessionRecord>& page, std::int64_t total) {
    Json described = Json::array();
    for (const SessionRecord& record : page) described.push_back(session_for_operator(record));
    call.reply(span.page("sessions", std::move(described), total));
  };
  call.rooms.directory.list_sessions(call, span.first, span.size, reply);
}

}  // namespace

void list_for_operator(Call& call) {
  const std::string what = call.fields().value("what", "players");
  if (what == "players") return list_connected_players(call);
  if (what == "sessions") return list_live_sessions(call);
  call.reply(page_of(call, "bans", call.rooms.gate.bans(),
                     [](const std::string& subject, const std::string& ban) {
                       Json described{{"subject", subject}};
                       described.update(Json::parse(ban));
                       return described;
                     }));
}

}  // namespace gridhall::commands
