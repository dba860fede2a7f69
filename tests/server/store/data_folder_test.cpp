#include "server/store/sqlite/data_folder.hpp"

#include <gmock/gmock.h>

#include "engine/random.hpp"
#include "server/store/memory/memory_store.hpp"
#include "server/store/sqlite/schema.hpp"
#include "tests/scratch_folder.hpp"

namespace gridhall {
namespace {

using sqlite::Database;

class DataFolder : public testing::Test {
 protected:
  DataFolder() { open_data_folder(folder.path)->commit({.players = {ann}}); }

  Database database() const { return {folder.path / "gridhall.db", Database::Access::write}; }

  void remove_store() const {
    for (const char* name : {"gridhall.db", "gridhall.db-mark"})
      std::filesystem::remove(folder.path / name);
  }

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
        sound.substr(0, sound.size() / 2), std::string(sound).replace(16384, 4096, 4096, 'x')}) {
    folder.write("gridhall.db", damaged);
    expect_refused_and_untouched("damaged");
  }
}

TEST_F(DataFolder, ABatchThatFailsMidwayStoresNothing) {
  const auto store = open_data_folder(folder.path);
  const Batch twice{.players = {{2, "Bob", "bob", false, "other"}},
                    .sessions = {{"same id", 1}, {"same id", 2}}};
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
  remove_store();
  {
    Database first(folder.path / "gridhall.db", Database::Access::create);
    sqlite::migrate(first, sqlite::migrations().first(1));
    first.run_script(R"(
      INSERT INTO players VALUES (1, 'Ann', 'ann', 1, 'hash', 0);
      INSERT INTO sessions VALUES (7, 'over', 'g', 2, 1, 0, 1, '', 'won', 'last'),
                                  (8, 'live', 'g', 1, 1, 0, 1, '', 'going', 'head');
      INSERT INTO seats VALUES (1, 'over'), (1, 'live'), (2, 'live');
      INSERT INTO game_pages VALUES ('over', 0, 'other'), ('live', 0, 'zero'), ('live', 3, 'three');
      INSERT INTO events VALUES ('over', 1, 1, 'ended', '', ''), ('live', 1, 0, 'began', '', ''),
                                ('live', 2, 1, 'moved', 'rack', 'done'))");
  }
  const auto store = open_data_folder(folder.path);
  EXPECT_EQ(store->player("hash"), ann);
  EXPECT_THAT(store->ended_sessions(1, 9), testing::ElementsAre("over"));
  EXPECT_THAT(store->ended_sessions(2, 9), testing::IsEmpty());
  EXPECT_THAT(store->session("live").value().game_pages,
              testing::ElementsAre(testing::Pair(0, "zero"), testing::Pair(3, "three")));
  EXPECT_THAT(store->events("live", 0, 9),
              testing::ElementsAre(EventRow{"live", 1, "began", "", 0, ""},
                                   EventRow{"live", 2, "moved", "rack", 1, "done"}));
  EXPECT_EQ(store->events("over", 0, 9).size(), 1);
  EXPECT_EQ(store->receipt("live", 1), "done");
  EXPECT_TRUE(store->contests().ratings_of("Ann").empty());
}

TEST_F(DataFolder, AHistoryThatWasFiledEventByEventGoesOnInRuns) {
  remove_store();
  {
    Database older(folder.path / "gridhall.db", Database::Access::create);
    sqlite::migrate(older, sqlite::migrations().first(11));
    older.run_script(R"(
      INSERT INTO sessions VALUES (1, 's', 'g', 1, 1, 0, 1, '', 'record', 'head', NULL, NULL);
      INSERT INTO events VALUES (1, 1, 0, 'one', '', '', NULL), (1, 2, 0, 'two', '', '', NULL))");
  }
  const auto store = open_data_folder(folder.path);
  SessionRow row{.id = "s", .serial = 1, .status = Status::playing};
  const auto lines_after_filing = [&](const std::vector<EventRow>& events) {
    store->commit({.sessions = {row}, .events = events});
    while (store->prune({.history = Time::max()})) {
    }
    std::string lines;
    for (const EventRow& event : store->events("s", 0, 9)) lines += event.line + " ";
    return lines;
  };
  EXPECT_EQ(lines_after_filing({{"s", 3, "three"}, {"s", 4, "four"}}), "one two three four ");
  row.keep_events_from = 2;
  EXPECT_EQ(lines_after_filing({{"s", 5, "five"}}), "two three four five ");
  row.keep_events_from = 4;
  EXPECT_EQ(lines_after_filing({}), "four five ");
  row.status = Status::ended;
  EXPECT_EQ(lines_after_filing({{"s", 6, "six"}}), "");
  EXPECT_EQ(database().number("SELECT count(*) + (SELECT count(*) FROM events) FROM event_runs"),
            0);
}

