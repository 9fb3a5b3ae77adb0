/* Finding kinds of answer that a valid input has and no test does. */
#include "harden/outcomes.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "harden/bounds.h"
#include "harden/inputs.h"
#include "source/lexer.h"

#include <ctype.h>
#include <strings.h>

enum { OUTCOME_NEGATIVE, OUTCOME_ZERO, OUTCOME_POSITIVE, FIRST_WORD, MOST_OUTCOMES = 64 };
enum { LARGEST_ANSWER_MIB = 128 };
/* Any sum can be zero. It is an outcome of its own if it comes often. */
enum { FEWEST_ZEROS = 6, ZEROS_ONE_IN = 4 };

struct outcomes {
    const char *words[MOST_OUTCOMES - FIRST_WORD];
    size_t word_count;
    uint64_t *of_tests;
    uint64_t known[MOST_SUBTASKS]; /* of the tests, and of the witnesses */
    size_t inputs, zeros;
};

static int find_word(const struct outcomes *outcomes, const char *text, size_t length)
{
    for (size_t i = 0; i < outcomes->word_count; i++) {
        if (!strncasecmp(outcomes->words[i], text, length) && !outcomes->words[i][length])
            return FIRST_WORD + (int)i;
    }
    return -1;
}

static size_t letters_at(const char *text)
{
    size_t length = 0;
    while (isalpha((unsigned char)text[length]))
        length++;
    return length;
}

static void add_words(struct harden *harden, const struct token *string)
{
    struct outcomes *outcomes = harden->outcomes;
    for (size_t at = 1; at < string->length; at++) {
        const char *word = string->text + at;
        size_t length = letters_at(word);
        if (word[-1] == '\\')
            continue;
        if (length > 1 && word[-1] != '%' && outcomes->word_count < COUNT_OF(outcomes->words) &&
            find_word(outcomes, word, length) < 0)
            outcomes->words[outcomes->word_count++] =
                arena_format(&harden->arena, "%.*s", (int)length, word);
        at += length;
    }
}

static void find_words(struct harden *harden)
{
    const struct bundle *bundle = &harden->originals[0].bundle;
    for (size_t i = 0; i < bundle->file_count; i++) {
        SCOPED(tokens_free) struct tokens tokens = {0};
        if (bundle->files[i].is_source)
            tokens_read(bundle->language, bundle->files[i].bytes, &tokens);
        for (size_t at = 0; at < tokens.count; at++) {
            if (tokens.items[at].kind == TOKEN_STRING)
                add_words(harden, &tokens.items[at]);
        }
    }
}

static uint64_t outcome_of_number(const char *text, size_t length)
{
    bool negative = *text == '-';
    if (!is_digit(text[negative]) || strspn(text + negative, "0123456789.") + negative != length)
        return 0;
    bool zero = strspn(text + negative, "0.") + negative == length;
    return (uint64_t)1 << (zero ? OUTCOME_ZERO : negative ? OUTCOME_NEGATIVE : OUTCOME_POSITIVE);
}

/*
 * In a new input's answer, only a number that is alone on its line or follows a word tells an
 * outcome, and under a checker only the first. In a test's, any number excuses it.
 */
static uint64_t outcomes_of(const struct harden *harden, const char *text, bool of_test)
{
    bool first_only = harden_problem(harden)->checker.source.path;
    uint64_t found = 0;
    bool after_number = false, past_first = false;
    for (text += strspn(text, BLANKS); *text;) {
        size_t length = strcspn(text, BLANKS), letters = letters_at(text);
        size_t blanks = strspn(text + length, BLANKS);
        bool ends_line = !text[length + blanks] || memchr(text + length, '\n', blanks);
        int word =
            letters && letters + 1 >= length ? find_word(harden->outcomes, text, letters) : -1;
        uint64_t number = outcome_of_number(text, length);
        found |= word < 0 ? 0 : (uint64_t)1 << word;
        if (of_test || (ends_line && !after_number && !(first_only && past_first)))
            found |= number;
        after_number = number && !ends_line;
        past_first |= ends_line;
        text += length + blanks;
    }
    return found;
}

