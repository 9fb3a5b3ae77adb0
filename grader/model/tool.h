/* A program of the jury that checks an output or an input. */
#pragma once

#include "model/protocol.h"
#include "model/source.h"

struct tool {
    struct source source; /* source.path is NULL if the problem has no such tool */
    enum protocol protocol;
    bool protocol_assumed; /* nobody stated it, so the checker may follow another */
    /* If not NULL, in place of the protocol's. A manager's follow those that name its channels. */
    const char *const *args;
    bool scores_rejections; /* it may give a rejected output a score, which is ignored */
    /*
     * A validator that runs once for each of a test's validator_args that has its source's name.
     * On a test without any, it runs with `args` if they are not NULL.
     */
    bool on_call;
};
