#include "engine/scrabble/tactician/lanes.hpp"

namespace gridhall::scrabble::tactician {
namespace {

/// By the number of tiles, about how many words worth playing a rack has for free squares.
constexpr std::array<Fixed, rack_size + 1> words_in_rack{
    0, 6 * unit, 6 * unit, 8 * unit, 6 * unit, 3 * unit, 4 * unit / 5, unit / 5};
constexpr Fixed negligible_fit = unit / 250;
/// No sum of a board's lanes can overflow with scores up to this.
constexpr Fixed highest_lane_score = 500 * unit;

/// The chance of at least one word, by the number expected, in steps of a 64th up to 16.
constexpr int steps_per_word = 64;
constexpr auto chance_by_words = [] {
  std::array<std::int16_t, 16 * steps_per_word + 1> chances{};
  for (int steps = 0; std::int16_t & chance : chances) {
    chance = static_cast<std::int16_t>(unit * steps / (steps + steps_per_word));
    ++steps;
  }
  return chances;
}();

Fixed chance_of_a_word(Fixed words) {
  if (words < unit / 8) return words - words * words / unit;
  return chance_by_words[std::min<std::size_t>(words * steps_per_word / unit,
                                               chance_by_words.size() - 1)];
}

/// Reads one row or column.
class LaneReader {
 public:
  LaneReader(const Rules& rules, const Pool& pool, Lanes& lanes)
      : rules_(rules), pool_(pool), lanes_(lanes) {}

  void read(Direction direction, int number, const Board& board, const CrossChecks& checks) {
    filled_ = board.filled_in(direction, number);
    hooks_ = (board.filled_in(direction, number - 1) | board.filled_in(direction, number + 1)) &
             ~filled_;
    const std::uint32_t touching = filled_ | hooks_;
    if (touching == 0) return;
    const int reach = pool_.rack_tiles;
    const int first = std::max(std::countr_zero(touching) - reach, 0);
    const int last_start = 31 - std::countl_zero(touching);
    end_ = std::min(last_start + reach + 1, board.size());
    for (int place = first; place < end_; ++place) {
      const Square square = Square{}.step(crossing(direction), number).step(direction, place);
      spaces_[place] = has(filled_, place) ? under(board.at(square))
                       : has(hooks_, place)
                           ? hook(rules_.layout->at(square), checks.at(square, direction))
                           : free(rules_.layout->at(square));
    }
    for (int start = first; start <= last_start; ++start) {
      if (!has(filled_ << 1, start)) add_lanes_from(start);
    }
    for (int place = first; place < end_; ++place) {
      if (!has(filled_, place)) add_spot(place);
    }
  }

 private:
  struct Space {
    Fit fit;
    /// What it is likely to add to the word's points, and to score across.
    Fixed points;
    Fixed cross_points;
    LetterSet allowed;
    int letter_multiplier;
    int word_multiplier;
  };

  static bool has(std::uint32_t places, int place) { return (places >> place & 1) != 0; }

  Space under(Tile tile) const {
    const auto [first, inner, last] = rules_.lexicon->shares(letter_of(tile)).by_place;
    // There are more words with one letter more than the rack gives.
    return {{first * 3 / 2, inner * 3 / 2, last * 3 / 2},
            unit * pool_.letters[unplayed(tile)].value,
            0,
            0,
            1,
            1};
  }

  Space free(Premium premium) const {
    const Fixed points = premium.letter > 1 ? pool_.dear_value * premium.letter : pool_.mean_value;
    return {{unit, unit, unit}, points, 0, 0, premium.letter, premium.word};
  }

  Space hook(Premium premium, const CrossCheck& check) const {
    const auto [fit, dear] = pool_.hook(check.allowed);
    const Fixed usual = (dear + std::min(dear, pool_.mean_value)) / 2;
    const Fixed across = premium.letter * premium.word > 1 ? dear * premium.letter : usual;
    return {fit,
            premium.letter > 1 ? across : usual,
            (unit * check.points + across) * premium.word,
            check.allowed,
            premium.letter,
            premium.word};
  }

