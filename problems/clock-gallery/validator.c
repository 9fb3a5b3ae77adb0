/* Input validator for clock-gallery. */
#include "../validator.h"
#include "../../checkers/lib/clock_time.h"

static void validate_clocks(struct strict_reader *reader, int n)
{
    static int line_of_time[DAY_SECONDS];
    for (int i = 0; i < n; i++) {
        struct span token = strict_token(reader, "a clock");
        int time = 0;
        if (!clock_parse(token.data, token.size, &time))
            strict_reject(reader->line, "the clock is \"%s\", wanted 00:00:00..23:59:59",
                          span_quote(token).text);
        strict_expect(reader, '\n', "the clock");
        if (line_of_time[time])
            strict_reject(reader->line, "%s is also on line %d", clock_show(time).text,
                          line_of_time[time]);
        line_of_time[time] = reader->line;
    }
}

static void validate_offsets(struct strict_reader *reader, int n)
{
    static int city_of_offset[DAY_SECONDS];
    for (int i = 0; i < n; i++) {
        int offset = strict_int(reader, "an offset", GALLERY_MIN_OFFSET, GALLERY_MAX_OFFSET,
                                strict_separator(i, n));
        int *city = &city_of_offset[clock_wrap(offset)];
        if (*city)
            strict_reject(reader->line, "cities %d and %d both have offset %d", *city, i + 1,
                          offset);
        *city = i + 1;
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1)
        strict_usage("validator");
    struct strict_reader reader = strict_open();
    int n = strict_int(&reader, "n", 1, GALLERY_MAX_N, '\n');
    validate_clocks(&reader, n);
    validate_offsets(&reader, n);
    strict_end(&reader);
    return 0;
}
