#include "protocol/command/errors.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/table/session_view.hpp"

namespace gridhall::commands {
namespace {

/// An ended session is never written again, so its rematch is found among its players' sessions.
struct RematchSearch {
  std::string source;
  std::vector<PlayerId> players;
  PlayerId asker = 0;

  bool fits(const SessionRecord& record) const {
    const bool is_open = record.invitation ? record.seat_kept_for(asker).has_value()
                                           : record.status == Status::waiting;
    return record.rematch_of() == source && (is_open || record.seat_of(asker));
  }

  /// Each of these is empty if there is none.
  std::string on_any_node(const Directory::Reader& list, Store& store) const {
    for (const PlayerId player : players) {
      for (const SessionRecord& record : list(store, player).sessions) {
        if (fits(record)) return record.id;
      }
    }
    return "";
  }

  std::string here(Sessions& sessions) const {
    for (const PlayerId player : players) {
      for (const std::string& id : sessions.of(player).sessions) {
        if (fits(sessions.find(id)->record)) return id;
      }
    }
    return "";
  }
};

}  // namespace

void check_may_have_rematch(const Call& call, const Session& source) {
  own_seat(call, source);
  if (!source.ended() || !source.record.has_turns)
    throw Refusal(error::forbidden, "only a game in turns that has ended can have a rematch");
}

void point_to_rematch(Call& call, const Session& session) {
  Members reply;
  if (session.record.is_private()) reply.add("code", session.record.code);
  call.reply(reply.add("seat", session.record.seat_of(call.player()))
                 .add("state", state_of(session, call.player(), call.rooms.time.now())));
}

void unless_rematch_is_open(Call& call, const SessionRecord& source,
                            std::function<void()> open_one) {
  const RematchSearch search{source.id, players_seated_in(source), call.player()};
  call.read_claiming(
      "rematch:" + search.source,
      [search, list = call.rooms.directory.reader()](Store& store) {
        return search.on_any_node(list, store);
      },
      [&call, search, open_one = std::move(open_one)](const std::string& stored) {
        const std::string id = stored.empty() ? search.here(call.rooms.sessions) : stored;
        if (id.empty()) return open_one();
        call.look_at(id, [&call](Session& session) { point_to_rematch(call, session); });
      });
}

}  // namespace gridhall::commands
