#include "engine/names.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/friends/friend_commands.hpp"

namespace gridhall::commands {

void list_online(Call& call) {
  const int limit = call.fields().value("limit", 50);
  std::vector<Roster::Entry> page =
      call.rooms.players.roster().after(fold_name(call.fields().value("after", "")), limit + 1);
  const bool has_more = std::ssize(page) > limit;
  if (has_more) page.pop_back();
  Items players;
  for (const Roster::Entry& entry : page)
    players.add(Members().add("name", entry.name).add("registered", entry.registered));
  Members reply;
  reply.add("players", players);
  if (has_more) reply.add("next", page.back().name);
  call.reply(reply);
}

std::optional<Roster::Entry> guest_named(const Call& call) {
  const std::string& name = text_at(call.fields(), "name");
  check_name(name);
  const std::string folded_name = fold_name(name);
  std::vector<Roster::Entry> found = call.rooms.players.roster().called(folded_name, 3);
  if (std::ranges::any_of(found, &Roster::Entry::registered)) found.clear();
  std::erase_if(found, [&](const Roster::Entry& entry) { return entry.id == call.player(); });
  if (found.empty() && call.connection.presence.player.folded_name == folded_name)
    throw Refusal(error::bad_request, fmt::format("{} is your own name", name));
  if (found.size() > 1) {
    throw Refusal(
        error::no_player,
        fmt::format("several guests are called {}; one can take another name with hello", name));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Refusal no_such_player(const Call& call) {
  return {error::no_player,
          fmt::format("{} is not a registered player, or a guest whom online lists",
                      text_at(call.fields(), "name"))};
}

}  // namespace gridhall::commands