  void add_lanes_from(int start) {
    const std::uint32_t touching = filled_ | hooks_;
    Fixed fit = spaces_[start].fit[0];
    Fixed points = spaces_[start].points;
    Fixed cross_points = spaces_[start].cross_points;
    Fixed multiplier = spaces_[start].word_multiplier;
    int tiles = has(filled_, start) ? 0 : 1;
    for (int last = start + 1; last < end_ && fit > negligible_fit; ++last) {
      const Space& space = spaces_[last];
      tiles += has(filled_, last) ? 0 : 1;
      if (tiles > pool_.rack_tiles) return;
      points += space.points;
      cross_points += space.cross_points;
      multiplier *= space.word_multiplier;
      const std::uint32_t places = (2U << last) - (1U << start);
      if (tiles > 0 && !has(filled_, last + 1) && (places & touching) != 0) {
        const Fixed words = (fit * space.fit[2] * words_in_rack[tiles]) >> 24;
        const Fixed chance = chance_of_a_word(words);
        add_lane(tiles, chance, std::min(points * multiplier + cross_points, highest_lane_score));
        mark(places, tiles, chance, multiplier);
      }
      fit = (fit * space.fit[1]) >> 12;
    }
  }

  void add_lane(int tiles, Fixed chance, Fixed score) {
    // In tens of points, as 16ths of `unit`, so that four fit in a vector register.
    const auto tenth = static_cast<std::int32_t>(chance * 205 >> 11);
    const auto sixteenths = static_cast<std::int32_t>(score >> 8);
    const auto worth = [&](int level) { return tenth * std::max(sixteenths - 16 * level, 0) >> 4; };
    auto& sums = lanes_.sums[tiles - 1];
    sums[0] += static_cast<std::int32_t>(chance);
    for (std::size_t i = 0; i < Lanes::levels.size(); ++i) sums[i + 1] += worth(Lanes::levels[i]);
    const bool is_bingo = tiles == rack_size;
    auto& peaks = is_bingo ? lanes_.bingo_peaks : lanes_.peaks;
    const auto& levels = is_bingo ? Lanes::bingo_peak_levels : Lanes::peak_levels;
    for (std::size_t i = 0; i < peaks.size(); ++i) peaks[i] = std::max(peaks[i], worth(levels[i]));
  }

  void mark(std::uint32_t places, int tiles, Fixed chance, Fixed multiplier) {
    if (multiplier > 1 && tiles <= 4 && chance > (tiles <= 2 ? unit / 50 : unit / 10)) {
      (multiplier > 2 ? tripled_ : doubled_) |= places;
    }
    if (tiles == rack_size && (places & filled_) == 0 && std::has_single_bit(places & hooks_)) {
      bingo_hooks_ |= places & hooks_;
    }
  }

  void add_spot(int place) {
    const Space& space = spaces_[place];
    const int word = has(tripled_, place) ? 3 : has(doubled_, place) ? 2 : 1;
    const auto count = [&](Lanes::Spot spot, Fixed amount) {
      lanes_.spots[spot] += static_cast<std::int32_t>(amount);
    };
    if (!has(hooks_, place)) {
      const int weight = space.letter_multiplier * word;
      if (word == 1 || weight < 3) return;
      count(weight >= 6 ? Lanes::open_6 : weight >= 4 ? Lanes::open_4 : Lanes::open_3, unit);
      if (space.word_multiplier >= 3) count(Lanes::open_3w, unit);
      return;
    }
    const Fixed usable = std::min(unit, 2 * std::max(space.fit[0], space.fit[2]));
    count(Lanes::hook, usable);
    count(Lanes::hook_points, times(usable, std::min(space.cross_points, highest_lane_score)) / 10);
    if (space.word_multiplier > 1)
      count(space.word_multiplier > 2 ? Lanes::hook_3w : Lanes::hook_2w, usable);
    if (space.letter_multiplier > 1)
      count(space.letter_multiplier > 2 ? Lanes::hook_3l : Lanes::hook_2l, usable);

    const int weight = space.letter_multiplier * (word + space.word_multiplier);
    lanes_.hooking[Lanes::any_hook] |= space.allowed;
    if (weight >= 3) lanes_.hooking[Lanes::times_3] |= space.allowed;
    if (weight >= 4) lanes_.hooking[Lanes::times_4] |= space.allowed;
    if (weight >= 6) lanes_.hooking[Lanes::times_6] |= space.allowed;
    if (has(bingo_hooks_, place)) lanes_.hooking[Lanes::bingo_hook] |= space.allowed;
  }

