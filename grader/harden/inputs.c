/* Making the new inputs: from generators with new seeds, and by editing tests. */
#include "harden/inputs.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "harden/shaped.h"
#include "harden/subtasks.h"
#include "harden/vary.h"

#include <math.h>
#include <search.h>
#include <sys/stat.h>

enum {
    TINY_SIZE = 12,
    SMALL_SIZE = 100,
    MEDIUM_SIZE = 1000,
    EARLY_INPUTS = 128, /* among which large ones come more often */
    WITNESS_PERIOD = 4,
    FRUITLESS_RUN = 512,
    MOST_HELD_MIB = 512,
    SEEDS_APART = 10007,
};

/* The letters of the log. */
enum {
    LOG_UNMADE = '.',
    LOG_USABLE = 'u',
    LOG_NONE = 'n',
    LOG_REPEATED = 'r',
    LOG_UNSOLVED = 's',
    LOG_PUT_OFF = 'p'
};

struct seen_input {
    struct digest digest;
    int64_t number; /* the lowest that gave it; -1 for a test */
};

struct input_supply {
    bool has_random_inputs;
    struct editable_test {
        const struct test *test;
        off_t bytes;
    } * editable; /* the tests that may be edited, smallest first */
    size_t editable_count, small_count;

    struct new_input **held;
    size_t held_count;
    struct buffer log;
    void *seen; /* a tree of struct seen_input, under the mutex of struct harden */
};

/* One input while it is made. */
struct maker {
    struct harden *harden;
    struct sandbox_pool *pool;
    struct attempt attempt;
    struct variation variation;
    bool cut_short;
    char *objection; /* the validator's last */
};

static void drop_maker(struct maker *maker)
{
    attempt_free(&maker->attempt);
    free(maker->objection);
}

static bool is_valid(void *context, const struct buffer *text)
{
    struct maker *maker = context;
    struct harden *harden = maker->harden;
    SCOPED(validity_free) struct validity validity = {0};
    const struct test *like = maker->attempt.like;
    if (harden->shape && subtask_is_exceeded(harden, subtask_of_test(harden, like), text))
        return false;
    maker->cut_short =
        harden_must_stop(harden) || !new_input_validate(harden, maker->pool, like, text, &validity);
    if (maker->cut_short)
        return false;
    free(maker->objection);
    maker->objection = take_text(&validity.message);
    return validity.kind == INPUT_VALID;
}

static int by_digest(const void *left, const void *right)
{
    return strcmp(((const struct seen_input *)left)->digest.hex,
                  ((const struct seen_input *)right)->digest.hex);
}

/* Whether no test and no lower number is known to have this text. */
static bool is_first(struct harden *harden, const struct buffer *text, int64_t number)
{
    struct seen_input *seen = xcalloc(1, sizeof *seen);
    *seen = (struct seen_input){hash_of(buffer_text(text), text->length), number};
    pthread_mutex_lock(&harden->mutex);
    struct seen_input **node = tsearch(seen, &harden->supply->seen, by_digest);
    if (!node)
        out_of_memory();
    if (*node != seen)
        free(seen);
    (*node)->number = LESSER((*node)->number, number);
    bool first = (*node)->number == number;
    pthread_mutex_unlock(&harden->mutex);
    return first;
}

static int by_size(const void *left, const void *right)
{
    const struct editable_test *a = left, *b = right;
    return a->bytes != b->bytes ? ORDER(a->bytes, b->bytes) : ORDER(a->test, b->test);
}

static void list_editable(struct harden *harden)
{
    const struct problem *problem = harden_problem(harden);
    struct input_supply *supply = harden->supply;
    for (size_t i = 0; i < problem->test_count; i++) {
        struct stat status;
        if (stat(problem->tests[i].input, &status) < 0 || status.st_size > VARY_MOST_BYTES)
            continue;
        *PUSH(supply->editable, supply->editable_count) =
            (struct editable_test){&problem->tests[i], status.st_size};
        supply->small_count += status.st_size <= VARY_SMALL_BYTES;
    }
    SORT(supply->editable, supply->editable_count, by_size);
}

