#include "tests/server/store/any_store.hpp"

#include "server/store/memory/memory_store.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "tests/server/store/test_database.hpp"

namespace gridhall {
namespace {

std::vector<std::string> kinds_of_store() {
  if (test_database() == nullptr) return {"memory", "sqlite"};
  return {"memory", "sqlite", "postgresql"};
}

std::unique_ptr<Store> new_store(const std::string& kind, const std::filesystem::path& folder) {
  if (kind == "postgresql") return open_postgres_store(new_test_store(), false).store;
  return kind == "memory" ? make_memory_store() : open_data_folder(folder);
}

}  // namespace

AnyStore::AnyStore() : store(new_store(GetParam(), folder.path)) {}

INSTANTIATE_TEST_SUITE_P(Store, AnyStore, testing::ValuesIn(kinds_of_store()),
                         [](const auto& kind) { return kind.param; });

}  // namespace gridhall
