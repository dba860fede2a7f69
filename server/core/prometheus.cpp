#include "server/core/prometheus.hpp"

#include <fmt/format.h>

namespace gridhall {
namespace {

class Exposition {
 public:
  void begin(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    text += fmt::format("# HELP gridhall_{0} {1}\n# TYPE gridhall_{0} {2}\n", name, help, type);
  }

  void single(std::string_view name, std::string_view type, std::string_view help,
              std::int64_t value) {
    begin(name, type, help);
    text += fmt::format("gridhall_{} {}\n", name, value);
  }

  /// The label's value must need no escaping.
  void labelled(std::string_view label, std::string_view value, std::int64_t count) {
    text += fmt::format("gridhall_{}{{{}=\"{}\"}} {}\n", name_, label, value, count);
  }

  void histogram(std::string_view name, std::string_view help, const Histogram& histogram) {
    begin(name, "histogram", help);
    name_ += "_bucket";
    std::int64_t count = 0;
    for (std::size_t bucket = 0; const std::int64_t bound : Histogram::bounds_ms) {
      labelled("le", fmt::to_string(in_seconds(Duration(bound))),
               count += histogram.counts[bucket++]);
    }
    labelled("le", "+Inf", count += histogram.counts.back());
    text += fmt::format("gridhall_{0}_sum {1}\ngridhall_{0}_count {2}\n", name,
                        in_seconds(histogram.sum), count);
  }

  std::string text;

 private:
  static double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

  std::string name_;
};

void add_node_metrics(Exposition& out, const Cluster& cluster, const Metrics& metrics) {
  out.single("nodes", "gauge", "Nodes that share the store.", std::ssize(cluster.pulse.fences));
  out.single("bus_connected", "gauge", "1 while the bus can be reached.",
             cluster.bus.connected() ? 1 : 0);
  out.single("clocks_running", "gauge", "0 while a fault has the clocks stopped.",
             cluster.pulse.clocks_run ? 1 : 0);
  out.single("sessions_followed", "gauge", "Other nodes' sessions that clients here are in.",
             cluster.shadows.size());
  out.single("forwarded_total", "counter",
             "Requests about sessions and tournaments that were not here.", cluster.errands_sent);
  out.single("bus_sent_total", "counter", "Messages given to the bus.", metrics.bus_messages_sent);
  out.single("bus_received_total", "counter", "Messages from the bus.", metrics.bus_messages_heard);
  out.single("gaps_total", "counter", "Runs of events that came from the store and not the bus.",
             metrics.gaps_repaired);
  out.single("adoptions_total", "counter", "Sessions and tournaments taken on.", metrics.adoptions);
}

}  // namespace

std::string prometheus_text(const Hall& hall) {
  const Metrics& metrics = hall.metrics;
  Exposition out;
  out.single("connections", "gauge", "Open TCP and WebSocket connections.",
             hall.connections.size());
  out.single("connections_opened_total", "counter", "Connections accepted.",
             metrics.connections_opened);
  out.single("sessions", "gauge", "Unfinished sessions.", hall.sessions.unfinished());
  out.single("tournaments", "gauge", "Unfinished tournaments.", std::ssize(hall.tournaments));
  out.single("analyses", "gauge", "Analyses under way.", std::ssize(hall.analyses));

  out.begin("commands_total", "counter", "Well-formed requests, by command.");
  for (std::size_t index = 0; const Catalogue::Entry& entry : hall.catalogue.commands()) {
    out.labelled("command", entry.command.name, metrics.commands[index++]);
  }
  out.begin("errors_total", "counter", "Refused requests, by error code.");
  for (const auto& [code, count] : metrics.errors) out.labelled("code", code, count);
  out.histogram("reply_seconds", "From reading a request to releasing its reply.", metrics.replies);

  out.histogram("commit_seconds", "From handing changes to the store to hearing back.",
                metrics.commits);
  out.single("commit_failures_total", "counter", "Commits that failed.", metrics.failed_commits);
  out.single("store_writable", "gauge", "1 while the store takes writes.",
             hall.journal.writable() ? 1 : 0);

  const std::array lanes{std::pair("bots", &hall.bots), std::pair("searches", &hall.searches),
                         std::pair("questions", &hall.questions)};
  out.begin("jobs_waiting", "gauge", "Bots' moves, searches and questions that wait for a thread.");
  for (const auto& [name, workers] : lanes) out.labelled("lane", name, workers->waiting());
  out.begin("jobs_running", "gauge", "Those that have a thread.");
  for (const auto& [name, workers] : lanes) out.labelled("lane", name, workers->running());
  if (hall.cluster) add_node_metrics(out, *hall.cluster, metrics);
  return out.text;
}

}  // namespace gridhall
