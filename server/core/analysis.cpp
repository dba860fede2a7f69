#include "server/core/analysis.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/hall.hpp"

namespace gridhall {
namespace {

Json analysis_event(std::string_view name, const RunningAnalysis& analysis) {
  return {{"event", name}, {"session", analysis.session}, {"analysis", analysis.id}};
}

void report_position(Hall& hall, Connection& connection, RunningAnalysis& analysis,
                     Result<Json>& found) {
  Json event = analysis_event("analysis", analysis);
  event["done"] = ++analysis.done;
  event["positions"] = analysis.positions.size();
  try {
    event.update(found.get());
    event["player"] = analysis.names.at(event.at("seat"));
  } catch (const std::exception&) {
    // The cause could name someone's tiles, so it stays out of the log.
    hall.host.report(fmt::format("an analysis of session {} failed", analysis.session));
    return end_analysis(hall, connection, true);
  }
  hall.connections.send_event(connection, event);
  analysis.searching = false;
  continue_analysis(hall, connection);
}

}  // namespace

void continue_analysis(Hall& hall, Connection& connection) {
  const auto entry = hall.analyses.find(connection.id);
  if (entry == hall.analyses.end()) return;
  RunningAnalysis& analysis = entry->second;
  if (analysis.done == analysis.positions.size()) return end_analysis(hall, connection, false);
  if (analysis.searching || !has_room(hall, connection)) return;

  analysis.searching = true;
  Pace pace = analysis.pace;
  pace.stop = analysis.stop.get_token();
  hall.searches.run(
      analysis.owner,
      [pace, search = std::move(analysis.positions[analysis.done])] { return pace.run(search); },
      [&hall, id = connection.id, stop = pace.stop](Result<Json>& found, Duration /*took*/) {
        if (!stop.stop_requested())
          report_position(hall, hall.connections[id], hall.analyses.at(id), found);
      });
}

void end_analysis(Hall& hall, Connection& connection, bool cancelled) {
  const auto entry = hall.analyses.extract(connection.id);
  if (entry.empty()) return;
  entry.mapped().stop.request_stop();
  Json event = analysis_event("analyzed", entry.mapped());
  event["cancelled"] = cancelled;
  hall.connections.send_event(connection, event);
}

}  // namespace gridhall
