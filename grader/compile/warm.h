/* Starting a Python program by forking an interpreter that has started already. */
#pragma once

#include "compile/program.h"
#include "sandbox/sandbox.h"

/* Whether this host can start it warm, and nothing in its text can tell that from a cold start. */
bool warm_suits(const struct program *program);
/* The command of its fork server, where `interpreter` runs it from `folder`. */
void warm_server_command(const struct program *program, const char *interpreter, const char *folder,
                         struct list *argv);

enum warm_outcome {
    WARM_RAN,
    WARM_GAVE_UP, /* the sink has seen nothing, and the working folder is as it was */
    WARM_FAILED,
};

/* As sandbox_run(), for a spec with a `server_argv`. */
enum warm_outcome warm_run(struct sandbox *sandbox, const struct run_spec *spec,
                           struct run_result *result, struct error *err);
/* Hands a run's sink the output that was held back in a file, if `held` is one. */
bool warm_release_output(int held, const struct run_spec *spec, struct error *err);
