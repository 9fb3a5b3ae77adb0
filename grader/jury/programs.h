/* Building the jury's programs: first say which are wanted, then build them all on every core. */
#pragma once

#include "judge/prepared_problem.h"
#include "jury/checktestdata/checktestdata.h"

struct jury_program {
    const struct source *source;
    const char *role; /* for messages: "generator", "validator", ... */
    struct program program;
    bool is_ctd; /* a validator in Checktestdata, which has this script in place of a program */
    const struct ctd_script *ctd;
    bool runs_often; /* as in struct build_options */
    bool optional;   /* jury_build() goes on without it */
    enum { BUILD_PENDING, BUILD_DONE, BUILD_SKIPPED, BUILD_FAILED } state;
    struct error reason; /* why it cannot run here, or does not build */
};

/* Empty once `prepared` is set and the rest is zeroed. Any thread may use what is built. */
struct jury_programs {
    const struct prepared_problem *prepared;
    struct jury_program **items;
    size_t count;
    int64_t validator_time_us; /* if not 0, it gets only this, and four seconds for each MiB */
};

/* `source` must outlive `programs`; wanting it twice is harmless. */
struct jury_program *jury_want(struct jury_programs *programs, const struct source *source,
                               const char *role);
/* Those that cannot run here are skipped. With `optional`, so are those that do not build. */
void jury_want_validators(struct jury_programs *programs, bool optional);
/* These want what makes a test's input, and its answer. False if the problem has none. */
bool jury_want_generator(struct jury_programs *programs, const struct test *test);
bool jury_want_solver(struct jury_programs *programs, const struct test *test);

/* Builds what is wanted and not yet built. */
bool jury_build(struct jury_programs *programs, const struct judge_options *options,
                struct error *err);
void jury_programs_free(struct jury_programs *programs);

/* NULL if it was not wanted. */
struct jury_program *jury_find(const struct jury_programs *programs, const struct source *source);
/* NULL unless it is built. */
const struct program *jury_built(const struct jury_programs *programs, const struct source *source);
size_t jury_built_validators(const struct jury_programs *programs);
/* The first that is built; NULL if none is. */
const struct source *jury_first_validator(const struct jury_programs *programs);
/* Whether there are validators and all are built, so that a changed input can be trusted. */
bool jury_can_validate(const struct jury_programs *programs);

/* The source of the generator with this name, and of what makes a test's answer; or NULL. */
const struct source *jury_generator(const struct problem *problem, const char *name);
const struct source *jury_solver(const struct problem *problem, const struct test *test);
/* False, with the reason, if the program's language is unknown or not installed. */
bool jury_can_run(const struct source *source, struct error *reason);
