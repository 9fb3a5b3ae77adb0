/* The built-in rules for changes, and the choice of the fewest tests. */
#include "base/buffer.h"
#include "base/text.h"
#include "harden/cover.h"
#include "harden/mutation.h"
#include "harden/rng.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

/* Every changed source, each after a line end. */
static const char *changes_to(const char *id, const char *source)
{
    struct error err;
    const struct language *language = NULL;
    struct mutations mutations = {0};
    SCOPED(buffer_free) struct buffer all = {0};
    ASSERT_OK(language_find(id, &language, &err));
    ASSERT_OK(mutations_find(language, source, test_arena(), &mutations, &err));
    for (size_t i = 0; i < mutations.count; i++) {
        SCOPED(drop_text) char *changed = mutation_apply(&mutations.items[i], source);
        buffer_format(&all, "\n%s", changed);
    }
    return text("%s\n", buffer_text(&all));
}

static const struct {
    const char *language, *source, *changed;
} slips[] = {
    {"c", "x = a < b;", "x = a <= b;"},
    {"c", "x = a + 1;", "x = a - 1;"},
    {"c", "x = a + 1;", "x = a + 2;"},
    {"c", "f(); g(x[1]);", "f(); ;"},
    {"c", "if (n == 1) f();", "if (0) f();"},
    {"c", "if (a && f(b, c)) f();", "if (a ) f();"},
    {"c", "if (1LL * a > b) f();", "if (1 * a > b) f();"},
    {"c", "long long s;", "int s;"},
    {"c", "s = (s + x) % MOD;", "s = (s + x) ;"},
    {"c", "int a[100005];", "int a[100005 / 2];"},
    {"c", "#define N 1000\nint a[N];", "#define N (1000 / 2)\nint a[N];"},
    {"c", "long long a, b; scanf(\"%lld %*d %lld\", &a, &b); printf(\"%5lld%%%lld\", a, a * b);",
     "int a, b; scanf(\"%d %*d %d\", &a, &b); printf(\"%5d%%%lld\", a, (long long)(a * b));"},
    {"c", "void f(long n) { printf(\"%ld\", n); } void g() { long n; scanf(\"%ld\", &n); }",
     "void f(int n) { printf(\"%d\", n); } void g() { long n; scanf(\"%ld\", &n); }"},
    {"c", "typedef long long ll; struct p { ll x; } q[]; scanf(\"%d%lld\", &i, &q[i].x);",
     "typedef int ll; struct p { ll x; } q[]; scanf(\"%d%d\", &i, &q[i].x);"},
    {"c", "#define ll long long\nll a[9]; scanf(\"%lld\", a + i);",
     "#define ll int\nll a[9]; scanf(\"%d\", a + i);"},
    {"c", "double x; scanf(\"%lf\", &x); printf(\"%lf\", x);",
     "float x; scanf(\"%f\", &x); printf(\"%lf\", x);"},
    {"c", "int a[9]; fscanf(in, \"%d\", &a[0]);", "short a[9]; fscanf(in, \"%hd\", &a[0]);"},
    {"c", "int64_t n; printf(\"%\" PRId64, n);", "int32_t n; printf(\"%\" PRId32, n);"},
    {"c", "printf(\"%lld\", 1LL * a);", "printf(\"%lld\", (long long)(1 * a));"},
    {"cpp", "vector<pair<long, long>> v; scanf(\"%ld%ld\", &v[0].first, &v[0].second);",
     "vector<pair<long, int>> v; scanf(\"%ld%d\", &v[0].first, &v[0].second);"},
    {"cpp", "vector<long long> v;", "vector<int> v;"},
    {"cpp17", "lower_bound(a, b, c);", "upper_bound(a, b, c);"},
    {"java", "if (n == 1) f();", "if (false) f();"},
    {"java", "long s = 0;", "int s = 0;"},
    {"python3", "if n == 1: f()", "if False: f()"},
    {"python3", "for i in range(n): s += i", "for i in range(n - 1): s += i"},
    {"python3", "for i in range(n): s += i", "for i in range(n): pass"},
    {"pypy3", "s = s * x % M", "s = s * x "},
};

