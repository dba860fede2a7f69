#include "server/store/postgres/import.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <list>

#include "engine/text.hpp"
#include "server/store/packing/packing.hpp"
#include "server/store/postgres/schema.hpp"
#include "server/store/postgres/use_lock.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/filed_events.hpp"
#include "server/store/sqlite/log.hpp"
#include "server/store/sqlite/schema.hpp"

namespace gridhall::postgres {
namespace {

using sql::Type;

/// How SQLite has the rows of one of PostgreSQL's tables.
enum class SqliteForm {
  same,
  /// It names their session by its serial, and PostgreSQL by its id.
  by_serial,
  /// It has no row for each event.
  event_runs,
};

struct CopiedTable {
  std::string_view name;
  std::string_view columns;
  SqliteForm form = SqliteForm::same;
};

constexpr auto copied_tables = std::to_array<CopiedTable>({
    {"players", "id, name, folded_name, registered, token_hash, seen"},
    {"sessions",
     "serial, id, game, status, listed, changed, has_history, asset, record, game_head"},
    {"game_pages", "session, number, page", SqliteForm::by_serial},
    {"seats", "player, session", SqliteForm::by_serial},
    {"events", "session, seq, turn, line, secrets, receipt", SqliteForm::event_runs},
    {"request_keys", "key_hash, player, at, sealed"},
    {"assets", "id, bytes"},
    {"bans", "subject, ban"},
    {"hidden_players", "player"},
    {"blocks", "player, blocked, name"},
    {"ratings",
     "folded_name, pool, name, rating, deviation, volatility, wins, draws, losses, last_game"},
    {"rated_games",
     "serial, folded_name, pool, name, session, at, opponents, points, score, rating_before, "
     "rating_after"},
    {"tournaments", "serial, id, status, changed, record"},
    {"fixtures", "tournament, number, fixture"},
    {"acts", "tournament, number, act"},
    {"arenas", "id, organiser, created, due, summary"},
    {"arena_items", "name, full_size, bytes"},
    {"arena_leftovers", "prefix"},
});

constexpr std::size_t bytes_copied_at_once = std::size_t{4} << 20;

/// Of a table's rows, whatever their order.
struct Digest {
  std::int64_t rows = 0;
  std::uint64_t sum = 0;

  /// Returns about how many bytes it has.
  std::size_t add(const sql::Row& row, const std::vector<Type>& types) {
    std::string packed;
    for (int index = 0; index < std::ssize(types); ++index) {
      if (types[index] == Type::text || types[index] == Type::bytes) {
        pack(packed, row.text(index));
      } else {
        pack(packed, types[index] == Type::real ? std::bit_cast<std::int64_t>(row.real(index))
                                                : row.number(index));
      }
    }
    ++rows;
    sum += std::stoull(sha256_hex(packed).substr(0, 16), nullptr, 16);
    return packed.size();
  }

  bool operator==(const Digest&) const = default;
};

/// A text is copied into `texts`, to outlast the row.
sql::Scalar cell_in(const sql::Row& row, int index, Type type, std::list<std::string>& texts) {
  if (type == Type::flag) return row.number(index) != 0;
  if (type == Type::number) return row.number(index);
  if (type == Type::real) return row.real(index);
  const std::string_view text = texts.emplace_back(row.text(index));
  return type == Type::text ? sql::Scalar(text) : sql::Blob{text};
}

/// An event as PostgreSQL's table has it.
class EventColumns final : public sql::Row {
 public:
  explicit EventColumns(const EventRow& event)
      : cells_(std::apply([](const auto&... field) { return std::array{sql::scalar(field)...}; },
                          sql::fields(event))) {}

  std::int64_t number(int column) const override { return std::get<std::int64_t>(cells_[column]); }
  double real(int column) const override { return std::get<double>(cells_[column]); }
  std::string_view text(int column) const override {
    return std::get<std::string_view>(cells_[column]);
  }

 private:
  std::array<sql::Scalar, 6> cells_;
};

void each_event(sqlite::Database& source, const sql::Database::Visitor& visit) {
  constexpr int page_size = 1000;
  const auto of_session = [&](const sql::Row& session) {
    const std::string id(session.text(0));
    for (auto page = sqlite::filed_events(source, id, 0, page_size); !page.empty();
         page = sqlite::filed_events(source, id, page.back().seq, page_size)) {
      for (const EventRow& event : page) visit(EventColumns(event));
    }
  };
  source.each(of_session, "SELECT id FROM sessions");
}

class Importer {
 public:
  Importer(sqlite::Database& source, Database& target) : source_(source), target_(target) {}

