#include "server/core/contests/tournaments/tournament.hpp"

#include <span>

#include "engine/names.hpp"

namespace gridhall {
namespace {

constexpr std::array<std::string_view, 4> format_names{"round_robin", "gauntlet", "swiss",
                                                       "knockout"};

}  // namespace

const Entrant* Tournament::entrant_of(PlayerId player) const {
  for (const Entrant& entrant : entrants) {
    if (player != 0 && entrant.seat.player == player) return &entrant;
  }
  return nullptr;
}

const Entrant* Tournament::entrant_named(const std::string& wanted) const {
  const std::string folded_name = fold_name(wanted);
  for (const Entrant& entrant : entrants) {
    if (entrant.folded_name == folded_name) return &entrant;
  }
  return nullptr;
}

bool Tournament::awaits(PlayerId player) const {
  const Entrant* entrant = entrant_of(player);
  return entrant != nullptr && !entrant->withdrawn && status != Status::ended;
}

bool Tournament::is_deal_open(int fixture) const {
  if (status == Status::ended) return false;
  const contest::Fixture& own = fixtures.at(fixture);
  for (const contest::Fixture& later : std::span(fixtures).subspan(fixture + 1)) {
    if (later.round != own.round) break;
    if (later.deal == own.deal && !later.settled()) return true;
  }
  return false;
}

std::vector<std::string> Tournament::games_under_way() const {
  std::vector<std::string> ids = dropped;
  for (const int number : open) {
    if (!fixtures[number].session.empty()) ids.push_back(fixtures[number].session);
  }
  return ids;
}

int Tournament::first_after(int earlier_round) const {
  return static_cast<int>(
      std::ranges::upper_bound(fixtures, earlier_round, {}, &contest::Fixture::round) -
      fixtures.begin());
}

void Tournament::note_new_fixtures(int first) {
  unsaved_fixtures.erase(unsaved_fixtures.lower_bound(first), unsaved_fixtures.end());
  for (int number = first; number < std::ssize(fixtures); ++number)
    unsaved_fixtures.insert(unsaved_fixtures.end(), number);
  // Directors are told again of a round that waits.
  awaiting = Awaiting::nothing;
}

std::string_view format_name(contest::Format format) {
  return format_names.at(static_cast<int>(format));
}

contest::Format format_named(std::string_view name) {
  return static_cast<contest::Format>(std::ranges::find(format_names, name) - format_names.begin());
}

}  // namespace gridhall
