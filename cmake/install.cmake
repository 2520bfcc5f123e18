include(GNUInstallDirs)

install(TARGETS ordercast)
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
