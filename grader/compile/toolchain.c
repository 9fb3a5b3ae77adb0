/*
 * Finding a language's compiler and runtime on this machine.
 *
 * What is on PATH may be a shim (pyenv, rustup, mise) that needs the user's home folder to work.
 * So it is asked, outside the sandbox and with no submission in sight, where the real program is,
 * and the sandbox shows that installation alone.
 */
#include "compile/toolchain.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "compile/cargo_home.h"
#include "sandbox/isolation.h"
#include "sandbox/view.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

static struct lookup {
    struct lookup *next;
    struct toolchain toolchain;
    bool found;
    struct error why_not;
} * lookups;
static struct list secrets;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

/* Runs one of the user's own tools; in the root folder, where no package's settings apply. */
static char *first_line_of(const char *tool, const char *const *args, bool with_errors)
{
    SCOPED(list_free) struct list argv = {0};
    list_add(&argv, tool);
    list_extend(&argv, args);
    SCOPED(drop_fd) int output = memfd_create("answer", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, with_errors ? output : STDIN_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, "/");
    pid_t pid = 0;
    int status = posix_spawn(&pid, tool, &actions, NULL, (char *const *)argv.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    SCOPED(buffer_free) struct buffer text = {0};
    if (status != 0 || TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) < 0 || status != 0 ||
        !fd_read(output, 0, 64 * KIB, &text))
        return NULL;
    const char *line = text_trim(text.bytes);
    return xstrndup(line, strcspn(line, "\n"));
}

/* Follows links into the program's real folder but no further: clang++ must keep that name. */
static char *settle_links(const char *path)
{
    SCOPED(drop_text) char *real = path_real(path);
    if (!real)
        return NULL;
    SCOPED(drop_text) char *real_folder = path_parent(real);
    SCOPED(drop_text) char *step = xstrdup(path);
    for (;;) {
        SCOPED(drop_text) char *named_folder = path_parent(step);
        SCOPED(drop_text) char *folder = path_real(named_folder);
        char target[PATH_MAX] = "";
        if (folder && text_is(folder, real_folder))
            return path_join(folder, path_name(step));
        if (!folder || readlink(step, target, sizeof target - 1) < 0)
            return take_text(&real);
        free(step);
        step = *target == '/' ? xstrdup(target) : path_join(folder, target);
    }
}

/* The real program behind a file on PATH, or NULL if it is of no use. */
static char *see_through(const char *candidate, const char *const *locate)
{
    const char *name = path_name(candidate);
    SCOPED(drop_text) char *real = path_real(candidate);
    if (!real || !path_is_file(real) || access(real, X_OK) < 0 ||
        list_has(LIST("ccache", "sccache", "distcc"), path_name(real)))
        return NULL;
    bool packaged = (path_within(real, "/usr/bin") || path_within(real, "/usr/lib")) &&
                    strstr(path_name(real), name);
    if (packaged || !locate)
        return settle_links(candidate);
    SCOPED(drop_text) char *located = first_line_of(candidate, locate, false);
    if (!located || *located != '/')
        return NULL;
    SCOPED(drop_text)
    char *program =
        path_is_folder(located) ? xformat("%s/bin/%s", located, name) : xstrdup(located);
    return settle_links(program);
}

static const char *users_search_path(void)
{
    const char *search_path = getenv("PATH");
    return search_path ? search_path : SYSTEM_PATH;
}

static bool find_program(const struct language *language, const char *name, const char *beside,
                         char **found, struct error *err)
{
    SCOPED(list_free) struct list folders = {0};
    if (beside) /* the java that belongs to this javac */
        list_take(&folders, path_parent(beside));
    list_split(&folders, users_search_path(), ":");
    SCOPED(drop_text) char *blocked = NULL;
    EACH (folder, folders.items) {
        SCOPED(drop_text) char *candidate = *name == '/' ? xstrdup(name) : path_join(*folder, name);
        SCOPED(drop_text)
        char *real = *candidate == '/' ? see_through(candidate, language->tools.locate) : NULL;
        if (real && isolation_can_reach(real)) {
            *found = take_text(&real);
            return true;
        }
        if (real && !blocked)
            blocked = take_text(&real);
    }
    if (blocked)
        return fail(err, 0,
                    "%s needs %s, which only root can reach on a host without namespaces; install "
                    "it for all users, or run the grader as an ordinary user",
                    language->name, blocked);
    if (!language->tools.install)
        return fail(err, 0, "%s needs %s, which is not on PATH; install it", language->name, name);
    return fail(err, 0,
                "%s needs %s, which is not on PATH; install it (on Debian or Ubuntu: sudo apt-get "
                "install %s)",
                language->name, name, language->tools.install);
}

