/* Starting and ending supervisors, from the grader's side. */
#include "sandbox/handle.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "sandbox/identity.h"
#include "sandbox/policy.h"
#include "sandbox/view.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pid_t *closing; /* supervisors that were told to end and are not reaped yet */
static size_t closing_count;
static struct sandbox started_ahead = {.socket = -1}; /* has only its socket and pid */
static struct list staged; /* pairs of a program's folder and its public copy */

bool handle_send(struct sandbox *sandbox, const struct message *message,
                 const struct attachment *attached, struct error *err)
{
    if (attached && attached->length > WIRE_MOST_TEXT)
        return fail(err, 0, "the command line is longer than %d KiB", WIRE_MOST_TEXT / 1024);
    if (wire_send(sandbox->socket, message, attached))
        return true;
    sandbox->broken = true;
    return fail(err, errno, "cannot reach the sandbox");
}

bool handle_receive(struct sandbox *sandbox, struct message *message, struct error *err)
{
    char text[sizeof err->text];
    struct attachment attached = {.text = text, .length = sizeof text};
    bool received = wire_receive(sandbox->socket, message, &attached);
    if (!received || message->kind == MESSAGE_FAILED) {
        sandbox->broken = true;
        return fail(err, 0, "%s", received ? text : "the sandbox ended unexpectedly");
    }
    if (attached.fd_count) {
        drop_fd(&sandbox->work);
        sandbox->work = attached.fds[0];
    }
    return true;
}

/* A session of its own keeps the terminal, and its Ctrl-C, away from the supervisor. */
static int spawn_supervisor(int socket, bool ahead, pid_t *pid)
{
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, SUPERVISOR_SOCKET);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);

    const char *libraries = getenv("LD_LIBRARY_PATH");
    SCOPED(drop_text) char *setting = libraries ? xformat("LD_LIBRARY_PATH=%s", libraries) : NULL;
    /* A program's peak memory starts at the supervisor's, so a sanitized one must stay small. */
    char *environment[] = {
        "ASAN_OPTIONS=quarantine_size_mb=0:malloc_context_size=0:report_globals=0", setting, NULL};
    int status =
        posix_spawn(pid, "/proc/self/exe", &actions, &attributes,
                    (char *[]){SUPERVISOR_NAME, ahead ? "ahead" : NULL, NULL}, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return status;
}

static bool start_supervisor(struct sandbox *sandbox, bool ahead, struct error *err)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return fail(err, errno, "cannot make a socket for the sandbox");
    sandbox->socket = ends[0];
    int status = spawn_supervisor(ends[1], ahead, &sandbox->pid);
    close(ends[1]);
    return status == 0 || fail(err, status, "cannot start the sandbox");
}

void sandbox_start_ahead(void)
{
    struct error ignored; /* the sandbox that needs one reports it */
    if (cores_count() < 2)
        return;
    if (start_supervisor(&started_ahead, true, &ignored))
        cores_send_away(started_ahead.pid); /* the scheduler often leaves it waiting behind us */
    else
        drop_fd(&started_ahead.socket);
}

static bool take_started_ahead(struct sandbox *sandbox)
{
    pthread_mutex_lock(&mutex);
    sandbox->socket = take_fd(&started_ahead.socket);
    sandbox->pid = sandbox->socket >= 0 ? started_ahead.pid : 0;
    pthread_mutex_unlock(&mutex);
    return sandbox->pid != 0;
}

/* Reached through public folders, but closed to the machine's other users. */
static bool make_scratch_for_nobody(char **path, struct error *err)
{
    return place_open_scratch(path, err) &&
           ((chown(*path, 0, NOBODY) == 0 && chmod(*path, 0750) == 0) ||
            fail(err, errno, "cannot hand over %s", *path));
}

static bool copy_in_public(const char *folder, struct error *err)
{
    SCOPED(drop_text) char *copy = NULL;
    SCOPED(drop_fd) int from = -1;
    SCOPED(drop_fd) int to = -1;
    if (!make_scratch_for_nobody(&copy, err) || !folder_open(folder, &from, err) ||
        !folder_open(copy, &to, err) || !folder_copy(from, to, 0755, INT64_MAX, err))
        return false;
    list_extend(&staged, LIST(folder, copy));
    return true;
}

