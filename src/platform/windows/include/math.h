// Stands before MinGW's <math.h>, whose macros for classifying go through the x87 unit, which keeps
// loops from vectorising, and warn of a conversion that they never make.
#pragma once

#include_next <math.h>

#undef isfinite
#undef isinf
#undef isnan
#undef isnormal
#undef signbit
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)

// For a negative whole exponent its pow multiplies rounded reciprocals, so that pow(10, -2) is not
// 0.01. In long double the same errors are too small to reach the result.
static inline double pow_to_the_last_bit(double base, double exponent) {
    if (exponent < 0 && exponent == floor(exponent))
        return (double)powl(base, exponent);
    return pow(base, exponent);
}

#define pow(base, exponent) pow_to_the_last_bit(base, exponent)
