#include "protocol/catalogue/friend_commands.hpp"

#include "engine/names.hpp"
#include "protocol/catalogue/contest_commands.hpp"

namespace gridhall {
namespace {

/// In bytes.
constexpr std::int64_t longest_name_field = 4 * longest_name;

Field player_name_field(std::string_view about) {
  return {"name", FieldType::text, about, true, 1, longest_name_field};
}

std::vector<Command> presence_commands() {
  return {
      {.name = "online",
       .about = "List who is connected, by name.",
       .example = "online",
       .fields = {limit_field("how many (50)"),
                  {"after", FieldType::text, "only names after this; the previous page's next",
                   false, 0, longest_name_field}},
       .positional = {"after"}},
      {.name = "hide",
       .changes = true,
       .about = "Keep your name out of online.",
       .example = "hide"},
      {.name = "unhide",
       .changes = true,
       .about = "Let online list you again.",
       .example = "unhide"},
      {.name = "block",
       .changes = true,
       .about = "Get no more invitations or rematch offers from a player, who is not told.",
       .example = "block Bob",
       .fields = {player_name_field("whom")},
       .positional = {"name"}},
      {.name = "unblock",
       .changes = true,
       .about = "Lift a block.",
       .example = "unblock Bob",
       .fields = {player_name_field("as privacy lists it")},
       .positional = {"name"}},
      {.name = "privacy",
       .about = "Show whether you are hidden, and whom you have blocked.",
       .example = "privacy"},
  };
}

std::vector<Command> invitation_commands(Wording& words) {
  using enum FieldType;
  return {
      {.name = "invite",
       .changes = true,
       .adds_holdings = true,
       .about = "Ask a player to a game. Typed, options are written name=value.",
       .example = words("invite Bob {} rated", words.game),
       .fields = {player_name_field("a registered player, a guest who is online, or bot:NAME"),
                  {"game", text, words("which game ({})", words.game)},
                  {"options", object, "the game's options, with 25 minutes each; see help GAME"},
                  {"rated", flag, "count it for ratings, which turns hints off (false)"},
                  {.name = "first",
                   .about = "who moves first: me, them or random (random)",
                   .choices = {"me", "them", "random"}}},
       .positional = {"name", "game"}},
      {.name = "invitations",
       .about = "List the open invitations to you and from you.",
       .example = "invitations"},
      {.name = "accept",
       .kind = CommandKind::session,
       .changes = true,
       .adds_holdings = true,
       .about = "Accept an invitation.",
       .example = "accept k3f9qa",
       .positional = {"session"}},
      {.name = "decline",
       .kind = CommandKind::session,
       .changes = true,
       .about = "Decline an invitation.",
       .example = "decline k3f9qa",
       .fields = {{.name = "reason",
                   .about = "busy, or what does not suit: game, clock, rated or options",
                   .choices = {"busy", "game", "clock", "rated", "options"}}},
       .positional = {"session", "reason"}},
      {.name = "uninvite",
       .kind = CommandKind::session,
       .changes = true,
       .about = "Withdraw your invitation.",
       .example = "uninvite",
       .positional = {"session"}},
      {.name = "rematch",
       .changes = true,
       .adds_holdings = true,
       .about = "Invite the players of an ended game to another, with the seats swapped.",
       .example = "rematch",
       .fields = {{"from", text, "the ended session (your latest)", false, 1, 64},
                  {"rated", flag, "count it for ratings (if that game counted)"}},
       .positional = {"from"}},
      {.name = "call_off",
       .kind = CommandKind::session,
       .changes = true,
       .about = "Offer or agree to end the game with no winner and no rating.",
       .example = "call_off",
       .positional = {"session"}},
      {.name = "play_on",
       .kind = CommandKind::session,
       .changes = true,
       .about = "Decline an offer to call the game off, or take yours back.",
       .example = "play_on",
       .positional = {"session"}},
  };
}

}  // namespace

std::vector<Command> friend_commands(Wording& words) {
  std::vector<Command> all = invitation_commands(words);
  for (Command& command : presence_commands()) all.push_back(std::move(command));
  return all;
}

std::vector<MessageShape> friend_shapes() {
  return {
      {"online_player", "name:string registered:boolean"},
      {"reply.online", "players:[online_player] next?:string"},
      {"reply.hide", "hidden:boolean token?:string"},
      {"reply.unhide", "+reply.hide"},
      {"reply.block", "name:string token?:string"},
      {"reply.unblock", "name:string"},
      {"reply.privacy", "hidden:boolean blocked:[string]"},

      {"invitation",
       "session:string game:string from:string registered:boolean to:[string] names:[string] "
       "options:object rated:boolean expires_ms:integer rematch_of?:string"},
      {"reply.invite", "+reply.create"},
      {"reply.rematch", "+reply.create"},
      {"reply.invitations", "received:[invitation] sent:[invitation]"},
      {"reply.accept", "+reply.join"},
      {"reply.decline", ""},
      {"reply.uninvite", ""},
      {"event.invited", "+invitation"},
      {"event.invitation_ended", "session:string reason:string"},
      {"event.declined", "+by_seat reason?:string"},

      {"reply.call_off", ""},
      {"reply.play_on", ""},
      {"event.call_off_offered", "+by_seat agrees:boolean"},
      {"event.call_off_ended", "+by_seat reason:string"},
  };
}

}  // namespace gridhall
