#include <arpa/inet.h>

#include <charconv>

#include "engine/names.hpp"
#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/commands.hpp"

namespace gridhall::commands {
namespace {

/// The player whose id this is, or else the one connected player of this name, or else 0.
PlayerId player_at_hand(Rooms& rooms, const std::string& given) {
  PlayerId id = 0;
  std::from_chars(given.data(), given.data() + given.size(), id, 16);
  if (account_of(id) == ascii_lower(given)) return id;
  const std::string folded_name = fold_name(given);
  std::set<std::string> namesakes;
  for (const auto& [player, attendee] : rooms.players.attendees()) {
    if (attendee.folded_name == folded_name) namesakes.insert(account_of(id = player));
  }
  if (namesakes.size() <= 1) return namesakes.empty() ? 0 : id;
  throw Refusal(error::bad_request,
                fmt::format("{} guests are called {}; give one's id from admin_list, such as {}",
                            namesakes.size(), excerpt(given), *namesakes.begin()));
}

/// Runs `then` with the player that the call names.
void with_named_player(Call& call, std::function<void(PlayerRow)> then) {
  const std::string& given = text_at(call.fields(), "player");
  call.read(
      [id = player_at_hand(call.rooms, given), folded_name = fold_name(given)](Store& store) {
        return store.player_with_id(id != 0 ? id : store.name_owner(folded_name));
      },
      [&call, given, then = std::move(then)](std::optional<PlayerRow>& player) {
        if (!player) {
          throw Refusal(
              error::bad_request,
              fmt::format("no registered or connected player is called {}", excerpt(given)));
        }
        then(call.rooms.players.up_to_date(*player));
      });
}

void reply_and_log(Call& call, const PlayerRow& player, const Json& more = Json::object()) {
  Json reply{{"player", account_of(player.id)}, {"name", player.name}};
  reply.update(more);
  call.reply(reply);
  call.rooms.host.report(fmt::format("{} {} ({}), by an operator at {}",
                                     call.envelope.request.command, player.name,
                                     account_of(player.id), call.connection.address));
}

/// The keys that a ban of this address, however it is spelt, may have: an IPv4 address also has
/// its IPv6 form, which release 41ad1c9 stores.
std::vector<std::string> subjects_of_address(std::string given) {
  if (const std::string label = address_subject(""); given.starts_with(label))
    given.erase(0, label.size());
  if (given.find(':') == std::string::npos) given.insert(0, "::ffff:");
  in6_addr address{};
  if (!is_printable(given) || inet_pton(AF_INET6, given.c_str(), &address) != 1) return {};
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  const std::string spelt = inet_ntop(AF_INET6, &address, buffer.data(), INET6_ADDRSTRLEN);
  if (!IN6_IS_ADDR_V4MAPPED(&address)) return {address_subject(spelt)};
  return {address_subject(spelt), address_subject(spelt.substr(spelt.rfind(':') + 1))};
}

void expel(Rooms& rooms, PlayerId player) {
  rooms.notices.tell_all({{"kind", "expelled"}, {"player", player}, {"rated", false}});
}

/// For a player who is kept from moving, and so may lose on time.
void excuse(Rooms& rooms, PlayerId player) {
  rooms.notices.tell_all({{"kind", "excused"}, {"player", player}});
}

}  // namespace

void subscribe_to_sanctions(Rooms& rooms) {
  rooms.notices.subscribe("expelled", [&rooms](const Json& notice) {
    rooms.tournaments.expel(notice.at("player"));
    rooms.referee.expel(notice.at("player"));
  });
  rooms.notices.subscribe(
      "excused", [&rooms](const Json& notice) { rooms.referee.excuse(notice.at("player")); });
}

void end_session(Call& call) {
  Rooms& rooms = call.rooms;
  const std::string id = call.envelope.session.value();
  const auto accept = [&call, id] {
    call.reply(Json{{"ended", id}});
    call.rooms.host.report(
        fmt::format("admin_end {}, by an operator at {}", id, call.connection.address));
  };
  if (const Tournament* tournament = rooms.tournaments.find(id);
      tournament != nullptr && tournament->status != Status::ended) {
    accept();
    return rooms.tournaments.cancel(id, an_operator);
  }
  call.open(id, [accept, id](Session& session) {
    if (session.ended()) throw Refusal(error::game_over, fmt::format("session {} has ended", id));
    session.record.to_move ? session.cancel() : session.close("cancelled");
    accept();
  });
}

void remove_player(Call& call) {
  with_named_player(call, [&call](PlayerRow player) {
    Rooms& rooms = call.rooms;
    reply_and_log(call, player);
    rooms.players.sign_out(player, "An operator has removed this player.");
    expel(rooms, player.id);
    if (player.registered) rooms.journal.batch().unrated.push_back(player.folded_name);
    // What is left is a guest that nobody can be, and is pruned like any other.
    player.registered = false;
    player.token_hash = sha256_hex(rooms.secrets.token());
    rename(player, rooms.players.guest_name());
    rooms.players.save_name(player);
    rooms.players.save_token(player);
  });
}

void ban_player(Call& call) {
  const std::string reason = call.fields().value("reason", "");
  if (!is_printable(reason))
    throw Refusal(error::bad_request, R"(the "reason" must be printable text)");
  with_named_player(call, [&call, reason](const PlayerRow& player) {
    Rooms& rooms = call.rooms;
    std::set<std::string> subjects{player_subject(player.id)};
    if (call.fields().value("addresses", false)) {
      Attendees everyone = rooms.players.attendees();
      for (const std::string& address : everyone[player.id].addresses)
        subjects.insert(address_subject(address));
      const auto is_banned = [&](const std::string& address) {
        return subjects.contains(address_subject(address));
      };
      for (const auto& [id, attendee] : everyone) {
        if (attendee.registered && std::ranges::any_of(attendee.addresses, is_banned))
          excuse(rooms, id);
      }
    }
    const Json ban{{"name", player.name},
                   {"reason", reason},
                   {"since_ms", rooms.host.now().time_since_epoch().count()}};
    for (const std::string& subject : subjects) rooms.gate.set_ban(subject, to_line(ban));
    reply_and_log(call, player, {{"banned", subjects}});
    rooms.players.sign_out(player, "An operator has banned this player.");
    expel(rooms, player.id);
  });
}

void lift_bans(Call& call) {
  const std::string& given = text_at(call.fields(), "subject");
  std::vector<std::string> lifted = call.rooms.gate.subjects_called(given);
  for (const std::string& subject : subjects_of_address(given)) {
    if (call.rooms.gate.bans().contains(subject) && std::ranges::count(lifted, subject) == 0)
      lifted.push_back(subject);
  }
  if (lifted.empty()) {
    throw Refusal(error::bad_request,
                  fmt::format("{} is not banned; admin_list bans shows who is", excerpt(given)));
  }
  for (const std::string& subject : lifted) {
    call.rooms.gate.set_ban(subject, "");
    call.rooms.host.report(
        fmt::format("admin_unban {}, by an operator at {}", subject, call.connection.address));
  }
  call.reply(Json{{"lifted", lifted}});
}

void reset_token(Call& call) {
  with_named_player(call, [&call](PlayerRow player) {
    const std::string token = call.rooms.secrets.token();
    reply_and_log(call, player, {{"player_token", token}});
    call.rooms.players.sign_out(player, "An operator has replaced your token.");
    excuse(call.rooms, player.id);
    player.token_hash = sha256_hex(token);
    call.rooms.players.save_token(player);
  });
}

}  // namespace gridhall::commands
