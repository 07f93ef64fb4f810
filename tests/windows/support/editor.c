#include "editor.h"

#include "loaded.h"

static HANDLE open_alone(const char *path) {
    HANDLE handle = CreateFileA(path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    return handle == INVALID_HANDLE_VALUE ? NULL : handle;
}

// Each waits, since the map may be being read just now.

void save_in_place(const char *path, const char *from) {
    size_t size;
    uint8_t *data = read_file(from, &size);
    HANDLE handle;
    await((handle = open_alone(path)));
    DWORD written;
    require(WriteFile(handle, data, (DWORD)size, &written, NULL) && CloseHandle(handle));
    free(data);
}

void save_by_rename(const char *path, const char *from) {
    require(CopyFileA(from, "draft", FALSE));
    await(MoveFileExA("draft", path, MOVEFILE_REPLACE_EXISTING));
}

void assert_can_be_saved_over(const char *path, const char *other) {
    void (*const ways[])(const char *, const char *) = {save_in_place, save_by_rename};
    require(CopyFileA(path, "original", FALSE));
    for (int i = 0; i < COUNT_OF(ways); i++) {
        Terrain terrain;
        load_terrain(&terrain, LOAD_ON_DEMAND, "%s", path);
        require(terrain.open_maps);
        Sleep(200); // by when it has let go, and must open the file again
        free(read_whole_map(&terrain, 0));
        ways[i](path, other);
        int cols = terrain.grid.cols;
        assert_int_not_equal(loaded("%s", path)->grid.cols, cols);
        terrain_free(&terrain);
        require(CopyFileA("original", path, FALSE));
    }
}
