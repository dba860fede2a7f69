#include "tests/server/simulation/requests.hpp"

namespace gridhall::simulation {

Json any_create(Dice& dice) {
  Json create{{"cmd", "create"}, {"game", "monsters"}};
  const std::uint32_t kind = dice.below(5);
  if (kind == 0) return create;
  Json options{{"mode", "turns"}, {"reserve", 2}};
  if (kind == 4) {
    create["game"] = "lightcycles";
    options = {{"side", 5}};
  } else if (kind > 1) {
    create["game"] = "scrabble";
    options = {{"tiles", "few"}, {"challenge", dice.one_in(2) ? "void" : "five_point"}};
  }
  if (dice.one_in(2)) options["total_seconds"] = 1 + dice.below(6);
  create["options"] = options;
  static const std::array<Json, 4> seats{
      Json::array({"me", "bot:greedy"}), Json::array({"me", "open"}),
      Json::array({"open", "bot:greedy", "me"}), Json::array({"bot:greedy", "bot:greedy"})};
  create["seats"] = dice.any_of(seats);
  for (Json& seat : create["seats"]) {
    if (kind == 4 && seat == "bot:greedy") seat = "bot:random";
  }
  return create;
}

Json any_seek(Dice& dice) {
  Json seek{
      {"cmd", "seek"}, {"game", "monsters"}, {"options", {{"reserve", 1}, {"move_seconds", 4}}}};
  if (dice.one_in(8)) seek["table"] = 3;
  if (dice.one_in(3)) seek.update({{"bot", "greedy"}, {"wait_seconds", 0.3}});
  if (dice.one_in(16)) seek["keep"] = true;
  return seek;
}

Json any_organise(Dice& dice) {
  Json organise{{"cmd", "organise"}, {"game", "monsters"}, {"size", 3}};
  organise["options"] = {{"reserve", 1}, {"move_seconds", 2 + dice.below(4)}};
  organise["bots"] = dice.one_in(2) ? Json::array({"greedy"}) : Json::array({"greedy", "random"});
  const std::uint32_t format = dice.below(4);
  if (format == 0) organise.update({{"format", "swiss"}, {"rounds", 2}});
  if (format == 1) organise.update({{"format", "knockout"}, {"games", 1 + dice.below(2)}});
  if (dice.one_in(3)) organise["hold"] = true;
  return organise;
}

Json any_request_about(const std::string& tournament, Dice& dice) {
  constexpr std::array commands{"enter", "enter", "enter",    "enter",  "enter",
                                "enter", "start", "withdraw", "cancel", "standings"};
  Json request{{"cmd", dice.any_of(commands)}, {"tournament", tournament}};
  if (request.at("cmd") == "standings") request["follow"] = true;
  if (request.at("cmd") == "enter" && dice.one_in(2)) request["late"] = true;
  return request;
}

Json any_invite(Dice& dice) {
  // On the terms of a seek but for its clock, so that they share ratings.
  return {{"cmd", "invite"},
          {"name", dice.any_of(client_names)},
          {"game", "monsters"},
          {"rated", dice.one_in(2)},
          {"options", {{"reserve", 1}, {"total_seconds", 5}}}};
}

Json any_privacy_request(Dice& dice) {
  constexpr std::array commands{"hide", "unhide", "block", "unblock", "unblock"};
  Json request{{"cmd", dice.any_of(commands)}};
  if (text_at(request, "cmd").ends_with("block")) request["name"] = dice.any_of(client_names);
  return request;
}

Json any_move(const Json& state, Dice& dice) {
  Json move{{"cmd", "place"}, {"session", state.at("session")}, {"turn", state.at("turn")}};
  if (text_at(state, "game") == "scrabble") {
    const std::uint32_t choice = dice.below(8);
    move["cmd"] = choice == 0 ? "pass" : choice == 1 ? "exchange" : "play";
    if (choice == 1) move["tiles"] = text_at(state, "rack").substr(0, 2);
    if (choice > 1) move["bot"] = "greedy";
  } else if (state.contains("view")) {
    const Json& moves = state.at("moves");
    move.update({{"cmd", "move"}, {"move", dice.any_of(moves)}});
  }
  return move;
}

bool came_from_seek(const Json& record) {
  // No `create` or `invite` above asks for this kind of clock, but a rematch copies it.
  return !record.contains("rematch_of") && record.contains("clock") &&
         record.at("clock").contains("move_seconds");
}

}  // namespace gridhall::simulation
