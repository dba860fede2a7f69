#include "engine/scrabble/tactician/features.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/scrabble/leaves/default_leaves.hpp"

namespace gridhall::scrabble::tactician {
namespace {

/// Whatever the tiles and the board, training's sums of products stay within 64 bits.
constexpr Fixed largest_feature = 128 * unit;
constexpr int bag_sizes_named = 16;

/// Who could use the hooks of one kind. A heavy tile counts by its points over two.
struct HookUsers {
  Fixed theirs = 0;
  Fixed their_heavy = 0;
  Fixed mine = 0;
  Fixed my_heavy = 0;
  /// Of those, the ones that the next player is unlikely to have too.
  Fixed only_my_heavy = 0;
  Fixed drawn_heavy = 0;
};

/// What a move leaves behind.
struct Aftermath {
  Lanes lanes;
  std::array<HookUsers, Lanes::hook_kinds> users;
  /// What `equity` adds to the score, and the part of it that is for the tiles kept alone.
  Fixed leave = 0;
  Fixed plain_leave = 0;
  /// That, without any blank.
  Fixed letters_leave = 0;
  int kept = 0;
  int kept_blanks = 0;
  int kept_points = 0;
  int kept_heavy = 0;
  int drawn = 0;
  int bag = 0;
  bool exchanged = false;
  bool board_is_empty = false;
  Fixed pool_blanks = 0;
  Fixed pool_quality = 0;
  Fixed pool_value = 0;
  std::optional<OutRace::Prospects> race;
};

struct Factor {
  const char* name;
  Fixed value;
};

constexpr Fixed flag(bool holds) { return holds ? unit : 0; }
constexpr int heaviness(int value) { return std::max(value - 2, 0); }

/// A second lane adds less than the first. Square roots are exact, so alike on every machine.
Fixed root(Fixed amount, Fixed offset) {
  return static_cast<Fixed>(std::sqrt(static_cast<double>((amount + offset) * unit)));
}

HookUsers users_of(Lanes::HookKind kind, LetterSet letters, const Rack& kept, int drawn,
                   const Pool& pool, const Lexicon& lexicon) {
  // A bingo that hooks mostly does so with its last letter.
  const auto weight = [&](Tile tile) {
    return kind == Lanes::bingo_hook ? Fixed{5} * lexicon.shares(tile).by_place[2] : unit;
  };
  HookUsers users;
  for (const Tile tile : kept) {
    if ((letters & only(tile)) == 0) continue;
    const int heavy = heaviness(pool.letters[tile].value);
    users.mine += weight(tile);
    users.my_heavy += unit * heavy;
    users.only_my_heavy += (unit - pool.letters[tile].held) * heavy;
  }
  while (letters != 0) {
    const Tile tile = take_first(letters);
    const Pool::Letter& letter = pool.letters[tile];
    users.theirs += letter.held * weight(tile);
    users.their_heavy += letter.held * heaviness(letter.value);
    users.drawn_heavy += unit * letter.count * heaviness(letter.value);
  }
  users.theirs /= unit;
  users.drawn_heavy = users.drawn_heavy * drawn / pool.size;
  return users;
}

/// `put` takes a feature's value, and then the parts of its name.
template <typename Put>
void list_lanes(const Lanes& lanes, Put& put) {
  for (int tiles = 1; const auto& sums : lanes.sums) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const int level = i == 0 ? 0 : Lanes::levels[i - 1];
      put(sums[i], "lanes", tiles, "over", level);
      put(root(sums[i], unit / 2), "root_lanes", tiles, "over", level);
    }
    ++tiles;
  }
  for (std::size_t i = 0; i < lanes.peaks.size(); ++i) {
    put(lanes.peaks[i], "best_lane", i);
    put(lanes.bingo_peaks[i], "best_bingo_lane", i);
  }
  constexpr std::array<const char*, Lanes::spot_kinds> names{
      "hooks",    "hook_points", "hooks_3w", "hooks_2w", "hooks_3l",
      "hooks_2l", "open_6",      "open_4",   "open_3",   "open_3w"};
  for (std::size_t i = 0; i < names.size(); ++i) put(lanes.spots[i], names[i]);
}

