#include "server/cli/contest/local_entrant.hpp"

#include <fmt/format.h>

#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {

LocalEntrant::LocalEntrant(const Remote& remote, const Json& entry, const Contender& bot,
                           Hosting& hosting)
    : server_(remote.connect()), name_(bot.name), hosting_(hosting) {
  server_.change({{"cmd", "hello"}, {"name", name_}});
  server_.change(entry);
  playing_ = std::jthread([this, &bot](const std::stop_token& stop) { play(bot, stop); });
}

void LocalEntrant::ask_to_finish() {
  finishing_ = true;
  playing_.request_stop();
}

const std::map<std::string, client::Conduct>& LocalEntrant::conduct() {
  if (playing_.joinable()) playing_.join();
  return conduct_;
}

void LocalEntrant::play(const Contender& bot, const std::stop_token& stop) {
  try {
    client::BotSeat seat(bot.launcher(client::ChildProcess::Errors::kept), hosting_.catalogue,
                         client::BotSeat::Timing::self_timed, stop);
    while (!stop.stop_requested()) {
      if (const auto event = server_.next_event(client::longest_wait)) handle(seat, *event, stop);
    }
    if (!finishing_) return;
    server_.ask({{"cmd", "ping"}});
    while (const auto event = server_.next_event({})) handle(seat, *event, stop);
  } catch (const client::Interrupted&) {
    // Whoever asked for it says why.
  } catch (const std::exception& failure) {
    complain(fmt::format("{} has stopped playing: {}", name_, failure.what()));
    // A server waits for a self-timed player for as long as it is connected.
    const client::Client closing = std::move(server_);
  }
  hosting_.queue.release(admitted_);
}

void LocalEntrant::handle(client::BotSeat& seat, const Json& event, const std::stop_token& stop) {
  const std::string session = event.value("session", "");
  const bool is_turn = event.at("event") == "turn";
  if (is_turn) hosting_.queue.admit(admitted_ = session, stop);
  if (const auto fault = seat.handle(server_, event))
    report_fault(fmt::format("{} loses session {}", name_, session), *fault);
  // No core stands idle while somebody elsewhere thinks, or for a pause.
  if (is_turn ? has_outsiders(event.at("state")) : event.at("event") == "paused")
    hosting_.queue.release(session);
  if (event.at("event") != "ended") return;
  hosting_.queue.release(session);
  if (hosting_.keeps_conduct) conduct_[session] = seat.last_conduct();
}

bool LocalEntrant::has_outsiders(const Json& state) const {
  return std::ranges::any_of(state.at("players"), [this](const Json& player) {
    return player.at("bot") == false &&
           std::ranges::count(hosting_.names, text_at(player, "name")) == 0;
  });
}

}  // namespace gridhall::cli
