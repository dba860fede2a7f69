#pragma once

#include "server/core/cluster/replicas/replicas.hpp"

namespace gridhall {

/// Sessions and tournaments as their leases come to this node and go from it.
class Handover {
 public:
  Handover(Rooms& rooms, Replicas& replicas) : rooms_(rooms), replicas_(replicas) {}

  void adopt(const Adopted& adopted) {
    // Time for a new game's first prompt to find its player.
    static constexpr Duration first_turn_grace{1'000};
    // The lease of what cannot be read is kept, or it would go round the nodes for ever.
    for (const Adopted::Session& stored : adopted.sessions) {
      rooms_.loader.unless_damaged([&] {
        Session& session = rooms_.sessions.add(read_record(stored.record));
        replicas_.take_over(session);
        rooms_.referee.resume(session,
                              stored.interrupted ? rooms_.settings.grace.value : first_turn_grace);
      });
    }
    for (const TournamentRow& row : adopted.tournaments)
      rooms_.loader.unless_damaged([&] { rooms_.tournaments.take_in(row); });
    rooms_.metrics.adoptions += std::ssize(adopted.sessions) + std::ssize(adopted.tournaments);
    rooms_.game_orders.try_again();
  }

  /// In the next round.
  void give_up(const std::string& id) { leaving_.insert(id); }

  void give_everything_up() {
    for (const auto& [id, session] : rooms_.sessions) give_up(id);
    for (const auto& [id, tournament] : rooms_.tournaments.all()) give_up(id);
    rooms_.journal.schedule();
  }

  /// Lets go of what is leaving, once its last rows are in the batch.
  void seal(ClusterChanges& changes) {
    for (const std::string& id : std::exchange(leaving_, {})) {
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

  void failed() { leaving_.clear(); }

 private:
  Rooms& rooms_;
  Replicas& replicas_;
  std::set<std::string> leaving_;
};

}  // namespace gridhall
