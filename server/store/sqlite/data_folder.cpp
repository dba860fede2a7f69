#include "server/store/sqlite/data_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/text.hpp"
#include "server/store/sqlite/schema.hpp"

namespace gridhall {
namespace {

namespace fs = std::filesystem;
using sqlite::beside;
using sqlite::Database;
using sqlite::HeldDatabase;

constexpr const char* store_file = "gridhall.db";
constexpr const char* log_file = "gridhall.db-wal";

/// Clients still know the ids of sessions that were made after the last that is known of.
void skip_serials_past(Database& database, std::int64_t used) {
  constexpr std::int64_t spare_serials = 10'000'000;
  database.transact([&] {
    database.run("DELETE FROM sqlite_sequence WHERE name = 'sessions'");
    database.run("INSERT INTO sqlite_sequence VALUES ('sessions', $1)", used + spare_serials);
  });
}

std::unique_ptr<FolderLock> make_and_lock(const fs::path& folder) {
  // A store holds live games' seeds, so only its owner may look in.
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  return std::make_unique<FolderLock>(folder);
}

/// A store gets its name only once it is whole. So one that is empty or half made is damaged,
/// never just new.
void make_store_file(const fs::path& folder, const FolderLock& lock,
                     const std::function<void(const fs::path&)>& fill) {
  const fs::path draft = folder / "gridhall.draft";
  const auto remove_draft = [&] {
    for (const char* suffix : {"", "-journal", "-wal"}) fs::remove(draft.string() + suffix);
  };
  remove_draft();
  try {
    fill(draft);
  } catch (const StoreError&) {
    // It may be what has filled the disk.
    remove_draft();
    throw;
  }
  // This commit also syncs the file, whatever `fill` did.
  Database(draft, Database::Access::write).run_script("PRAGMA journal_mode = WAL");
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  fs::rename(draft, folder / store_file);
  lock.sync();
}

/// Closing it changes no file.
std::unique_ptr<Database> open_to_examine(const fs::path& file) {
  // SQLite would take either for a new store and discard its log.
  if (!fs::exists(file) || fs::is_empty(file)) {
    throw StoreError(fmt::format("it is damaged: {} is missing or empty", store_file));
  }
  const bool has_log = fs::exists(beside(file, sqlite::log_suffix));
  auto database = std::make_unique<Database>(file, Database::Access::write);
  database->allow_checkpoint_on_close(!has_log);
  return database;
}

void check_whole(Database& database, const fs::path& folder) {
  if (const auto loss = sqlite::find_loss(database, folder / store_file)) {
    throw StoreError(
        fmt::format("it is damaged: {}. Nothing has been changed. Restore a backup, or go on with "
                    "what is left: "
                    "gridhall recover --data {}",
                    loss->description(), printable(folder.string())));
  }
  sqlite::check_store(database);
}

HeldDatabase open_database(const fs::path& folder) {
  auto lock = make_and_lock(folder);
  const fs::path file = folder / store_file;
  if (!fs::exists(file) && !fs::exists(folder / log_file) &&
      !fs::exists(beside(file, sqlite::mark_suffix))) {
    make_store_file(folder, *lock, [](const fs::path& draft) {
      Database database(draft, Database::Access::create);
      // Smaller pages cost a long log entry more system calls, and larger ones cost an index more
      // bytes.
      database.run_script("PRAGMA page_size = 8192");
      sqlite::migrate(database, sqlite::migrations());
    });
  }
  auto database = open_to_examine(file);
  check_whole(*database, folder);
  database->allow_checkpoint_on_close(true);
  database->run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
      "PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 16777216;"
      // Debian's build would overwrite every page that the log frees.
      "PRAGMA secure_delete = FAST");
  sqlite::migrate(*database, sqlite::migrations());
  auto watermark = std::make_unique<sqlite::Watermark>(*database, file);
  return {std::move(lock), std::move(database), std::move(watermark)};
}

void expect_store(const fs::path& folder) {
  if (!fs::exists(folder / store_file)) throw StoreError("it holds no store");
}

void copy_store(const fs::path& folder, const fs::path& copy) {
  expect_store(folder);
  Database database(folder / store_file, Database::Access::read);
  check_whole(database, folder);
  if (fs::exists(copy / store_file) || fs::exists(copy / log_file)) {
    throw StoreError(fmt::format("{} already holds a store", printable(copy.string())));
  }
  make_store_file(copy, *make_and_lock(copy), [&](const fs::path& draft) {
    database.run("VACUUM INTO $1", draft.string());
    Database copied(draft, Database::Access::write);
    if (const std::int64_t used = last_serial(copied); used != 0) skip_serials_past(copied, used);
    sqlite::mark_as_new_copy(copied, copy / store_file);
  });
}

/// Throws unless what is left is sound.
std::optional<sqlite::Loss> find_bearable_loss(const fs::path& file) {
  std::unique_ptr<Database> database = open_to_examine(file);
  std::optional<sqlite::Loss> loss = sqlite::find_loss(*database, file);
  if (loss && loss->without_log)
    database = std::make_unique<Database>(file, Database::Access::read_without_log);
  sqlite::check_store(*database);
  if (database->one("PRAGMA integrity_check(1)") != "ok")
    throw StoreError("it is damaged; restore a backup");
  return loss;
}

fs::path keep_evidence(const fs::path& folder) {
  fs::path evidence = folder / "damaged-1";
  for (int number = 2; !fs::create_directory(evidence); ++number)
    evidence = folder / fmt::format("damaged-{}", number);
  for (const char* suffix : {"", sqlite::log_suffix, sqlite::mark_suffix}) {
    if (const fs::path file = beside(folder / store_file, suffix); fs::exists(file))
      fs::copy(file, evidence);
  }
  return evidence;
}

std::optional<Salvage> salvage(const fs::path& folder) {
  expect_store(folder);
  const FolderLock lock(folder);
  const fs::path file = folder / store_file;
  const std::optional<sqlite::Loss> loss = find_bearable_loss(file);
  if (!loss) return std::nullopt;

  const fs::path evidence = keep_evidence(folder);
  if (loss->without_log) fs::remove(folder / log_file);
  Database database(file, Database::Access::write);
  skip_serials_past(database, std::max(loss->acknowledged.last_serial, last_serial(database)));
  // Last, so that if this is interrupted, the store is still refused.
  fs::remove(beside(file, sqlite::mark_suffix));
  lock.sync();
  return Salvage{*loss, evidence};
}

template <typename Work>
auto naming_the_folder(std::string_view verb, const fs::path& folder, Work work) {
  const auto failure = [&](const std::string& cause) {
    return StoreError(
        fmt::format("cannot {} the data folder {}: {}", verb, printable(folder.string()), cause));
  };
  try {
    return work();
  } catch (const std::system_error& error) {
    throw failure(error.code().message());
  } catch (const StoreError& error) {
    throw failure(error.what());
  }
}

}  // namespace

std::unique_ptr<Store> open_data_folder(const fs::path& folder) {
  return naming_the_folder("open", folder,
                           [&] { return sqlite::make_store(open_database(folder)); });
}

bool has_store(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return exists(folder / store_file, unreadable);
}

HeldDatabase hold_data_folder(const fs::path& folder) {
  return naming_the_folder("open", folder, [&] {
    expect_store(folder);
    HeldDatabase held = open_database(folder);
    sqlite::check_digests(*held.database);
    return held;
  });
}

std::optional<Salvage> recover_data_folder(const fs::path& folder) {
  return naming_the_folder("recover", folder, [&] { return salvage(folder); });
}

void back_up_data_folder(const fs::path& folder, const fs::path& copy) {
  naming_the_folder("back up", folder, [&] { copy_store(folder, copy); });
}

}  // namespace gridhall
