#pragma once

#include <filesystem>
#include <functional>
#include <string>

// A backup is pg_dump's archive of the schema `ordercast`, taken from one snapshot.
namespace ordercast {

// Is told, many times a second, how much of the file has been written or read.
using FileProgress = std::function<void(std::uintmax_t bytes)>;

// The file appears only once it is whole and on disk, and only its owner may read it.
void back_up(const std::string& database_url, const std::filesystem::path& file,
             const FileProgress& report);

// All or nothing. Refuses a database that already has the schema.
void restore(const std::string& database_url, const std::filesystem::path& file,
             const FileProgress& report);

}  // namespace ordercast
