#include "engine/scrabble/tactician/regression.hpp"

#include <cmath>

namespace gridhall::scrabble::tactician {
namespace {

/// Added to each feature's variance, so that one that seldom varies is held back too.
constexpr double least_variance = 50'000;

/// By Cholesky's method, given the lower half of a positive definite matrix.
std::vector<double> solve_symmetric(std::vector<std::vector<double>> lower,
                                    std::vector<double> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      double rest = lower[i][j];
      for (std::size_t k = 0; k < j; ++k) rest -= lower[i][k] * lower[j][k];
      lower[i][j] = j == i ? std::sqrt(rest) : rest / lower[j][j];
    }
    for (std::size_t j = 0; j < i; ++j) values[i] -= lower[i][j] * values[j];
    values[i] /= lower[i][i];
  }
  for (std::size_t i = values.size(); i-- > 0;) {
    values[i] /= lower[i][i];
    for (std::size_t j = 0; j < i; ++j) values[j] -= lower[i][j] * values[i];
  }
  return values;
}

}  // namespace

Regression::Regression(std::size_t features)
    : size_(features), sums_(features), results_(features) {
  for (std::size_t i = 0; i < size_; ++i) products_.emplace_back(i + 1);
}

void Regression::add(const Sample& sample) {
  const auto& [features, results] = sample;
  for (std::size_t i = 0; i < size_; ++i) {
    const std::int64_t own = features[i];
    if (own == 0) continue;
    sums_[i] += own;
    std::int64_t* const row = products_[i].data();
    for (std::size_t j = 0; j <= i; ++j) row[j] += own * features[j];
    for (std::size_t target = 0; target < targets; ++target) {
      results_[i][target] += own * results[target];
    }
  }
  ++samples_;
}

void Regression::add_group(std::span<const Sample> samples) {
  const std::int64_t count = std::ssize(samples);
  std::vector<std::int64_t> sums(size_);
  std::array<std::int64_t, targets> result_sums{};
  for (const auto& [features, results] : samples) {
    for (std::size_t i = 0; i < size_; ++i) sums[i] += features[i];
    for (std::size_t target = 0; target < targets; ++target) result_sums[target] += results[target];
  }
  for (Sample centred : samples) {
    for (std::size_t i = 0; i < size_; ++i) {
      centred.features[i] -= static_cast<std::int32_t>(sums[i] / count);
    }
    for (std::size_t target = 0; target < targets; ++target) {
      centred.results[target] -= result_sums[target] / count;
    }
    add(centred);
  }
}

void Regression::add(const Regression& other) {
  samples_ += other.samples_;
  for (std::size_t i = 0; i < size_; ++i) {
    sums_[i] += other.sums_[i];
    for (std::size_t j = 0; j <= i; ++j) products_[i][j] += other.products_[i][j];
    for (std::size_t target = 0; target < targets; ++target) {
      results_[i][target] += other.results_[i][target];
    }
  }
}

std::vector<double> Regression::solve(std::size_t target, double caution,
                                      std::span<const double> prior) const {
  std::vector<double> weights(prior.begin(), prior.end());
  weights.resize(size_);
  // A feature that was always 0 keeps its prior, and need not slow the rest.
  std::vector<std::size_t> used;
  std::vector<std::vector<double>> lower;
  std::vector<double> values;
  for (std::size_t i = 0; i < size_; ++i) {
    if (products_[i][i] == 0) continue;
    used.push_back(i);
    std::vector<double>& row = lower.emplace_back();
    for (const std::size_t j : used) row.push_back(static_cast<double>(products_[i][j]));
    const auto count = static_cast<double>(samples_);
    const double mean = static_cast<double>(sums_[i]) / count;
    const double ridge = caution * (row.back() / count - mean * mean + least_variance);
    row.back() += ridge;
    values.push_back(static_cast<double>(results_[i][target]) + ridge * weights[i]);
  }
  values = solve_symmetric(std::move(lower), std::move(values));
  for (std::size_t i = 0; i < used.size(); ++i) weights[used[i]] = values[i];
  return weights;
}

}  // namespace gridhall::scrabble::tactician
