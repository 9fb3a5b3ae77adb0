/* Settings from the command line, in place of the keys of a manifest. */
#pragma once

#include "base/list.h"
#include "model/problem.h"

/* As the user typed them. A field that is 0 or NULL was not given. */
struct overrides {
    const char *checker, *interactor, *protocol, *checker_score;
    const char *match, *objective;
    struct list checker_args;
    int passes;
    const char *input_file, *output_file;
    const char *scoring;
    struct tolerance {
        bool given;
        double amount;
    } tolerance, absolute_tolerance, relative_tolerance;
    bool ignore_case, exact_space;
};

/* For a problem of any format. Refuses what contradicts it, or would have no effect on it. */
bool overrides_apply(const struct overrides *overrides, struct problem *problem, struct error *err);

/* Adds the options that say the same again, a word at a time. */
void overrides_as_options(const struct overrides *overrides, struct list *words);
