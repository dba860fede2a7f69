#pragma once

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace gridhall {

/// The sessions whose `turn` event a connection has yet to get. Most connections are owed none, and
/// signing in may owe thousands. A presence is copied in each round that changes it, so copies
/// share that list, and the rest until one of them changes.
class OwedPrompts {
 public:
  void assign(std::vector<std::string> sessions) {
    std::ranges::sort(sessions);
    Owed& owed = edit();
    owed.listed_owed.assign(sessions.size(), true);
    owed.listed = std::make_shared<const std::vector<std::string>>(std::move(sessions));
    owed.first = 0;
    skip_settled();
  }

  bool empty() const { return !owed_; }
  const std::string& front() const {
    return owed_->listed ? (*owed_->listed)[owed_->first] : *owed_->others.begin();
  }
  bool contains(const std::string& session) const {
    return owed_ && (place_of(session) >= 0 || owed_->others.contains(session));
  }

  void insert(const std::string& session) {
    if (!contains(session)) edit().others.insert(session);
  }

  void erase(const std::string& session) {
    if (!contains(session)) return;
    if (const std::ptrdiff_t place = place_of(session); place >= 0)
      edit().listed_owed[place] = false;
    edit().others.erase(session);
    skip_settled();
  }

 private:
  struct Owed {
    /// Sorted. Null once none of them is owed.
    std::shared_ptr<const std::vector<std::string>> listed;
    std::vector<bool> listed_owed;
    std::size_t first = 0;
    std::set<std::string> others;
  };

  Owed& edit() {
    if (owed_.use_count() != 1) owed_ = std::make_shared<Owed>(owed_ ? *owed_ : Owed());
    return *owed_;
  }

  /// -1 unless it is listed and still owed.
  std::ptrdiff_t place_of(const std::string& session) const {
    const auto& [listed, listed_owed, first, others] = *owed_;
    if (!listed) return -1;
    const auto found = std::ranges::lower_bound(*listed, session);
    const std::ptrdiff_t place = found - listed->begin();
    return found != listed->end() && *found == session && listed_owed[place] ? place : -1;
  }

  void skip_settled() {
    auto& [listed, listed_owed, first, others] = *owed_;
    while (first < listed_owed.size() && !listed_owed[first]) ++first;
    if (first == listed_owed.size()) listed.reset();
    if (!listed && others.empty()) owed_.reset();
  }

  std::shared_ptr<Owed> owed_;
};

}  // namespace gridhall
