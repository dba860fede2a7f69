#include "engine/scrabble/tactician/out_race.hpp"

#include "engine/scrabble/search/best_plays.hpp"

namespace gridhall::scrabble::tactician {
namespace {

constexpr std::size_t replies_listed = 16;
constexpr std::size_t sequels_listed = 4;

bool still_fits(const Play& play, const Board& board, const CrossChecks& checks) {
  if (board.filled(play.square(-1)) || board.filled(play.square(play.tiles.size()))) return false;
  for (int i = 0; i < play.tiles.size(); ++i) {
    if (play.tiles[i] == no_tile) continue;
    const Square square = play.square(i);
    const LetterSet allowed = checks.at(square, play.direction).allowed;
    if (board.filled(square) || (allowed & only(letter_of(play.tiles[i]))) == 0) return false;
  }
  return true;
}

/// Whether a new tile of one is on or beside a new tile of the other.
bool collide(const Play& one, const Play& other) {
  for (int i = 0; i < one.tiles.size(); ++i) {
    for (int j = 0; one.tiles[i] != no_tile && j < other.tiles.size(); ++j) {
      const Square here = one.square(i);
      const Square there = other.square(j);
      const int steps = std::abs(here.row - there.row) + std::abs(here.column - there.column);
      if (other.tiles[j] != no_tile && steps <= 1) return true;
    }
  }
  return false;
}

/// As `equity` ranks them.
std::vector<ValuedPlay> plays_of(const Rack& rack, const Rack& other, const View& view,
                                 std::size_t count) {
  TileCounts unseen{};
  for (const Tile tile : other) ++unseen[tile];
  return best_plays(view.board, view.checks, rack, view.rules,
                    {endgame_values(rack, unseen, 1, view.rules)}, {count});
}

OutRace::Chance chance_with(const Play* play, const Rack& rack, const Rules& rules) {
  const Rack left = play ? rack.without(play->used()) : rack;
  return {play ? play->score : 0, left.size(), rules.tiles->value(left)};
}

}  // namespace

OutRace::OutRace(const View& view)
    : view_(view),
      other_rack_(other_rack(view)),
      replies_(plays_of(other_rack_, view.rack, view, replies_listed)) {}

OutRace::Prospects OutRace::after(const Rack& kept, const Board& board, const CrossChecks& checks) {
  const auto first_left = [&](const std::vector<ValuedPlay>& plays, const Play* rival) {
    const auto found = std::ranges::find_if(plays, [&](const ValuedPlay& each) {
      return still_fits(each.play, board, checks) && !(rival && collide(each.play, *rival));
    });
    return found == plays.end() ? nullptr : &found->play;
  };
  const Play* reply = first_left(replies_, nullptr);
  Prospects prospects{chance_with(reply, other_rack_, view_.rules)};
  if (!reply && replies_.size() == replies_listed) {
    // Some play that was not listed will do nearly as well as the last that was.
    prospects.reply.score = replies_.back().play.score;
    prospects.reply.blocked = true;
  }
  if (prospects.reply.tiles_left == 0) return prospects;

  const std::vector<ValuedPlay>& sequels = plays_with(kept);
  const Play* safe = first_left(sequels, reply);
  const Play* sequel = safe ? safe : first_left(sequels, nullptr);
  prospects.sequel = chance_with(sequel, kept, view_.rules);
  prospects.sequel.blocked = safe == nullptr;
  return prospects;
}

const std::vector<ValuedPlay>& OutRace::plays_with(const Rack& kept) {
  for (const auto& [rack, plays] : sequels_) {
    if (rack == kept) return plays;
  }
  return sequels_.emplace_back(kept, plays_of(kept, other_rack_, view_, sequels_listed)).second;
}

}  // namespace gridhall::scrabble::tactician