TEST_F(DataFolder, AnUncompressedLogOpensWhole) {
  remove_store();
  {
    Database third(folder.path / "gridhall.db", Database::Access::create);
    sqlite::migrate(third, sqlite::migrations().first(3));
    third.run_script("INSERT INTO sessions VALUES (1, 's', 'g', 1, 1, 0, 1, '', 'old', 'old')");
    // Session s with the record "new", and its event 1, "moved".
    third.run_script(
        "INSERT INTO log VALUES (1, "
        "x'01017301016701010000036e657701680000017301056d6f766564000000')");
  }
  const auto store = open_data_folder(folder.path);
  EXPECT_EQ(store->session("s").value().record, "new");
  EXPECT_EQ(store->events("s", 0, 9).at(0).line, "moved");
}

TEST_F(DataFolder, ADamagedLogIsRefused) {
  database().run_script("INSERT INTO log VALUES (99, x'f0ff', 500, NULL)");
  EXPECT_THROW(open_data_folder(folder.path), StoreError);
}

/// Random moves of a few sessions, large enough that the log is filed and cut many times over.
class BusySessions {
 public:
  static constexpr int count = 6;

  Batch next() {
    Batch batch;
    for (int serial = 1; serial <= count; ++serial) {
      SessionRow& row = rows_[serial];
      // Some sessions move seldom, and so hold back the log's start.
      if (row.status == Status::ended || random_.below(serial * serial) != 0) continue;
      const std::string id = std::to_string(serial);
      const std::int64_t seq = ++seqs_[serial];
      const std::string text = std::to_string(random_.position());
      row = {.id = id,
             .serial = serial,
             .game = "any",
             .status = serial > 1 && random_.below(60) == 0 ? Status::ended : Status::playing,
             .record = text,
             .game_head = std::string(500'000, ' ') + text,
             .game_pages = {{random_.below(4), random_.below(3) == 0 ? "" : text}},
             .keep_events_from = serial == 2 ? seq - 20 : 0};
      batch.sessions.push_back(row);
      batch.events.push_back({id, seq, text, "", static_cast<int>(seq), text});
    }
    return batch;
  }

 private:
  Random random_{Seed::from_number(1)};
  std::map<int, SessionRow> rows_;
  std::map<int, std::int64_t> seqs_;
};

TEST_F(DataFolder, ReadsTheSameWhetherMovesAreInItsLogOrFiled) {
  auto store = open_data_folder(folder.path);
  const auto model = make_memory_store();
  BusySessions sessions;
  for (int round = 1; round <= 400; ++round) {
    const Batch batch = sessions.next();
    store->commit(batch);
    model->commit(batch);
    if (round % 50 != 0) continue;
    if (round % 100 == 0) {
      store.reset();
      store = open_data_folder(folder.path);
    }
    EXPECT_THAT(store->live_sessions().records,
                testing::UnorderedElementsAreArray(model->live_sessions().records));
    EXPECT_EQ(store->list({.before_serial = 9, .limit = 9}),
              model->list({.before_serial = 9, .limit = 9}));
    for (const char* id : {"1", "2", "3", "4"}) {
      EXPECT_TRUE(store->session(id).value().game_head == model->session(id).value().game_head);
      EXPECT_EQ(store->session(id).value().game_pages, model->session(id).value().game_pages);
      EXPECT_EQ(store->events(id, round / 9, 300), model->events(id, round / 9, 300));
    }
    EXPECT_EQ(store->receipt("1", round - 9), model->receipt("1", round - 9));
  }
  EXPECT_LT(database().number("SELECT count(*) FROM log"), 200);
}

TEST_F(DataFolder, FilesOneBusySessionAFewRowsAtATime) {
  auto store = open_data_folder(folder.path);
  const auto model = make_memory_store();
  const auto rows_filed = [this] {
    return database().number("SELECT (SELECT count(*) FROM event_runs) + count(*) FROM game_pages");
  };
  // The second round also drops most of what the first filed.
  for (const int first : {1, 3001}) {
    Batch batch{.sessions = {{.id = "s", .serial = 1, .keep_events_from = first - 9}}};
    for (int seq = first; seq < (first == 1 ? 3001 : 3003); ++seq) {
      batch.events.push_back({"s", seq, std::to_string(seq)});
      batch.sessions[0].game_pages[seq % 2000] = std::to_string(seq);
    }
    store->commit(batch);
    model->commit(batch);
    for (int step = 1; database().number("SELECT count(*) FROM log") > 0; ++step) {
      const std::int64_t before = rows_filed();
      store->prune({.history = Time::max()});
      ASSERT_LT(std::abs(rows_filed() - before), 1000);
      if (step == 2) {
        store.reset();
        store = open_data_folder(folder.path);
      }
      ASSERT_TRUE(store->events("s", 0, 9999) == model->events("s", 0, 9999));
      ASSERT_TRUE(store->session("s").value().game_pages == model->session("s").value().game_pages);
    }
  }
  // The last of the first round's runs, and the second round's.
  EXPECT_EQ(rows_filed(), 2000 + 2);
}

TEST_F(DataFolder, ABackupOpensAndNeverOverwritesAStore) {
  const auto running = open_data_folder(folder.path);
  back_up_data_folder(folder.path, folder.path / "copy");
  EXPECT_EQ(open_data_folder(folder.path / "copy")->player("hash"), ann);
  EXPECT_THROW(back_up_data_folder(folder.path, folder.path / "copy"), StoreError);
}

}  // namespace
}  // namespace gridhall
