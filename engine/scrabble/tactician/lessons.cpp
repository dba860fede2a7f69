#include "engine/scrabble/tactician/lessons.hpp"

#include "engine/scrabble/champion/playout.hpp"
#include "engine/scrabble/tactician/tactics.hpp"

namespace gridhall::scrabble::tactician {
namespace {

constexpr int deals_per_position = 4;
/// `champion` asks the model about more moves than `tactician` does.
constexpr Shortlists training_shortlists{{{10, 12}, {16, 24}, {28, 44}, {24, 40}}};
/// The lambda of TD(lambda): how far a position learns from what happened after the next one,
/// rather than from the next one's appraisal. More is noisier, and less passes on the model's
/// error.
constexpr Equity lambda_in_tenths = 7;
/// These keep the regression's sums within 64 bits, whatever the tiles can score.
constexpr Equity largest_surprise = 1000 * one_point;
constexpr Equity most_times_usual = 25;

/// Final scores by seat. Only their differences have a meaning.
using Scores = std::vector<Equity>;

/// The position after a turn.
struct Moment {
  Seat mover = 0;
  int tactics_case = 0;
  Features features;
  /// What was expected without the model, and with it.
  Scores usual;
  Scores appraised;
  Equity usual_deviation = 0;
};

Scores scores_in(const Game& game) {
  Scores scores;
  for (const Player& player : game.state().players) scores.push_back(player.score * one_point);
  return scores;
}

Moment moment_after(Seat mover, const Game& game, std::span<const Leave> leaves) {
  const View view = game.view();
  const int players = static_cast<int>(leaves.size());
  const Seat next = (mover + 1) % players;
  const auto [turn, deviation] = usual_prospect(view.bag_size, players);
  Moment moment{.mover = mover,
                .tactics_case = Tactics::case_of(view),
                .features = features_of(aftermath_of_turn(view, leaves[mover], leaves[next])),
                .usual = scores_in(game),
                .usual_deviation = deviation};
  for (int wait = 0; wait < players; ++wait) {
    const Seat seat = (next + wait) % players;
    moment.usual[seat] += leaves[seat].value - wait * turn;
  }
  moment.appraised = moment.usual;
  moment.appraised[mover] += appraise(view, moment.features).edge;
  return moment;
}

/// How much more a seat leads the others by, on average, than was expected.
Equity surprise_for(Seat seat, const Scores& expected, const Scores& found) {
  Equity sum = 0;
  for (std::size_t other = 0; other < found.size(); ++other) {
    sum += (found[seat] - found[other]) - (expected[seat] - expected[other]);
  }
  return std::clamp(sum / (std::ssize(found) - 1), -largest_surprise, largest_surprise);
}

/// The mean square of the change in one seat's lead over another.
Equity squared_surprise(const Scores& expected, const Scores& found) {
  Equity sum = 0;
  for (std::size_t one = 0; one < found.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const Equity change =
          surprise_for(0, {expected[one], expected[other]}, {found[one], found[other]});
      sum += change * change;
    }
  }
  return sum / (std::ssize(found) * (std::ssize(found) - 1) / 2);
}

/// What the move's playouts add to its equity, and the variance of the final lead.
std::array<std::int64_t, Regression::targets> try_on_deals(const View& view, const ValuedMove& move,
                                                           std::span<const Guess> deals) {
  const Playout playout(view, move);
  const std::int64_t count = std::ssize(deals);
  Equity expected = move.equity;
  for (const View::Opponent& opponent : view.opponents) {
    expected += (view.score - opponent.score) * one_point / std::ssize(view.opponents);
  }
  Equity gains = 0;
  Equity squares = 0;
  Equity later_variances = 0;
  for (const Guess& deal : deals) {
    const auto [lead, deviation] = playout.sample(deal);
    const Equity gain = std::clamp(lead - expected, -largest_surprise, largest_surprise);
    gains += gain;
    squares += gain * gain;
    later_variances += deviation * deviation;
  }
  const Equity variance = (squares - gains * gains / count) / std::max<std::int64_t>(count - 1, 1);
  return {gains / count, (variance + later_variances / count) / (one_point * one_point)};
}

void learn_from_moves(const View& view, std::span<const ValuedMove> moves, Random& random,
                      Regression& regression) {
  Meter meter;
  Guesser guesser(view, random, {meter, 0});
  std::vector<Guess> deals(is_open_endgame(view) ? 1 : deals_per_position);
  for (Guess& deal : deals) deal = guesser.next();

  MoveSurvey survey(view);
  std::vector<Regression::Sample> samples;
  samples.reserve(moves.size());
  for (const ValuedMove& move : moves) {
    samples.push_back({features_of(survey.after(move)), try_on_deals(view, move, deals)});
  }
  regression.add_group(samples);
}

}  // namespace

void learn_from_positions(Game game, std::span<Regression> by_case) {
  std::vector<Leave> leaves(game.state().players.size());
  std::vector<Moment> moments;
  while (const std::optional<Seat> mover = game.to_move()) {
    const View view = game.view();
    const ValuedMove move = best_moves(view).front();
    leaves[*mover] = leave_of(move, view.rack, view.bag_size);
    game.make(move.move);
    if (view.bag_size > 0 && game.to_move()) moments.push_back(moment_after(*mover, game, leaves));
  }

  Scores later = scores_in(game);
  Scores target = later;
  // Each turn's surprise is independent of the others, so their squares add up to the variance.
  Equity variance = 0;
  for (; !moments.empty(); moments.pop_back()) {
    Moment& moment = moments.back();
    variance += squared_surprise(moment.appraised, later);
    const Equity usual_variance = moment.usual_deviation * moment.usual_deviation;
    const Equity excess = std::min(variance, most_times_usual * usual_variance) - usual_variance;
    by_case[moment.tactics_case].add({std::move(moment.features),
                                      {surprise_for(moment.mover, moment.usual, target),
                                       Tactics::usual_variance * excess / usual_variance}});
    later = moment.appraised;
    for (std::size_t seat = 0; seat < target.size(); ++seat) {
      target[seat] = later[seat] + (target[seat] - later[seat]) * lambda_in_tenths / 10;
    }
  }
}

void learn_from_candidates(Game game, Random& random, std::span<Regression> by_case) {
  while (game.to_move()) {
    const View view = game.view();
    const std::vector<ValuedMove> moves = shortlisted_moves(view, training_shortlists);
    if (moves.size() > 1) learn_from_moves(view, moves, random, by_case[Tactics::case_of(view)]);
    game.make(moves.front().move);
  }
}

}  // namespace gridhall::scrabble::tactician
