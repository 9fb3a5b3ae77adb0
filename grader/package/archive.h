/* Unpacking an untrusted .zip or .kpp. */
#pragma once

#include "base/error.h"

/* Whether `path` is a file that is named as an archive. */
bool archive_is_one(const char *path);

/*
 * Unpacks into scratch space, which goes when the process ends, and sets *folder to a real path
 * that is the caller's to free. A wrapping folder is kept. An archive is refused if a name or link
 * in it leads outside, or if it is too large once unpacked.
 */
bool archive_extract(const char *path, char **folder, struct error *err);