static const char *const untouched[][2] = {
    {"c", "/* a < b */ // a + 1\n#include <a.h>\n#define UNUSED 1 + 2\nchar *s"},
    {"c", "\"a < b \\\" + 1\" '+'"},
    {"cpp", "map<int, vector<int>> m;"},
    {"python3", "\"\"\"a < b\n+ 1\"\"\"\n# a + 1\nimport a"},
};

START_TEST(two_rules_do_not_make_the_same_size_twice)
{
    struct error err;
    ASSERT_OK(languages_load(NULL, &err));
    const char *changes = changes_to("c", "int a[26][N];\nint b[N];");
    ASSERT_HAS(changes, "a[25]");
    ASSERT_HAS(changes, "b[N - 1]");
    ASSERT_LACKS(changes, "26 - 1");
    ASSERT_LACKS(strstr(changes, "a[25]") + 1, "a[25]");
}

START_TEST(the_rules_make_the_usual_slips_in_code_alone)
{
    struct error err;
    ASSERT_OK(languages_load(NULL, &err));
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        ASSERT_HAS(changes_to(slips[i].language, slips[i].source),
                   text("\n%s\n", slips[i].changed));
    for (size_t i = 0; i < COUNT_OF(untouched); i++)
        ck_assert_str_eq(changes_to(untouched[i][0], untouched[i][1]), "\n");
}

START_TEST(any_text_can_be_changed)
{
    static const char *const pieces[] = {
        "(", ")",  "[",       "]",   "{", "}", "<", ">", "\"", "'", "\\", "\n", "#",      "/*",
        "a", " 1", "define ", "if ", ";", ":", "=", "%", ".",  "R", "*",  " ",  "\"\"\"", "&&"};
    struct error err;
    ASSERT_OK(languages_load(NULL, &err));
    struct rng rng = rng_seeded(1, 0);
    size_t changed = 0;
    for (int round = 0; round < 300; round++) {
        SCOPED(buffer_free) struct buffer source = {0};
        for (size_t left = rng_below(&rng, 30); left; left--)
            buffer_add_text(&source, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        SCOPED(drop_text) char *exact = xstrdup(buffer_text(&source));
        changed += strlen(changes_to(round % 2 ? "cpp" : "python3", exact)) > 1;
    }
    ck_assert_uint_gt(changed, 30);
}

enum { ELEMENTS = 10, SETS = 8 };

static bool covers(bool holds[ELEMENTS][SETS], unsigned sets)
{
    for (size_t element = 0; element < ELEMENTS; element++) {
        bool held = false;
        for (size_t set = 0; set < SETS; set++)
            held |= holds[element][set] && sets >> set & 1;
        if (!held)
            return false;
    }
    return true;
}

START_TEST(the_chosen_tests_are_the_fewest)
{
    struct rng rng = rng_seeded(2, 0);
    for (int round = 0; round < 200; round++) {
        bool holds[ELEMENTS][SETS] = {0};
        for (size_t i = 0; i < 3 * (size_t)ELEMENTS; i++)
            holds[i % ELEMENTS][rng_below(&rng, SETS)] = true;
        int fewest = SETS;
        for (unsigned sets = 0; sets < 1U << SETS; sets++)
            fewest = covers(holds, sets) ? LESSER(fewest, __builtin_popcount(sets)) : fewest;
        bool chosen[SETS];
        cover_choose((struct cover){ELEMENTS, SETS, (const bool *)holds}, chosen);
        unsigned sets = 0;
        for (size_t set = 0; set < SETS; set++)
            sets |= (unsigned)chosen[set] << set;
        ck_assert(covers(holds, sets));
        ck_assert_int_eq(__builtin_popcount(sets), fewest);
    }
}

SUITE(mutation)
{
    ADD(two_rules_do_not_make_the_same_size_twice);
    ADD(the_rules_make_the_usual_slips_in_code_alone);
    ADD(any_text_can_be_changed);
    ADD(the_chosen_tests_are_the_fewest);
}