/* Whether a folder holds more than one toolchain. The caller has the lock. */
static bool is_shared_prefix(const char *prefix)
{
    EACH (secret, secrets.items) {
        if (path_within(*secret, prefix))
            return true;
    }
    const char *home = place_home();
    SCOPED(drop_text) char *parent = path_parent(prefix);
    return list_has(LIST("/", "/usr", "/usr/local", "/opt", "/tmp", "/home", "/root"), prefix) ||
           text_is(parent, "/home") || (home && path_within(home, prefix)) ||
           text_ends(prefix, "/.local");
}

static char *prefix_of(const char *program)
{
    SCOPED(drop_text) char *folder = path_parent(program);
    return text_is(path_name(folder), "bin") ? path_parent(folder) : take_text(&folder);
}

static void add_matches(const char *pattern, struct list *paths)
{
    glob_t matches;
    if (glob(pattern, 0, NULL, &matches) == 0) {
        EACH (match, (const char *const *)matches.gl_pathv)
            list_add_once(paths, *match);
    }
    globfree(&matches);
}

static void find_libraries(struct toolchain *toolchain, const char *prefix)
{
    SCOPED(buffer_free) struct buffer literal = {0};
    for (const char *at = prefix; *at; at++)
        buffer_format(&literal, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    EACH (pattern, toolchain->language->tools.libraries) {
        SCOPED(drop_text) char *whole = text_replace(*pattern, "{prefix}", buffer_text(&literal));
        add_matches(whole, &toolchain->libraries);
    }
}

static void show_installation(struct toolchain *toolchain, const char *program)
{
    SCOPED(drop_text) char *real = path_real(program);
    SCOPED(drop_text) char *prefix = prefix_of(program);
    find_libraries(toolchain, prefix);
    if (!is_shared_prefix(prefix)) {
        list_add(&toolchain->reads, prefix);
        return;
    }
    list_extend(&toolchain->reads, LIST(program, real));
    EACH (part, LIST("lib", "libexec", "include"))
        list_take(&toolchain->reads, path_join(prefix, *part));
}

static void describe(struct toolchain *toolchain)
{
    struct hash hash = {0};
    struct buffer search_path = {0};
    buffer_add_text(&search_path, "PATH=");
    const char *const programs[] = {toolchain->compiler, toolchain->runtime};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        struct stat status;
        if (!programs[i] || stat(programs[i], &status) < 0)
            continue;
        show_installation(toolchain, programs[i]);
        buffer_format(&search_path, "%.*s:", (int)(path_name(programs[i]) - programs[i] - 1),
                      programs[i]);
        hash_text(&hash, programs[i]);
        hash_stamp(&hash, &status, false);
    }
    buffer_add_text(&search_path, SYSTEM_PATH);
    toolchain->search_path = buffer_take(&search_path);
    EACH (pattern, toolchain->language->tools.reads)
        add_matches(*pattern, &toolchain->row_reads);
    list_extend(&toolchain->reads, toolchain->row_reads.items);
    hash_list(&hash, toolchain->row_reads.items);
    hash_list(&hash, toolchain->libraries.items);
    hash_list(&hash, toolchain->compile_settings.items);
    hash_text(&hash, toolchain->venv);
    toolchain->identity = hash_finish(&hash);
}

static char *venv_at(const char *prefix)
{
    SCOPED(drop_text) char *marker = prefix ? path_join(prefix, "pyvenv.cfg") : NULL;
    return marker && path_is_file(marker) ? path_real(prefix) : NULL;
}

/* The one whose program comes first on PATH; behind a shim, only $VIRTUAL_ENV tells. */
static char *find_venv(const char *name)
{
    SCOPED(list_free) struct list folders = {0};
    list_split(&folders, users_search_path(), ":");
    char *venv = NULL;
    EACH (folder, folders.items) {
        SCOPED(drop_text) char *candidate = *name == '/' ? xstrdup(name) : path_join(*folder, name);
        SCOPED(drop_text) char *prefix = prefix_of(candidate);
        if (path_is_file(candidate)) {
            venv = venv_at(prefix);
            break;
        }
    }
    return venv ? venv : venv_at(getenv("VIRTUAL_ENV"));
}

