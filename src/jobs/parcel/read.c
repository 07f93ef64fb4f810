#include "jobs/parcel/contents.h"
#include "jobs/parcel/parcel.h"

bool parcel_read(Project *project, Bytes bytes, Error *error) {
    Transfer transfer = {.rest = bytes, .error = error};
    transfer_contents(&transfer, project);
    heights_read(&transfer, &project->terrain);
    project->is_sealed = true;
    project->filed_zone_count = project->zones.count;
    return transfer_expect(&transfer, transfer.rest.size == 0);
}
