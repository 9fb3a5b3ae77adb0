/*
 * The state of `grader harden`, shared by the files that carry it out. An original is an accepted
 * solution, and a mutant is an original with one small change. A mutant that passes every test is a
 * survivor, and becomes a hole once there is a proof: a valid input that it fails and that every
 * original passes. Where the tests take long, a survivor may have passed only the quicker ones; it
 * is then partly graded, and meets the others once time allows or it fails a new input.
 */
#pragma once

#include "base/clock.h"
#include "base/interrupt.h"
#include "harden/mutation.h"
#include "source/bundle.h"
#include "stress/searchers.h"

#include <pthread.h>

/* How an original did on a test or a new input. */
struct baseline {
    enum verdict verdict; /* SKIP until it has run */
    bool was_warm;        /* its interpreter had started already, so it proves nothing yet */
    int64_t cpu_us, memory_bytes;
    double score, share_lost;
    struct digest output; /* empty unless the same output may stand in for the checker's word */
};

/* A new input with the reference's answer. */
struct new_input {
    enum { INPUT_USABLE, INPUT_NONE, INPUT_REPEATED, INPUT_UNSOLVED } kind;
    struct attempt attempt;
    uint64_t subtasks; /* of a proof: a bit for each in which it can be a test */
    bool outcomes_noted;
    pthread_mutex_t mutex;
    struct baseline *baselines; /* one for each original, under the mutex */
};

/* How a program fails on an input. The texts are on the heap, or NULL. */
struct failure {
    size_t proof;
    enum verdict verdict;
    char *message, *found;
    struct excerpt expected_part, found_part;
};

struct tally {
    _Atomic int64_t runs, catches;
};

/* How an original's mutants have done on a test. */
struct test_tally {
    struct tally first, later; /* among their first tests, and after those */
    _Atomic int64_t timed_passes, quickest_us;
    _Atomic uint64_t checked[16]; /* some outputs that the checker has seen, as runs.c marks them */
};

struct original {
    struct source source;
    const struct program *program;
    struct bundle bundle;
    struct digest products;
    struct mutant *mutants; /* in the order in which they are graded */
    size_t mutant_count;
    struct combined_program *combined; /* a list of those that its mutants share */
    size_t combined_up_to;             /* the mutants before this have had their turn for one */
    bool runs_warm;                    /* as its mutants do */
    bool shares_jvm, wants_huge_pages; /* as they do, until one is built alone */
    bool combines_lightly; /* with the language's light_flags, as its tests take little time */
    bool too_large;        /* a file of its is not changed */

    pthread_mutex_t mutex;      /* guards the baselines while its mutants run */
    struct baseline *baselines; /* one for each test */
    _Atomic int64_t start_us;   /* what its interpreter or virtual machine takes to start, or 0 */
    _Atomic int64_t build_us;   /* the time that building one change takes */
    struct tally input_tally;   /* of its mutants on new inputs */
    struct test_tally *tallies; /* for each test */
    const struct test *_Atomic failed_test; /* if not NULL, it is not as accepted as it claims */

    int64_t inputs_met;
    struct new_input *disputed; /* an input that it fails, or NULL */
    struct failure dispute;
};

enum fate {
    FATE_UNGRADED,
    FATE_NOT_COMPILED,
    FATE_SAME_PROGRAM,
    FATE_CAUGHT,
    FATE_SLOW,
    FATE_FLAKY,
    FATE_LUCKY, /* it passes a test on which the sanitizers find a memory fault */
    FATE_SURVIVOR,
    FATE_HOLE,
};

/* What a later run needs to know of a mutant, as plain bytes. */
struct mutant_record {
    enum fate fate;
    struct digest products; /* of what its compiler made; empty if that is nothing */
    struct digest catcher;  /* of the test that caught or stopped it */
    size_t tests_passed;
    int64_t inputs_met;
    size_t inputs_tried; /* of those, the usable ones that it has run on */
    bool was_spared;     /* a large one of them */
    size_t proofs_met;
    int timeouts; /* on new inputs */
};

enum pass { PASS_NONE, PASS_JOINTLY, PASS_ALONE };

struct mutant {
    struct original *original;
    const struct bundle_file *file;
    struct mutation mutation;
    struct mutant_record record;

    struct buffer passed; /* of a survivor or a hole: an enum pass for each place in `tests` */

    struct program program;            /* built while it is needed */
    struct combined_program *combined; /* that lent it that, or NULL */
    struct text_edit site;             /* of its switch in that one; else empty */
    double slowdown;                   /* that one's time over the original's, as far as is known */
    bool is_joint;                     /* it only stands for the members of one */
    bool hides_overrun;                /* in that one, a smaller array ends where another begins */
    int64_t cpu_us;
    bool just_failed;         /* on the input numbered `inputs_met` */
    struct failure *failures; /* on the proofs that it has met */
    size_t failure_count;
};

