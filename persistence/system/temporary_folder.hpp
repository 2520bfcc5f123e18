#pragma once

#include <filesystem>

#include "persistence/system/crypto.hpp"

namespace ordercast {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::filesystem::create_directory(path_);
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("ordercast-" + to_hex(random_bytes(8)));
};

}  // namespace ordercast
