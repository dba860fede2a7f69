#pragma once

#include "server/core/contests/tournaments/tournament.hpp"

// What a director can do. Each act changes only the tournament, or refuses and changes nothing.
namespace gridhall::acts {

/// What has been done, for the log.
struct Act {
  std::string_view name;
  /// A sentence, less its subject.
  std::string deed;
  Json fields = Json::object();
  /// The games under way must hear of it.
  bool orders_games = false;
  /// The fixture that it has given a first result.
  std::optional<int> settled;
  /// Older programs know it by another event, so it is not announced as `directed`.
  bool has_own_event = false;
  /// It is then for the caller to end the tournament.
  bool finishes = false;
  /// Its deed ends in the director's own words, and so takes no full stop.
  bool quotes = false;
};

// control_acts.cpp
Act hold(Tournament& tournament, bool on);
/// `self_timed` holds folded names.
Act start(Tournament& tournament, const std::set<std::string>& self_timed);
/// Refuses if the round that waits is not `round`.
Act start_round(Tournament& tournament, std::optional<int> round);
Act finish(const Tournament& tournament);
Act announce(const std::string& text);
Act share(Tournament& tournament, PlayerId player, const std::string& name);
Act unshare(Tournament& tournament, PlayerId player);

// round_acts.cpp
/// Refuses if a newcomer could not be fitted in.
void check_takes_latecomers(const Tournament& tournament);
/// Notes that they ask for a place.
void apply(Tournament& tournament, Entrant applicant);
Act admit(Tournament& tournament, Entrant latecomer);
/// An entrant who is out, an applicant, or else whoever comes under that name.
Act admit_by_name(Tournament& tournament, const std::string& name);
Act swap_places(Tournament& tournament, int one, int other);
Act give_bye(Tournament& tournament, int entrant, std::optional<double> points);
Act take_back_bye(Tournament& tournament, int entrant);
Act plan(Tournament& tournament, int rounds, int hill_rounds);

// game_acts.cpp. A `number` is that of a fixture which is no bye.
/// With no number, they are about the whole tournament.
Act pause(Tournament& tournament, std::optional<int> number);
Act resume(Tournament& tournament, std::optional<int> number);
/// With no seat, to each.
Act add_time(Tournament& tournament, int number, std::optional<Seat> seat, Duration time);
Act score(Tournament& tournament, int number, std::vector<Standing> result);
Act replay(Tournament& tournament, int number);

// act_steps.cpp, which the others share
[[noreturn]] void forbid(const std::string& why);
/// Refuses unless it has started and its schedule is whole.
void check_under_way(const Tournament& tournament);
void check_not_withdrawn(const Entrant& entrant);
/// Whether any fixture from `first` on has begun or has a result, and so cannot be taken back.
bool is_committed_from(const Tournament& tournament, int first);
/// For changing. It is then stored again, and outlasts a redraw.
contest::Fixture& pin(Tournament& tournament, int number);
/// Takes back the fixtures from `first` on.
void undraw(Tournament& tournament, int first);

}  // namespace gridhall::acts
