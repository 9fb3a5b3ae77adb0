/* The bundled checkers: exhaustively on small inputs, their messages, and hostile files. */
#define CHECKER_NO_MAIN
// NOLINTBEGIN(bugprone-suspicious-include)
#include "checkers/clock-gallery.c"
#include "checkers/heartbeat.c"
#include "checkers/time-zones.c"
// NOLINTEND(bugprone-suspicious-include)

#include "problems/random.h"
#include "tests/problems/bundled.h"

#include <libgen.h>

static void expect_code(checker_function *check, const char *input, const char *output,
                        const char *answer, enum ruling_code code)
{
    struct ruling ruling = check_texts(check, input, output, answer);
    EXPECT(ruling.code == code, "input:\n%soutput: %sgave %d (%s), wanted %d", input, output,
           ruling.code, ruling.message, code);
}

/* Every permutation of the size as an answer, and up to n = 4 every tuple from 0 to n + 1. */
static void try_heartbeat_answers(const int *solution, int n)
{
    int wanted[SMALL_N] = {0};
    int beats[SMALL_N] = {0};
    distances_by_definition(solution, n, wanted);
    const char *input = text("%d\n%s", n, numbers_line(wanted, n));
    const char *answer = numbers_line(solution, n);
    if (n <= 4)
        first_tuple(beats, n, 0);
    else
        first_permutation(beats, n, 1);
    do {
        int found[SMALL_N] = {0};
        if (is_permutation(beats, n, 1))
            distances_by_definition(beats, n, found);
        expect_code(heartbeat_check, input, numbers_line(beats, n), answer,
                    same_numbers(found, wanted, n) ? RULING_ACCEPTED : RULING_WRONG);
    } while (n <= 4 ? next_tuple(beats, n, 0, n + 1) : next_permutation(beats, n));
}

START_TEST(heartbeat_takes_exactly_the_valid_answers)
{
    for (int n = 3; n <= 5; n++) {
        int solution[SMALL_N] = {0};
        first_permutation(solution, n, 1);
        do
            try_heartbeat_answers(solution, n);
        while (next_permutation(solution, n));
    }
}

static bool zones_fit(const int *hours, const int *zones, int n)
{
    for (int i = 0; i < n; i++)
        if (hours[i] + zones[i] > n - 1)
            return false;
    return is_permutation(zones, n, 0);
}

static void try_zone_answers(const int *hours, int n)
{
    const char *input = text("%d\n", n);
    for (int i = 0; i < n; i++)
        input = text("%s%d %d\n", input, hours[i], 59 - i);
    int zones[SMALL_N] = {0};
    const char *answer = "";
    first_permutation(zones, n, 0);
    do
        answer = zones_fit(hours, zones, n) ? numbers_line(zones, n) : answer;
    while (next_permutation(zones, n));

    first_tuple(zones, n, 0);
    do {
        enum ruling_code code = zones_fit(hours, zones, n) ? RULING_ACCEPTED : RULING_WRONG;
        expect_code(time_zones_check, input, numbers_line(zones, n), answer,
                    *answer ? code : RULING_JURY_FAULT);
    } while (next_tuple(zones, n, 0, n < 4 ? n : n - 1));
}

START_TEST(time_zones_takes_exactly_the_valid_answers_also_when_hours_repeat)
{
    for (int n = 1; n <= 4; n++) {
        int hours[SMALL_N] = {0};
        first_tuple(hours, n, 0);
        do
            try_zone_answers(hours, n);
        while (next_tuple(hours, n, 0, n - 1));
    }
}

/* A day of four steps of six hours: every input on it, with ties, wraps and impossible cases. */
enum { STEPS = 4, STEP_SECONDS = DAY_SECONDS / STEPS };

static bool labels_fit(const int *clocks, const int *offsets, const int *cities, int n)
{
    for (int paris = 0; is_permutation(cities, n, 1) && paris < STEPS; paris++) {
        int matched = 0;
        while (matched < n &&
               clocks[matched] == (paris + offsets[cities[matched] - 1] + STEPS) % STEPS)
            matched++;
        if (matched == n)
            return true;
    }
    return false;
}

