/* Generator for clock-gallery. A family places the cities around the day, and the clocks show them
 * at a random time in Paris. These words then spoil the clocks, which mostly leaves no labelling:
 *
 *   nudged    one clock is a second off, or as little more as keeps the times different
 *   mirrored  the offsets are subtracted instead of added
 *   flipped   one clock is twelve hours off
 *
 * With no word at all, the seed picks among these too. */
#include "../generator.h"
#include "../../checkers/lib/clock_time.h"

struct spoilers {
    bool nudged;
    bool mirrored;
    bool flipped;
};

/* Draws n different multiples of `step` from the first `choices`. */
static void draw_distinct(struct dice *dice, int n, int *times, int choices, int step)
{
    static int pool[DAY_SECONDS];
    for (int i = 0; i < choices; i++)
        pool[i] = i * step;
    for (int i = 0; i < n; i++) {
        swap_ints(pool, i, dice_between(dice, i, choices - 1));
        times[i] = pool[i];
    }
}

/* The least number of equal parts of a day that is at least `count`. */
static int day_parts(int count)
{
    while (DAY_SECONDS % count != 0)
        count++;
    return count;
}

static void fill_random(struct dice *dice, int n, int *times)
{
    draw_distinct(dice, n, times, DAY_SECONDS, 1);
}

/* Where n divides the day, every rotation is an answer. */
static void fill_even(struct dice *dice, int n, int *times)
{
    int parts = day_parts(n);
    draw_distinct(dice, n, times, parts, DAY_SECONDS / parts);
}

/* Half of a coarse grid: wrong Paris times still match many clocks. */
static void fill_grid(struct dice *dice, int n, int *times)
{
    int parts = day_parts(2 * n);
    draw_distinct(dice, n, times, parts, DAY_SECONDS / parts);
}

/* Neighbouring seconds on both sides of the date line, so both bounds of an offset occur. */
static void fill_bounds(struct dice *dice, int n, int *times)
{
    int first = GALLERY_MAX_OFFSET - dice_between(dice, 0, n > 2 ? n - 2 : 0);
    for (int i = 0; i < n; i++)
        times[i] = first + i;
}

/* An uneven pattern that repeats around the day: several answers, but not every rotation. */
static void fill_periodic(struct dice *dice, int n, int *times)
{
    int repeats = dice_between(dice, 2, 10);
    while (n % repeats != 0 || DAY_SECONDS % repeats != 0)
        repeats--;
    int period = DAY_SECONDS / repeats;
    int pattern = n / repeats;
    draw_distinct(dice, pattern, times, period, 1);
    for (int i = pattern; i < n; i++)
        times[i] = times[i - pattern] + period;
}

static const struct family families[] = {
    {"random", fill_random}, {"even", fill_even},         {"grid", fill_grid},
    {"bounds", fill_bounds}, {"periodic", fill_periodic},
};

static bool is_shown(const int *clocks, int n, int time)
{
    for (int i = 0; i < n; i++)
        if (clock_wrap(clocks[i] - time) == 0)
            return true;
    return false;
}

static void move_last_clock(int *clocks, int n, int seconds)
{
    int time = clocks[n - 1] + seconds;
    while (is_shown(clocks, n, time))
        time++;
    clocks[n - 1] = time;
}

static struct spoilers choose_spoilers(struct request *request)
{
    if (request->word_count == 0) {
        int choice = dice_between(&request->dice, 0, 5);
        return (struct spoilers){choice == 0, choice == 1, choice == 2};
    }
    struct spoilers spoilers;
    spoilers.nudged = request_take(request, "nudged");
    spoilers.mirrored = request_take(request, "mirrored");
    spoilers.flipped = request_take(request, "flipped");
    return spoilers;
}

int main(int argc, char **argv)
{
    static int offsets[GALLERY_MAX_N];
    static int clocks[GALLERY_MAX_N];
    struct request request = request_parse(argc, argv, 1, GALLERY_MAX_N);
    struct dice *dice = &request.dice;
    int n = request.n;
    struct spoilers spoilers = choose_spoilers(&request);
    request_family(&request, families, GENERATOR_COUNT(families))->fill(dice, n, offsets);

    /* A random time would seldom put midnight among clocks that stand close together. */
    int paris = dice_between(dice, 0, DAY_SECONDS - 1);
    if (dice_one_in(dice, 2))
        paris = -offsets[dice_between(dice, 0, n - 1)];
    for (int i = 0; i < n; i++) {
        clocks[i] = spoilers.mirrored ? paris - offsets[i] : paris + offsets[i];
        if (offsets[i] > GALLERY_MAX_OFFSET)
            offsets[i] -= DAY_SECONDS;
    }
    dice_shuffle(dice, offsets, n);
    dice_shuffle(dice, clocks, n);
    if (spoilers.nudged)
        move_last_clock(clocks, n, 1);
    if (spoilers.flipped)
        move_last_clock(clocks, n, DAY_SECONDS / 2);

    printf("%d\n", n);
    for (int i = 0; i < n; i++)
        puts(clock_show(clocks[i]).text);
    generator_print_line(offsets, n);
    return generator_finish();
}
