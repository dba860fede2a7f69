#include "protocol/command/errors.hpp"
#include "server/core/contests/tournaments/acts.hpp"

namespace gridhall::acts {

void forbid(const std::string& why) { throw Refusal(error::forbidden, why); }

void check_under_way(const Tournament& tournament) {
  if (tournament.status == Status::waiting)
    throw Refusal(error::not_started, fmt::format("tournament {} has not started", tournament.id));
  if (tournament.is_saving_schedule || tournament.is_reading_ratings)
    throw Refusal(error::unavailable, "its first round is being drawn", Duration(100));
}

void check_not_withdrawn(const Entrant& entrant) {
  if (entrant.withdrawn) forbid(entrant.seat.name + " has withdrawn; admit brings them back");
}

bool is_committed_from(const Tournament& tournament, int first) {
  const auto later = std::span(tournament.fixtures).subspan(first);
  return (!later.empty() && later.front().round <= tournament.round) ||
         std::ranges::any_of(later, &contest::Fixture::settled);
}

contest::Fixture& pin(Tournament& tournament, int number) {
  tournament.unsaved_fixtures.insert(number);
  tournament.fixtures[number].pinned = true;
  return tournament.fixtures[number];
}

void undraw(Tournament& tournament, int first) {
  tournament.fixtures.resize(first);
  tournament.note_new_fixtures(first);
}

}  // namespace gridhall::acts
