/* Naming files for people. */
#pragma once

#include "base/list.h"

/*
 * Adds, for each of `people` in turn, a name that any file system takes and that no other gets in
 * any letter case. Whoever's own name is fit for that keeps it.
 */
void file_names_make(const struct list *people, struct list *names);
