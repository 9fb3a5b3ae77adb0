/* The ways in which people name a test's input and answer files. */
#include "package/spelling.h"

#include "base/list.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <strings.h>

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
    {"outputs", ROLE_ANSWER, false}, {"sol", ROLE_ANSWER, true},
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

enum test_role spelling_of_folder(const char *name)
{
    const struct marker *marker = find_marker(name, strlen(name), false);
    return marker ? marker->role : ROLE_NONE;
}

static char *prefix_of(struct arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

static bool all_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* input3.txt, 3_in.txt and task.in.3: the key is the name with a slash for the marking word. */
static struct spelling by_inner_word(struct arena *arena, const char *name)
{
    for (const char *at = name; *at;) {
        size_t length = 0;
        while (isalpha((unsigned char)at[length]))
            length++;
        const struct marker *marker = length ? find_marker(at, length, false) : NULL;
        if (marker)
            return (struct spelling){
                .role = marker->role,
                .key = arena_format(arena, "%.*s/%s", (int)(at - name), name, at + length),
                .name = name,
                .rank = (int)(marker - markers),
                .doubtful = !strpbrk(name, "0123456789")};
        at += length ? length : 1;
    }
    return (struct spelling){0};
}

struct spelling spelling_of_file(struct arena *arena, const char *name, enum test_role folder_role)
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
        return (struct spelling){marker->role, stem, stem, (int)(marker - markers), from_a_build};
    }
    if (*ending && ending[1] && strchr("iIoO", ending[1]) && all_digits(ending + 2)) {
        const char *key = arena_format(arena, "%s.%s", stem, ending + 2);
        return (struct spelling){tolower(ending[1]) == 'i' ? ROLE_INPUT : ROLE_ANSWER, key, key, 0,
                                 false};
    }
    if (strcasecmp(ending, ".dat") == 0)
        return (struct spelling){folder_role ? folder_role : ROLE_INPUT, stem, stem, 0, true};
    if (*ending && !is_text && !is_digit(ending[1]))
        return (struct spelling){0};
    struct spelling spelling = by_inner_word(arena, name);
    if (spelling.role)
        return spelling;
    /* A bare name is an input if it has an answer, as 01 has 01.a. */
    bool surely_data = all_digits(name) || (folder_role && strpbrk(name, "0123456789"));
    return (struct spelling){folder_role ? folder_role : ROLE_INPUT, name, name, 0, !surely_data};
}

bool spelling_is_sample(const char *name)
{
    static const char *const words[] = {"sample", "samples", "example", "examples", NULL};
    EACH (word, words) {
        if (strcasecmp(name, *word) == 0)
            return true;
    }
    return false;
}
