cmake_minimum_required(VERSION 4.4)
project(ordercast VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and a scan for them would turn unity builds off.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Assertions stay on in the optimised build: a bug must stop an actor, not corrupt stock.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "ordercast needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX, and remove ${PROJECT_BINARY_DIR}.")
  endif()
  # It reports the first falsely inside the standard library, and the second in unity builds.
  add_compile_options(-Wno-maybe-uninitialized -Wno-subobject-linkage)
endif()

include(cmake/dependencies.cmake)

# For scripts/build-sanitized. A sanitizer brings its own allocator.
if(ORDERCAST_SANITIZERS)
  add_compile_options(-fsanitize=${ORDERCAST_SANITIZERS} -fno-sanitize-recover=all -g1)
  add_compile_options(-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/sanitizers/ignored.txt)
  add_compile_definitions(ORDERCAST_SANITIZED)
  add_link_options(-fsanitize=${ORDERCAST_SANITIZERS})
else()
  set(allocator ${JEMALLOC_LIBRARY})
endif()

include(cmake/rooms.cmake)

# Includes point one way: app -> web -> actors -> persistence -> domain.
add_room(domain PUBLIC Boost::headers fmt::fmt)
add_room(persistence
  PUBLIC domain nlohmann_json::nlohmann_json spdlog::spdlog Threads::Threads
  PRIVATE soci_postgresql OpenSSL::Crypto Boost::url ${RE2_LIBRARY})
embed_files(persistence migration_files persistence/migrations/*.sql)
embed_files(persistence audit_files persistence/audit/checks/*.sql)
embed_files(persistence contract_files persistence/contracts/*.json)
include(cmake/cassandra.cmake)
add_room(actors PUBLIC persistence ${PROMETHEUS_CORE} PRIVATE caf)
add_room(web PUBLIC actors PRIVATE Boost::url OpenSSL::SSL ${CSV_SHARED})
target_compile_definitions(web PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_BEAST_SEPARATE_COMPILATION)
embed_files(web openapi_files web/openapi/*.json)
include(cmake/console.cmake)

add_executable(ordercast)
add_sources_under(ordercast ${PROJECT_SOURCE_DIR}/app)
embed_files(ordercast factory_tables docs/examples/factory/*.json)
target_link_libraries(ordercast PRIVATE ${allocator} web Boost::url CLI11::CLI11
  tomlplusplus::tomlplusplus)
target_compile_definitions(ordercast PRIVATE ORDERCAST_VERSION="${PROJECT_VERSION}")
include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
