// Notices and errors that the window shows for a while.
#pragma once

#include "base/log.h"
#include "ui/canvas.h"

enum { MAX_MESSAGES = 4 };

typedef struct {
    char text[MESSAGE_SIZE];
    double until_s; // infinity for an error, which stays until messages_clear
} Message;

// Zero is none. The oldest gives way to a new one, and so does one that says the same.
typedef struct {
    int count;
    Message items[MAX_MESSAGES];
} Messages;

void messages_add(Messages *messages, const char *text, double until_s);
void messages_clear(Messages *messages);

// Drops those whose time is up. Returns whether there were any.
bool messages_expire(Messages *messages, double now_s);

// Newest lowest, upward from a bottom left corner, for as long as they leave most of the canvas
// clear.
void messages_draw(const Messages *messages, Canvas *canvas, Point corner, float width);
