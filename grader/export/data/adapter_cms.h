/*
 * Makes a jury's program of another convention answer as CMS expects: a share on standard output,
 * and a message on standard error. It is C and C++ alike.
 *
 * CMS gives a manager one process, and a folder in which it can create nothing. So, before main()
 * starts, the program moves to a folder in /dev/shm and replaces itself with itself, now with the
 * arguments and streams that the jury's code wants. When that exits, its verdict is translated.
 *
 * The file that includes this one defines:
 *
 *   CMS_TOOL      the fields of a struct adapter_tool
 *   CMS_ROLE      CMS_CHECKER; or, for what CMS runs as its manager, CMS_INTERACTOR or CMS_MANAGER
 *   CMS_ARGS      the program's arguments, each followed by a comma
 *   CMS_MODE      what becomes of a score, as for adapter_weigh()
 *   CMS_WORTH     what a test is worth, or 0 if that varies
 *   CMS_SCRIPT    if the jury's code is in Python, that code; and CMS_LAUNCHER, which runs it
 */
#include "adapter_verdict.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#ifdef __cplusplus
#include <iostream>
#endif

#define CMS_STAGE "CMS_ADAPTER_STAGE" /* "jury" while the jury's code runs; or its exit status */

enum { CMS_CHECKER, CMS_INTERACTOR, CMS_MANAGER };
enum { CMS_OUT = 60, CMS_ERR = 61 }; /* CMS's own streams, while the jury's go to files */

static const int cms_role = CMS_ROLE;
static pid_t cms_process; /* that has still to report */

static void cms_leave_folder(void)
{
    char path[4096];
    DIR *folder = opendir(".");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlink(entry->d_name);
    closedir(folder);
    if (getcwd(path, sizeof path))
        rmdir(path);
}

/* A solution that wrote its last line end to a closed pipe would die of that, and score nothing. */
static void cms_let_solution_end(void)
{
    char unread[4096];
    close(1);
    while (read(0, unread, sizeof unread) > 0)
        continue;
}

__attribute__((noreturn)) static void cms_report(int status)
{
    const struct adapter_tool tool = {CMS_TOOL};
    struct adapter_verdict verdict =
        adapter_read(&tool, status, cms_role == CMS_CHECKER ? "user_out" : NULL, CMS_WORTH);
    verdict = adapter_weigh(verdict, tool.scale, CMS_MODE, CMS_WORTH);
    const char *errors = adapter_file("errors", "");
    cms_leave_folder();
    if (verdict.outcome == ADAPTER_FAILED) {
        dprintf(CMS_ERR, "the jury's program failed, or gave a score that cannot count\n");
        adapter_give_up(errors);
    }
    double share = verdict.outcome == ADAPTER_RIGHT;
    if (verdict.unit == ADAPTER_SHARE)
        share = verdict.score;
    if (cms_role == CMS_INTERACTOR && share > 0)
        cms_let_solution_end();
    /* CMS shows the message to the contestant, so the jury's own stays out of it. */
    dprintf(CMS_OUT, "%.10g\n", share);
    dprintf(CMS_ERR, "translate:%s\n", share >= 1 ? "success" : share > 0 ? "partial" : "wrong");
    adapter_end(0);
}

/* These two stand in for the C library's, which would end the program without a report. */
void cms_exit_now(int status) __asm__("_exit");
void cms_exit_now_iso(int status) __asm__("_Exit");

void cms_exit_now(int status)
{
    if (getpid() == cms_process)
        cms_report(status & 0xff);
    adapter_end(status);
}

void cms_exit_now_iso(int status)
{
    cms_exit_now(status);
}

static void cms_at_exit(int status, void *unused)
{
    (void)unused;
#ifdef __cplusplus
    std::cout.flush();
    std::clog.flush();
#endif
    fflush(NULL);
    cms_exit_now(status);
}

static void cms_at_signal(int number)
{
    signal(number, SIG_DFL);
    if (getpid() == cms_process)
        cms_report(-1);
    raise(number);
}

static void cms_redirect(int fd, const char *path, int flags)
{
    int opened = open(path, flags, 0666);
    if (opened < 0 || dup2(opened, fd) < 0)
        adapter_give_up("a file cannot be opened");
    close(opened);
}

static const char *cms_absolute(const char *path)
{
    char folder[4096];
    size_t size = sizeof folder + 1 + strlen(path);
    char *full = (char *)malloc(size);
    if (!full || !getcwd(folder, sizeof folder))
        adapter_give_up("the working folder cannot be named");
    snprintf(full, size, "%s/%s", *path == '/' ? "" : folder, path + (*path == '/'));
    return full;
}

