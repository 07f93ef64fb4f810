#include "base/advice.h"

#include <stdarg.h>
#include <stdio.h>

Advice advice_about(Remedy remedy, const char *format, ...) {
    Advice result = {.remedy = remedy};
    va_list args;
    va_start(args, format);
    vsnprintf(result.detail, sizeof result.detail, format, args);
    va_end(args);
    return result;
}
