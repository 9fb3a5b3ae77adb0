/* Finds a permutation a with f(a) = b in O(n) time and memory. Positions count from 0.
 *
 * The shortest path of G(a) is a zigzag that widens up to the two extremes and then narrows. Its
 * nodes are the keys. The extremes are the tips, the cells between them the centre, and the keys
 * from an end of the array up to a tip are a side. The right side is the mirror image of the left,
 * so the same code serves both, counting positions from the side's own end.
 *
 * With L edges on the path, the change at position p is b[p] - L, and only a key's is not 0. When a
 * key is removed, the path goes instead through a chain: a zigzag in the cells just inwards of it.
 * The chain is one cell shorter if the key is supported, which means that a cell just outwards of
 * it goes beyond the key two places back. A long chain spills: it supports the next key for free.
 *
 * So b says how many free cells each key needs. The ends and the positions with a change are forced
 * keys; the rest of the L + 1 keys are hidden in the runs between those, at two cells each. That is
 * a packing problem, solved by a two-state DP from each end and a search for the centre. The values
 * then come from a counter. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_N = 100000, INVALID = -1 };

struct side {
    int change[MAX_N];
    int forced[MAX_N]; /* positions of the forced keys */
    /* For each forced key, were it on this side: how few and how many hidden keys can come before
     * it. The latter depends on whether it is supported, and remembers that of the key before. */
    int fewest[MAX_N];
    int most[MAX_N][2];
    bool previous_supported[MAX_N][2];

    bool is_key[MAX_N];
    int level[MAX_N]; /* values before ranking, with the tip on top */
};

/* How one side enters the run that holds the centre. */
struct ending {
    int last_forced; /* an index of forced[] */
    bool supported;
    int hidden; /* keys after it */
};

struct tip {
    int position;
    int chain;
};

static int n;
static int forced_count;
static struct side left;
static struct side right;

/* ---- What a key needs ---- */

/* The shortest chain that gives the key its change, or INVALID. The first two positions have no
 * key two places back, and follow a rule of their own. */
static int chain_length(const struct side *side, int key, bool supported)
{
    int change = side->change[key];
    if (key <= 1)
        return !supported && change >= -1 ? change + 1 : INVALID;
    if (change == -2)
        return supported ? INVALID : 0;
    return change >= 0 && change % 2 == 0 ? change + 1 - supported : INVALID;
}

static bool spills(const struct side *side, int key)
{
    return side->change[key] > 0 || (key == 0 && side->change[key] == 0);
}

/* The centre cells that a tip's chain cannot share with the other tip's. */
static int own_cells(struct tip tip)
{
    if (tip.chain >= 2)
        return tip.chain - 2;
    return tip.position == 0 && tip.chain == 1;
}

/* Both chains can use the centre's maximum and minimum. */
static int centre_cells(struct tip one, struct tip other)
{
    if (one.chain >= 2 || other.chain >= 2)
        return 2 + own_cells(one) + own_cells(other);
    return one.chain > other.chain ? one.chain : other.chain;
}

/* ---- Packing hidden keys into the run after forced key number `run` ---- */

/* A key with change -2 must not be supported, so a hidden key has to absorb unwanted support. */
static int run_fewest(const struct side *side, int run)
{
    int key = side->forced[run];
    int next = side->forced[run + 1];
    bool gap_supports = key == 1 && side->change[key] == -1 && next > 2;
    return side->change[next] == -2 && (spills(side, key) || gap_supports);
}

static int run_most(const struct side *side, int run, bool supported, bool next_supported)
{
    int key = side->forced[run];
    int next = side->forced[run + 1];
    int spare = next - key - 1 - chain_length(side, key, supported);
    int room = spare + spills(side, key) - next_supported;
    if (spare < 0 || room < 0 || chain_length(side, next, next_supported) == INVALID)
        return INVALID;
    return room / 2;
}

/* Where the nth hidden key of a run stands, from 1, when each has its support just before it. */
static int hidden_position(const struct side *side, int run, bool supported, int nth)
{
    int key = side->forced[run];
    return key + chain_length(side, key, supported) - spills(side, key) + 2 * nth;
}