static void read_answer(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    (void)pool, (void)context;
    const char *answer = harden_problem(harden)->tests[index].answer;
    SCOPED(buffer_free) struct buffer text = {0};
    struct error ignored; /* it may then hold any outcome */
    if (answer && clean_text_read(answer, LARGEST_ANSWER_MIB * MIB, &text, &ignored))
        harden->outcomes->of_tests[index] = outcomes_of(harden, buffer_text(&text), true);
}

void outcomes_open(struct harden *harden)
{
    const struct problem *problem = harden_problem(harden);
    if (!problem_has_outputs(problem) || problem->answers_may_be_notes)
        return;
    struct outcomes *outcomes = harden->outcomes = xcalloc(1, sizeof *outcomes);
    outcomes->of_tests = xcalloc(problem->test_count, sizeof *outcomes->of_tests);
    memset(outcomes->of_tests, 0xff, problem->test_count * sizeof *outcomes->of_tests);
    find_words(harden);
    harden_each(harden, 0, problem->test_count, read_answer, NULL);
    for (size_t i = 0; i < harden->subtask_count; i++) {
        const struct subtask *subtask = &harden->subtasks[i];
        uint64_t *known = &outcomes->known[subtask->last_alike - harden->subtasks];
        for (size_t test = 0; test < problem->test_count; test++)
            *known |= subtask->holds[test] ? outcomes->of_tests[test] : 0;
        /* The statement may promise more of it than the validator knows. */
        if (!subtask_stands_alone(harden, subtask))
            outcomes->known[i] = UINT64_MAX;
    }
}

void outcomes_close(struct harden *harden)
{
    if (harden->outcomes)
        free(harden->outcomes->of_tests);
    free(harden->outcomes);
}

static void add_witnesses(struct harden *harden, struct sandbox_pool *pool, struct new_input *input,
                          uint64_t found)
{
    struct outcomes *outcomes = harden->outcomes;
    const struct subtask *own = subtask_of_test(harden, input->attempt.like);
    for (size_t i = 0; i < harden->subtask_count; i++) {
        struct subtask *subtask = &harden->subtasks[i];
        uint64_t missing = found & ~outcomes->known[i];
        if (!missing || harden_must_stop(harden) ||
            (subtask != own && !subtask_accepts(harden, pool, subtask, &input->attempt.input)) ||
            !new_input_is_agreed(harden, pool, input))
            continue;
        outcomes->known[i] |= missing;
        *PUSH(harden->witnesses, harden->witness_count) =
            (struct witness){subtask, new_input_copy(harden, input), __builtin_ctzll(missing)};
    }
}

static int by_length(const void *left, const void *right)
{
    const struct buffer *a = &(*(struct new_input *const *)left)->attempt.input;
    const struct buffer *b = &(*(struct new_input *const *)right)->attempt.input;
    return a->length != b->length ? ORDER(a->length, b->length)
                                  : memcmp(a->bytes, b->bytes, a->length);
}

void outcomes_collect(struct harden *harden)
{
    const uint64_t zero = 1 << OUTCOME_ZERO;
    struct outcomes *outcomes = harden->outcomes;
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    SCOPED(drop_memory) struct new_input **fresh = NULL;
    size_t count = 0;
    for (size_t i = 0; outcomes && i < inputs_log(harden)->length; i++) {
        struct new_input *input = input_at(harden, (int64_t)i);
        if (!input || input->kind != INPUT_USABLE || input->outcomes_noted)
            continue;
        input->outcomes_noted = true;
        *PUSH(fresh, count) = input;
        outcomes->inputs++;
        outcomes->zeros +=
            outcomes_of(harden, buffer_text(&input->attempt.expected), false) == zero;
    }
    SORT(fresh, count, by_length);
    for (size_t i = 0; i < count; i++) {
        bool zero_is_usual =
            outcomes->zeros >= GREATER(FEWEST_ZEROS, outcomes->inputs / ZEROS_ONE_IN);
        uint64_t found = outcomes_of(harden, buffer_text(&fresh[i]->attempt.expected), false);
        add_witnesses(harden, &pool, fresh[i], found & (zero_is_usual ? UINT64_MAX : ~zero));
    }
}

char *outcome_describe(const struct harden *harden, int outcome)
{
    static const char *const numbers[] = {"a negative number", "0", "a positive number"};
    return outcome < FIRST_WORD
               ? xformat("%s for an answer", numbers[outcome])
               : xformat("\"%s\" in its answer", harden->outcomes->words[outcome - FIRST_WORD]);
}
