#include "engine/scrabble/endgame/outlook.hpp"

#include "engine/scrabble/endgame/prospects.hpp"
#include "engine/scrabble/endgame/threats.hpp"

namespace gridhall::scrabble::endgame {
namespace {

constexpr LinePlay passing;

/// What a turn is worth in the race to go out. Against a stuck tile there is no race.
constexpr int tempo = 10;

/// Estimates moves that leave the other side no sure way out, by who would go out first.
class Race {
 public:
  Race(const Side& mover, const Side& other, Effort& effort)
      : mover_(mover),
        other_(other),
        own_(*mover.hand, mover.tiles, mover.plays),
        others_(*other.hand, other.tiles, other.plays),
        others_out_in_two_(others_.out_in_two()) {
    own_.plan(others_.is_stuck() ? 0 : tempo, effort);
    others_.plan(own_.is_stuck() ? 0 : tempo, effort);
  }

  /// `reply` is the gain of the strongest threat that it leaves, and `blocked` what it took away.
  int estimate(const LinePlay& play, int reply, int blocked) const {
    const Subset leave = mover_.hand->without(mover_.tiles, play.used);
    const int slowly = own_.in_many_turns(leave) - others_.in_many_turns(other_.tiles) + blocked;
    if (const std::optional<int> out = own_.out_after(play)) {
      const int at_once = *out - reply + 2 * other_.points();
      return play.score + (others_.is_stuck() ? std::max(at_once, slowly) : at_once);
    }
    if (others_out_in_two_) {
      return play.score + own_.in_one_turn(leave) - *others_out_in_two_ + blocked;
    }
    return play.score + slowly;
  }

 private:
  const Side& mover_;
  const Side& other_;
  Prospects own_;
  Prospects others_;
  std::optional<int> others_out_in_two_;
};

}  // namespace

int list_candidates(const Lines& lines, const Side& mover, const Side& other, int floor,
                    std::vector<Candidate>& candidates, Effort& effort) {
  effort.add(Effort::play_rated, mover.plays.size() + other.plays.size() / 2);
  const Threats threats(lines, *other.hand, other.tiles, other.plays);
  std::optional<Race> race;
  int highest_left_out = -unbounded;
  candidates.clear();

  const auto consider = [&](const LinePlay& play, int ceiling) {
    const Threats::Threat& reply = threats.strongest_after(play);
    if (reply.goes_out) {
      const int kept = mover.points() - mover.hand->points(play.used);
      ceiling = std::min(ceiling, play.score - reply.play->score - 2 * kept);
    }
    if (ceiling <= floor) {
      highest_left_out = std::max(highest_left_out, ceiling);
    } else if (reply.goes_out) {
      candidates.push_back({&play, ceiling, ceiling});
    } else {
      if (!race) race.emplace(mover, other, effort);
      const int blocked = (threats.strongest().gain - reply.gain) / 2;
      candidates.push_back(
          {&play, std::min(race->estimate(play, reply.gain, blocked), ceiling), ceiling});
    }
  };
  for (const LinePlay& play : mover.plays) {
    if (play.used != mover.tiles) consider(play, unbounded);
  }
  // A pass can always be answered by another.
  consider(passing, other.points() - mover.points());
  return highest_left_out;
}

}  // namespace gridhall::scrabble::endgame
