# A script for files that the build makes, which may hold any bytes. Writes to OUTPUT a pair
# {"file name", {"content", size}} for each file in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
file(WRITE ${OUTPUT} "")
foreach(name IN LISTS names)
  file(SIZE ${FOLDER}/${name} size)
  file(READ ${FOLDER}/${name} hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
  file(APPEND ${OUTPUT} "{\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
