#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <new>
#include <vector>

namespace gridhall::monsters {

/// Takes memory that is zero already, and does not write to it.
template <typename Number>
struct ZeroedAllocator {
  using value_type = Number;

  /// From this size, pages come straight from the system: calloc may clear used memory instead.
  static constexpr std::size_t large = (std::size_t{1} << 20) / sizeof(Number);

  Number* allocate(std::size_t count) {
    void* memory = count < large ? std::calloc(count, sizeof(Number))
                                 : mmap(nullptr, count * sizeof(Number), PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
    return static_cast<Number*>(memory);
  }

  void deallocate(Number* memory, std::size_t count) {
    if (count < large) return std::free(memory);
    munmap(memory, count * sizeof(Number));
  }

  void construct(Number* /*zero*/) {}
  bool operator==(const ZeroedAllocator&) const = default;
};

/// A table of fixed size that starts as zeros. A huge one costs time and memory only where used.
template <typename Number>
using ZeroedVector = std::vector<Number, ZeroedAllocator<Number>>;

}  // namespace gridhall::monsters
