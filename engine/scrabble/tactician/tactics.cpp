#include "engine/scrabble/tactician/tactics.hpp"

#include <fmt/format.h>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/scrabble/tactician/features.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

std::vector<std::string> tactics_heading() {
  constexpr std::array<std::string_view, stage_count> stages{"middle", "late", "pre_endgame",
                                                             "endgame"};
  std::vector<std::string> cells{"feature"};
  for (int number = 0; number < Tactics::cases; ++number) {
    for (const std::string_view forecast : {"gain", "risk"}) {
      cells.push_back(fmt::format("{}_{}_{}", stages[number % stage_count],
                                  min_players + number / stage_count, forecast));
    }
  }
  return cells;
}

void read_weights(std::span<const std::string_view> cells, std::size_t feature, Tactics& tactics) {
  constexpr int most = Tactics::max_weight;
  constexpr std::size_t columns = std::size_t{2} * Tactics::cases;
  if (cells.size() != columns) reject("it has {} weights, not {}", cells.size(), columns);
  for (std::size_t column = 0; column < columns; ++column) {
    const std::optional<int> weight = read_integer(cells[column], -most, most);
    if (!weight) {
      reject("\"{}\" is not a whole number from -{} to {}", excerpt(cells[column]), most, most);
    }
    auto& [gain, risk] = tactics.by_case[column / 2];
    (column % 2 == 0 ? gain : risk)[feature] = *weight;
  }
}

}  // namespace

Stage stage_of(const View& view) {
  if (view.bag_size > 16) return Stage::middle;
  if (view.bag_size > rack_size) return Stage::late;
  return view.bag_size > 0 ? Stage::pre_endgame : Stage::endgame;
}

int Tactics::case_of(const View& view) {
  const int players = static_cast<int>(view.opponents.size()) + 1;
  return (std::clamp(players, min_players, max_players) - min_players) * stage_count +
         static_cast<int>(stage_of(view));
}

Tactics::Tactics() {
  const Weights zeros(tactician::feature_names().size());
  by_case.fill({zeros, zeros});
}

const Tactics& tactics_for(const Rules& rules) {
  if (rules.tactics) return *rules.tactics;
  static const Tactics built_in = read_tactics(built_in_tactics_text());
  return built_in;
}

std::string write_tactics(const Tactics& tactics) {
  std::string text = fmt::format("{}\n", fmt::join(tactics_heading(), ","));
  for (std::size_t feature = 0; const std::string& name : tactician::feature_names()) {
    text += name;
    for (const auto& [gain, risk] : tactics.by_case) {
      text += fmt::format(",{},{}", gain[feature], risk[feature]);
    }
    text += '\n';
    ++feature;
  }
  return text;
}

Tactics read_tactics(std::string_view text) {
  if (!is_utf8(text)) reject("it is not in UTF-8");
  const std::vector<std::string>& names = tactician::feature_names();
  const std::vector<std::string> heading = tactics_heading();
  Tactics tactics;
  bool has_heading = false;
  std::vector<bool> seen(names.size());
  each_line(text, [&](std::string_view line, int /*number*/) {
    const std::string lower = ascii_lower(line);
    const std::vector<std::string_view> cells = split(lower, ",; \t\"");
    if (cells.empty() || cells.front().starts_with('#')) return;
    if (!has_heading) {
      has_heading = std::ranges::equal(cells, heading);
      return;
    }
    const std::size_t feature = std::ranges::find(names, cells.front()) - names.begin();
    if (feature == names.size()) reject("there is no feature \"{}\"", excerpt(cells.front()));
    if (seen[feature]) reject("the feature {} has weights already", names[feature]);
    seen[feature] = true;
    read_weights(std::span(cells).subspan(1), feature, tactics);
  });
  if (!has_heading) reject("it lacks the heading that gridhall train --bot tactician writes");
  // Each weight was fitted beside all the others, so a part of a model is no model.
  if (const auto lacking = std::find(seen.begin(), seen.end(), false); lacking != seen.end()) {
    reject("it has no row for the feature {}", names[lacking - seen.begin()]);
  }
  return tactics;
}

}  // namespace gridhall::scrabble
