// Linked into builds with a sanitizer. Drivers keep a little memory for the life of the process; if
// they were unloaded before the leak check, it could neither reach that memory nor name them.
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
