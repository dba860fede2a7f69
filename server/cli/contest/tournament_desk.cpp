#include "server/cli/contest/tournament_desk.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "engine/text.hpp"
#include "protocol/text/text_form.hpp"
#include "server/cli/match/seat_report.hpp"
#include "server/cli/results/results_folder.hpp"
#include "server/cli/terminal/csv.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/client/interrupt.hpp"

namespace gridhall::cli {
namespace {

bool enter_was_pressed() {
  pollfd input{STDIN_FILENO, POLLIN};
  return isatty(STDIN_FILENO) != 0 && poll(&input, 1, 0) > 0;
}

Json seats_of(const Json& record, const Conducts& conducts) {
  Json seats = Json::array();
  for (const Json& player : record.at("players")) {
    const std::string& session = text_at(record, "session");
    const auto own = conducts.find(text_at(player, "name"));
    const bool is_known = own != conducts.end() && own->second->contains(session);
    Json seat{{"name", player.at("name")}};
    seat.update(seat_report(record, static_cast<Seat>(seats.size()),
                            is_known ? own->second->at(session) : client::Conduct()));
    seats.push_back(std::move(seat));
  }
  return seats;
}

/// A row for each seat, so that tables of any size have the same columns.
void add_rows(ResultsFolder& results, const Json& pairing, int number, const Json& seats) {
  for (std::size_t seat = 0; seat < pairing.at("names").size(); ++seat) {
    const Json& name = pairing.at("names").at(seat);
    Json cells{number, pairing.at("round"), pairing.value("session", ""), seat, name};
    for (const char* field : {"scores", "points", "forfeited"})
      cells.push_back(pairing.contains(field) ? pairing.at(field).at(seat) : Json());
    const auto played = std::find_if(seats.begin(), seats.end(),
                                     [&](const Json& each) { return each.at("name") == name; });
    // Whoever forfeited with no seat in the game had gone before it began.
    const Json unplayed{{"cause", cells.back() == true ? Json("absent") : Json()}};
    for (const char* field : {"cause", "fault", "cpu_ms", "memory_mb"})
      cells.push_back((played == seats.end() ? unplayed : *played).value(field, Json()));
    results.add_row(cells);
  }
}

}  // namespace

TournamentDesk::TournamentDesk(const Remote& remote, const Identity& identity,
                               const std::string& id, bool json, const Json& rehearsal)
    : remote_(remote), server_(remote.connect()), id_(ascii_lower(id)), json_(json) {
  identity.sign_in(remote, server_, "organiser", [&] {
    if (rehearsal.is_null()) return;
    // A player who is new can only enter or look. Anything else is refused, and changes nothing.
    rehearsal.at("cmd") == "enter" ? server_.rehearse(rehearsal) : void(server_.must(rehearsal));
  });
}

void TournamentDesk::organise(const Json& request) {
  const Json made = server_.change(request);
  id_ = made.at("tournament");
  code_ = made.value("code", "");
  print(
      {{"tournament", id_}, {"code", code_}},
      fmt::format("Tournament {} is open. A program enters with:\n  gridhall connect {} --name "
                  "NAME --enter {}{} -- COMMAND\n",
                  id_, remote_.address_for_others(), id_, code_.empty() ? "" : " --code " + code_));
}

void TournamentDesk::enter_bot(const Contender& bot) {
  Json request{{"cmd", "enter"}, {"tournament", id_}, {"bot", bot.built_in.value().text}};
  if (bot.has_label) request["name"] = bot.name;
  server_.change(std::move(request));
}

void TournamentDesk::enter_roster(const std::vector<std::string>& roster) {
  if (!json_ && !roster.empty()) {
    print_lines(
        fmt::format("These are entered already. Each plays with their own token, by:\n"
                    "  gridhall connect {} --token TOKEN -- COMMAND\nor at netcat by typing: hello "
                    "token=TOKEN\n\n",
                    remote_.address_for_others()));
  }
  for (const std::string& name : roster) {
    client::Client pupil = remote_.connect();
    const std::string token = remote_.sign_in_as_registered(pupil, name).at("token");
    pupil.change(entry());
    // Or it would count as connected for a moment longer.
    pupil.must({{"cmd", "quit"}});
    print({{"name", name}, {"token", token}}, fmt::format("  {}  {}\n", token, name));
  }
}

Json TournamentDesk::entry() const {
  Json request{{"cmd", "enter"}, {"tournament", id_}};
  if (!code_.empty()) request["code"] = code_;
  return request;
}

void TournamentDesk::order(const std::string& command, Json fields) {
  fields.update({{"cmd", command}, {"tournament", id_}});
  const Json reply = server_.change(std::move(fields));
  // At netcat, an event says this.
  print(reply, reply.contains("message")
                   ? text_at(reply, "message") + '\n'
                   : reply_text(&catalogue_.command(command), reply, catalogue_));
}

void TournamentDesk::list(const std::string& command, const char* cursor, Json fields) {
  fields.update({{"cmd", command}, {"tournament", id_}});
  for (Json next = 0; !next.is_null();) {
    fields[cursor] = next;
    Json page = server_.must(fields);
    next = page.value("next", Json());
    page.erase("next");
    print(page, reply_text(&catalogue_.command(command), page, catalogue_));
  }
}

void TournamentDesk::wait_for_entrants(std::int64_t count, std::optional<Duration> patience) {
  using std::chrono::steady_clock;
  const auto began = steady_clock::now();
  std::string last_said;
  while (!enter_was_pressed() && (!patience || steady_clock::now() < began + *patience)) {
    const Json lines = standings().at("standings");
    const auto online = std::count_if(lines.begin(), lines.end(),
                                      [](const Json& line) { return line.value("online", true); });
    const auto wanted = std::max<std::int64_t>(count, std::ssize(lines));
    if (online == wanted) return;
    const std::string status =
        fmt::format("{} of {} entrants are connected.{}\n", online, wanted,
                    isatty(STDIN_FILENO) != 0 ? " Enter starts without the rest." : "");
    if (!json_ && std::exchange(last_said, status) != status) print_lines(status);
    while (server_.next_event(client::longest_wait)) {
    }
  }
}

void TournamentDesk::follow() {
  for (bool ended = standings(true).at("status") == "ended"; !ended;) {
    const std::optional<Json> event = server_.next_event(client::longest_wait);
    if (!event) continue;
    if (event->at("event") == "reconnected") ended = standings(true).at("status") == "ended";
    if (event->value("tournament", "") != id_) continue;
    if (event->at("event") == "tournament_ended") return;
    print(*event, event_text(*event, catalogue_));
  }
}

void TournamentDesk::print_standings() {
  const Json reply = standings();
  print(reply, '\n' + reply_text(&catalogue_.command("standings"), reply, catalogue_));
}

void TournamentDesk::save(const std::filesystem::path& folder, const Conducts& conducts) {
  const Json table = standings();
  ResultsFolder results(folder, catalogue_.game_of(text_at(table, "game")),
                        {"game", "round", "session", "seat", "name", "score", "points", "forfeited",
                         "cause", "fault", "cpu_ms", "memory_mb"});
  int number = 0;
  for (Json page{{"next", 0}}; page.contains("next");) {
    page = server_.must({{"cmd", "pairings"}, {"tournament", id_}, {"offset", page.at("next")}});
    for (const Json& pairing : page.at("pairings")) {
      ++number;
      Json seats = Json::array();
      if (pairing.contains("session") && pairing.contains("scores")) {
        const Json record =
            server_.must({{"cmd", "export"}, {"session", pairing.at("session")}}).at("record");
        seats = seats_of(record, conducts);
        if (record.contains("seed")) {
          results.add(number, {{"record", record}, {"seats", seats}});
        } else {
          fmt::print(stderr, "Game {} is not saved yet: its draws are still to be played again.\n",
                     number);
        }
      }
      add_rows(results, pairing, number, seats);
    }
  }
  results.finish(
      {{"title", table.at("name")},
       {"notes", table.value("acts", 0) == 0 ? Json::array() : save_log(folder / "log.csv")},
       {"options", table.value("options", Json::object())},
       {"columns",
        {"rank", "name", "points", "spread", "wins", "draws", "losses", "byes", "forfeits",
         "withdrawn"}},
       {"standings", table.at("standings")}});
}

Json TournamentDesk::save_log(const std::filesystem::path& file) {
  std::string rows = std::string(csv_start) + csv_row({"number", "time", "by", "act", "message"});
  Json rulings = Json::array();
  for (Json page{{"next", 0}}; page.contains("next");) {
    page = server_.must({{"cmd", "log"}, {"tournament", id_}, {"after", page.at("next")}});
    for (const Json& act : page.at("log")) {
      const std::tm time = fmt::gmtime(act.at("at_ms").get<std::time_t>() / 1000);
      rows += csv_row({act.at("number"), fmt::format("{:%FT%TZ}", time), act.at("by"),
                       act.at("act"), act.at("message")});
      if (act.at("act") == "score") rulings.push_back(act.at("message"));
    }
  }
  save_file(file, rows);
  return rulings;
}

Json TournamentDesk::standings(bool follow) {
  Json request{{"cmd", "standings"}, {"tournament", id_}};
  if (follow) request["follow"] = true;
  return server_.must(request);
}

void TournamentDesk::print(const Json& result, const std::string& text) const {
  json_ ? print_json(result) : print_lines(text);
  flush_output();
}

}  // namespace gridhall::cli
