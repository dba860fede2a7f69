#include <numeric>

#include "server/core/contests/stewarding/steward.hpp"

// The steward's part in deciding who meets whom next, and whether they may begin.
namespace gridhall {
namespace {

/// A new round, or a deal that comes again, has the same entrants as the games under way.
bool must_wait(const Tournament& tournament) {
  if (tournament.open.empty()) return false;
  if (tournament.begun == std::ssize(tournament.fixtures)) return true;
  const contest::Fixture& next = tournament.fixtures[tournament.begun];
  const contest::Fixture& last = tournament.fixtures[tournament.begun - 1];
  if (next.round != last.round || next.deal <= last.deal) return true;
  return tournament.steered && std::ranges::any_of(tournament.open, [&](int number) {
           const contest::Fixture& game = tournament.fixtures[number];
           return game.replays != 0 &&
                  std::ranges::find_first_of(game.table, next.table) != game.table.end();
         });
}

/// Those who have not withdrawn, by `merits` and then by entry.
std::vector<int> seeds_by(const Tournament& tournament, const std::vector<double>& merits) {
  std::vector<int> seeds(merits.size());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::erase_if(seeds, [&](int entrant) { return tournament.entrants[entrant].withdrawn; });
  std::ranges::stable_sort(seeds, std::greater(), [&](int entrant) { return merits[entrant]; });
  return seeds;
}

/// Those with none come last.
std::vector<double> ratings_in(ContestStore& store, const std::string& pool,
                               const std::vector<std::string>& names) {
  std::vector<double> ratings(names.size(), std::numeric_limits<double>::lowest());
  for (std::size_t entrant = 0; entrant < names.size(); ++entrant) {
    for (const RatingRow& row : store.ratings_of(names[entrant])) {
      if (row.pool == pool) ratings[entrant] = row.rating.value;
    }
  }
  return ratings;
}

}  // namespace

/// Draws what is due, and says whether the next fixture may begin. It may end the tournament.
bool Steward::prepare_next_fixture(Tournament& tournament) {
  redraw_if_due(tournament);
  const bool waits = must_wait(tournament) || !has_seeds(tournament);
  const bool is_over =
      !waits && tournament.begun == std::ssize(tournament.fixtures) && !draw_further(tournament);
  const bool is_ready = !waits && !tournament.is_saving_schedule;
  const bool is_held = is_ready && tournament.hold &&
                       (is_over || tournament.fixtures[tournament.begun].round > tournament.round);
  wait_for(tournament, !is_held ? Awaiting::nothing : is_over ? Awaiting::finish : Awaiting::start);
  if (!is_ready || is_held || tournament.paused) return false;
  if (is_over && tournament.dropped.empty()) tournaments_.end(tournament.id, "finished");
  return !is_over;
}

void Steward::wait_for(Tournament& tournament, Awaiting what) {
  if (std::exchange(tournament.awaiting, what) == what || what == Awaiting::nothing) return;
  announcer_.announce(tournament, "held",
                      {{"awaiting", awaited_command(tournament)},
                       {"round", tournament.round + (what == Awaiting::start ? 1 : 0)}});
}

std::vector<bool> Steward::those_present(const Tournament& tournament) const {
  std::vector<bool> present;
  for (const Entrant& entrant : tournament.entrants) present.push_back(will_play(entrant));
  return present;
}

/// A Swiss round that waits takes in those who were absent when it was drawn, and have come since.
void Steward::welcome_back(Tournament& tournament) {
  if (tournament.plan.format != contest::Format::swiss || tournament.status != Status::playing ||
      !(tournament.hold || tournament.paused))
    return;
  for (Entrant& entrant : tournament.entrants) {
    if (!entrant.absent || !will_play(entrant)) continue;
    entrant.absent = false;
    tournaments_.edit(tournament.id).redraw_due = true;
  }
}

void Steward::redraw_if_due(Tournament& tournament) {
  if (!std::exchange(tournament.redraw_due, false) || tournament.status != Status::playing) return;
  if (tournament.plan.format != contest::Format::swiss || !tournament.has_next_round()) return;
  const int first = tournament.first_after(tournament.round);
  redraw_swiss(tournament.plan, those_present(tournament), tournament.fixtures, first);
  tournaments_.edit(tournament.id).note_new_fixtures(first);
}

/// Returns whether there was anything more.
bool Steward::draw_further(Tournament& tournament) {
  constexpr std::size_t most_at_once = 100;
  std::vector<contest::Fixture> further =
      further_fixtures(tournament.plan, those_present(tournament), tournament.fixtures);
  if (further.empty()) return false;
  tournament.is_saving_schedule = tournament.plan.is_scheduled() && further.size() > most_at_once;
  std::ranges::move(further, std::back_inserter(tournament.fixtures));
  tournaments_.edit(tournament.id).note_new_fixtures(tournament.begun);
  return true;
}

/// Seeds a knockout that is yet to be drawn. False while that waits for the store.
bool Steward::has_seeds(Tournament& tournament) {
  if (tournament.plan.format != contest::Format::knockout || !tournament.plan.seeds.empty() ||
      std::ranges::all_of(tournament.entrants, &Entrant::withdrawn))
    return true;
  if (!tournament.seeded_by_rating) {
    const std::vector<std::string>& ranking = tournament.ranking;
    std::vector<double> merits;
    for (const Entrant& entrant : tournament.entrants) {
      const auto place = std::ranges::find(ranking, identity_of(entrant.seat));
      merits.push_back(static_cast<double>(ranking.end() - place));
    }
    tournament.plan.seeds = seeds_by(tournament, merits);
    return true;
  }
  if (std::exchange(tournament.is_reading_ratings, true)) return false;

  // A guest has no rating, whatever they are called.
  std::vector<std::string> names;
  for (const Entrant& entrant : tournament.entrants)
    names.push_back(entrant.seat.registered || !entrant.seat.held() ? rated_name(entrant.seat)
                                                                    : "");
  const Terms& terms = tournament.terms;
  tournaments_.journal_.query(
      {"seeding", tournament.organiser},
      [names, pool = pool_of(runtime_.catalogue.game(terms.game), terms.options, terms.seats)](
          Store& store) { return ratings_in(store.contests(), pool, names); },
      [this, id = tournament.id](Result<std::vector<double>>& ratings) {
        const Tournament* asker = tournaments_.find(id);
        if (asker == nullptr || !asker->is_reading_ratings) return;
        Tournament& waiting = tournaments_.edit(id);
        waiting.is_reading_ratings = false;
        if (!ratings.failed() && ratings.get().size() == waiting.entrants.size())
          waiting.plan.seeds = seeds_by(waiting, ratings.get());
      });
  return false;
}

}  // namespace gridhall
