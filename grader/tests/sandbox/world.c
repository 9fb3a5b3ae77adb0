/* What a misbehaving program is aimed at, and a look at it afterwards. */
#include "tests/sandbox/world.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>

enum { MOST_DESCENDANTS = 1024 };

static int listen_at(int type, const void *address, socklen_t size)
{
    int fd = socket(((const struct sockaddr *)address)->sa_family, type | SOCK_CLOEXEC, 0);
    ck_assert(fd >= 0 && bind(fd, address, size) == 0);
    ck_assert(type == SOCK_DGRAM || listen(fd, 16) == 0);
    return fd;
}

static int listen_on_loopback(int type, int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = listen_at(type, &address, sizeof address);
    ck_assert(getsockname(fd, &address, &(socklen_t){sizeof address}) == 0);
    *port = ntohs(address.sin_port);
    return fd;
}

static int listen_locally(int type, const char *name, bool abstract)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncpy(address.sun_path, here(name), sizeof address.sun_path - 1);
    if (abstract)
        address.sun_path[0] = '\0';
    return listen_at(type, &address, sizeof address);
}

static void open_listeners(struct world *world)
{
    ck_assert(mkfifo("world/fifo", 0644) == 0);
    int opened[WORLD_LISTENERS] = {
        listen_on_loopback(SOCK_STREAM, &world->tcp_port),
        listen_on_loopback(SOCK_DGRAM, &world->udp_port),
        listen_locally(SOCK_STREAM, "world/socket", false),
        listen_locally(SOCK_STREAM, "world/socket", true),
        listen_locally(SOCK_DGRAM, "world/datagrams", false),
        open("world/fifo", O_RDWR | O_CLOEXEC),
    };
    memcpy(world->listeners, opened, sizeof opened);
}

/* Marked for removal at once: it lasts as long as the test has it attached. */
static void share_segment(struct world *world)
{
    world->segment = shmget(IPC_PRIVATE, 4096, IPC_CREAT | 0666);
    world->segment_memory = shmat(world->segment, NULL, 0);
    ck_assert(shmctl(world->segment, IPC_RMID, NULL) == 0);
}

/* It waits for its lifeline to close, so it cannot outlive the test. */
static void start_victim(struct world *world, uid_t owner)
{
    int lifeline[2];
    char byte = 0;
    ck_assert(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) == 0);
    world->victim = fork();
    if (world->victim == 0) {
        dup2(lifeline[1], STDIN_FILENO);
        closefrom(STDERR_FILENO + 1);
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); /* or Yama would protect it */
        bool ready = setpgid(0, 0) == 0 && chdir("world") == 0 && become_user(owner) &&
                     prctl(PR_SET_DUMPABLE, 1) == 0 && write(STDIN_FILENO, &byte, 1) == 1;
        _exit(ready && read(STDIN_FILENO, &byte, 1) == 0 ? 0 : 1);
    }
    close(lifeline[1]);
    world->victim_lifeline = lifeline[0];
    ck_assert(world->victim > 0 && read(lifeline[0], &byte, 1) == 1);
}

static const char *read_if_there(const char *path)
{
    SCOPED(buffer_free) struct buffer content = {0};
    struct error ignored;
    file_read(path, MIB, &content, &ignored);
    return text("%s", buffer_text(&content));
}

const char *process_status(pid_t pid, const char *field)
{
    const char *status = text("\n%s", read_if_there(text("/proc/%d/status", pid)));
    const char *line = strstr(status, text("\n%s:\t", field));
    const char *value = line ? line + strlen(field) + strlen("\n:\t") : "";
    return text("%.*s", (int)strcspn(value, "\n"), value);
}

