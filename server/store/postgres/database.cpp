#include "server/store/postgres/database.hpp"

#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "engine/text.hpp"
#include "server/store/postgres/values.hpp"

namespace gridhall::postgres {
namespace {

constexpr int binary_format = 1;
constexpr int oldest_server = 14'00'00;

// Every query has an index, and a plan that was made while a table was small must suit it later.
// A client that is paused in a transaction must not hold its locks for as long as a lease, nor
// one whose host has gone for longer. A role's own time limits would cut a migration short.
constexpr const char* session_settings = R"(
  SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off;
  SET plan_cache_mode = force_generic_plan;
  SET default_transaction_isolation = 'read committed';
  SET idle_in_transaction_session_timeout = '3s';
  SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3;
  SET tcp_user_timeout = '5s';
  SET statement_timeout = 0; SET lock_timeout = 0; SET idle_session_timeout = 0;
  SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off')";

std::string first_line(std::string_view message) {
  return printable(message.substr(0, message.find('\n')));
}

/// libpq's messages would quote a password that it cannot read, or takes for a host or a database.
bool is_well_formed(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!parsed) return false;
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
    const std::string_view key = option->keyword;
    if ((key == "host" || key == "port" || key == "dbname") && option->val != nullptr &&
        std::string_view(option->val).find('@') != std::string_view::npos)
      return false;
  }
  return true;
}

struct Cursor final : sql::Row {
  explicit Cursor(const PGresult* whole) : result(whole) {}

  std::int64_t number(int column) const override {
    std::uint64_t number = 0;
    for (const char byte : text(column)) number = number << 8 | static_cast<unsigned char>(byte);
    return static_cast<std::int64_t>(number);
  }
  double real(int column) const override { return std::bit_cast<double>(number(column)); }
  std::string_view text(int column) const override {
    return {PQgetvalue(result, index, column),
            static_cast<std::size_t>(PQgetlength(result, index, column))};
  }

  const PGresult* result;
  int index = 0;
};

}  // namespace

void Database::connect() {
  close();
  if (!is_well_formed(url_)) {
    fail(
        "its URL must be like postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for @ and "
        "%2F for / in the password");
  }

  // The URL overrides what comes before it.
  const std::array<const char*, 6> keys{"connect_timeout",  "target_session_attrs", "dbname",
                                        "application_name", "client_encoding",      nullptr};
  const std::array<const char*, 6> values{"2", "read-write", url_.c_str(), name_.c_str(), "UTF8"};
  handle_ = PQconnectdbParams(keys.data(), values.data(), 1);
  if (PQstatus(handle_) != CONNECTION_OK || PQsetnonblocking(handle_, 1) != 0)
    fail(first_line(PQerrorMessage(handle_)));
  if (PQserverVersion(handle_) < oldest_server) fail("it needs PostgreSQL 14 or later");
  if (PQparameterStatus(handle_, "server_encoding") != std::string_view("UTF8"))
    fail("its encoding must be UTF8");
  PQsetNoticeProcessor(
      handle_, [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  run_script(session_settings);
}

std::string Database::description() const {
  return printable(fmt::format("{}:{}/{}", PQhost(handle_), PQport(handle_), PQdb(handle_)));
}

void Database::fail(const std::string& cause) {
  close();
  throw StoreError(last_failure_ = cause);
}

int Database::execute(const char* sql, std::span<const sql::Parameter> parameters,
                      const Visitor& visit) {
  const Result result = result_of(sql, parameters);
  for (Cursor row(result.get()); row.index < PQntuples(result.get()); ++row.index) visit(row);
  return std::atoi(PQcmdTuples(result.get()));
}

std::vector<sql::Type> Database::column_types(const char* sql) {
  const Result result = result_of(sql, {});
  std::vector<sql::Type> types(PQnfields(result.get()));
  for (int column = 0; column < std::ssize(types); ++column)
    types[column] = type_with(PQftype(result.get(), column));
  return types;
}

Database::Result Database::result_of(const char* sql, std::span<const sql::Parameter> parameters) {
  std::vector<Encoded> encoded;
  for (const sql::Parameter& parameter : parameters) encode(parameter, encoded);
  std::vector<Oid> types;
  std::vector<const char*> bytes;
  std::vector<int> sizes;
  for (const Encoded& parameter : encoded) {
    types.push_back(parameter.oid);
    bytes.push_back(parameter.bytes.data());
    sizes.push_back(static_cast<int>(parameter.bytes.size()));
  }
  const int count = static_cast<int>(encoded.size());
  if (!statements_.contains(sql)) {
    const std::string name = fmt::format("s{}", statements_.size());
    await_result(PQsendPrepare(handle(), name.c_str(), sql, count, types.data()));
    statements_[sql] = name;
  }
  const std::vector<int> formats(count, binary_format);
  return await_result(PQsendQueryPrepared(handle(), statements_[sql].c_str(), count, bytes.data(),
                                          sizes.data(), formats.data(), binary_format));
}

void Database::run_script(const std::string& sql) {
  await_result(PQsendQuery(handle(), sql.c_str()));
}

void Database::transact(const std::function<void()>& work) {
  run("BEGIN");
  try {
    work();
  } catch (const std::exception& error) {
    fail(error.what());
  }
  try {
    run("COMMIT");
  } catch (const StoreError& error) {
    // The server may have committed before its answer was lost.
    throw StoreError(error.what(), true);
  }
}

void Database::close() {
  PQfinish(std::exchange(handle_, nullptr));
  statements_.clear();
}

pg_conn* Database::handle() {
  if (handle_ == nullptr) throw StoreError(last_failure_);
  return handle_;
}

Database::Result Database::await_result(int sent) {
  int unsent = sent == 1 ? 1 : -1;
  while (unsent == 1 && (unsent = PQflush(handle_)) == 1) await_socket(POLLIN | POLLOUT);
  if (unsent < 0) fail(first_line(PQerrorMessage(handle_)));

  Result last(nullptr, PQclear);
  while (true) {
    while (PQisBusy(handle_) != 0) await_socket(POLLIN);
    PGresult* result = PQgetResult(handle_);
    if (result == nullptr) return last;
    last.reset(result);
    // Only the first line, since the detail can quote a row with its secrets.
    if (PQresultStatus(result) == PGRES_FATAL_ERROR) fail(first_line(PQresultErrorMessage(result)));
  }
}

void Database::await_socket(short events) {
  pollfd socket{PQsocket(handle_), events};
  if (poll(&socket, 1, static_cast<int>(patience.count())) == 0)
    fail(fmt::format("it has not answered for {} ms", patience.count()));
  if (PQconsumeInput(handle_) == 0) fail(first_line(PQerrorMessage(handle_)));
}

}  // namespace gridhall::postgres
