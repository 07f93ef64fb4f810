// Figures as the window words them.
#include "ui/readout.h"
#include "base/units.h"
#include "drawing.h"

TEST(quantities_have_three_figures) {
    assert_string_equal(volume_text(2.8e9).text, "2.80 km³");
    assert_string_equal(volume_text(-3.456e6).text, "-3.46 million m³");
    assert_string_equal(area_text(99.99).text, "100 m²");
    assert_string_equal(length_text(0.01234).text, "0.0123 m");
}

TEST(a_line_of_quantities_has_one_unit) {
    Unit unit = volume_unit(2.8e9);
    assert_string_equal(quantity_in(unit, 5.5e6).text, "0.00550 km³");
    assert_string_equal(figure_in(area_unit(2e6), 5e4).text, "0.0500");
    assert_string_equal(net_text(unit, -1.8812e9, 2.13e8).text, "-1.88 ± 0.21 km³");
    assert_string_equal(net_text(unit, 1.7e8, NAN).text, "+0.170 km³");
    assert_string_equal(net_text(unit, 5e9, 1).text, "+5.0000 ± 0.0001 km³");
    assert_string_equal(net_text(volume_unit(5), -0.001, 5).text, "0.0 ± 5.0 m³");
}

TEST(the_readout_gives_true_metres_under_exaggeration) {
    Terrain terrain = level_terrain((Grid){21, 21, 1, 1}, 2, 20);
    for (int col = 0; col < 21; col++)
        set_block(&terrain, 1, (Region){col, 0, 1, 21}, (float)col);
    View view =
        plain_view(2, camera_look_at((Vec3){3, 200, -4}, (Vec3){3, 0, -4}, 45), (Size){100, 100});
    view.exaggeration = 3;
    Scenery scenery = scenery_of(&terrain);
    Table table = readout_at(&scenery, &view, (Point){50, 50}, 24);
    static const char *const values[] = {"3.0, -4.0 m", "0.000 m", "13.000 m", "+13.000 m",
                                         "45.0°"};
    assert_int_equal(table.count, COUNT_OF(values));
    for (int i = 0; i < COUNT_OF(values); i++)
        assert_string_equal(table.rows[i].value, values[i]);
    assert_int_equal(readout_at(&scenery, &view, (Point){0, 0}, 24).count, 0);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

TEST(the_readout_names_a_void_and_quotes_no_preview) {
    Terrain terrain = level_terrain((Grid){21, 21, 1, 1}, 2, 20);
    set_block(&terrain, 1, (Region){5, 5, 11, 11}, NAN);
    View view =
        plain_view(1, camera_look_at((Vec3){1, 200, 1}, (Vec3){1, 0, 1}, 45), (Size){100, 100});
    Scenery scenery = scenery_of(&terrain);
    Table table = readout_at(&scenery, &view, (Point){50, 50}, 24);
    assert_int_equal(table.count, 5);
    assert_string_equal(table.rows[1].value, "0.000 m");
    assert_string_equal(table.rows[2].value, "void");
    assert_string_equal(table.rows[3].value, "void");
    terrain.is_preview = true;
    assert_int_equal(readout_at(&scenery, &view, (Point){50, 50}, 24).count, 0);
    scenery_free(&scenery);
    terrain_free(&terrain);
}

RUN_TESTS(CASE(the_readout_names_a_void_and_quotes_no_preview), CASE(quantities_have_three_figures),
          CASE(a_line_of_quantities_has_one_unit),
          CASE(the_readout_gives_true_metres_under_exaggeration))
