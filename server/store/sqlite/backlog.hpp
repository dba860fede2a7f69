#pragma once

#include <deque>
#include <unordered_map>

#include "server/store/packing/event_log.hpp"

namespace gridhall {

/// Sessions' changes that are safe in the store's log and have yet to be filed in its tables.
///
/// Filing a move dirties pages of its own session, so a commit of a hundred moves would write
/// hundreds of pages. The log takes them as one row, and a session is filed later with all the
/// moves that it has made meanwhile.
class Backlog {
 public:
  struct Changes {
    /// The latest, with every page that has changed.
    SessionRow row;
    EventLog events;
  };

  /// Takes in an entry that the log now holds. Numbers must rise.
  void add(std::int64_t number, std::size_t bytes, const Batch& batch);
  /// Null if the tables are up to date with that session.
  const Changes* find(const std::string& session) const;

  /// Of the entries that the log holds.
  std::size_t bytes() const { return bytes_; }
  std::optional<Time> oldest_change() const;

  /// What to file of one session.
  struct Part {
    const SessionRow* row = nullptr;
    std::vector<EventLog::Chunk> events;
    /// Of the row's pages, the first so many.
    std::int64_t pages = 0;
    /// The entry since which it has waited.
    std::int64_t first_entry = 0;
  };

  struct Slice {
    std::vector<Part> parts;
    /// The last part leaves some of its session for later.
    bool cut_short = false;
    std::int64_t rows = 0;
    /// The last entry that the log can drop once they are filed.
    std::int64_t last_entry_done = 0;

    void cut_short_at(std::size_t part);
  };
  /// What to file next towards dropping the oldest `bytes` of the log: about `rows` rows at most.
  Slice oldest(std::size_t bytes, std::int64_t rows) const;
  /// After the slice has been committed.
  void remove(const Slice& slice);

 private:
  struct Entry {
    std::int64_t number = 0;
    std::size_t bytes = 0;
    Time time;
  };

  struct Waiting {
    Changes changes;
    std::int64_t first_entry = 0;
  };

  std::unordered_map<std::string, Waiting> by_session_;
  /// By first entry.
  std::deque<Waiting*> queue_;
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace gridhall
