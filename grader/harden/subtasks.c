/* The problem's subtasks, and what their tests hold. */
#include "harden/subtasks.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "harden/new_input.h"
#include "jury/validate.h"

#include <sys/stat.h>

enum { LARGEST_TEST_MIB = 128, SAMPLE_KIB = 512, FEWEST_SAMPLES = 3, MOST_SAMPLES = 48 };
enum { MOST_LESSONS = 4 }; /* times that a test which does not fit joins the samples */

static void hold_group(const struct problem *problem, size_t index, bool *groups, bool *holds)
{
    const struct group *group = &problem->groups[index];
    if (groups[index])
        return;
    groups[index] = true;
    for (size_t i = 0; i < group->member_count; i++) {
        if (group->members[i].is_group)
            hold_group(problem, group->members[i].index, groups, holds);
        else
            holds[group->members[i].index] = true;
    }
    for (size_t i = 0; i < group->required_count; i++)
        hold_group(problem, group->required[i], groups, holds);
}

static struct subtask *add_subtask(struct harden *harden, const struct test *like)
{
    struct subtask *subtask = PUSH(harden->subtasks, harden->subtask_count);
    subtask->like = like;
    subtask->holds = xcalloc(harden_problem(harden)->test_count, sizeof *subtask->holds);
    subtask->variant = -1;
    return subtask;
}

static void list_subtasks(struct harden *harden)
{
    const struct problem *problem = harden_problem(harden);
    for (size_t group = 1; group < problem->group_count && harden->has_validator; group++) {
        const struct test *like = NULL;
        for (size_t i = 0; i < problem->test_count; i++)
            like = validate_subtask_of(problem, &problem->tests[i]) == group ? &problem->tests[i]
                                                                             : like;
        if (!like || problem->groups[group].score_ignored)
            continue;
        SCOPED(drop_memory) bool *groups = xcalloc(problem->group_count, sizeof *groups);
        struct subtask *subtask = harden->subtask_count < MOST_SUBTASKS
                                      ? add_subtask(harden, like)
                                      : &harden->subtasks[MOST_SUBTASKS - 1];
        subtask->name = problem->groups[group].name;
        subtask->like = like;
        hold_group(problem, group, groups, subtask->holds);
    }
    if (!harden->subtask_count) {
        struct subtask *whole = add_subtask(harden, harden->programs.pattern);
        for (size_t i = 0; i < harden->test_count; i++)
            whole->holds[harden->tests[i]] = true;
    }
    for (size_t i = 0; i < harden->subtask_count; i++)
        harden->subtasks[i].last_alike = &harden->subtasks[i];
}

/* A test while the shape is learned. */
struct lesson {
    size_t test;
    off_t bytes;
    bool is_sample, read, fits;
    struct profile *profile;
};

struct lessons {
    struct lesson *items; /* shortest first */
    size_t count;
};

static void drop_lessons(struct lessons *lessons)
{
    for (size_t i = 0; i < lessons->count; i++)
        free(lessons->items[i].profile);
    free(lessons->items);
}

static int by_bytes(const void *left, const void *right)
{
    const struct lesson *a = left, *b = right;
    return a->bytes != b->bytes ? ORDER(a->bytes, b->bytes) : ORDER(a->test, b->test);
}

/* The samples are spread over the shorter tests, since the very shortest are much alike. */
static void list_lessons(const struct harden *harden, struct lessons *lessons)
{
    const struct problem *problem = harden_problem(harden);
    for (size_t i = 0; i < problem->test_count; i++) {
        struct stat status;
        bool exists = stat(problem->tests[i].input, &status) == 0;
        *PUSH(lessons->items, lessons->count) =
            (struct lesson){i, .bytes = exists ? status.st_size : 0};
    }
    SORT(lessons->items, lessons->count, by_bytes);
    size_t short_ones = 0;
    for (off_t bytes = 0; short_ones < lessons->count; short_ones++) {
        bytes += lessons->items[short_ones].bytes;
        if (bytes > SAMPLE_KIB * KIB && short_ones >= FEWEST_SAMPLES)
            break;
    }
    for (size_t i = 0; i < MOST_SAMPLES && lessons->items; i++)
        lessons->items[i * short_ones / MOST_SAMPLES].is_sample = true;
}

