#include "engine/names.hpp"
#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/friends/friend_commands.hpp"

namespace gridhall::commands {
namespace {

/// A game that the call's player proposes.
struct Proposal {
  const GameType& type;
  Json options;
  /// Each as it would be once taken, but for the inviter's own.
  std::vector<SeatRecord> seats;
  Seat own = 0;
  enum class Rated { no, if_allowed, yes } rated = Rated::no;
  std::string rematch_of;
};

/// What the store has about one of its players.
struct Party {
  std::optional<PlayerRow> row;
  Privacy privacy;
  Invitations::Listed listed;
};
using Parties = std::map<PlayerId, Party>;

Party read_party(Store& store, Directory::Reader list, PlayerId player) {
  if (player == 0) return {};
  return {store.player_with_id(player), store.privacy(player), list(store, player).sessions};
}

/// As for a seek, except that the game may be private, and may have no clock.
Json invitation_options(const GameType& type, Json options, const Json& usual_clock, bool rated) {
  check_fields(options, all_options(type), "option");
  const bool is_private = options.value("private", false);
  options.erase("private");
  options = contest_options(type, std::move(options), usual_clock, !rated);
  if (is_private) options["private"] = true;
  return options;
}

/// Empty for a game that is not to be rated.
std::string pool_for(const Call& call, const Proposal& proposal, const SessionRecord& record,
                     const Json& options) {
  if (proposal.rated == Proposal::Rated::no) return "";
  if (call.rooms.arranger.can_be_rated(record, proposal.type, options))
    return pool_of(proposal.type, options, static_cast<int>(record.seats.size()));
  if (proposal.rated == Proposal::Rated::if_allowed) return "";
  for (Seat seat = 0; seat < std::ssize(record.seats); ++seat) {
    const SeatRecord& holder = record.seats[seat];
    if (holder.registered || !holder.bot.empty()) continue;
    throw Refusal(error::forbidden,
                  fmt::format("a rated game needs registered players, and {} a guest",
                              seat == proposal.own ? "you are" : holder.name + " is"));
  }
  throw Refusal(error::forbidden,
                "a rated game needs no hints, a clock of at least a second or 0.25 s a move, and "
                "any built-in bot at its usual strength");
}

/// Opens the other people's seats, and returns whom each is kept for. Nothing that an inviter sees
/// tells whether they are blocked, or whether an invitee is connected.
std::vector<PlayerId> keep_seats(const Call& call, const Proposal& proposal, Parties& parties,
                                 std::vector<SeatRecord>& seats) {
  Rooms& rooms = call.rooms;
  std::vector<PlayerId> invitees(seats.size());
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    const PlayerId player = seats[seat].player;
    if (seat == proposal.own || player == 0) continue;
    const Party& party = parties.at(player);
    const Privacy privacy = rooms.players.up_to_date(player, party.privacy);
    rooms.settings.sent_invitations.check(
        std::ssize(rooms.invitations.sent(call.player(), parties[call.player()].listed)) + 1);
    rooms.settings.received_invitations.check(
        std::ssize(rooms.invitations.received(player, party.listed, privacy)) + 1);
    if (!privacy.blocked.contains(call.player())) invitees[seat] = player;
    seats[seat] = {.name = seats[seat].name};
  }
  return invitees;
}

void propose(Call& call, const Proposal& proposal, Parties& parties) {
  Rooms& rooms = call.rooms;
  const CheckedOptions checked(proposal.type, proposal.options);
  const Seed seed = rooms.secrets.seed();
  std::unique_ptr<Game> game =
      proposal.type.create(checked.game, static_cast<int>(proposal.seats.size()), seed);
  SessionRecord record = record_for(proposal.type, *game, checked, proposal.seats, seed);
  for (SeatRecord& seat : record.seats) {
    const std::optional<PlayerRow>& row = parties[seat.player].row;
    if (row) seat = SeatRecord::for_player(rooms.players.up_to_date(*row));
  }
  record.seats[proposal.own] = SeatRecord::for_player(call.connection.presence.player);

  Json options = game->options().parsed();
  options.update(record.clock.options());
  const std::string pool = pool_for(call, proposal, record, options);
  if (checked.session.contains("private")) options["private"] = true;
  record.invitation = std::make_shared<Invitation>(
      Invitation{keep_seats(call, proposal, parties, record.seats),
                 rooms.host.now() + rooms.settings.invitation.value, std::move(options), pool});
  rooms.sessions.check_room_for(record, call.player());
  Json reply = ensure_player(call);

  record.creator = call.player();
  record.descend_from({.rematch_of = proposal.rematch_of});
  record.seats[proposal.own] = SeatRecord::for_player(call.connection.presence.player);
  // Even for a public game, so that a node of an earlier release lets no stranger in.
  record.code = rooms.secrets.code(10);
  if (record.is_private()) reply["code"] = record.code;
  const Session& session = rooms.sessions.create(std::move(record), std::move(game));
  call.session_id = session.record.id;
  welcome_to(call, session, reply);
  rooms.invitations.send(session.record);
}

Proposal invitation_proposal(const Call& call) {
  const Json& fields = call.fields();
  const GameType& type = fields.contains("game")
                             ? call.rooms.catalogue.game(text_at(fields, "game"))
                             : call.rooms.catalogue.usual_game();
  const bool rated = fields.value("rated", false);
  const std::string first = fields.value("first", "random");
  if (rated && first != "random")
    throw Refusal(error::forbidden, R"(in a rated game, chance decides who is "first")");
  const bool is_first =
      first == "random" ? Random(call.rooms.secrets.seed()).below(2) == 0 : first == "me";
  return {.type = type,
          .options = invitation_options(type, fields.value("options", Json::object()),
                                        {{"total_seconds", 25 * 60}}, rated),
          .seats = std::vector<SeatRecord>(2),
          .own = is_first ? 0 : 1,
          .rated = rated ? Proposal::Rated::yes : Proposal::Rated::no};
}

Proposal rematch_proposal(const Call& call, const Session& source) {
  using enum Proposal::Rated;
  const SessionRecord& record = source.record;
  if (record.turn == 0) {
    throw Refusal(error::forbidden,
                  fmt::format("session {} never started, so it can have no rematch", record.id));
  }
  const GameType& type = call.rooms.catalogue.game(record.game);
  const auto rated = optional_at<bool>(call.fields(), "rated");
  Proposal proposal{
      .type = type,
      .options = invitation_options(type, options_of(source).parsed(), Json::object(), false),
      .rated = rated ? (*rated ? yes : no) : (record.pool.empty() ? no : if_allowed),
      .rematch_of = record.id};
  // Whoever was first goes last.
  for (std::size_t seat = 1; seat <= record.seats.size(); ++seat) {
    const SeatRecord& before = record.seats[seat % record.seats.size()];
    if (before.player == call.player()) proposal.own = static_cast<Seat>(seat - 1);
    proposal.seats.push_back(
        before.bot.empty()
            ? SeatRecord{.player = before.player, .name = before.name}
            : SeatRecord::for_bot(checked_bot(call.rooms.settings, type, before.bot)));
  }
  return proposal;
}

void offer_rematch(Call& call, const Session& source) {
  // The command has made its offer the latest session, and may be typed again.
  if (!source.ended() && !source.record.rematch_of().empty() && source.record.invitation &&
      source.record.seat_of(call.player()))
    return point_to_rematch(call, source);
  check_may_have_rematch(call, source);
  const Proposal proposal = rematch_proposal(call, source);
  call.rooms.invitations.count_request(call.connection);
  call.read(
      [players = players_seated_in(source.record),
       list = call.rooms.directory.reader()](Store& store) {
        Parties parties;
        for (const PlayerId player : players) parties[player] = read_party(store, list, player);
        return parties;
      },
      [&call, proposal, record = source.record](Parties& parties) {
        unless_rematch_is_open(call, record, [&call, proposal, all = std::move(parties)]() mutable {
          propose(call, proposal, all);
        });
      });
}

}  // namespace