template <typename Put>
void list_hook_users(const Aftermath& after, Put& put) {
  constexpr std::array<const char*, Lanes::hook_kinds> kinds{"hook", "hook_3", "hook_4", "hook_6",
                                                             "bingo_hook"};
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const HookUsers& users = after.users[kind];
    put(users.theirs, kinds[kind], "theirs");
    put(users.their_heavy / 4, kinds[kind], "their_heavy");
    put(users.mine, kinds[kind], "mine");
    put(users.my_heavy / 4, kinds[kind], "my_heavy");
    put(users.only_my_heavy / 4, kinds[kind], "only_my_heavy");
    put(users.drawn_heavy / 4, kinds[kind], "drawn_heavy");
  }
}

template <typename Put>
void list_products(const Aftermath& after, Put& put) {
  const auto& sums = after.lanes.sums;
  const Factor board[] = {{"bingos", root(sums[6][0], unit / 10)},
                          {"big_bingos", root(sums[6][2], unit / 10)},
                          {"long_plays", root(sums[4][0] + sums[5][0], unit) / 2},
                          {"hot_spots", root(sums[1][2] + sums[2][2] + sums[3][2], unit) / 2}};
  const Factor rack[] = {{"leave", after.leave / 10},
                         {"good_letters", std::max<Fixed>(after.letters_leave, 0) / 10},
                         {"blanks", unit * after.kept_blanks},
                         {"heavy", unit * after.kept_heavy / 4},
                         {"kept", unit * after.kept / 4}};
  const Factor pool[] = {{"pool_blanks", after.pool_blanks},
                         {"pool_quality", after.pool_quality},
                         {"pool_value", after.pool_value}};
  const Factor bag[] = {{"any_bag", unit},
                        {"full_bag", unit * std::min(after.bag, 100) / 100},
                        {"low_bag", unit * std::max(24 - after.bag, 0) / 24},
                        {"last_draw", flag(after.bag > 0 && after.bag < rack_size)},
                        {"empty_bag", flag(after.bag == 0)}};
  const auto cross = [&](std::span<const Factor> ones, std::span<const Factor> others) {
    for (const Factor& one : ones) {
      for (const Factor& other : others) put(times(one.value, other.value), one.name, other.name);
    }
  };
  cross(board, rack);
  cross(board, pool);
  cross(board, bag);
  cross(bag, rack);
  for (const auto& [name, value] : bag) {
    put(times(value, after.leave - after.plain_leave) / 4, name, "draw");
    put(value * after.kept_points / 4, name, "kept_points");
    for (const Factor& each : pool) {
      put(times(value, each.value) * after.drawn / 4, name, "drawn", each.name);
    }
  }
  put(times(board[0].value, board[3].value), "bingos", "hot_spots");
}

template <typename Put>
void list_counts(const Aftermath& after, Put& put) {
  for (int tiles = 0; tiles < rack_size; ++tiles) {
    put(flag(after.kept == tiles), "kept", tiles);
    put(flag(after.bag == 0 && after.kept + after.drawn == tiles + 1), "last_rack", tiles + 1);
  }
  for (int tiles = 0; tiles <= bag_sizes_named; ++tiles)
    put(flag(after.bag == tiles), "bag", tiles);
  put(flag(after.exchanged), "exchange");
  put(flag(after.board_is_empty), "empty_board");
}

