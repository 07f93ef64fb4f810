// Repeat surveys whose shift, noise and true change are known.
#pragma once

#include "measure/comparison.h"
#include "support.h"

// Gaussian noise of unit variance, smoothed over so many samples; for free().
float *smooth_noise(int cols, int rows, double reach);

// Adds such noise, of a size, to a held map.
void add_noise(Terrain *terrain, int map, double size_m, double reach);

// Hills about 100 m high and 10 to 80 samples across, defined between the samples too.
double hills_m(double col, double row);

// Two held maps of 10 m cells: some ground, and the same moved so far in columns and rows.
Terrain resurveyed(int cols, int rows, double (*ground_m)(double col, double row), Xy moved);

// Adds a zone that holds just the samples of a region.
void add_box(Outlines *zones, Region box);

// With its medians. It borrows the terrain and what the options do.
Comparison compared(const Terrain *terrain, ComparisonOptions options);
