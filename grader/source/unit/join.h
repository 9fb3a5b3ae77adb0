/* A submission's files together with the jury's unit tests. */
#pragma once

#include "source/bundle.h"

/* As bundle_gather(), for a source with `unit_tests`. The framework's runner is not among them. */
bool unit_join(const struct source *source, struct bundle *bundle, struct error *err);
