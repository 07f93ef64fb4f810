// What tests ask of the machine, and of what a command printed.
#include "support.h"

void need_program(const char *name) {
    if (shell(ANY_STATUS, "command -v %s", name)->status == 0)
        return;
    require(!getenv("CI")); // there, everything must run
    skip();
}

void need_node_modules(void) {
    need_program("node");
    if (file_exists(SOURCE_DIR "/tests/node_modules/three/package.json"))
        return;
    require(!getenv("CI"));
    skip();
}

double number_after(const char *text, const char *label) {
    assert_contains(text, label);
    return strtod(strstr(text, label) + strlen(label), NULL);
}

double json_value(const char *json, const char *key) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\": ", key);
    return number_after(json, quoted);
}
