/* Keeping the state in the cache. One function walks it, to write it or to read it. */
#include "harden/resume.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/places.h"
#include "base/text.h"
#include "base/version.h"
#include "harden/inputs.h"
#include "harden/suspects.h"
#include "judge/run_key.h"

#define SECTION "hardening"

/* The cache checks a file's digest, and the key holds the sizes, so what is read was written. */
struct stream {
    struct harden *harden;
    struct buffer bytes;
    bool reading;
    size_t at;
};

static void drop_bytes(struct stream *stream)
{
    buffer_free(&stream->bytes);
}

static void pass(struct stream *stream, void *data, size_t size)
{
    if (!stream->reading)
        buffer_add(&stream->bytes, data, size);
    else if (size <= stream->bytes.length - stream->at)
        memcpy(data, stream->bytes.bytes + stream->at, size);
    else
        return;
    stream->at += size;
}

#define PASS(stream, value) pass((stream), &(value), sizeof(value))

static void pass_buffer(struct stream *stream, struct buffer *buffer)
{
    size_t length = buffer->length;
    PASS(stream, length);
    buffer_reserve(buffer, length - buffer->length);
    pass(stream, buffer->bytes, length);
    buffer_resize(buffer, length);
}

static void pass_text(struct stream *stream, char **text)
{
    SCOPED(buffer_free) struct buffer buffer = {0};
    if (*text)
        buffer_add(&buffer, *text, strlen(*text) + 1);
    pass_buffer(stream, &buffer);
    if (stream->reading && buffer.length)
        *text = buffer_take(&buffer);
}

static void pass_excerpt(struct stream *stream, struct excerpt *excerpt)
{
    char *text = (char *)excerpt->text;
    PASS(stream, *excerpt);
    pass_text(stream, &text);
    excerpt->text = text;
}

static void pass_failure(struct stream *stream, struct failure *failure)
{
    PASS(stream, failure->proof);
    PASS(stream, failure->verdict);
    pass_text(stream, &failure->message);
    pass_text(stream, &failure->found);
    pass_excerpt(stream, &failure->expected_part);
    pass_excerpt(stream, &failure->found_part);
}

/* *input may be NULL. */
static void pass_input(struct stream *stream, struct new_input **input)
{
    const struct harden *harden = stream->harden;
    const struct test *tests = harden_problem(harden)->tests;
    bool exists = *input;
    PASS(stream, exists);
    if (!exists)
        return;
    if (!*input)
        *input = new_input_of(harden, &(struct attempt){0});
    struct attempt *attempt = &(*input)->attempt;
    ptrdiff_t like = attempt->like ? attempt->like - tests : -1;
    PASS(stream, like);
    attempt->like = like < 0 ? NULL : &tests[like];
    PASS(stream, (*input)->kind);
    PASS(stream, (*input)->subtasks);
    pass_buffer(stream, &attempt->input);
    pass_buffer(stream, &attempt->expected);
    pass(stream, (*input)->baselines, harden->original_count * sizeof(struct baseline));
}

static void pass_inputs(struct stream *stream, struct new_input ***inputs, size_t *held)
{
    size_t count = *held;
    PASS(stream, count);
    for (size_t i = 0; i < count; i++)
        pass_input(stream, stream->reading ? PUSH(*inputs, *held) : &(*inputs)[i]);
}

static void pass_failures(struct stream *stream, struct failure **failures, size_t *held)
{
    size_t count = *held;
    PASS(stream, count);
    for (size_t i = 0; i < count; i++)
        pass_failure(stream, stream->reading ? PUSH(*failures, *held) : &(*failures)[i]);
}

static void pass_search(struct stream *stream)
{
    struct harden *harden = stream->harden;
    size_t tests = harden_problem(harden)->test_count;
    PASS(stream, harden->round);
    pass_buffer(stream, inputs_log(harden));
    for (size_t i = 0; i < harden->original_count; i++) {
        struct original *original = &harden->originals[i];
        pass(stream, original->baselines, tests * sizeof *original->baselines);
        pass(stream, original->tallies, tests * sizeof *original->tallies);
        PASS(stream, original->start_us);
        PASS(stream, original->inputs_met);
        pass_input(stream, &original->disputed);
        pass_failure(stream, &original->dispute);
    }
    pass_inputs(stream, &harden->proofs, &harden->proof_count);
    EACH_MUTANT(mutant, harden)
    {
        pass_buffer(stream, &mutant->passed);
        pass_failures(stream, &mutant->failures, &mutant->failure_count);
    }
    pass_buffer(stream, &harden->validated);
    pass_text(stream, &harden->leniency);
    pass_text(stream, &harden->doubt);
    pass_inputs(stream, &harden->suspect_proofs, &harden->suspect_proof_count);
    EACH_IN (suspect, harden->suspects, harden->suspect_count) {
        PASS(stream, suspect->proofs_met);
        PASS(stream, suspect->shut);
        PASS(stream, suspect->stopped_us);
        PASS(stream, suspect->limit_us);
        pass_failures(stream, &suspect->failures, &suspect->failure_count);
    }
}

