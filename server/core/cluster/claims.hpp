#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gridhall {

/// A request key or a name that this node wants to itself for as long as the claim has a holder.
using Claim = std::shared_ptr<const std::string>;

class Claims {
 public:
  Claim hold(const std::string& name) {
    Claim& claim = claims_[name];
    if (!claim) claim = std::make_shared<const std::string>(name);
    return claim;
  }

  /// Forgets and returns the names that have no holder left.
  std::vector<std::string> take_unheld() {
    std::vector<std::string> names;
    for (const auto& [name, claim] : claims_) {
      if (claim.use_count() == 1) names.push_back(name);
    }
    for (const std::string& name : names) claims_.erase(name);
    return names;
  }

 private:
  std::map<std::string, Claim> claims_;
};

}  // namespace gridhall
