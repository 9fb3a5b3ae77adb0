/* Looking for a generated input on which a submission fails, and then for a smaller one. */
#include "stress/search.h"

#include "base/clock.h"
#include "base/text.h"
#include "stress/searchers.h"
#include "stress/shrink.h"

#include <math.h>
#include <pthread.h>

enum {
    DEFAULT_RUNS = 1000,
    DEFAULT_SECONDS = 60,
    REDUCING_SECONDS = 30,
    TINY_SIZES = 16,
    SMALL_SIZES = 100,
    FIRST_SWEEP = 32,
    LONGEST_SWEEP = 256,
};

struct search {
    const struct stress_programs *programs;
    const struct judge_options *options;
    struct searchers *searchers;
    struct search_bounds bounds;
    bool sizes_given, duration_given;
    int64_t started_us, deadline_us;
    struct search_outcome *outcome;

    pthread_mutex_t mutex; /* guards these, and the outcome's counts */
    struct digest first_input;
    int64_t first_unfit;

    /* While reducing: the next unused seed, and the sizes that a round covers. */
    int64_t next_seed, low_size, high_size, tries;
};

static double rise(double from, double to, double share)
{
    return from * pow(to / from, share);
}

/*
 * Runs come in sweeps from the least size to the most, short ones first so that a few runs already
 * cover them all. Five eighths of a sweep are tiny, a quarter is small, and the rest is large.
 */
static int64_t size_of_run(const struct search_bounds *bounds, int64_t index)
{
    int64_t length = FIRST_SWEEP;
    for (; index >= length && length < LONGEST_SWEEP; length *= 2)
        index -= length;
    double eighths = 8 * (double)(index % length + 1) / (double)length;
    double all = (double)(bounds->most_size - bounds->least_size + 1);
    double tiny = fmin(TINY_SIZES, all * 2 / 3);
    double small = fmin(SMALL_SIZES, all * 7 / 8);
    double place = eighths <= 5   ? tiny * eighths / 5
                   : eighths <= 7 ? rise(tiny, small, (eighths - 5) / 2)
                                  : rise(small, all, eighths - 7);
    return LESSER(bounds->least_size + (int64_t)ceil(place) - 1, bounds->most_size);
}

static void count_run(struct search *search, int64_t index, const struct attempt *attempt)
{
    struct search_outcome *outcome = search->outcome;
    pthread_mutex_lock(&search->mutex);
    if (attempt->outcome == ATTEMPT_UNFIT && (!outcome->unfit++ || index < search->first_unfit)) {
        search->first_unfit = index;
        free(outcome->unfit_reason);
        outcome->unfit_reason = xstrdup(attempt->trouble);
    }
    bool is_first = !*search->first_input.hex;
    if (attempt->outcome == ATTEMPT_PASSED && (is_first || outcome->all_alike)) {
        struct digest digest = hash_of(buffer_text(&attempt->input), attempt->input.length);
        if (is_first)
            search->first_input = digest;
        outcome->all_alike = text_is(digest.hex, search->first_input.hex);
    }
    pthread_mutex_unlock(&search->mutex);
}

static bool probe_run(void *context, struct sandbox_pool *pool, int64_t index,
                      struct attempt *attempt)
{
    struct search *search = context;
    attempt->seed = search->bounds.seed + index;
    attempt->size = size_of_run(&search->bounds, index);
    if (attempt_generate(pool, search->programs, attempt))
        attempt_judge(pool, search->programs, attempt);
    count_run(search, index, attempt);
    return attempt->outcome != ATTEMPT_PASSED && attempt->outcome != ATTEMPT_UNFIT;
}

static void show_progress(void *context, int64_t started)
{
    const struct search *search = context;
    bool by_runs = search->bounds.runs != SEARCH_MOST_RUNS;
    search->options->progress("trying inputs",
                              (size_t)(by_runs ? started : clock_now_us() - search->started_us),
                              (size_t)(by_runs ? search->bounds.runs : search->bounds.duration_us));
}

