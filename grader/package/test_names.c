/* The ways in which people name a test's input and answer files. */
#include "package/test_names.h"

#include "base/list.h"
#include "base/path.h"
#include "base/text.h"
#include "source/language.h"

#include <ctype.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The words that mark a file or folder; for answers, in order of preference. */
static const struct marker {
    const char *word;
    enum test_role role;
    bool ending_only; /* elsewhere in a name, the word means something else */
} markers[] = {
    {"in", ROLE_INPUT, false},       {"input", ROLE_INPUT, false}, {"inputs", ROLE_INPUT, false},
    {"inp", ROLE_INPUT, false},      {"ans", ROLE_ANSWER, false},  {"answer", ROLE_ANSWER, false},
    {"answers", ROLE_ANSWER, false}, {"a", ROLE_ANSWER, true},     {"expected", ROLE_ANSWER, false},
    {"ok", ROLE_ANSWER, true},       {"out", ROLE_ANSWER, false},  {"output", ROLE_ANSWER, false},
    {"outputs", ROLE_ANSWER, false}, {"sol", ROLE_ANSWER, true},   {"expect", ROLE_ANSWER, false},
    {"exp", ROLE_ANSWER, true},      {"res", ROLE_ANSWER, true},
};

static const struct marker *find_marker(const char *word, size_t length, bool is_ending)
{
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        if (strncasecmp(word, markers[i].word, length) == 0 && !markers[i].word[length] &&
            (is_ending || !markers[i].ending_only))
            return &markers[i];
    }
    return NULL;
}

/* In expected_output3.txt, two words mark the file together. */
static const char *past_second_word(const struct marker *first, const char *rest)
{
    if (!text_starts(first->word, "expect") || !*rest || !strchr("_-. ", *rest))
        return rest;
    size_t length = strspn(rest + 1, LETTERS);
    const struct marker *second = find_marker(rest + 1, length, false);
    return second && second->role == ROLE_ANSWER ? rest + 1 + length : rest;
}

enum test_role test_name_of_folder(const char *name)
{
    size_t length = strspn(name, LETTERS);
    const struct marker *marker = find_marker(name, length, false);
    return marker && !*past_second_word(marker, name + length) ? marker->role : ROLE_NONE;
}

