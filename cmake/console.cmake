# Bundles web/console and writes console_files.inc, for web/console/console_routes.cpp to include.
find_program(ESBUILD esbuild REQUIRED)
set(console_source ${PROJECT_SOURCE_DIR}/web/console)
set(console_bundle ${PROJECT_BINARY_DIR}/console_bundle)
set(console_list ${PROJECT_BINARY_DIR}/embedded/console_files.inc)

set(console_licences
  preact preact-iso uplot lucide-preact @dagrejs/dagre @dagrejs/graphlib @fontsource-variable/inter)
list(TRANSFORM console_licences REPLACE ".+" "${PROJECT_SOURCE_DIR}/node_modules/\\0/LICENSE")
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/preact)
  find_program(NPM npm REQUIRED)
  execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB_RECURSE console_inputs CONFIGURE_DEPENDS ${console_source}/*)
add_custom_command(OUTPUT ${console_list}
  DEPENDS ${console_inputs} ${PROJECT_SOURCE_DIR}/package-lock.json cmake/embed_folder.cmake
  COMMENT "Bundling the console"
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${console_bundle}
  COMMAND ${ESBUILD} ${console_source}/main.tsx --outdir=${console_bundle} --bundle --minify
    --format=esm --target=es2022 --loader:.woff2=file --asset-names=[name] --log-level=warning
  COMMAND ${CMAKE_COMMAND} -E copy ${console_source}/index.html ${console_source}/icon.svg
    ${console_bundle}
  COMMAND ${CMAKE_COMMAND} -E cat ${console_licences} > ${console_bundle}/licences.txt
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${console_bundle} -DOUTPUT=${console_list}
    -P ${PROJECT_SOURCE_DIR}/cmake/embed_folder.cmake
  VERBATIM)
add_custom_target(console DEPENDS ${console_list})
add_dependencies(web console)
target_include_directories(web PRIVATE ${PROJECT_BINARY_DIR}/embedded)
