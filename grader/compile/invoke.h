/* Running a built program in a sandbox. */
#pragma once

#include "compile/program.h"
#include "model/test.h"
#include "sandbox/pool.h"

/* Room in a working folder for the files that we put there. Only what is used takes memory. */
#define ROOM_FOR_GIVEN_FILES (4 * GIB)

/* One run. Between preparing and running it, add files to `sandbox` and streams to `spec`. */
struct invocation {
    size_t copy;       /* tells apart the runs of one program that go on at the same time */
    bool has_siblings; /* there are such runs */
    /* It may be forked from an interpreter that has started already. Only for invoke_run(). */
    bool may_start_warm;
    const struct program *program;
    struct sandbox_pool *pool;
    struct sandbox_config config;
    struct sandbox *sandbox; /* borrowed from the pool; running may put another in its place */
    struct run_spec spec;
    struct list argv, server_argv, environment;
    struct run_result result;
};

/* Limits for a jury tool, when solutions have `time_limit_us`. */
struct run_limits invoke_tool_limits(int64_t time_limit_us);
/* Limits for a solution. */
struct run_limits invoke_solution_limits(struct limits limits);

/*
 * Picks a sandbox, clears it, and sets up the program's command with `limits`, widened by what its
 * language needs. `invocation` must be zeroed, but for its first three members.
 */
bool invoke_prepare(struct sandbox_pool *pool, const struct program *program,
                    enum sandbox_policy policy, struct run_limits limits,
                    struct invocation *invocation, struct error *err);
void invoke_add_args(struct invocation *invocation, const char *const *args);
/* Puts words before the command, which they are to start. */
void invoke_wrap(struct invocation *invocation, const char *const *words);
/* Copies a file into the working folder; with `clean`, as clean_text_copy() does. */
bool invoke_add_file(struct invocation *invocation, const char *name, int from, bool clean,
                     struct error *err);
/* Copies the content of a trusted folder into the working folder. */
bool invoke_add_folder(struct invocation *invocation, const char *folder, struct error *err);
/* Makes a sealed copy of a file, or of bytes, its standard input. */
bool invoke_input_file(struct invocation *invocation, int from, bool clean, struct error *err);
bool invoke_input_bytes(struct invocation *invocation, const char *bytes, size_t length,
                        struct error *err);
/* Sends standard output to a buffer, or to the descriptor that `fd` points at. */
void invoke_output_buffer(struct invocation *invocation, struct buffer *buffer);
void invoke_output_fd(struct invocation *invocation, int *fd);

bool invoke_run(struct invocation *invocation, struct error *err);
/* Closes spec.input too. Suits SCOPED. */
void invoke_free(struct invocation *invocation);
