#pragma once

#include <memory>
#include <unordered_map>

#include "engine/monsters/shape.hpp"
#include "engine/monsters/zeroed_vector.hpp"

namespace gridhall::monsters {

/// A number for each spot, all zero at first. A huge one is a hash table while little of it is
/// used, since each scattered entry of an array would cost a page of memory.
class SpotTable {
 public:
  explicit SpotTable(Spot spots)
      : dense_(spots < huge ? spots : 0), sparse_(spots < huge ? nullptr : new Sparse{spots}) {}
  SpotTable(const SpotTable& other)
      : dense_(other.dense_), sparse_(other.sparse_ ? new Sparse(*other.sparse_) : nullptr) {}
  SpotTable(SpotTable&&) = default;
  SpotTable& operator=(const SpotTable& other) { return *this = SpotTable(other); }
  SpotTable& operator=(SpotTable&&) = default;

  Spot operator[](Spot spot) const {
    if (!sparse_) return dense_[spot];
    const auto found = sparse_->numbers.find(spot);
    return found == sparse_->numbers.end() ? 0 : found->second;
  }

  void set(Spot spot, Spot number) {
    if (sparse_ && sparse_->numbers.size() > sparse_->spots / 64) make_dense();
    (sparse_ ? sparse_->numbers[spot] : dense_[spot]) = number;
  }

 private:
  static constexpr Spot huge = 1 << 16;

  struct Sparse {
    Spot spots = 0;
    std::unordered_map<Spot, Spot> numbers;
  };

  void make_dense() {
    dense_.resize(sparse_->spots);
    for (const auto& [spot, number] : sparse_->numbers) dense_[spot] = number;
    sparse_.reset();
  }

  ZeroedVector<Spot> dense_;
  /// A pointer, since a server holds thousands of small grids.
  std::unique_ptr<Sparse> sparse_;
};

}  // namespace gridhall::monsters