static void pack_side(struct side *side)
{
    side->fewest[0] = 0;
    side->most[0][false] = chain_length(side, 0, false) == INVALID ? INVALID : 0;
    side->most[0][true] = INVALID;
    for (int run = 0; run + 1 < forced_count; run++) {
        int fewest = run_fewest(side, run);
        side->fewest[run + 1] = side->fewest[run] + fewest;
        for (int next_supported = 0; next_supported <= 1; next_supported++) {
            int *best = &side->most[run + 1][next_supported];
            *best = INVALID;
            for (int supported = 0; supported <= 1; supported++) {
                int before = side->most[run][supported];
                if (before == INVALID)
                    continue;
                int most = run_most(side, run, supported, next_supported);
                if (most >= fewest && before + most > *best) {
                    *best = before + most;
                    side->previous_supported[run + 1][next_supported] = supported;
                }
            }
        }
    }
}

/* A hidden tip takes a chain cell rather than a support, because centre cells can be shared. */
static struct tip ending_tip(const struct side *side, struct ending ending)
{
    int key = side->forced[ending.last_forced];
    if (ending.hidden == 0)
        return (struct tip){key, chain_length(side, key, ending.supported)};
    int position = hidden_position(side, ending.last_forced, ending.supported, ending.hidden);
    if (ending.hidden == 1 && spills(side, key))
        return (struct tip){position, 0};
    return (struct tip){position - 1, 1};
}

/* How many hidden keys beyond the fewest the runs before an ending can take. */
static int ending_slack(const struct side *side, struct ending ending)
{
    return side->most[ending.last_forced][ending.supported] - side->fewest[ending.last_forced];
}

/* Marks the keys of a side, spending what it can of the surplus of hidden keys. */
static void mark_keys(struct side *side, struct ending ending, int *surplus)
{
    memset(side->is_key, 0, (size_t)n * sizeof side->is_key[0]);
    side->is_key[side->forced[ending.last_forced]] = true;
    side->is_key[ending_tip(side, ending).position] = true;
    for (int nth = 1; nth < ending.hidden; nth++)
        side->is_key[hidden_position(side, ending.last_forced, ending.supported, nth)] = true;

    bool next_supported = ending.supported;
    for (int run = ending.last_forced - 1; run >= 0; run--) {
        bool supported = side->previous_supported[run + 1][next_supported];
        int most = run_most(side, run, supported, next_supported);
        int hidden = run_fewest(side, run);
        for (; *surplus > 0 && hidden < most; --*surplus)
            hidden++;
        side->is_key[side->forced[run]] = true;
        for (int nth = 1; nth <= hidden; nth++)
            side->is_key[hidden_position(side, run, supported, nth)] = true;
        next_supported = supported;
    }
}

/* ---- Values ---- */

/* A widening zigzag after the key whose cell number `chain` would have the key's sign. */
static void level_chain(int *key_level, int cells, int chain, int sign, int *record)
{
    for (int cell = 1; cell <= cells; cell++)
        key_level[cell] = ((chain - cell) % 2 ? -sign : sign) * ++*record;
}

/* Sets the levels up to the tip and of the centre cells it owns; all others are 0. Every nonzero
 * level is a new record, and a key is set after its chain, so the keys are the path. Spare cells
 * support the next key where that is allowed, which can only shorten its chain. */
static struct tip level_side(struct side *side, int tip_position)
{
    int *level = side->level;
    memset(level, 0, (size_t)n * sizeof *level);
    int sign = 1;
    for (int i = 0; i < tip_position; i++)
        sign = side->is_key[i] ? -sign : sign;

    int record = 0;
    bool supported = false;
    for (int key = 0, next = 1; key < tip_position; key = next++, sign = -sign) {
        while (!side->is_key[next])
            next++;
        int chain = chain_length(side, key, supported);
        level_chain(level + key, chain, chain, sign, &record);
        supported = spills(side, key);
        for (int cell = key + chain + 1; cell < next && side->change[next] >= 0; cell++) {
            level[cell] = -sign * ++record;
            supported = true;
        }
        level[key] = sign * ++record;
    }

    /* If the tip's chain has no cell, the detour must pass the centre by; if one, take only its
     * top. Moving the whole side above or below the centre sees to that. */
    struct tip tip = {tip_position, chain_length(side, tip_position, supported)};
    level[tip.position] = 4 * n;
    if (tip.chain >= 2)
        level_chain(level + tip.position, own_cells(tip), tip.chain, 1, &record);
    else if (own_cells(tip))
        level[1] = 2 * n;
    else
        for (int i = 0; i < tip.position; i++)
            level[i] += tip.chain == 0 ? 3 * n : -3 * n;
    return tip;
}

