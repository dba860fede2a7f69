#pragma once

#include <functional>

#include "engine/scrabble/cgp.hpp"
#include "server/cli/games/library_options.hpp"
#include "server/cli/terminal/input_lines.hpp"

namespace gridhall::cli {

/// Which lines are read, and how.
struct PositionChoice {
  /// These overrule a position's own.
  scrabble::Settings settings;
  std::optional<int> only_line;
};

/// Calls `answer` with each CGP position and its line's number. A line that is refused, here or by
/// `answer`, is reported and fails the command once the rest are answered.
void answer_positions(InputLines& lines, const LibraryOptions& options,
                      const PositionChoice& choice, bool json,
                      const std::function<void(const scrabble::Cgp&, int line)>& answer);

}  // namespace gridhall::cli
