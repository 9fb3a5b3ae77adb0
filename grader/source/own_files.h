/* What a submission takes from the other files that its author handed in. For source/gather.c. */
#pragma once

#include "source/bundle.h"

/* The file at `relative` from the folder of `from`. NULL if there is none, or no `from`. */
const struct own_file *own_file_beside(const struct source *source, const struct own_file *from,
                                       const char *relative);
/*
 * Sets *found to the file whose name ends with `ending` and lies nearest to `from`, or else to the
 * program, if there is one. Fails if two different ones are equally near.
 */
bool own_file_nearest(const struct source *source, const struct own_file *from, const char *ending,
                      bool any_case, const struct own_file **found, struct error *err);
bool own_file_add(struct bundle *bundle, const struct own_file *own, const char *name,
                  struct error *err);

/* What is known of the sources that might be linked. It starts as NULL. */
struct linker;
/* Adds the nearest source that the program needs although nothing imports it, if there is one. */
bool own_files_link(const struct source *source, struct bundle *bundle, struct linker **linker,
                    struct error *err);
void linker_free(struct linker **linker);

/* Adds the files that the program may open as it runs. */
bool own_files_add_data(const struct source *source, struct bundle *bundle, struct error *err);

/* The length of the folders that two names start with, up to and with a slash. */
size_t name_shared_folders(const char *a, const char *b);
