// What a build with no OpenEXR says.
#include "formats/formats.h"

bool exr_open(Source *source, const Band *band, Error *error) {
    (void)source, (void)band;
    return fail(error, "this build has no OpenEXR to read it; install libopenexr-dev and rebuild");
}