static void cms_enter_folder(void)
{
    const char *const places[] = {"/dev/shm", "/tmp", "."};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        char path[64];
        snprintf(path, sizeof path, "%s/adapter-XXXXXX", places[i]);
        if (mkdtemp(path) && chdir(path) == 0)
            return;
    }
    adapter_give_up("no folder can be made in /dev/shm");
}

static void cms_link(const char *target, const char *name)
{
    if (symlink(target, name) != 0)
        adapter_give_up("a file cannot be linked");
}

/* Standard input has the length of the test's input on a line, that input, and then the answer. */
static void cms_unpack(void)
{
    char line[32];
    FILE *input = fopen("input", "wb"), *answer = fopen("answer", "wb");
    if (!input || !answer || !fgets(line, sizeof line, stdin))
        adapter_give_up("the test cannot be unpacked");
    long length = strtol(line, NULL, 10);
    for (int byte; (byte = getchar()) != EOF;)
        fputc(byte, length-- > 0 ? input : answer);
    if (ferror(input) || ferror(answer) || fclose(input) || fclose(answer))
        adapter_give_up("the test cannot be unpacked");
}

/* Lays out the files and streams. `paths` are CMS's arguments, and `input` is its input.txt. */
static void cms_prepare(const char *const *paths, const char *input)
{
    const struct adapter_tool tool = {CMS_TOOL};
    const int fresh = O_WRONLY | O_CREAT | O_TRUNC;
    cms_redirect(2, "errors", fresh);
    if (cms_role == CMS_INTERACTOR) {
        cms_unpack();
        signal(SIGPIPE, SIG_IGN);
        /* The other side opens its input first, and each opening waits for its partner. */
        cms_redirect(1, paths[1], O_WRONLY);
        cms_redirect(0, paths[0], O_RDONLY);
        return;
    }
    cms_redirect(1, "printed", fresh);
    if (cms_role == CMS_MANAGER) {
        cms_link(input, "input.txt");
        return;
    }
    cms_link(paths[0], "input");
    cms_link(paths[1], "answer");
    cms_link(paths[2], "user_out");
    cms_redirect(0, adapter_is(tool.reader, "kattis") ? "user_out" : "/dev/null", O_RDONLY);
}

static void cms_become_jury(int argc, char **argv)
{
    enum { MOST_PATHS = 200, MOST_BEFORE = 5 };
    const char *const own[] = {CMS_ARGS NULL};
    const char *paths[MOST_PATHS + 1] = {NULL};
    const char *words[MOST_BEFORE + MOST_PATHS + sizeof own / sizeof *own] = {NULL};
    char points[32];
    size_t count = 0;
    if (argc < (cms_role == CMS_CHECKER ? 4 : 3) || argc > MOST_PATHS + 1)
        adapter_give_up("wrong arguments; this program is for CMS to run");
    for (int i = 1; i < argc; i++)
        paths[i - 1] = cms_absolute(argv[i]);
    const char *self = strchr(argv[0], '/') ? cms_absolute(argv[0]) : argv[0];
    const char *input = cms_absolute("input.txt");
    cms_enter_folder();
    cms_prepare(paths, input);
#ifdef CMS_SCRIPT
    FILE *script = fopen("jury_program.py", "wb");
    if (!script || fputs(CMS_SCRIPT, script) < 0 || fclose(script) != 0)
        adapter_give_up("the jury's program cannot be written");
    words[count++] = "python3";
    words[count++] = "-c";
    words[count++] = CMS_LAUNCHER;
    words[count++] = self;
    words[count++] = "jury_program.py";
#else
    words[count++] = self;
#endif
    for (size_t i = 0; cms_role == CMS_MANAGER && paths[i]; i++)
        words[count++] = paths[i];
    snprintf(points, sizeof points, "%ld", adapter_told_points(CMS_WORTH));
    for (const char *const *word = own; *word; word++)
        words[count++] = adapter_is(*word, "{points}") ? points : *word;
    setenv(CMS_STAGE, "jury", 1);
    execvp(words[0], (char **)words);
    cms_leave_folder();
    adapter_give_up("the jury's program cannot be started");
}

__attribute__((constructor(101))) static void cms_adapt(int argc, char **argv)
{
    const char *stage = getenv(CMS_STAGE);
    if (!stage && (dup2(1, CMS_OUT) < 0 || dup2(2, CMS_ERR) < 0))
        adapter_end(1);
    adapter_complaints = CMS_ERR;
    if (!stage)
        cms_become_jury(argc, argv);
    else if (!adapter_is(stage, "jury"))
        cms_report((int)strtol(stage, NULL, 10));
    cms_process = getpid();
    on_exit(cms_at_exit, NULL);
    const int fatal[] = {SIGABRT, SIGSEGV, SIGFPE, SIGBUS, SIGILL, SIGTERM};
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = cms_at_signal;
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        sigaction(fatal[i], &action, NULL);
}
