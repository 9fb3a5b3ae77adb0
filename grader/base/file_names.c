/* Naming files for people. */
#include "base/file_names.h"

#include "base/text.h"

#include <search.h>
#include <strings.h>

/* In bytes; file names end at 255. */
enum { LONGEST_NAME = 200 };

static int ignoring_case(const void *a, const void *b)
{
    return strcasecmp(a, b);
}

static char *make_safe(const char *person)
{
    SCOPED(drop_text) char *printable = text_printable(person, strlen(person));
    char *name = text_excerpt(printable, strlen(printable), LONGEST_NAME);
    for (char *at = name; *at; at++) {
        if (strchr("/\\:*?\"<>|\n\t", *at) || (at == name && (*at == '.' || *at == '-')))
            *at = '_';
    }
    return name;
}

/* The tree owns what it holds. NULL if the name is taken. */
static const char *claim(const char *name, void **taken)
{
    SCOPED(drop_text) char *copy = xstrdup(*name ? name : "_");
    char **found = tsearch(copy, taken, ignoring_case);
    if (!found)
        out_of_memory();
    return *found == copy ? take_text(&copy) : NULL;
}

void file_names_make(const struct list *people, struct list *names)
{
    void *taken = NULL;
    SCOPED(drop_memory) const char **given = xcalloc(people->count + 1, sizeof *given);
    /* A made-up name must not be what a later person is really called. */
    for (size_t i = 0; i < people->count; i++) {
        SCOPED(drop_text) char *safe = make_safe(people->items[i]);
        if (text_is(safe, people->items[i]))
            given[i] = claim(safe, &taken);
    }
    for (size_t i = 0; i < people->count; i++) {
        SCOPED(drop_text) char *safe = make_safe(people->items[i]);
        for (int copy = 1; !given[i]; copy++) {
            SCOPED(drop_text) char *numbered = xformat("%s-%d", safe, copy);
            given[i] = claim(copy > 1 ? numbered : safe, &taken);
        }
        list_add(names, given[i]);
    }
    tdestroy(taken, free);
}
