# Writes page_files.cpp, which holds the FILES that are under FOLDER.
set(entries "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${file})
  file(SHA1 ${file} digest)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "    {\"/${name}\", \"${digest}\", \"${bytes}\"sv},\n")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/page_files.cpp.in page_files.cpp @ONLY)
# Even if it is unchanged, so that the build sees this step as done.
file(TOUCH page_files.cpp)
