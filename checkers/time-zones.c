/* Checker for time-zones. It applies the rule itself rather than comparing with the jury's
 * answer, so it stays right on data where hours repeat and several assignments are valid. */
#include "lib/checker.h"

enum { TIME_ZONES_MAX_N = 100000, TIME_ZONES_LAST_MINUTE = 59 };

struct time_zones_test {
    int n;
    int *hours;       /* owns the block that holds all three arrays */
    int *messages_at; /* by hour */
    int *zones;       /* of the answer under review */
};

/* Messages that show hour h or later have only the zones 0..n-1-h to share. */
static bool time_zones_solvable(struct time_zones_test *test, struct ruling *ruling)
{
    for (int i = 0; i < test->n; i++)
        test->messages_at[test->hours[i]]++;
    int late = 0;
    for (int hour = test->n - 1; hour >= 0; hour--) {
        late += test->messages_at[hour];
        if (late > test->n - hour)
            return rule(ruling, RULING_WRONG,
                        "no assignment exists, as %d messages show hour %d or later", late, hour);
    }
    return true;
}

static bool time_zones_read(struct span input, struct time_zones_test *test, struct ruling *ruling)
{
    struct scanner scanner = scanner_open(input);
    if (!scan_int(&scanner, (struct wanted_int){"n", 0, 1, TIME_ZONES_MAX_N}, &test->n, ruling))
        return false;
    test->hours = ruling_allocate(ruling, 3 * test->n);
    if (!test->hours)
        return false;
    test->messages_at = test->hours + test->n;
    test->zones = test->messages_at + test->n;

    for (int i = 0; i < test->n; i++) {
        struct wanted_int hour = {"the hour of message", i + 1, 0, test->n - 1};
        struct wanted_int minute = {"the minute of message", i + 1, 0, TIME_ZONES_LAST_MINUTE};
        int unused = 0;
        if (!scan_int(&scanner, hour, &test->hours[i], ruling) ||
            !scan_int(&scanner, minute, &unused, ruling))
            return false;
    }
    return scan_end(&scanner, ruling) && time_zones_solvable(test, ruling);
}

static bool time_zones_verify(void *context, struct span proposal, struct ruling *ruling)
{
    struct time_zones_test *test = context;
    int last = test->n - 1;
    struct wanted_int zone = {.name = "the zone of message", .low = 0, .high = last};
    if (!scan_permutation(proposal, zone, test->zones, ruling))
        return false;
    for (int i = 0; i < test->n; i++) {
        int local_hour = test->hours[i] + test->zones[i];
        if (local_hour > last)
            return rule(ruling, RULING_WRONG,
                        "message %d in zone %d has local hour %d, but the last hour is %d", i + 1,
                        test->zones[i], local_hour, last);
    }
    return rule(ruling, RULING_ACCEPTED, "every message fits its zone");
}

static inline struct ruling time_zones_check(const struct checker_files *files)
{
    struct ruling ruling;
    struct time_zones_test test = {0};
    if (time_zones_read(files->input, &test, &ruling))
        ruling = checker_verify_given(files, time_zones_verify, &test);
    else
        ruling = ruling_against_jury("input", &ruling);
    free(test.hours);
    return ruling;
}

#ifndef CHECKER_NO_MAIN
int main(int argc, char **argv)
{
    return checker_main(argc, argv, time_zones_check);
}
#endif