/*
 * Whether the trouble only shows that the size is past what the jury's programs are made for. Large
 * sizes are our own idea unless the user gave them, so there any refusal may mean that.
 */
static bool is_outgrown(const struct search *search, const struct attempt *attempt, int64_t index)
{
    if (!index || attempt->size <= search->bounds.least_size)
        return false;
    bool refused = attempt->outcome == ATTEMPT_INVALID || attempt->outcome == ATTEMPT_UNSOLVED;
    return attempt->outcome == ATTEMPT_TOO_LARGE ||
           (refused && !search->sizes_given && attempt->size > SMALL_SIZES);
}

static void find_failure(struct search *search)
{
    struct search_outcome *outcome = search->outcome;
    struct search_bounds *bounds = &search->bounds;
    struct round round = {.probe = probe_run,
                          .context = search,
                          .end = bounds->runs,
                          .deadline_us = search->deadline_us,
                          .progress = search->options->progress ? show_progress : NULL};
    int64_t index = 0;
    int64_t given_up = 0;
    bool found = false;
    while ((found = searchers_search(search->searchers, round, &outcome->last, &index)) &&
           is_outgrown(search, &outcome->last, index)) {
        /* Well below it: just under a limit, every run would be slow. */
        int64_t size = outcome->last.size;
        int64_t floor = size > SMALL_SIZES && outcome->last.outcome != ATTEMPT_TOO_LARGE
                            ? SMALL_SIZES
                            : bounds->least_size;
        outcome->most_size = bounds->most_size = GREATER(size * 2 / 3, floor);
        attempt_move(&outcome->too_large, &outcome->last);
        round.first = index + 1;
        given_up++;
    }
    outcome->runs = index + found - given_up - (found ? 0 : outcome->unfit);
    outcome->out_of_time = !found && index < bounds->runs && !search->duration_given;
    search->next_seed = bounds->seed + index + 1;
}

static size_t count_tokens(const struct buffer *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++)
        count += !is_blank(text->bytes[i]) && (!i || is_blank(text->bytes[i - 1]));
    return count;
}

static bool is_shorter(const struct buffer *text, const struct buffer *other)
{
    size_t tokens = count_tokens(text);
    size_t other_tokens = count_tokens(other);
    return tokens != other_tokens ? tokens < other_tokens : text->length < other->length;
}

/* A digit less here and there is no reason to search on. */
static bool is_progress(const struct attempt *attempt, const struct attempt *best)
{
    if (attempt->size < best->size)
        return is_shorter(&attempt->input, &best->input);
    return count_tokens(&attempt->input) < count_tokens(&best->input) ||
           attempt->input.length < best->input.length * 2 / 3;
}

/* A round over one size takes any failure; one over a range takes only shorter inputs. */
static bool probe_smaller(void *context, struct sandbox_pool *pool, int64_t index,
                          struct attempt *attempt)
{
    const struct search *search = context;
    const struct attempt *best = &search->outcome->last;
    int64_t sizes = search->high_size - search->low_size + 1;
    attempt->seed = search->next_seed + index;
    attempt->size = search->low_size + index * sizes / search->tries;
    bool bisecting = sizes == 1 && attempt->size < best->size;
    if (attempt_generate(pool, search->programs, attempt) &&
        (bisecting || is_progress(attempt, best)))
        attempt_judge(pool, search->programs, attempt);
    return attempt->outcome == ATTEMPT_FAILED;
}

/* Spreads what `budget` pays for over the sizes, least first. Whether some input failed. */
static bool try_sizes(struct search *search, int64_t low_size, int64_t high_size, int64_t budget,
                      int64_t most_tries)
{
    struct attempt *best = &search->outcome->last;
    search->low_size = low_size;
    search->high_size = high_size;
    search->tries = LESSER(GREATER(budget / attempt_cost(search->programs, best), 1), most_tries);
    struct round round = {.probe = probe_smaller,
                          .context = search,
                          .end = search->tries,
                          .deadline_us = search->deadline_us};
    SCOPED(attempt_free) struct attempt hit = {0};
    int64_t index = 0;
    bool found = searchers_search(search->searchers, round, &hit, &index);
    search->next_seed += index + found;
    if (found && (is_progress(&hit, best) || !is_shorter(&best->input, &hit.input)))
        attempt_move(best, &hit);
    return found;
}

