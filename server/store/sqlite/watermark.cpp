#include "server/store/sqlite/watermark.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>
#include <system_error>
#include <tuple>

#include "server/store/sqlite/digest.hpp"
#include "server/store/sqlite/schema.hpp"

namespace gridhall::sqlite {
namespace {

namespace fs = std::filesystem;
using Mark = Watermark::Mark;

constexpr int pages_between_checkpoints = 256;

struct StoredMark {
  Mark mark;
  std::uint64_t sum = 0;
};

std::uint64_t sum_of(const Mark& mark) {
  const auto bytes = std::bit_cast<std::array<char, sizeof mark>>(mark);
  return digest({bytes.data(), bytes.size()});
}

Mark read_mark(const fs::path& file) {
  std::array<char, sizeof(StoredMark)> bytes{};
  std::ifstream(beside(file, mark_suffix), std::ios::binary).read(bytes.data(), bytes.size());
  const auto [mark, sum] = std::bit_cast<StoredMark>(bytes);
  return sum == sum_of(mark) ? mark : Mark{};
}

/// A failure only leaves the file behind, so the commit stands.
void write_mark(int descriptor, const Mark& mark) {
  const StoredMark stored{mark, sum_of(mark)};
  std::ignore = ::pwrite(descriptor, &stored, sizeof stored, 0);
}

int open_mark(const fs::path& file) {
  const int descriptor =
      ::open(beside(file, mark_suffix).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category());
  // Or a command run by root would shut the server's own user out.
  if (struct stat owner{}; ::stat(file.c_str(), &owner) == 0)
    std::ignore = ::fchown(descriptor, owner.st_uid, owner.st_gid);
  return descriptor;
}

/// The row of the table `progress`. All 0 in a format that has none.
struct Count {
  std::int64_t commits = 0;
  std::int64_t lineage = 0;
  std::string at;
};

bool counts_commits(Database& database) {
  return database.number("SELECT count(*) FROM sqlite_schema WHERE name = 'progress'") != 0;
}

Count count_in(Database& database) {
  Count count;
  if (!counts_commits(database)) return count;
  database.each(
      [&](const sql::Row& row) {
        count = {row.number(0), row.number(1), std::string(row.text(2))};
      },
      "SELECT commits, lineage, at FROM progress");
  return count;
}

std::optional<Count> count_without_log(const fs::path& file) {
  try {
    Database alone(file, Database::Access::read_without_log);
    return count_in(alone);
  } catch (const StoreError&) {
    // In the middle of a checkpoint, the file makes sense only with its log.
    return std::nullopt;
  }
}

}  // namespace

Watermark::Watermark(Database& database, const fs::path& file)
    : db_(database), descriptor_(open_mark(file)), mark_{.commits = read_mark(file).commits} {
  try {
    mark_.last_serial = last_serial(db_);
    checkpoint();
  } catch (const StoreError&) {
    // As on a full disk, where the store can still be read.
  }
  // What it said of an earlier main file must not come back after a power cut.
  write_mark(descriptor_, mark_);
  ::fsync(descriptor_);
  db_.set_witness(this);
}

Watermark::~Watermark() {
  db_.set_witness(nullptr);
  ::close(descriptor_);
}

void Watermark::checkpoint() {
  bool whole = false;
  db_.each(
      [&](const sql::Row& row) { whole = row.number(0) == 0 && row.number(1) == row.number(2); },
      "PRAGMA wal_checkpoint(PASSIVE)");
  if (!whole) return;
  const Count count = count_in(db_);
  mark_.commits = mark_.file_commits = count.commits;
  mark_.file_lineage = count.lineage;
  write_mark(descriptor_, mark_);
}

void Watermark::committing() {
  db_.run("UPDATE progress SET commits = printf('%018d', commits + 1), at = datetime()");
  // Read now, since afterwards each would be a transaction of its own.
  committing_ = {db_.number("SELECT commits FROM progress"), last_serial(db_)};
}

void Watermark::committed(int pages_in_log) {
  try {
    mark_.commits = committing_.commits;
    mark_.last_serial = committing_.last_serial;
    write_mark(descriptor_, mark_);
    if (pages_in_log >= pages_between_checkpoints) checkpoint();
  } catch (const StoreError&) {
    // The commit stands, and the next one tries again.
  }
}

void mark_as_new_copy(Database& copy, const fs::path& file) {
  if (counts_commits(copy)) copy.run("UPDATE progress SET lineage = random()");
  const Count count = count_in(copy);
  const int descriptor = open_mark(file);
  write_mark(descriptor, {count.commits, last_serial(copy), count.commits, count.lineage});
  ::close(descriptor);
}

std::int64_t Loss::commits() const {
  return std::max<std::int64_t>(acknowledged.commits - commits_kept, 0);
}

std::string Loss::description() const {
  if (commits() == 0) return "its log does not fit its main file, though no commit is missing";
  return fmt::format("it lacks the last {} of the {} commits that were acknowledged{}", commits(),
                     acknowledged.commits,
                     kept_until.empty() ? "" : fmt::format(", all after {} UTC", kept_until));
}

std::optional<Loss> find_loss(Database& database, const fs::path& file) {
  // In this order, so that a running server's commits only add to what is found.
  const Mark mark = read_mark(file);
  const std::optional<Count> alone = count_without_log(file);
  const auto keeping_the_file = [&] { return Loss{mark, alone->commits, alone->at, true}; };

  // A log holds only the pages changed since a checkpoint. Over any other file than the one that
  // was checkpointed, it would give the right count and the wrong rows.
  std::error_code absent;
  const bool has_log = fs::file_size(beside(file, log_suffix), absent) > 0 && !absent;
  if (has_log && alone && mark.file_lineage != 0 &&
      (alone->lineage != mark.file_lineage || alone->commits < mark.file_commits)) {
    return keeping_the_file();
  }
  // The start of a log that was checkpointed undoes part of what came after it. That either makes
  // no sense, or gives a lower count than the file's own.
  Count whole;
  try {
    whole = count_in(database);
  } catch (const Damaged&) {
    if (!has_log || !alone) throw;
    return keeping_the_file();
  }
  if (alone && alone->lineage != 0 && alone->lineage != whole.lineage) return keeping_the_file();

  if (whole.commits >= mark.commits) return std::nullopt;
  if (alone && alone->commits >= whole.commits) return keeping_the_file();
  return Loss{mark, whole.commits, whole.at};
}

}  // namespace gridhall::sqlite
