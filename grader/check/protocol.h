/* Calling a checker, interactor or manager by its protocol, and what its answer means. */
#pragma once

#include "compile/invoke.h"
#include "model/results.h"

/* The names of the files in a checker's working folder. */
#define INPUT_NAME "input"
#define OUTPUT_NAME "output"
#define ANSWER_NAME "answer"
#define SCORE_NAME "score"
#define MESSAGE_NAME "message"
#define NEXT_PASS_NAME "nextpass.in"

/* What a tool or the built-in comparison made of an output. */
struct check_result {
    enum verdict verdict; /* AC, WA or JE */
    struct given_score given;
    char *number; /* the score as the tool wrote it, with all its digits; heap, or NULL */
    char *message, *public_message; /* heap, or NULL */
    bool hung;                      /* the JE is a tool that ran into its time limit */
    bool hopeless;                  /* the JE would come on every other test too */
    bool jury_at_fault;             /* the JE is the tool's own verdict */
};

void check_result_free(struct check_result *result);
/* Makes it a JE with this reason, followed by the message that it had. */
void check_result_fail(struct check_result *result, const char *format, ...) PRINTF_LIKE(2, 3);

/* A run of a tool, with what it wrote. A zeroed one is empty. */
struct tool_run {
    const struct tool *tool;
    const struct program *program;
    const char *role; /* names it in messages */
    double points;    /* what it is told that the test is worth */
    struct invocation call;
    struct buffer printed; /* the start of standard output, unless that goes elsewhere */
    struct buffer errors;  /* the end of standard error */
};

/* Sets up the sandbox of a run whose tool and program are set, without arguments. */
bool tool_run_prepare(struct sandbox_pool *pool, int64_t time_limit_us, struct tool_run *run,
                      struct error *err);
/* Forgets what it wrote, before it runs again. */
void tool_run_reset(struct tool_run *run);
void tool_run_free(struct tool_run *run);

/* Adds the arguments of the tool's template, or else its protocol's. */
void protocol_add_args(struct tool_run *run);
/* The name under which the tool finds or writes the output. */
const char *protocol_output_name(const struct tool *tool);
/* For a tool that has ended in any way. `output` is what it judged, or -1 if unknown. */
void protocol_read_verdict(const struct tool_run *run, int output, struct check_result *result);
