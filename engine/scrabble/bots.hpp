#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/budget.hpp"
#include "engine/random.hpp"
#include "engine/scrabble/view.hpp"
#include "engine/standing.hpp"

namespace gridhall::scrabble {

/// Every bot challenges a phony and never a word. With no play to its liking, it exchanges
/// if the bag allows, or else passes.
struct Bot {
  std::string_view name;
  Move (*choose)(const View& view, Random& random, Budget budget);
  /// How long it thinks unless it is told. One that answers at once has 0, and ignores its budget.
  int usual_ms = 0;
  /// It takes microseconds, as it never lists every play.
  bool instant = false;
};

/// The highest-scoring play.
Move greedy_bot(const View& view);

/// The highest-scoring play through exactly one board tile, of the highest value that has one.
Move classic_bot(const View& view);

/// The play or exchange with the best score plus value of the tiles kept: see equity.hpp.
Move equity_bot(const View& view);

/// One of `equity`'s best moves, chosen by a model of the board, the score and the unseen tiles.
Move tactician_bot(const View& view);

/// Weakest first.
std::span<const Bot> all_bots();
/// By name, in any letter case. Refuses an unknown one.
const Bot& find_bot(std::string_view name);

/// Plays a whole game with a bot in each seat, and this much counted work for each move.
std::vector<Standing> play_out(const Rules& rules, std::span<const Bot> bots, const Seed& seed,
                               Work work = 0);

}  // namespace gridhall::scrabble
