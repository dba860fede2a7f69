#pragma once

#include "protocol/game/bot_choice.hpp"
#include "server/cli/games/library_options.hpp"

namespace gridhall::cli {

/// What `solve` and `analyze` both take: the input and the time. It must outlive the parsing.
struct SearchOptions {
  void add_to(CLI::App& command, Pace::Time usual_time);

  LibraryOptions library;
  std::string file = "-";
  scrabble::Settings settings;
  std::optional<int> turn;
  Pace pace;
  bool json = false;
};

}  // namespace gridhall::cli
