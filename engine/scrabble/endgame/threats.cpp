#include "engine/scrabble/endgame/threats.hpp"

namespace gridhall::scrabble::endgame {
namespace {

bool is_stronger(const Threats::Threat& one, const Threats::Threat& other) {
  return one.goes_out != other.goes_out ? one.goes_out : one.gain > other.gain;
}

}  // namespace

Threats::Threats(const Lines& lines, const Hand& hand, Subset tiles,
                 std::span<const LinePlay> plays) {
  for (const LinePlay& play : plays) {
    const Threat threat{&play, play.used == tiles, play.score + 2 * hand.points(play.used)};
    if (is_stronger(threat, threats_[capacity - 1])) consider(threat);
  }
  for (int rank = 0; rank < count_; ++rank) mark(rank, lines);
}

void Threats::consider(const Threat& threat) {
  // Plays on the same squares stand or fall together, so only the strongest is worth a place.
  int rank = 0;
  while (rank < count_ && (threats_[rank].play->placed != threat.play->placed ||
                           threats_[rank].play->line != threat.play->line)) {
    ++rank;
  }
  if (rank < count_ && !is_stronger(threat, threats_[rank])) return;
  if (rank == count_) {
    count_ = std::min(count_ + 1, capacity);
    rank = count_ - 1;
  }
  for (; rank > 0 && is_stronger(threat, threats_[rank - 1]); --rank) {
    threats_[rank] = threats_[rank - 1];
  }
  threats_[rank] = threat;
}

void Threats::mark(int rank, const Lines& lines) {
  const LinePlay& play = *threats_[rank].play;
  const auto mark_square = [&](int line, int place) {
    disturbed_by_[index_of(line, place)] |= static_cast<Set>(1 << rank);
  };
  for (Places rest = play.reach; rest != 0;) mark_square(play.line, take_place(rest));
  for (Places rest = play.placed; rest != 0;) {
    const int line = line_across(play.line, take_place(rest));
    mark_square(line, lines.gap_before(line, place_across(play.line)));
    mark_square(line, lines.gap_after(line, place_across(play.line)));
  }
}

}  // namespace gridhall::scrabble::endgame
