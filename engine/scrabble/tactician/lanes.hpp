#pragma once

#include "engine/scrabble/tactician/pool.hpp"

namespace gridhall::scrabble::tactician {

/// What some rows and columns offer to a rack that is not known. No word is looked up: a lane is
/// some squares that a word could fill, with a rough chance that one does, and a rough score.
struct Lanes {
  /// A lane's `worth` is its chance times how far its score is over a level, in tens of points.
  static constexpr std::array<int, 3> levels{14, 24, 36};
  static constexpr std::array<int, 4> peak_levels{8, 18, 30, 44};
  static constexpr std::array<int, 4> bingo_peak_levels{-30, 5, 25, 55};

  /// Empty squares, each counted by the chance that it can be used.
  enum Spot {
    hook,
    hook_points,
    hook_3w,
    hook_2w,
    hook_3l,
    hook_2l,
    open_6,
    open_4,
    open_3,
    open_3w
  };
  static constexpr int spot_kinds = open_3w + 1;
  /// Hooks on which a tile counts at all, at least 3, 4 or 6 times, or that lead into a bingo.
  enum HookKind { any_hook, times_3, times_4, times_6, bingo_hook };
  static constexpr int hook_kinds = bingo_hook + 1;

  /// By the number of tiles played, less one: the sum of the chances, then of the worths.
  std::array<std::array<std::int32_t, 1 + levels.size()>, rack_size> sums{};
  /// The highest worth of one lane.
  std::array<std::int32_t, peak_levels.size()> peaks{};
  std::array<std::int32_t, peak_levels.size()> bingo_peaks{};
  std::array<std::int32_t, spot_kinds> spots{};
  /// The letters that fit some hook of each kind.
  std::array<LetterSet, hook_kinds> hooking{};

  void add(const Lanes& other);

  bool operator==(const Lanes&) const = default;
};

Lanes lanes_of(const View& view, const Pool& pool);

/// The lanes of a board, and of the boards that are one play away from it.
class LaneMap {
 public:
  /// It refers to both.
  LaneMap(const View& view, const Pool& pool);

  Lanes now() const { return with_changed({}, view_.board, view_.checks); }
  /// Given the board with the play on it. Only the lines that the play changes are read again.
  Lanes after(const Play& play, const Board& board, const CrossChecks& checks) const;

 private:
  /// A bit for each row, and for each column.
  using LineSet = std::array<std::uint32_t, 2>;

  Lanes with_changed(LineSet changed, const Board& board, const CrossChecks& checks) const;

  const View& view_;
  const Pool& pool_;
  /// The rows, then the columns.
  std::vector<Lanes> lines_;
};

}  // namespace gridhall::scrabble::tactician
