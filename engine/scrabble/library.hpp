#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

/// What a session's options or a position's opcodes ask for. The rest takes its default.
struct Settings {
  std::optional<std::string> lexicon;
  std::optional<std::string> tiles;
  std::optional<std::string> board;
  std::optional<ChallengeRule> challenge;
  std::optional<int> bingo_bonus;
  std::optional<int> exchange_minimum;
  std::optional<int> scoreless_limit;
};

/// The lexicons, tile sets and layouts that games can choose by name, in any letter case.
/// Copies share their contents. An unknown or repeated name is refused.
class Library {
 public:
  struct LexiconEntry {
    Named<Lexicon> lexicon;
    /// The tile set that it is played with unless a game chooses another.
    std::string tiles;
    std::shared_ptr<const Leaves> leaves;
  };

  /// What a program calls the lexicon that it has when the host names none.
  static constexpr const char* default_lexicon = "default";

  /// With the built-in tile sets and layouts, and no lexicon.
  Library();

  /// The first is the default.
  void add_lexicon(const std::string& name, Lexicon lexicon, std::string_view tiles = "english");
  void add_tile_set(const std::string& name, TileSet tiles);
  void add_layout(const std::string& name, Layout layout);
  /// For every game with that lexicon, in whose alphabet the table must be.
  void add_leaves(const std::string& lexicon_name, Leaves leaves);
  /// For every game with that lexicon.
  void add_tactics(const std::string& lexicon_name, const Tactics& tactics);

  const std::vector<LexiconEntry>& lexicons() const { return lexicons_; }
  const std::vector<Named<TileSet>>& tile_sets() const { return tile_sets_; }
  const std::vector<Named<Layout>>& layouts() const { return layouts_; }

  /// The default, if no name is given.
  const LexiconEntry& lexicon(const std::optional<std::string>& name = std::nullopt) const;
  const Named<TileSet>& tile_set(std::string_view name) const;
  bool has_tile_set(std::string_view name) const;
  const Named<Layout>& layout(std::string_view name) const;

  /// The table that was added for a lexicon of this name and alphabet, if any.
  std::shared_ptr<const Leaves> leaves(const Named<Lexicon>& lexicon) const;
  /// Gives rules the leave table and the tactics that were added for their lexicon, or none.
  void equip_bots(Rules& rules) const;

  /// Its tile sets and layouts alone, which no language limits.
  Library without_words() const;

  /// A library with no lexicon gives rules without one, which are enough to score plays.
  Rules rules(const Settings& settings = {}) const;

 private:
  std::vector<LexiconEntry> lexicons_;
  std::vector<Named<TileSet>> tile_sets_;
  std::vector<Named<Layout>> layouts_;
  /// Each under the name of its lexicon.
  std::vector<Named<Tactics>> tactics_;
};

/// The tiles, numbered as the lexicon numbers its letters. Refuses those of another language.
Named<TileSet> tiles_for(const Named<Lexicon>& lexicon, const Named<TileSet>& tiles);

}  // namespace gridhall::scrabble