static char *prefix_of(struct arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

static bool all_digits(const char *text)
{
    return *text && !text[strspn(text, DIGITS)];
}

/* The I of sum.I1 and I.1, and the in of sum.in1; and likewise for answers. */
static const struct marker *find_short_marker(const char *word, size_t length)
{
    if (length != 1 || !strchr("iIoO", *word))
        return find_marker(word, length, false);
    const char *whole = tolower((unsigned char)*word) == 'i' ? "in" : "out";
    return find_marker(whole, strlen(whole), false);
}

/* input3.txt, 3_in.txt and task.in.3: the key is the name with a slash for the marking word. */
static struct test_name by_inner_word(struct arena *arena, const char *name)
{
    for (const char *at = name; *at;) {
        size_t length = strspn(at, LETTERS);
        const struct marker *marker = length ? find_marker(at, length, false) : NULL;
        if (marker)
            return (struct test_name){.role = marker->role,
                                      .key = arena_format(arena, "%.*s/%s", (int)(at - name), name,
                                                          past_second_word(marker, at + length)),
                                      .name = name,
                                      .rank = (int)(marker - markers),
                                      .doubtful = !strpbrk(name, DIGITS)};
        at += length ? length : 1;
    }
    return (struct test_name){0};
}

struct test_name test_name_of_file(struct arena *arena, const char *name,
                                   enum test_role folder_role)
{
    const char *ending = path_extension(name);
    bool is_text = strcasecmp(ending, ".txt") == 0;
    if (is_text) {
        name = prefix_of(arena, name, (size_t)(ending - name));
        ending = path_extension(name);
    }
    const char *stem = prefix_of(arena, name, (size_t)(ending - name));
    const struct marker *marker =
        *ending ? find_marker(ending + 1, strlen(ending + 1), true) : NULL;
    if (marker) {
        bool from_a_build = text_is(name, "a.out") || text_is(name, "Makefile.in");
        return (struct test_name){marker->role, stem, stem, (int)(marker - markers), from_a_build};
    }
    size_t letters = *ending ? strspn(ending + 1, LETTERS) : 0;
    marker = letters ? find_short_marker(ending + 1, letters) : NULL;
    if (marker && is_digit(ending[1 + letters])) {
        const char *key = arena_format(arena, "%s.%s", stem, ending + 1 + letters);
        return (struct test_name){marker->role, key, key, (int)(marker - markers), false};
    }
    marker = strlen(stem) == 1 && *ending ? find_short_marker(stem, 1) : NULL;
    if (marker && is_digit(ending[1]))
        return (struct test_name){marker->role, ending + 1, ending + 1, (int)(marker - markers),
                                  false};
    if (strcasecmp(ending, ".dat") == 0)
        return (struct test_name){folder_role ? folder_role : ROLE_INPUT, stem, stem, 0, true};
    if (*ending && !is_text && !is_digit(ending[1]))
        return (struct test_name){0};
    struct test_name test_name = by_inner_word(arena, name);
    if (test_name.role)
        return test_name;
    /* A bare name is an input if it has an answer, as 01 has 01.a. */
    bool surely_data = all_digits(name) || (folder_role && strpbrk(name, DIGITS));
    return (struct test_name){folder_role ? folder_role : ROLE_INPUT, name, name, 0, !surely_data};
}

static bool named_among(const char *const *names, const char *name, size_t length)
{
    EACH (known, names) {
        if (strncasecmp(name, *known, length) == 0 && !(*known)[length])
            return true;
    }
    return false;
}

bool test_name_looks_like_test(const char *name)
{
    /* Of programs, documents and pictures, and of notes on a test. */
    static const char *const other_endings[] = {
        ".pyc", ".class", ".jar",  ".pl",   ".sh",   ".bat",         ".o",
        ".exe", ".md",    ".tex",  ".pdf",  ".doc",  ".docx",        ".html",
        ".png", ".jpg",   ".jpeg", ".gif",  ".svg",  ".json",        ".yaml",
        ".yml", ".xml",   ".log",  ".desc", ".hint", ".interaction", NULL};
    const char *ending = path_extension(name);
    if (language_is_code(name) || named_among(other_endings, ending, strlen(ending)) ||
        list_has(LIST("a.out", "Makefile.in"), name))
        return false;
    return strpbrk(name, DIGITS) || (*ending && find_marker(ending + 1, strlen(ending + 1), false));
}

bool test_name_is_sample(const char *name)
{
    return named_among(LIST("sample", "samples", "example", "examples"), name, strlen(name));
}

enum folder_use test_name_folder_use(const char *name)
{
    static const char *const all_tests[] = {"tests",     "testdata",   "data",      "test",
                                            "testcases", "test_cases", "test_data", NULL};
    static const char *const programs[] = {"solutions", "submissions", "statement",  "statements",
                                           "checker",   "validator",   "interactor", "generator",
                                           "build",     NULL};
    static const char *const hand_outs[] = {"attachments", "handout",   "handouts",
                                            "hand-out",    "hand-outs", NULL};
    /* These may be followed by a number or more words. */
    static const char *const problems[] = {"problems", "tasks", "problemset", "day",
                                           "round",    "week",  "contest",    NULL};
    size_t length = strlen(name), word = strspn(name, LETTERS);
    if (named_among(all_tests, name, length))
        return FOLDER_OF_ALL_TESTS;
    if (named_among(programs, name, length))
        return FOLDER_OF_PROGRAMS;
    if (named_among(hand_outs, name, length))
        return FOLDER_OF_HAND_OUTS;
    if (test_name_of_folder(name) == ROLE_INPUT || test_name_is_sample(name) ||
        strcasecmp(name, "secret") == 0 || strncasecmp(name, "subtask", 7) == 0 ||
        (named_among(LIST("group"), name, word) && strpbrk(name, DIGITS)))
        return FOLDER_OF_SOME_TESTS;
    return named_among(problems, name, word) ? FOLDER_OF_PROBLEMS : FOLDER_OF_ANYTHING;
}
