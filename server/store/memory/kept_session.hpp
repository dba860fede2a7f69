#pragma once

#include "server/store/packing/event_log.hpp"

namespace gridhall {

/// A session as the store in memory keeps it: packed, since its fields would take more room than
/// what is in them, and compressed against a sample of its game's sessions.
class KeptSession {
 public:
  static constexpr Time unended = Time::max();

  /// Its events and seats may come first.
  bool has_row() const { return sample_ != nullptr; }
  /// Without its pages.
  SessionRow row() const;
  /// With the first `most` pages from number `from`.
  SessionRow part(std::int64_t from, int most) const;
  std::size_t page_count() const { return pages_.size(); }
  /// `sample` must last, and be the same one each time. If it is empty, this session fills it.
  void put(const SessionRow& row, std::string& sample);

  void append(const EventRow& event) { events_.append(event, sample()); }
  /// After the last `append` of a commit.
  void compress_events() {
    if (has_row()) events_.compress_if_short(sample());
  }
  std::vector<EventRow> events(const std::string& id, std::int64_t since, int limit) const;
  void drop_events() { events_ = {}; }

  std::vector<PlayerId> players;
  Time ended = unended;

 private:
  std::string_view sample() const { return has_row() ? *sample_ : std::string_view(); }

  const std::string* sample_ = nullptr;
  Compressed packed_row_;
  std::map<std::int64_t, std::string> pages_;
  EventLog events_;
};

}  // namespace gridhall
