#include "server/store/rating_rows.hpp"

namespace gridhall {

std::vector<RatingChange> rate(
    const ResultRow& result,
    const std::function<std::optional<RatingRow>(const std::string& name)>& stored) {
  std::vector<RatingRow> before;
  for (const std::string& name : result.names) {
    RatingRow row = stored(name).value_or(RatingRow{result.pool, name, {}, {}, result.at});
    const auto days_away = std::chrono::floor<std::chrono::days>(result.at - row.last_game).count();
    row.rating =
        contest::rating_after_rest(row.rating, std::max(static_cast<double>(days_away), 0.0));
    before.push_back(std::move(row));
  }

  std::vector<RatingChange> changes;
  for (Seat seat = 0; seat < std::ssize(before); ++seat) {
    std::vector<contest::Encounter> encounters;
    std::string opponents;
    for (Seat other = 0; other < std::ssize(before); ++other) {
      if (other == seat) continue;
      encounters.push_back(
          {before[other].rating,
           contest::result_against(result.standings[seat], result.standings[other])});
      opponents += before[other].name + '\n';
    }
    RatingRow after = before[seat];
    after.rating = contest::rating_after(after.rating, encounters);
    after.tally.add(result.standings, seat);
    after.last_game = result.at;
    changes.push_back({after,
                       {.pool = result.pool,
                        .name = after.name,
                        .session = result.session,
                        .at = result.at,
                        .opponents = opponents,
                        .points = contest::points_of(result.standings, seat),
                        .score = result.standings[seat].score,
                        .rating_before = before[seat].rating.value,
                        .rating_after = after.rating.value}});
  }
  return changes;
}

}  // namespace gridhall
