#include "engine/names.hpp"
#include "engine/text.hpp"
#include "protocol/catalogue/assets.hpp"
#include "protocol/catalogue/operator_commands.hpp"
#include "server/core/commands/arenas/access.hpp"
#include "server/core/commands/arenas/arena_commands.hpp"
#include "server/core/contests/arenas/entries.hpp"
#include "server/core/contests/arenas/review.hpp"
#include "server/core/contests/arenas/views.hpp"

namespace gridhall::commands {
namespace {

std::int64_t planned_games(const Json& fields, const Settings& limits, std::int64_t otherwise = 0) {
  const std::int64_t games = fields.value("games", otherwise);
  limits.arena_games.check(games, Limit::never);
  return games;
}

Time closing_time(const Json& fields, Time otherwise) {
  const auto given = optional_at<std::int64_t>(fields, "closes_ms");
  return given ? Time(Duration(*given)) : otherwise;
}

/// A worker waits as long as the clocks let it, and gives as much memory as is asked for.
void check_demands(const arenas::Arena& arena, const Settings& limits) {
  limits.arena_memory.check(arena.memory_mb, Limit::never);
  const Clock clock = Clock::from_options(arena.terms.options, arena.terms.seats);
  const double longest =
      std::max(arena.start_seconds,
               std::chrono::duration<double>(clock.allowance(0) + clock.increment).count());
  limits.arena_seconds.check(std::llround(std::ceil(longest)), Limit::never);
}

arenas::Arena arena_asked_for(const Call& call) {
  const Json& fields = call.fields();
  const Rooms& rooms = call.rooms;
  Json asked = fields;
  set_default(asked, "options", Json::object());
  const GameType& type = rooms.catalogue.game(text_at(fields, "game"));
  asked["options"] = contest_options(type, asked["options"], {{"move_seconds", 10}}, false);
  prefer_fair_form(type, asked["options"]);

  arenas::Arena arena{.name = fields.value("name", "Arena"),
                      .created = rooms.host.now(),
                      .organiser = call.player(),
                      .organiser_name = call.connection.presence.player.name,
                      .closes = closing_time(fields, Time::max()),
                      .terms = checked_terms(rooms.catalogue, asked, Json::object(), false),
                      .memory_mb = fields.value("memory_mb", 512),
                      .start_seconds = fields.value("start_seconds", 10.0),
                      .planned_games = planned_games(fields, rooms.settings)};
  check_name(arena.name);
  if (arena.closes <= arena.created) throw Refusal(error::bad_request, "the deadline has passed");
  check_demands(arena, rooms.settings);
  return arena;
}

/// With its own copy of the words or rules, which outlasts any change to the server's files.
ArenaChanges first_changes(arenas::Draft draft, const GameType& type) {
  arenas::Arena& arena = draft.arena;
  const Json options = CheckedOptions(type, arena.terms.options).game;
  if (const std::optional<Asset> asset = asset_for(type, options, arena.terms.seats)) {
    arena.asset = asset->id;
    arena.asset_bytes = std::ssize(asset->bytes);
    arenas::add_file(draft.changes.items, draft.keys, 0, asset->bytes);
    if (type.traits().asset_holds_rules)
      draft.changes.items[draft.keys.rules()] = Compressed::of(asset->bytes);
  }
  return changes_of(draft);
}

void open_arena(Call& call, arenas::Arena arena) {
  Rooms& rooms = call.rooms;
  Json reply{{"arena", arena.id = rooms.secrets.code(8)}};
  if (call.fields().value("closed", false)) reply["code"] = arena.code = rooms.secrets.code(10);
  arena.seed = rooms.secrets.seed();
  const GameType& type = rooms.catalogue.game(arena.terms.game);
  call.compute(
      rooms.questions,
      [arena, &type, limits = rooms.settings] {
        return first_changes({arena, {}, {}, arena.created, limits}, type);
      },
      [&call, reply](ArenaChanges& changes) {
        call.rooms.journal.batch().arenas.append(std::move(changes));
        call.reply(reply);
      });
}

/// Replies with the arena's summary, and whatever `change` adds.
void change_own_arena(Call& call,
                      const std::function<void(arenas::Draft&, const Json&, Json&)>& change) {
  change_arena(call, arena_id(call),
               [change, fields = call.fields(), player = call.player()](arenas::Draft& draft) {
                 if (player != draft.arena.organiser)
                   throw Refusal(error::forbidden, "only the organiser can change an arena");
                 Json more = Json::object();
                 change(draft, fields, more);
                 draft.arena.needs_review = true;
                 arenas::review(draft);
                 more.update(arenas::as_of(draft.now, arenas::summary_of(draft.arena)));
                 return more;
               });
}

}  // namespace

void create_arena(Call& call) {
  check_arenas_are_on(call);
  const bool dry_run = call.fields().value("dry_run", false);
  if (!dry_run) check_is_registered(call, "open an arena");
  if (!call.has_permit(call.rooms.unowned_changes)) return;
  const auto count = [player = call.player()](Store& store) {
    return std::pair(store.arenas().count(0), player == 0 ? 0 : store.arenas().count(player));
  };
  call.read_claiming("arenas", count,
                     [&call, dry_run, arena = arena_asked_for(call)](const auto& counts) {
                       const Settings& limits = call.rooms.settings;
                       const std::int64_t own = counts.second + 1;
                       limits.player_arenas.check(own);
                       limits.arenas.check_shared(counts.first + 1, 1, [own] { return own; });
                       if (dry_run) return call.reply(Json{{"dry_run", true}, {"arena", ""}});
                       open_arena(call, arena);
                     });
}

void plan_arena(Call& call) {
  change_own_arena(call, [](arenas::Draft& draft, const Json& fields, Json& /*reply*/) {
    arenas::Arena& arena = draft.arena;
    arena.paused = fields.value("paused", arena.paused);
    const std::int64_t games = planned_games(fields, draft.limits, arena.planned_games);
    if (std::exchange(arena.planned_games, games) == games) return;
    // A new plan starts from the games that count now.
    arena.needs_review = true;
    arenas::review(draft);
    arena.games_played = arena.games_counted;
  });
}

void close_arena(Call& call) {
  change_own_arena(call, [](arenas::Draft& draft, const Json& fields, Json& /*reply*/) {
    arenas::Arena& arena = draft.arena;
    arena.closes = closing_time(fields, std::min(arena.closes, draft.now));
    if (arena.closes > draft.now) arena.in_final = false;
  });
}

void run_arena_final(Call& call) {
  change_own_arena(call, [](arenas::Draft& draft, const Json& fields, Json& /*reply*/) {
    arenas::begin_final(draft);
    draft.arena.planned_games = planned_games(fields, draft.limits);
  });
}

void remove_arena_bot(Call& call) {
  change_own_arena(call, [](arenas::Draft& draft, const Json& fields, Json& reply) {
    arenas::Arena& arena = draft.arena;
    const arenas::Bot& bot = arena.bot_or_refuse(text_at(fields, "name"));
    reply["removed"] = bot.name;
    if (fields.value("bar", false) && bot.owner != arena.organiser) {
      draft.limits.arena_bots.check(std::ssize(arena.barred) + 1, Limit::never);
      arena.barred.push_back(bot.owner);
    }
    arenas::remove_bot(draft, bot);
  });
}

void delete_arena(Call& call) {
  const std::string id = arena_id(call);
  change_arena(
      call, id,
      [id, player = call.player(), name = optional_at<std::string>(call.fields(), "name"),
       by_operator = is_for_operators(call.envelope.request.command)](arenas::Draft& draft) {
        if (!by_operator && player != draft.arena.organiser)
          throw Refusal(error::forbidden, "only the organiser can delete an arena");
        if (name) {
          const arenas::Bot& bot = draft.arena.bot_or_refuse(*name);
          Json reply{{"arena", id}, {"removed", bot.name}};
          arenas::remove_bot(draft, bot);
          arenas::review(draft);
          return reply;
        }
        draft.changes = {.deleted = {id}, .dropped = {draft.keys.all()}};
        return Json{{"arena", id}};
      });
}

}  // namespace gridhall::commands
