#include "server/core/commands/tournaments/tournament_access.hpp"

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/bots/thinking.hpp"

namespace gridhall::commands {

std::string tournament_id(const Call& call) {
  std::string id =
      ascii_lower(call.fields().value("tournament", call.connection.presence.tournament));
  if (id.empty())
    throw Refusal(error::no_tournament, "name the tournament; tournaments lists them");
  return id;
}

Refusal no_such_tournament(const std::string& id) {
  return {error::no_tournament,
          fmt::format("there is no tournament {}; tournaments lists them", excerpt(id))};
}

const Tournament& unfinished_tournament(const Call& call) {
  const std::string id = tournament_id(call);
  const Tournament* found = call.rooms.tournaments.find(id);
  if (found == nullptr || found->status == Status::ended) {
    throw Refusal(
        error::no_tournament,
        fmt::format(
            "there is no unfinished tournament {}; tournaments lists them{}", excerpt(id),
            call.envelope.request.command == "withdraw" ? ", and name= gives an entrant" : ""));
  }
  return *found;
}

const Tournament& directed_tournament(const Call& call, std::string_view deed) {
  const Tournament& tournament = unfinished_tournament(call);
  check_is_director(call, tournament, deed);
  return tournament;
}

void check_is_director(const Call& call, const Tournament& tournament, std::string_view deed) {
  if (tournament.is_directed_by(call.player())) return;
  throw Refusal(error::forbidden, fmt::format("only the organiser or a director can {}", deed));
}

const Entrant& named_entrant(const Call& call, const Tournament& tournament, const char* field) {
  const std::string& name = text_at(call.fields(), field);
  check_name(name);
  if (const Entrant* entrant = tournament.entrant_named(name)) return *entrant;
  throw Refusal(error::not_seated, fmt::format("{} is not in tournament {}", name, tournament.id));
}

Entrant bot_entrant(const Rooms& rooms, const Tournament& tournament, std::string_view name) {
  SeatRecord seat = SeatRecord::for_bot(
      checked_bot(rooms.settings, rooms.catalogue.game(tournament.terms.game), name));
  const std::string plain_name = seat.name;
  const auto has_its_name = [&](const Entrant& other) { return other.seat.name == seat.name; };
  const auto is_a_copy = [&](const Entrant& other) { return other.seat.bot == seat.bot; };
  for (auto copy = std::ranges::count_if(tournament.entrants, is_a_copy);
       std::ranges::any_of(tournament.entrants, has_its_name);)
    seat.name = fmt::format("{}#{}", plain_name, ++copy);
  return {seat};
}

void accept_change(Call& call, const Tournament& tournament, Json reply) {
  call.rooms.connections.edit(call.connection).tournament = tournament.id;
  reply["tournament"] = tournament.id;
  call.reply(reply);
}

void check_log_has_room(const Call& call, const Tournament& tournament) {
  call.rooms.settings.tournament_acts.check(tournament.acts + 1, Limit::never);
}

void carry_out(Call& call, const Tournament& tournament, const Steward::Deed& deed) {
  call.rooms.steward.carry_out(tournament.id, call.connection.presence.player.name, deed,
                               [&](const Json& entry) { accept_change(call, tournament, entry); });
}

void read_stored_tournament(Call& call, const std::string& id, bool claim,
                            std::function<void(Tournament&)> then) {
  if (!is_printable(id)) throw no_such_tournament(id);
  const auto read = [id](Store& store) { return store.contests().tournament(id); };
  auto parse = [&call, id, then = std::move(then)](std::optional<TournamentRow>& row) {
    if (!row) throw no_such_tournament(id);
    call.compute(
        call.lane(), [row = std::move(*row)] { return read_tournament(row); }, then);
  };
  claim ? call.read_claiming("tournament " + id, read, std::move(parse))
        : call.read(read, std::move(parse));
}

}  // namespace gridhall::commands