/* With no mount to go through, nobody cannot reach a program in root's cache. */
static bool stage_program(const char *folder, char **path, struct error *err)
{
    pthread_mutex_lock(&mutex);
    size_t at = 0;
    while (at < staged.count && !text_is(staged.items[at], folder))
        at += 2;
    bool copied = at < staged.count || copy_in_public(folder, err);
    if (copied)
        *path = xstrdup(staged.items[at + 1]);
    pthread_mutex_unlock(&mutex);
    return copied;
}

static bool make_work_on_host(const struct sandbox *sandbox, struct error *err)
{
    const char *path = sandbox->work_path;
    return (mkdir(path, 0700) == 0 &&
            (!sandbox->setup.drop_root || chown(path, NOBODY, NOBODY) == 0)) ||
           fail(err, errno, "cannot make %s", path);
}

static bool lay_out_on_host(struct sandbox *sandbox, const char *program, struct error *err)
{
    bool drop_root = sandbox->setup.drop_root;
    if (!(drop_root ? make_scratch_for_nobody(&sandbox->scratch, err)
                    : place_scratch(&sandbox->scratch, err)))
        return false;
    sandbox->work_path = path_join(sandbox->scratch, "work");
    if (!make_work_on_host(sandbox, err))
        return false;
    if (drop_root && *program)
        return stage_program(program, &sandbox->program_path, err);
    sandbox->program_path = xstrdup(program);
    return true;
}

/* The filter is compiled while the supervisor mounts its files. */
static bool map_ids(struct sandbox *sandbox, struct error *err)
{
    struct sock_fprog filter;
    return identity_map(sandbox->pid, sandbox->setup.drop_root, err) &&
           handle_send(sandbox, &(struct message){.kind = MESSAGE_IDS_MAPPED}, NULL, err) &&
           policy_filter(&sandbox->setup, true, &filter, err);
}

static bool send_filter(struct sandbox *sandbox, bool with_listener, struct error *err)
{
    struct sock_fprog filter;
    struct message message = {.kind = MESSAGE_FILTER};
    sched_getaffinity(0, sizeof message.own_cores, &message.own_cores);
    return policy_filter(&sandbox->setup, with_listener, &filter, err) &&
           handle_send(sandbox, &message,
                       &(struct attachment){.text = (char *)filter.filter,
                                            .length = filter.len * sizeof *filter.filter},
                       err);
}

static bool set_up(struct sandbox *sandbox, const struct sandbox_config *config,
                   struct message *answer, struct error *err)
{
    const char *program = config->program ? config->program : "";
    if (sandbox->setup.namespaces) {
        sandbox->program_path = xstrdup(VIEW_PROGRAM);
        sandbox->work_path = xstrdup(VIEW_WORK);
    } else if (!lay_out_on_host(sandbox, program, err)) {
        return false;
    }
    SCOPED(list_free) struct list paths = {0};
    SCOPED(buffer_free) struct buffer text = {0};
    view_list(config->reads, &paths);
    wire_pack(&text, LIST(sandbox->setup.namespaces ? program : sandbox->program_path,
                          sandbox->work_path));
    wire_pack(&text, paths.items);
    bool sound =
        handle_send(sandbox, &(struct message){.kind = MESSAGE_SETUP, .setup = sandbox->setup},
                    &(struct attachment){.text = text.bytes, .length = text.length}, err);
    while (sound && handle_receive(sandbox, answer, err)) {
        if (answer->kind == MESSAGE_READY)
            return true;
        sound = answer->kind == MESSAGE_MAP_IDS ? map_ids(sandbox, err)
                                                : send_filter(sandbox, answer->with_listener, err);
    }
    return false;
}

/* Any change to the folder gives it a time other than 0, and a solution cannot set it back. */
static bool mark_clear(struct sandbox *sandbox, struct error *err)
{
    sandbox->work_used = false;
    return futimens(sandbox->work, (struct timespec[2]){0}) == 0 ||
           fail(err, errno, "cannot mark the working folder");
}

/* For trying what an older kernel would do. It cannot turn Landlock off. */
static int newest_landlock_abi(void)
{
    const char *setting = getenv("GRADER_LANDLOCK_ABI");
    int64_t abi = 0;
    return setting && text_to_integer(setting, &abi) && abi > 0 && abi < INT32_MAX ? (int)abi : 0;
}