/* Many packages hold a validator that only says yes. */
static bool validator_refuses_nonsense(struct harden *harden)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    SCOPED(drop_maker) struct maker maker = {.harden = harden, .pool = &pool};
    buffer_add_text(&maker.attempt.input, "\x01? \x02\n\n-\n");
    return !is_valid(&maker, &maker.attempt.input);
}

bool inputs_open(struct harden *harden)
{
    struct input_supply *supply = harden->supply = xcalloc(1, sizeof *supply);
    supply->has_random_inputs = random_inputs_possible(harden_problem(harden));
    harden->has_validator =
        jury_built_validators(&harden->programs.jury) && validator_refuses_nonsense(harden);
    if (harden->has_validator)
        list_editable(harden);
    for (size_t i = 0; i < harden->test_count; i++) {
        SCOPED(buffer_free) struct buffer text = {0};
        struct error ignored; /* a large one is unlikely to come again */
        if (clean_text_read(harden_problem(harden)->tests[harden->tests[i]].input, VARY_SMALL_BYTES,
                            &text, &ignored))
            is_first(harden, &text, -1);
    }
    return supply->has_random_inputs || supply->editable_count;
}

static void drop_held(struct input_supply *supply)
{
    for (size_t i = 0; i < supply->held_count; i++) {
        new_input_free(supply->held[i]);
        supply->held[i] = NULL;
    }
}

void inputs_close(struct harden *harden)
{
    struct input_supply *supply = harden->supply;
    if (!supply)
        return;
    drop_held(supply);
    tdestroy(supply->seen, free);
    buffer_free(&supply->log);
    free(supply->held);
    free(supply->editable);
    free(supply);
}

static bool any_starts_slowly(const struct harden *harden, const char *role)
{
    const struct jury_programs *jury = &harden->programs.jury;
    for (size_t i = 0; i < jury->count; i++) {
        const struct jury_program *item = jury->items[i];
        const struct program *program = jury_built(jury, item->source);
        if (text_is(item->role, role) && program_starts_slowly(program))
            return true;
    }
    return false;
}

bool inputs_are_checked_slowly(const struct harden *harden)
{
    return any_starts_slowly(harden, "validator");
}

bool inputs_are_made_slowly(const struct harden *harden)
{
    return inputs_are_checked_slowly(harden) || any_starts_slowly(harden, "generator") ||
           program_starts_slowly(harden->programs.reference);
}

static int64_t choose_size(struct rng *rng, int64_t number, bool large)
{
    double share = erand48(rng->state);
    if (large)
        return rng_one_in(rng, 2)
                   ? RANDOM_INPUT_MOST_SIZE
                   : llround(MEDIUM_SIZE *
                             pow((double)RANDOM_INPUT_MOST_SIZE / MEDIUM_SIZE, share));
    if (number < TINY_SIZE) /* the smallest first: without a validator, nothing is shrunk */
        return number + 1;
    if (!rng_one_in(rng, 3))
        return 1 + (int64_t)(share * TINY_SIZE);
    double most = rng_one_in(rng, 6) ? MEDIUM_SIZE : SMALL_SIZE;
    return llround(TINY_SIZE * pow(most / TINY_SIZE, share));
}

/* For a size that the problem does not allow: the next lower power of ten, or 0 below 10. */
static int64_t lower_size(int64_t size)
{
    int64_t lower = 0;
    for (int64_t power = 10; power < size; power *= 10)
        lower = power;
    return lower;
}