static bool read_lesson(const struct harden *harden, const struct lesson *lesson,
                        struct buffer *text)
{
    struct error ignored; /* what its subtasks reach is then not known */
    return clean_text_read(harden_problem(harden)->tests[lesson->test].input,
                           LARGEST_TEST_MIB * MIB, text, &ignored);
}

static bool learn(struct harden *harden, const struct lessons *lessons, struct shape *shape)
{
    struct buffer samples[MOST_SAMPLES + MOST_LESSONS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < lessons->count; i++) {
        if (!lessons->items[i].is_sample || lessons->items[i].bytes > SHAPED_MOST_BYTES)
            continue;
        if (read_lesson(harden, &lessons->items[i], &samples[count]))
            count++;
        else
            buffer_free(&samples[count]);
    }
    bool learned = shape_learn(samples, count, &harden->arena, shape);
    for (size_t i = 0; i < count; i++)
        buffer_free(&samples[i]);
    return learned;
}

static void measure(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    (void)pool;
    struct lesson *lesson = &((struct lessons *)context)->items[index];
    SCOPED(buffer_free) struct buffer text = {0};
    if (!lesson->profile)
        lesson->profile = xcalloc(1, sizeof *lesson->profile);
    lesson->read = read_lesson(harden, lesson, &text);
    lesson->fits = lesson->read && profile_measure(harden->shape, &text, lesson->profile);
}

/* Whether a test that does not fit has joined the samples. */
static bool add_misfit(struct lessons *lessons)
{
    EACH_IN (lesson, lessons->items, lessons->count) {
        if (lesson->read && !lesson->fits && !lesson->is_sample)
            return lesson->is_sample = true;
    }
    return false;
}

static void sum_up(const struct harden *harden, const struct lessons *lessons,
                   struct subtask *subtask)
{
    profile_clear(&subtask->reached);
    subtask->measured = true;
    EACH_IN (lesson, lessons->items, lessons->count) {
        const struct test *test = &harden_problem(harden)->tests[lesson->test];
        if (!subtask->holds[lesson->test])
            continue;
        subtask->measured &= lesson->fits;
        if (!lesson->fits)
            continue;
        profile_merge(&subtask->reached, lesson->profile);
        if (subtask_of_test(harden, test) == subtask) {
            subtask->shortest = subtask->shortest ? subtask->shortest : test;
            subtask->longest = lesson->bytes <= SHAPED_MOST_BYTES ? test : subtask->longest;
        }
        for (int i = 0; i < harden->shape->field_count; i++)
            subtask->largest_sizes[i] = GREATER(lesson->profile->fields[i].values.most, 0);
    }
    subtask->allowed = subtask->reached;
}

void subtasks_study(struct harden *harden)
{
    SCOPED(drop_lessons) struct lessons lessons = {0};
    struct shape shape;
    list_subtasks(harden);
    if (!harden->has_validator)
        return;
    list_lessons(harden, &lessons);
    for (int round = 0; round < MOST_LESSONS && !harden_must_stop(harden) &&
                        (!round || add_misfit(&lessons)) && learn(harden, &lessons, &shape);
         round++) {
        harden->shape = memcpy(arena_alloc(&harden->arena, sizeof shape), &shape, sizeof shape);
        for (size_t i = 0; i < lessons.count; i++)
            lessons.items[i].read = lessons.items[i].fits = false;
        harden_each(harden, 0, lessons.count, measure, &lessons);
    }
    if (!harden->shape)
        return;
    harden->tested = arena_alloc(&harden->arena, sizeof *harden->tested);
    profile_clear(harden->tested);
    for (size_t i = 0; i < lessons.count; i++) {
        if (lessons.items[i].fits)
            profile_merge(harden->tested, lessons.items[i].profile);
    }
    for (size_t i = 0; i < harden->subtask_count; i++)
        sum_up(harden, &lessons, &harden->subtasks[i]);
}

