#include "protocol/catalogue/session_commands.hpp"

#include "protocol/catalogue/arena_commands.hpp"
#include "protocol/catalogue/contest_commands.hpp"
#include "protocol/catalogue/friend_commands.hpp"
#include "protocol/catalogue/operator_commands.hpp"
#include "protocol/catalogue/tournament_commands.hpp"

namespace gridhall {
namespace {

using enum FieldType;

constexpr std::int64_t seconds_in_a_week = std::int64_t{7} * 24 * 3600;

Field code_field() { return {"code", text, "the code of a private session"}; }

Field since_field(std::string_view about) {
  return {.name = "since", .type = integer, .about = about, .max = largest_exact_integer};
}

std::vector<Command> player_commands() {
  return {
      {.name = "hello",
       .changes = true,
       .about = "Choose a name, or come back as the player that a token belongs to.",
       .example = "hello Ann",
       .fields = {{"name", text, "a guest's display name"},
                  {"token", text, "from an earlier reply"},
                  {"access_key", text, "needed on a closed server"}},
       .positional = {"name"}},
      {.name = "register",
       .changes = true,
       .about = "Claim a name for good. Keep the token in the reply: it is your only password.",
       .example = "register Ann",
       .fields = {{"name", text, "the name to claim", true}},
       .positional = {"name"}},
      {.name = "new_token",
       .changes = true,
       .about = "Replace your token, and sign out your other connections.",
       .example = "new_token"},
  };
}

std::vector<Command> seat_commands(Wording& words) {
  const bool drop_in = !words.drop_in.empty();
  return {
      {.name = "create",
       .changes = true,
       .adds_holdings = true,
       .about = "Start a session. Typed, options are written name=value.",
       .example = words("create {} me bot:{}", words.game, words.bot),
       .fields = {{"game", text, "which game; not needed with from"},
                  {"seats", text_list,
                   words("me, open or bot:NAME, in turn order (me bot:{})", words.bot), false, 1,
                   8},
                  {"options", object, "the game's options; see help GAME"},
                  {"seed", text_or_number, "repeats the draws: a whole number or a revealed seed"},
                  {"from", text, "an ended session to try again"},
                  {"turn", integer, "with from: the turn to start at (1)", false, 1},
                  {"rematch", text, "an ended session of yours, whose players get one new session",
                   false, 1, 64},
                  code_field()},
       .positional = {"game", "seats"}},
      {.name = "join",
       .kind = CommandKind::session,
       .changes = true,
       .adds_holdings = true,
       .about = words("Take an open seat{}{}.", drop_in ? ", or a place on " : "", words.drop_in),
       .example = "join k3f9qa",
       .fields = {code_field(), {"dry_run", flag, "only check it"}},
       .positional = {"session", "code"}},
      {.name = "watch",
       .kind = CommandKind::session,
       .about = "Follow a session's events.",
       .example = "watch k3f9qa",
       .fields = {since_field("also send the past events with a seq over this"), code_field()},
       .positional = {"session", "code"}},
      {.name = "leave",
       .kind = CommandKind::session,
       .changes = true,
       .about = words("Stop watching, or give up a seat that is waiting{}{}.",
                      drop_in ? " or on " : "", words.drop_in),
       .example = "leave",
       .positional = {"session"}},
      {.name = "resign",
       .kind = CommandKind::session,
       .changes = true,
       .about = "Give up the game, whoever's turn it is.",
       .example = "resign",
       .fields = {{.name = "reason",
                   .about = "for whoever runs a program: the fault by which it forfeits",
                   .choices = {"timeout", "waiting", "memory", "processes", "disk", "output",
                               "crash", "illegal"}}},
       .positional = {"session"}},
      {.name = "pass",
       .kind = CommandKind::move,
       .changes = true,
       .about = "End your turn without a move.",
       .example = "pass"},
  };
}

std::vector<Command> reading_commands(Wording& words) {
  return {
      {.name = "state",
       .kind = CommandKind::session,
       .about = "Show the game as you may see it.",
       .example = "state",
       .fields = joined(words.view_fields, {code_field()}),
       .positional = {"session"}},
      {.name = "list",
       .about = "List the public sessions, newest first.",
       .example = words("list {} status=waiting", words.game),
       .fields = {{"game", text, "only this game"},
                  {.name = "status",
                   .about = "only those waiting, playing or ended",
                   .choices = {"waiting", "playing", "ended"}},
                  {"limit", integer, "how many (50)", false, 1, 500},
                  {"after", integer, "the previous page's next", false, 0, largest_exact_integer}},
       .positional = {"game", "status"}},
      {.name = "history",
       .kind = CommandKind::session,
       .about = "List a session's events so far, moves included.",
       .example = "history",
       .fields = {since_field("only events with a seq over this; the previous page's next"),
                  code_field()},
       .positional = {"session"}},
      {.name = "export",
       .kind = CommandKind::session,
       .about =
           words("Give a session's whole record. {} and the seed are in it once the game ends.",
                 words.secrets.empty() ? "Secrets" : words.secrets),
       .example = words("export {}", words.record_formats.back()),
       .fields = {{.name = "format",
                   .about = words("{} (json)", words.formats_explained),
                   .choices = words.record_formats},
                  code_field()},
       .positional = {"format", "session"}},
  };
}

std::vector<Command> connection_commands() {
  return {
      {.name = "help",
       .about = "Explain a command or a game, or list them all.",
       .example = "help create",
       .fields = {{"topic", text, "a command or a game"}},
       .positional = {"topic"}},
      {.name = "ping", .about = "Check that the server answers.", .example = "ping"},
      {.name = "quit", .about = "Close the connection. Your seats are kept.", .example = "quit"},
  };
}

}  // namespace

std::vector<Command> session_commands(Wording& words) {
  std::vector<Command> all;
  for (const auto& group :
       {seat_commands(words), reading_commands(words), player_commands(), friend_commands(words),
        contest_commands(words), tournament_commands(words), director_commands(),
        arena_commands(words), connection_commands(), operator_commands()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

std::vector<Field> session_options() {
  return {
      {"private", flag, "unlisted, and entered only with its code (false)"},
      {"move_seconds", number, "time for each move (0, no clock)", false, 0, seconds_in_a_week},
      {"total_seconds", number, "time for all of a player's moves (0, no clock)", false, 0,
       seconds_in_a_week},
      {"increment_seconds", number, "added to total_seconds after each move (0)", false, 0, 3600},
      {"overtime_minutes", integer,
       "allowed past total_seconds, at 10 points for each started minute (0)", false, 0, 60},
  };
}

std::vector<Field> envelope_fields(const Command& command) {
  std::vector<Field> fields{{"id", text_or_number, "echoed in the reply"}};
  if (command.kind != CommandKind::general) {
    const bool answers = command.name == "accept" || command.name == "decline";
    fields.push_back({"session", text, answers ? "which invitation" : "which session (your latest)",
                      false, 1, 64});
  }
  if (command.changes || command.kind == CommandKind::move) {
    fields.push_back({"key", text, "an unguessable string that makes a retry safe", false, 1, 256});
  }
  if (command.kind == CommandKind::move) {
    fields.push_back({"turn", integer, "the turn that this move answers"});
  }
  if (command.kind == CommandKind::move || command.name == "resign")
    fields.push_back({"used_ms", integer, "a self-timed entrant's time for this turn (0)"});
  return fields;
}

}  // namespace gridhall
