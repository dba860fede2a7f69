#include "tests/server/core/directing/club.hpp"

#include <fmt/format.h>

namespace gridhall::world {

Club::Club(int nodes, const Settings& settings, std::uint64_t seed) : world(settings, seed, nodes) {
  world.pass(1s);
  host.must("register Host");
}

void Club::open(const std::string& words, const std::vector<std::string>& entrants) {
  id = host.must("organise monsters " + words + " reserve=2").at("tournament");
  for (const std::string& name : entrants) ask(member(name), "enter");
}

Visitor& Club::member(const std::string& name) {
  const auto [place, is_new] =
      members_.try_emplace(name, world, static_cast<int>(members_.size()) % world.size());
  if (is_new) place->second.must("register " + name);
  return place->second;
}

Json Club::ask(Visitor& visitor, const std::string& typed) {
  Json reply = visitor.ask(typed + " tournament=" + id);
  if (world.size() > 1) world.pass(600ms);
  return reply.is_null() ? visitor.next_reply() : reply;
}

Json Club::direct(const std::string& typed) {
  Json reply = ask(host, typed);
  if (reply["ok"] != true) throw std::runtime_error(typed + " got " + to_line(reply));
  return reply;
}

std::string Club::verdict(Visitor& visitor, const std::string& typed) {
  const Json reply = ask(visitor, typed);
  if (reply.at("ok") == true) return "accepted";
  return text_at(reply.at("error"), "code") + ": " + text_at(reply.at("error"), "message");
}

Json Club::line_of(const std::string& name) {
  const Json view = standings();
  for (const Json& line : view.at("standings")) {
    if (line.at("name") == name) return line;
  }
  return nullptr;
}

Json Club::pairings(int round) {
  return direct(round == 0 ? "pairings" : fmt::format("pairings round={}", round)).at("pairings");
}

std::string Club::tables(int round) {
  std::vector<std::string> tables;
  for (const Json& pairing : pairings(round)) {
    auto names = pairing.at("names").get<std::vector<std::string>>();
    std::ranges::sort(names);
    tables.push_back(fmt::to_string(fmt::join(names, " ")));
  }
  std::ranges::sort(tables);
  return fmt::to_string(fmt::join(tables, ", "));
}

Json Club::game_of(const std::string& name) {
  for (const Json& pairing : pairings()) {
    const Json& names = pairing.at("names");
    if (pairing.contains("session") && pairing.at("status") != "ended" &&
        std::count(names.begin(), names.end(), name) != 0)
      return member(name).must("state session=" + text_at(pairing, "session")).at("state");
  }
  return nullptr;
}

void Club::win(const std::string& name) {
  const Json state = game_of(name);
  const Json& loser = state.at("players").at(1 - int_at(state, "seat"));
  member(text_at(loser, "name")).must("resign session=" + text_at(state, "session"));
  if (world.size() > 1) world.pass(600ms);
}

void Club::crash() {
  for (int node = 0; node < world.size(); ++node) world.node(node).crash();
  for (int node = 0; node < world.size(); ++node) world.node(node).start();
  if (world.size() > 1) world.pass(3 * lease_length);
  host.reconnect();
  for (auto& [name, visitor] : members_) visitor.reconnect();
}

}  // namespace gridhall::world
