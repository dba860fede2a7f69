#pragma once

#include <gmock/gmock.h>

#include "server/store/store.hpp"
#include "tests/scratch_folder.hpp"

namespace gridhall {

inline Time at(int milliseconds) { return Time(Duration(milliseconds)); }

/// Its id and its record are both "s" and the serial.
inline SessionRow session_row(int serial, Status status, const std::string& game = "monsters") {
  const std::string id = "s" + std::to_string(serial);
  return {.id = id,
          .serial = serial,
          .game = game,
          .status = status,
          .changed = at(serial),
          .record = id};
}

/// What every kind of store must do.
class AnyStore : public testing::TestWithParam<std::string> {
 protected:
  AnyStore();

  ScratchFolder folder;
  std::unique_ptr<Store> store;
};

}  // namespace gridhall
