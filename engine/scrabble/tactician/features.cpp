#include "engine/scrabble/tactician/features.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridhall::scrabble::tactician {
namespace {

/// Whatever the tiles and the board, training's sums of products stay within 64 bits.
constexpr Fixed largest_feature = 128 * unit;
constexpr int bag_sizes_named = 16;
constexpr std::array<const char*, Lanes::hook_kinds> hook_names{"hook", "hook_3", "hook_4",
                                                                "hook_6", "bingo_hook"};

struct Factor {
  const char* name;
  Fixed value;
};

constexpr Fixed flag(bool holds) { return holds ? unit : 0; }

/// A second lane adds less than the first. Square roots are exact, so alike on every machine.
Fixed root(Fixed amount, Fixed offset) {
  return static_cast<Fixed>(std::sqrt(static_cast<double>((amount + offset) * unit)));
}

std::array<Factor, 4> board_factors(const Lanes& lanes) {
  const auto& sums = lanes.sums;
  return {{{"bingos", root(sums[6][0], unit / 10)},
           {"big_bingos", root(sums[6][2], unit / 10)},
           {"long_plays", root(sums[4][0] + sums[5][0], unit) / 2},
           {"hot_spots", root(sums[1][2] + sums[2][2] + sums[3][2], unit) / 2}}};
}

std::array<Factor, 5> rack_factors(const Holding& holding) {
  return {{{"leave", holding.leave / 10},
           {"good_letters", std::max<Fixed>(holding.letters_leave, 0) / 10},
           {"blanks", unit * holding.blanks},
           {"heavy", unit * holding.heavy / 4},
           {"kept", unit * holding.kept / 4}}};
}

std::array<Factor, 4> pool_factors(const Aftermath& after) {
  return {{{"pool_blanks", after.pool_blanks},
           {"pool_quality", after.pool_quality},
           {"pool_value", after.pool_value},
           {"pool_dear_value", after.pool_dear_value / 4}}};
}

std::array<Factor, 5> bag_factors(int bag) {
  return {{{"any_bag", unit},
           {"full_bag", unit * std::min(bag, 100) / 100},
           {"low_bag", unit * std::max(24 - bag, 0) / 24},
           {"last_draw", flag(bag > 0 && bag < rack_size)},
           {"empty_bag", flag(bag == 0)}}};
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
void list_hooks(const Aftermath& after, Put& put) {
  for (std::size_t kind = 0; kind < hook_names.size(); ++kind) {
    const UnseenHooks& unseen = after.unseen_hooks[kind];
    const Holding::Hooks& own = after.mover.hooks[kind];
    put(unseen.held, hook_names[kind], "theirs");
    put(unseen.heavy / 4, hook_names[kind], "their_heavy");
    put(own.held, hook_names[kind], "mine");
    put(own.heavy / 4, hook_names[kind], "my_heavy");
    put(own.only_heavy / 4, hook_names[kind], "only_my_heavy");
    put(unseen.drawn_heavy / 4, hook_names[kind], "drawn_heavy");
  }
}

template <typename Put>
void list_each_product(std::span<const Factor> ones, std::span<const Factor> others, Put& put) {
  for (const Factor& one : ones) {
    for (const Factor& other : others) put(times(one.value, other.value), one.name, other.name);
  }
}

template <typename Put>
void list_products(const Aftermath& after, Put& put) {
  const Holding& mover = after.mover;
  const auto board = board_factors(after.lanes);
  const auto rack = rack_factors(mover);
  const auto pool = pool_factors(after);
  const auto bag = bag_factors(after.bag);
  list_each_product(board, rack, put);
  list_each_product(board, pool, put);
  list_each_product(board, bag, put);
  list_each_product(bag, rack, put);
  for (const auto& [name, value] : bag) {
    put(times(value, mover.leave - mover.plain_leave) / 4, name, "draw");
    put(value * mover.points / 4, name, "kept_points");
    for (const Factor& each : pool) {
      put(times(value, each.value) * mover.drawn / 4, name, "drawn", each.name);
    }
  }
  put(times(board[0].value, board[3].value), "bingos", "hot_spots");
}

template <typename Put>
void list_counts(const Aftermath& after, Put& put) {
  for (int tiles = 0; tiles < rack_size; ++tiles) {
    put(flag(after.mover.kept == tiles), "kept", tiles);
    put(flag(after.bag == 0 && after.mover.kept + after.mover.drawn == tiles + 1), "last_rack",
        tiles + 1);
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
                          {"leave", after.mover.leave / 10},
                          {"kept_points", unit * after.mover.points / 4},
                          {"reply", unit * reply.score / 10},
                          {"reply_blocked", flag(reply.blocked)},
                          {"their_tiles", unit * reply.tiles_left / 2},
                          {"their_points", unit * reply.points_left / 4},
                          {"sequel", unit * sequel.score / 10},
                          {"sequel_blocked", flag(sequel.blocked)},
                          {"my_tiles", unit * sequel.tiles_left / 2},
                          {"my_points", unit * sequel.points_left / 4}};
  list_each_product(cases, facts, put);
}

/// Only an appraisal has these. Most depend on tiles that a player cannot see.
template <typename Put>
void list_next_player(const Aftermath& after, Put& put_any) {
  const auto put = [&](Fixed value, auto... name) { put_any(value, "next", name...); };
  const Holding next = after.next.value_or(Holding());
  const auto rack = rack_factors(next);
  const auto pool = pool_factors(after);
  const auto bag = bag_factors(after.bag);
  for (std::size_t kind = 0; kind < hook_names.size(); ++kind) {
    put(next.hooks[kind].held, hook_names[kind]);
    put(next.hooks[kind].heavy / 4, hook_names[kind], "heavy");
  }
  list_each_product(board_factors(after.lanes), rack, put);
  list_each_product(bag, rack, put);
  list_each_product(bag, pool, put);
  for (const auto& [name, value] : bag) {
    put(times(value, next.leave - next.plain_leave) / 4, name, "draw");
    put(value * next.points / 4, name, "kept_points");
  }
  for (const auto& [name, value] : pool) put(value * next.drawn / 4, "drawn", name);
}

template <typename Put>
void list_move(const Aftermath& after, Put& put) {
  list_lanes(after.lanes, put);
  list_hooks(after, put);
  list_products(after, put);
  list_counts(after, put);
  list_race(after, put);
}

}  // namespace

const std::vector<std::string>& feature_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> listed;
    const auto put = [&](Fixed /*value*/, const char* first, auto... parts) {
      (listed.emplace_back(first) += ... += fmt::format(".{}", parts));
    };
    list_move({}, put);
    list_next_player({}, put);
    return listed;
  }();
  return names;
}

Features features_of(const std::optional<Aftermath>& after) {
  Features features(feature_names().size());
  if (!after) return features;
  auto put = [next = features.data()](Fixed value, auto... /*name*/) mutable {
    *next++ = static_cast<std::int32_t>(std::clamp(value, -largest_feature, largest_feature) >> 2);
  };
  list_move(*after, put);
  if (after->next) list_next_player(*after, put);
  return features;
}

}  // namespace gridhall::scrabble::tactician
