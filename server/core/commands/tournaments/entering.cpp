#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/tournaments/tournament_access.hpp"

namespace gridhall::commands {
namespace {

void check_no_namesake(const Tournament& tournament, const std::string& name) {
  if (tournament.entrant_named(name) == nullptr) return;
  throw Refusal(error::name_taken, fmt::format("another entrant is called {}", name));
}

void check_may_enter(const Call& call, const Tournament& tournament) {
  const auto code = optional_at<std::string>(call.fields(), "code");
  if (!tournament.code.empty() && !tournament.is_directed_by(call.player()) &&
      !same_secret(ascii_lower(code.value_or("")), tournament.code)) {
    throw Refusal(error::forbidden,
                  fmt::format("tournament {} is closed, and {}", tournament.id,
                              code ? "that is not its code" : "needs its \"code\""));
  }
  if (tournament.entrant_of(call.player()) == nullptr)
    check_no_namesake(tournament, call.connection.presence.player.name);
}

void check_room_for_entrant(const Call& call, const Tournament& tournament) {
  call.rooms.tournaments.check_fits(tournament, tournament.organiser,
                                    std::ssize(tournament.entrants) + 1);
}

/// Returns whether the call was only to be checked, and so has its reply.
bool ends_as_dry_run(Call& call, const Tournament& tournament, const std::string& name) {
  if (!call.fields().value("dry_run", false)) return false;
  call.reply(Json{{"dry_run", true}, {"tournament", tournament.id}, {"name", name}});
  return true;
}

void enter_bot(Call& call) {
  const Tournament& tournament = directed_tournament(call, "enter a built-in bot");
  if (tournament.status != Status::waiting) {
    acts::forbid(fmt::format("tournament {} has already started; admit bot=NAME adds a bot late",
                             tournament.id));
  }
  check_room_for_entrant(call, tournament);
  Entrant entrant = bot_entrant(call.rooms, tournament, text_at(call.fields(), "bot"));
  if (const auto name = optional_at<std::string>(call.fields(), "name")) {
    check_no_namesake(tournament, *name);
    entrant.seat.name = *name;
    entrant.folded_name = fold_name(*name);
  }
  if (ends_as_dry_run(call, tournament, entrant.seat.name)) return;
  accept_change(call, tournament, {{"name", entrant.seat.name}});
  call.rooms.tournaments.enter(tournament.id, std::move(entrant));
}

/// Takes a place that a director has kept, or else asks for one.
void enter_late(Call& call, const Tournament& tournament) {
  const Entrant* former = tournament.entrant_of(call.player());
  const std::string name =
      former != nullptr ? former->seat.name : call.connection.presence.player.name;
  const bool is_expected =
      former == nullptr && std::ranges::count(tournament.expected, fold_name(name)) != 0;
  if (!is_expected && !call.fields().value("late", false)) {
    acts::forbid(fmt::format(
        "tournament {} has already started; to ask its director for a place, add late (or --late)",
        tournament.id));
  }
  check_may_enter(call, tournament);
  if (former == nullptr) {
    check_room_for_entrant(call, tournament);
    acts::check_takes_latecomers(tournament);
  }
  if (ends_as_dry_run(call, tournament, name)) return;

  Json reply = ensure_player(call);
  const Entrant entrant = former != nullptr
                              ? *former
                              : Entrant{SeatRecord::for_player(call.connection.presence.player)};
  reply["name"] = entrant.seat.name;
  if (!is_expected) {
    reply["applied"] = true;
    accept_change(call, tournament, std::move(reply));
    return call.rooms.tournaments.apply(tournament.id, entrant);
  }
  const auto take_place = [&entrant](Tournament& open) {
    acts::Act act = acts::admit(open, entrant);
    act.deed = "takes the place that was kept for them";
    return act;
  };
  call.rooms.steward.carry_out(tournament.id, name, take_place, [&](const Json& /*entry*/) {
    accept_change(call, tournament, reply);
  });
}

void enter_player(Call& call) {
  const Tournament& tournament = unfinished_tournament(call);
  if (const Entrant* already = tournament.entrant_of(call.player());
      already != nullptr && !already->withdrawn) {
    if (ends_as_dry_run(call, tournament, already->seat.name)) return;
    call.rooms.tournaments.confirm(tournament.id, *already);
    return accept_change(call, tournament, {{"name", already->seat.name}});
  }
  if (tournament.status != Status::waiting) return enter_late(call, tournament);
  check_room_for_entrant(call, tournament);
  check_may_enter(call, tournament);
  if (ends_as_dry_run(call, tournament, call.connection.presence.player.name)) return;
  Json reply = ensure_player(call);
  Entrant entrant{SeatRecord::for_player(call.connection.presence.player)};
  reply["name"] = entrant.seat.name;
  accept_change(call, tournament, std::move(reply));
  call.rooms.tournaments.enter(tournament.id, std::move(entrant));
}

}  // namespace

void enter(Call& call) {
  const auto name = optional_at<std::string>(call.fields(), "name");
  if (call.fields().contains("bot"))
    return name ? if_name_is_free(call, *name, [&call] { enter_bot(call); }) : enter_bot(call);
  if (name) throw Refusal(error::bad_request, R"("name" is for a "bot"; hello changes your own)");
  enter_player(call);
}

void admit_entrant(Call& call) {
  const Tournament& tournament = directed_tournament(call, "admit someone");
  check_log_has_room(call, tournament);
  const auto name = optional_at<std::string>(call.fields(), "entrant");
  const auto bot = optional_at<std::string>(call.fields(), "bot");
  if (name.has_value() == bot.has_value())
    throw Refusal(error::bad_request, R"(give either an "entrant" or a built-in "bot")");
  if (name) check_name(*name);
  if (bot || tournament.entrant_named(*name) == nullptr) check_room_for_entrant(call, tournament);
  carry_out(call, tournament, [&](Tournament& open) {
    return bot ? acts::admit(open, bot_entrant(call.rooms, open, *bot))
               : acts::admit_by_name(open, *name);
  });
}

void withdraw(Call& call) {
  const Tournament& tournament = unfinished_tournament(call);
  const auto name = optional_at<std::string>(call.fields(), "name");
  if (name) check_name(*name);
  const auto is_own = [&](const Entrant& each) {
    return each.seat.held() && each.seat.player == call.player();
  };
  const auto is_meant = [&, wanted = fold_name(name.value_or(""))](const Entrant& each) {
    return name ? each.folded_name == wanted : is_own(each);
  };
  const auto applicant = std::ranges::find_if(tournament.applicants, is_meant);
  const auto entrant = std::ranges::find_if(tournament.entrants, is_meant);
  const bool is_in = entrant != tournament.entrants.end() && !entrant->withdrawn;
  if (!is_in && applicant == tournament.applicants.end()) {
    throw Refusal(error::not_seated, fmt::format("{} not in tournament {}",
                                                 name ? *name + " is" : "you are", tournament.id));
  }
  const Entrant& leaver = is_in ? *entrant : *applicant;
  const bool own = is_own(leaver);
  if (!own) check_is_director(call, tournament, "withdraw someone else");

  accept_change(call, tournament, {{"name", leaver.seat.name}});
  const std::string by = own ? leaver.seat.name : call.connection.presence.player.name;
  if (!is_in) return call.rooms.tournaments.drop_application(tournament.id, leaver, by);
  call.rooms.tournaments.withdraw(tournament.id, leaver, by);
  if (tournament.status == Status::playing)
    call.rooms.game_orders.stop(tournament, leaver.seat, own);
}

}  // namespace gridhall::commands
