#pragma once

#include "server/core/contests/arranger.hpp"
#include "server/core/contests/stewarding/tournaments.hpp"

namespace gridhall {

/// Plays tournaments through, as their directors want. All that it does follows from what is
/// stored, so after a restart it simply looks again.
class Steward {
 public:
  Steward(Runtime& runtime, Players& players, Sessions& sessions, Loader& loader, Referee& referee,
          Ownership& ownership, Arranger& arranger, Announcer& announcer, Tournaments& tournaments);

  /// Starts the games that are due, and ends the tournaments that are over. The store must be
  /// writable.
  void tend();

  using Deed = std::function<acts::Act(Tournament&)>;
  /// Does a director's deed, which may refuse, and logs it. `reply` gets the log's entry before
  /// anyone is told.
  void carry_out(const std::string& id, const std::string& by, const Deed& deed,
                 const std::function<void(const Json&)>& reply);

  /// The sessions of unsettled fixtures that are not being played here.
  std::vector<std::string> games_played_elsewhere();
  /// Counts those of them that have ended.
  void collect_results(const std::vector<std::string>& games);

  bool is_online(const Entrant& entrant) const {
    return !entrant.seat.bot.empty() || players_.is_online(entrant.seat.player);
  }

 private:
  bool will_play(const Entrant& entrant) const {
    return !entrant.withdrawn && (!entrant.absent || is_online(entrant));
  }
  std::vector<bool> those_present(const Tournament& tournament) const;

  void tend(Tournament& tournament, const TimeSlice& slice);
  void advance(Tournament& tournament, const TimeSlice& slice);
  void remind_games(Tournament& tournament);
  bool prepare_next_fixture(Tournament& tournament);
  void wait_for(Tournament& tournament, Awaiting what);
  void welcome_back(Tournament& tournament);
  void redraw_if_due(Tournament& tournament);
  bool draw_further(Tournament& tournament);
  bool has_seeds(Tournament& tournament);
  void announce_round(const Tournament& tournament);
  void begin_replays(Tournament& tournament, const TimeSlice& slice);
  void begin(Tournament& tournament, int number);
  void count_result(const Session& session);
  void settle(Tournament& tournament, int number, std::vector<Standing> result);

  Runtime& runtime_;
  const Players& players_;
  Sessions& sessions_;
  Loader& loader_;
  Referee& referee_;
  Ownership& ownership_;
  Arranger& arranger_;
  Announcer& announcer_;
  Tournaments& tournaments_;
  /// Where the last wake's time ran out.
  std::string last_tended_;
  /// It has had its slice of the open batch.
  bool awaits_commit_ = false;
};

}  // namespace gridhall