void subtasks_close(struct harden *harden)
{
    for (size_t i = 0; i < harden->subtask_count; i++) {
        struct subtask *subtask = &harden->subtasks[i];
        for (int at = 0; at < SHAPE_MOST_FIELDS * SIDE_COUNT; at++)
            buffer_free(&subtask->bounds[at / SIDE_COUNT][at % SIDE_COUNT].witness);
        for (size_t at = 0; at < subtask->leniency_count; at++) {
            free(subtask->leniencies[at].what);
            buffer_free(&subtask->leniencies[at].input);
        }
        free(subtask->leniencies);
        free(subtask->holds);
    }
    free(harden->subtasks);
    for (size_t i = 0; i < harden->witness_count; i++)
        new_input_free(harden->witnesses[i].input);
    free(harden->witnesses);
    buffer_free(&harden->validated);
}

struct subtask *subtask_of_test(const struct harden *harden, const struct test *like)
{
    const struct problem *problem = harden_problem(harden);
    size_t group = validate_subtask_of(problem, like ? like : harden->programs.pattern);
    size_t at = 0;
    while (at + 1 < harden->subtask_count &&
           validate_subtask_of(problem, harden->subtasks[at].like) != group)
        at++;
    return &harden->subtasks[at];
}

/* What `validated` holds for each question. */
struct validation {
    struct digest question;
    bool accepted;
};

static struct digest digest_question(const struct test *like, const struct buffer *text)
{
    struct hash hash = {0};
    hash_bytes(&hash, buffer_text(text), text->length);
    hash_list(&hash, like->args);
    for (size_t i = 0; i < like->validator_args_count; i++) {
        hash_text(&hash, like->validator_args[i].validator);
        hash_list(&hash, like->validator_args[i].args);
        hash_list(&hash, like->validator_args[i].environment);
    }
    return hash_finish(&hash);
}

static bool recall(struct harden *harden, struct validation *validation)
{
    bool known = false;
    pthread_mutex_lock(&harden->mutex);
    const struct validation *earlier = (const void *)harden->validated.bytes;
    for (size_t i = 0; i < harden->validated.length / sizeof *earlier && !known; i++) {
        known = text_is(earlier[i].question.hex, validation->question.hex);
        validation->accepted = known && earlier[i].accepted;
    }
    pthread_mutex_unlock(&harden->mutex);
    return known;
}

bool subtask_accepts(struct harden *harden, struct sandbox_pool *pool,
                     const struct subtask *subtask, const struct buffer *text)
{
    struct validation validation = {digest_question(subtask->like, text), false};
    SCOPED(validity_free) struct validity validity = {0};
    if (recall(harden, &validation))
        return validation.accepted;
    if (!new_input_validate(harden, pool, subtask->like, text, &validity) || interrupted() ||
        validity.kind == VALIDATOR_BROKE)
        return false;
    validation.accepted = validity.kind == INPUT_VALID;
    pthread_mutex_lock(&harden->mutex);
    buffer_add(&harden->validated, &validation, sizeof validation);
    pthread_mutex_unlock(&harden->mutex);
    return validation.accepted;
}

/* No larger than its tests in any way, so that it keeps any bound that only the statement has. */
static bool is_within_tests(const struct harden *harden, const struct subtask *subtask,
                            const struct buffer *text)
{
    SCOPED(drop_memory) struct profile *profile = xcalloc(1, sizeof *profile);
    bool within = profile_measure(harden->shape, text, profile);
    for (int i = 0; i < harden->shape->field_count && within; i++) {
        struct extent own = profile->fields[i].values, tests = subtask->reached.fields[i].values;
        within = own.most <= tests.most && own.least >= LESSER(tests.least, 0);
    }
    return within;
}

