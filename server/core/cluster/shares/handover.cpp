#include "server/core/cluster/shares/handover.hpp"

#include <fmt/format.h>

#include <span>

namespace gridhall {
namespace {

/// Time for a prompt, or a move, to find the session's new owner.
constexpr Duration time_to_find_owner{1'000};
/// A session that is on its way for longer has met with some fault.
constexpr Duration longest_handover{2'000};

}  // namespace

Handover::Handover(Rooms& rooms, Messenger& messenger, const Peers& peers, Replicas& replicas,
                   SharedHoldings& holdings)
    : rooms_(rooms), peers_(peers), replicas_(replicas), holdings_(holdings) {
  messenger.subscribe("handed", [this](const Json& notice) { take_clocks(notice); });
}

void Handover::adopt(const Adopted& adopted) {
  const Time now = rooms_.time.now();
  std::erase_if(clocks_,
                [now](const auto& entry) { return now > entry.second.noticed + longest_handover; });
  std::vector<std::string> handed;
  std::vector<std::string> orphans;
  // The lease of what cannot be read is kept, or it would go round the nodes for ever.
  for (const Adopted::Session& stored : adopted.sessions) {
    rooms_.loader.unless_damaged([&] {
      Session& session = rooms_.sessions.add(read_record(stored.record));
      const std::string& id = session.record.id;
      holdings_.arrived(id);
      replicas_.take_over(session);
      Duration grace = stored.interrupted ? rooms_.settings.grace.value : time_to_find_owner;
      if (const auto clock = clocks_.extract(id);
          clock && clock.mapped().seq == session.record.seq) {
        handed.push_back(id);
        if (peers_.is_steady()) grace = time_to_find_owner - clock.mapped().used;
      } else if (stored.interrupted) {
        orphans.push_back(id);
      }
      rooms_.referee.resume(session, grace);
    });
  }
  std::vector<std::string> tournaments;
  for (const TournamentRow& row : adopted.tournaments) {
    rooms_.loader.unless_damaged([&] {
      rooms_.tournaments.take_in(row);
      holdings_.arrived(tournaments.emplace_back(row.id));
    });
  }
  log_adoption("took over sessions that had lost their node", orphans);
  log_adoption("took over tournaments that had lost their node", tournaments);
  log_adoption("took over sessions as its share", handed);
  received_ += std::ssize(handed);
  rooms_.metrics.adoptions += std::ssize(adopted.sessions) + std::ssize(adopted.tournaments);
  rooms_.game_orders.try_again();
}

void Handover::log_adoption(std::string_view deed, const std::vector<std::string>& ids) {
  constexpr std::size_t most_named = 10;
  if (ids.empty()) return;
  rooms_.host.report(
      fmt::format("this node {}, {} in all: {}{}", deed, ids.size(),
                  fmt::join(std::span(ids).first(std::min(ids.size(), most_named)), " "),
                  ids.size() > most_named ? " ..." : ""));
}

void Handover::give_everything_up() {
  for (const auto& [id, session] : rooms_.sessions) give_up(id);
  for (const auto& [id, tournament] : rooms_.tournaments.all()) give_up(id);
  rooms_.journal.schedule();
}

void Handover::hand_over(const std::vector<const Session*>& sessions, Lot lot,
                         ClusterChanges& changes) {
  if (sessions.empty()) return;
  const Time now = rooms_.time.now();
  Json clocks = Json::array();
  for (const Session* session : sessions) {
    const SessionRecord& record = session->record;
    const Duration used = now - session->timing.clock_started.value_or(now);
    clocks.push_back(Json::array({record.id, record.seq, used.count()}));
    changes.lots[record.id] = lot;
    give_up(record.id);
  }
  changes.notices.push_back(to_line({{"kind", "handed"}, {"clocks", clocks}}));
}

void Handover::take_clocks(const Json& notice) {
  const Time now = rooms_.time.now();
  for (const Json& clock : notice.at("clocks"))
    clocks_[clock.at(0)] = {clock.at(1), Duration(clock.at(2).get<std::int64_t>()), now};
}

void Handover::seal(ClusterChanges& changes) {
  for (const std::string& id : std::exchange(leaving_, {})) {
    holdings_.leaving(id);
    if (Session* session = rooms_.sessions.find(id); session != nullptr && !session->ended()) {
      replicas_.leave_behind(*session);
      replicas_.follow(id);
      rooms_.sessions.release(*session);
    } else if (!rooms_.tournaments.release(id)) {
      continue;
    }
    changes.released.push_back(id);
  }
}

}  // namespace gridhall
