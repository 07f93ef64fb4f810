#define _XOPEN_SOURCE 700
#include "platform/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/paths.h"

static const char *scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/var/tmp";
}

static bool fail_scratch(int number, Error *error) {
    return fail(error, "%s: cannot hold a temporary file (%s); make room, or set TMPDIR",
                scratch_folder(), strerror(number));
}

bool scratch_can_spare(uint64_t bytes) {
    struct statvfs disk;
    if (statvfs(scratch_folder(), &disk) != 0)
        return false;
    return bytes <= (uint64_t)disk.f_bavail * disk.f_frsize / 4;
}

bool scratch_open(Scratch *scratch, Error *error) {
    Path path = path_join(scratch_folder(), "terramorph-XXXXXX");
    int descriptor = mkstemp(path.text);
    if (descriptor < 0)
        return fail_scratch(errno, error);
    unlink(path.text);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    *scratch = (Scratch){.descriptor = descriptor, .is_open = true};
    return true;
}

void scratch_close(Scratch *scratch) {
    if (scratch->is_open)
        close(scratch->descriptor);
    *scratch = (Scratch){0};
}

bool scratch_write(const Scratch *scratch, uint64_t offset, const void *data, size_t size,
                   Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(scratch->descriptor, (const char *)data + done, size - done,
                               (off_t)(offset + done));
        if (count <= 0)
            return fail_scratch(count < 0 ? errno : ENOSPC, error);
        done += (size_t)count;
    }
    return true;
}

bool scratch_read(const Scratch *scratch, uint64_t offset, void *data, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(scratch->descriptor, (char *)data + done, size - done, (off_t)(offset + done));
        if (count <= 0)
            return fail_scratch(count < 0 ? errno : EIO, error);
        done += (size_t)count;
    }
    return true;
}
