#pragma once

#include "server/core/sessions/loader.hpp"
#include "server/core/sessions/sharing.hpp"
#include "server/core/table/session_view.hpp"

namespace gridhall {

/// Sends connections what they are owed: stored events of sessions that they are behind on, then
/// `turn` prompts.
class CatchUp {
 public:
  CatchUp(Runtime& runtime, Journal& journal, Connections& connections, Loader& loader,
          RemoteSessions& remote)
      : runtime_(runtime),
        journal_(journal),
        connections_(connections),
        loader_(loader),
        remote_(remote) {}

  /// One step at a time and only while there is room, so the reader sets the pace.
  void go_on(Connection& connection) {
    const Presence& presence = connection.presence;
    for (int step = 0; step < steps_at_once; ++step) {
      if (!connection.is_owed_events()) return;
      if (connection.catching_up || connection.phase >= Connection::Phase::closing ||
          !connections_.has_room(connection) || !journal_.readable() ||
          remote_.awaits_reply(connection))
        return;
      presence.behind.empty() ? fetch_prompt(connection) : fetch_events(connection);
    }
  }

 private:
  static constexpr int events_in_a_step = 512;
  /// A prompt for a game in memory needs no waiting, and a player may be owed thousands.
  static constexpr int steps_at_once = 16;

  static Json gap_event(const std::string& session, std::int64_t since) {
    return {
        {"event", "history_gone"},
        {"session", session},
        {"since", since},
        {"message", fmt::format("Some events of {} after {} are no longer kept.", session, since)}};
  }

  /// Wraps the second half of a step: finds the connection again, and lets it take the next step.
  template <typename Finish>
  auto finishing_step(Connection& connection, Finish finish) {
    connection.catching_up = true;
    return [this, id = connection.id, finish](auto& result) {
      Connection* still_open = connections_.find(id);
      if (still_open == nullptr) return;
      still_open->catching_up = false;
      try {
        finish(*still_open, result.get());
        connections_.revisit(*still_open);
      } catch (const std::exception& error) {
        // Going on would skip events in silence.
        runtime_.host.report(fmt::format("cannot read a session's history: {}", error.what()));
        connections_.close_after_output(*still_open);
      }
    };
  }

  void fetch_events(Connection& connection) {
    const auto next = *connection.presence.behind.begin();
    const auto send = [this, next](Connection& reader, std::vector<EventRow>& rows) {
      // A `watch` or a `leave` may have moved the goal meanwhile.
      const auto now = reader.presence.behind.find(next.first);
      if (now != reader.presence.behind.end() && *now == next)
        send_stored(reader, next.first, rows);
    };
    journal_.query(
        {"catch up", connection.player()},
        [next](Store& store) {
          std::vector<EventRow> rows = store.events(next.first, next.second, events_in_a_step + 1);
          // They can be far longer than the lines, and every reader's answer may wait at once.
          for (EventRow& row : rows) std::string().swap(row.secrets);
          return rows;
        },
        finishing_step(connection, send));
  }

  void send_stored(Connection& connection, const std::string& session,
                   std::vector<EventRow>& rows) {
    // One row more than a step is read, to tell whether the store has more.
    const bool reached_the_end = std::ssize(rows) <= events_in_a_step;
    if (!reached_the_end) {
      rows.pop_back();
    } else {
      // Without what has happened since the read, a busy session could never be caught up with.
      for (const EventRow& row : journal_.unstored().events) {
        if (row.session == session) rows.push_back(row);
      }
    }

    auto& behind = connections_.edit(connection).behind;
    std::int64_t& last_sent = behind.at(session);
    // Of another node's session, the store may have events that are yet to come here as news.
    const std::optional<RemoteSessions::Reach> reach = remote_.reach(connection, session);
    for (const EventRow& row : rows) {
      if (reach && row.seq > reach->tellable && row.seq == last_sent + 1) break;
      if (!connections_.has_room(connection)) return;
      if (row.seq > last_sent + 1)
        connections_.send_event(connection, gap_event(session, last_sent));
      connections_.send_written(connection, row.line);
      last_sent = row.seq;
    }
    // A connection is behind only by events that exist, so finding none means that they are gone.
    if (rows.empty()) connections_.send_event(connection, gap_event(session, last_sent));
    if (rows.empty() || (reach ? last_sent >= reach->heard : reached_the_end)) {
      const std::int64_t reached = last_sent;
      behind.erase(session);
      remote_.caught_up(connection, session, reached);
    }
  }

  void fetch_prompt(Connection& connection) {
    const std::string id = connection.presence.prompts_owed.front();
    if (!loader_.is_held(id)) {
      connections_.settle_prompt(connection, id);
      return remote_.ask_for_prompt(connection, id);
    }
    loader_.open(id,
                 finishing_step(connection,
                                [this, id](Connection& reader, Session* session) {
                                  const bool still_owed = reader.presence.prompts_owed.contains(id);
                                  connections_.settle_prompt(reader, id);
                                  if (still_owed && session != nullptr && reader.player() != 0 &&
                                      session->record.mover() == reader.player())
                                    connections_.send_event(
                                        reader, prompt_of(*session, runtime_.time.now()));
                                }),
                 connection.player());
  }

  Runtime& runtime_;
  Journal& journal_;
  Connections& connections_;
  Loader& loader_;
  RemoteSessions& remote_;
};

}  // namespace gridhall
