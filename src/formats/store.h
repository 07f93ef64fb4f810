// The files that maps are read from, be they on the disk or in an archive.
#pragma once

#include "platform/file.h"

// Whether or not it succeeds, call file_close.
bool store_open(File *file, const char *path, Error *error);

// A small file whole, with a terminating zero, for free().
char *store_read_text(const char *path, Error *error);

bool store_exists(const char *path);
bool store_is_folder(const char *path);
bool store_is_packed(const char *path);

// A folder's entries in order of name; in an archive, its files at any depth.
bool store_list(const char *folder, Paths *entries, Error *error);

// Finds the file of the same name with this extension, in lower or upper case. `found` may be NULL.
bool store_find_sibling(const char *path, const char *extension, Path *found);

// If a file that starts so is an archive, gives the path of what it holds: a file or a folder.
bool store_look_inside(const char *path, Bytes start, Path *inside);

// The path by which to read what a user typed. "survey.zip/dem.tif" is a file in that archive.
Path store_resolve(const char *path);

// The name that a file would have if it were unpacked, by which its sidecars go.
Path store_plain_name(const char *path);

// The file on the disk that holds it.
Path store_outermost(const char *path);
