#include "server/core/commands/arenas/access.hpp"

#include "engine/text.hpp"
#include "protocol/json/base64.hpp"
#include "server/core/contests/arenas/views.hpp"
#include "server/core/requests/admission.hpp"

namespace gridhall::commands {
namespace {

Compressed head_of(ArenaStore& store, const std::string& id) {
  // A deleted arena's items go later.
  auto head = store.exists(id) ? store.item(arenas::Keys(id).head()) : std::nullopt;
  if (!head) throw arenas::no_such_arena(id);
  return std::move(*head);
}

}  // namespace

void check_arenas_are_on(const Call& call) { check_is_set(call, workers_credential); }

std::string arena_id(const Call& call) {
  check_arenas_are_on(call);
  std::string id = ascii_lower(text_at(call.fields(), "arena"));
  if (!is_printable(id)) throw arenas::no_such_arena(id);
  return id;
}

void check_is_registered(const Call& call, std::string_view deed) {
  if (call.connection.presence.player.registered) return;
  throw Refusal(error::forbidden,
                fmt::format("only a registered player can {}; start with: register NAME", deed));
}

void with_arena(Call& call, std::function<void(const SharedArena&)> then) {
  const std::string id = arena_id(call);
  if (!call.has_permit(call.rooms.long_replies)) return;
  call.read([id](Store& store) { return head_of(store.arenas(), id); },
            [&call, then = std::move(then)](Compressed& head) {
              const auto parse = [head = std::move(head)] {
                return std::make_shared<const arenas::Arena>(arenas::arena_from(head));
              };
              call.compute(call.lane(), parse, then);
            });
}

ArenaChanges changes_of(arenas::Draft& draft) {
  const arenas::Arena& arena = draft.arena;
  if (draft.changes.deleted.empty()) {
    draft.changes.rows.push_back({arena.id, arena.organiser, arena.created, arena.due(draft.now),
                                  to_line(arenas::summary_of(arena))});
    draft.changes.items[draft.keys.head()] = arenas::stored(arena);
  }
  return std::move(draft.changes);
}

void change_arena(Call& call, const std::string& id,
                  const std::function<Json(arenas::Draft&)>& change) {
  Rooms& rooms = call.rooms;
  if (!call.has_permit(rooms.unowned_changes)) return;
  const auto read = [id](Store& store) {
    const arenas::Keys keys(id);
    ArenaStore& shelf = store.arenas();
    return std::array{head_of(shelf, id), shelf.item(keys.results()).value_or(Compressed()),
                      shelf.item(keys.rules()).value_or(Compressed())};
  };
  const auto store = [&call, &rooms](std::pair<Json, ArenaChanges>& made) {
    rooms.journal.batch().arenas.append(std::move(made.second));
    if (call.fields().contains("uploaded")) rooms.drop_uploads(call.connection.id);
    call.reply(made.first);
  };
  call.read_claiming("arena:" + id, read, [&call, &rooms, store, change](auto& items) {
    auto job = [items = std::move(items), change, now = rooms.host.now(), limits = rooms.settings] {
      arenas::Draft draft{arenas::arena_from(items[0]), items[1], items[2], now, limits};
      Json reply = change(draft);
      return std::pair(std::move(reply), changes_of(draft));
    };
    call.compute(rooms.questions, std::move(job), store);
  });
}

void reply_with_part(Call& call, const arenas::Keys& keys, int version, std::int64_t bytes,
                     Json fields) {
  const std::int64_t part = call.fields().value("part", 0);
  fields.update({{"part", part}, {"parts", arenas::parts_of(bytes)}});
  call.read([key = keys.part(version, part)](Store& store) { return store.arenas().item(key); },
            [&call, fields](std::optional<Compressed>& item) {
              if (!item) throw Refusal(error::bad_request, "the file has no such part");
              call.reply_later(Job<Json>([fields, item = std::move(*item)] {
                Json reply = fields;
                reply["data"] = to_base64(item.expanded());
                return reply;
              }));
            });
}

void take_upload(Call& call, Uploads& uploads) {
  const Json& fields = call.fields();
  call.reply(
      Json{{"bytes", uploads.add(call.connection.id, fields.value("part", 0),
                                 from_base64(text_at(fields, "data")), call.rooms.time.now())}});
}

Job<std::string> bytes_sent(const Call& call, const Uploads& uploads) {
  const auto uploaded = optional_at<std::int64_t>(call.fields(), "uploaded");
  if (call.fields().contains("data") == uploaded.has_value())
    throw Refusal(error::bad_request, R"(give either "data" or "uploaded")");
  const Uploads::Parts parts = uploaded ? uploads.whole(call.connection.id, *uploaded)
                                        : Uploads::Parts{std::make_shared<const std::string>(
                                              from_base64(text_at(call.fields(), "data")))};
  uploads.limit().check(Uploads::size_of(parts), Limit::never);
  return [parts] {
    std::string bytes;
    for (const auto& part : parts) bytes += *part;
    return bytes;
  };
}

}  // namespace gridhall::commands
