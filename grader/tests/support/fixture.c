/* Files and commands for tests. */
#include "tests/support/fixture.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { SANITIZER_STATUS = 99 }; /* as scripts/run-tests sets it */

static struct arena arena;
static char *checkout, *build_folder;
static cJSON *documents;

bool fixture_start(void)
{
    SCOPED(drop_text) char *self = path_real("/proc/self/exe");
    checkout = path_real(".");
    build_folder = self ? path_parent(self) : NULL;
    return checkout && build_folder && path_is_folder("grader/tests");
}

struct arena *test_arena(void)
{
    return &arena;
}

const char *text(const char *format, ...)
{
    SCOPED(drop_text) char *made = FORMAT_ARGUMENTS(format);
    return arena_text(&arena, made);
}

const char *in_checkout(const char *path)
{
    return text("%s/%s", checkout, path);
}

const char *here(const char *path)
{
    SCOPED(drop_text) char *folder = path_real(".");
    return text("%s/%s", folder, path);
}

const char *grader_path(void)
{
    return text("%s/grader", build_folder);
}

const char *put_bytes(const char *path, const void *bytes, size_t length)
{
    struct error err;
    SCOPED(drop_text) char *parent = path_parent(path);
    ASSERT_OK(folder_make(parent, &err));
    ASSERT_OK(file_write(path, bytes, length, &err));
    return path;
}

const char *put(const char *path, const char *content)
{
    return put_bytes(path, content, strlen(content));
}

static const char *read_and_close(int fd)
{
    SCOPED(buffer_free) struct buffer content = {0};
    ck_assert(fd_read(fd, 0, GIB, &content));
    close(fd);
    return arena_text(&arena, buffer_text(&content));
}

const char *get(const char *path)
{
    struct error err;
    int fd = -1;
    ASSERT_OK(file_open(path, &fd, &err));
    return read_and_close(fd);
}

struct started command_start(struct launch launch)
{
    struct started started = {.out = memfd_create("out", MFD_CLOEXEC),
                              .err = memfd_create("err", MFD_CLOEXEC)};
    SCOPED(drop_fd) int input = open(launch.input ? launch.input : "/dev/null", O_RDONLY);
    ck_assert(started.out >= 0 && started.err >= 0 && input >= 0);
    started.pid = fork();
    if (started.pid == 0) {
        dup2(input, STDIN_FILENO);
        dup2(started.out, STDOUT_FILENO);
        dup2(started.err, STDERR_FILENO);
        closefrom(STDERR_FILENO + 1);
        EACH (setting, launch.environment)
            putenv((char *)*setting);
        if (launch.before_exec)
            launch.before_exec();
        execvp(launch.argv[0], (char *const *)launch.argv);
        _exit(127);
    }
    ck_assert_int_gt(started.pid, 0);
    return started;
}

struct ran command_wait(struct started started)
{
    int status = 0;
    ck_assert_int_eq(waitpid(started.pid, &status, 0), started.pid);
    struct ran ran = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                      .out = read_and_close(started.out),
                      .err = read_and_close(started.err)};
    ck_assert_msg(ran.status != SANITIZER_STATUS, "a sanitizer reported: %.2500s", ran.err);
    return ran;
}

struct ran command_run(struct launch launch)
{
    return command_wait(command_start(launch));
}

const cJSON *document(const char *json)
{
    struct error err;
    cJSON *root = NULL;
    ck_assert_msg(json_parse(json, strlen(json), &root, &err), "%s in: %.2000s", err.text, json);
    if (!documents)
        documents = cJSON_CreateArray();
    cJSON_AddItemToArray(documents, root);
    const char *kept = getenv("GRADER_TEST_DOCUMENTS");
    if (kept)
        put(text("%s/%s-%d-%d.json", kept, tcase_name(), getpid(), cJSON_GetArraySize(documents)),
            json);
    return root;
}

const cJSON *at(const cJSON *root, const char *path)
{
    SCOPED(list_free) struct list steps = {0};
    list_split(&steps, path, "/");
    EACH (step, steps.items) {
        int64_t index = 0;
        root = cJSON_IsArray(root) && text_to_integer(*step, &index)
                   ? cJSON_GetArrayItem(root, (int)index)
                   : cJSON_GetObjectItemCaseSensitive(root, *step);
    }
    return root;
}

const char *text_at(const cJSON *root, const char *path)
{
    const char *found = cJSON_GetStringValue(at(root, path));
    ck_assert_msg(found, "no string at %s", path);
    return found;
}

double number_at(const cJSON *root, const char *path)
{
    ck_assert_msg(cJSON_IsNumber(at(root, path)), "no number at %s", path);
    return cJSON_GetNumberValue(at(root, path));
}
