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

Regression::Regression(std::size_t features) : size_(features), results_(features) {
  for (std::size_t i = 0; i < size_; ++i) products_.emplace_back(i + 1);
}

void Regression::add_group(std::span<const Sample> samples) {
  const std::int64_t count = std::ssize(samples);
  std::vector<std::int64_t> sums(size_);
  std::array<std::int64_t, targets> result_sums{};
  for (const auto& [features, results] : samples) {
    for (std::size_t i = 0; i < size_; ++i) sums[i] += features[i];
    for (std::size_t target = 0; target < targets; ++target) result_sums[target] += results[target];
  }
  std::vector<std::int64_t> centred(size_);
  for (const auto& [features, results] : samples) {
    for (std::size_t i = 0; i < size_; ++i) {
      const std::int64_t own = centred[i] = features[i] - sums[i] / count;
      if (own == 0) continue;
      std::int64_t* const row = products_[i].data();
      for (std::size_t j = 0; j <= i; ++j) row[j] += own * centred[j];
      for (std::size_t target = 0; target < targets; ++target) {
        results_[i][target] += own * (results[target] - result_sums[target] / count);
      }
    }
  }
  samples_ += count;
}

void Regression::add(const Regression& other) {
  samples_ += other.samples_;
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j <= i; ++j) products_[i][j] += other.products_[i][j];
    for (std::size_t target = 0; target < targets; ++target) {
      results_[i][target] += other.results_[i][target];
    }
  }
}

std::vector<double> Regression::solve(std::size_t target, double caution,
                                      std::span<const double> prior) const {
  std::vector<std::vector<double>> lower;
  std::vector<double> values;
  for (std::size_t i = 0; i < size_; ++i) {
    double& square = lower.emplace_back(products_[i].begin(), products_[i].end()).back();
    const double ridge = caution * (square / static_cast<double>(samples_ + 1) + least_variance);
    square += ridge;
    values.push_back(static_cast<double>(results_[i][target]) +
                     (prior.empty() ? 0 : ridge * prior[i]));
  }
  return solve_symmetric(std::move(lower), std::move(values));
}

}  // namespace gridhall::scrabble::tactician
