#include "engine/names.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/friends/friend_commands.hpp"

namespace gridhall::commands {
namespace {

void set_hidden(Call& call, bool hidden) {
  Json reply = ensure_player(call);
  call.rooms.players.set_hidden(call.player(), hidden);
  reply["hidden"] = hidden;
  call.reply(reply);
}

void with_privacy(Call& call, std::function<void(const Privacy&)> then) {
  call.read([player = call.player()](Store& store) { return store.privacy(player); },
            [&call, then = std::move(then)](Privacy& stored) {
              then(call.rooms.players.up_to_date(call.player(), std::move(stored)));
            });
}

/// What `block` reads.
struct BlockLookup {
  std::optional<PlayerRow> registered;
  Privacy privacy;
  Invitations::Listed listed;
};

/// A guest who has sent an invitation can be blocked though hidden or gone, and comes before any
/// namesake.
std::map<PlayerId, std::string> players_to_block(const Call& call, const BlockLookup& lookup) {
  if (lookup.registered && lookup.registered->id != call.player())
    return {{lookup.registered->id, lookup.registered->name}};
  const std::string folded_name = fold_name(text_at(call.fields(), "name"));
  std::map<PlayerId, std::string> senders;
  for (const SessionRecord* record :
       call.rooms.invitations.received(call.player(), lookup.listed, lookup.privacy)) {
    const std::string& name = record->seats.at(record->seat_of(record->creator).value()).name;
    if (fold_name(name) == folded_name) senders[record->creator] = name;
  }
  if (!senders.empty()) return senders;
  if (const std::optional<Roster::Entry> guest = guest_named(call))
    return {{guest->id, guest->name}};
  throw no_such_player(call);
}

}  // namespace

void hide(Call& call) { set_hidden(call, true); }

void unhide(Call& call) { set_hidden(call, false); }

void block(Call& call) {
  check_name(text_at(call.fields(), "name"));
  call.read(
      [player = call.player(), folded_name = fold_name(text_at(call.fields(), "name")),
       list = call.rooms.directory.reader()](Store& store) {
        return BlockLookup{store.player_with_id(store.name_owner(folded_name)),
                           store.privacy(player), list(store, player).sessions};
      },
      [&call](BlockLookup& lookup) {
        Rooms& rooms = call.rooms;
        lookup.privacy = rooms.players.up_to_date(call.player(), std::move(lookup.privacy));
        const std::map<PlayerId, std::string> unwanted = players_to_block(call, lookup);
        lookup.privacy.blocked.insert(unwanted.begin(), unwanted.end());
        rooms.settings.blocks.check(std::ssize(lookup.privacy.blocked), Limit::never);
        Json reply = ensure_player(call);
        for (const auto& [id, name] : unwanted)
          rooms.journal.batch().blocks[{call.player(), id}] = name;
        reply["name"] = unwanted.begin()->second;
        call.reply(reply);
      });
}

void unblock(Call& call) {
  const std::string& given = text_at(call.fields(), "name");
  check_name(given);
  const auto lift = [&call, given](const std::map<PlayerId, std::string>& namesakes) {
    if (namesakes.empty()) {
      throw Refusal(error::no_player,
                    fmt::format("you have not blocked {}; privacy shows whom you have", given));
    }
    for (const auto& [id, name] : namesakes)
      call.rooms.journal.batch().blocks[{call.player(), id}] = "";
    call.reply(Json{{"name", namesakes.begin()->second}});
  };
  with_privacy(call, [&call, given, lift](const Privacy& privacy) {
    // Hundreds of long names are too slow to fold on the core's thread.
    const auto find = [all = privacy.blocked, folded_name = fold_name(given)] {
      std::map<PlayerId, std::string> found = all;
      std::erase_if(found, [&](const auto& one) { return fold_name(one.second) != folded_name; });
      return found;
    };
    call.compute(call.lane(), find, lift);
  });
}

void show_privacy(Call& call) {
  with_privacy(call, [&call](const Privacy& privacy) {
    std::set<std::string> names;
    for (const auto& [id, name] : privacy.blocked) names.insert(name);
    call.reply(Json{{"hidden", privacy.hidden}, {"blocked", names}});
  });
}

}  // namespace gridhall::commands
