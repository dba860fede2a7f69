#pragma once

#include "server/core/contests/tournaments/tournament.hpp"
#include "server/core/sessions/referee.hpp"

namespace gridhall {

/// Stops, pauses and adds time to a tournament's games, on whichever node they are played.
class GameOrders {
 public:
  GameOrders(Runtime& runtime, Journal& journal, NoticeBoard& notices, Sessions& sessions,
             Loader& loader, Referee& referee);

  /// Forfeits the entrant's games under way, or with no entrant cancels them all. A forfeit is
  /// rated only if it is the entrant's `own` wish.
  void stop(const Tournament& tournament, const SeatRecord& entrant = {}, bool own = false);

  /// Tells its games how its directors want them. That says what is to be, not what is to change,
  /// so it can be said again in case a crash has lost it.
  void tell(const Tournament& tournament);
  /// The same for a game that is being started here.
  void tell(const Tournament& tournament, Session& session);

  /// For the games that were told something before they came to this node.
  void try_again();

 private:
  struct Stop {
    std::string session;
    std::string entrant;
    PlayerId player = 0;
    bool own = false;
    Time kept_until;
  };
  struct Waiting {
    Json order;
    Time kept_until;
    /// Until then, a step that will read `order` is taken to be on its way.
    Time asked_until;
  };

  void take_stops(const Json& notice);
  void carry_out(const Stop& stop);
  void take_orders(const Json& notice);
  void carry_out(const std::string& session);

  Runtime& runtime_;
  Journal& journal_;
  NoticeBoard& notices_;
  Sessions& sessions_;
  Loader& loader_;
  Referee& referee_;
  // Both are kept a while, in case their games are between two owners.
  std::vector<Stop> missed_;
  /// By session, the latest.
  std::map<std::string, Waiting> orders_;
};

}  // namespace gridhall