/* A line of the reference that no test runs. */
struct unrun_line {
    const struct bundle_file *file;
    int64_t number;
    const char *text;
};

/* Its maker sets the first group of members and `programs.prepared`, and zeroes the rest. */
struct harden {
    const struct judge_options *options;
    int64_t seed, duration_us;
    int64_t most_inputs;
    const struct source *named; /* suspects, which are tried in place of mutants */
    size_t named_count;

    struct arena arena; /* for the leading thread alone */
    struct stress_programs programs;
    struct original *originals; /* the reference first */
    size_t original_count;
    size_t *tests; /* those that count towards the score, without repeats */
    size_t test_count;
    struct digest *test_digests; /* of those, by their index in the problem */
    bool has_validator;          /* one that is built, and that refuses something */

    struct searchers *searchers;
    int64_t started_us, deadline_us; /* the latter of the step at hand */
    int64_t round;
    int64_t
        quick_run_us; /* if not 0, a new input that takes an original longer is left for later */
    size_t graded_earlier;
    char activity[96];

    struct subtask *subtasks;
    size_t subtask_count;
    const struct shape *shape; /* or NULL */
    struct profile *tested;    /* what all the tests hold, if there is a shape */
    struct buffer validated;   /* what the validator said of inputs that probed it */
    bool bounds_cut_short;
    _Atomic int swaps; /* that have tested the checker */
    struct outcomes *outcomes;
    struct witness *witnesses; /* those of bounds first */
    size_t witness_count, bound_witness_count;

    struct suspect *suspects;
    size_t suspect_count;
    struct new_input **suspect_proofs;
    size_t suspect_proof_count;
    struct slow_search *slow;

    struct input_supply *supply;
    struct new_input **proofs;
    size_t proof_count;
    struct unrun_line *unrun;
    size_t unrun_count;
    const char *unrun_unknown; /* why the lines were not counted, or NULL */

    /* The first of each kind, written through harden_note(). */
    pthread_mutex_t mutex;
    char *fault;            /* ours or the machine's, which ends the work */
    char *checker_fault;    /* a judge error that only a mutant's output caused */
    char *leniency, *doubt; /* the checker accepts a wrong output, surely and probably */
    char *input_fault;      /* why a generator gave no valid input */
};

static inline const struct problem *harden_problem(const struct harden *harden)
{
    return &harden->programs.prepared->problem;
}

/* Declares `name` as a pointer to each mutant in turn. `break` does not leave it. */
#define EACH_MUTANT(name, harden)                                                                  \
    for (size_t owner = 0; owner < (harden)->original_count; owner++)                              \
        for (struct mutant * (name) = (harden)->originals[owner].mutants;                          \
             (name) <                                                                              \
             (harden)->originals[owner].mutants + (harden)->originals[owner].mutant_count;         \
             (name)++)

/* Whether no more work may start: after the deadline, a fault, an interrupt or the reference's
 * failure. */
bool harden_must_stop(struct harden *harden);
/* Until the whole duration is over. */
int64_t harden_time_left_us(const struct harden *harden);
/* A program's time limit, lowered so that its run ends soon after the duration. */
int64_t harden_time_for_run(const struct harden *harden, int64_t limit_us);
/* An original's time limit on a new input, lowered to `quick_run_us`. */
int64_t harden_time_for_input(const struct harden *harden, int64_t limit_us);
/* Sets the deadline to so much of the duration from now, or to its end. */
void harden_allow_percent(struct harden *harden, int percent);
/* Keeps the text in *note, unless that has one already or the grader is interrupted. */
void harden_note(struct harden *harden, char **note, const char *format, ...) PRINTF_LIKE(3, 4);

/* Calls `step` on all cores for each index from `first` to before `end`, until it must stop. */
typedef void harden_step(struct harden *harden, struct sandbox_pool *pool, size_t index,
                         void *context);
void harden_each(struct harden *harden, size_t first, size_t end, harden_step *step, void *context);

/* The time of an original's run, without that of starting its interpreter. */
static inline int64_t baseline_work_us(const struct original *original,
                                       const struct baseline *baseline)
{
    return GREATER(baseline->cpu_us - (baseline->was_warm ? 0 : original->start_us), 0);
}

static inline enum pass pass_of(const struct mutant *mutant, size_t place)
{
    return mutant->passed.length ? (enum pass)mutant->passed.bytes[place] : PASS_NONE;
}

static inline bool is_partly_graded(const struct harden *harden, const struct mutant *mutant)
{
    return mutant->record.fate == FATE_SURVIVOR && mutant->record.tests_passed < harden->test_count;
}

/* Those that are partly graded are not among them. */
size_t harden_graded_count(const struct harden *harden);
size_t harden_count(const struct harden *harden, enum fate fate);
size_t harden_mutant_count(const struct harden *harden);
/* Whether each run pays for starting an interpreter or a virtual machine. */
bool program_starts_slowly(const struct program *program);
void failure_free(struct failure *failure);
