#pragma once

#include <unordered_map>

#include "server/core/runtime/settings.hpp"

namespace gridhall {

/// Counts something by address, a minute at a time.
class RateLimit {
 public:
  explicit RateLimit(const Limit& limit) : limit_(limit) {}

  /// Refuses if the address has used up this minute's allowance.
  void check(const std::string& address, Time now) {
    const std::int64_t spent = count_for(address, now);
    limit_.check(spent + 1, minute_ends_ - now);
  }

  void spend(const std::string& address, Time now) {
    check(address, now);
    ++counts_[address];
  }

  /// For what another node has allowed.
  void note(const std::string& address, Time now) { ++count_for(address, now); }

 private:
  std::int64_t& count_for(const std::string& address, Time now) {
    if (now >= minute_ends_) {
      counts_.clear();
      minute_ends_ = now + std::chrono::minutes(1);
    }
    return counts_[address];
  }

  const Limit& limit_;
  Time minute_ends_;
  std::unordered_map<std::string, std::int64_t> counts_;
};

}  // namespace gridhall