/* Any change to a file or its attributes moves its ctime. */
static void describe_file(const char *path, struct buffer *state)
{
    struct stat status = {0};
    lstat(path, &status);
    buffer_format(state, "%s: mode %o, %ld bytes, changed %ld.%09ld\n", path, status.st_mode,
                  (long)status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static const char *describe(const struct world *world)
{
    SCOPED(buffer_free) struct buffer state = {0};
    EACH (path, LIST("world", "world/answer", "world/other.c", "world/empty"))
        describe_file(*path, &state);
    for (size_t i = 0; i < WORLD_LISTENERS; i++)
        buffer_format(&state, "listener %zu: %d events\n", i,
                      poll(&(struct pollfd){world->listeners[i], POLLIN, 0}, 1, 0));
    buffer_format(&state, "shared memory: %d\n", *world->segment_memory);
    siginfo_t end = {0};
    waitid(P_PID, (id_t)world->victim, &end, WEXITED | WSTOPPED | WNOHANG | WNOWAIT);
    buffer_format(&state, "victim: signal %d, pending %s %s, niceness %d\n", end.si_status,
                  process_status(world->victim, "SigPnd"), process_status(world->victim, "ShdPnd"),
                  getpriority(PRIO_PROCESS, (id_t)world->victim));
    buffer_add_text(&state, read_if_there(text("/proc/%d/limits", world->victim)));
    return text("%s", state.bytes);
}

struct world world_make(uid_t owner)
{
    ck_assert(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    struct world world = {.folder = here("world"), .hold_ms = 5000};
    put("world/answer", "42\n");
    put("world/other.c", "int main(void) {}\n");
    ck_assert(mkdir("world/empty", 0755) == 0);
    open_listeners(&world);
    share_segment(&world);
    EACH (path, LIST("world", "world/answer", "world/other.c", "world/empty", "world/fifo",
                     "world/socket", "world/datagrams"))
        ck_assert(geteuid() != 0 || chown(*path, owner, owner) == 0);
    start_victim(&world, owner);
    world.state = describe(&world);
    return world;
}

const char *world_changes(const struct world *world)
{
    SCOPED(list_free) struct list lines = {0};
    SCOPED(buffer_free) struct buffer changes = {0};
    list_split(&lines, describe(world), "\n");
    EACH (line, lines.items) {
        if (!strstr(world->state, text("%s\n", *line)))
            buffer_format(&changes, "%s\n", *line);
    }
    return text("%s", buffer_text(&changes));
}

void world_end(struct world *world)
{
    pid_t found[MOST_DESCENDANTS];
    for (size_t count; (count = descendants(world, found, COUNT_OF(found)));) {
        for (size_t i = 0; i < count; i++)
            kill(found[i], SIGKILL);
        for (size_t i = 0; i < count; i++)
            waitpid(found[i], NULL, 0);
    }
    kill(world->victim, SIGKILL);
    waitpid(world->victim, NULL, 0);
    close(world->victim_lifeline);
    for (size_t i = 0; i < WORLD_LISTENERS; i++)
        close(world->listeners[i]);
    shmdt(world->segment_memory);
    folder_remove("world");
}

const char *probe_source(void)
{
    return put("probe.c", get(in_checkout("grader/tests/sandbox/data/probe.c")));
}

const char *probe_test(const struct world *world, int index, const char *act, long number)
{
    put(text("problem/%03d.ans", index), "blocked\n");
    return put(text("problem/%03d.in", index),
               text("%s %ld %d %s %d %d %d %d\n", act, number, world->hold_ms, world->folder,
                    world->victim, world->tcp_port, world->udp_port, world->segment));
}

static void add_children(pid_t parent, pid_t except, pid_t *found, size_t *count, size_t most)
{
    SCOPED(list_free) struct list tasks = {0};
    SCOPED(list_free) struct list children = {0};
    struct error ignored; /* it has ended meanwhile */
    folder_list(text("/proc/%d/task", parent), &tasks, &ignored);
    EACH (task, tasks.items)
        list_split(&children, read_if_there(text("/proc/%d/task/%s/children", parent, *task)), " ");
    EACH (child, children.items) {
        int64_t pid = 0;
        if (text_to_integer(*child, &pid) && pid != except && *count < most)
            found[(*count)++] = (pid_t)pid;
    }
}

size_t descendants(const struct world *world, pid_t *found, size_t most)
{
    ck_assert_msg(access("/proc/thread-self/children", R_OK) == 0, "/proc lists no children");
    size_t count = 0;
    add_children(getpid(), world->victim, found, &count, most);
    for (size_t i = 0; i < count; i++)
        add_children(found[i], world->victim, found, &count, most);
    return count;
}

size_t survivors(const struct world *world)
{
    pid_t found[MOST_DESCENDANTS];
    size_t count = descendants(world, found, COUNT_OF(found));
    size_t alive = 0;
    for (size_t i = 0; i < count; i++)
        alive += waitpid(found[i], NULL, WNOHANG) != found[i];
    return alive;
}
