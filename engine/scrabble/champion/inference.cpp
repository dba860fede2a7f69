#include "engine/scrabble/champion/inference.hpp"

#include <map>

#include "engine/scrabble/tactician/aftermath.hpp"
#include "engine/scrabble/tactician/tactics.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t enough_leaves = 600;
constexpr std::size_t most_rivals = 48;
constexpr Work work_for_valuation = 2;

/// How much equity a player gives up for reasons of their own. Its tail halves at each step, which
/// is longer near the end, where equity says less.
Equity draw_tolerance(Stage stage, Random& random) {
  const std::array<std::uint32_t, stage_count> steps{125, 230, 400, 400};
  const std::uint32_t step = steps[static_cast<int>(stage)];
  const int halvings = std::countr_zero(random.below(256) | 256U);
  return Equity{step} * halvings + random.below(step);
}

/// It reorders the tiles, of which there must be enough.
Rack draw_some(std::vector<Tile>& tiles, int count, Random& random) {
  for (int i = 0; i < count; ++i) {
    std::swap(tiles[i], tiles[i + random.below(static_cast<std::uint32_t>(tiles.size() - i))]);
  }
  return Rack(std::span<const Tile>(tiles).first(count));
}

/// Tries leaves in the position before a play.
class Hindsight {
 public:
  Hindsight(View view, const Play& play) : view_(std::move(view)), play_(play) {
    view_.board.lift(play);
    view_.checks.update(play, view_.board, view_.rules);
    view_.bag_size += play.placed();
  }

  Stage stage() const { return stage_of(view_); }

  /// Whether, with this leave, the play was within `tolerance` of the best.
  bool explains(const Rack& leave, Equity tolerance, Budget budget) {
    budget.charge(work_for_valuation);
    view_.rack = play_.used();
    view_.rack.add(leave);
    const auto key = std::bit_cast<std::uint64_t>(leave);
    if (const auto known = regrets_.find(key); known != regrets_.end()) {
      return known->second <= tolerance;
    }
    const Valuation valuation = equity_valuation(view_);
    const Equity played = valuation.of(play_, view_.rack);
    if (has_rival_over(played + tolerance, valuation)) return false;

    budget.charge(work_for_best_move(view_.rack));
    const ValuedMove best = best_moves(view_).front();
    const Equity regret = regrets_[key] = best.equity - played;
    const auto* play = std::get_if<Play>(&best.move);
    if (play && regret > tolerance) {
      if (rivals_.size() == most_rivals) rivals_.pop_back();
      rivals_.insert(rivals_.begin(), {*play, play->used()});
    }
    return regret <= tolerance;
  }

 private:
  struct Rival {
    Play play;
    Rack used;
  };

  /// Most leaves are ruled out by a play that ruled out another, which saves a search.
  bool has_rival_over(Equity limit, const Valuation& valuation) {
    const auto found = std::ranges::find_if(rivals_, [&](const Rival& rival) {
      return holds(rival.used) && valuation.of(rival.play, view_.rack) > limit;
    });
    if (found == rivals_.end()) return false;
    std::rotate(rivals_.begin(), found, found + 1);
    return true;
  }

  bool holds(const Rack& tiles) const {
    // Blanks come last on a rack, though their number is the lowest.
    return std::ranges::includes(view_.rack, tiles, [](Tile one, Tile other) {
      return static_cast<Tile>(one - 1) < static_cast<Tile>(other - 1);
    });
  }

  View view_;
  Play play_;
  /// The latest to be of use come first.
  std::vector<Rival> rivals_;
  std::map<std::uint64_t, Equity> regrets_;
};

}  // namespace

std::vector<Rack> likely_leaves(const View& view, std::span<const Tile> unseen, Random& random,
                                Budget budget) {
  std::vector<Rack> leaves;
  if (!view.last_play || view.last_play->placed() >= rack_size ||
      view.opponents.back().tiles != rack_size || budget.spent()) {
    return leaves;
  }
  Hindsight hindsight(view, *view.last_play);
  std::vector<Tile> tiles(unseen.begin(), unseen.end());
  while (!budget.spent() && leaves.size() < enough_leaves) {
    const Rack leave = draw_some(tiles, rack_size - view.last_play->placed(), random);
    if (hindsight.explains(leave, draw_tolerance(hindsight.stage(), random), budget)) {
      leaves.push_back(leave);
    }
  }
  return leaves;
}

std::vector<Rack> usual_leaves(View view, std::span<const Tile> unseen, Random& random,
                               Budget budget) {
  std::vector<Rack> leaves;
  if (view.opponents.size() < 2 || view.bag_size == 0 || std::ssize(unseen) < rack_size) {
    return leaves;
  }
  std::vector<Tile> tiles(unseen.begin(), unseen.end());
  while (!budget.spent() && leaves.size() < enough_leaves) {
    view.rack = draw_some(tiles, rack_size, random);
    budget.charge(work_for_best_move(view.rack));
    leaves.push_back(leave_of(best_moves(view).front(), view.rack, view.bag_size).tiles);
  }
  return leaves;
}

}  // namespace gridhall::scrabble