template <typename Put>
void list_race(const Aftermath& after, Put& put) {
  const auto [reply, sequel] = after.race.value_or(OutRace::Prospects());
  const bool they_go_out = after.race && reply.tiles_left == 0;
  const bool i_go_out = after.race && !they_go_out && sequel.tiles_left == 0;
  const Factor cases[] = {{"they_go_out", flag(they_go_out)},
                          {"i_go_out", flag(i_go_out)},
                          {"neither_goes_out", flag(after.race && !they_go_out && !i_go_out)}};
  const Factor facts[] = {{"at_all", unit},
                          {"leave", after.leave / 10},
                          {"kept_points", unit * after.kept_points / 4},
                          {"reply", unit * reply.score / 10},
                          {"reply_blocked", flag(reply.blocked)},
                          {"their_tiles", unit * reply.tiles_left / 2},
                          {"their_points", unit * reply.points_left / 4},
                          {"sequel", unit * sequel.score / 10},
                          {"sequel_blocked", flag(sequel.blocked)},
                          {"my_tiles", unit * sequel.tiles_left / 2},
                          {"my_points", unit * sequel.points_left / 4}};
  for (const Factor& which : cases) {
    for (const Factor& fact : facts) put(times(which.value, fact.value), which.name, fact.name);
  }
}

template <typename Put>
void list_features(const Aftermath& after, Put put) {
  list_lanes(after.lanes, put);
  list_hook_users(after, put);
  list_products(after, put);
  list_counts(after, put);
  list_race(after, put);
}

}  // namespace

const std::vector<std::string>& feature_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> listed;
    list_features({}, [&](Fixed /*value*/, const char* first, auto... parts) {
      (listed.emplace_back(first) += ... += fmt::format(".{}", parts));
    });
    return listed;
  }();
  return names;
}

Describer::Describer(const View& view)
    : view_(view),
      leaves_(leaves_for(view.rules)),
      plain_leaves_(leaves_->values_in(view.rack)),
      pool_(view, *leaves_),
      lanes_(view, pool_),
      features_(feature_names().size()) {
  if (is_open_endgame(view)) race_.emplace(view);
}

const Features& Describer::describe(const ValuedMove& move) {
  const auto* play = std::get_if<Play>(&move.move);
  const auto* exchange = std::get_if<Exchange>(&move.move);
  const Rack used = play ? play->used() : exchange ? exchange->tiles : Rack();
  const Rack kept = view_.rack.without(used);
  if (kept.empty() && view_.bag_size == 0) {
    // The game is over, and the move's equity is the whole of its worth.
    std::ranges::fill(features_, 0);
    return features_;
  }
  board_ = view_.board;
  checks_ = view_.checks;
  if (play) {
    board_.place(*play);
    checks_.update(*play, board_, view_.rules);
  }

  Aftermath after{.lanes = play ? lanes_.after(*play, board_, checks_) : lanes_.now(),
                  .kept = kept.size(),
                  .kept_blanks = kept.count(blank),
                  .drawn = std::min(used.size(), view_.bag_size),
                  .exchanged = exchange != nullptr,
                  .board_is_empty = board_.empty(),
                  .pool_blanks = pool_.blanks,
                  .pool_quality = pool_.quality,
                  .pool_value = pool_.extra_value};
  after.bag = view_.bag_size - (play ? after.drawn : 0);
  const auto in_points = [](Equity equity) { return equity * unit / one_point; };
  const RackMask places = mask_without(view_.rack, used);
  const RackMask letter_places = (1U << (view_.rack.size() - view_.rack.count(blank))) - 1;
  after.leave = in_points(move.equity - (play ? play->score * one_point : 0));
  after.plain_leave = in_points(plain_leaves_[places]);
  after.letters_leave = in_points(plain_leaves_[places & letter_places]);
  for (const Tile tile : kept) {
    after.kept_points += pool_.letters[tile].value;
    after.kept_heavy += heaviness(pool_.letters[tile].value);
  }
  for (int kind = 0; kind < Lanes::hook_kinds; ++kind) {
    after.users[kind] = users_of(static_cast<Lanes::HookKind>(kind), after.lanes.hooking[kind],
                                 kept, after.drawn, pool_, *view_.rules.lexicon);
  }
  if (race_) after.race = race_->after(kept, board_, checks_);

  list_features(after, [next = features_.data()](Fixed value, auto... /*name*/) mutable {
    *next++ = static_cast<std::int32_t>(std::clamp(value, -largest_feature, largest_feature) >> 2);
  });
  return features_;
}

}  // namespace gridhall::scrabble::tactician
