#include "protocol/command/errors.hpp"
#include "server/core/commands/tournaments/tournament_access.hpp"

// A director's commands about the tournament and its rounds.
namespace gridhall::commands {
namespace {

void stop_sharing(Call& call, const Tournament& tournament, const std::string& name) {
  const auto director = std::ranges::find(tournament.directors, fold_name(name),
                                          [](const auto& each) { return fold_name(each.second); });
  if (director == tournament.directors.end()) acts::forbid("control is not shared with " + name);
  const PlayerId player = director->first;
  if (call.player() != tournament.organiser && call.player() != player)
    acts::forbid("only the organiser can take control from another director");
  carry_out(call, tournament, [player](Tournament& open) { return acts::unshare(open, player); });
}

/// `registered` has that name, or is 0.
void share_with(Call& call, const std::string& name, PlayerId registered) {
  const Tournament& tournament = unfinished_tournament(call);
  const Entrant* entrant = tournament.entrant_named(name);
  const PlayerId player = registered != 0 || entrant == nullptr ? registered : entrant->seat.player;
  if (player == 0) {
    throw Refusal(
        error::not_seated,
        fmt::format("{} is neither a registered player nor a person who has entered", name));
  }
  carry_out(call, tournament, [&](Tournament& open) {
    return acts::share(open, player, entrant != nullptr ? entrant->seat.name : name);
  });
}

}  // namespace

void start(Call& call) {
  const Tournament& tournament = directed_tournament(call, "start it");
  const auto round = optional_at<int>(call.fields(), "round");
  if (tournament.status == Status::playing)
    return carry_out(call, tournament,
                     [round](Tournament& open) { return acts::start_round(open, round); });
  if (round) acts::check_under_way(tournament);
  std::set<std::string> self_timed;
  for (const std::string& name : call.fields().value("self_timed", std::vector<std::string>())) {
    check_name(name);
    self_timed.insert(fold_name(name));
  }
  carry_out(call, tournament, [&](Tournament& open) { return acts::start(open, self_timed); });
}

void finish(Call& call) { carry_out(call, directed_tournament(call, "finish it"), acts::finish); }

void cancel(Call& call) {
  const Tournament& tournament = directed_tournament(call, "cancel it");
  accept_change(call, tournament);
  call.rooms.tournaments.cancel(tournament.id, call.connection.presence.player.name);
}

void hold_rounds(Call& call) {
  const Tournament& tournament = directed_tournament(call, "hold its rounds");
  check_log_has_room(call, tournament);
  const bool on = !call.fields().value("off", false);
  carry_out(call, tournament, [on](Tournament& open) { return acts::hold(open, on); });
}

void plan_rounds(Call& call) {
  const Tournament& tournament = directed_tournament(call, "plan its rounds");
  check_log_has_room(call, tournament);
  const auto entrants = std::max<std::int64_t>(std::ssize(tournament.entrants), tournament.size);
  Tournament planned{.id = tournament.id, .plan = tournament.plan};
  contest::Plan& plan = planned.plan;
  if (!call.fields().contains("rounds") && !call.fields().contains("king_of_the_hill"))
    throw Refusal(error::bad_request, R"(give "rounds", "king_of_the_hill" or both)");
  plan.hill_rounds = call.fields().value("king_of_the_hill", plan.hill_rounds);
  plan.rounds = call.fields().value("rounds", plan.rounds_for(static_cast<int>(entrants)));
  if (plan.format == contest::Format::swiss)
    call.rooms.tournaments.check_fits(planned, tournament.organiser, entrants);
  carry_out(call, tournament,
            [&](Tournament& open) { return acts::plan(open, plan.rounds, plan.hill_rounds); });
}

void swap_entrants(Call& call) {
  const Tournament& tournament = directed_tournament(call, "swap players");
  check_log_has_room(call, tournament);
  const int one = tournament.number_of(named_entrant(call, tournament, "entrant"));
  const int other = tournament.number_of(named_entrant(call, tournament, "with"));
  carry_out(call, tournament,
            [=](Tournament& open) { return acts::swap_places(open, one, other); });
}

void give_bye(Call& call) {
  const Tournament& tournament = directed_tournament(call, "give a bye");
  check_log_has_room(call, tournament);
  const int entrant = tournament.number_of(named_entrant(call, tournament, "entrant"));
  carry_out(call, tournament, [&](Tournament& open) {
    return call.fields().value("off", false)
               ? acts::take_back_bye(open, entrant)
               : acts::give_bye(open, entrant, optional_at<double>(call.fields(), "points"));
  });
}

void announce(Call& call) {
  const Tournament& tournament = directed_tournament(call, "make an announcement");
  check_log_has_room(call, tournament);
  carry_out(call, tournament,
            [&](Tournament& /*open*/) { return acts::announce(text_at(call.fields(), "text")); });
}

void share_control(Call& call) {
  const Tournament& tournament = directed_tournament(call, "share control");
  const std::string& name = text_at(call.fields(), "with");
  check_name(name);
  if (call.fields().value("off", false)) return stop_sharing(call, tournament, name);
  if (call.player() != tournament.organiser) acts::forbid("only the organiser can share control");
  check_log_has_room(call, tournament);
  const std::string folded_name = fold_name(name);
  call.read([folded_name](Store& store) { return store.name_owner(folded_name); },
            [&call, name, folded_name](PlayerId stored_owner) {
              share_with(call, name, call.rooms.players.name_owner_now(folded_name, stored_owner));
            });
}

}  // namespace gridhall::commands
