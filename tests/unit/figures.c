// The figures, and the pieces that they are drawn with.
#include "support.h"
#include "ui/figures/change_map.h"
#include "ui/figures/lines.h"
#include "ui/figures/patches.h"
#include "ui/figures/plot.h"
#include "ui/figures/profile_plot.h"
#include "ui/figures/series_chart.h"
#include "ui/figures/short_names.h"
#include "ui/figures/time_axis.h"

static const Outlines NO_ZONES = {0};

// Two pixels to a point.
static Page blank_page(double width, double height) {
    Error error;
    Page page;
    assert_ok(page_open(&page, &error), error);
    page_set_size(&page, (Size){0}, width, height);
    assert_ok(page_begin(&page, &error), error);
    return page;
}

static void name_maps(Terrain *terrain, const char *const names[3]) {
    for (int map = 0; map < 3; map++) {
        free(terrain->facts[map].name);
        terrain->facts[map].name = text_copy(names[map]);
    }
}

static void assert_labels(const PlotAxis *axis, const char *want) {
    char labels[400] = "";
    for (int i = 0; i < axis->count; i++)
        text_append(labels, sizeof labels, "%s%s", i ? " " : "", axis->ticks[i].label.text);
    assert_string_equal(labels, want);
}

// The pixels of a colour, and their bounds.
typedef struct {
    int count;
    Area bounds;
} Found;

static Found find_colour(const Picture *picture, Colour colour) {
    Found found = {.bounds = {.left = INFINITY, .top = INFINITY}};
    for (int y = 0; y < picture->rows; y++) {
        for (int x = 0; x < picture->cols; x++) {
            if (memcmp(pixel_at(picture, x, y), &colour, 3) != 0)
                continue;
            found.count++;
            found.bounds = (Area){fmin(found.bounds.left, x), fmin(found.bounds.top, y),
                                  fmax(found.bounds.right, x + 1), y + 1};
        }
    }
    return found;
}

static void assert_nothing_is_cut_off(const Picture *picture, Size size) {
    assert_true(picture->cols == size.width && picture->rows == size.height);
    for (int x = 0; x < picture->cols; x++)
        assert_true(*pixel_at(picture, x, 0) == 255 &&
                    *pixel_at(picture, x, size.height - 1) == 255);
    for (int y = 0; y < picture->rows; y++)
        assert_true(*pixel_at(picture, 0, y) == 255 &&
                    *pixel_at(picture, size.width - 1, y) == 255);
}

TEST(a_line_has_the_ink_of_its_area_however_often_it_is_traced) {
    Page page = blank_page(100, 100);
    for (int i = 0; i < 3; i++)
        trace_segment(&page, (Xy){10, 10}, (Xy){70, 90}, 2);
    trace_segment(&page, (Xy){-1e12, -5}, (Xy){1e12, -5}, 2);
    trace_segment(&page, (Xy){NAN, 0}, (Xy){50, 50}, 2);
    page_ink(&page, (Colour){0, 0, 0, 255});
    double ink = 0;
    int greys = 0;
    for (int i = 0; i < 200 * 200; i++) {
        int value = *pixel_at(&page.picture, i % 200, i / 200);
        ink += 1 - value / 255.0;
        greys += value > 0 && value < 255;
    }
    assert_near(ink, 200 * 4 + PI * 2 * 2, 4);
    assert_true(greys > 300);
    page_close(&page);
}

TEST(ticks_are_round_and_their_labels_stay_apart) {
    Page page = blank_page(800, 500);
    PlotAxis axis = {.low = -0.31, .high = 0.22};
    axis_tick_upward(&axis, 200);
    assert_labels(&axis, "−0.3 −0.2 −0.1 0.0 0.1 0.2");
    axis = (PlotAxis){.low = 5000010, .high = 5000310};
    axis_tick_across(&page, &axis, 300);
    assert_labels(&axis, "5000100 5000200 5000300");
    axis_tick_upward(&axis, 2);
    assert_int_equal(axis.count, 1);
    page_close(&page);
}

