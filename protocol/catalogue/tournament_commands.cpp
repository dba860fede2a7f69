#include "protocol/catalogue/tournament_commands.hpp"

#include "protocol/catalogue/contest_commands.hpp"

namespace gridhall {
namespace {

Field tournament_field() {
  return {"tournament", FieldType::text, "which tournament (your latest)", false, 1, 64};
}

Field pairing_field(bool required) {
  return {"pairing", FieldType::text_or_number,
          required ? "which game: its number in pairings, its session, or a player's name"
                   : "which game: its number, its session, or a player's name (all)",
          required};
}

Field hill_field() {
  return {"king_of_the_hill",
          FieldType::integer,
          "how many of a Swiss's last rounds pair first with second, and so on",
          false,
          0,
          1000};
}

Command act(std::string_view name, std::string_view about, std::string_view example,
            std::vector<Field> fields, std::vector<std::string_view> positional) {
  return {.name = name,
          .changes = true,
          .about = about,
          .example = example,
          .fields = joined(std::move(fields), {tournament_field()}),
          .positional = std::move(positional)};
}

}  // namespace

std::vector<Command> tournament_commands(Wording& words) {
  using enum FieldType;
  return {
      {.name = "organise",
       .changes = true,
       .adds_holdings = true,
       .about = "Open a tournament, which only you control, unless you share it.",
       .example = words("organise {} swiss", words.game),
       .fields =
           {contest_game_field(),
            {.name = "format",
             .about = "round_robin, gauntlet, swiss or knockout (round_robin)",
             .choices = {"round_robin", "gauntlet", "swiss", "knockout"}},
            {"name", text, "its title"},
            contest_options_field(),
            table_field(),
            {"rounds", integer,
             "a Swiss's rounds (by its size), or else how often to go through (1)", false, 1, 1000},
            {"bots", text_list, "built-in bots to enter", false, 0, 4096},
            {"size", integer, "start once this many have entered (wait for start)", false, 2, 4096},
            {"paired", flag, "play each deal once from each seat, unrated (false)"},
            {"closed", flag, "entering needs the code in the reply (false)"},
            {"hold", flag, "each round, and the end, waits for a director (false)"},
            hill_field(),
            {"games", integer, "a knockout's matches are the best of so many (1)", false, 1, 99},
            {"seeding", text,
             "a knockout's: rating, entry, or a tournament that has ended (rating)", false, 1, 64},
            {"top", integer, "enter so many of that tournament's best", false, 2, 4096},
            dry_run_field()},
       .positional = {"game", "format"}},
      {.name = "enter",
       .changes = true,
       .about = "Enter a tournament. Its games then come to you.",
       .example = "enter t7d2mc",
       .fields = {tournament_field(),
                  {"code", text, "the code of a closed tournament"},
                  {"bot", text, "organiser or director: enter this built-in bot instead"},
                  {"name", text, "with bot: what to call it"},
                  {"late", flag, "if it has started, ask a director for a place"},
                  dry_run_field()},
       .positional = {"tournament", "code"}},
      {.name = "start",
       .changes = true,
       .about = "Start your tournament, or the round that it holds.",
       .example = "start",
       .fields = {tournament_field(),
                  {"self_timed", text_list,
                   "entrants who are charged the used_ms that they send, and play unrated", false,
                   0, 4096},
                  {"round", integer, "refuse unless this is the round that is held", false, 1}},
       .positional = {"tournament"}},
      {.name = "withdraw",
       .changes = true,
       .about = "Leave a tournament, forfeiting the games that are left.",
       .example = "withdraw",
       .fields = {tournament_field(),
                  {"name", text, "organiser or director: withdraw this entrant instead"}},
       .positional = {"tournament"}},
      {.name = "cancel",
       .changes = true,
       .about = "End your tournament now.",
       .example = "cancel",
       .fields = {tournament_field()},
       .positional = {"tournament"}},
      {.name = "standings",
       .about = "Show a tournament's table, and with follow, its events.",
       .example = "standings t7d2mc follow",
       .fields = {tournament_field(), {"follow", flag, "start or stop getting its events"}},
       .positional = {"tournament"}},
      {.name = "pairings",
       .about = "List a tournament's games and results.",
       .example = "pairings",
       .fields = {tournament_field(),
                  {"round", integer, "only this round's", false, 1},
                  offset_field()},
       .positional = {"tournament"}},
      {.name = "log",
       .about = "List what a tournament's directors have done.",
       .example = "log",
       .fields = {tournament_field(), limit_field("how many (100)"), after_field()},
       .positional = {"tournament"}},
      {.name = "tournaments",
       .about = "List the tournaments, newest first.",
       .example = "tournaments",
       .fields = {limit_field("how many (20)"), after_field()}},
  };
}

std::vector<Command> director_commands() {
  using enum FieldType;
  return {
      act("admit", "Director: let a latecomer in, or bring an entrant back.", "admit Dana",
          {{"entrant", text, "their name"}, {"bot", text, "a built-in bot to add instead"}},
          {"entrant"}),
      act("hold", "Director: have each round, and the end, wait for you.", "hold",
          {{"off", flag, "let them go on by themselves again"}}, {}),
      act("swap", "Director: swap two entrants' places in the next round.", "swap Ann Bob",
          {{"entrant", text, "one of them", true}, {"with", text, "the other", true}},
          {"entrant", "with"}),
      act("bye", "Director: have an entrant sit the next round out.", "bye Ann 0.5",
          {{"entrant", text, "who", true},
           {"points", number, "what it is worth (1 in a Swiss, and otherwise 0)", false, 0, 1},
           {"off", flag, "take it back"}},
          {"entrant", "points"}),
      act("plan", "Director: change how many rounds a Swiss has.", "plan 5 king_of_the_hill=1",
          {{"rounds", integer, "how many in all", false, 1, 1000}, hill_field()}, {"rounds"}),
      act("pause", "Director: stop one game and its clocks, or everything.", "pause Ann",
          {pairing_field(false)}, {"pairing"}),
      act("resume", "Director: end a pause.", "resume Ann", {pairing_field(false)}, {"pairing"}),
      act("add_time", "Director: add to a clock, which leaves the game unrated.",
          "add_time Ann 120",
          {pairing_field(true),
           {"seconds", integer, "how much", true, 1, 86'400},
           {"entrant", text, "whose (the player named, or else everyone's)"}},
          {"pairing", "seconds"}),
      act("score", "Director: enter or correct a game's result.", "score Ann 410 385",
          {pairing_field(true),
           {"scores", integer_list, "in seat order, but a player who is named comes first", false,
            2, 8},
           {"forfeit", text, "who loses whatever the scores"},
           {"void", flag, "nobody gets a point"}},
          {"pairing", "scores"}),
      act("replay", "Director: have a game played again, unrated.", "replay Ann",
          {pairing_field(true)}, {"pairing"}),
      act("announce", "Director: tell everyone in the tournament something.",
          "announce Round 2 is at eight",
          {{.name = "text",
            .about = "up to 500 characters",
            .required = true,
            .min = 1,
            .max = 2000,
            .takes_words = true}},
          {"text"}),
      act("share", "Organiser: make someone else a director too.", "share Bob",
          {{"with", text, "an entrant, or a registered player", true}, {"off", flag, "end that"}},
          {"with"}),
      act("finish", "Director: end the tournament with the results so far.", "finish", {}, {}),
  };
}

std::vector<MessageShape> tournament_shapes() {
  std::vector<MessageShape> shapes{
      {"tournament",
       "tournament:string name:string game:string format:string status:string table:integer "
       "paired:boolean closed:boolean entrants:integer round:integer hold:boolean paused:boolean "
       "reason?:string"},
      {"standing",
       "rank:integer name:string points:number spread:number +tally byes:integer forfeits:integer "
       "bot:boolean withdrawn:boolean absent:boolean drafted?:boolean entrant:integer "
       "online?:boolean"},
      {"pairing",
       "round:integer names:[string] session?:string scores?:[integer] points?:[number] "
       "forfeited?:[boolean] entrants:[integer] number:integer status:string match?:integer "
       "worth?:number entered?:boolean replays?:integer"},
      {"match",
       "round:integer match:integer names:[string] entrants:[integer] seeds:[integer] "
       "points:[number] winner?:integer"},
      {"act",
       "number:integer at_ms:integer by:string act:string message:string text?:string name?:string "
       "names?:[string] round?:integer rounds?:integer king_of_the_hill?:integer hold?:boolean "
       "off?:boolean expected?:boolean worth?:number added_ms?:integer pairing?:pairing "
       "before?:pairing"},
      {"reply.organise", "tournament:string code?:string token?:string dry_run?:boolean"},
      {"reply.enter",
       "tournament:string name:string token?:string applied?:boolean dry_run?:boolean"},
      {"reply.start", "tournament:string +act"},
      {"reply.withdraw", "tournament:string name:string"},
      {"reply.cancel", "tournament:string"},
      {"reply.standings",
       "+tournament rounds:integer options:object standings:[standing] you?:integer acts:integer "
       "directors:[string] awaiting?:string next_round?:integer applicants?:[string] "
       "king_of_the_hill?:integer games?:integer bracket?:[match] director?:boolean "
       "organiser?:boolean code?:string"},
      {"reply.pairings", "tournament:string pairings:[pairing] next?:integer"},
      {"reply.log", "tournament:string log:[act] next?:integer"},
      {"reply.tournaments", "tournaments:[tournament] next?:integer"},
      {"event.entered", "tournament:string name:string"},
      {"event.applied", "tournament:string name:string"},
      {"event.withdrew", "tournament:string name:string by?:string"},
      {"event.held", "tournament:string awaiting:string round:integer"},
      {"event.round", "tournament:string round:integer rounds:integer"},
      {"event.result", "tournament:string +pairing"},
      {"event.directed", "tournament:string +act"},
      {"event.tournament_ended", "+reply.standings"},
  };
  for (const std::string_view name :
       {"reply.admit", "reply.hold", "reply.swap", "reply.bye", "reply.plan", "reply.pause",
        "reply.resume", "reply.add_time", "reply.score", "reply.replay", "reply.announce",
        "reply.share", "reply.finish"})
    shapes.push_back({name, "tournament:string +act"});
  return shapes;
}

}  // namespace gridhall
