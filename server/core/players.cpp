#include "server/core/players.hpp"

#include "engine/names.hpp"
#include "engine/text.hpp"
#include "protocol/errors.hpp"
#include "server/core/admission.hpp"
#include "server/core/deadlines.hpp"

namespace gridhall {
namespace {

constexpr int ended_sessions_listed = 100;

/// The unfinished sessions in which a player sits, oldest seat first.
std::vector<const SessionRecord*> seated_in(Hall& hall, PlayerId player) {
  std::map<std::pair<Time, std::int64_t>, const SessionRecord*> by_age;
  for (const std::string& id : hall.sessions.of(player).sessions) {
    const SessionRecord& record = hall.sessions.find(id)->record;
    if (const auto seat = record.seat_of(player)) {
      by_age[{record.seats[*seat].taken, record.serial}] = &record;
    }
  }
  std::vector<const SessionRecord*> records;
  records.reserve(by_age.size());
  for (const auto& [age, record] : by_age) records.push_back(record);
  return records;
}

/// Adds to a lookup what has happened since the store was read.
void bring_up_to_date(Hall& hall, TokenLookup& lookup) {
  if (!lookup.player) return;
  for (const PlayerRow& newer : hall.journal.unstored().players) {
    if (newer.id == lookup.player->id) lookup.player = newer;
  }
  for (const Session* session : hall.sessions.unsaved()) {
    if (session->ended() && session->record.seat_of(lookup.player->id)) {
      lookup.ended_sessions.insert(lookup.ended_sessions.begin(), session->record.id);
    }
  }
  lookup.name_owner = name_owner_now(hall, lookup.player->folded_name, lookup.name_owner);
  if (lookup.player->token_hash != sha256_hex(lookup.token)) lookup.player.reset();
}

}  // namespace

TokenLookup look_up_token(Store& store, const std::string& token) {
  std::optional<PlayerRow> player = store.player(sha256_hex(token));
  if (!player) return {token};
  return {token, player, store.name_owner(player->folded_name),
          store.ended_sessions(player->id, ended_sessions_listed)};
}

Json sign_in(Call& call, TokenLookup& lookup) {
  Hall& hall = call.hall;
  bring_up_to_date(hall, lookup);
  if (!lookup.player) {
    // Only wrong tokens are limited, so that a guesser locks out nobody who shares the address.
    hall.wrong_tokens.spend(call.connection.address, hall.time.now());
    throw Refusal(error::bad_token, "no player has that token");
  }
  PlayerRow& player = *lookup.player;
  check_not_banned(hall, player_subject(player.id));
  if (lookup.name_owner != 0 && !player.registered) rename(player, guest_name(hall));
  switch_player(hall, call.connection, player, lookup.token);
  if (hall.journal.writable()) save_player(hall, player);

  Presence& presence = hall.connections.edit(call.connection);
  presence.current = lookup.ended_sessions.empty() ? "" : lookup.ended_sessions.front();
  Json unfinished = Json::array();
  for (const SessionRecord* record : seated_in(hall, player.id)) {
    unfinished.push_back(presence.current = record->id);
    if (record->mover() == player.id) presence.prompts_owed.insert(record->id);
  }
  return {{"name", player.name},
          {"registered", player.registered},
          {"token", lookup.token},
          {"sessions", std::move(unfinished)},
          {"ended", lookup.ended_sessions},
          {"tournaments", tournaments_of(hall, player.id)}};
}

std::vector<std::string> tournaments_of(Hall& hall, PlayerId player) {
  std::vector<std::string> ids;
  for (auto& [id, tournament] : hall.tournaments) {
    const Entrant* entrant = tournament.entrant_of(player);
    if (entrant != nullptr && !entrant->withdrawn && tournament.status != Status::ended)
      ids.push_back(id);
  }
  return ids;
}

void become_new_guest(Call& call, const std::string& name) {
  Hall& hall = call.hall;
  hall.new_players.spend(call.connection.address, hall.time.now());
  const std::string token = hall.secrets.token();
  PlayerRow player{.id = hall.secrets.player_id(), .token_hash = sha256_hex(token)};
  rename(player, name.empty() ? guest_name(hall) : name);
  switch_player(hall, call.connection, player, token);
  save_player(hall, player);
}

void sign_out(Hall& hall, PlayerId player, std::string_view why, ConnectionId except) {
  for (const ConnectionId id : Connections::Group(hall.connections.of(player))) {
    if (id == except) continue;
    Connection& connection = hall.connections[id];
    switch_player(hall, connection, {}, "");
    hall.connections.send_event(connection, Json{{"event", "signed_out"}, {"message", why}});
  }
}

void save_player(Hall& hall, PlayerRow player) {
  player.seen = hall.host.now();
  for (const ConnectionId id : hall.connections.of(player.id)) {
    hall.connections.edit(hall.connections[id]).player = player;
  }
  hall.journal.batch().players.push_back(std::move(player));
}

PlayerId name_owner_now(const Hall& hall, const std::string& folded_name, PlayerId stored_owner) {
  for (const PlayerRow& player : hall.journal.unstored().players) {
    if (player.registered && player.folded_name == folded_name) return player.id;
  }
  return stored_owner;
}

void rename(PlayerRow& player, const std::string& name) {
  player.name = name;
  player.folded_name = fold_name(name);
}

std::string guest_name(Hall& hall) { return "guest-" + hall.secrets.code(4); }

void switch_player(Hall& hall, Connection& connection, const PlayerRow& player,
                   const std::string& token) {
  const PlayerId before = connection.player();
  hall.connections.set_player(connection, player, token);
  if (before == player.id) return;
  if (hall.connections.of(before).empty()) check_attendance(hall, before);
  if (hall.connections.of(player.id).size() == 1) check_attendance(hall, player.id);
}

}  // namespace gridhall