/* Returns whether a labelling exists. */
static bool try_gallery_answers(const int *clocks, const int *offsets, int n)
{
    int seconds[STEPS] = {0};
    const char *input = text("%d\n", n);
    for (int i = 0; i < n; i++) {
        input = text("%s%02d:00:00\n", input, clocks[i] * 24 / STEPS);
        seconds[i] = offsets[i] * STEP_SECONDS;
    }
    input = text("%s%s", input, numbers_line(seconds, n));

    int cities[STEPS] = {0};
    const char *labels = NULL;
    first_permutation(cities, n, 1);
    do
        labels = labels_fit(clocks, offsets, cities, n) ? numbers_line(cities, n) : labels;
    while (next_permutation(cities, n));
    const char *answer = labels ? labels : "Impossible\n";

    expect_code(clock_gallery_check, input, "Impossible\n", answer,
                labels ? RULING_WRONG : RULING_ACCEPTED);
    first_tuple(cities, n, 1);
    do {
        if (n < STEPS || is_permutation(cities, n, 1))
            expect_code(clock_gallery_check, input, numbers_line(cities, n), answer,
                        labels_fit(clocks, offsets, cities, n) ? RULING_ACCEPTED : RULING_WRONG);
    } while (next_tuple(cities, n, 1, n));
    return labels != NULL;
}

START_TEST(clock_gallery_takes_exactly_the_valid_answers)
{
    int impossible = 0;
    for (int n = 1; n <= STEPS; n++) {
        int clocks[STEPS] = {0};
        int offsets[STEPS] = {0};
        first_permutation(clocks, STEPS, 0);
        do {
            first_permutation(offsets, STEPS, -1);
            do
                impossible += !try_gallery_answers(clocks, offsets, n);
            while (next_permutation(offsets, STEPS));
        } while (next_permutation(clocks, STEPS));
    }
    ck_assert_int_gt(impossible, 0);
}

#define BEATS heartbeat_check, "7\n5 5 4 4 4 5 5\n"
#define BEATS_ANSWER "3 1 7 2 6 4 5\n"
#define CLOCKS                                                                                     \
    clock_gallery_check, "4\n06:00:00\n10:00:00\n04:00:00\n01:00:00\n7800 600 -10200 22200\n"
#define CLOCKS_ANSWER "1 4 2 3\n"
#define MIRRORED_CLOCKS clock_gallery_check, "3\n11:59:59\n12:00:00\n12:00:02\n1 0 -2\n"
#define ZONES time_zones_check, "3\n1 15\n0 30\n2 45\n"
#define ZONES_ANSWER "1 2 0\n"

