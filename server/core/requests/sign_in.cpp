#include "server/core/requests/sign_in.hpp"

#include "engine/text.hpp"

namespace gridhall {
namespace {

constexpr int ended_sessions_listed = 100;

struct Seating {
  std::string session;
  bool to_move = false;
};
/// Oldest seat first.
using Seatings = std::map<std::pair<Time, std::int64_t>, Seating>;

void add_seating(Seatings& seatings, const SessionRecord& record, PlayerId player, PlayerId mover) {
  if (const auto seat = record.seat_of(player))
    seatings[{record.seats[*seat].taken, record.serial}] = {record.id, mover == player};
}

/// Gives the player's connections the news of their sessions on other nodes, and returns those.
Seatings follow_elsewhere(Rooms& rooms, PlayerId player, const std::vector<SessionRecord>& listed) {
  Seatings seatings;
  for (const SessionRecord& record : listed) {
    if (rooms.loader.is_held(record.id) || !record.seat_of(player)) continue;
    if (const auto mover = rooms.directory.follow(player, record))
      add_seating(seatings, record, player, *mover);
  }
  return seatings;
}

/// Adds to a lookup what has happened since the store was read.
void bring_up_to_date(Rooms& rooms, TokenLookup& lookup) {
  if (!lookup.player) return;
  const PlayerRow& player = lookup.player.emplace(rooms.players.up_to_date(*lookup.player));
  for (const Session* session : rooms.sessions.unsaved()) {
    if (session->ended() && session->record.seat_of(player.id))
      lookup.ended_sessions.insert(lookup.ended_sessions.begin(), session->record.id);
  }
  lookup.privacy = rooms.players.up_to_date(player.id, std::move(lookup.privacy));
  lookup.name_owner = rooms.players.name_owner_now(player.folded_name, lookup.name_owner);
  if (player.token_hash != sha256_hex(lookup.token)) lookup.player.reset();
}

}  // namespace

std::function<TokenLookup(Store&)> token_lookup(const Rooms& rooms, std::string token) {
  return [token = std::move(token), list = rooms.directory.reader()](Store& store) -> TokenLookup {
    const std::optional<PlayerRow> player = store.player(sha256_hex(token));
    if (!player) return {token};
    TokenLookup lookup{token, player, store.name_owner(player->folded_name)};
    lookup.listed = list(store, player->id);
    lookup.privacy = store.privacy(player->id);
    // Last, so that a session which ends meanwhile is not missing from both lists.
    lookup.ended_sessions = store.ended_sessions(player->id, ended_sessions_listed);
    return lookup;
  };
}

Json sign_in(Call& call, TokenLookup& lookup) {
  Rooms& rooms = call.rooms;
  Players& players = rooms.players;
  bring_up_to_date(rooms, lookup);
  if (!lookup.player) rooms.gate.refuse_token(call.connection.address);
  PlayerRow& player = *lookup.player;
  rooms.gate.check_not_banned(player_subject(player.id));

  const bool loses_name = lookup.name_owner != 0 && !player.registered;
  if (loses_name) rename(player, players.guest_name());
  Seatings seatings = follow_elsewhere(rooms, player.id, lookup.listed.sessions);
  players.switch_player(call.connection, player, lookup.token, lookup.privacy.hidden);
  if (rooms.journal.writable())
    loses_name ? players.save_name(player, call.connection.id) : players.save(player);
  for (const std::string& id : rooms.sessions.of(player.id).sessions) {
    const SessionRecord& record = rooms.sessions.find(id)->record;
    add_seating(seatings, record, player.id, record.mover());
  }

  Presence& presence = rooms.connections.edit(call.connection);
  presence.current = lookup.ended_sessions.empty() ? "" : lookup.ended_sessions.front();
  Json unfinished = Json::array();
  std::vector<std::string> to_move;
  for (const auto& [age, seating] : seatings) {
    unfinished.push_back(presence.current = seating.session);
    if (seating.to_move) to_move.push_back(seating.session);
  }
  presence.prompts_owed.assign(std::move(to_move));
  Json reply{{"name", player.name},
             {"registered", player.registered},
             {"token", lookup.token},
             {"sessions", std::move(unfinished)},
             {"ended", lookup.ended_sessions},
             {"tournaments", tournaments_of(rooms, player.id, lookup.listed)}};
  const auto invited =
      rooms.invitations.received(player.id, lookup.listed.sessions, lookup.privacy);
  if (!invited.empty()) reply["invitations"] = Invitations::shown(invited);
  return reply;
}

std::vector<std::string> sessions_of(Rooms& rooms, PlayerId player, std::size_t enough) {
  std::vector<std::string> ids;
  for (const std::string& id : rooms.sessions.of(player).sessions) {
    if (ids.size() == enough) return ids;
    if (rooms.sessions.find(id)->record.seat_of(player)) ids.push_back(id);
  }
  std::ranges::move(rooms.directory.followed_by(player), std::back_inserter(ids));
  return ids;
}

std::vector<std::string> tournaments_of(const Rooms& rooms, PlayerId player,
                                        const Directory::Listed& listed) {
  std::vector<std::string> ids;
  for (const auto& [id, tournament] : rooms.tournaments.all()) {
    if (tournament.awaits(player)) ids.push_back(id);
  }
  for (const std::string& id : listed.tournaments) {
    if (rooms.tournaments.find(id) == nullptr) ids.push_back(id);
  }
  return ids;
}

}  // namespace gridhall