static bool generate(struct maker *maker, int64_t number)
{
    struct harden *harden = maker->harden;
    struct attempt *attempt = &maker->attempt;
    attempt->seed = harden->seed * SEEDS_APART + number;
    attempt->size = choose_size(&maker->variation.rng, number, maker->variation.large);
    for (; attempt->size && !maker->cut_short; attempt->size = lower_size(attempt->size)) {
        buffer_free(&attempt->input);
        attempt->trouble = NULL;
        if (attempt_generate(maker->pool, &harden->programs, attempt) &&
            attempt->input.length <= VARY_MOST_BYTES && is_valid(maker, &attempt->input))
            return true;
        maker->cut_short = harden_must_stop(harden);
    }
    if (attempt->trouble || maker->objection)
        harden_note(harden, &harden->input_fault, "%s%s",
                    attempt->trouble ? "" : "the validator refuses the generator's input: ",
                    attempt->trouble ? attempt->trouble : maker->objection);
    return false;
}

static bool take_test(struct maker *maker)
{
    const struct input_supply *supply = maker->harden->supply;
    struct rng *rng = &maker->variation.rng;
    bool any = !supply->small_count || rng_one_in(rng, maker->variation.large ? 2 : 8);
    size_t among = any ? supply->editable_count : supply->small_count;
    if (any && !maker->variation.large) /* cutting a huge one down takes long */
        among = 1 + rng_below(rng, among);
    const struct test *test = supply->editable[rng_below(rng, among)].test;
    /* A sample's settings may ask less of an input than any subtask does. */
    maker->attempt.like = test->sample ? NULL : test;
    buffer_free(&maker->attempt.input);
    struct error ignored; /* running the test reports it */
    return clean_text_read(test->input, VARY_MOST_BYTES, &maker->attempt.input, &ignored);
}

/* The witnesses of bounds are among the first inputs. */
static bool take_witness(struct maker *maker, int64_t number)
{
    const struct harden *harden = maker->harden;
    size_t index = (size_t)number / WITNESS_PERIOD;
    if (number % WITNESS_PERIOD != 1 || index >= harden->bound_witness_count)
        return false;
    const struct attempt *witness = &harden->witnesses[index].input->attempt;
    maker->attempt.like = witness->like;
    buffer_add(&maker->attempt.input, buffer_text(&witness->input), witness->input.length);
    return true;
}

static bool write_from_shape(struct maker *maker, int64_t number)
{
    struct variation *variation = &maker->variation;
    if (!maker->harden->shape || rng_one_in(&variation->rng, number < EARLY_INPUTS ? 3 : 2))
        return false;
    bool written = shaped_input_make(maker->harden, maker->pool, number, variation->large,
                                     &variation->rng, &maker->attempt);
    maker->cut_short = !written && harden_must_stop(maker->harden);
    return written;
}

static bool make_text(struct maker *maker, int64_t number)
{
    const struct input_supply *supply = maker->harden->supply;
    struct variation *variation = &maker->variation;
    if (take_witness(maker, number) || write_from_shape(maker, number))
        return true;
    size_t way = rng_below(&variation->rng, 6);
    bool edits = supply->editable_count && (way >= 3 || !supply->has_random_inputs);
    bool generated = supply->has_random_inputs && (!edits || way == 3) && generate(maker, number);
    if (generated && edits)
        vary_input(variation, &maker->attempt.input);
    return generated || (supply->editable_count && take_test(maker) &&
                         vary_input(variation, &maker->attempt.input));
}

bool input_is_put_off(const struct harden *harden, int64_t number)
{
    return harden->quick_run_us && harden->supply->log.bytes[number] == LOG_PUT_OFF;
}

