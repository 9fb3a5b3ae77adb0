/* Putting a submission's files where the tests look for them. */
#pragma once

#include "source/bundle.h"
#include "source/unit/frameworks.h"

/* Adds the files that those of `jury` import or include, and that are not among them. */
void unit_files_wanted(const struct bundle *jury, struct list *wanted);
/* The library that a wanted file is part of, or NULL. */
const char *unit_library_of(const struct framework *framework, const char *wanted);

/*
 * Moves or renames the files of `own` if none has a wanted name. `declared` is the one name that is
 * wanted, if the problem states it; `own` gets a complaint if no file can be that one.
 */
void unit_files_place(const struct framework *framework, const char *declared,
                      const struct bundle *jury, struct bundle *own);
