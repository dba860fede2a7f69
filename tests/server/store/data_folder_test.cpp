#include "server/store/data_folder.hpp"

#include <gmock/gmock.h>

#include "server/store/sqlite_schema.hpp"
#include "tests/scratch_folder.hpp"

namespace gridhall {
namespace {

using sqlite::Database;

class DataFolder : public testing::Test {
 protected:
  DataFolder() { open_data_folder(folder.path)->commit({.players = {ann}}); }

  Database database() const { return {folder.path / "gridhall.db", Database::Access::write}; }

  void expect_refused_and_untouched(const std::string& cause) const {
    const std::string before = folder.read("gridhall.db");
    EXPECT_THAT([&] { open_data_folder(folder.path); },
                testing::ThrowsMessage<StoreError>(testing::HasSubstr(cause)));
    EXPECT_TRUE(folder.read("gridhall.db") == before);
  }

  const PlayerRow ann{1, "Ann", "ann", true, "hash"};
  ScratchFolder folder;
};

TEST_F(DataFolder, ASecondServerIsRefused) {
  const auto first = open_data_folder(folder.path);
  expect_refused_and_untouched("another");
  EXPECT_EQ(first->player("hash"), ann);
}

TEST_F(DataFolder, ANewerStoreIsRefused) {
  database().run_script("PRAGMA user_version = 999");
  expect_refused_and_untouched("newer");
}

TEST_F(DataFolder, ADamagedStoreIsRefused) {
  const std::string sound = folder.read("gridhall.db");
  for (const std::string& damaged :
       {std::string(), std::string("not a database, but long enough"),
        sound.substr(0, sound.size() / 2), std::string(sound).replace(4096, 4096, 4096, 'x')}) {
    folder.write("gridhall.db", damaged);
    expect_refused_and_untouched("damaged");
  }
}

TEST_F(DataFolder, ABatchThatFailsMidwayStoresNothing) {
  const auto store = open_data_folder(folder.path);
  const Batch twice{.players = {{2, "Bob", "bob", false, "other"}}, .events = {{"s", 1}, {"s", 1}}};
  EXPECT_THROW(store->commit(twice), StoreError);
  EXPECT_FALSE(store->player("other"));
}

TEST_F(DataFolder, MigrationRunsTheMissingStepsAllOrNone) {
  std::vector<std::string_view> steps(sqlite::migrations().begin(), sqlite::migrations().end());
  steps.insert(steps.end(), {"ALTER TABLE players ADD COLUMN mood DEFAULT 7", "NONSENSE"});
  Database old = database();
  EXPECT_THROW(sqlite::migrate(old, steps), StoreError);
  EXPECT_EQ(old.number("PRAGMA user_version"), sqlite::migrations().size());
  steps.pop_back();
  sqlite::migrate(old, steps);
  EXPECT_EQ(old.number("PRAGMA user_version"), steps.size());
  EXPECT_EQ(old.number("SELECT mood FROM players WHERE name = 'Ann'"), 7);
}

TEST_F(DataFolder, AStoreOfTheFirstFormatOpensWhole) {
  std::filesystem::remove(folder.path / "gridhall.db");
  {
    Database first(folder.path / "gridhall.db", Database::Access::create);
    sqlite::migrate(first, sqlite::migrations().first(1));
    first.run_script("INSERT INTO players VALUES (1, 'Ann', 'ann', 1, 'hash', 0)");
  }
  const auto store = open_data_folder(folder.path);
  EXPECT_EQ(store->player("hash"), ann);
  EXPECT_TRUE(store->contests().ratings_of("Ann").empty());
}

TEST_F(DataFolder, ABackupOpensAndNeverOverwritesAStore) {
  const auto running = open_data_folder(folder.path);
  back_up_data_folder(folder.path, folder.path / "copy");
  EXPECT_EQ(open_data_folder(folder.path / "copy")->player("hash"), ann);
  EXPECT_THROW(back_up_data_folder(folder.path, folder.path / "copy"), StoreError);
}

}  // namespace
}  // namespace gridhall
