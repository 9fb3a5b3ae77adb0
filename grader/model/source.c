/* What can be told of a program from its place alone. */
#include "model/source.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

bool root_allows(const char *allowed_root, const char *real_path)
{
    if (!path_within(real_path, allowed_root))
        return false;
    const char *hidden = strstr(real_path + strlen(allowed_root), "/.");
    return !hidden || !strchr(hidden + 1, '/');
}

bool root_allows_reading(const char *allowed_root, const char *real_path)
{
    if (!path_within(real_path, allowed_root))
        return false;
    SCOPED(drop_text) char *mark = path_join(allowed_root, ".git");
    SCOPED(drop_text) char *inner = xformat("%s/", real_path + strlen(allowed_root));
    return !strcasestr(inner, "/.git/") &&
           (root_allows(allowed_root, real_path) || access(mark, F_OK) == 0);
}

bool source_is_ctd(const struct source *source)
{
    return strcasecmp(path_extension(source->path), ".ctd") == 0;
}