void invite(Call& call) {
  Proposal proposal = invitation_proposal(call);
  const std::string& name = text_at(call.fields(), "name");
  if (const std::string word = ascii_lower(name); word.starts_with("bot:")) {
    proposal.seats[1 - proposal.own] =
        SeatRecord::for_bot(checked_bot(call.rooms.settings, proposal.type, word));
    Parties nobody;
    return propose(call, proposal, nobody);
  }
  const Roster::Entry guest = guest_named(call).value_or(Roster::Entry());
  call.rooms.invitations.count_request(call.connection);
  call.read(
      [inviter = call.player(), guest = guest.id, folded_name = fold_name(name),
       list = call.rooms.directory.reader()](Store& store) {
        const PlayerId owner = store.name_owner(folded_name);
        const PlayerId invitee = owner != 0 ? owner : guest;
        return std::pair(invitee, Parties{{inviter, {.listed = list(store, inviter).sessions}},
                                          {invitee, read_party(store, list, invitee)}});
      },
      [&call, proposal, guest](std::pair<PlayerId, Parties>& found) {
        if (found.first == 0 || found.first == call.player()) throw no_such_player(call);
        Proposal seated = proposal;
        seated.seats[1 - seated.own] = {.player = found.first, .name = guest.name};
        propose(call, seated, found.second);
      });
}

void rematch(Call& call) {
  const std::string id = call.fields().value("from", call.connection.presence.current);
  if (id.empty())
    throw Refusal(error::no_session, "you have played in no session; name one, or use invite");
  call.look_at(ascii_lower(id), [&call](const Session& source) { offer_rematch(call, source); });
}

}  // namespace gridhall::commands
