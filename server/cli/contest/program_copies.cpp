#include "server/cli/contest/program_copies.hpp"

#include <fmt/format.h>

#include "server/client/interrupt.hpp"

namespace gridhall::cli {
namespace {

/// A broken program would otherwise throw away rated games without end.
constexpr std::size_t most_faults_in_a_row = 3;

}  // namespace

ProgramCopies::ProgramCopies(const Setup& setup, const Json& greeting)
    : setup_(setup), name_(text_at(greeting, "name")) {
  std::vector<client::Client> connections;
  for (int number = 0; number < setup.count; ++number) {
    copies_.push_back({{setup.contender.launcher(client::ChildProcess::Errors::shown),
                        setup.catalogue, client::BotSeat::Timing::by_server, stop_.get_token()}});
    // Before any game, since the server's clock does not wait.
    copies_.back().seat.warm_up();
    if (number == 0) continue;
    connections.push_back(setup.remote.connect());
    connections.back().must({{"cmd", "hello"}, {"token", greeting.at("token")}});
  }
  for (auto copy = copies_.begin(); client::Client & server : connections) {
    threads_.emplace_back(
        [this, &own = *++copy, server = std::move(server)]() mutable { run(own, server); });
  }
}

void ProgramCopies::check() {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void ProgramCopies::run(Copy& copy, client::Client& server) {
  try {
    while (!stop_.stop_requested()) step(copy, server);
    // The program is still owed the end of its last game.
    server.stop_retrying();
    server.ask({{"cmd", "ping"}});
    while (const auto event = server.next_event({})) handle(copy, server, *event);
  } catch (const std::exception&) {
    fail(std::current_exception());
  }
}

std::optional<Json> ProgramCopies::step(Copy& copy, client::Client& server) {
  if (is_idle(copy)) copy.seat.warm_up();
  std::optional<Json> event = server.next_event(client::longest_wait);
  if (event) handle(copy, server, *event);
  return event;
}

void ProgramCopies::handle(Copy& copy, client::Client& server, const Json& event) {
  if (!event.contains("seq") && event.at("event") != "turn") return;
  const std::string& session = text_at(event, "session");
  const bool is_end = event.at("event") == "ended";
  if (&player_of(session, is_end) != &copy) return;
  if (const auto fault = copy.seat.handle(server, event)) {
    report_fault(fmt::format("{} loses session {}", name_, session), *fault);
    copy.faulted.insert(session);
  }
  if (!is_end) return;
  if (!copy.faulted.contains(session)) copy.faulted.clear();
  if (!setup_.stops_if_broken || copy.faulted.size() < most_faults_in_a_row) return;
  fail(std::make_exception_ptr(std::runtime_error(
      fmt::format("the program has failed in {} games in a row; try gridhall check-bot",
                  copy.faulted.size()))));
}

ProgramCopies::Copy& ProgramCopies::player_of(const std::string& session, bool is_end) {
  const std::lock_guard lock(mutex_);
  Share& share = shares_[session];
  if (share.copy == nullptr) {
    // The first comes last, since the caller can do nothing else while that one thinks.
    share.copy = &*std::ranges::min_element(copies_.rbegin(), copies_.rend(), {}, &Copy::games);
    ++share.copy->games;
  }
  Copy& copy = *share.copy;
  if (!is_end) return copy;
  if (++share.ends_heard == 1) --copy.games;
  if (share.ends_heard == setup_.count) shares_.erase(session);
  return copy;
}

bool ProgramCopies::is_idle(const Copy& copy) {
  const std::lock_guard lock(mutex_);
  return copy.games == 0;
}

void ProgramCopies::fail(std::exception_ptr failure) {
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
}

}  // namespace gridhall::cli
