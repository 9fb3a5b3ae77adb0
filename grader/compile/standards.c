/*
 * Telling from an error that a program was written for another standard of its language.
 *
 * The patterns only choose what is worth trying, so that a plain typo costs no second compilation.
 */
#include "compile/standards.h"

#include "base/text.h"
#include "model/verdict.h"

#include <regex.h>

static bool matches(const char *pattern, const char *text)
{
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0)
        return false;
    bool found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

static void add_new(struct list *ids, const char *const *more, const struct language *but)
{
    EACH (id, more) {
        if (!text_is(*id, but->id))
            list_add_once(ids, *id);
    }
}

/* A compiler's later errors often just follow from its first. */
static char *first_error(const char *message)
{
    const char *first = strstr(message, " error: ");
    const char *second = first ? strstr(first + 1, " error: ") : NULL;
    return second ? xstrndup(message, (size_t)(second - message)) : xstrdup(message);
}

void standards_suggested(const struct language *language, const char *error, struct list *ids)
{
    SCOPED(drop_text) char *first = first_error(error ? error : "");
    for (const char *const *pair = language->build.other_standards; pair && *pair; pair += 2) {
        SCOPED(list_free) struct list named = {0};
        if (matches(pair[0], first))
            list_split(&named, pair[1], " ");
        add_new(ids, named.items, language);
    }
}

const char *standards_next(const struct language *language, const char *error, struct list *tried)
{
    SCOPED(list_free) struct list ids = {0};
    standards_suggested(language, error, &ids);
    EACH (id, ids.items) {
        if (!list_has(tried->items, *id)) {
            list_add(tried, *id);
            return tried->items[tried->count - 1];
        }
    }
    return NULL;
}

/* An alias such as cpp20, or a row such as cpp17, states a standard; the plain id does not. */
static bool states_standard(const struct source *source, const struct language *language)
{
    return source->language &&
           (!text_is(source->language, language->id) || language->build.more_flags);
}

void standards_permitted(const struct source *source, const struct language *language,
                         const char *error, bool suggested_only, struct list *ids)
{
    if (source->fallback.promised & VERDICT_BIT(VERDICT_CE))
        return;
    if (!(source->is_tool || source->fallback.older_standards) ||
        !language->build.older_standards || states_standard(source, language))
        return;
    /* Newest first, and not likeliest first: the less is changed, the more stays as it was. */
    SCOPED(list_free) struct list suggested = {0};
    standards_suggested(language, error, &suggested);
    EACH (id, language->build.older_standards) {
        if (!suggested_only || list_has(suggested.items, *id))
            list_add(ids, *id);
    }
    add_new(ids, suggested.items, language);
}
