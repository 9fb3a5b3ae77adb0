/* How far a package's links and includes may lead. */
#include "model/source.h"

#include "base/path.h"

#include <string.h>

bool root_allows(const char *allowed_root, const char *real_path)
{
    if (!path_within(real_path, allowed_root))
        return false;
    const char *hidden = strstr(real_path + strlen(allowed_root), "/.");
    return !hidden || !strchr(hidden + 1, '/');
}
