#pragma once

#include "server/store/compressed.hpp"
#include "server/store/rows.hpp"

namespace gridhall {

/// A run of one session's events, packed in chunks, of which all but the last are compressed.
class EventLog {
 public:
  struct Chunk {
    std::int64_t first_seq = 0;
    std::int64_t last_seq = 0;
    Compressed events;
  };

  /// Its `seq` must follow the last one's.
  void append(const EventRow& event, std::string_view sample = {});
  void drop_before(std::int64_t seq);
  /// An idle session's log may never fill its first chunk, which is too short to compress without a
  /// `sample` of its kind. `append`, which expands it again, and `read` then need the same one.
  void compress_if_short(std::string_view sample);
  /// Its only chunk, if that is short and not compressed.
  std::string_view short_chunk() const;

  /// Adds those with a `seq` over `since` to `rows`, until that holds `limit`.
  void read(const std::string& session, std::int64_t since, int limit, std::vector<EventRow>& rows,
            std::string_view sample = {}) const;
  /// The same for one chunk's bytes, expanded.
  static void unpack(std::string_view bytes, const std::string& session, std::int64_t first_seq,
                     std::int64_t since, int limit, std::vector<EventRow>& rows);
  /// The first chunks, all compressed, until they hold `enough` events.
  std::vector<Chunk> first_chunks(std::int64_t enough) const;

 private:
  std::vector<Chunk> chunks_;
  std::int64_t first_kept_ = 0;
};

}  // namespace gridhall