  const Rules& rules_;
  const Pool& pool_;
  Lanes& lanes_;
  std::array<Space, max_board_size> spaces_;
  /// One past the last place that a lane can reach.
  int end_ = 0;
  /// A bit for each place.
  std::uint32_t filled_ = 0;
  std::uint32_t hooks_ = 0;
  /// In a short, likely lane with a word premium.
  std::uint32_t doubled_ = 0;
  std::uint32_t tripled_ = 0;
  std::uint32_t bingo_hooks_ = 0;
};

}  // namespace

void Lanes::add(const Lanes& other) {
  for (std::size_t tiles = 0; tiles < sums.size(); ++tiles) {
    for (std::size_t i = 0; i < sums[0].size(); ++i) sums[tiles][i] += other.sums[tiles][i];
  }
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    peaks[i] = std::max(peaks[i], other.peaks[i]);
    bingo_peaks[i] = std::max(bingo_peaks[i], other.bingo_peaks[i]);
  }
  for (std::size_t i = 0; i < spots.size(); ++i) spots[i] += other.spots[i];
  for (std::size_t i = 0; i < hooking.size(); ++i) hooking[i] |= other.hooking[i];
}

Lanes lanes_of(const View& view, const Pool& pool) {
  Lanes lanes;
  for (const Direction direction : both_directions) {
    for (int number = 0; number < view.board.size(); ++number) {
      LaneReader(view.rules, pool, lanes).read(direction, number, view.board, view.checks);
    }
  }
  return lanes;
}

LaneMap::LaneMap(const View& view, const Pool& pool)
    : view_(view), pool_(pool), lines_(std::size_t{2} * view.board.size()) {
  for (auto line = lines_.begin(); const Direction direction : both_directions) {
    for (int number = 0; number < view.board.size(); ++number) {
      LaneReader(view.rules, pool, *line++).read(direction, number, view.board, view.checks);
    }
  }
}

Lanes LaneMap::after(const Play& play, const Board& board, const CrossChecks& checks) const {
  LineSet changed{};
  const auto mark = [&](Square square) {
    if (!board.contains(square)) return;
    changed[0] |= 1U << square.row;
    changed[1] |= 1U << square.column;
  };
  mark(play.square(-1));
  mark(play.square(play.tiles.size()));
  for (int i = 0; i < play.tiles.size(); ++i) {
    if (play.tiles[i] == no_tile) continue;
    mark(play.square(i));
    for (const int way : {-1, 1}) {
      Square end = play.square(i);
      while (board.filled(end)) end = end.step(crossing(play.direction), way);
      mark(end);
    }
  }
  return with_changed(changed, board, checks);
}

Lanes LaneMap::with_changed(LineSet changed, const Board& board, const CrossChecks& checks) const {
  Lanes lanes;
  for (auto line = lines_.begin(); const Direction direction : both_directions) {
    for (int number = 0; number < board.size(); ++number, ++line) {
      if ((changed[static_cast<int>(direction)] >> number & 1) != 0) {
        LaneReader(view_.rules, pool_, lanes).read(direction, number, board, checks);
      } else {
        lanes.add(*line);
      }
    }
  }
  return lanes;
}

}  // namespace gridhall::scrabble::tactician
