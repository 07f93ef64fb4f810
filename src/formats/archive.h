// Files inside .gz and .zip archives, read in place through GDAL's virtual file systems. Such a
// file has a path of its own, such as /vsizip/tiles.zip/N45E006.hgt.
#pragma once

#include "platform/file.h"

#define GZIP_PREFIX "/vsigzip/"
#define ZIP_PREFIX "/vsizip/"

typedef enum { ENTRY_NONE, ENTRY_FILE, ENTRY_FOLDER } EntryKind;

// A path that ends in a slash is a folder.
EntryKind archive_entry_kind(const char *path);
bool archive_open(File *file, const char *path, Error *error);

// Adds the path of every file, at any depth.
bool archive_list(const char *folder, Paths *entries, Error *error);
