find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)

# The configuration of prometheus-cpp also asks for a web server and client that go unused.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)

# libcsv, RE2, jemalloc, CAF 0.17 and SOCI 4.0 ship no CMake configuration.
# libcsv is under the LGPL, so it is linked as a shared library.
find_library(CSV_SHARED csv REQUIRED)
find_library(RE2_LIBRARY re2 REQUIRED)
find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)

find_library(CAF_CORE caf_core REQUIRED)
add_library(caf INTERFACE)
target_link_libraries(caf INTERFACE ${CAF_CORE})

find_library(SOCI_CORE libsoci_core.a REQUIRED)
find_library(SOCI_POSTGRESQL libsoci_postgresql.a REQUIRED)
add_library(soci_postgresql INTERFACE)
target_link_libraries(soci_postgresql
  INTERFACE ${SOCI_POSTGRESQL} ${SOCI_CORE} PostgreSQL::PostgreSQL ${CMAKE_DL_LIBS})