TEST(time_runs_by_round_dates_or_by_what_tells_the_names_apart) {
    Page page = blank_page(800, 500);
    Terrain terrain = level_terrain((Grid){2, 2, 1, 1}, 3, 1);
    name_maps(&terrain, (const char *[]){"pit_2019-06-01_dsm.tif", "pit_2019-07-01_dsm.tif",
                                         "pit_2019-12-24_dsm.tif"});
    PlotAxis axis;
    time_axis_set_up(&page, &axis, &terrain, 300);
    time_axis_tick(&page, &axis, &terrain, 300);
    assert_labels(&axis, "2019-06-01 2019-07-01 2019-12-24");
    const double days[] = {18048, 18078, 18254};
    for (int map = 0; map < 3; map++) {
        Label date = short_name_of(&terrain, map);
        memcpy(terrain.facts[map].date, date.text, sizeof "2019-06-01");
        terrain.facts[map].day = days[map];
    }
    time_axis_set_up(&page, &axis, &terrain, 300);
    time_axis_tick(&page, &axis, &terrain, 300);
    assert_labels(&axis, "2019-07 2019-09 2019-11 2020-01");
    assert_true(axis.ticks[0].value == 18078);
    terrain_free(&terrain);
    page_close(&page);
}

static bool add_to_patches(void *patches, const DifferenceBlock *block, Error *error) {
    return patches_add(patches, block, error);
}

TEST(a_pixel_is_the_mean_of_its_samples_across_blocks) {
    Terrain terrain = level_terrain((Grid){4200, 60, 1, 1}, 2, 5);
    terrain.block_cols = 100; // and a pixel has 3 x 3 samples
    terrain.block_rows = 7;
    set_block(&terrain, 1, (Region){0, 0, 2100, 60}, 1);
    for (int col = 2100; col < 4200; col += 3)
        set_block(&terrain, 1, (Region){col, 0, 1, 60}, 3);
    Error error;
    Comparison comparison = {.pair = pair_from(&terrain, 0)};
    Patches patches;
    assert_ok(patches_create(&patches, &comparison, (ChangeScale){.loss_m = 2, .gain_m = 2}, 0,
                             (Region){.cols = 1400, .rows = 20}, &error),
              error);
    DifferenceVisitor visitor = {.visit = add_to_patches, .context = &patches};
    assert_ok(difference_visit(&comparison.pair, &visitor, NULL, &error), error);
    Page page = blank_page(700, 10);
    patches_paint_change(&patches, &page, (Area){.right = 700, .bottom = 10});
    const uint8_t *first = pixel_at(&page.picture, 0, 0);
    assert_true(first[2] > first[0] + 40);
    assert_int_equal(find_colour(&page.picture, (Colour){first[0], first[1], first[2], 255}).count,
                     1400 * 20);
    // No change, three quarters of the way along the scale, and beyond its end.
    const int64_t *bins = patches.histogram.samples;
    assert_true(bins[31] == 84000 && bins[47] == 126000 && bins[62] == 42000);
    page_close(&page);
    patches_free(&patches);
    terrain_free(&terrain);
}

static bool add_to_map(void *map, const DifferenceBlock *block, Error *error) {
    return change_map_add(map, block, error);
}

static Picture change_map_of(const Terrain *terrain, FigureOptions options) {
    Error error;
    Comparison comparison = {.pair = pair_from(terrain, 0),
                             .change = {.loss_m3 = 3e6, .gain_m3 = 1e6, .void_area_m2 = 1},
                             .net_ci95_m3 = 2e5,
                             .outlines = &NO_ZONES};
    ChangeScale scale = {.loss_m = 1500, .gain_m = 1500, .knee_m = 3};
    ChangeMap *map = change_map_create(&comparison, scale, 0.5, &options, &error);
    assert_ok(map, error);
    DifferenceVisitor visitor = {.visit = add_to_map, .context = map};
    assert_ok(difference_visit(&comparison.pair, &visitor, NULL, &error), error);
    Picture picture;
    assert_ok(change_map_draw(map, &picture, &error), error);
    change_map_free(map);
    return picture;
}

// The first map rises 10 m a column. The others have lost in the west and gained in the east.
static Terrain hillside(Grid grid, double change_m) {
    Terrain terrain = level_terrain(grid, 3, 10.0 * grid.cols);
    name_maps(&terrain, (const char *[]){"Ålesund, and a name that is far too long for any key.tif",
                                         "Жуков.tif", "c\xFF.tif"});
    for (int col = 0; col < grid.cols; col++) {
        Region column = {.col = col, .cols = 1, .rows = grid.rows};
        double height_m = 10.0 * col, moved_m = col < grid.cols / 2 ? -change_m : change_m;
        set_block(&terrain, 0, column, (float)height_m);
        set_block(&terrain, 1, column, (float)(height_m + moved_m));
        set_block(&terrain, 2, column, (float)(height_m + moved_m));
    }
    return terrain;
}

