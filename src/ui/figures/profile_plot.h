// A plot of a profile: each map's heights, with loss and gain shaded between the first and the
// last. If that change is slight beside the relief, it has a plot of its own below.
#pragma once

#include "measure/profile.h"
#include "ui/figures/page.h"

// Whether or not it succeeds, call picture_free.
bool profile_plot_draw(const Profile *profile, const FigureOptions *options, Picture *picture,
                       Error *error);