  std::int64_t copy_and_verify(const CopiedTable& table) {
    if (target_.number(kept(fmt::format("SELECT true FROM {} LIMIT 1", table.name))) != 0)
      throw StoreError(fmt::format("it is not empty: it has {}; name a new database", table.name));
    const std::string select = fmt::format("SELECT {} FROM {}", table.columns, table.name);
    const std::vector<Type> types = target_.column_types(kept(select));

    const std::string_view ids =
        table.form == SqliteForm::by_serial
            ? " JOIN (SELECT serial, id AS session FROM sessions) USING (serial)"
            : "";
    const Digest sent = copy(table, kept(select + std::string(ids)), types);
    if (sent != read_back(select, types))
      throw StoreError(fmt::format("the copy of {} differs, so nothing was kept", table.name));
    return sent.rows;
  }

  /// What follows from the rows.
  void finish() {
    target_.run("UPDATE gridhall SET used_serial = $1", sqlite::last_serial(source_));
    target_.run_script(
        "SELECT setval('rated_games_serial_seq', max(serial)) FROM rated_games;"
        "INSERT INTO leases (id, asset) SELECT id, asset FROM sessions WHERE status < 2 "
        "UNION ALL SELECT id, '' FROM tournaments WHERE status < 2");
  }

 private:
  /// Both databases know a statement by its address.
  const char* kept(std::string sql) { return statements_.emplace_back(std::move(sql)).c_str(); }

  Digest copy(const CopiedTable& table, const char* select, const std::vector<Type>& types) {
    std::vector<std::string> placeholders;
    while (placeholders.size() < types.size())
      placeholders.push_back(fmt::format("${}", placeholders.size() + 1));
    const char* insert =
        kept(fmt::format("INSERT INTO {} ({}) SELECT * FROM unnest({})", table.name, table.columns,
                         fmt::join(placeholders, ", ")));
    Digest digest;
    std::array<sql::Parameter, 1> waiting{sql::List{types}};
    std::vector<sql::Scalar>& cells = std::get<sql::List>(waiting[0]).cells;
    std::list<std::string> texts;
    std::size_t bytes = 0;
    const auto send = [&] {
      target_.execute(insert, waiting, {});
      cells.clear();
      texts.clear();
      bytes = 0;
    };
    const auto add = [&](const sql::Row& row) {
      bytes += digest.add(row, types);
      for (int index = 0; index < std::ssize(types); ++index)
        cells.push_back(cell_in(row, index, types[index], texts));
      if (bytes >= bytes_copied_at_once) send();
    };
    table.form == SqliteForm::event_runs ? each_event(source_, add)
                                         : void(source_.each(add, select));
    send();
    return digest;
  }

  Digest read_back(const std::string& select, const std::vector<Type>& types) {
    target_.run_script("DECLARE copied NO SCROLL CURSOR FOR " + select);
    const char* fetch = kept("FETCH 2000 FROM copied");
    Digest digest;
    while (target_.each([&](const sql::Row& row) { digest.add(row, types); }, fetch) != 0) {
    }
    target_.run_script("CLOSE copied");
    return digest;
  }

  sqlite::Database& source_;
  Database& target_;
  std::list<std::string> statements_;
};

std::map<std::string, std::int64_t> import_into(const std::string& url, sqlite::Database& source) {
  Database target(url, "gridhall migrate");
  target.connect();
  take_use(target, false);
  update_schema(target);
  target.run_script("SET idle_in_transaction_session_timeout = 0");

  std::map<std::string, std::int64_t> counts;
  Importer importer(source, target);
  target.transact([&] {
    // A server that has only been started on it leaves these, and will store its own again.
    target.run("DELETE FROM assets");
    for (const CopiedTable& table : copied_tables)
      counts[std::string(table.name)] = importer.copy_and_verify(table);
    importer.finish();
  });
  target.run_script("ANALYZE");
  return counts;
}

}  // namespace
}  // namespace gridhall::postgres

std::map<std::string, std::int64_t> gridhall::import_data_folder(
    const std::filesystem::path& folder, const std::string& url) {
  const sqlite::HeldDatabase source = hold_data_folder(folder);
  // Only the tables are copied, so what waits in the log goes into them first.
  for (sqlite::Log log(*source.database); log.file_older_than(Time::max());) {
  }
  try {
    return postgres::import_into(url, *source.database);
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("cannot copy into the PostgreSQL store: {}", error.what()));
  }
}
