/* The files that a generator finds around it when its own system runs it. */
#pragma once

#include "package/reader.h"

/*
 * For generators that lie in gen/ of the problem's folder. `unused` names the folders there, and in
 * gen/, that they have no use for unless they name them. What cannot be read is left out.
 */
NEVER_NULL struct work_folder *work_folder_read(struct reader *reader, const struct listing *gen,
                                                const char *const *unused);
