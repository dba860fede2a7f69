#include "server/core/players.hpp"

#include "engine/names.hpp"
#include "engine/text.hpp"
#include "server/core/cluster/notices.hpp"
#include "server/core/deadlines.hpp"

namespace gridhall {

void make_current(Hall& hall, PlayerId player, const std::string& session) {
  for (const ConnectionId id : hall.connections.of(player))
    hall.connections.edit(hall.connections[id]).current = session;
}

void become_new_guest(Call& call, const std::string& name) {
  Hall& hall = call.hall;
  hall.new_players.spend(call.connection.address, hall.time.now());
  const std::string token = hall.secrets.token();
  PlayerRow player{
      .id = hall.secrets.id(), .token_hash = sha256_hex(token), .seen = hall.host.now()};
  rename(player, name.empty() ? guest_name(hall) : name);
  switch_player(hall, call.connection, player, token);
  save_player(hall, player);
}

void sign_out(Hall& hall, const PlayerRow& player, std::string_view why, ConnectionId except) {
  sign_out_here(hall, player, why, except);
  notify(hall, {{"kind", "signed_out"},
                {"player", player.id},
                {"token_hash", player.token_hash},
                {"why", why}});
}

void sign_out_here(Hall& hall, const PlayerRow& player, std::string_view why, ConnectionId except) {
  for (const ConnectionId id : Connections::Group(hall.connections.of(player.id))) {
    Connection& connection = hall.connections[id];
    // By the time that a notice comes, a connection may have signed in with the new token.
    if (id == except || connection.presence.player.token_hash != player.token_hash) continue;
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

void save_name(Hall& hall, const PlayerRow& player) {
  save_player(hall, player);
  hall.journal.batch().cluster.renamed.insert(player.id);
  note_attendance(hall, player.id);
  notify(hall, {{"kind", "renamed"},
                {"player", player.id},
                {"name", player.name},
                {"registered", player.registered}});
}

void save_token(Hall& hall, const PlayerRow& player) {
  save_player(hall, player);
  hall.journal.batch().cluster.given_new_token.insert(player.id);
}

void evict_guests_named(Hall& hall, const std::string& folded_name) {
  for (auto& [id, connection] : hall.connections) {
    const PlayerRow& player = connection.presence.player;
    if (player.registered || player.folded_name != folded_name) continue;
    PlayerRow guest = player;
    rename(guest, guest_name(hall));
    save_name(hall, guest);
  }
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
  note_attendance(hall, before);
  note_attendance(hall, player.id);
  if (hall.connections.of(before).empty()) check_attendance(hall, before);
  if (hall.connections.of(player.id).size() == 1) check_attendance(hall, player.id);
}

}  // namespace gridhall
