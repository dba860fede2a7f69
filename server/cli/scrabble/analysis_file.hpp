#pragma once

#include "engine/scrabble/past_turn.hpp"
#include "server/cli/scrabble/search_options.hpp"

namespace gridhall::cli {

inline constexpr std::size_t largest_record_mib = scrabble::max_gcg_bytes >> 20;

struct RecordedGame {
  scrabble::Rules rules;
  /// By seat.
  std::vector<std::string> names;
  std::vector<scrabble::PastTurn> turns;
};

/// Whether a file that starts so is a GCG record or a JSON export, and not lines of CGP.
bool holds_game(std::string_view start);

/// That game, with only the turn that the options choose, if they do. A Refusal names the file.
RecordedGame read_recorded_game(std::string_view bytes, const SearchOptions& options);

/// What `gridhall analyze` finds in a file.
struct AnalysisFile {
  /// By seat. Positions have none.
  std::vector<std::string> names;
  std::vector<Search<Json>> positions;
};

/// Reads a game or lines of CGP. A Refusal names the file.
AnalysisFile read_analysis_file(std::string_view bytes, const SearchOptions& options,
                                std::optional<int> top);

}  // namespace gridhall::cli
