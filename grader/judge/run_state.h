/* The state of a test run in progress, and the steps that the runners in kinds/ are made of. */
#pragma once

#include "check/capture.h"
#include "check/compare.h"
#include "judge/test_run.h"

struct run_state {
    struct sandbox_pool *pool;
    const struct test_run *test_run;
    const struct problem *problem;
    struct limits limits;
    struct test_result *result; /* for the usage alone */

    /* In a multi-pass problem the tools stay set up, and the input is what the last pass left. */
    int pass; /* from 1 */
    int input, answer;

    struct invocation solution;
    struct tool_run checker, partner; /* the partner is the interactor or the manager */
    struct capture capture;
    bool captured; /* the output is in `capture` */
    int output;    /* the file that was checked, or -1 if it never had to be made */
    int fetched_output;
    bool on_written_file; /* the output and the answer are those of one of the test's `writes` */

    /* The outcome is solution.result if the solution is to blame, and else check_result. */
    bool solution_failed;
    char failed_part[32]; /* "copy 2", where there are several */
    struct check_result check_result;
    struct difference difference;
};

bool run_state_begin(struct run_state *state, struct sandbox_pool *pool,
                     const struct test_run *test_run, struct test_result *result,
                     struct error *err);
void run_state_end(struct run_state *state);

/* Makes this file, or an empty one if `path` is NULL, the answer. */
bool run_state_open_answer(struct run_state *state, const char *path, struct error *err);
/* Sets up a run of the solution afresh, under the test's limits. */
bool run_state_prepare_solution(struct run_state *state, struct invocation *run, struct error *err);
/* Has what `run` prints kept as the output. */
void run_state_capture(struct run_state *state, struct invocation *run);
/* Makes the file that `writer` left the output, which is -1 if it is not there. */
void run_state_fetch_output(struct run_state *state, const struct invocation *writer,
                            const char *name);
/* Gives a captured output its file. */
bool run_state_store_output(struct run_state *state, struct error *err);
/* Counts a run towards the test's usage. Returns whether it ended well, within the limits. */
bool run_state_note_run(struct run_state *state, const struct run_facts *facts);
/* Rejects the output for a reason that shows nothing of the test. */
void run_state_reject(struct run_state *state, const char *format, ...) PRINTF_LIKE(2, 3);
/* If `tool` asks for another pass, makes what it wrote the input. */
bool run_state_next_pass(struct run_state *state, const struct tool_run *tool);

/* checking.c */

/* Sets up the checker or interactor with this pass's input and the answer, keeping other files. */
bool run_state_prepare_tool(struct run_state *state, struct tool_run *tool, struct error *err);
/* Holds state->output against state->answer. */
bool run_state_compare(struct run_state *state, struct error *err);
/* Checks state->output with the checker, or else the built-in comparison. */
bool run_state_check(struct run_state *state, struct error *err);
/* The same for a solution's output, captured or not, unless the test run is to go unchecked. */
bool run_state_check_solution(struct run_state *state, struct error *err);
