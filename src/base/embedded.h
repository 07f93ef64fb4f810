// The shaders, demo maps and font that the build puts into the binary.
#pragma once

#include "base/bytes.h"

// The file of that name, without its folder, followed by a zero byte. No data if there is none.
Bytes embedded_file(const char *name);

// The same for the parts of a page. A build with no Emscripten has no "viewer.js".
Bytes embedded_page_file(const char *name);