static void bisect_size(struct search *search)
{
    enum { BUDGET = 256, MOST_TRIES = 16 };
    const struct attempt *best = &search->outcome->last;
    int64_t low = search->bounds.least_size;
    int64_t high = best->size;
    /* A time limit is passed gradually, and each try near it is slow. */
    while (high - low > (best->result.verdict == VERDICT_TLE ? high / 4 : 0)) {
        int64_t middle = low + (high - low) / 2;
        if (try_sizes(search, middle, middle, BUDGET, MOST_TRIES))
            high = middle;
        else
            low = middle + 1;
    }
}

/*
 * Bisection misses failures that are rare near their least size, or that skip sizes. And where the
 * generator ignores the size, other seeds are the only way to a shorter input.
 */
static void comb_sizes(struct search *search)
{
    enum { BUDGET = 1024, MOST_TRIES = 96, MOST_ROUNDS = 16, NEAR = 3 };
    const struct attempt *best = &search->outcome->last;
    int64_t least = search->bounds.least_size;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        int64_t near = GREATER(least, best->size - NEAR);
        if (!try_sizes(search, least, best->size, BUDGET, MOST_TRIES) &&
            (best->size - least < NEAR ||
             !try_sizes(search, near, best->size - 1, BUDGET, MOST_TRIES)))
            return;
    }
}

static void lead(void *context, struct searchers *searchers)
{
    struct search *search = context;
    struct search_outcome *outcome = search->outcome;
    search->searchers = searchers;
    find_failure(search);
    if (outcome->last.outcome != ATTEMPT_FAILED)
        return;
    if (search->options->progress)
        search->options->progress("making the failing input smaller", 0, 0);
    if (!search->duration_given)
        search->deadline_us = clock_now_us() + REDUCING_SECONDS * SECOND_US;
    if (search->bounds.runs > 1) { /* a single run is how a failure is found again */
        bisect_size(search);
        comb_sizes(search);
    }
    if (jury_can_validate(&search->programs->jury))
        outcome->shrunk = shrink_failure(searchers, search->programs,
                                         (struct shrink_bounds){search->deadline_us, SHRINK_BUDGET},
                                         &outcome->last);
    outcome->out_of_time = clock_now_us() >= search->deadline_us;
}

void search_run(const struct stress_programs *programs, struct search_bounds bounds,
                const struct judge_options *options, struct search_outcome *outcome)
{
    struct search search = {.programs = programs,
                            .options = options,
                            .sizes_given = bounds.most_size,
                            .duration_given = bounds.duration_us,
                            .started_us = clock_now_us(),
                            .outcome = outcome,
                            .mutex = PTHREAD_MUTEX_INITIALIZER};
    if (!bounds.runs && !bounds.duration_us) {
        bounds.runs = DEFAULT_RUNS;
        bounds.duration_us = DEFAULT_SECONDS * SECOND_US;
    }
    if (!bounds.runs)
        bounds.runs = SEARCH_MOST_RUNS;
    /* Only a validator or a recipe tells that a large input is within the problem's bounds. */
    if (!search.sizes_given) {
        bounds.least_size = 1;
        bool bounded =
            jury_can_validate(&programs->jury) || !programs->prepared->problem.jury.generator.path;
        bounds.most_size = bounded ? RANDOM_INPUT_MOST_SIZE : SMALL_SIZES;
    }
    search.bounds = bounds;
    search.deadline_us = bounds.duration_us ? search.started_us + bounds.duration_us : INT64_MAX;
    searchers_lead(options->jobs, lead, &search);
}

void search_outcome_free(struct search_outcome *outcome)
{
    attempt_free(&outcome->last);
    attempt_free(&outcome->too_large);
    free(outcome->unfit_reason);
}
