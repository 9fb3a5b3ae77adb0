/*
 * Choosing the layers of isolation. Hosts refuse namespaces at different steps, so the only test
 * is the whole set-up. Once a sandbox has opened, the choice is fixed: a later failure is an
 * error, never a reason to carry on with less.
 */
#include "sandbox/isolation.h"

#include "base/folder.h"
#include "base/path.h"
#include "sandbox/handle.h"
#include "sandbox/identity.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct isolation chosen;
static bool settled, weak_allowed;

static const struct sandbox_config bare = {.policy = SANDBOX_SOLUTION};

void isolation_allow_weak(void)
{
    weak_allowed = true;
}

static bool settle(const struct sandbox_config *config, struct sandbox **sandbox, struct error *err)
{
    chosen.namespaces = true;
    if (handle_open(config, &chosen, sandbox, err))
        return settled = true;

    /* The fault may lie with this one view, and not with the host. */
    SCOPED(sandbox_close) struct sandbox *probe = NULL;
    if (handle_open(&bare, &chosen, &probe, &chosen.no_namespaces)) {
        settled = true;
        return false;
    }
    chosen.namespaces = false;
    if (!handle_open(config, &chosen, sandbox, err))
        return false;
    if (chosen.landlock_abi || weak_allowed)
        return settled = true;
    sandbox_close(sandbox);
    return fail(err, 0,
                "this host has neither namespaces (%s) nor Landlock, so a submission could read "
                "and change your files. See `grader doctor`, or pass --allow-weak-sandbox for "
                "code that you trust",
                chosen.no_namespaces.text);
}

bool sandbox_open(const struct sandbox_config *config, struct sandbox **sandbox, struct error *err)
{
    pthread_mutex_lock(&mutex);
    bool first = !settled;
    bool opened = first && settle(config, sandbox, err);
    struct isolation wanted = chosen;
    pthread_mutex_unlock(&mutex);
    if (first)
        return opened || fail_in(err, "sandbox");

    struct isolation got = wanted;
    if (!handle_open(config, &got, sandbox, err))
        return fail_in(err, "sandbox");
    if (got.landlock_abi == wanted.landlock_abi && got.names_calls == wanted.names_calls)
        return true;
    sandbox_close(sandbox);
    return fail(err, 0, "sandbox: Landlock or seccomp no longer works as it did at the start");
}

bool isolation_find(struct isolation *isolation, struct error *err)
{
    SCOPED(sandbox_close) struct sandbox *probe = NULL;
    pthread_mutex_lock(&mutex);
    bool found = settled || settle(&bare, &probe, err);
    *isolation = chosen;
    pthread_mutex_unlock(&mutex);
    return found;
}

const char *const *isolation_layers(const struct isolation *isolation)
{
    static const char *const layers[2][2][4] = {
        {{"seccomp"}, {"seccomp", "namespaces"}},
        {{"seccomp", "landlock"}, {"seccomp", "landlock", "namespaces"}},
    };
    return layers[isolation->landlock_abi > 0][isolation->namespaces];
}

bool isolation_can_reach(const char *path)
{
    SCOPED(drop_text) char *folder = path_parent(path);
    struct isolation isolation;
    struct error ignored; /* the next sandbox to open reports it */
    return !identity_must_drop_root() || folder_is_public(folder) ||
           !isolation_find(&isolation, &ignored) || isolation.namespaces;
}
