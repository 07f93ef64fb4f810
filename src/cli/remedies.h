// Errors and notices as a user reads them: what happened, and then what to type.
#pragma once

#include "base/log.h"

typedef struct {
    char text[2 * MESSAGE_SIZE];
} Sentence;

Sentence error_sentence(const Error *error);
Sentence notice_sentence(const Notice *notice);
