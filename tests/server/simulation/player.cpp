#include "tests/server/simulation/player.hpp"

#include <limits>

#include "tests/server/simulation/directing.hpp"
#include "tests/server/simulation/requests.hpp"

namespace gridhall::simulation {

using namespace std::chrono_literals;

Player::Player(world::World& world, Dice& dice, Ledger& ledger, const std::string& name)
    : world_(world), dice_(dice), ledger_(ledger) {
  reconnect();
  if (!name.empty()) want({{"cmd", "register"}, {"name", name}});
}

void Player::step() {
  read();
  if (link_.awaited != nullptr && world_.now() >= link_.give_up) world_.hang_up(pipe());
  if (!pipe().open) reconnect();
  if (!pipe().open || link_.awaited != nullptr || idle() || world_.now() < next_send_) return;
  link_.awaited = link_.recovery.empty() ? &wanted_ : &link_.recovery;
  link_.give_up = world_.now() + 1s + dice_.up_to(dice_.one_in(2) ? 2s : 14s);
  world_.send(pipe(), to_line(link_.awaited->front()) + (dice_.one_in(2) ? "\n" : "\r\n"));
}

void Player::host_club_night() {
  Json organise = any_organise(dice_);
  // It starts with the first person to come, and lasts through the storm.
  organise.update({{"bots", Json::array({"greedy"})}, {"size", 2}});
  organise["options"]["reserve"] = 3;
  organise[organise.contains("games") ? "games" : "rounds"] = 3;
  want(organise);
}

void Player::take_initiative() {
  if (ledger_.is_club_night && !ledger_.tournaments.empty() && !dice_.one_in(4)) {
    if (!directed_.empty()) return direct();
    return want(any_request_about(dice_.any_of(ledger_.tournaments).first, dice_));
  }
  const std::uint32_t choice = dice_.below(92);
  if (choice >= 80) return approach_someone();
  if (ledger_.sessions.empty() || choice < 3) return want(any_create(dice_));
  if (choice < 6) {
    const Json seek = any_seek(dice_);
    games_sought_ += seek.contains("keep") ? std::numeric_limits<int>::max() : 1;
    return want(seek);
  }
  if (choice == 6) return stop_seeking();
  if (choice == 7 && ledger_.tournaments.size() < 2) return want(any_organise(dice_));
  if (choice >= 72 && !directed_.empty()) return direct();
  if (choice < 18 && !ledger_.tournaments.empty())
    return want(any_request_about(dice_.any_of(ledger_.tournaments).first, dice_));
  act_in_session();
}

void Player::approach_someone() {
  const std::uint32_t choice = dice_.below(16);
  if (choice < 3) return want(any_privacy_request(dice_));
  if (choice == 3) return want({{"cmd", dice_.one_in(2) ? "online" : "privacy"}});
  if (choice == 4) return want({{"cmd", "invitations"}});
  if (choice < 10 || heard_.empty()) return want(any_invite(dice_));
  const std::string& session = dice_.any_of(heard_).first;
  if (choice < 13) return want({{"cmd", "rematch"}, {"from", session}});
  want({{"cmd", choice == 13 ? "call_off" : "uninvite"}, {"session", session}});
}

void Player::answer(const Json& invitation) {
  const std::string& session = text_at(invitation, "session");
  ledger_.sessions[session].invited = true;
  if (dice_.one_in(8)) return;
  want({{"cmd", dice_.one_in(5) ? "decline" : "accept"}, {"session", session}});
}

void Player::direct() {
  const std::string& tournament = dice_.any_of(directed_);
  const Json act = any_act(tournament, {"ann", "bob", "cy", "bot:greedy"}, dice_);
  if (act.at("cmd") == "withdraw") ledger_.tournaments[tournament].sent_away.insert(act.at("name"));
  want(act);
}

void Player::note_act(const Json& entry) {
  auto& acts = ledger_.tournaments[text_at(entry, "tournament")].acts;
  const std::string& first =
      acts.try_emplace(entry.at("number"), entry.at("message")).first->second;
  insist(first == entry.at("message"), "one entry of a log was two acts: {}", to_line(entry));
}

void Player::stop_seeking() {
  if (games_sought_ > 0) wanted_.push_back({{"cmd", "unseek"}});
}

void Player::read() {
  std::string& arrived = pipe().arrived;
  std::size_t start = 0;
  for (std::size_t end; (end = arrived.find('\n', start)) != std::string::npos; start = end + 1) {
    const std::string_view line = std::string_view(arrived).substr(start, end - start);
    add_to_digest(ledger_.digest, line);
    const Json message = Json::parse(line);
    message.contains("ok") ? hear_reply(message) : hear_event(message, line);
  }
  arrived.erase(0, start);
}

void Player::reconnect() {
  world::Node& node = world_.node(dice_.index_below(world_.size()));
  if (!node.takes_clients()) return;
  was_cut_off_ |= link_.awaited == &wanted_;
  link_ = {node.connect()};
  if (!token_.empty()) link_.recovery.push_back({{"cmd", "hello"}, {"token", token_}});
  for (const auto& [session, seq] : heard_) {
    const auto& events = ledger_.sessions.at(session).events;
    const bool is_over = seq > 0 && events.at(seq).starts_with(R"({"event":"ended")");
    if (!is_over)
      link_.recovery.push_back({{"cmd", "watch"}, {"session", session}, {"since", seq}});
  }
}

void Player::want(Json request) {
  const std::string command = request.at("cmd");
  if (world::small_games().command(command).command.changes && !request.contains("turn")) {
    request["key"] = fmt::format("{:016}", dice_.position());
    dice_.below(2);
  }
  wanted_.push_back(std::move(request));
}

void Player::follow(const std::string& session) {
  ledger_.sessions.try_emplace(session);
  ever_followed_.insert(session);
  if (heard_.try_emplace(session, 0).second)
    link_.recovery.push_back({{"cmd", "watch"}, {"session", session}, {"since", 0}});
}

void Player::act_in_session() {
  const std::uint32_t choice = dice_.below(19);
  const std::string& session = dice_.any_of(ledger_.sessions).first;
  if (choice < 6) return want({{"cmd", "join"}, {"session", session}});
  if (choice == 6) return follow(session);
  if (choice == 7) return want({{"cmd", "resign"}, {"session", session}});
  if (choice < 11 && !own_monsters_.empty()) {
    const auto& [grid, name] = dice_.any_of(own_monsters_);
    return want({{"cmd", "attack"}, {"session", grid}, {"name", name}});
  }
  if (grids_.empty()) return;
  const std::string& grid = dice_.any_of(grids_);
  want({{"cmd", "place"}, {"session", grid}, {"name", fmt::format("m{}", dice_.position())}});
}

void Player::hear_event(const Json& event, std::string_view line) {
  const std::string& name = text_at(event, "event");
  insist(name != "history_gone" && name != "signed_out", "this came: {}", line);
  if (name == "result") {
    insist(link_.results.emplace(line).second, "a result was announced twice: {}", line);
    ledger_.tournaments[text_at(event, "tournament")].results.emplace(line);
  } else if (name == "directed") {
    note_act(event);
  } else if (name == "matched") {
    ledger_.sessions[text_at(event, "session")].rated = event.at("rated");
  } else if (name == "invited") {
    answer(event);
  } else if (name == "turn") {
    const Json& state = event.at("state");
    ledger_.sessions[text_at(state, "session")].turns_prompted.insert(int_at(state, "turn"));
    if (dice_.one_in(30)) want({{"cmd", "call_off"}, {"session", state.at("session")}});
    want(any_move(state, dice_));
  } else if (event.contains("seq")) {
    const std::string& session = text_at(event, "session");
    const std::int64_t seq = event.at("seq");
    const std::string& first =
        ledger_.sessions[session].events.try_emplace(seq, line).first->second;
    insist(first == line, "one seq was two events: {} and {}", first, line);
    hear_in_order(session, seq, line);
    if (name == "call_off_offered" && event.at("agrees") == false && !dice_.one_in(4))
      want({{"cmd", dice_.one_in(4) ? "play_on" : "call_off"}, {"session", session}});
  }
}

void Player::hear_in_order(const std::string& session, std::int64_t seq, std::string_view line) {
  // A new game's events come unasked, and must be whole without a `watch`.
  if (seq == 1 && ever_followed_.insert(session).second)
    link_.streams[session] = heard_[session] = 0;
  if (!ever_followed_.contains(session)) follow(session);
  const auto heard = heard_.find(session);
  if (heard == heard_.end()) return;
  const bool is_next = seq == heard->second + 1;
  if (is_next) heard->second = seq;

  const auto stream = link_.streams.find(session);
  if (stream == link_.streams.end()) return;
  // The events that came while a `watch` was under way need not come again.
  const bool carries_on = link_.just_watched.erase(session) != 0 && is_next;
  insist(carries_on || seq == stream->second + 1, "seq {} was due, but this came: {}",
         stream->second + 1, line);
  stream->second = seq;
}

void Player::hear_reply(const Json& reply) {
  if (link_.awaited == nullptr) broken("a reply came to no request: {}", to_line(reply));
  std::deque<Json>& queue = *std::exchange(link_.awaited, nullptr);
  const std::string code = reply.at("ok") == true ? "" : reply.at("error").at("code");
  if (code == "unavailable") return doze(dice_.up_to(world_.size() == 1 ? 20ms : 300ms));
  const Json request = std::move(queue.front());
  queue.pop_front();
  const bool is_retry = &queue == &wanted_ && std::exchange(was_cut_off_, false);
  if (code.empty()) return note_success(request, reply);
  const std::string& command = text_at(request, "cmd");
  // It is an invitation to somebody else.
  if (command == "watch" && code == "forbidden") heard_.erase(text_at(request, "session"));
  if (is_retry && world_.size() > 1 && command == "place" && request.contains("name"))
    ledger_.sessions[text_at(request, "session")].monsters_in_doubt.insert(
        text_at(request, "name"));
  const bool is_refused_move =
      request.contains("turn") && code != "stale_turn" && code != "game_over";
  // A director here may name a game that there is not, or give it a score too many.
  if (code == "bad_request" && (request.contains("pairing") || command == "swap")) return;
  const bool names_itself = request.contains("name") && (command == "invite" || command == "block");
  // These would mean that something acknowledged is gone, or that a retry was not known again.
  if (code == "no_session" || code == "bad_token" || (code == "bad_request" && !names_itself) ||
      code == "name_taken" || code == "history_gone" ||
      (is_refused_move && command != "place" && command != "exchange")) {
    broken("{} got {}", to_line(request), to_line(reply));
  }
  if (is_refused_move)
    want({{"cmd", "pass"}, {"session", request.at("session")}, {"turn", request.at("turn")}});
}

void Player::note_success(const Json& request, const Json& reply) {
  token_ = reply.value("token", token_);
  const std::string& command = text_at(request, "cmd");
  if (command == "hello") {
    for (const Json& session : reply.at("sessions")) follow(session);
    for (const Json& invitation : reply.value("invitations", Json::array())) answer(invitation);
  } else if (command == "hide" || command == "unhide") {
    hidden_ = command == "hide";
  } else if (command == "privacy") {
    insist(reply.at("hidden") == hidden_, "a choice to hide or not was lost");
  } else if (reply.contains("session")) {
    note_success_in_session(request, reply);
  } else if (reply.contains("tournament")) {
    std::set<std::string>& entrants = ledger_.tournaments[text_at(reply, "tournament")].entrants;
    if (command == "organise") directed_.push_back(reply.at("tournament"));
    if (reply.contains("act")) note_act(reply);
    if (command == "enter" && !reply.contains("applied")) entrants.insert(text_at(reply, "name"));
    if (command == "withdraw") entrants.erase(text_at(reply, "name"));
  }
}

void Player::note_success_in_session(const Json& request, const Json& reply) {
  const std::string& command = text_at(request, "cmd");
  const std::string& session = text_at(reply, "session");
  Told& told = ledger_.sessions[session];
  if (command == "watch") {
    link_.streams[session] = request.at("since");
    link_.just_watched.insert(session);
  } else if (command == "create" || command == "join" || command == "invite" ||
             command == "rematch" || command == "accept") {
    told.created |= command != "join" && command != "accept";
    told.accepted |= command == "accept";
    if (reply.at("state").at("options").value("mode", "") == "open") grids_.push_back(session);
    follow(session);
  } else if (reply.contains("left")) {
    heard_.erase(session);
    link_.streams.erase(session);
  } else if (command == "decline" || command == "uninvite") {
    told.turned_down = true;
  } else if (request.contains("turn")) {
    Json result = reply;
    result.erase("duplicate");
    const Json& first = told.moves.try_emplace(request.at("turn"), result).first->second;
    if (first != result)
      broken("one turn had two replies: {} and {}", to_line(first), to_line(result));
  } else if (command == "place") {
    told.monsters_placed.insert(text_at(reply, "name"));
    own_monsters_.emplace_back(session, text_at(reply, "name"));
  }
}

}  // namespace gridhall::simulation
