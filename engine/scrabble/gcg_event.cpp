#include "engine/scrabble/gcg_event.hpp"

#include <fmt/format.h>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

using Kind = GcgEvent::Kind;

/// Far beyond any real score, and small enough that sums of two cannot overflow.
constexpr int max_gcg_points = 100'000'000;

/// The words of an event line, taken from the left.
class EventFields {
 public:
  explicit EventFields(std::string_view text) : words_(split(text)) {}

  std::string_view peek(std::string_view noun) const {
    if (next_ == words_.size()) {
      reject("the line ends before the {}", noun);
    }
    return words_[next_];
  }

  std::string_view take(std::string_view noun) {
    const std::string_view word = peek(noun);
    ++next_;
    return word;
  }

 private:
  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
};

/// Such as `24`, `+24`, `-10` or `+-10`.
int take_gcg_points(EventFields& fields, std::string_view noun) {
  const std::string_view text = fields.take(noun);
  const std::optional<int> points =
      read_integer(text.substr(text.starts_with('+') ? 1 : 0), -max_gcg_points, max_gcg_points);
  if (!points) reject("the {} must be a number of points, not {}", noun, excerpt(text));
  return *points;
}

/// The rack may be missing altogether, so it is known by not being a move.
std::string take_gcg_rack(EventFields& fields) {
  const std::string_view word = fields.peek("move");
  if (word.starts_with('-') || word.starts_with('(') || read_coordinate(word)) return {};
  fields.take("rack");
  // Quackle's two ways of saying that it does not know.
  return std::string(word == "UNKNOWN" || word == "_" ? "" : word);
}

GcgEvent take_gcg_move(EventFields& fields) {
  const std::string word(fields.take("move"));
  if (word == "--") return {.kind = Kind::withdrawal};
  if (word == "-" || word == "-0") return {.kind = Kind::pass};
  if (word.starts_with('-')) return {.kind = Kind::exchange, .tiles = word.substr(1)};
  // In capitals, (TIME) is four tiles left on a rack.
  if (word == "(time)") return {.kind = Kind::time_penalty};
  if (word == "(challenge)") return {.kind = Kind::challenge_bonus};
  if (word.starts_with('(') && word.ends_with(')')) {
    return {.kind = Kind::rack_points, .tiles = word.substr(1, word.size() - 2)};
  }
  if (!read_coordinate(word)) {
    reject(
        "expected a square such as 8D, or -, --, -TILES, (challenge), (time) "
        "or (TILES), but found {}",
        excerpt(word));
  }
  return {.kind = Kind::play, .at = word, .tiles = std::string(fields.take("word"))};
}

std::string gcg_move_text(const GcgEvent& event) {
  switch (event.kind) {
    case Kind::play:
      return event.at + " " + event.tiles;
    case Kind::pass:
      return "-";
    case Kind::exchange:
      return "-" + event.tiles;
    case Kind::withdrawal:
      return "--";
    case Kind::challenge_bonus:
      return "(challenge)";
    case Kind::time_penalty:
      return "(time)";
    case Kind::rack_points:
      return "(" + event.tiles + ")";
  }
  return {};
}

}  // namespace

GcgEvent read_gcg_event(std::string_view text) {
  EventFields fields(text);
  std::string rack = take_gcg_rack(fields);
  GcgEvent event = take_gcg_move(fields);
  event.rack = std::move(rack);
  event.score = take_gcg_points(fields, "score");
  event.total = take_gcg_points(fields, "total");
  return event;
}

std::string write_gcg_event(const GcgEvent& event) {
  // Other programs tell these lines apart by the sign, even of a zero.
  const bool is_loss =
      event.score < 0 ||
      (event.score == 0 && (event.kind == Kind::withdrawal ||
                            (event.kind == Kind::rack_points && event.rack == event.tiles)));
  return fmt::format("{} {} {}{} {}", event.rack, gcg_move_text(event), is_loss ? '-' : '+',
                     std::abs(event.score), event.total);
}

}  // namespace gridhall::scrabble
