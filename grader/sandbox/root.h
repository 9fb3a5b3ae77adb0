/* The file system inside a supervisor's mount namespace. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/*
 * Replaces the root by a read-only one that holds `paths`, the devices, the program's folder (if
 * not "") and a /proc in which a program sees only itself. `proc` gets an unrestricted /proc.
 */
bool root_build(const char *program, const char *const *paths, int *proc, struct error *err);

/* Mounts a new, empty working folder in place of the last one. */
bool root_renew_work(int64_t bytes, struct error *err);
