# The Cassandra store is always compiled. This option only decides whether it is linked to the
# driver or to absent.cpp, so changing it recompiles one small file.
option(ORDERCAST_CASSANDRA "Link the Cassandra driver, which needs cargo" OFF)

if(ORDERCAST_CASSANDRA)
  set(bridge ${PROJECT_SOURCE_DIR}/persistence/tables/cassandra/bridge)
  set(cargo_output ${PROJECT_SOURCE_DIR}/build/cargo)
  set(bridge_library ${cargo_output}/release/libcql_bridge.a)
  add_custom_command(OUTPUT ${bridge_library}
    COMMAND cargo build --release --locked --quiet --target-dir ${cargo_output}
    COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${bridge_library}
    DEPENDS ${bridge}/Cargo.toml ${bridge}/Cargo.lock ${bridge}/src/lib.rs
    WORKING_DIRECTORY ${bridge}
    COMMENT "Building the Cassandra driver")
  target_link_libraries(persistence PRIVATE ${bridge_library} OpenSSL::SSL ${CMAKE_DL_LIBS})
  target_link_options(persistence INTERFACE LINKER:--gc-sections)
  set_property(SOURCE ${bridge}/absent.cpp PROPERTY COMPILE_DEFINITIONS ORDERCAST_CASSANDRA)
  # Nothing need depend on this: Ninja knows which command makes the library.
  add_custom_target(cassandra_driver DEPENDS ${bridge_library})
endif()
