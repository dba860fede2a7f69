#include "engine/names.hpp"
#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/requests/sign_in.hpp"

namespace gridhall::commands {
namespace {

/// A guest keeps its seats under a new name. Anyone else becomes a new guest.
void take_name(Call& call, const std::string& name) {
  PlayerRow player = call.connection.presence.player;
  if (player.registered && player.folded_name == fold_name(name)) return;
  if (player.id == 0 || player.registered) {
    call.rooms.players.become_new_guest(call.connection, name);
    call.rooms.connections.edit(call.connection).current.clear();
  } else {
    rename(player, name);
    call.rooms.players.save_name(player, call.connection.id);
  }
}

void admit_and_reply(Call& call, const Json& reply) {
  call.rooms.connections.edit(call.connection).admitted = true;
  call.reply(reply);
}

void greet_by_token(Call& call, const std::string& token) {
  call.read(token_lookup(call.rooms, token),
            [&call](TokenLookup& lookup) { admit_and_reply(call, sign_in(call, lookup)); });
}

Json identity_of(const Presence& presence) {
  return {{"name", presence.player.name},
          {"registered", presence.player.registered},
          {"token", presence.token}};
}

void greet_as_is(Call& call, const Directory::Listed& listed = {}) {
  Json reply = identity_of(call.connection.presence);
  reply["sessions"] = sessions_of(call.rooms, call.player());
  reply["ended"] = Json::array();
  reply["tournaments"] = tournaments_of(call.rooms, call.player(), listed);
  admit_and_reply(call, reply);
}

void greet_by_name(Call& call, const std::string& name) {
  const PlayerId before = call.player();
  const auto greet = [&call, name, before](const Directory::Listed& listed) {
    if_name_is_free(call, name, [&call, name, before, listed] {
      take_name(call, name);
      call.player() == before ? greet_as_is(call, listed) : greet_as_is(call);
    });
  };
  if (before == 0) return greet({});
  call.read(
      [list = call.rooms.directory.reader(), before](Store& store) { return list(store, before); },
      greet);
}

}  // namespace

void if_name_is_free(Call& call, const std::string& name, std::function<void()> then) {
  check_name(name);
  const std::string folded_name = fold_name(name);
  if (folded_name.starts_with("bot:") || folded_name == "(open)") {
    throw Refusal(error::name_taken, "names that start with bot:, and (open), are the server's");
  }
  const auto look_up = [folded_name](Store& store) { return store.name_owner(folded_name); };
  auto go_on = [&call, name, folded_name, then = std::move(then)](PlayerId stored_owner) {
    const PlayerId owner = call.rooms.players.name_owner_now(folded_name, stored_owner);
    if (owner != 0 && owner != call.player()) {
      throw Refusal(
          error::name_taken,
          fmt::format("{} is a registered name; if it is yours, send hello with your token", name));
    }
    then();
  };
  if (call.envelope.request.command != "register") return call.read(look_up, std::move(go_on));
  call.read_claiming("name:" + folded_name, look_up, std::move(go_on));
}

void hello(Call& call) {
  const auto name = optional_at<std::string>(call.fields(), "name");
  const auto token = optional_at<std::string>(call.fields(), "token");
  if (name && token) throw Refusal(error::bad_request, R"(give "name" or "token", not both)");
  if (token) return greet_by_token(call, *token);
  if (name) return greet_by_name(call, *name);
  if (call.player() != 0) return greet_by_token(call, call.connection.presence.token);
  call.rooms.players.become_new_guest(call.connection, "");
  greet_as_is(call);
}

void register_name(Call& call) {
  const std::string name = text_at(call.fields(), "name");
  if_name_is_free(call, name, [&call, name] {
    const Presence& presence = call.connection.presence;
    if (presence.player.registered && presence.player.folded_name != fold_name(name)) {
      throw Refusal(error::forbidden,
                    fmt::format("you are already registered as {}", presence.player.name));
    }
    take_name(call, name);
    PlayerRow player = presence.player;
    player.registered = true;
    call.rooms.players.save_name(player, call.connection.id);
    call.rooms.players.evict_guests_named(player.folded_name);
    call.reply(identity_of(presence));
  });
}

void new_token(Call& call) {
  Rooms& rooms = call.rooms;
  if (call.player() == 0)
    throw Refusal(error::forbidden, "you have no token yet; send hello first");
  PlayerRow player = call.connection.presence.player;
  rooms.players.sign_out(player, "Your token was replaced on another connection.",
                         call.connection.id);
  const std::string token = rooms.secrets.token();
  player.token_hash = sha256_hex(token);
  rooms.players.switch_player(call.connection, player, token, call.connection.presence.hidden);
  rooms.players.save_token(player);
  call.reply(identity_of(call.connection.presence));
}

}  // namespace gridhall::commands
