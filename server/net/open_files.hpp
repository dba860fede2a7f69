#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>

namespace gridhall::net {

/// The usual soft limit of 1,024 descriptors is far below the limit on connections.
inline void allow_many_open_files() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

/// Whether a client can have one and leave enough to reach the store and the bus again, with their
/// name lookups and certificates. Only opening them tells, which it does by copying `any`.
inline bool has_spare_descriptors(int any) {
  std::array<int, 12> copies{};
  for (int& copy : copies) copy = fcntl(any, F_DUPFD_CLOEXEC, 0);
  for (const int copy : copies) {
    if (copy >= 0) close(copy);
  }
  return copies.back() >= 0;
}

}  // namespace gridhall::net
