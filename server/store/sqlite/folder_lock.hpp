#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/store/store.hpp"

namespace gridhall {

/// Sole use of a folder. The system lets go when the process ends, however it ends.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder)
      : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      ::close(descriptor_);
      throw StoreError("another server is using it");
    }
  }
  FolderLock(const FolderLock&) = delete;
  ~FolderLock() { ::close(descriptor_); }

  /// Makes the names in the folder survive a power cut.
  void sync() const {
    if (::fsync(descriptor_) != 0) throw std::system_error(errno, std::generic_category());
  }

  /// True also where the file system does not say.
  bool has_free(std::uint64_t bytes) const {
    struct statvfs disk {};
    return ::fstatvfs(descriptor_, &disk) != 0 || disk.f_blocks == 0 ||
           disk.f_bavail * disk.f_frsize >= bytes;
  }

 private:
  int descriptor_;
};

}  // namespace gridhall
