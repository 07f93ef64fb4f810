# embed(FUNCTION FILE...) makes FUNCTION.c, in which that function of base/embedded.h gives the files.
# The build then runs the rest of this file as a script.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed function)
    add_custom_command(
      OUTPUT ${function}.c
      COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DFUNCTION=${function} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding the files of ${function}" VERBATIM)
  endfunction()
  return()
endif()

set(code "#include \"base/embedded.h\"\n#include <string.h>\nBytes ${FUNCTION}(const char *name) {\n")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND code "  if (strcmp(name, \"${name}\") == 0) {\n"
                     "    static const uint8_t data[] = {${bytes}0};\n"
                     "    return (Bytes){data, sizeof data - 1};\n  }\n")
endforeach()
file(WRITE "${FUNCTION}.c" "${code}  return (Bytes){0};\n}\n")
