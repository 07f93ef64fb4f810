// The few POSIX calls that the shared tests make and MinGW lacks. Every test is compiled with it.
#pragma once

int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);
char *mkdtemp(char *pattern);
