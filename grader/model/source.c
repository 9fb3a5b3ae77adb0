/* How far a package's links and includes may lead. */
#include "model/source.h"

#include "base/path.h"

#include <string.h>

bool reach_allows(const char *reach, const char *real_path)
{
    if (!path_within(real_path, reach))
        return false;
    const char *hidden = strstr(real_path + strlen(reach), "/.");
    return !hidden || !strchr(hidden + 1, '/');
}
