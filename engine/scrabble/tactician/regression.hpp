#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace gridhall::scrabble::tactician {

/// Ridge regression. Its sums are integers, which come out the same in any order.
class Regression {
 public:
  static constexpr std::size_t targets = 2;

  struct Sample {
    std::vector<std::int32_t> features;
    std::array<std::int64_t, targets> results{};
  };

  explicit Regression(std::size_t features);

  void add(const Sample& sample);
  /// Only the differences within a group count, so that whatever it has in common is no noise.
  void add_group(std::span<const Sample> samples);
  void add(const Regression& other);

  /// A weight for each feature. It takes about `caution` samples to move one halfway from the
  /// `prior`, or from zero if there is none.
  std::vector<double> solve(std::size_t target, double caution,
                            std::span<const double> prior = {}) const;

 private:
  std::size_t size_;
  std::int64_t samples_ = 0;
  std::vector<std::int64_t> sums_;
  /// For each feature, its products with those up to it, and with the results.
  std::vector<std::vector<std::int64_t>> products_;
  std::vector<std::array<std::int64_t, targets>> results_;
};

}  // namespace gridhall::scrabble::tactician
