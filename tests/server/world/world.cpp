#include "tests/server/world/world.hpp"

#include <algorithm>
#include <utility>

namespace gridhall::world {

World::World(Settings settings, std::uint64_t seed)
    : settings_(std::move(settings)), seed_(Seed::from_number(seed)) {
  restart();
}

std::shared_ptr<Pipe> World::connect(const std::string& address) {
  const ConnectionId id = ++last_id_;
  pipes_[id] = std::make_shared<Pipe>(Pipe{id});
  core_->opened(id, address);
  return pipes_.at(id);
}

void World::send(Pipe& pipe, std::string_view bytes) {
  pipe.to_server += bytes;
  pump_soon(pipe);
}

void World::close_sending(Pipe& pipe) {
  pipe.sending_closed = true;
  pump_soon(pipe);
}

void World::set_stalled(Pipe& pipe, bool stalled) {
  pipe.stalled = stalled;
  pump_soon(pipe);
}

void World::pass(Duration time) {
  const Time until = now_ + time;
  while (!steps_.empty() && steps_.begin()->first <= until) {
    const auto step = steps_.extract(steps_.begin());
    now_ = std::max(now_, step.key());
    step.mapped()();
  }
  now_ = until;
}

void World::restart(Duration downtime, const Catalogue& catalogue) {
  steps_.clear();
  core_.reset();
  for (const auto& [id, pipe] : std::exchange(pipes_, {})) pipe->open = false;
  now_ += downtime;
  exchange_assets(catalogue, store.sound());
  Host& host = *this;
  core_ = std::make_unique<Core>(settings_, catalogue, store.sound(), host,
                                 seed_.derive("start", starts_++));
}

void World::wake_in(Duration wait) {
  after(wait, [this, asked = ++wakes_asked_] {
    if (asked == wakes_asked_) core_->woke();
  });
}

void World::read(ConnectionId id) {
  pipes_.at(id)->server_reads = true;
  pump_soon(*pipes_.at(id));
}

void World::write(ConnectionId id, std::string_view bytes) {
  Pipe& pipe = *pipes_.at(id);
  pipe.in_transit += bytes;
  longest_queue = std::max(longest_queue, pipe.in_transit.size());
  pump_soon(pipe);
}

void World::close(ConnectionId id) {
  pipes_.at(id)->server_closes = true;
  pump_soon(*pipes_.at(id));
}

void World::abort(ConnectionId id) {
  const auto found = pipes_.find(id);
  if (found == pipes_.end() || !std::exchange(found->second->open, false)) return;
  defer([this, id] {
    core_->closed(id);
    pipes_.erase(id);
  });
}

void World::use_store(std::function<void(Store&)> work, std::function<void()> done) {
  // Two steps, so that a crash can fall between a commit and the news of it.
  after(delay(Wait::disk), [this, work = std::move(work), done = std::move(done)] {
    work(store);
    after(delay(Wait::disk), done);
  });
}

void World::compute(Lane lane, std::function<void()> work, std::function<void(Duration)> done) {
  const Duration took = lane == Lane::questions ? Duration(0) : delay(Wait::thinking);
  after(delay(Wait::worker_queue) + took, [work = std::move(work), done = std::move(done), took] {
    work();
    done(took);
  });
}

void World::after(Duration wait, std::function<void()> step) {
  steps_.emplace(now_ + wait, std::move(step));
}

void World::pump_soon(Pipe& pipe) {
  if (!pipe.open || std::exchange(pipe.pump_due, true)) return;
  after(delay(Wait::network), [this, kept = pipes_.at(pipe.id)] {
    kept->pump_due = false;
    if (kept->open) pump(*kept);
  });
}

void World::pump(Pipe& pipe) {
  const auto take = [this](std::string& waiting) {
    std::string part = waiting.substr(0, portion(waiting.size()));
    waiting.erase(0, part.size());
    return part;
  };
  if (!pipe.stalled && !pipe.in_transit.empty()) {
    const std::string part = take(pipe.in_transit);
    pipe.arrived += part;
    core_->wrote(pipe.id, part.size());
  } else if (pipe.server_closes) {
    if (pipe.in_transit.empty()) abort(pipe.id);
    return;
  } else if (pipe.server_reads && !pipe.to_server.empty()) {
    pipe.server_reads = false;
    core_->received(pipe.id, take(pipe.to_server));
  } else if (pipe.server_reads && pipe.sending_closed) {
    pipe.server_reads = false;
    core_->input_ended(pipe.id);
  } else {
    return;
  }
  pump_soon(pipe);
}

}  // namespace gridhall::world
