/* Who a sandboxed program runs as. */
#include "sandbox/identity.h"

#include "base/file.h"
#include "base/list.h"
#include "base/text.h"
#include "sandbox/wire.h"

#include <grp.h>
#include <inttypes.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Any id but 0, which would keep its capabilities across exec. */
enum { INNER_ID = 1000 };

/* Adds a line that maps each id of this namespace to itself. Tells whether nobody is among them. */
static bool mirror_map(const char *name, struct buffer *map)
{
    SCOPED(drop_text) char *path = xformat("/proc/self/%s", name);
    SCOPED(buffer_free) struct buffer own = {0};
    if (!file_read(path, 64 * KIB, &own, IGNORE_ERROR))
        return true; /* a kernel without user namespaces has all ids */
    SCOPED(list_free) struct list fields = list_of_pieces(buffer_text(&own), BLANKS);
    bool has_nobody = false;
    for (size_t i = 0; i + 2 < fields.count; i += 3) {
        int64_t first = 0;
        int64_t count = 0;
        if (!text_to_integer(fields.items[i], &first) ||
            !text_to_integer(fields.items[i + 2], &count))
            continue;
        buffer_format(map, "%" PRId64 " %" PRId64 " %" PRId64 "\n", first, first, count);
        has_nobody = has_nobody || (first <= NOBODY && NOBODY < first + count);
    }
    return has_nobody;
}

bool identity_must_drop_root(void)
{
    SCOPED(buffer_free) struct buffer map = {0};
    return geteuid() == 0 && mirror_map("uid_map", &map);
}

static bool write_setting(pid_t supervisor, const char *name, const char *value, struct error *err)
{
    SCOPED(drop_text) char *path = xformat("/proc/%d/%s", supervisor, name);
    return file_write(path, value, strlen(value), err);
}

/* Root maps everyone, so the supervisor can reach any user's toolchain before it drops root. */
static bool write_map(pid_t supervisor, const char *name, bool everyone, unsigned own,
                      struct error *err)
{
    SCOPED(buffer_free) struct buffer map = {0};
    if (everyone)
        mirror_map(name, &map);
    else
        buffer_format(&map, "%d %u 1\n", INNER_ID, own);
    return write_setting(supervisor, name, buffer_text(&map), err);
}

bool identity_map(pid_t supervisor, bool drop_root, struct error *err)
{
    return (drop_root || write_setting(supervisor, "setgroups", "deny", err)) &&
           write_map(supervisor, "uid_map", drop_root, geteuid(), err) &&
           write_map(supervisor, "gid_map", drop_root, getegid(), err);
}

bool identity_assume(bool drop_root, bool namespaces, struct error *err)
{
    if (drop_root &&
        (prctl(PR_SET_KEEPCAPS, 1) < 0 || setgroups(0, NULL) < 0 ||
         setresgid(NOBODY, NOBODY, NOBODY) < 0 || setresuid(NOBODY, NOBODY, NOBODY) < 0))
        return fail(err, errno, "cannot drop root; run the grader as an ordinary user");

    uint32_t kept = namespaces ? 1U << CAP_SYS_ADMIN : 0;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2] = {{.effective = kept, .permitted = kept}};
    if (syscall(SYS_capset, &header, sets) < 0)
        return fail(err, errno, "cannot drop capabilities");
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0 || prctl(PR_SET_DUMPABLE, 0) < 0)
        return fail(err, errno, "cannot lock the supervisor's privileges");
    return true;
}
