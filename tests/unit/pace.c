// The resolution that a window with no GPU draws at.
#include "viewer/pace.h"
#include "support.h"

// A machine whose frames take a fixed time, and more for their pixels.
typedef struct {
    double fixed_s, pixels_s; // the second at full resolution
} Machine;

static double seconds_at(Machine machine, double share) {
    return machine.fixed_s + machine.pixels_s * share * share;
}

// Returns how many times the resolution changed.
static int run(Pace *pace, Machine machine, int frames) {
    int changes = 0;
    for (int frame = 0; frame < frames; frame++) {
        double share = pace_share(pace);
        pace_record(pace, seconds_at(machine, share) * random_between(0.98, 1.02));
        changes += pace_share(pace) != share;
    }
    return changes;
}

TEST(it_finds_about_the_highest_resolution_that_keeps_30_frames_a_second_and_stays_there) {
    Pace pace = {0};
    for (int i = 0; i < 200; i++) {
        Machine machine = {random_between(0, 0.012), random_between(0.005, 0.2)};
        run(&pace, machine, 100);
        double share = pace_share(&pace);
        assert_between(seconds_at(machine, share), 0, 1.02 / 30);
        assert_true(share == 1 || seconds_at(machine, share + 0.1) > 1.0 / 30);
        assert_between(run(&pace, machine, 200), 0, 1);
    }
}

TEST(a_quick_machine_keeps_the_full_resolution_through_single_stalls) {
    Pace pace = {0};
    for (int i = 0; i < 20; i++) {
        pace_record(&pace, 0.5);
        assert_int_equal(run(&pace, (Machine){0.005, 0.02}, 5), 0);
    }
    assert_int_equal(pace_size(&pace, (Size){1280, 720}).width, 1280);
}

TEST(a_hopeless_machine_keeps_a_picture) {
    Pace pace = {0};
    run(&pace, (Machine){0.2, 1}, 100);
    assert_int_equal(pace_size(&pace, (Size){1280, 720}).width, 384);
    assert_int_equal(pace_size(&pace, (Size){1, 1}).height, 1);
}

RUN_TESTS(CASE(it_finds_about_the_highest_resolution_that_keeps_30_frames_a_second_and_stays_there),
          CASE(a_quick_machine_keeps_the_full_resolution_through_single_stalls),
          CASE(a_hopeless_machine_keeps_a_picture))
