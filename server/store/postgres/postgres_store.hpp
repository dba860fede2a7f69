#pragma once

#include <memory>

#include "server/store/store.hpp"

namespace gridhall {

struct OpenedStore {
  std::unique_ptr<Store> store;
  /// Where it is, with no password.
  std::string description;
};

/// Opens the store at a postgresql:// URL, making its tables if need be. Unless it is `shared`, it
/// is held against other servers.
OpenedStore open_postgres_store(const std::string& url, bool shared);

}  // namespace gridhall