static Picture plot_of(const Terrain *terrain, FigureOptions options) {
    double reach = (terrain->grid.cols - 1) / 2.0;
    Route route = {.points = (Xy[]){{-reach, 0}, {0, 0}, {reach, 0}},
                   .count = 3,
                   .to_coordinates = {.origin = {-reach, 0.5}, .per_col.x = 1, .per_row.y = -1}};
    Error error;
    Profile profile;
    Picture picture;
    assert_ok(profile_measure(&profile, terrain, &route, 0, NULL, &error), error);
    assert_ok(profile_plot_draw(&profile, &options, &picture, &error), error);
    profile_free(&profile);
    return picture;
}

static Picture chart_of(const Terrain *terrain, FigureOptions options) {
    Comparison first = {.change = {.samples = 1, .loss_m3 = 100}, .outlines = &NO_ZONES};
    Comparison second = {.change = {.samples = 1, .gain_m3 = 300}, .outlines = &NO_ZONES};
    Comparison both = {.change = {.samples = 1, .gain_m3 = 200}, .outlines = &NO_ZONES};
    both.net_ci95_m3 = NAN;
    Series series = {.terrain = terrain,
                     .from_first = (Comparison[]){first, both},
                     .steps = (Comparison[]){first, second}};
    Error error;
    Picture picture;
    assert_ok(series_chart_draw(&series, &options, &picture, &error), error);
    return picture;
}

TEST(every_figure_keeps_within_a_page_of_any_shape) {
    static const Size sizes[] = {{200, 200}, {1500, 200}, {200, 1500}, {420, 300}, {900, 700}};
    static const Grid grids[] = {{50, 40, 1, 1}, {900, 2, 1, 1}, {2, 900, 1, 1}};
    Picture (*const figures[])(const Terrain *, FigureOptions) = {change_map_of, plot_of, chart_of};
    for (int i = 0; i < COUNT_OF(grids); i++) {
        Terrain terrain = hillside(grids[i], 1);
        for (int k = 0; k < COUNT_OF(sizes) * COUNT_OF(figures); k++) {
            Size size = sizes[k % COUNT_OF(sizes)];
            Picture picture = figures[k / COUNT_OF(sizes)](&terrain, (FigureOptions){.size = size});
            assert_nothing_is_cut_off(&picture, size);
            picture_free(&picture);
        }
        terrain_free(&terrain);
    }
}

TEST(a_slight_change_is_plotted_apart_from_the_relief) {
    Terrain terrain = hillside((Grid){50, 2, 1, 1}, 1);
    Picture picture = plot_of(&terrain, (FigureOptions){0});
    // Each fills most of a quarter of the lower plot.
    assert_between(find_colour(&picture, LOSS_TINT).count, 80000, 140000);
    assert_between(find_colour(&picture, GAIN_TINT).count, 80000, 140000);
    picture_free(&picture);
    terrain_free(&terrain);
}

TEST(the_bars_of_a_series_are_to_scale_about_zero) {
    Terrain terrain = hillside((Grid){2, 2, 1, 1}, 1);
    Picture picture = chart_of(&terrain, (FigureOptions){0});
    Area loss = find_colour(&picture, LOSS_TINT).bounds;
    Area gain = find_colour(&picture, GAIN_TINT).bounds;
    assert_near(area_height(gain) / area_height(loss), 3, 0.1);
    assert_near(gain.bottom, loss.top, 3);
    assert_true(loss.right < gain.left);
    picture_free(&picture);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(a_line_has_the_ink_of_its_area_however_often_it_is_traced),
          CASE(ticks_are_round_and_their_labels_stay_apart),
          CASE(time_runs_by_round_dates_or_by_what_tells_the_names_apart),
          CASE(a_pixel_is_the_mean_of_its_samples_across_blocks),
          CASE(every_figure_keeps_within_a_page_of_any_shape),
          CASE(a_slight_change_is_plotted_apart_from_the_relief),
          CASE(the_bars_of_a_series_are_to_scale_about_zero))
