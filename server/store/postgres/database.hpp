#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "server/store/postgres/values.hpp"
#include "server/store/store.hpp"

struct pg_conn;
struct pg_result;

// Ownership, time limits and error handling around libpq.
namespace gridhall::postgres {

/// What a statement gave.
class Rows {
 public:
  explicit Rows(pg_result* result);

  /// Moves to the next row, if there is one.
  bool next();
  int size() const;
  /// How many rows the statement wrote.
  int changed() const;
  int columns() const;
  Type type(int column) const;

  /// Of a bigint or a boolean. NULL gives 0.
  std::int64_t number(int column) const;
  double real(int column) const;
  /// As it came, so also for bytes. NULL gives nothing.
  std::string text(int column) const;
  Time time(int column) const { return Time(Duration(number(column))); }

  /// The first column of every row that is left.
  std::vector<std::string> texts();
  std::vector<std::int64_t> numbers();

 private:
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
  int row_ = -1;
};

/// One connection. Any failure closes it and throws a StoreError, and only `connect` opens it.
class Database {
 public:
  /// `name` is how the server lists the connection.
  Database(std::string url, std::string name) : url_(std::move(url)), name_(std::move(name)) {}
  Database(const Database&) = delete;
  ~Database() { close(); }

  void connect();
  /// The host and the database, with no password.
  std::string description() const;
  [[noreturn]] void fail(const std::string& cause);

  /// `sql` must last as long as this: it is prepared once, and known again by its address.
  template <typename... Values>
  Rows run(const char* sql, Values&&... values) {
    std::vector<Value> parameters;
    (parameters.push_back(value_of(std::forward<Values>(values))), ...);
    return run_with(sql, parameters);
  }
  Rows run_with(const char* sql, const std::vector<Value>& parameters);

  /// The one number that a statement gives, or 0 if it gives no row.
  template <typename... Values>
  std::int64_t number(const char* sql, Values&&... values) {
    Rows rows = run(sql, std::forward<Values>(values)...);
    return rows.next() ? rows.number(0) : 0;
  }

  /// Its results are not in a form that Rows can read.
  void run_script(const std::string& sql);
  /// All of `work` is committed, or none of it.
  void transact(const std::function<void()>& work);

  /// How long the server may stay silent before the connection is given up.
  Duration patience = std::chrono::minutes(10);

 private:
  void close();
  pg_conn* handle();
  /// `sent` is what libpq said to the sending.
  Rows await_result(int sent);
  void await_socket(short events);

  std::string url_;
  std::string name_;
  pg_conn* handle_ = nullptr;
  std::string last_failure_ = "it is not connected";
  std::unordered_map<const char*, std::string> statements_;
};

}  // namespace gridhall::postgres
