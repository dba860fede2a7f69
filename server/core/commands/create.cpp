#include "engine/text.hpp"
#include "protocol/catalogue/options.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/bots/thinking.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/table/new_session.hpp"

namespace gridhall::commands {
namespace {

/// A `create` request, checked as far as it can be without making the game.
struct Plan {
  const GameType& type;
  CheckedOptions options;
  std::vector<std::string> seats;
  std::optional<Seed> seed;
  std::string forked_from;
};

std::optional<Seed> chosen_seed(const Json& fields) {
  const auto seed = fields.find("seed");
  if (seed == fields.end()) return std::nullopt;
  if (seed->is_number_integer()) return Seed::from_number(seed->get<std::uint64_t>());
  if (seed->is_string()) {
    if (auto revealed = Seed::from_hex(seed->get<std::string>())) return revealed;
  }
  throw Refusal(
      error::bad_request,
      R"(the field "seed" must be a whole number, or the 64 hex digits that ended reveals)");
}

Plan plan_for(const GameType& type, const Json& fields) {
  Plan plan{.type = type,
            .options = {type, fields.value("options", Json::object())},
            .seats = fields.value("seats", std::vector<std::string>()),
            .seed = chosen_seed(fields)};
  for (std::string& seat : plan.seats) seat = ascii_lower(seat);
  return plan;
}

/// With the creator's seat, if there is one, still open.
std::vector<SeatRecord> checked_seats(const Rooms& rooms, const Plan& plan, bool has_turns) {
  if (!has_turns && plan.seats != default_seats(plan.type, 1)) throw no_fixed_seats(plan.type);
  if (std::ranges::count(plan.seats, "me") > 1) {
    throw Refusal(error::bad_request, R"("seats" may hold "me" only once)");
  }
  std::vector<SeatRecord> seats;
  for (const std::string& word : plan.seats) {
    SeatRecord& seat = seats.emplace_back();
    if (word.starts_with("bot:")) {
      seat = SeatRecord::for_bot(checked_bot(rooms.settings, plan.type, word));
    } else if (word != "me" && word != "open") {
      throw Refusal(
          error::bad_request,
          fmt::format(R"(a seat is "me", "open" or "bot:NAME", not "{}")", excerpt(word)));
    }
  }
  return seats;
}

void start_session(Call& call, const Plan& plan, std::unique_ptr<Game> game, const Seed& seed) {
  Rooms& rooms = call.rooms;
  SessionRecord record = record_for(plan.type, *game, plan.options,
                                    checked_seats(rooms, plan, game->has_turns()), seed);
  record.seeded = plan.seed.has_value();
  record.descend_from({plan.forked_from, ascii_lower(call.fields().value("rematch", ""))});
  const auto me = std::ranges::find(plan.seats, "me");
  if (me == plan.seats.end())
    rooms.settings.watches.check(std::ssize(call.connection.presence.watching) + 1);
  rooms.sessions.check_room_for(record, call.player());
  Json reply = ensure_player(call);

  record.creator = call.player();
  if (plan.options.session.value("private", false))
    reply["code"] = record.code = rooms.secrets.code(10);
  if (me != plan.seats.end()) {
    record.seats[me - plan.seats.begin()] = SeatRecord::for_player(call.connection.presence.player);
  }
  const Session& session = rooms.sessions.create(std::move(record), std::move(game));
  call.session_id = session.record.id;
  rooms.ownership.place(session.record);
  welcome_to(call, session, reply);
}

void fork_from(Call& call, const Session& source) {
  check_may_see(call, source);
  const auto game = optional_at<std::string>(call.fields(), "game");
  if (game && &call.rooms.catalogue.game(*game) != &source.type) {
    throw Refusal(error::wrong_game,
                  fmt::format("session {} is a game of {}", source.record.id, source.record.game));
  }
  if (!source.ended()) throw Refusal(error::forbidden, "only a game that has ended can be forked");
  check_deal_is_over(source);
  const int turn = call.fields().value("turn", 1);
  if (turn > source.record.turn) {
    throw Refusal(error::bad_request,
                  fmt::format("session {} did not reach turn {}", source.record.id, turn));
  }
  Plan plan = plan_for(source.type, call.fields());
  plan.forked_from = source.record.id;
  const std::size_t seats = source.record.seats.size();
  if (plan.seats.empty()) plan.seats = default_seats(plan.type, seats);
  if (plan.seats.size() != seats) {
    throw Refusal(error::bad_request, fmt::format("a fork of that game needs {} \"seats\"", seats));
  }
  const Seed seed = plan.seed.value_or(call.rooms.secrets.seed());
  if (!call.has_permit(call.rooms.replays)) return;
  read_export(call, source, [&call, plan, turn, seed](const Job<Json>& record) {
    call.compute(
        call.rooms.questions,
        [plan, record, turn, seed] {
          return plan.type.fork(record(), turn, plan.options.game, seed);
        },
        [&call, plan, seed](std::unique_ptr<Game>& forked) {
          // A game may leave out those who had resigned.
          Plan seated = plan;
          seated.seats.resize(forked->standings().size());
          start_session(call, seated, std::move(forked), seed);
        });
  });
}

void create_new(Call& call) {
  const Json& fields = call.fields();
  if (const auto source = optional_at<std::string>(fields, "from")) {
    return call.look_at(ascii_lower(*source),
                        [&call](Session& session) { fork_from(call, session); });
  }
  if (fields.contains("turn"))
    throw Refusal(error::bad_request, R"(the field "turn" needs "from")");
  if (!fields.contains("game")) {
    throw Refusal(error::bad_request,
                  fmt::format(R"(the field "game" is missing; an example: create {})",
                              call.rooms.catalogue.usual_game().name()));
  }
  Plan plan = plan_for(call.rooms.catalogue.game(text_at(fields, "game")), fields);
  if (plan.seats.empty())
    plan.seats = default_seats(
        plan.type, plan.type.has_turns(plan.options.game) ? plan.type.traits().usual_seats : 1);
  const Seed seed = plan.seed.value_or(call.rooms.secrets.seed());
  start_session(call, plan,
                plan.type.create(plan.options.game, static_cast<int>(plan.seats.size()), seed),
                seed);
}

}  // namespace

void create(Call& call) {
  const auto rematch = optional_at<std::string>(call.fields(), "rematch");
  if (!rematch) return create_new(call);
  call.look_at(ascii_lower(*rematch), [&call](const Session& source) {
    check_may_have_rematch(call, source);
    unless_rematch_is_open(call, source.record, [&call] { create_new(call); });
  });
}

}  // namespace gridhall::commands
