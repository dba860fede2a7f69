#include "engine/scrabble/tactician/tactics.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <numeric>

#include "engine/csv.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/tactician/features.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

/// The columns of one case.
constexpr std::array<std::pair<std::string_view, Tactics::Weights Tactics::Forecasts::*>, 4>
    forecast_columns{{{"gain", &Tactics::Forecasts::gain},
                      {"risk", &Tactics::Forecasts::risk},
                      {"edge", &Tactics::Forecasts::edge},
                      {"variance", &Tactics::Forecasts::variance}}};

std::vector<std::string> tactics_heading() {
  constexpr std::array<std::string_view, stage_count> stages{"middle", "late", "pre_endgame",
                                                             "endgame"};
  std::vector<std::string> cells{"feature"};
  for (int number = 0; number < Tactics::cases; ++number) {
    for (const auto& [forecast, weights] : forecast_columns) {
      cells.push_back(fmt::format("{}_{}_{}", stages[number % stage_count],
                                  min_players + number / stage_count, forecast));
    }
  }
  return cells;
}

using TacticsRow = std::vector<std::string>;

/// In lower case. The heading, which may be under titles, shows what separates the cells.
struct TacticsTable {
  std::vector<TacticsRow> rows;
  std::size_t heading = 0;
};

TacticsTable find_tactics_table(std::string_view text) {
  constexpr std::size_t most_title_rows = 100;
  const std::string lower = ascii_lower(text);
  const auto is_heading = [](const TacticsRow& row) {
    return std::ranges::count(row, "feature") > 0 &&
           std::ranges::any_of(row,
                               [](const std::string& cell) { return cell.ends_with("_gain"); });
  };
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    const std::vector<TacticsRow> first = read_csv(lower, separator, most_title_rows);
    const std::size_t heading = std::ranges::find_if(first, is_heading) - first.begin();
    if (heading == first.size()) continue;
    TacticsTable table{read_csv(lower, separator), heading};
    if (separator == ' ') {
      for (TacticsRow& row : table.rows) std::erase(row, "");
    }
    return table;
  }
  reject("it lacks the heading that gridhall train --bot tactician writes");
}

/// Where each column of `tactics_heading` is.
std::vector<std::size_t> find_tactics_columns(const TacticsRow& heading) {
  std::vector<std::size_t> columns;
  for (const std::string& name : tactics_heading()) {
    const auto count = std::ranges::count(heading, name);
    if (count != 1) reject("it has {} column {}", count == 0 ? "no" : "more than one", name);
    columns.push_back(std::ranges::find(heading, name) - heading.begin());
  }
  return columns;
}

/// A spreadsheet may have written 126 as 126.0 or 1.26e+02.
std::optional<int> read_weight(std::string_view text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data(), end, number);
  const bool fits = std::abs(number) <= Tactics::max_weight && number == std::trunc(number);
  if (failure != std::errc() || stop != end || !fits) return std::nullopt;
  return static_cast<int>(number);
}

/// `cells` are in the order of `tactics_heading`.
void read_weights(const TacticsRow& cells, std::size_t feature, Tactics& tactics) {
  constexpr int most = Tactics::max_weight;
  for (std::size_t column = 1; column < cells.size(); ++column) {
    const std::optional<int> weight = read_weight(cells[column]);
    if (!weight) {
      reject("the {} of {} must be a whole number from -{} to {}, not \"{}\"",
             tactics_heading()[column], cells.front(), most, most, excerpt(cells[column]));
    }
    Tactics::Forecasts& forecasts = tactics.by_case[(column - 1) / forecast_columns.size()];
    (forecasts.*forecast_columns[(column - 1) % forecast_columns.size()].second)[feature] = *weight;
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

std::int64_t Tactics::sum(const Weights& weights, std::span<const std::int32_t> features) {
  return std::inner_product(weights.begin(), weights.end(), features.begin(), std::int64_t{0},
                            std::plus(), std::multiplies<std::int64_t>()) /
         divisor;
}

Tactics::Tactics() {
  const Weights zeros(tactician::feature_names().size());
  by_case.fill({zeros, zeros, zeros, zeros});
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
    for (const Tactics::Forecasts& forecasts : tactics.by_case) {
      for (const auto& [forecast, weights] : forecast_columns) {
        text += fmt::format(",{}", (forecasts.*weights)[feature]);
      }
    }
    text += '\n';
    ++feature;
  }
  return text;
}

Tactics read_tactics(std::string_view text) {
  if (!is_utf8(text)) reject("it is not in UTF-8");
  const std::vector<std::string>& names = tactician::feature_names();
  const auto [rows, heading] = find_tactics_table(text);
  const std::vector<std::size_t> columns = find_tactics_columns(rows[heading]);
  Tactics tactics;
  std::vector<bool> seen(names.size());
  for (std::size_t number = heading + 1; number < rows.size(); ++number) {
    const TacticsRow& row = rows[number];
    TacticsRow cells;
    for (const std::size_t column : columns)
      cells.push_back(column < row.size() ? row[column] : "");
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    const std::size_t feature = std::ranges::find(names, cells.front()) - names.begin();
    if (feature == names.size()) {
      if (row.front().starts_with('#')) continue;
      reject("row {}: there is no feature \"{}\"", number + 1, excerpt(cells.front()));
    }
    if (seen[feature])
      reject("row {}: the feature {} has weights already", number + 1, names[feature]);
    seen[feature] = true;
    read_weights(cells, feature, tactics);
  }
  // Each weight was fitted beside all the others, so a part of a model is no model.
  if (const auto lacking = std::find(seen.begin(), seen.end(), false); lacking != seen.end()) {
    reject("it has no row for the feature {}", names[lacking - seen.begin()]);
  }
  return tactics;
}

}  // namespace gridhall::scrabble
