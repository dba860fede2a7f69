#pragma once

#include "server/store/sqlite/database.hpp"

// SQLite takes damage in its write-ahead log for the log's end, and drops the commits after it
// without a word. So each transaction is counted in the database, and the count is then written to
// a file beside it. That file is never ahead of what has been synced, so it needs no sync itself:
// a crash can only leave it behind or unreadable, and neither accuses a sound store.
namespace gridhall::sqlite {

/// Files beside a database, by what they add to its name.
inline constexpr const char* log_suffix = "-wal";
inline constexpr const char* mark_suffix = "-mark";

inline std::filesystem::path beside(std::filesystem::path file, const char* suffix) {
  return file += suffix;
}

/// Keeps the file, and does the database's checkpoints so as to know what its main file holds.
class Watermark final : private Database::Witness {
 public:
  /// What the file says. All 0 if it says nothing.
  struct Mark {
    std::int64_t commits = 0;
    std::int64_t last_serial = 0;
    /// Of the main file, as of the last whole checkpoint.
    std::int64_t file_commits = 0;
    std::int64_t file_lineage = 0;
  };

  /// `file` is the database's, in which `find_loss` must have found nothing.
  Watermark(Database& database, const std::filesystem::path& file);
  Watermark(const Watermark&) = delete;
  ~Watermark() override;

  /// Folds the log into the main file, unless a reader is in the way.
  void checkpoint();

 private:
  void committing() override;
  void committed(int pages_in_log) override;

  Database& db_;
  int descriptor_;
  Mark mark_;
  /// The counts of the transaction under way.
  Mark committing_;
};

/// For a copy with new pages, which the original's log does not fit. It will be named `file`.
void mark_as_new_copy(Database& copy, const std::filesystem::path& file);

struct Loss {
  Watermark::Mark acknowledged;
  std::int64_t commits_kept = 0;
  /// When the last of those was made, in UTC. Empty if that is not known.
  std::string kept_until;
  /// What is kept is the main file alone.
  bool without_log = false;

  std::int64_t commits() const;
  std::string description() const;
};

/// What the database in `file` lacks of what was acknowledged. Only reads, and a server may be
/// using it.
std::optional<Loss> find_loss(Database& database, const std::filesystem::path& file);

}  // namespace gridhall::sqlite