void subtasks_place(struct harden *harden, struct sandbox_pool *pool, struct new_input *input)
{
    const struct buffer *text = &input->attempt.input;
    const struct subtask *own = subtask_of_test(harden, input->attempt.like);
    input->subtasks = subtask_bit(harden, own->last_alike);
    for (size_t i = 0; i < harden->subtask_count; i++) {
        const struct subtask *subtask = &harden->subtasks[i];
        if (subtask->last_alike != subtask && !is_within_tests(harden, subtask, text))
            continue;
        if (subtask == own || subtask_accepts(harden, pool, subtask, text))
            input->subtasks |= subtask_bit(harden, subtask);
        else if (subtask == own->last_alike)
            input->subtasks =
                (input->subtasks ^ subtask_bit(harden, subtask)) | subtask_bit(harden, own);
    }
}

bool subtask_keeps_meant_rules(const struct shape *shape, const struct subtask *subtask,
                               const struct profile *profile)
{
    bool keeps = true;
    for (int i = 0; i < shape->field_count; i++) {
        const struct meant_rules *meant = &subtask->meant[i];
        const struct field_profile *own = &profile->fields[i];
        keeps &= !(own->traits & meant->traits);
        for (int other = 0; other < i; other++)
            keeps &= !(meant->caps >> other & 1 && own->gaps[other].most > 0) &&
                     !(meant->floors >> other & 1 && own->gaps[other].least < 0);
    }
    return keeps;
}

bool subtask_is_exceeded(const struct harden *harden, const struct subtask *subtask,
                         const struct buffer *text)
{
    if (!subtask->leniency_count)
        return false;
    SCOPED(drop_memory) struct profile *profile = xcalloc(1, sizeof *profile);
    bool fits = profile_measure(harden->shape, text, profile);
    bool exceeded = fits && !subtask_keeps_meant_rules(harden->shape, subtask, profile);
    for (int i = 0; i < harden->shape->field_count && fits; i++) {
        const struct field_profile *own = &profile->fields[i], *tests = &harden->tested->fields[i];
        const struct bound *bounds = subtask->bounds[i];
        exceeded |=
            (bounds[SIDE_LEAST].state == BOUND_NONE && own->values.least < tests->values.least) ||
            (bounds[SIDE_MOST].state == BOUND_NONE && own->values.most > tests->values.most) ||
            (bounds[SIDE_TOTAL].state == BOUND_NONE && own->total > tests->total);
    }
    return exceeded;
}

bool subtask_full_sizes(const struct harden *harden, const struct subtask *subtask, int way,
                        struct plan *plan)
{
    enum { ALL_AT_MOST, AS_IN_A_TEST, MANY_CASES, FIRST_ALONE, LAST_ALONE };
    const struct shape *shape = harden->shape;
    int first = NO_FIELD, last = NO_FIELD, cases = shape->cases.field;
    plan_most_sizes(shape, &subtask->allowed, plan);
    for (int i = 0; i < shape->field_count; i++) {
        if (way == AS_IN_A_TEST)
            plan->fields[i].size = subtask->largest_sizes[i];
        if (!shape->fields[i].counts || i == cases)
            continue;
        first = first == NO_FIELD ? i : first;
        last = i;
    }
    if (way == MANY_CASES && cases != NO_FIELD)
        plan->fields[cases].size = subtask->allowed.fields[cases].values.most;
    if (way < FIRST_ALONE)
        return way != MANY_CASES || cases != NO_FIELD;
    int kept = way == FIRST_ALONE ? first : last;
    if (first == last)
        return false;
    int64_t size = plan->fields[kept].size;
    plan_least_sizes(shape, &subtask->allowed, plan);
    plan->fields[kept].size = size;
    return true;
}
