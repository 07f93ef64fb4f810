// A file system in which NAME.gz appears as NAME, among the plain files beside it. Many drivers go
// by a file's extension, or look for its header or world file by its name.
#pragma once

#define UNZIPPED_PREFIX "/vsiunzipped/"

void unzipped_install(void);
