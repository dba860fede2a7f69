#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/contests/tournaments/acts.hpp"

namespace gridhall::acts {
namespace {

void check_games_are_over(const Tournament& tournament) {
  if (tournament.open.empty()) return;
  forbid(fmt::format("game {} has no result yet; wait for it, or enter one with score",
                     *tournament.open.begin() + 1));
}

}  // namespace

Act hold(Tournament& tournament, bool on) {
  if (tournament.hold == on) forbid(on ? "its rounds are already held" : "its rounds are not held");
  tournament.hold = on;
  tournament.steered = true;
  return {"hold",
          on ? "holds each round until a director starts it" : "lets each round start by itself",
          {{"hold", on}}};
}

Act start(Tournament& tournament, const std::set<std::string>& self_timed) {
  if (std::ssize(tournament.entrants) < tournament.terms.seats) {
    throw Refusal(error::not_started,
                  fmt::format("it needs {} entrants to fill a table, and has {}",
                              tournament.terms.seats, tournament.entrants.size()));
  }
  const auto is_listed = [&](const Entrant& each) { return self_timed.contains(each.folded_name); };
  if (std::ranges::count_if(tournament.entrants, is_listed) < std::ssize(self_timed))
    throw Refusal(error::not_seated, R"("self_timed" names someone who is not an entrant)");
  tournament.status = Status::playing;
  for (Entrant& entrant : tournament.entrants)
    entrant.seat.self_timed = entrant.seat.bot.empty() && is_listed(entrant);
  return {.name = "start", .deed = "starts the tournament", .has_own_event = true};
}

Act start_round(Tournament& tournament, std::optional<int> round) {
  if (!tournament.hold) forbid(fmt::format("tournament {} has already started", tournament.id));
  check_under_way(tournament);
  if (round && *round <= tournament.round)
    forbid(fmt::format("round {} has already started", *round));
  if (tournament.paused) forbid("the tournament is paused; resume it first");
  check_games_are_over(tournament);
  if (!tournament.has_next_round()) forbid("no round is left to start; finish ends the tournament");
  if (tournament.begun < tournament.first_after(tournament.round))
    forbid(fmt::format("round {} still has games to play", tournament.round));
  if (round && *round != tournament.round + 1)
    forbid(fmt::format("the next round is {}, not {}", tournament.round + 1, *round));
  ++tournament.round;
  return {.name = "start",
          .deed = fmt::format("starts round {}", tournament.round),
          .fields = {{"round", tournament.round}},
          .has_own_event = true};
}

Act finish(const Tournament& tournament) {
  check_under_way(tournament);
  check_games_are_over(tournament);
  if (!tournament.dropped.empty())
    throw Refusal(error::unavailable, "a game is still being stopped", Duration(100));
  return {.name = "finish",
          .deed = "ends the tournament, with the results so far",
          .has_own_event = true,
          .finishes = true};
}

Act announce(const std::string& text) {
  constexpr std::size_t most_characters = 500;
  if (!is_printable(text) || trim(text).empty() || code_points(text).size() > most_characters) {
    throw Refusal(error::bad_request,
                  fmt::format("an announcement is one line of 1 to {} printable characters",
                              most_characters));
  }
  return {
      .name = "announce", .deed = "announces: " + text, .fields = {{"text", text}}, .quotes = true};
}

Act share(Tournament& tournament, PlayerId player, const std::string& name) {
  constexpr std::size_t most_directors = 8;
  if (tournament.is_directed_by(player)) forbid(name + " is already a director");
  if (tournament.directors.size() == most_directors) {
    throw Refusal(error::limit_reached,
                  fmt::format("control can be shared with {} others at most", most_directors));
  }
  tournament.directors[player] = name;
  return {"share", fmt::format("makes {} a director", name), {{"name", name}}};
}

Act unshare(Tournament& tournament, PlayerId player) {
  const std::string name = tournament.directors.extract(player).mapped();
  return {
      "share", fmt::format("ends {}'s term as a director", name), {{"name", name}, {"off", true}}};
}

}  // namespace gridhall::acts
