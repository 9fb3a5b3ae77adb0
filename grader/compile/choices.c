/* Definitions, in each language's own spelling. */
#include "compile/choices.h"

#include "base/text.h"

static void add_definitions(const struct build_choices *choices, const struct language *language,
                            struct list *words)
{
    SCOPED(list_free) struct list names = {0};
    if (choices->debug)
        list_add(&names, "LOCAL");
    list_extend(&names, choices->defines.items);
    EACH (name, names.items) /* Boolean.getBoolean() wants the value that ONLINE_JUDGE has */
        list_take(words,
                  xformat("%s%s%s", language->build.define_flag, *name,
                          language->build.defines_at_run && !strchr(*name, '=') ? "=true" : ""));
}

void choices_apply(const struct build_choices *choices, const struct language *language,
                   struct list *words, size_t place)
{
    if (!choices || !language->build.define_flag)
        return;
    SCOPED(drop_text) char *judged = xformat("%sONLINE_JUDGE", language->build.define_flag);
    struct list changed = {0};
    for (size_t i = 0; i < words->count; i++) {
        if (i == place)
            add_definitions(choices, language, &changed);
        if (!choices->debug || !text_starts(words->items[i], judged))
            list_add(&changed, words->items[i]);
    }
    if (place >= words->count)
        add_definitions(choices, language, &changed);
    list_free(words);
    *words = changed;
}