struct new_input *input_make(struct harden *harden, struct sandbox_pool *pool, int64_t number)
{
    static const char letters[] = {[INPUT_USABLE] = LOG_USABLE,
                                   [INPUT_NONE] = LOG_NONE,
                                   [INPUT_REPEATED] = LOG_REPEATED,
                                   [INPUT_UNSOLVED] = LOG_UNSOLVED};
    struct input_supply *supply = harden->supply;
    if (supply->held[number] || input_is_put_off(harden, number))
        return supply->held[number];
    bool slow_validator = inputs_are_checked_slowly(harden);
    int64_t period = number >= EARLY_INPUTS ? 64 : slow_validator ? 32 : 12;
    SCOPED(drop_maker) struct maker maker = {.harden = harden, .pool = pool};
    maker.variation = (struct variation){rng_seeded(harden->seed, number), is_valid, &maker,
                                         .large = number % period == period - 1,
                                         .slow_validator = slow_validator};
    if (supply->editable_count)
        maker.variation.usual_bytes = (size_t)supply->editable[supply->editable_count - 1].bytes;
    if (harden->quick_run_us && maker.variation.large &&
        maker.variation.usual_bytes > SMALL_INPUT_KIB * KIB) {
        supply->log.bytes[number] = LOG_PUT_OFF;
        return NULL;
    }
    int kind = INPUT_NONE;
    if (make_text(&maker, number) && !maker.cut_short)
        kind = is_first(harden, &maker.attempt.input, number) ? INPUT_USABLE : INPUT_REPEATED;
    int64_t full_us = harden_problem(harden)->limits.time_us;
    int64_t limit_us = harden_time_for_input(harden, full_us), began_us = clock_now_us();
    if (kind == INPUT_USABLE &&
        !new_input_solve(harden, pool, harden->originals, limit_us, &maker.attempt))
        kind = INPUT_UNSOLVED;
    if (maker.cut_short || interrupted())
        return NULL;
    if (kind == INPUT_UNSOLVED && limit_us < full_us && clock_now_us() - began_us >= limit_us) {
        supply->log.bytes[number] = LOG_PUT_OFF;
        return NULL;
    }
    if (kind == INPUT_NONE || kind == INPUT_REPEATED)
        attempt_free(&maker.attempt);
    supply->held[number] = new_input_of(harden, &maker.attempt);
    supply->held[number]->kind = kind;
    supply->log.bytes[number] = letters[kind];
    return supply->held[number];
}

static void make_one(struct harden *harden, struct sandbox_pool *pool, size_t number, void *context)
{
    (void)context;
    struct new_input *input = input_make(harden, pool, (int64_t)number);
    if (input && input->kind == INPUT_UNSOLVED)
        new_input_baseline(harden, pool, input, harden->originals);
}

void inputs_make(struct harden *harden, int64_t first, int64_t end)
{
    inputs_reserve(harden, end);
    harden_each(harden, (size_t)first, (size_t)end, make_one, NULL);
}

void inputs_reserve(struct harden *harden, int64_t end)
{
    struct input_supply *supply = harden->supply;
    size_t bytes = 0;
    for (size_t i = 0; i < supply->held_count; i++) {
        const struct new_input *input = supply->held[i];
        bytes +=
            input ? sizeof *input + input->attempt.input.capacity + input->attempt.expected.capacity
                  : 0;
    }
    if (bytes > MOST_HELD_MIB * MIB)
        drop_held(supply);
    while (supply->held_count < (size_t)end)
        (void)PUSH(supply->held, supply->held_count);
    while (supply->log.length < (size_t)end)
        buffer_add(&supply->log, &(char){LOG_UNMADE}, 1);
}

struct new_input *input_at(const struct harden *harden, int64_t number)
{
    return (size_t)number < harden->supply->held_count ? harden->supply->held[number] : NULL;
}

struct buffer *inputs_log(const struct harden *harden)
{
    return &harden->supply->log;
}

static size_t count_letter(const struct harden *harden, int64_t first, int64_t end, char letter)
{
    const struct buffer *log = &harden->supply->log;
    size_t count = 0;
    for (size_t i = (size_t)first; i < (size_t)end && i < log->length; i++)
        count += log->bytes[i] == letter;
    return count;
}

size_t inputs_count(const struct harden *harden, int64_t end)
{
    return count_letter(harden, 0, end, LOG_USABLE);
}

bool inputs_ran_out(const struct harden *harden, int64_t end)
{
    return end >= FRUITLESS_RUN && !count_letter(harden, end - FRUITLESS_RUN, end, LOG_USABLE);
}

bool inputs_any_valid(const struct harden *harden)
{
    return strpbrk(buffer_text(&harden->supply->log),
                   (const char[]){LOG_USABLE, LOG_REPEATED, LOG_UNSOLVED, LOG_PUT_OFF, '\0'});
}
