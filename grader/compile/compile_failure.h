/* Whether a compiler failed because of the source, or because of the machine. */
#pragma once

#include "source/bundle.h"

enum compile_failure {
    FAILURE_OF_SOURCE,  /* it points at a fault in the source, and would again */
    FAILURE_TO_FIND,    /* the same, but it misses a file, which may be installed at any time */
    FAILURE_UNCLEAR,    /* it points at nothing, crashed, or ran out of memory */
    FAILURE_OF_MACHINE, /* one of its processes was killed, or the disk is full */
};

enum compile_failure compile_failure_of(const struct bundle *bundle, const char *message);
