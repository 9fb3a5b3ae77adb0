/* The folders, named as in Kattis's format, whose files test a problem's validators and checker. */
#pragma once

#include "package/reader.h"

/* False if a folder of this name holds no such cases. */
bool validation_case_folder(const char *name, enum case_kind *kind);

/* Whether a native problem, whose tools have been read, keeps such cases under this name. */
bool validation_cases_lie_in(const struct problem *problem, const char *name);
/* Reads those in its tests folder: NAME.in, and for an output also NAME.ans and NAME.out. */
bool validation_cases_read(struct reader *reader, struct test pattern);
