/* Generator for time-zones: the hours 0..n-1 in some order, with random minutes. */
#include "../generator.h"

enum { MAX_N = 100000, LAST_MINUTE = 59 };

static void fill_rising(struct dice *dice, int n, int *hours)
{
    (void)dice;
    for (int i = 0; i < n; i++)
        hours[i] = i;
}

static void fill_falling(struct dice *dice, int n, int *hours)
{
    (void)dice;
    for (int i = 0; i < n; i++)
        hours[i] = n - 1 - i;
}

static void fill_rotated(struct dice *dice, int n, int *hours)
{
    int first = dice_between(dice, 0, n - 1);
    for (int i = 0; i < n; i++)
        hours[i] = (first + i) % n;
}

static void fill_random(struct dice *dice, int n, int *hours)
{
    fill_rising(dice, n, hours);
    dice_shuffle(dice, hours, n);
}

static const struct family families[] = {
    {"random", fill_random},
    {"rising", fill_rising},
    {"falling", fill_falling},
    {"rotated", fill_rotated},
};

int main(int argc, char **argv)
{
    static int hours[MAX_N];
    struct request request = request_parse(argc, argv, 1, MAX_N);
    const struct family *family = request_family(&request, families, GENERATOR_COUNT(families));
    /* The orderly families are their own inverses, which hides the likeliest mistake. */
    if (argc == 3 && !dice_one_in(&request.dice, 4))
        family = &families[0];
    family->fill(&request.dice, request.n, hours);

    printf("%d\n", request.n);
    for (int i = 0; i < request.n; i++)
        printf("%d %d\n", hours[i], dice_between(&request.dice, 0, LAST_MINUTE));
    return generator_finish();
}
