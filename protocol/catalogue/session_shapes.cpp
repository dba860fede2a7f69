#include "protocol/catalogue/session_shapes.hpp"

#include <algorithm>
#include <iterator>

#include "protocol/catalogue/arena_commands.hpp"
#include "protocol/catalogue/friend_commands.hpp"
#include "protocol/catalogue/operator_commands.hpp"
#include "protocol/catalogue/tournament_commands.hpp"

namespace gridhall {

std::vector<MessageShape> session_shapes() {
  std::vector<MessageShape> shapes{
      {"error", "code:string message:string retry_after_ms?:integer"},
      {"player",
       "name:string|null score:integer bot:boolean registered:boolean out:boolean "
       "left_ms?:integer"},
      {"ending",
       "reason?:string scores?:[integer] winners?:[integer] names?:[string] seed?:string "
       "time_penalties?:[integer] fault?:string called_off?:boolean"},
      {"state",
       "session:string game:string status:string seq:integer seat:integer|null turn:integer "
       "to_move:integer|null "
       "seeded:boolean rated:boolean options:object players:[player] tournament?:string "
       "code?:string forked_from?:string invitation?:invitation call_off?:[integer] "
       "grace_ms?:integer paused?:boolean +ending"},
      {"record",
       "format:integer session:string game:string status:string seq:integer seeded:boolean "
       "seed_hash:string "
       "options:object players:[player] events:[object] +ending"},
      {"listing",
       "session:string game:string status:string seats:integer open_seats:integer names:[string] "
       "seeded:boolean"},
      {"identity", "name:string registered:boolean token:string"},
      {"game_help",
       "name:string title:string about:string bots:[string] options:[object] fair_options:object "
       "own_options:[own_option] seats?:seat_range"},
      {"own_option",
       "name:string type:string about:string min?:integer max?:integer choices?:[string]"},
      {"seat_range", "min:integer max:integer"},

      {"reply.hello",
       "+identity sessions:[string] ended:[string] tournaments:[string] invitations?:[invitation]"},
      {"reply.register", "+identity"},
      {"reply.new_token", "+identity"},
      {"reply.create", "+reply.join code?:string"},
      {"reply.join", "seat:integer|null state:state token?:string dry_run?:boolean"},
      {"reply.watch", "state:state"},
      {"reply.state", "state:state"},
      {"reply.leave", "left:boolean"},
      {"reply.resign", "left?:boolean"},
      {"reply.pass", ""},
      {"reply.list", "sessions:[listing] next?:integer"},
      {"reply.history", "events:[event] next?:integer"},
      {"reply.export", "format:string record?:record text?:string"},
      {"reply.help", "topic:string|null commands:[object] games:[game_help]"},
      {"reply.ping", ""},
      {"reply.quit", ""},

      {"in_session", "session:string seq:integer"},
      {"by_seat", "+in_session seat:integer player:string"},
      {"move", "+by_seat turn?:integer charged_ms?:integer left_ms?:integer"},
      {"event.welcome", "protocol:integer message:string"},
      {"event.joined", "+by_seat name:string"},
      {"event.left", "+by_seat"},
      {"event.started", "+in_session seed_hash:string seeded:boolean"},
      {"event.passed", "+move"},
      {"event.resigned", "+move reason:string"},
      {"event.ended", "+in_session +ending reason:string scores:[integer] winners:[integer]"},
      {"event.paused", "+by_seat left_ms:integer"},
      {"event.resumed", "+in_session"},
      {"event.time_added", "+by_seat added_ms:integer left_ms:integer"},
      {"event.turn", "session:string turn:integer state:state"},
      {"event.history_gone", "session:string since:integer message:string"},
      {"event.renamed", "name:string registered:boolean message:string"},
      {"event.signed_out", "message:string"},
      {"event.closing", "message:string"},

      {"tally", "wins:integer draws:integer losses:integer"},
      {"rating", "name:string pool:string rating:number deviation:number +tally rank?:integer"},
      {"rated_game",
       "session:string pool:string ended_ms:integer opponents:[string] points:number score:integer "
       "rating:number change:number"},
      {"reply.seek", "game:string options:object rated:boolean token?:string dry_run?:boolean"},
      {"reply.unseek", "cancelled:integer"},
      {"reply.leaderboard", "pool:string players:[rating] bots:[rating] next?:integer"},
      {"reply.player",
       "name:string registered:boolean ratings:[rating] games:[rated_game] next?:integer"},
      {"event.matched", "session:string game:string seat:integer rated:boolean"},
  };
  std::ranges::copy(tournament_shapes(), std::back_inserter(shapes));
  std::ranges::copy(arena_shapes(), std::back_inserter(shapes));
  std::ranges::copy(friend_shapes(), std::back_inserter(shapes));
  std::ranges::copy(operator_shapes(), std::back_inserter(shapes));
  return shapes;
}

}  // namespace gridhall
