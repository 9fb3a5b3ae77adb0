/* What to tell the author of a program about a file that was not gathered. */
#include "source/gather.h"

#include "base/folder.h"
#include "base/near_miss.h"
#include "base/text.h"

static char *explain(const struct bundle_miss *miss)
{
    return xformat("%s was not used, because %s", miss->name, miss->refusal);
}

static char *advise_on(const struct bundle *bundle, const struct bundle_miss *miss)
{
    SCOPED(list_free) struct list beside = {0};
    SCOPED(list_free) struct list choices = {0};
    if (bundle->home)
        folder_list(bundle->home, &beside, IGNORE_ERROR);
    EACH (name, beside.items) {
        if (language_of_header(*name))
            list_add(&choices, *name);
    }
    if (list_has(choices.items, miss->name))
        return xformat("to use the %s beside it, write its name in quotes", miss->name);
    EACH (line, bundle->language->syntax.standard_modules)
        list_split(&choices, *line, " ");
    if (list_has(choices.items, miss->name))
        return xformat("%s is C++; name the file .cpp, or pass --language cpp", miss->name);
    const char *meant = near_miss(miss->name, choices.items);
    return meant ? xformat("for %s, did you mean %s?", miss->name, meant)
                 : xformat("if %s is in a library of yours, pass its folder with -I", miss->name);
}

char *gather_advise(const struct bundle *bundle, const char *complaint)
{
    if (bundle->language->tools.uses_cargo &&
        (strstr(complaint, "no matching package") || strstr(complaint, "offline")))
        return xstrdup("nothing is downloaded here; run `cargo fetch` in the project first");
    if (!bundle->language->syntax.follows_includes)
        return gather_explain_refusal(bundle);
    for (size_t i = 0; i < bundle->miss_count; i++) {
        const struct bundle_miss *miss = &bundle->misses[i];
        SCOPED(drop_text) char *by_gcc = xformat(" %s: No such file", miss->name);
        SCOPED(drop_text) char *by_clang = xformat("'%s' file not found", miss->name);
        if (strstr(complaint, by_gcc) || strstr(complaint, by_clang))
            return miss->refusal ? explain(miss) : advise_on(bundle, miss);
    }
    return NULL;
}

char *gather_explain_refusal(const struct bundle *bundle)
{
    return bundle->miss_count && !bundle->language->syntax.follows_includes
               ? explain(bundle->misses)
               : NULL;
}
