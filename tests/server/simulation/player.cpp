#include "tests/server/simulation/player.hpp"

namespace gridhall::simulation {
namespace {

template <typename Items>
const auto& any_of(const Items& items, Random& random) {
  return *std::next(items.begin(), random.below(static_cast<std::uint32_t>(items.size())));
}

}  // namespace

void Player::step() {
  if (pipe_) {
    std::string& arrived = pipe_->arrived;
    std::size_t start = 0;
    for (std::size_t end; (end = arrived.find('\n', start)) != std::string::npos; start = end + 1) {
      const std::string_view line = std::string_view(arrived).substr(start, end - start);
      const Json message = Json::parse(line);
      message.contains("ok") ? hear_reply(message) : hear_event(message, line);
    }
    arrived.erase(0, start);
  }
  if (!pipe_ || !pipe_->open) reconnect();
  if (awaited_ != nullptr || idle()) return;
  awaited_ = recovery_.empty() ? &wanted_ : &recovery_;
  world_.send(*pipe_, to_line(awaited_->front()) + (random_.below(2) == 0 ? "\n" : "\r\n"));
}

void Player::take_initiative() {
  const std::uint32_t choice = random_.below(20);
  if (ledger_.empty() || choice == 0) return want(new_session());
  const std::string& session = any_of(ledger_, random_).first;
  if (choice < 7) return want({{"cmd", "join"}, {"session", session}});
  if (choice == 7 && !heard_.contains(session)) {
    return want({{"cmd", "watch"}, {"session", session}, {"since", 0}});
  }
  if (choice == 8) return want({{"cmd", "resign"}, {"session", session}});
  if (choice < 12 && !own_monsters_.empty()) {
    const auto& [grid, name] = any_of(own_monsters_, random_);
    return want({{"cmd", "attack"}, {"session", grid}, {"name", name}});
  }
  if (grids_.empty()) return;
  want({{"cmd", "place"},
        {"session", any_of(grids_, random_)},
        {"name", fmt::format("m{}", random_.position())}});
}

void Player::reconnect() {
  pipe_ = world_.connect();
  awaited_ = nullptr;
  recovery_.clear();
  caught_up_.clear();
  if (!token_.empty()) recovery_.push_back({{"cmd", "hello"}, {"token", token_}});
  for (const auto& [session, seq] : heard_) {
    recovery_.push_back({{"cmd", "watch"}, {"session", session}, {"since", seq}});
  }
}

void Player::want(Json request) {
  if (request["cmd"] != "watch" && !request.contains("turn")) {
    request["key"] = fmt::format("{:016}", random_.position());
    random_.below(2);
  }
  wanted_.push_back(std::move(request));
}

Json Player::new_session() {
  Json create{{"cmd", "create"}, {"game", "monsters"}};
  const std::uint32_t kind = random_.below(4);
  if (kind == 0) return create;
  Json options{{"mode", "turns"}, {"reserve", 2}};
  if (kind > 1) {
    create["game"] = "scrabble";
    options = {{"tiles", "few"}, {"challenge", random_.below(2) == 0 ? "void" : "five_point"}};
  }
  if (random_.below(3) == 0) options["total_seconds"] = 1 + random_.below(4);
  create["options"] = options;
  create["seats"] =
      any_of(std::array<Json, 4>{Json::array({"me", "bot:greedy"}), Json::array({"me", "open"}),
                                 Json::array({"open", "bot:greedy", "me"}),
                                 Json::array({"bot:greedy", "bot:greedy"})},
             random_);
  return create;
}

void Player::hear_event(const Json& event, std::string_view line) {
  const std::string& name = text_at(event, "event");
  insist(name != "history_gone", "history was lost: {}", line);
  if (name == "turn") return answer_prompt(event.at("state"));
  if (!event.contains("seq")) return;
  const std::string& session = text_at(event, "session");
  const std::int64_t seq = event.at("seq");
  const std::string& first = ledger_[session].events.try_emplace(seq, line).first->second;
  insist(first == line, "one seq was two events: {} and {}", first, line);
  if (!caught_up_.contains(session)) return;
  insist(seq == ++heard_[session], "seq {} was due, but this came: {}", heard_[session], line);
}

void Player::hear_reply(const Json& reply) {
  insist(awaited_ != nullptr, "a reply came to no request: {}", to_line(reply));
  std::deque<Json>& queue = *std::exchange(awaited_, nullptr);
  const std::string code = reply.at("ok") == true ? "" : reply.at("error").at("code");
  if (code == "unavailable") return;
  const Json request = std::move(queue.front());
  queue.pop_front();
  if (code.empty()) return note_success(request, reply);
  // These would mean that something acknowledged is gone, or that a retry was not known again.
  insist(code != "no_session" && code != "bad_token" && code != "bad_request" &&
             code != "name_taken" && code != "history_gone",
         "{} got {}", to_line(request), to_line(reply));
  if (request.contains("turn") && code != "stale_turn" && code != "game_over") {
    insist(request.at("cmd") == "place" || request.at("cmd") == "exchange", "{} got {}",
           to_line(request), to_line(reply));
    want({{"cmd", "pass"}, {"session", request.at("session")}, {"turn", request.at("turn")}});
  }
}

void Player::note_success(const Json& request, const Json& reply) {
  token_ = reply.value("token", token_);
  const std::string& command = text_at(request, "cmd");
  if (command == "hello") return;
  const std::string& session = text_at(reply, "session");
  Told& told = ledger_[session];
  if (command == "watch") {
    heard_[session] = request.at("since");
    caught_up_.insert(session);
  } else if (command == "create" || command == "join") {
    if (reply.at("state").at("options").value("mode", "") == "open") grids_.push_back(session);
    if (heard_.try_emplace(session, 0).second) {
      recovery_.push_back({{"cmd", "watch"}, {"session", session}, {"since", 0}});
    }
  } else if (reply.contains("left")) {
    heard_.erase(session);
    caught_up_.erase(session);
  } else if (request.contains("turn")) {
    Json result = reply;
    result.erase("duplicate");
    const Json& first = told.moves.try_emplace(request.at("turn"), result).first->second;
    insist(first == result, "one turn had two replies: {} and {}", to_line(first), to_line(result));
  } else if (command == "place") {
    told.monsters_placed.insert(text_at(reply, "name"));
    own_monsters_.emplace_back(session, text_at(reply, "name"));
  }
}

void Player::answer_prompt(const Json& state) {
  Json move{{"cmd", "place"}, {"session", state.at("session")}, {"turn", state.at("turn")}};
  if (state.at("game") == "scrabble") {
    const std::uint32_t choice = random_.below(8);
    move["cmd"] = choice == 0 ? "pass" : choice == 1 ? "exchange" : "play";
    if (choice == 1) move["tiles"] = text_at(state, "rack").substr(0, 2);
    if (choice > 1) move["bot"] = "greedy";
  }
  want(std::move(move));
}

}  // namespace gridhall::simulation
