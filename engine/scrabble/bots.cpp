#include "engine/scrabble/bots.hpp"

#include "engine/scrabble/champion/champion.hpp"
#include "engine/scrabble/champion/endings.hpp"
#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/gentle.hpp"
#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/placement.hpp"
#include "engine/scrabble/search/best_plays.hpp"
#include "engine/scrabble/tactician/tactician.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

std::optional<Move> answer_last_play(const View& view) {
  if (view.challengeable &&
      !phonies_formed(*view.challengeable, view.board, *view.rules.lexicon).empty()) {
    return Challenge{};
  }
  if (view.must_answer) return Pass{};
  return std::nullopt;
}

template <typename ChoosePlay>
Move decide(const View& view, ChoosePlay choose_play) {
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

template <Move (*choose)(const View&)>
Move at_once(const View& view, Random& /*random*/, Budget /*budget*/) {
  return choose(view);
}

template <const Manner& manner>
Move gentle_bot(const View& view, Random& random, Budget /*budget*/) {
  return decide(view, [&](const View& same) { return gentle_play(same, manner, random); });
}

Move champion_bot(const View& view, Random& random, Budget budget) {
  const std::optional<Move> answer = answer_last_play(view);
  if (answer && (view.must_answer || !challenge_would_lose(view))) return *answer;
  return champion_move(view, random, budget);
}

constexpr Bot built_in_bots[] = {{"easy", gentle_bot<easy_manner>},
                                 {"classic", at_once<classic_bot>},
                                 {"medium", gentle_bot<medium_manner>},
                                 {.name = "greedy", .choose = at_once<greedy_bot>, .instant = true},
                                 {.name = "equity", .choose = at_once<equity_bot>, .instant = true},
                                 {"tactician", at_once<tactician_bot>},
                                 {"champion", champion_bot, 500}};

}  // namespace

Move greedy_bot(const View& view) { return decide(view, highest_scoring_play); }

Move classic_bot(const View& view) { return decide(view, play_through_best_tile); }

Move equity_bot(const View& view) {
  if (const std::optional<Move> answer = answer_last_play(view)) return *answer;
  return best_moves(view).front().move;
}

Move tactician_bot(const View& view) {
  if (const std::optional<Move> answer = answer_last_play(view)) return *answer;
  return tactician_move(view);
}

std::span<const Bot> all_bots() { return built_in_bots; }

const Bot& find_bot(std::string_view name) {
  const Bot* bot = std::ranges::find(built_in_bots, ascii_lower(name), &Bot::name);
  if (bot == std::end(built_in_bots)) reject("Scrabble has no bot \"{}\"", excerpt(name));
  return *bot;
}

std::vector<Standing> play_out(const Rules& rules, std::span<const Bot> bots, const Seed& seed,
                               Work work) {
  Game game(rules, static_cast<int>(bots.size()), seed);
  Random random(seed.derive("bots", 0));
  Meter meter;
  while (const std::optional<Seat> seat = game.to_move()) {
    game.make(bots[*seat].choose(game.view(), random, {meter, work}));
  }
  return game.standings();
}

}  // namespace gridhall::scrabble
