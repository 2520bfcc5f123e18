#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "persistence/private_postgres/descriptor.hpp"

namespace ordercast {

// How PostgreSQL's programs see the folder given to spawn_postgres_program. Going through an
// inherited descriptor lets them work below a folder that their user may not enter, such as
// root's home, and keeps the socket's path under the kernel's 107 bytes.
constexpr const char* inherited_folder = "/proc/self/fd/9";

// Its path, in the given major version or, if that is empty, the newest that is installed.
std::optional<std::string> find_postgres_program(const std::string& program,
                                                 const std::string& major_version);

// As exec takes them, with a null at the end.
std::vector<char*> pointers_to(std::vector<std::string>& words);

struct UnixAccount {
  uid_t user;
  gid_t group;
};

// PostgreSQL refuses to run as root, so root gets the `postgres` account; others get their own.
UnixAccount postgres_account();

// Starts a program such as `postgres`, of the given major version (empty for the newest installed).
// It is told to shut down when the calling thread ends, however that happens.
pid_t spawn_postgres_program(const std::string& program, const std::string& major_version,
                             std::vector<std::string> arguments, const Descriptor& folder,
                             const Descriptor& log);

}  // namespace ordercast
