/* Checker for clock-gallery. It decides from the input whether a labelling exists, so that a
 * wrong "Impossible" from the jury can never cost a contestant the test. */
#include "lib/checker.h"
#include "lib/clock_time.h"

struct gallery_test {
    int n;
    int clocks[GALLERY_MAX_N];
    int offsets[GALLERY_MAX_N];
    bool shown[DAY_SECONDS];
};

static bool gallery_read_clocks(struct scanner *scanner, struct gallery_test *test,
                                struct ruling *ruling)
{
    for (int i = 0; i < test->n; i++) {
        struct span token = scan_token(scanner);
        if (!clock_parse(token.data, token.size, &test->clocks[i]))
            return rule(ruling, RULING_MALFORMED, "line %zu: clock %d is \"%s\", wanted HH:MM:SS",
                        scanner->line, i + 1, span_quote(token).text);
        if (test->shown[test->clocks[i]])
            return rule(ruling, RULING_WRONG, "clock %d repeats an earlier time", i + 1);
        test->shown[test->clocks[i]] = true;
    }
    return true;
}

static bool gallery_read_offsets(struct scanner *scanner, struct gallery_test *test,
                                 struct ruling *ruling)
{
    bool taken[DAY_SECONDS] = {false};
    for (int i = 0; i < test->n; i++) {
        struct wanted_int offset = {"offset", i + 1, GALLERY_MIN_OFFSET, GALLERY_MAX_OFFSET};
        if (!scan_int(scanner, offset, &test->offsets[i], ruling))
            return false;
        if (taken[clock_wrap(test->offsets[i])])
            return rule(ruling, RULING_WRONG, "offset %d repeats an earlier one", i + 1);
        taken[clock_wrap(test->offsets[i])] = true;
    }
    return true;
}

static bool gallery_read(struct span input, struct gallery_test *test, struct ruling *ruling)
{
    struct scanner scanner = scanner_open(input);
    return scan_int(&scanner, (struct wanted_int){"n", 0, 1, GALLERY_MAX_N}, &test->n, ruling) &&
           gallery_read_clocks(&scanner, test, ruling) &&
           gallery_read_offsets(&scanner, test, ruling) && scan_end(&scanner, ruling);
}

/* Some clock is the first city's. The offsets differ, so no clock can serve two cities. */
static bool gallery_verify_impossible(const struct gallery_test *test, struct ruling *ruling)
{
    for (int clock = 0; clock < test->n; clock++) {
        int paris = test->clocks[clock] - test->offsets[0];
        int city = 0;
        while (city < test->n && test->shown[clock_wrap(paris + test->offsets[city])])
            city++;
        if (city == test->n)
            return rule(ruling, RULING_WRONG, "found Impossible, but the clocks fit at %s in Paris",
                        clock_show(paris).text);
    }
    return rule(ruling, RULING_ACCEPTED, "no labelling exists");
}

static bool gallery_verify_labels(const struct gallery_test *test, struct span proposal,
                                  struct ruling *ruling)
{
    int cities[GALLERY_MAX_N] = {0};
    struct wanted_int city = {.name = "the city of clock", .low = 1, .high = test->n};
    if (!scan_permutation(proposal, city, cities, ruling))
        return false;
    int paris = clock_wrap(test->clocks[0] - test->offsets[cities[0] - 1]);
    for (int i = 1; i < test->n; i++) {
        int implied = clock_wrap(test->clocks[i] - test->offsets[cities[i] - 1]);
        if (implied != paris)
            return rule(ruling, RULING_WRONG,
                        "clock %d as city %d means %s in Paris, but clock 1 as city %d means %s",
                        i + 1, cities[i], clock_show(implied).text, cities[0],
                        clock_show(paris).text);
    }
    return rule(ruling, RULING_ACCEPTED, "the clocks fit at %s in Paris", clock_show(paris).text);
}

static bool gallery_verify(void *test, struct span proposal, struct ruling *ruling)
{
    static const char impossible[] = "Impossible";
    struct scanner scanner = scanner_open(proposal);
    struct span first = scan_token(&scanner);
    if (span_equals(first, (struct span){impossible, sizeof impossible - 1}))
        return scan_end(&scanner, ruling) && gallery_verify_impossible(test, ruling);
    long long number = 0;
    if (first.size > 0 && !span_to_number(first, &number))
        return rule(ruling, RULING_MALFORMED, "line %zu: found \"%s\", wanted a city or %s",
                    scanner.line, span_quote(first).text, impossible);
    return gallery_verify_labels(test, proposal, ruling);
}

static inline struct ruling clock_gallery_check(const struct checker_files *files)
{
    struct ruling ruling;
    struct gallery_test test = {0};
    if (!gallery_read(files->input, &test, &ruling))
        return ruling_against_jury("input", &ruling);
    return checker_verify_both(files, gallery_verify, &test);
}

#ifndef CHECKER_NO_MAIN
int main(int argc, char **argv)
{
    return checker_main(argc, argv, clock_gallery_check);
}
#endif
