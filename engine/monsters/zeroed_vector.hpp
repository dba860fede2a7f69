#pragma once

#include <cstdlib>
#include <new>
#include <vector>

namespace gridhall::monsters {

/// Takes memory that the system has already zeroed, and does not write to it.
template <typename Number>
struct ZeroedAllocator {
  using value_type = Number;

  Number* allocate(std::size_t count) {
    void* memory = std::calloc(count, sizeof(Number));
    if (memory == nullptr) throw std::bad_alloc();
    return static_cast<Number*>(memory);
  }
  void deallocate(Number* memory, std::size_t /*count*/) { std::free(memory); }
  void construct(Number* /*zero*/) {}
  bool operator==(const ZeroedAllocator&) const = default;
};

/// A table of fixed size that starts as zeros. A huge one costs time and memory only where used.
template <typename Number>
using ZeroedVector = std::vector<Number, ZeroedAllocator<Number>>;

}  // namespace gridhall::monsters
