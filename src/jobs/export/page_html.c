#include "jobs/export/page_html.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "ui/totals.h"

// Safe in an element and in a quoted attribute. Bytes that are not UTF-8 become U+FFFD.
static void put_text(FILE *file, const char *text) {
    while (*text) {
        uint32_t code = text_next_character(&text);
        if (code < ' ')
            fputc(' ', file);
        else if (code < 0x80 && strchr("<>&\"'", (int)code))
            fprintf(file, "&#%u;", code);
        else
            fputs(text_of_character(code).text, file);
    }
}

// RFC 4648, in lines, since some mail systems break long ones.
static void put_base64(FILE *file, const void *data, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { LINE_BYTES = 720 };
    const uint8_t *bytes = data;
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        uint32_t word = 0;
        for (size_t i = 0; i < count; i++)
            word |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        if (at > 0 && at % LINE_BYTES == 0)
            fputc('\n', file);
        for (size_t i = 0; i < 4; i++)
            fputc(i <= count ? digits[word >> (18 - 6 * i) & 63] : '=', file);
    }
}

static void put_pair(FILE *file, const Terrain *terrain, MapPair maps) {
    put_text(file, terrain->facts[maps.before].name);
    if (map_pair_is_empty(maps))
        return;
    fputs(" to ", file);
    put_text(file, terrain->facts[maps.after].name);
}

static void put_title(FILE *file, const PageParts *parts) {
    const Terrain *terrain = &parts->project->terrain;
    if (parts->title)
        put_text(file, parts->title);
    else
        put_pair(file, terrain, (MapPair){.after = terrain->map_count - 1});
}

static void put_zone(FILE *file, const Outline *zone, const Table *figures) {
    fputs("<tr><th>", file);
    put_text(file, zone->name);
    fputs("<td>", file);
    for (int i = 0; i < figures->count; i++)
        fprintf(file, "%s%s %s", i > 0 ? DOT : "", figures->rows[i].label, figures->rows[i].value);
    fputc('\n', file);
}

static void put_findings(FILE *file, const Project *project, const Findings *findings) {
    const Comparison *comparison = &findings->comparison;
    bool is_from_toe = map_pair_same(findings->maps, TOES_PAIR);
    fputs("<tbody><tr><th>", file);
    put_pair(file, &project->terrain, is_from_toe ? (MapPair){0} : findings->maps);
    fprintf(file, "<td>%s%s\n",
            is_from_toe ? "against a plane through each zone's border"
                        : totals_text(comparison, true).text,
            terrain_scale_is_assumed(&project->terrain) ? DOT "scale assumed" : "");
    for (int i = 0; i < project->zones.count; i++) {
        Table figures =
            totals_of_zone(&comparison->zones[i], is_from_toe, comparison->stable.is_doubtful);
        put_zone(file, &project->zones.items[i], &figures);
    }
}

static void put_figures(FILE *file, const PageParts *parts) {
    const Measurements *measured = &parts->project->measured;
    for (size_t i = 0; i < measured->count; i++)
        if (measured->pairs[i].has_figures)
            put_findings(file, parts->project, &measured->pairs[i]);
}

static void put_still(FILE *file, const PageParts *parts) {
    put_base64(file, parts->still.data, parts->still.size);
}

static void put_scene(FILE *file, const PageParts *parts) {
    put_base64(file, parts->scene, strlen(parts->scene));
}

static void put_parcel(FILE *file, const PageParts *parts) {
    put_base64(file, parts->parcel.data, parts->parcel.size);
}

static void put_program(FILE *file, const PageParts *parts) {
    (void)parts;
    Bytes program = embedded_page_file("viewer.wasm");
    put_base64(file, program.data, program.size);
}

static void put_scripts(FILE *file, const PageParts *parts) {
    (void)parts;
    static const char *const names[] = {"viewer.js", "input.js", "page.js"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Bytes script = embedded_page_file(names[i]);
        fwrite(script.data, 1, script.size, file);
        fputc('\n', file);
    }
}

static const struct {
    const char *mark;
    void (*put)(FILE *file, const PageParts *parts);
} gaps[] = {
    {"{{title}}", put_title},     {"{{figures}}", put_figures}, {"{{still}}", put_still},
    {"{{scene}}", put_scene},     {"{{parcel}}", put_parcel},   {"{{program}}", put_program},
    {"{{scripts}}", put_scripts},
};

// Writes what the template starts with, and returns the rest.
static const char *put_next(FILE *file, const PageParts *parts, const char *template) {
    for (int i = 0; i < COUNT_OF(gaps); i++)
        if (text_starts_with(template, gaps[i].mark)) {
            gaps[i].put(file, parts);
            return template + strlen(gaps[i].mark);
        }
    fputc(*template, file);
    return template + 1;
}

void page_html_write(FILE *file, const PageParts *parts) {
    const char *template = (const char *)embedded_page_file("page.html").data;
    while (*template)
        template = put_next(file, parts, template);
}
