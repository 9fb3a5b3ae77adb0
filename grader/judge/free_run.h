/* One program on an input that has no answer, with its streams passed on as they come. */
#pragma once

#include "compile/invoke.h"
#include "model/results.h"

struct free_run {
    const struct program *program;
    const char *const *args;
    struct limits limits;
    /* Borrowed. An input that is no regular file, such as a terminal, is passed on as it comes. */
    int input, output, errors;
    const char *input_file, *output_file; /* named files, in place of the first two streams */
};

/* AC is any run that ends well within the limits. False means a fault of ours, or an interrupt. */
bool free_run(const struct free_run *run, struct arena *arena, struct test_result *result,
              struct error *err);

/* Whether an input is a whole regular file, as it must be to become a named one. */
bool free_run_can_reread(int input);
