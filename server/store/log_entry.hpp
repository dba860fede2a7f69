#pragma once

#include "server/store/rows.hpp"

namespace gridhall {

/// A batch's sessions and events as one row of the store's log. Sessions are much alike, so it is
/// compressed, which leaves a commit a fraction of the pages to write.
struct LogEntry {
  /// One LZ4 block.
  std::string bytes;
  /// What it expands to. 0 in the rows of store format 3, which are not compressed.
  std::size_t full_size = 0;

  static LogEntry of(const Batch& batch);
  /// Throws a StoreError if it is damaged.
  Batch batch() const;
};

}  // namespace gridhall
