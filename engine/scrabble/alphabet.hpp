#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scrabble/tile.hpp"

namespace gridhall::scrabble {

/// How a letter is written, without brackets. It may be several characters, such as CH.
struct Letter {
  std::string capital;
  /// How a blank that stands for it is written.
  std::string small;

  /// The letter in both cases. In a script without cases, the blank's form adds an apostrophe.
  static Letter from(std::string_view text);

  bool operator==(const Letter&) const = default;
};

/// When characters outside brackets are read as one tile.
enum class Joining {
  /// Whenever they spell one, as in a word: Spanish CHICO starts with [CH].
  always,
  /// Only if they cannot be separate tiles, as on a rack: Spanish CH is two, Catalan NY is one.
  if_unmistakable,
};

/// The letters of a language in the order of their numbers, and their written form.
class Alphabet {
 public:
  /// Refuses letters that repeat or that the notation could not carry.
  explicit Alphabet(std::vector<Letter> letters);

  int size() const { return static_cast<int>(letters_.size()); }
  Tile last_letter() const { return static_cast<Tile>(letters_.size()); }
  const std::vector<Letter>& letters() const { return letters_; }
  std::optional<Tile> find(std::string_view capital) const;

  /// Removes one tile from the front of composed text. Lower case gives a played blank.
  std::optional<Tile> take(std::string_view& text, Joining joining) const;
  /// As `take`, but refuses what is not a tile.
  Tile expect(std::string_view& text, Joining joining) const;

  /// The letters of a word in any case. Nothing if one is unknown or they outrun any board.
  std::optional<Word> read_word(std::string_view text) const;
  /// Loose tiles in any case, with `?` for a blank. Refuses anything else.
  std::vector<Tile> read_tiles(std::string_view text, Joining = Joining::if_unmistakable) const;

  /// One tile: `A`, `a` for a blank played as A, `[CH]`, or `?` for an unplayed blank.
  const std::string& spell(Tile tile) const {
    return written_[2 * letter_of(tile) + is_played_blank(tile)];
  }
  /// Adds that to a text.
  void spell(Tile tile, std::string& text) const {
    for (const char byte : spell(tile)) text += byte;
  }
  /// A rack or a bag.
  std::string spell_tiles(std::span<const Tile> tiles) const;
  /// A word or a play, with dots for `no_tile`. Neighbours that would read as one tile are kept
  /// apart by brackets: `[C]H`.
  std::string spell_word(std::span<const Tile> tiles) const;

  bool operator==(const Alphabet& other) const { return letters_ == other.letters_; }

 private:
  struct Spelling {
    std::string text;
    Tile tile = 0;
    /// Each of its characters is also a tile.
    bool separable = false;
  };

  void add_spelling(const std::string& text, Tile tile);
  const Spelling* find_spelling(std::string_view text) const;

  std::vector<Letter> letters_;
  /// Both forms of the blank, and then of each letter.
  std::vector<std::string> written_{"?", "?"};
  /// By first byte, longest first.
  std::vector<std::vector<Spelling>> spellings_{256};
};

}  // namespace gridhall::scrabble
