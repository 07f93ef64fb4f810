// The levels of the pyramid that are kept: the coarsest in memory, and any more in a scratch file.
#pragma once

#include "platform/scratch.h"
#include "pyramid/block.h"

// Enough for MAX_SIDE, and for the coarsest to be one node.
enum { MAX_LEVELS = 20 };

// This level and those above it are always kept. Finer ones would cost too much disk on a vast map,
// and a tile of them is quickly made again from the map itself.
enum { ALWAYS_KEPT_LEVEL = 3 };

// Zero is none. Threads may use it at once, if none reads what another is writing.
typedef struct {
    Grid grid;
    int first_level, level_count;
    struct {
        uint8_t *memory; // NULL if it is in the file
        uint64_t file_offset;
        uint64_t bytes_a_map;
    } levels[MAX_LEVELS];
    Scratch file;
} KeptLevels;

// Keeps as many levels as fit in so many bytes of memory. Whether or not it succeeds, call
// kept_close.
bool kept_open(KeptLevels *kept, const Terrain *terrain, size_t memory_bytes, Error *error);
void kept_close(KeptLevels *kept);

// Of the block's samples it writes the level_own_part.
bool kept_write(const KeptLevels *kept, int map, const Block *block, Error *error);

// Whether or not it succeeds, call block_free.
bool kept_read(const KeptLevels *kept, int map, int level, Region region, Block *block,
               Error *error);