static const struct example {
    checker_function *check;
    const char *input, *output, *answer;
    int code;
    const char *message;
} examples[] = {
    {BEATS, "5 7 1 6 2 4 3", BEATS_ANSWER, 0, "all 7 distances match"},
    {BEATS, "1 2 3 4 5 6 7", BEATS_ANSWER, 1, "removing beat 1 gives a path of 1, wanted 5"},
    {BEATS, "3 1 7 2 6 4 3", BEATS_ANSWER, 1, "beat 1 and beat 7 are both 3"},
    {BEATS, "3\n1\n8", BEATS_ANSWER, 1, "line 3: beat 3 is 8, wanted 1..7"},
    {BEATS, "-3", BEATS_ANSWER, 1, "line 1: beat 1 is -3, wanted 1..7"},
    /* 2^32 + 3 and 2^64 + 3 */
    {BEATS, "4294967299 1 7 2 6 4 5", BEATS_ANSWER, 1, "beat 1 is 4294967299"},
    {BEATS, "18446744073709551619 1 7 2 6 4 5", BEATS_ANSWER, 1, "beat 1 is 18446744073709551619"},
    {BEATS, "", BEATS_ANSWER, 2, "the file ends before beat 1"},
    {BEATS, "3 1 7 2 6 4\n", BEATS_ANSWER, 2, "the file ends before beat 7"},
    {BEATS, BEATS_ANSWER "0", BEATS_ANSWER, 2, "line 2: \"0\" follows the last expected token"},
    {BEATS, "+3 1 7 2 6 4 5", BEATS_ANSWER, 2, "beat 1 is \"+3\", wanted a plain integer"},
    {BEATS, "03 1 7 2 6 4 5", BEATS_ANSWER, 2, "beat 1 is \"03\""},
    {BEATS, "3.0 1 7 2 6 4 5", BEATS_ANSWER, 2, "beat 1 is \"3.0\""},
    {BEATS, "- 3 1 7 2 6 4 5", BEATS_ANSWER, 2, "beat 1 is \"-\""},
    {BEATS, "3 \x1b[2J\xff%n", BEATS_ANSWER, 2, "beat 2 is \"\\x1B[2J\\xFF%n\""},
    {BEATS, "abcdefghijklmnopqrstuvwxyz", BEATS_ANSWER, 2, "\"abcdefghijklmnopqrstuvwx...\""},
    {BEATS, BEATS_ANSWER, "1 2 3 4 5 6 7", 3, "jury answer: removing beat 1"},
    {BEATS, BEATS_ANSWER, "", 0, "match"},
    {BEATS, "1 2 3 4 5 6 7", "1 2 3 4 5 6 7", 1, "removing beat 1"},
    {heartbeat_check, "4\n2 2 1 1\n1011\n0111\n1011\n1001\n1010\n", "4 3 1 2", "1 2 4 3", 0,
     "match"},
    {heartbeat_check, "4\n2 2 2 2\n1001\n", "2 1 4 3", "", 0, "match"},
    {heartbeat_check, "100001\n", "1", "1", 3, "input: line 1: n is 100001, wanted 3..100000"},
    {heartbeat_check, "3\n1 1\n", "1 2 3", "", 3, "input: the file ends before distance 3"},

    {CLOCKS, CLOCKS_ANSWER, CLOCKS_ANSWER, 0, "the clocks fit at 03:50:00 in Paris"},
    {CLOCKS, "1 3 4 2", CLOCKS_ANSWER, 1,
     "clock 2 as city 3 means 12:50:00 in Paris, but clock 1 as city 1 means 03:50:00"},
    {CLOCKS, "Impossible", CLOCKS_ANSWER, 1, "found Impossible, but the clocks fit at 03:50:00"},
    {CLOCKS, "0 3 1 2", CLOCKS_ANSWER, 1, "the city of clock 1 is 0, wanted 1..4"},
    {CLOCKS, "Impossible", "Impossible", 3, "jury answer: found Impossible"},
    {CLOCKS, CLOCKS_ANSWER, "1 3 4 2", 3, "jury answer: clock 2"},
    {MIRRORED_CLOCKS, "Impossible", "Impossible", 0, "no labelling exists"},
    {MIRRORED_CLOCKS, "Impossible", "1 2 3", 3, "jury answer: clock 2"},
    {MIRRORED_CLOCKS, "Impossible 1", "Impossible", 2, "\"1\" follows the last"},
    {MIRRORED_CLOCKS, "Impossible!", "Impossible", 2, "wanted a city or Impossible"},
    {MIRRORED_CLOCKS, "", "Impossible", 2, "the file ends before the city of clock 1"},
    {clock_gallery_check, "1\n24:00:00\n0\n", "1", "1", 3,
     "input: line 2: clock 1 is \"24:00:00\""},
    {clock_gallery_check, "1\n00:00:00\n-43200\n", "1", "1", 3, "offset 1 is -43200"},
    {clock_gallery_check, "2\n00:00:00\n00:00:00\n0 1\n", "1 2", "1 2", 3, "clock 2 repeats"},
    {clock_gallery_check, "2\n00:00:00\n00:00:01\n1 1\n", "1 2", "1 2", 3, "offset 2 repeats"},

    {ZONES, "2 1 0", ZONES_ANSWER, 1,
     "message 1 in zone 2 has local hour 3, but the last hour is 2"},
    {ZONES, "0 0 0", ZONES_ANSWER, 1, "message 1 and the zone of message 2 are both 0"},
    {ZONES, "1 2 -0", ZONES_ANSWER, 2, "the zone of message 3 is \"-0\""},
    {ZONES, ZONES_ANSWER, "2 1 0", 3, "jury answer: message 1"},
    {time_zones_check, "2\n01 05\n00 00\n", "0 1", "0 1", 0, "every message fits"},
    {time_zones_check, "2\n1 0\n1 0\n", "0 1", "", 3, "input: no assignment exists"},
};

START_TEST(rulings_say_what_is_wrong_and_where)
{
    const struct example *example = &examples[_i];
    struct ruling ruling =
        check_texts(example->check, example->input, example->output, example->answer);
    ASSERT_HAS(ruling.message, example->message);
    ck_assert_int_eq(ruling.code, example->code);
}

static const struct sample {
    const char *problem;
    checker_function *check;
    const char *input, *answer;
} samples[] = {
    {"heartbeat", BEATS, BEATS_ANSWER},
    {"clock-gallery", CLOCKS, CLOCKS_ANSWER},
    {"clock-gallery", MIRRORED_CLOCKS, "Impossible\n"},
    {"time-zones", ZONES, ZONES_ANSWER},
};

static const char *as_an_editor_saves(const char *clean)
{
    SCOPED(drop_text) char *lines = text_replace(clean, "\n", " \r\n\r\n");
    return text(UTF8_BOM "\r\n%s", lines);
}

START_TEST(a_bom_crlf_and_blank_lines_change_nothing)
{
    const struct sample *sample = &samples[_i];
    const char *saved = as_an_editor_saves(sample->answer);
    expect_code(sample->check, sample->input, saved, sample->answer, RULING_ACCEPTED);
    expect_code(sample->check, as_an_editor_saves(sample->input), sample->answer, saved,
                RULING_ACCEPTED);
}

/* A copy with a few bytes changed, cut anywhere, in a block of its exact size so that the
 * sanitizers see a read past its end. */
