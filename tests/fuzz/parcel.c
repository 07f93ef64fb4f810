// What a page holds of a project.
#include "fuzz.h"
#include "jobs/project.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    Log log = {0};
    Error error = {0};
    Project *project =
        project_open(&(Request){.parcel = {.data = data, .size = size}}, &log, &error);
    insist(project ? project->is_sealed : *error.text != '\0');
    for (int map = 0; project && map < project->terrain.map_count; map++)
        insist(project->terrain.held[map] && project->terrain.facts[map].name);
    project_close(project);
    return 0;
}
