/* The grader's end of a supervisor, shared by the files that implement sandbox.h. */
#pragma once

#include "sandbox/isolation.h"
#include "sandbox/wire.h"

#include <sys/types.h>

struct sandbox {
    struct supervisor_setup setup;
    pid_t pid;
    int socket;
    bool broken;
    int64_t warm_credit; /* runs that ended warm, less those that needed a cold start */
    char *program_path, *work_path;
    char *scratch; /* holds the working folder when there are no namespaces */
    int work;
    bool work_used;   /* a tool has run since it was cleared */
    mode_t kept_mode; /* of the working folder, after sandbox_keep_folder(); else 0 */

    /* The run in progress. */
    const struct run_spec *spec;
    struct run_result *result;
    int output, errors; /* the reading ends of its pipes, or -1 */
    bool output_grown;
    enum run_stop flooded;
    bool glanced;
    struct run_glance glance;
};

/* Starts a supervisor in the given mode, and notes in `isolation` what it could set up. */
bool handle_open(const struct sandbox_config *config, struct isolation *isolation,
                 struct sandbox **sandbox, struct error *err);

bool handle_send(struct sandbox *sandbox, const struct message *message,
                 const struct attachment *attached, struct error *err);
/* A supervisor's failure or death is an error, and breaks the sandbox. */
bool handle_receive(struct sandbox *sandbox, struct message *message, struct error *err);