bool handle_open(const struct sandbox_config *config, struct isolation *isolation,
                 struct sandbox **sandbox, struct error *err)
{
    SCOPED(sandbox_close) struct sandbox *made = xcalloc(1, sizeof *made);
    *made = (struct sandbox){.setup = {.policy = config->policy,
                                       .probes_network = config->probes_network,
                                       .huge_mappings = config->huge_mappings,
                                       .huge_pages = config->huge_pages,
                                       .has_siblings = config->has_siblings,
                                       .warm = config->warm,
                                       .namespaces = isolation->namespaces,
                                       .drop_root = identity_must_drop_root(),
                                       .newest_landlock_abi = newest_landlock_abi(),
                                       .cores = *cores_allowed(),
                                       .work_bytes = config->work_bytes + MIB},
                             .socket = -1,
                             .work = -1,
                             .output = -1,
                             .errors = -1};
    struct message ready;
    bool is_started = isolation->namespaces && take_started_ahead(made);
    if (!(is_started || start_supervisor(made, false, err)) || !set_up(made, config, &ready, err) ||
        !mark_clear(made, err))
        return false;
    isolation->landlock_abi = ready.ready.landlock_abi;
    isolation->names_calls = ready.ready.names_calls;
    *sandbox = made;
    made = NULL;
    return true;
}

/* An emptied folder would still show by its size how much it has held. */
static bool replace_work_on_host(struct sandbox *sandbox, struct error *err)
{
    sandbox->broken = !(folder_remove(sandbox->work_path) ||
                        fail(err, errno, "cannot remove %s", sandbox->work_path)) ||
                      !make_work_on_host(sandbox, err);
    return !sandbox->broken;
}

void sandbox_keep_folder(struct sandbox *sandbox)
{
    struct stat status;
    if (!sandbox->kept_mode && sandbox->setup.namespaces && fstat(sandbox->work, &status) == 0)
        sandbox->kept_mode = status.st_mode;
}

bool sandbox_clear(struct sandbox *sandbox, struct error *err)
{
    struct stat status;
    if (!sandbox->work_used && fstat(sandbox->work, &status) == 0 && status.st_mtime == 0 &&
        status.st_atime == 0)
        return true;
    if (sandbox->kept_mode && fstat(sandbox->work, &status) == 0 &&
        status.st_mode == sandbox->kept_mode && folder_empty(sandbox->work))
        return mark_clear(sandbox, err);
    struct message message = {.kind = MESSAGE_CLEAR};
    return (sandbox->setup.namespaces || replace_work_on_host(sandbox, err)) &&
           handle_send(sandbox, &message, NULL, err) && handle_receive(sandbox, &message, err) &&
           mark_clear(sandbox, err);
}

static void reap_closing(int options)
{
    pthread_mutex_lock(&mutex);
    size_t kept = 0;
    for (size_t i = 0; i < closing_count; i++) {
        if (TEMP_FAILURE_RETRY(waitpid(closing[i], NULL, options)) == 0)
            closing[kept++] = closing[i];
    }
    closing_count = kept;
    pthread_mutex_unlock(&mutex);
}

void sandbox_close(struct sandbox **sandbox)
{
    struct sandbox *closed = *sandbox;
    if (!closed)
        return;
    drop_fd(&closed->work);
    drop_fd(&closed->socket);
    drop_fd(&closed->output);
    drop_fd(&closed->errors);
    if (closed->scratch) {
        if (closed->pid) /* a program may still be writing there */
            TEMP_FAILURE_RETRY(waitpid(closed->pid, NULL, 0));
        folder_remove(closed->scratch);
    } else if (closed->pid) { /* namespaces take a while to come down */
        pthread_mutex_lock(&mutex);
        *PUSH(closing, closing_count) = closed->pid;
        pthread_mutex_unlock(&mutex);
    }
    reap_closing(WNOHANG);
    free(closed->scratch);
    free(closed->program_path);
    free(closed->work_path);
    free(closed);
    *sandbox = NULL;
}

void sandbox_reap(void)
{
    struct sandbox *unused = xcalloc(1, sizeof *unused);
    *unused = (struct sandbox){.work = -1, .output = -1, .errors = -1};
    take_started_ahead(unused);
    sandbox_close(&unused);
    reap_closing(0);
}

bool sandbox_is_sound(const struct sandbox *sandbox)
{
    return !sandbox->broken && !sandbox->spec;
}

bool sandbox_gave_up_warm(const struct sandbox *sandbox)
{
    return sandbox->warm_credit < 0;
}

const char *sandbox_program_path(const struct sandbox *sandbox)
{
    return sandbox->program_path;
}

const char *sandbox_work_path(const struct sandbox *sandbox)
{
    return sandbox->work_path;
}
