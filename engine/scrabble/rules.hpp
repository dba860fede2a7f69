#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/scrabble/layout.hpp"
#include "engine/scrabble/lexicon.hpp"
#include "engine/scrabble/tile_set.hpp"

namespace gridhall::scrabble {

class Leaves;
struct Tactics;

inline constexpr int min_players = 2;
inline constexpr int max_players = 4;

/// How phonies are dealt with. The rules differ in what a wrong challenge costs.
enum class ChallengeRule {
  /// "void": a phony is refused, so there is nothing to challenge.
  refuse_phonies,
  /// "single".
  no_penalty,
  /// "double".
  lose_turn,
  five_point,
  ten_point,
};

inline constexpr std::array<std::string_view, 5> challenge_rule_names{"void", "single", "double",
                                                                      "five_point", "ten_point"};

inline std::string_view name_of(ChallengeRule rule) {
  return challenge_rule_names[static_cast<int>(rule)];
}

inline std::optional<ChallengeRule> find_challenge_rule(std::string_view name) {
  const auto found = std::ranges::find(challenge_rule_names, name);
  if (found == challenge_rule_names.end()) return std::nullopt;
  return static_cast<ChallengeRule>(found - challenge_rule_names.begin());
}

/// Something that games share, with the name that the host gave it.
template <typename Content>
struct Named {
  std::string name;
  std::shared_ptr<const Content> content;

  const Content& operator*() const { return *content; }
  const Content* operator->() const { return content.get(); }
  explicit operator bool() const { return content != nullptr; }
};

/// All that is fixed when a game starts. `Library::rules` makes them.
struct Rules {
  static constexpr int default_bingo_bonus = 50;
  static constexpr int max_bingo_bonus = 1000;
  static constexpr int max_scoreless_limit = 100;

  /// Without content, no word is judged and no play can be generated.
  Named<Lexicon> lexicon;
  Named<TileSet> tiles;
  Named<Layout> layout;
  ChallengeRule challenge = ChallengeRule::refuse_phonies;
  int bingo_bonus = default_bingo_bonus;
  /// How many tiles the bag must hold for an exchange.
  int exchange_minimum = rack_size;
  /// How many turns in a row with no tile staying on the board end the game.
  std::optional<int> scoreless_limit;
  /// The host's leave values for this lexicon, if any. Only bots read them: see `leaves_for`.
  std::shared_ptr<const Leaves> leaves;
  /// The same for `tactician`'s model: see `tactics_for`.
  std::shared_ptr<const Tactics> tactics;

  const Alphabet& alphabet() const { return tiles->alphabet(); }
  /// Three rounds, unless it is set.
  int scoreless_limit_for(int players) const { return scoreless_limit.value_or(3 * players); }
};

}  // namespace gridhall::scrabble
