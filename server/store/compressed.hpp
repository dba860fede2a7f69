#pragma once

#include <string>

namespace gridhall {

struct Compressed {
  /// One LZ4 block.
  std::string bytes;
  /// What it expands to. 0 if the bytes are as they came.
  std::size_t full_size = 0;

  /// What a `sample` has in common with it takes almost no room. Expanding needs the same one.
  static Compressed of(std::string_view full, std::string_view sample = {});
  /// Throws a StoreError if it is damaged.
  std::string expanded(std::string_view sample = {}) const;
};

}  // namespace gridhall
