/* Landlock rulesets. The kernel's constants are repeated here, since headers lag behind it. */
#include "sandbox/landlock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

enum {
    RIGHT_EXECUTE = 1 << 0,
    RIGHT_WRITE_FILE = 1 << 1,
    RIGHT_READ_FILE = 1 << 2,
    RIGHT_READ_DIR = 1 << 3,
    RIGHT_REMOVE_DIR = 1 << 4,
    RIGHT_REMOVE_FILE = 1 << 5,
    RIGHT_MAKE_DIR = 1 << 7,
    RIGHT_MAKE_FILE = 1 << 8,
    RIGHT_MAKE_LINK = 1 << 12,
    RIGHT_REFER = 1 << 13,
    RIGHT_TRUNCATE = 1 << 14,
    RIGHT_IOCTL_DEVICE = 1 << 15,

    RIGHTS_OF_FILES = RIGHT_EXECUTE | RIGHT_WRITE_FILE | RIGHT_READ_FILE | RIGHT_TRUNCATE,
    RIGHTS_OF_TCP = 3, /* bind and connect */
    SCOPES = 3,        /* abstract sockets and signals */
    ASK_VERSION = 1,
    RULE_PATH_BENEATH = 1,
};

static const uint64_t rights_by_use[] = {
    [LANDLOCK_READ] = RIGHT_EXECUTE | RIGHT_READ_FILE | RIGHT_READ_DIR,
    [LANDLOCK_DEVICE] = RIGHT_READ_FILE | RIGHT_WRITE_FILE | RIGHT_TRUNCATE,
    [LANDLOCK_WORK] = RIGHTS_OF_FILES | RIGHT_READ_DIR | RIGHT_REMOVE_DIR | RIGHT_REMOVE_FILE |
                      RIGHT_MAKE_DIR | RIGHT_MAKE_FILE | RIGHT_MAKE_LINK | RIGHT_REFER,
};

static uint64_t handled_rights(int abi)
{
    return (RIGHT_REFER - 1) | (abi >= 2 ? RIGHT_REFER : 0) | (abi >= 3 ? RIGHT_TRUNCATE : 0) |
           (abi >= 5 ? RIGHT_IOCTL_DEVICE : 0);
}

void landlock_probe(struct landlock *landlock, int newest_abi)
{
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, ASK_VERSION);
    landlock->abi = (int)GREATER(abi, 0);
    if (newest_abi)
        landlock->abi = LESSER(landlock->abi, newest_abi);
}

bool landlock_confines_signals(const struct landlock *landlock)
{
    return landlock->abi >= 6;
}

bool landlock_allow(struct landlock *landlock, const char *path, enum landlock_use use,
                    struct error *err)
{
    if (!landlock->abi)
        return true;
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0)
        return fail(err, errno, "cannot open %s", path);
    for (size_t i = 0; use == LANDLOCK_WORK && i < landlock->path_count; i++) {
        if (landlock->paths[i].use == LANDLOCK_WORK) {
            close(landlock->paths[i].fd);
            landlock->paths[i].fd = fd;
            return true;
        }
    }
    *PUSH(landlock->paths, landlock->path_count) = (struct landlock_path){fd, use};
    return true;
}

static bool add_rule(const struct landlock *landlock, int ruleset, struct landlock_path path)
{
    struct stat status;
    if (fstat(path.fd, &status) < 0)
        return false;
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } rule = {rights_by_use[path.use] & handled_rights(landlock->abi), path.fd};
    if (!S_ISDIR(status.st_mode))
        rule.rights &= RIGHTS_OF_FILES;
    return syscall(SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule, 0) == 0;
}

bool landlock_make_ruleset(const struct landlock *landlock, int *ruleset, struct error *err)
{
    *ruleset = -1;
    if (!landlock->abi)
        return true;
    struct {
        uint64_t files, network, scopes;
    } handled = {handled_rights(landlock->abi), landlock->abi >= 4 ? RIGHTS_OF_TCP : 0,
                 landlock_confines_signals(landlock) ? SCOPES : 0};
    SCOPED(drop_fd)
    int made = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (made < 0)
        return fail(err, errno, "cannot make a Landlock ruleset");
    for (size_t i = 0; i < landlock->path_count; i++) {
        if (!add_rule(landlock, made, landlock->paths[i]))
            return fail(err, errno, "cannot add a Landlock rule");
    }
    *ruleset = take_fd(&made);
    return true;
}

bool landlock_allow_own_proc(const struct landlock *landlock, int ruleset)
{
    if (ruleset < 0)
        return true;
    SCOPED(drop_fd) int own = open("/proc/self", O_PATH | O_CLOEXEC);
    return own >= 0 && add_rule(landlock, ruleset, (struct landlock_path){own, LANDLOCK_READ});
}

bool landlock_enter(int ruleset)
{
    return ruleset < 0 || syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
