/* Turning the allow-list into a filter, and telling apart the calls that it passes on. */
#include "sandbox/policy.h"

#include "base/file.h"
#include "base/list.h"
#include "base/text.h"
#include "sandbox/rules.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>

struct builder {
    scmp_filter_ctx context;
    unsigned traits;
    bool settled[FIRST_RECENT_CALL];
};

static bool add_rule(struct builder *builder, uint32_t action, const char *name,
                     const struct scmp_arg_cmp *conditions, struct error *err)
{
    int number = seccomp_syscall_resolve_name(name);
    if (number < 0 || number >= FIRST_RECENT_CALL)
        return true;
    builder->settled[number] = true;
    /* libseccomp rejects a rule that repeats the default. */
    if (action == (builder->traits & LISTENER ? FORBID : REFUSE(ENOSYS)))
        return true;
    unsigned count = conditions ? 1 + (conditions[1].op != 0) : 0;
    int status = seccomp_rule_add_array(builder->context, action, number, count, conditions);
    return status == 0 || fail(err, -status, "seccomp rule for %s", name);
}

static bool add_rows(struct builder *builder, struct error *err)
{
    for (const struct plain_row *row = plain_rows; row->calls; row++) {
        SCOPED(list_free) struct list names = {0};
        if (!(row->traits & ~builder->traits))
            list_split(&names, row->calls, " ");
        EACH (name, names.items) {
            if (!add_rule(builder, row->action, *name, NULL, err))
                return false;
        }
    }
    for (const struct conditional_row *row = conditional_rows; row->call; row++) {
        if (!(row->traits & ~builder->traits) &&
            !add_rule(builder, row->action, row->call, row->conditions, err))
            return false;
    }
    return true;
}

/* Says in the filter what policy_classify() would say: a known call without a row is forbidden. */
static bool forbid_the_rest(struct builder *builder, struct error *err)
{
    for (int number = 0; number < FIRST_RECENT_CALL; number++) {
        SCOPED(drop_text) char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number);
        if (name && !builder->settled[number] && !add_rule(builder, FORBID, name, NULL, err))
            return false;
    }
    return true;
}

static bool export_filter(scmp_filter_ctx context, struct sock_fprog *filter, struct error *err)
{
    SCOPED(drop_fd) int fd = memfd_create("filter", MFD_CLOEXEC);
    SCOPED(buffer_free) struct buffer code = {0};
    if (fd < 0 || seccomp_export_bpf(context, fd) < 0 || !fd_read(fd, 0, MIB, &code))
        return fail(err, errno, "cannot export the seccomp filter");
    filter->len = (unsigned short)(code.length / sizeof *filter->filter);
    filter->filter = (struct sock_filter *)buffer_take(&code);
    return true;
}

static void drop_builder(struct builder *builder)
{
    seccomp_release(builder->context);
}

static bool compile(unsigned traits, struct sock_fprog *filter, struct error *err)
{
    enum { API_WITH_NOTIFY = 5, BINARY_TREE = 2 };
    bool listener = traits & LISTENER;
    seccomp_api_set(API_WITH_NOTIFY); /* loading the filter is the test of what the kernel has */
    SCOPED(drop_builder)
    struct builder builder = {
        .context = seccomp_init(listener ? SCMP_ACT_NOTIFY : REFUSE(ENOSYS)),
        .traits = traits,
    };
    uint32_t foreign = listener ? SCMP_ACT_NOTIFY : FORBID;
    if (!builder.context ||
        seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, foreign) < 0 ||
        seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, BINARY_TREE) < 0)
        return fail(err, 0, "libseccomp cannot make the filter; version 2.5 or later is needed");
    return add_rows(&builder, err) && (listener || forbid_the_rest(&builder, err)) &&
           export_filter(builder.context, filter, err);
}

bool policy_filter(const struct supervisor_setup *setup, bool listener, struct sock_fprog *filter,
                   struct error *err)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static struct known_filter {
        unsigned traits;
        struct sock_fprog filter;
    } * known;
    static size_t count;
    unsigned traits = rules_traits(setup, listener);
    pthread_mutex_lock(&mutex);
    size_t at = 0;
    while (at < count && known[at].traits != traits)
        at++;
    if (at == count && compile(traits, filter, err))
        *PUSH(known, count) = (struct known_filter){traits, *filter};
    bool found = at < count;
    if (found)
        *filter = known[at].filter;
    pthread_mutex_unlock(&mutex);
    return found;
}

static bool is_foreign(const struct seccomp_data *call)
{
    const int x32_bit = 0x40000000;
    return call->arch != seccomp_arch_native() || (call->nr > 0 && call->nr & x32_bit);
}

enum call_kind policy_classify(const struct seccomp_data *call)
{
    if (is_foreign(call))
        return CALL_FORBIDDEN;
    switch (call->nr) {
    case SYS_execve:
        return CALL_EXEC;
#ifdef SYS_chmod
    case SYS_chmod:
#endif
    case SYS_fchmod:
    case SYS_fchmodat:
        return CALL_CHMOD;
    case SYS_mmap:
        if (call->args[3] & MAP_HUGETLB)
            return CALL_UNSUPPORTED;
        return call->args[3] & MAP_SHARED ? CALL_SHARED_MMAP : CALL_MMAP;
    case SYS_mremap:
        return CALL_MREMAP;
    case SYS_clone:
    case SYS_socket:
        return CALL_FORBIDDEN;
    default:
        break;
    }
    SCOPED(drop_text) char *name = seccomp_syscall_resolve_num_arch(call->arch, call->nr);
    if (!name || call->nr < 0 || call->nr >= FIRST_RECENT_CALL)
        return CALL_UNSUPPORTED;
    for (const struct conditional_row *row = conditional_rows; row->call; row++) {
        if (text_is(name, row->call))
            return CALL_UNSUPPORTED;
    }
    return CALL_FORBIDDEN;
}

void policy_describe(const struct seccomp_data *call, char *text, size_t size)
{
    SCOPED(drop_text) char *name = seccomp_syscall_resolve_num_arch(call->arch, call->nr);
    const char *purpose = "";
    if (is_foreign(call))
        purpose = " (of another architecture)";
    else if (call->nr == SYS_clone && !(call->args[0] & CLONE_THREAD))
        purpose = " (fork or system: starting another process)";
    else if (call->nr == SYS_execve)
        purpose = " (running another program)";
    else if (call->nr == SYS_socket)
        purpose = " (using the network)";
    if (name)
        snprintf(text, size, "%s%s", name, purpose);
    else
        snprintf(text, size, "number %d%s", call->nr, purpose);
}

/* Written by hand because it holds the pid, and so is made between vfork and exec. */
bool policy_confine_signals(void)
{
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)getpid(), 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0), /* its own process group */
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "reads the low half of args[0]");
    struct sock_fprog filter = {.len = COUNT_OF(code), .filter = code};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter) == 0;
}
