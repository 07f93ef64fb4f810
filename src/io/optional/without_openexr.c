// What a build with no OpenEXR says.
#include "io/formats.h"

bool exr_open(Source *source, const char *path, Error *error) {
    (void)source, (void)path;
    return fail(error, "this build has no OpenEXR to read it; install libopenexr-dev and rebuild");
}
