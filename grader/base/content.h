/* Hashing files that are often asked about, and noticing when they change. Thread-safe. */
#pragma once

#include "base/hash.h"

/*
 * Adds what a file or a folder holds to `content`, with the names in a folder and whether each can
 * be executed, and adds its stamps to `stamps`, which may be NULL. A file is read again only when
 * its stamp has changed. A NULL path is hashed as such.
 */
bool content_add(struct hash *content, struct hash *stamps, const char *path, struct error *err);

/* The time by the clock that files are stamped with. */
int64_t content_now_us(void);