/* Replaces levels in -4n..4n by their ranks 1..n. */
static void rank_levels(int *levels)
{
    static int below[8 * MAX_N + 2];
    memset(below, 0, (8 * (size_t)n + 2) * sizeof below[0]);
    for (int i = 0; i < n; i++)
        below[levels[i] + 4 * n + 1]++;
    for (int level = 1; level <= 8 * n; level++)
        below[level] += below[level - 1];
    for (int i = 0; i < n; i++)
        levels[i] = ++below[levels[i] + 4 * n];
}

static void assign_values(int left_position, int right_position, int *beats)
{
    struct tip high = level_side(&left, left_position);
    struct tip low = level_side(&right, right_position);
    int first_shared = high.position + own_cells(high) + 1;
    int last_shared = n - 2 - low.position - own_cells(low);
    for (int i = 0; i < n; i++)
        beats[i] = i < first_shared ? left.level[i] : -right.level[n - 1 - i];
    if (high.chain >= 2 || low.chain >= 2) {
        beats[first_shared] = -n;
        beats[last_shared] = n;
    }
    rank_levels(beats);
}

/* ---- The search ---- */

static bool centre_fits(struct ending from_left, struct ending from_right)
{
    struct tip high = ending_tip(&left, from_left);
    struct tip low = ending_tip(&right, from_right);
    return n - 2 - high.position - low.position >= centre_cells(high, low);
}

/* Tries to put the centre between two neighbouring forced keys. Beyond two hidden keys on the
 * right, moving one to the left never takes more space, so those cases need no trying. */
static bool try_centre(struct ending from_left, struct ending from_right, int hidden, int *beats)
{
    if (left.most[from_left.last_forced][from_left.supported] == INVALID ||
        right.most[from_right.last_forced][from_right.supported] == INVALID)
        return false;
    int unplaced =
        hidden - left.fewest[from_left.last_forced] - right.fewest[from_right.last_forced];
    int slack = ending_slack(&left, from_left) + ending_slack(&right, from_right);
    for (from_right.hidden = 0; from_right.hidden <= 2; from_right.hidden++) {
        for (from_left.hidden = 0; centre_fits(from_left, from_right); from_left.hidden++) {
            int surplus = unplaced - from_left.hidden - from_right.hidden;
            if (surplus < 0 || surplus > slack)
                continue;
            mark_keys(&left, from_left, &surplus);
            mark_keys(&right, from_right, &surplus);
            assign_values(ending_tip(&left, from_left).position,
                          ending_tip(&right, from_right).position, beats);
            return true;
        }
    }
    return false;
}

/* An end with change -1 has no chain, so the next key is its neighbour. */
static bool is_forced(int position)
{
    return position == 0 || position == n - 1 || left.change[position] != 0 ||
           (position == 1 && left.change[0] == -1) || (position == n - 2 && right.change[0] == -1);
}

static bool try_length(const int *distances, int length, int *beats)
{
    for (int i = 0; i < n; i++)
        left.change[i] = right.change[n - 1 - i] = distances[i] - length;
    forced_count = 0;
    for (int i = 0; i < n; i++)
        if (is_forced(i))
            left.forced[forced_count++] = i;
    for (int i = 0; i < forced_count; i++)
        right.forced[i] = n - 1 - left.forced[forced_count - 1 - i];
    pack_side(&left);
    pack_side(&right);

    for (int run = 0; run + 1 < forced_count; run++) {
        for (int supports = 0; supports < 4; supports++) {
            struct ending from_left = {run, supports % 2, 0};
            struct ending from_right = {forced_count - 2 - run, supports / 2, 0};
            if (try_centre(from_left, from_right, length + 1 - forced_count, beats))
                return true;
        }
    }
    return false;
}

/* No change is below -2, and some change is 0 or less: that leaves three lengths. */
static bool solve(int count, const int *distances, int *beats)
{
    n = count;
    int shortest = distances[0];
    for (int i = 1; i < n; i++)
        if (distances[i] < shortest)
            shortest = distances[i];
    for (int length = shortest; length <= shortest + 2; length++)
        if (try_length(distances, length, beats))
            return true;
    return false;
}

int main(void)
{
    static int distances[MAX_N];
    static int beats[MAX_N];
    int count = 0;
    if (scanf("%d", &count) != 1 || count < 2 || count > MAX_N)
        return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%d", &distances[i]) != 1 || distances[i] < 0 || distances[i] > count)
            return 1;
    if (!solve(count, distances, beats)) {
        fputs("no permutation has these distances\n", stderr);
        return 1;
    }
    for (int i = 0; i < count; i++)
        printf("%d%c", beats[i], i + 1 < count ? ' ' : '\n');
    return 0;
}
