// The colour bar of a change map, and over it a histogram on the same axis.
#pragma once

#include "ui/figures/patches.h"

// What the bar takes, with its labels and title.
double change_bar_height(const Page *page);

// The histogram has whatever height the bar leaves, if that is enough.
void change_legend_draw(Page *page, Area area, const Patches *patches);
