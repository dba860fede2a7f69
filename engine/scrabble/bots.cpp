#include "engine/scrabble/bots.hpp"

#include <fmt/format.h>

#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/placement.hpp"
#include "engine/scrabble/search/best_plays.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::pair<std::string_view, Bot> built_in_bots[] = {
    {"classic", classic_bot}, {"greedy", greedy_bot}, {"equity", equity_bot}};

std::optional<Move> answer_last_play(const View& view) {
  if (view.challengeable &&
      !phonies_formed(*view.challengeable, view.board, *view.rules.lexicon).empty()) {
    return Challenge{};
  }
  if (view.must_answer) return Pass{};
  return std::nullopt;
}

Move decide(const View& view, std::optional<Play> (*choose_play)(const View&)) {
  if (const std::optional<Move> answer = answer_last_play(view)) return *answer;
  if (const std::optional<Play> play = choose_play(view)) return *play;
  if (view.bag_size < view.rules.exchange_minimum) return Pass{};
  return Exchange{Rack(std::span(view.rack).first(std::min(view.rack.size(), view.bag_size)))};
}

std::optional<Play> highest_scoring_play(const View& view) {
  const std::vector<ValuedPlay> best =
      best_plays(view.board, view.checks, view.rack, view.rules, {});
  if (best.empty()) return std::nullopt;
  return best.front().play;
}

/// The square of the first tile of the main word that is new or, if not `is_new`, was there.
Square first_square(const Play& play, bool is_new) {
  int index = 0;
  while ((play.tiles[index] != no_tile) != is_new) ++index;
  return play.square(index);
}

std::optional<Play> play_through_best_tile(const View& view) {
  if (view.board.empty()) return highest_scoring_play(view);
  std::optional<Play> best;
  int best_value = -1;
  const auto consider = [&](const Play& play) {
    if (play.tiles.size() != play.placed() + 1) return;
    const int value = view.rules.tiles->value(view.board.at(first_square(play, false)));
    if (value > best_value || (value == best_value && ranks_before(play, *best))) {
      best = play;
      best_value = value;
    }
  };
  generate_plays(view.board, view.checks, view.rack, view.rules, [&](const Play& play) {
    consider(play);
    if (play.placed() > 1) return;
    // One tile is generated once, but either of its words can be called the main one.
    const Tile tile = std::ranges::max(play.tiles);
    Play turned =
        lone_tile_play(tile, first_square(play, true), crossing(play.direction), view.board);
    turned.score = play.score;
    consider(turned);
  });
  // Sitting on a last tile that could go out would only drag the game on.
  if (!best && view.rack.size() == 1) return highest_scoring_play(view);
  return best;
}

}  // namespace

Move greedy_bot(const View& view) { return decide(view, highest_scoring_play); }

Move classic_bot(const View& view) { return decide(view, play_through_best_tile); }

Move equity_bot(const View& view) {
  if (const std::optional<Move> answer = answer_last_play(view)) return *answer;
  return best_moves(view).front().move;
}

std::vector<std::string_view> bot_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, bot] : built_in_bots) names.push_back(name);
  return names;
}

Bot find_bot(std::string_view name) {
  for (const auto& [known, bot] : built_in_bots) {
    if (known == ascii_lower(name)) return bot;
  }
  reject("Scrabble has no bot \"{}\"; its bots are {}", excerpt(name),
         fmt::join(bot_names(), ", "));
}

std::vector<Standing> play_out(const Rules& rules, std::span<const Bot> bots, const Seed& seed) {
  Game game(rules, static_cast<int>(bots.size()), seed);
  while (const std::optional<Seat> seat = game.to_move()) game.make(bots[*seat](game.view()));
  return game.standings();
}

}  // namespace gridhall::scrabble
