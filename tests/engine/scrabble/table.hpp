#pragma once

#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/notation.hpp"
#include "tests/engine/scrabble/fixtures.hpp"
#include "tests/refusals.hpp"

namespace gridhall::scrabble {

/// A game that is set up, played and looked at in notation.
struct Table {
  explicit Table(const std::string& cgp, const Library& library = test_library())
      : Table(read_cgp(cgp, library)) {}
  explicit Table(const Cgp& cgp) : game(cgp.rules, cgp.position, Seed::from_number(1)) {}

  Rack play(std::string_view at, std::string_view word) {
    return game.play(read_play(at, word, game.state().board, game.rules()));
  }
  Rack exchange(std::string_view tiles) {
    return game.exchange(read_rack(tiles, game.rules().alphabet()));
  }
  Ruling challenge() { return game.challenge(!game.phonies().empty()); }

  std::string rack(Seat seat) const {
    return game.rules().alphabet().spell_tiles(game.state().players[seat].rack);
  }
  std::vector<int> scores() const {
    std::vector<int> scores;
    for (const Standing& standing : game.standings()) scores.push_back(standing.score);
    return scores;
  }
  std::optional<EndReason> end_reason() const {
    if (!game.state().ending) return std::nullopt;
    return game.state().ending->reason;
  }

  Game game;
};

template <typename Choose>
std::string choice_of(Choose bot, const Table& table) {
  const Alphabet& alphabet = table.game.rules().alphabet();
  const Move move = bot(table.game.view());
  if (const auto* play = std::get_if<Play>(&move)) {
    return write_at(*play) + ' ' + write_word(*play, alphabet);
  }
  if (const auto* exchange = std::get_if<Exchange>(&move)) {
    return "exchange " + alphabet.spell_tiles(exchange->tiles);
  }
  return std::holds_alternative<Pass>(move) ? "pass" : "challenge";
}

inline Table last_tile_table(const std::string& opcodes = "") {
  return Table(last_tile_position + opcodes, short_bag_library());
}

}  // namespace gridhall::scrabble
