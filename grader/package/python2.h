/* Old packages hold Python 2 without saying so. */
#pragma once

#include <stdbool.h>

/* Whether a jury's .py file has a print statement, or uses a name that only Python 2 has. */
bool python2_is_evident(const char *path);
