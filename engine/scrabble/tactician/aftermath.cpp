#include "engine/scrabble/tactician/aftermath.hpp"

#include "engine/scrabble/leaves/default_leaves.hpp"

namespace gridhall::scrabble {

Leave leave_of(const ValuedMove& move, const Rack& rack, int bag_size) {
  const auto* play = std::get_if<Play>(&move.move);
  const auto* exchange = std::get_if<Exchange>(&move.move);
  const Rack used = play ? play->used() : exchange ? exchange->tiles : Rack();
  return {rack.without(used), move.equity - (play ? play->score * one_point : 0),
          std::min(used.size(), bag_size)};
}

namespace tactician {
namespace {

constexpr int heaviness(int value) { return std::max(value - 2, 0); }
constexpr Fixed in_points(Equity equity) { return equity * unit / one_point; }

/// A bingo that hooks mostly does so with its last letter.
Fixed weight_as_hook(Tile tile, int kind, const Lexicon& lexicon) {
  return kind == Lanes::bingo_hook ? Fixed{5} * lexicon.shares(tile).by_place[2] : unit;
}

/// `plain_leaves` are those of `rack`, which holds the leave.
Holding holding_of(const Leave& leave, const Rack& rack, const ByRackMask<Equity>& plain_leaves,
                   const Lanes& lanes, const Pool& pool, const Lexicon& lexicon) {
  const RackMask places = mask_without(rack, rack.without(leave.tiles));
  const RackMask letter_places = (1U << (rack.size() - rack.count(blank))) - 1;
  Holding holding{.leave = in_points(leave.value),
                  .plain_leave = in_points(plain_leaves[places]),
                  .letters_leave = in_points(plain_leaves[places & letter_places]),
                  .kept = leave.tiles.size(),
                  .blanks = leave.tiles.count(blank),
                  .drawn = leave.drawn};
  for (const Tile tile : leave.tiles) {
    const Pool::Letter& letter = pool.letters[tile];
    const int heavy = heaviness(letter.value);
    holding.points += letter.value;
    holding.heavy += heavy;
    for (int kind = 0; kind < Lanes::hook_kinds; ++kind) {
      if ((lanes.hooking[kind] & only(tile)) == 0) continue;
      holding.hooks[kind].held += weight_as_hook(tile, kind, lexicon);
      holding.hooks[kind].heavy += unit * heavy;
      holding.hooks[kind].only_heavy += (unit - letter.held) * heavy;
    }
  }
  return holding;
}

/// All but what depends on the leaves' own tiles.
Aftermath aftermath_with(const Lanes& lanes, const Pool& pool, int drawn, const Lexicon& lexicon) {
  Aftermath after{.lanes = lanes,
                  .pool_blanks = pool.blanks,
                  .pool_quality = pool.quality,
                  .pool_value = pool.extra_value,
                  .pool_dear_value = pool.dear_value};
  for (int kind = 0; kind < Lanes::hook_kinds; ++kind) {
    UnseenHooks& hooks = after.unseen_hooks[kind];
    for (LetterSet letters = lanes.hooking[kind]; letters != 0;) {
      const Tile tile = take_first(letters);
      const Pool::Letter& letter = pool.letters[tile];
      hooks.held += letter.held * weight_as_hook(tile, kind, lexicon);
      hooks.heavy += letter.held * heaviness(letter.value);
      hooks.drawn_heavy += unit * letter.count * heaviness(letter.value);
    }
    hooks.held /= unit;
    hooks.drawn_heavy = hooks.drawn_heavy * drawn / pool.size;
  }
  return after;
}

}  // namespace

Aftermath aftermath_of_turn(const View& view, const Leave& mover, const Leave& next) {
  const std::shared_ptr<const Leaves> leaves = leaves_for(view.rules);
  const Lexicon& lexicon = *view.rules.lexicon;
  TileCounts unseen = unseen_tiles(view);
  for (const Tile tile : view.rack) ++unseen[tile];
  for (const Tile tile : mover.tiles) --unseen[tile];
  for (const Tile tile : next.tiles) --unseen[tile];
  const Pool pool(unseen, rack_size, view.rules, *leaves);

  Aftermath after = aftermath_with(lanes_of(view, pool), pool, mover.drawn, lexicon);
  const auto holding = [&](const Leave& leave) {
    return holding_of(leave, leave.tiles, leaves->values_in(leave.tiles), after.lanes, pool,
                      lexicon);
  };
  after.mover = holding(mover);
  after.next = holding(next);
  after.bag = view.bag_size;
  after.board_is_empty = view.board.empty();
  return after;
}

MoveSurvey::MoveSurvey(const View& view)
    : view_(view),
      leaves_(leaves_for(view.rules)),
      plain_leaves_(leaves_->values_in(view.rack)),
      pool_(view, *leaves_),
      lanes_(view, pool_) {
  if (is_open_endgame(view)) race_.emplace(view);
}

std::optional<Aftermath> MoveSurvey::after(const ValuedMove& move) {
  const Leave leave = leave_of(move, view_.rack, view_.bag_size);
  if (leave.tiles.empty() && view_.bag_size == 0) return std::nullopt;
  const auto* play = std::get_if<Play>(&move.move);
  board_ = view_.board;
  checks_ = view_.checks;
  if (play) {
    board_.place(*play);
    checks_.update(*play, board_, view_.rules);
  }

  const Lexicon& lexicon = *view_.rules.lexicon;
  Aftermath after = aftermath_with(play ? lanes_.after(*play, board_, checks_) : lanes_.now(),
                                   pool_, leave.drawn, lexicon);
  after.mover = holding_of(leave, view_.rack, plain_leaves_, after.lanes, pool_, lexicon);
  after.bag = view_.bag_size - (play ? leave.drawn : 0);
  after.exchanged = std::holds_alternative<Exchange>(move.move);
  after.board_is_empty = board_.empty();
  if (race_) after.race = race_->after(leave.tiles, board_, checks_);
  return after;
}

}  // namespace tactician
}  // namespace gridhall::scrabble
