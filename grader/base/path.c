/* File names as text. */
#include "base/path.h"

#include "base/clock.h"
#include "base/list.h"
#include "base/text.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/random.h>
#include <sys/stat.h>

char *path_join(const char *folder, const char *name)
{
    bool joined = !*folder || !*name || text_ends(folder, "/");
    return xformat("%s%s%s", folder, joined ? "" : "/", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(const char *path)
{
    const char *name = path_name(path);
    return xstrndup(name, (size_t)(path_extension(path) - name));
}

char *path_parent(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return xstrdup(".");
    return xstrndup(path, slash == path ? 1 : (size_t)(slash - path));
}

bool path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return text_starts(path, folder) &&
           (!path[length] || path[length] == '/' || text_ends(folder, "/"));
}

bool path_matches(const char *const *patterns, const char *path)
{
    EACH (pattern, patterns) {
        if (fnmatch(*pattern, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
            return true;
    }
    return false;
}

char *path_real(const char *path)
{
    return realpath(path, NULL);
}

static char *resolve(const char *path, int *links_left)
{
    SCOPED(drop_text) char *real = path_real(path);
    SCOPED(drop_text) char *parent = path_parent(path);
    if (real || text_is(parent, path))
        return real ? take_text(&real) : xstrdup(path);
    SCOPED(drop_text) char *folder = resolve(parent, links_left);
    const char *name = path_name(path);
    if (text_is(name, ".."))
        return path_parent(folder);
    SCOPED(drop_text) char *joined = path_join(folder, text_is(name, ".") ? "" : name);
    char target[PATH_MAX] = "";
    if (readlink(joined, target, sizeof target - 1) <= 0 || --*links_left < 0)
        return take_text(&joined);
    SCOPED(drop_text) char *next = path_join(*target == '/' ? "" : folder, target);
    return resolve(next, links_left);
}

char *path_resolve(const char *path)
{
    int links_left = 40;
    return resolve(path, &links_left);
}

char *path_draft(const char *folder)
{
    uint64_t unique = 0;
    if (getrandom(&unique, sizeof unique, 0) < 0)
        unique = (uint64_t)clock_now_us();
    return xformat("%s/.grader-%016" PRIx64, folder, unique);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_junk(const char *name)
{
    if (*name == '.' || text_ends(name, "~") || (*name == '#' && text_ends(name, "#")))
        return true;
    static const char *const names[] = {"__MACOSX",    "__pycache__", "Thumbs.db",
                                        "desktop.ini", "Icon\r",      NULL};
    static const char *const endings[] = {".swp", ".bak", ".orig", NULL};
    return list_has_in_any_case(names, name) || list_has(endings, path_extension(name)) ||
           text_ends(name, ":Zone.Identifier");
}

bool path_is_portable(const char *name)
{
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-");
    return *name != '-' &&
           (!name[length] || (text_ends(name, ".c++") && text_is(name + length, "++")));
}
