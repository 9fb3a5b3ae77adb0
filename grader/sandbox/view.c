/* What of the host's file system a sandboxed program sees. */
#include "sandbox/view.h"

#include "base/path.h"

/* Not all of /usr: problems are installed under share/, and containers keep projects in src/. */
static const char *const system_paths[] = {
    "/usr/bin",       "/usr/lib",         "/usr/lib64",         "/usr/libexec", "/usr/include",
    "/usr/local/bin", "/usr/local/lib",   "/usr/local/include", "/bin",         "/lib",
    "/lib64",         "/etc/ld.so.cache", "/etc/alternatives",  NULL,
};

/* No /dev/zero: a shared mapping of it is memory that no process is charged for. */
const char *const view_devices[] = {"/dev/null", "/dev/urandom", "/dev/random", NULL};

static void add_missing(const char *const *wanted, struct list *paths)
{
    EACH (path, wanted) {
        bool covered = false;
        EACH (listed, paths->items)
            covered = covered || path_within(*path, *listed);
        if (!covered && access(*path, F_OK) == 0)
            list_add(paths, *path);
    }
}

void view_list(const char *const *extra, struct list *paths)
{
    add_missing(system_paths, paths);
    add_missing(extra, paths);
}

const char *view_exposes(const char *const *extra, const char *const *real_paths, char **shown)
{
    SCOPED(list_free) struct list paths = {0};
    view_list(extra, &paths);
    EACH (path, paths.items) {
        SCOPED(drop_text) char *real = path_real(*path);
        EACH (secret, real_paths) {
            if (real && path_within(*secret, real)) {
                *shown = xstrdup(*path);
                return *secret;
            }
        }
    }
    return NULL;
}
