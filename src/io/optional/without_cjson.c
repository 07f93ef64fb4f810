// What a build with no cJSON says.
#include "io/raw.h"

bool sidecar_parse(const char *json, RawLayout *layout, Error *error) {
    (void)json, (void)layout;
    return fail(error, "this build has no cJSON to read a sidecar; give --raw WxH, or install "
                       "libcjson-dev and rebuild");
}
