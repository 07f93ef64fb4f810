// Linked into builds with a sanitizer. Drivers keep a little memory for the life of the process; if
// they were unloaded before the leak check, it could neither reach that memory nor name them.
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}

// Each is NULL unless LeakSanitizer, or GDAL, is linked.
void __lsan_disable(void) __attribute__((weak));
void __lsan_enable(void) __attribute__((weak));
int VSIIsCaseSensitiveFS(const char *path) __attribute__((weak));

// GDAL makes its file system handlers at its first use of any, and drops those that
// formats/gdal/setup.c replaces. Their stacks end at `new`, so leaks.txt could name them only by
// hiding all of C++. They are made here instead, where the leak check does not count them.
__attribute__((constructor)) static void make_gdal_file_systems(void) {
    if (!__lsan_disable || !VSIIsCaseSensitiveFS)
        return;
    __lsan_disable();
    VSIIsCaseSensitiveFS("/");
    __lsan_enable();
}
