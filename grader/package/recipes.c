/* What the readers of all recipes share. */
#include "package/recipes.h"

#include "base/path.h"
#include "base/text.h"

enum { LONGEST_PART = 200, DEEPEST_NAME = 16 };

const struct source *recipes_generator(const struct reader *reader, const char *name)
{
    const struct jury *jury = &reader->problem->jury;
    for (size_t i = 0; i < jury->generator_count; i++) {
        if (text_is(jury->generators[i].name, name))
            return &jury->generators[i];
    }
    return NULL;
}

void recipes_add_generator(struct reader *reader, const char *name, struct source source)
{
    struct jury *jury = &reader->problem->jury;
    source.name = arena_text(reader->arena, name);
    if (!recipes_generator(reader, name))
        *ARENA_PUSH(reader->arena, jury->generators, jury->generator_count) = source;
}

bool recipes_check_name(struct reader *reader, const char *name)
{
    SCOPED(list_free) struct list parts = list_of_pieces(name, "/");
    SCOPED(drop_text) char *plain = list_join(parts.items, "/");
    SCOPED(drop_text) char *shown = text_printable(name, strlen(name));
    bool fit =
        parts.count && text_is(plain, name) && text_is(shown, name) && !strpbrk(name, "\\\t\n");
    EACH (part, parts.items)
        fit = fit && !path_is_junk(*part);
    if (!fit)
        return fail(reader->err, 0,
                    "\"%s\" cannot name a test; give a path within the tests folder, such as "
                    "secret/big-1, in which no part starts with a dot",
                    shown);
    EACH (part, parts.items)
        fit = fit && strlen(*part) <= LONGEST_PART;
    return (fit && parts.count <= DEEPEST_NAME) ||
           fail(reader->err, 0, "a test's name may have %d parts of %d bytes each; shorten it",
                DEEPEST_NAME, LONGEST_PART);
}
