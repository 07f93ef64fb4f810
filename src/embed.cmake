# Writes OUTPUT, the C behind base/embedded.h, from the list FILES.

set(code "#include \"base/embedded.h\"\n#include <string.h>\nBytes embedded_file(const char *name) {\n")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND code "  if (strcmp(name, \"${name}\") == 0) {\n"
                     "    static const uint8_t data[] = {${bytes}0};\n"
                     "    return (Bytes){data, sizeof data - 1};\n  }\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}  return (Bytes){0};\n}\n")
