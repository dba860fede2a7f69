#include "server/core/contests/pairing/swiss.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "server/core/contests/pairing/seat_search.hpp"
#include "server/core/contests/pairing/timetable.hpp"

namespace gridhall::contest {
namespace {

/// A small field looks to the end. A large one has so many ways on that it can get stuck only in
/// the last few rounds that it has strangers for.
int rounds_to_look_at(const Draw& draw, int rounds_left) {
  constexpr int most_places = 600;
  return std::min({rounds_left, draw.size, std::max(4, most_places / draw.size)});
}

/// What a round of two seats keeps to besides having no rematch, from the most to the least.
enum class Care { first_moves_and_byes, byes, nothing_else };

/// In an odd field, whoever meets one more entrant, after the last, has the bye.
Timetable plan_rounds(const Draw& draw, int rounds, Care care) {
  const int bye = draw.size;
  const int size = draw.size + draw.size % 2;
  std::vector<std::uint8_t> allowed(static_cast<std::size_t>(size) * size);
  for (int one = 0; one < draw.size; ++one) {
    int strangers = 0;
    for (int other = 0; other < draw.size; ++other)
      strangers += allowed[one * size + other] = one != other && draw.met(one, other) == 0 ? 1 : 0;
    if (care != Care::nothing_else) rounds = std::min(rounds, strangers + size - draw.size);
  }
  // Byes are offered evenly, until there are enough.
  const int fewest_byes = std::ranges::min(draw.byes);
  const int enough = care == Care::nothing_else ? rounds * draw.size : rounds;
  for (int level = fewest_byes, offered = 0; bye < size && offered < enough; ++level) {
    for (int one = 0; one < draw.size; ++one) {
      if (draw.byes[one] > level && care != Care::nothing_else) continue;
      allowed[bye * size + one] = ++allowed[one * size + bye];
      ++offered;
    }
  }

  Timetable timetable(size, std::move(allowed), [=, &draw](int one, int other) {
    if (one == bye || other == bye)
      return care == Care::nothing_else || draw.byes[std::min(one, other)] == fewest_byes;
    // Of two who are both two first moves ahead, or behind, one would be three.
    const int own = draw.firsts_over[one];
    return care != Care::first_moves_and_byes || std::abs(own) < 2 ||
           own != draw.firsts_over[other];
  });
  while (timetable.rounds() < rounds && timetable.add_round()) {
  }
  return timetable;
}

/// Settles the bye, and then gives each from the top the nearest partner that the timetable allows.
Round first_round_by_rank(const Draw& draw, Timetable& timetable) {
  Round round;
  if (draw.size % 2 == 1) {
    std::vector<int> order(draw.size);
    std::iota(order.rbegin(), order.rend(), 0);
    std::ranges::stable_sort(order, {}, [&](int one) { return draw.byes[one]; });
    round.push_back(
        {*std::ranges::find_if(order, [&](int one) { return timetable.pin(draw.size, one); })});
  }
  for (int one = 0; one < draw.size; ++one) {
    if (timetable.is_pinned(one)) continue;
    int other = one + 1;
    while (!timetable.pin(one, other)) ++other;
    round.push_back({one, other});
  }
  return round;
}

/// Nothing, if even this round needs a rematch.
std::optional<Round> pair_strangers(const Draw& draw, int rounds_left) {
  const int rounds = rounds_to_look_at(draw, rounds_left);
  Timetable best = plan_rounds(draw, rounds, Care::first_moves_and_byes);
  if (best.rounds() < rounds) {
    Timetable other = plan_rounds(draw, rounds, Care::byes);
    if (other.rounds() > best.rounds()) best = std::move(other);
  }
  // A second bye is given only if it saves every rematch.
  if (best.rounds() < rounds && draw.size % 2 == 1 && draw.has_strangers && rounds == rounds_left) {
    Timetable other = plan_rounds(draw, rounds, Care::nothing_else);
    if (other.rounds() == rounds) best = std::move(other);
  }
  if (best.rounds() == 0) return std::nullopt;
  return first_round_by_rank(draw, best);
}

/// From places in the draw to entrants, with the first move for whoever is most owed it.
Round seated(Round round, const Draw& draw, const std::vector<int>& ranked) {
  for (bool reverse = false; Table & table : round) {
    // Alternate tables start from their other end, so that equals do not always yield to rank.
    if (std::exchange(reverse, !reverse)) std::reverse(table.begin(), table.end());
    std::ranges::stable_sort(table, {}, [&](int place) { return draw.firsts_over[place]; });
    for (int& place : table) place = ranked[place];
  }
  return round;
}

}  // namespace

Round swiss_round(const std::vector<int>& ranked, int entrants, int seats, int rounds_left,
                  const std::vector<Fixture>& past) {
  const Draw draw(ranked, entrants, past);
  const std::optional<Round> pairs = seats == 2 ? pair_strangers(draw, rounds_left) : std::nullopt;
  Round round =
      pairs ? *pairs
            : search_seats(draw, seats, seats == 2 ? 1 : rounds_to_look_at(draw, rounds_left));
  std::rotate(round.begin(), round.begin() + draw.size % seats, round.end());
  return seated(std::move(round), draw, ranked);
}

Round king_of_the_hill(const std::vector<int>& ranked, int entrants, int seats,
                       const std::vector<Fixture>& past) {
  const Draw draw(ranked, entrants, past);
  Round round;
  for (int place = 0; place < draw.size; ++place) {
    if (place % seats == 0 || place >= draw.size - draw.size % seats) round.emplace_back();
    round.back().push_back(place);
  }
  return seated(std::move(round), draw, ranked);
}

}  // namespace gridhall::contest
