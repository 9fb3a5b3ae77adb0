/* Empty entries in the cache that stand for passed checks. */
#include "jury/marks.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/places.h"

#define SECTION "generated"

bool mark_is_set(struct digest key)
{
    SCOPED(drop_text) char *copy = NULL;
    return cache_borrow(SECTION, key.hex, &copy);
}

void mark_set(struct digest key)
{
    SCOPED(drop_text) char *path = NULL;
    struct error ignored; /* the check is then made again */
    if (place_scratch_name(&path, &ignored) && file_write(path, "", 0, &ignored))
        cache_keep(SECTION, key.hex, path);
}
