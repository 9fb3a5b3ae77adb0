/* Running a generator in a copy of its task's folder. */
#pragma once

#include "base/hash.h"
#include "compile/invoke.h"
#include "jury/programs.h"

/* `folder` may be NULL. */
void work_folder_hash(struct hash *hash, const struct work_folder *folder);
/* Fills a prepared run's working folder, and changes its command to start there. */
bool work_folder_enter(struct invocation *run, const struct work_folder *folder,
                       const struct jury_programs *programs, const struct source *generator,
                       struct error *err);
