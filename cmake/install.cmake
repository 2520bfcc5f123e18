include(GNUInstallDirs)

install(TARGETS ordercast)

# A server has Debian's C++ runtime, which is older than the compiler's. The compiler's goes along as
# a shared library, so that CAF and the other libraries use the same one as the binary.
set(private_libraries lib/ordercast)
set_target_properties(ordercast PROPERTIES INSTALL_RPATH $ORIGIN/../${private_libraries})
find_library(CXX_RUNTIME libstdc++.so.6 REQUIRED
  NO_DEFAULT_PATH PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
file(REAL_PATH ${CXX_RUNTIME} cxx_runtime_file)
install(FILES ${cxx_runtime_file} DESTINATION ${private_libraries} RENAME libstdc++.so.6)

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES packaging/ordercast.toml packaging/ordercast.service
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(FILES ${console_bundle}/licences.txt
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME console.txt)

# The binary writes its own man page, from the definitions that make its help.
# The old one is removed first, as an install by root may own it.
set(man_page ${PROJECT_BINARY_DIR}/ordercast.1)
install(CODE "
  file(REMOVE \"${man_page}\")
  execute_process(COMMAND \"$<TARGET_FILE:ordercast>\" man-page
    OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
