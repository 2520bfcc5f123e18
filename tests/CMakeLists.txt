find_package(GTest)
find_package(rapidcheck QUIET)
if(NOT GTest_FOUND OR NOT rapidcheck_FOUND)
  return()
endif()

# Tests check behaviour and not speed, so they take the quickest compile.
set(CMAKE_CXX_FLAGS_RELEASE "-O0")

add_library(test_support STATIC)
add_sources_under(test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_link_libraries(test_support PUBLIC web GTest::gmock_main rapidcheck)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  ORDERCAST_BINARY="$<TARGET_FILE:ordercast>" ORDERCAST_SOURCE="${PROJECT_SOURCE_DIR}")

add_custom_target(tests DEPENDS ordercast)
foreach(suite IN ITEMS end_to_end faults domain persistence actors web simulation)
  add_executable(${suite}_tests)
  add_sources_under(${suite}_tests ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
  target_link_libraries(${suite}_tests PRIVATE test_support)
  add_dependencies(tests ${suite}_tests)
  add_test(NAME ${suite} COMMAND ${suite}_tests --gtest_brief=1)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 1500 ENVIRONMENT RC_PARAMS=seed=20270102)
endforeach()

target_link_libraries(faults_tests PRIVATE PostgreSQL::PostgreSQL)
# It runs long enough to repay optimising.
target_compile_options(simulation_tests PRIVATE -O1)
target_link_libraries(simulation_tests PRIVATE caf)

# Not among `tests`: `scripts/test cassandra` builds it, and starts the nodes that it needs.
add_executable(cassandra_tests)
add_sources_under(cassandra_tests ${CMAKE_CURRENT_SOURCE_DIR}/cassandra)
target_link_libraries(cassandra_tests PRIVATE test_support)

# Only clang links it; it is declared in every build so that it is linted.
add_executable(fuzz_targets)
add_sources_under(fuzz_targets ${CMAKE_CURRENT_SOURCE_DIR}/fuzz)
target_link_libraries(fuzz_targets PRIVATE -fsanitize=fuzzer test_support)

add_test(NAME interop COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/interop/interop.test.mjs)
add_test(NAME registry_client COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/interop/registry.test.mjs)
add_test(NAME contract COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/interop/contract/contract.test.mjs)
add_test(NAME contract_schemathesis
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/interop/contract/schemathesis.test.mjs)
set_tests_properties(interop registry_client contract contract_schemathesis PROPERTIES
  TIMEOUT 900 ENVIRONMENT ORDERCAST_BINARY=$<TARGET_FILE:ordercast>)

add_test(NAME console WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND npx --no-install playwright test --config tests/console)
set_tests_properties(console PROPERTIES
  TIMEOUT 900 ENVIRONMENT ORDERCAST_BINARY=$<TARGET_FILE:ordercast>)
# Beside the browser, a sanitized service is too slow to keep its leases.
if(ORDERCAST_SANITIZERS)
  set_tests_properties(console PROPERTIES RUN_SERIAL ON)
endif()

add_library(caf_ordering OBJECT sanitizers/caf_ordering.cpp)
if(ORDERCAST_SANITIZERS STREQUAL thread)
  target_link_libraries(ordercast PRIVATE caf_ordering)
  target_link_libraries(actors_tests PRIVATE caf_ordering)
endif()