/* Of all that decides what a test does to a mutant, but for the test itself. */
static struct digest key_of(const struct harden *harden)
{
    const struct prepared_problem *prepared = harden->programs.prepared;
    struct hash hash = {0};
    hash_list(&hash, LIST(GRADER_VERSION, prepared->checker.digest.hex,
                          prepared->interactor.digest.hex, prepared->manager.digest.hex));
    const int64_t numbers[] = {harden->seed,
                               FATE_HOLE,
                               sizeof(struct mutant_record),
                               sizeof(struct baseline),
                               sizeof(struct test_tally),
                               sizeof(struct new_input),
                               sizeof(struct suspect),
                               sizeof(struct failure)};
    hash_bytes(&hash, numbers, sizeof numbers);
    hash_bytes(&hash, &prepared->problem.limits, sizeof(struct limits));
    for (size_t i = 0; i < harden->original_count; i++)
        run_key_add_program(&hash, harden->originals[i].program);
    EACH_MUTANT(mutant, harden)
    {
        hash_number(&hash, (double)mutant->mutation.offset);
        hash_text(&hash, mutant->mutation.replacement);
    }
    return hash_finish(&hash);
}

/* Of the tests, and of all that decides the new inputs. */
static struct digest digest_search(const struct harden *harden)
{
    const struct problem *problem = harden_problem(harden);
    const struct jury_programs *jury = &harden->programs.jury;
    struct hash hash = {0};
    for (size_t i = 0; i < jury->count; i++)
        hash_text(&hash, jury->items[i]->program.digest.hex);
    hash_list(&hash, problem->jury.generator_args);
    hash_bytes(&hash, harden->tests, harden->test_count * sizeof *harden->tests);
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        hash_text(&hash, harden->test_digests[i].hex);
        hash_number(&hash, test->points);
        for (size_t at = 0; at < test->validator_args_count; at++)
            hash_list(&hash, test->validator_args[at].args);
        if (test->recipe && test->recipe->command)
            make_hash_recipe(&hash, test->recipe);
    }
    return hash_finish(&hash);
}

static bool outlasts_new_tests(const struct harden *harden, const struct mutant_record *record)
{
    if (record->fate != FATE_CAUGHT && record->fate != FATE_SLOW)
        return record->fate == FATE_NOT_COMPILED || record->fate == FATE_SAME_PROGRAM;
    for (size_t i = 0; i < harden->test_count; i++) {
        if (text_is(harden->test_digests[harden->tests[i]].hex, record->catcher.hex))
            return true;
    }
    return false;
}

static void pass_state(struct stream *stream)
{
    struct harden *harden = stream->harden;
    struct digest now = digest_search(harden);
    struct digest then = now;
    PASS(stream, then);
    bool same = text_is(now.hex, then.hex);
    EACH_MUTANT(mutant, harden)
    {
        PASS(stream, mutant->record);
        if (!same && !outlasts_new_tests(harden, &mutant->record))
            mutant->record = (struct mutant_record){0};
    }
    if (same)
        pass_search(stream);
}

void resume_load(struct harden *harden)
{
    SCOPED(drop_bytes) struct stream stream = {.harden = harden, .reading = true};
    SCOPED(drop_text) char *path = NULL;
    struct error ignored; /* it then starts afresh */
    if (cache_find_file(SECTION, key_of(harden).hex, &path) &&
        file_read(path, GIB, &stream.bytes, &ignored))
        pass_state(&stream);
    harden->graded_earlier = harden_graded_count(harden);
}

void resume_save(struct harden *harden)
{
    SCOPED(drop_bytes) struct stream stream = {.harden = harden};
    SCOPED(drop_text) char *path = NULL;
    struct error ignored; /* the work is then only done again */
    pass_state(&stream);
    if (place_scratch_name(&path, &ignored) &&
        file_write(path, stream.bytes.bytes, stream.bytes.length, &ignored))
        cache_keep_file(SECTION, key_of(harden).hex, path);
}
