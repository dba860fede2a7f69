#pragma once

#include <span>

#include "engine/scrabble/endgame/lines.hpp"

namespace gridhall::scrabble::endgame {

/// The waiting side's strongest plays, and the squares on which a tile would disturb each.
class Threats {
 public:
  struct Threat {
    const LinePlay* play = nullptr;
    bool goes_out = false;
    /// Its score, and twice the points that it takes off the rack.
    int gain = 0;
  };

  Threats(const Lines& lines, const Hand& hand, Subset tiles, std::span<const LinePlay> plays);

  /// Plays that go out come first. With no play, it gains nothing.
  const Threat& strongest() const { return threats_[0]; }

  /// The strongest that is sure to be there after this play, with the same score.
  const Threat& strongest_after(const LinePlay& play) const {
    Set disturbed = 0;
    for (Places rest = play.placed; rest != 0;) {
      disturbed |= disturbed_by_[index_of(play.line, take_place(rest))];
    }
    return threats_[std::countr_one(disturbed)];
  }

 private:
  /// A bit for each threat.
  using Set = std::uint16_t;
  static constexpr int capacity = 15;

  static int index_of(int line, int place) {
    return is_column(line) ? place * line_length + place_across(line) : line * line_length + place;
  }

  void consider(const Threat& threat);
  void mark(int rank, const Lines& lines);

  /// Strongest first, and then at least one that is empty.
  std::array<Threat, capacity + 1> threats_{};
  int count_ = 0;
  std::array<Set, std::size_t{line_length} * line_length> disturbed_by_{};
};

}  // namespace gridhall::scrabble::endgame
