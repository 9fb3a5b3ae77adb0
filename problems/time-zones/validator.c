/* Input validator for time-zones. The promised assignment exists and is unique exactly when the
 * hours are a permutation of 0..n-1. */
#include "../validator.h"

enum { MAX_N = 100000, LAST_MINUTE = 59 };

int main(int argc, char **argv)
{
    static int line_of_hour[MAX_N];
    (void)argv;
    if (argc > 1)
        strict_usage("validator");
    struct strict_reader reader = strict_open();
    int n = strict_int(&reader, "n", 1, MAX_N, '\n');
    for (int i = 0; i < n; i++) {
        int hour = strict_int(&reader, "the hour", 0, n - 1, ' ');
        if (line_of_hour[hour])
            strict_reject(reader.line, "hour %d is also on line %d, so no assignment is unique",
                          hour, line_of_hour[hour]);
        line_of_hour[hour] = reader.line;
        strict_int(&reader, "the minute", 0, LAST_MINUTE, '\n');
    }
    strict_end(&reader);
    return 0;
}
