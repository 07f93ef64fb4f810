// terramorph probe
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"

enum { LINE_SIZE = 512 };

static const char *const BLANKS = " \t\r\n";

static const char *skip(const char *text, const char *letters) {
    return text + strspn(text, letters);
}

// Two numbers, with blanks or a comma between them.
static bool read_point(const char *line, double *x, double *z) {
    char *end;
    *x = strtod(line, &end);
    const char *second = skip(end, BLANKS);
    second += *second == ',';
    if (end == line || second == end)
        return false;
    *z = strtod(second, &end);
    return end != second && !*skip(end, BLANKS);
}

static void answer(const Surface *surface, double x, double z, FILE *out) {
    Ground ground;
    if (!surface_ground(surface, x, z, &ground)) {
        fputs("nan nan nan nan\n", out);
        return;
    }
    Vec3 normal = slope_normal(ground.slope);
    // Adding zero turns -0 into 0.
    fprintf(out, "%.9g %.8g %.8g %.8g\n", ground.height_m + 0.0, normal.x + 0.0, normal.y,
            normal.z + 0.0);
}

bool probe_lines(const Surface *surface, FILE *in, FILE *out, Error *error) {
    char line[LINE_SIZE];
    for (long number = 1; fgets(line, sizeof line, in); number++) {
        const char *text = skip(line + text_byte_order_mark(line), BLANKS);
        bool is_whole = strchr(line, '\n') || feof(in);
        double x, z;
        if (is_whole && !*text)
            continue;
        if (!is_whole || !read_point(text, &x, &z))
            return fail(error, "standard input: line %ld is not two numbers, 'X Z' or 'X,Z': %.*s",
                        number, min_int((int)strcspn(text, "\r\n"), 60), text);
        answer(surface, x, z, out);
    }
    return !ferror(in) || fail(error, "standard input: cannot be read");
}

bool command_probe(const Options *options, Error *error) {
    Terrain terrain;
    if (!command_load(options, &terrain, error))
        return false;
    Surface surface = surface_at(&terrain, view_still_position(&options->view), 1);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that another program can ask and wait, point by point
    bool ok = probe_lines(&surface, stdin, stdout, error);
    terrain_free(&terrain);
    return ok;
}
