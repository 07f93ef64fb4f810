// The text of a shader with its includes, which also stands in for a driver's log.
#include "fuzz.h"
#include "render/shader_source.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    ShaderFiles files = {0};
    ShaderSource source;
    Error error = {0};
    insist(paths_add(&files.paths, "mine/a", &error) && paths_add(&files.texts, text, &error));
    if (shader_source_expand(&source, &files, "#version 330\n", "a", &error))
        shader_source_blame(&source, text, &error);
    insist(*error.text);
    shader_source_free(&source);
    shader_files_free(&files);
    free(text);
    return 0;
}
