#include "engine/text.hpp"
#include "protocol/catalogue/assets.hpp"
#include "server/core/commands/arenas/access.hpp"
#include "server/core/commands/arenas/arena_commands.hpp"
#include "server/core/contests/arenas/jobs.hpp"
#include "server/core/contests/arenas/views.hpp"

namespace gridhall::commands {
namespace {

void complete_under_own_rules(arenas::Draft& draft, const arenas::Job& job, std::string_view report,
                              const Catalogue& catalogue) {
  if (draft.rules.bytes.empty()) return arenas::complete_job(draft, job, report, catalogue);
  const arenas::Arena& arena = draft.arena;
  arenas::complete_job(draft, job, report,
                       catalogue_under(catalogue, arena.terms.game, arena.terms.options,
                                       {arena.asset, draft.rules.expanded()}));
}

}  // namespace

void lease_work(Call& call) {
  // A draw among those that have waited longest, so that nodes seldom want the same one.
  constexpr int choices = 16;
  call.read(
      [now = call.rooms.host.now()](Store& store) { return store.arenas().due(now, choices); },
      [&call](const std::vector<std::string>& due) {
        if (due.empty()) return call.reply();
        change_arena(call, due[call.rooms.secrets.id() % due.size()], [](arenas::Draft& draft) {
          const arenas::Job* job = arenas::lease_job(draft);
          if (job == nullptr) return Json::object();
          const Duration lease = draft.limits.work_lease.value;
          return Json{{"job", arenas::job_view(draft.arena, *job, lease)}};
        });
      });
}

void fetch_work_file(Call& call) {
  with_arena(call, [&call](const SharedArena& arena) {
    const arenas::Keys keys(arena->id);
    const int id = call.fields().value("version", 0);
    if (id == 0) return reply_with_part(call, keys, 0, arena->asset_bytes);
    const auto needs_it = [id](const arenas::Job& job) {
      return std::ranges::count(job.versions, id) != 0;
    };
    const arenas::Version* version = arena->version_with(id).second;
    if (version == nullptr || std::ranges::none_of(arena->jobs, needs_it))
      throw Refusal(error::history_gone, "no job needs that version any more");
    reply_with_part(call, keys, id, version->bytes);
  });
}

void renew_work(Call& call) {
  change_arena(call, arena_id(call), [fields = call.fields()](arenas::Draft& draft) {
    arenas::Job* job = arenas::find_job(draft.arena, fields.at("job"));
    if (job != nullptr)
      (fields.value("release", false) ? arenas::release_lease : arenas::renew_lease)(draft, *job);
    return Json{{"wanted", job != nullptr}};
  });
}

void upload_work(Call& call) { take_upload(call, call.rooms.reports); }

void finish_work(Call& call) {
  const auto failure = optional_at<std::string>(call.fields(), "failure");
  change_arena(call, arena_id(call),
               [number = call.fields().at("job").get<std::int64_t>(), failure,
                report = failure ? Job<std::string>() : bytes_sent(call, call.rooms.reports),
                &catalogue = call.rooms.catalogue](arenas::Draft& draft) {
                 arenas::Job* job = arenas::find_job(draft.arena, number);
                 if (job != nullptr && failure) arenas::fail_job(draft, *job, printable(*failure));
                 if (job != nullptr && !failure)
                   complete_under_own_rules(draft, *job, report(), catalogue);
                 return Json{{"counted", job != nullptr && !failure}};
               });
}

}  // namespace gridhall::commands
