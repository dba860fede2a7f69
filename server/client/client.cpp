#include "server/client/client.hpp"

#include <fmt/format.h>

#include "engine/random.hpp"
#include "server/client/interrupt.hpp"

namespace gridhall::client {
namespace {

using std::chrono::steady_clock;

/// A server that is silent for this long is sent a ping, and given as long again to answer.
constexpr std::chrono::seconds longest_silence{30};
constexpr Duration longest_pause{2000};

}  // namespace

Client::Client(Dial dial, Options options) : dial_(std::move(dial)), options_(std::move(options)) {
  try {
    connect();
  } catch (const Disconnected& failure) {
    if (!options_.while_awaiting) throw;
    options_.while_awaiting(failure.what());
    reconnect(failure.what());
  }
  options_.while_awaiting = nullptr;
  events_.clear();
}

Json Client::ask(const Json& request) {
  const auto give_up = steady_clock::now() + options_.retry_for;
  while (true) {
    try {
      Json reply = exchange(request);
      if (request.at("cmd") == "hello" && reply.contains("sessions")) follow_sessions(reply);
      if (error_code(reply) != "unavailable" || steady_clock::now() >= give_up) return reply;
      pause_for(Duration(reply["error"].value("retry_after_ms", longest_pause.count())));
    } catch (const Disconnected& failure) {
      reconnect(failure.what());
    }
  }
}

Json Client::must(const Json& request) {
  Json reply = ask(request);
  if (reply.at("ok") != true) throw std::runtime_error(error_message(reply));
  return reply;
}

Json Client::change(Json request) {
  request["key"] = Seed::unguessable().hex();
  return must(request);
}

void Client::rehearse(Json request) {
  request["dry_run"] = true;
  const Json reply = ask(request);
  // An older server has no such field, and so cannot tell.
  if (reply.at("ok") != true && error_message(reply).find("dry_run") == std::string::npos)
    throw std::runtime_error(error_message(reply));
}

std::optional<Json> Client::next_event(Duration patience) {
  try {
    if (events_.empty()) receive(patience);
  } catch (const Disconnected& failure) {
    reconnect(failure.what());
  }
  if (events_.empty() && steady_clock::now() > last_heard_ + longest_silence)
    ask({{"cmd", "ping"}});
  if (events_.empty()) return std::nullopt;
  Json event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void Client::connect() {
  channel_ = dial_();
  unanswered_ = 0;
  last_heard_ = steady_clock::now();
  Json hello{{"cmd", "hello"}};
  if (!token_.empty()) hello["token"] = token_;
  if (!options_.access_key.empty()) hello["access_key"] = options_.access_key;
  Json greeting = exchange(hello.size() > 1 ? hello : Json{{"cmd", "ping"}});
  if (greeting.at("ok") != true) {
    if (greeting["error"].contains("retry_after_ms")) throw Disconnected(error_message(greeting));
    throw std::runtime_error(error_message(greeting));
  }
  // A game may have begun, and even ended, during the outage.
  for (const char* list : {"ended", "sessions"}) {
    for (const std::string& session : greeting.value(list, std::vector<std::string>())) {
      if (std::ranges::count(over_, session) == 0) heard_.try_emplace(session, 0);
    }
  }
  for (const auto& [session, seq] : std::map(heard_)) {
    const Json reply = exchange({{"cmd", "watch"}, {"session", session}, {"since", seq}});
    if (error_code(reply) == "unavailable") throw Disconnected(error_message(reply));
    if (reply.at("ok") != true) note_over(session);
  }
  greeting["event"] = "reconnected";
  events_.push_back(std::move(greeting));
}

void Client::follow_sessions(const Json& greeting) {
  for (const Json& session : greeting.at("ended")) {
    if (!heard_.contains(session)) note_over(session);
  }
  for (const Json& session : greeting.at("sessions")) {
    if (heard_.contains(session)) continue;
    const Json reply = exchange({{"cmd", "state"}, {"session", session}});
    if (reply.contains("state") && reply["state"].at("status") != "ended")
      heard_.try_emplace(session, reply["state"].at("seq"));
  }
}

void Client::note_over(const std::string& session) {
  // More than `hello` lists.
  constexpr std::size_t most_kept = 500;
  if (std::ranges::count(over_, session) == 0) over_.push_back(session);
  if (over_.size() > most_kept) over_.pop_front();
  heard_.erase(session);
}

void Client::reconnect(const std::string& cause) {
  std::string latest = cause;
  const auto give_up = steady_clock::now() + options_.retry_for;
  for (Duration pause = longest_wait; steady_clock::now() < give_up;
       pause = std::min(2 * pause, longest_pause)) {
    pause_for(pause);
    try {
      return connect();
    } catch (const Disconnected& failure) {
      if (options_.while_awaiting && std::exchange(latest, failure.what()) != failure.what())
        options_.while_awaiting(latest);
    }
  }
  throw Disconnected(fmt::format("the server has gone: {}", cause));
}

Json Client::exchange(const Json& request) {
  channel_->send(to_line(request));
  ++unanswered_;
  for (const auto give_up = steady_clock::now() + longest_silence; steady_clock::now() < give_up;) {
    if (std::optional<Json> reply = receive(longest_wait)) {
      token_ = reply->value("token", token_);
      return std::move(*reply);
    }
  }
  throw Disconnected("it does not answer");
}

std::optional<Json> Client::receive(Duration patience) {
  throw_if_interrupted();
  const std::optional<std::string> line = channel_->receive(std::min(patience, longest_wait));
  if (!line) return std::nullopt;
  last_heard_ = steady_clock::now();
  Json message = Json::parse(*line, nullptr, false);
  if (message.contains("ok")) {
    unanswered_ = std::max(unanswered_ - 1, 0);
    return unanswered_ == 0 ? std::optional(std::move(message)) : std::nullopt;
  }
  if (!message.contains("event")) throw std::runtime_error("that is not a Gridhall server");
  queue(std::move(message));
  return std::nullopt;
}

void Client::queue(Json event) {
  const std::string& name = text_at(event, "event");
  if (name == "history_gone") heard_.erase(text_at(event, "session"));
  if (const auto seq = optional_at<std::int64_t>(event, "seq")) {
    const auto last = heard_.try_emplace(text_at(event, "session"), *seq - 1).first;
    // One that overtook the gap before it comes again in its turn.
    if (*seq != last->second + 1) return;
    last->second = *seq;
    if (name == "ended") note_over(text_at(event, "session"));
  }
  // Nothing here reads an analysis, and a program that kept asking for them would pile them up.
  if (name != "welcome" && name != "analysis" && name != "analyzed")
    events_.push_back(std::move(event));
}

std::string error_code(const Json& reply) {
  return reply.contains("error") ? text_at(reply.at("error"), "code") : "";
}

std::string error_message(const Json& reply) { return text_at(reply.at("error"), "message"); }

}  // namespace gridhall::client
