/* Joining a submission with the problem's driver for its language. */
#pragma once

#include "source/bundle.h"

/*
 * For a bundle that holds the submission's own files, with its sources marked: picks the driver,
 * names the submitted file as it asks, and adds its files. Complains if one is needed and lacking.
 */
bool driver_join(const struct source *source, struct bundle *bundle, struct error *err);

/* Whether submissions in this language must be allowed to. */
bool driver_starts_processes(const struct drivers *drivers, const struct language *language);

/* Refuses a driver for a language that is not in the table, if the drivers have an origin. */
bool drivers_check_languages(const struct drivers *drivers, struct error *err);
/* Lays the teacher's files over the bundle's. driver_join() does that too. */
bool driver_provide(const struct drivers *drivers, struct bundle *bundle, struct error *err);
/* Whether the problem may bring what starts the program, so that a submission needs no main. */
bool drivers_may_start(const struct drivers *drivers);