/* The runtime stays the real one, since the links that lead to it may pass through any folder. */
static bool show_venv(struct toolchain *toolchain, const char *name, struct error *err)
{
    toolchain->venv = find_venv(name);
    if (!toolchain->venv)
        return true;
    SCOPED(drop_text) char *packages = path_join(toolchain->venv, "lib");
    list_add(&toolchain->reads, packages);
    find_libraries(toolchain, toolchain->venv);
    return isolation_can_reach(packages) ||
           fail(err, 0,
                "only root can reach the virtual environment %s on a host without namespaces; "
                "move it, deactivate it, or run the grader as an ordinary user",
                toolchain->venv);
}

/* The tool that a command starts, or NULL if it starts one of the program's own files. */
static const char *tool_of(const char *const *command)
{
    return command && *command && **command != '{' ? *command : NULL;
}

static bool look_for(struct toolchain *toolchain, struct error *err)
{
    const struct language *language = toolchain->language;
    const char *compiler = tool_of(language->build.compile);
    const char *runtime = tool_of(language->runtime.run);
    if (compiler && !find_program(language, compiler, NULL, &toolchain->compiler, err))
        return false;
    if (runtime && compiler && text_is(runtime, compiler))
        toolchain->runtime = toolchain->compiler;
    else if (runtime &&
             !find_program(language, runtime, toolchain->compiler, &toolchain->runtime, err))
        return false;
    if (runtime && language->tools.venv_variable && !show_venv(toolchain, runtime, err))
        return false;
    if (language->tools.uses_cargo)
        cargo_home_show(toolchain);
    describe(toolchain);
    return true;
}

bool toolchain_find(const struct language *language, const struct toolchain **toolchain,
                    struct error *err)
{
    pthread_mutex_lock(&mutex);
    struct lookup *lookup = lookups;
    while (lookup && lookup->toolchain.language != language)
        lookup = lookup->next;
    if (!lookup) {
        lookup = xcalloc(1, sizeof *lookup);
        lookup->next = lookups;
        lookups = lookup;
        lookup->toolchain.language = language;
        lookup->found = look_for(&lookup->toolchain, &lookup->why_not);
    }
    pthread_mutex_unlock(&mutex);
    *toolchain = &lookup->toolchain;
    return lookup->found || fail(err, 0, "%s", lookup->why_not.text);
}

char *toolchain_version(const struct toolchain *toolchain)
{
    const char *tool = toolchain->compiler ? toolchain->compiler : toolchain->runtime;
    const char *const *args = toolchain->language->tools.version;
    char *line = tool ? first_line_of(tool, args ? args : LIST("--version"), true) : NULL;
    return line ? line : xstrdup("unknown version");
}

void toolchain_command(const char *tool, const char *const *command,
                       const struct placeholders *values, struct list *argv)
{
    if (tool)
        list_add(argv, tool);
    language_expand(tool ? command + 1 : command, values, argv);
}

void toolchain_environment(const struct toolchain *toolchain, const char *home,
                           const struct placeholders *values, struct list *environment)
{
    language_expand(toolchain->language->tools.environment, values, environment);
    list_extend(environment, LIST(toolchain->search_path, "LANG=C.UTF-8"));
    if (toolchain->venv)
        list_take(environment,
                  xformat("%s=%s", toolchain->language->tools.venv_variable, toolchain->venv));
    list_take(environment, xformat("HOME=%s", home));
    list_take(environment, xformat("TMPDIR=%s", home));
}

void toolchain_keep_secret(const char *path)
{
    SCOPED(drop_text) char *real = path_real(path);
    pthread_mutex_lock(&mutex);
    if (real)
        list_add_once(&secrets, real);
    pthread_mutex_unlock(&mutex);
}

bool toolchain_check_secrets(const struct toolchain *toolchain, struct error *err)
{
    pthread_mutex_lock(&mutex);
    SCOPED(drop_text) char *shown = NULL;
    const char *secret = view_exposes(toolchain->reads.items, secrets.items, &shown);
    pthread_mutex_unlock(&mutex);
    return !secret ||
           fail(err, 0, "%s lies in %s, which %s programs must be able to read; move it elsewhere",
                secret, shown, toolchain->language->name);
}
