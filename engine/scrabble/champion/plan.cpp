#include "engine/scrabble/champion/plan.hpp"

#include "engine/scrabble/champion/playout.hpp"

namespace gridhall::scrabble {
namespace {

// Each trial is {kind, noise, prior weight, cost}. For two players, the noise and the error of the
// prior were measured in playouts of `tactician`'s best few moves.
Plan plan_by_stage(const View& view, Work work) {
  const bool is_for_two = view.opponents.size() == 1;
  if (view.bag_size > (is_for_two ? 20 : 14)) {
    return {.candidates = 72,
            .margin = 22 * one_point,
            .trials = {{Trial::run, 24, is_for_two ? 60 : 40, 70}}};
  }
  if (!is_for_two) {
    return {.candidates = 40, .margin = 50 * one_point, .trials = {{Trial::run, 40, 10, 120}}};
  }
  if (view.bag_size > rack_size) {
    return {
        .candidates = 144,
        .margin = 35 * one_point,
        .trials = {{Trial::run, 24, 20, 70}, {Trial::finish, 50, 24 * (view.bag_size - 6), 190}},
        .least_bag = 0,
        .lasting_gain = 10};
  }
  return {.candidates = 100,
          .margin = 60 * one_point,
          .trials = {{Trial::run, 36, 8, 96}, {Trial::solve, 22, 8, 500}},
          .lasting_gain = 20,
          .solver_work = std::min(work / 40 / std::min(view.bag_size, 3), 20 * work_per_ms)};
}

}  // namespace

Plan plan_for(const View& view, Work work) {
  Plan plan = plan_by_stage(view, work);
  plan.candidates = std::min<std::size_t>(plan.candidates, 4 + work / 500);
  // With less time, the solver would do no better than rote.
  if (plan.trials.back().kind == Trial::solve && plan.solver_work < 300) plan.trials.pop_back();
  if (is_near_scoreless_end(view)) {
    // Neither equity nor the model knows anything of such an end.
    plan.trials.front().noise = 50;
    plan.trials.front().prior_weight = 1;
  }
  return plan;
}

}  // namespace gridhall::scrabble