static struct span damage(struct dice *dice, const char *original)
{
    static const char likely[] = "0123456789 -:\n\0\xEF";
    int size = (int)strlen(original);
    if (dice_one_in(dice, 3))
        size = dice_between(dice, 1, size);
    char *copy = memcpy(xcalloc((size_t)size, 1), original, (size_t)size);
    for (int changes = dice_between(dice, 0, 3); changes > 0; changes--) {
        char *byte = &copy[dice_between(dice, 0, size - 1)];
        if (dice_one_in(dice, 2))
            *byte = likely[dice_between(dice, 0, sizeof likely - 2)];
        else
            *byte = (char)dice_between(dice, CHAR_MIN, CHAR_MAX);
    }
    return (struct span){copy, (size_t)size};
}

START_TEST(damaged_files_get_a_printable_ruling_and_an_output_never_faults_the_jury)
{
    const struct sample *sample = &samples[_i];
    struct dice dice = {(uint64_t)_i};
    for (int round = 0; round < 3000; round++) {
        struct checker_files files = {span_of(sample->input), span_of(sample->answer),
                                      span_of(sample->answer)};
        struct span *parts[] = {&files.output, &files.input, &files.answer};
        struct span *part = parts[round % 3];
        *part = damage(&dice, part->data);
        struct ruling ruling = sample->check(&files);
        free((char *)part->data);

        EXPECT(ruling.message[0], "round %d has no message", round);
        for (const char *byte = ruling.message; *byte; byte++)
            EXPECT(*byte >= ' ' && *byte <= '~', "round %d has byte %d", round, *byte);
        EXPECT(part != &files.output || ruling.code != RULING_JURY_FAULT, "%s", ruling.message);
        EXPECT(part != &files.answer || ruling.code == RULING_ACCEPTED ||
                   ruling.code == RULING_JURY_FAULT,
               "%s", ruling.message);
    }
}

START_TEST(nul_bytes_and_endless_tokens_are_refused)
{
    const struct sample *sample = &samples[_i];
    struct checker_files files = {span_of(sample->input), span_of(sample->answer),
                                  span_of(sample->answer)};
    files.output.size++;
    struct ruling ruling = sample->check(&files);
    ck_assert_int_eq(ruling.code, RULING_MALFORMED);
    ASSERT_HAS(ruling.message, "\"\\x00\" follows");

    SCOPED(drop_text) char *digits = memset(xcalloc(MIB, 1), '9', MIB);
    files.output = (struct span){digits, MIB};
    ruling = sample->check(&files);
    ck_assert_int_eq(ruling.code, RULING_WRONG);
    ASSERT_HAS(ruling.message, "999..., wanted");
}

START_TEST(the_programs_use_the_exit_codes_of_testlib)
{
    const struct sample *sample = &samples[_i];
    SCOPED(drop_text) char *grader = xstrdup(grader_path());
    const char *checker = text("%s/checkers/%s", dirname(grader), sample->problem);
    put("in", sample->input);
    put("ans", sample->answer);
    ck_assert_int_eq(RUN(checker, "in", "ans", "ans").status, 0);
    ck_assert_int_eq(RUN(checker, "in", put("wrong", "99\n"), "ans").status, 1);
    ck_assert_int_eq(RUN(checker, "in", put("empty", ""), "ans").status, 2);
    ck_assert_int_eq(RUN(checker, "in", "ans", "wrong").status, 3);
    ck_assert_int_eq(RUN(checker, "in", "ans").status, 3);
    ck_assert_int_eq(RUN(checker, "in", ".", "ans").status, 3);

    struct ran ran = RUN(checker, "in", "ans", "missing");
    ck_assert_int_eq(ran.status, 3);
    ck_assert_str_eq(ran.out, "");
    ASSERT_HAS(ran.err, "cannot read missing: No such file");

    ck_assert_int_eq(truncate("empty", CHECKER_MAX_FILE_MIB * MIB + 1), 0);
    ran = RUN(checker, "in", "empty", "ans");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "the output is over 64 MiB");
}

SUITE(bundled_checkers)
{
    ADD(heartbeat_takes_exactly_the_valid_answers);
    ADD(time_zones_takes_exactly_the_valid_answers_also_when_hours_repeat);
    ADD(clock_gallery_takes_exactly_the_valid_answers);
    ADD_LOOP(rulings_say_what_is_wrong_and_where, COUNT_OF(examples));
    ADD_LOOP(a_bom_crlf_and_blank_lines_change_nothing, COUNT_OF(samples));
    ADD_LOOP(damaged_files_get_a_printable_ruling_and_an_output_never_faults_the_jury,
             COUNT_OF(samples));
    ADD_LOOP(nul_bytes_and_endless_tokens_are_refused, COUNT_OF(samples));
    ADD_LOOP(the_programs_use_the_exit_codes_of_testlib, COUNT_OF(samples));
}
