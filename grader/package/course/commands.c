/* A teacher's shell commands, made fit for a sandbox that has neither a network nor root. */
#include "package/course/course.h"

#include "base/path.h"
#include "base/text.h"

enum { LONGEST_COMMAND = 32 * 1024, DEEPEST_SCRIPT = 3, MOST_SCRIPTS = 50 };

struct rewriting {
    struct reader *reader;
    int scripts_read;
};

bool course_parse(struct reader *reader, const char *text, struct shell_script *script)
{
    return shell_parse(text ? text : "", &reader->temporary, script, reader->err);
}

static bool is_python(const char *program)
{
    return text_starts(program, "python") || text_is(program, "py");
}

const char *const *course_module_words(const struct shell_part *part)
{
    const char *const *word = part->words;
    if (!is_python(shell_program(part)))
        return word;
    for (word++; *word && **word == '-'; word++) {
        if (text_is(*word, "-m") && word[1])
            return word + 1;
    }
    return part->words;
}

const char *course_script_of(const struct shell_part *part)
{
    const char *program = shell_program(part);
    if (!is_python(program) && !list_has(LIST("bash", "sh", "source", ".", "node"), program))
        return *part->words && strchr(*part->words, '/') && **part->words != '/' ? *part->words
                                                                                 : NULL;
    EACH (word, part->words + 1) {
        if (list_has(LIST("-c", "-m"), *word))
            break;
        if (**word != '-')
            return *word;
    }
    return NULL;
}

bool course_is_idle(const struct shell_part *part)
{
    return !part->outputs && part->joint != JOINT_PIPE &&
           list_has(LIST("true", ":", "echo", "set", "ls", "pwd"), shell_program(part));
}

const char *course_find(struct reader *reader, const char *name)
{
    const char *path = NULL;
    bool is_inner = *name && *name != '/' && !strstr(name, "..");
    return is_inner && reader_find(reader, reader->top.path, name, &path) ? path : NULL;
}

static bool check_network(struct reader *reader, const struct shell_part *part)
{
    const char *program = shell_program(part);
    if (text_is(program, "git") && !list_has(part->words, "--no-index") &&
        !list_has(part->words, "config"))
        return fail(reader->err, 0,
                    "it runs git, but tests see neither a repository's history nor a network; "
                    "remove this step");
    return !list_has(LIST("curl", "wget", "docker", "conda", "npx", "gh"), program) ||
           fail(reader->err, 0,
                "it runs %s, but tests have no network; put what it fetches into the assignment, "
                "and remove this step",
                program);
}

static bool check_program(struct reader *reader, const struct shell_part *part)
{
    static const char *const built_in[] = {
        "cd",   "export", "set",     "unset", "exit",  "source", ".",    ":",    "read",
        "eval", "ulimit", "umask",   "trap",  "shopt", "pushd",  "popd", "wait", "command",
        "type", "alias",  "declare", "let",   "[[",    "python", NULL};
    const char *program = *part->words;
    if (!program || strpbrk(program, "/$`") || list_has(built_in, program) ||
        unit_steps_runner(part))
        return true;
    EACH (folder, LIST("/usr/bin", "/bin", "/usr/local/bin")) {
        SCOPED(drop_text) char *path = path_join(*folder, program);
        if (path_is_file(path))
            return true;
    }
    return fail(reader->err, 0, "it runs %s, which this machine lacks; install it", program);
}

/* A build that downloads its libraries would fail for every student. */
static bool check_build_files(struct reader *reader)
{
    EACH (name, LIST("Makefile", "makefile", "CMakeLists.txt", "tests/CMakeLists.txt",
                     "test/CMakeLists.txt")) {
        const char *path = course_find(reader, *name);
        struct lines lines;
        if (!path || !reader_lines(reader, path, &lines))
            continue;
        for (char *line; (line = lines_next(&lines));) {
            SCOPED(list_free) struct list words = list_of_pieces(strsep(&line, "#"), BLANKS "(@");
            if (list_has_in_any_case(words.items, "FetchContent_Declare") ||
                list_has_in_any_case(words.items, "ExternalProject_Add") ||
                list_has_in_any_case(words.items, "CPMAddPackage") ||
                (words.count && list_has(LIST("wget", "curl"), *words.items)))
                return fail(reader->err, 0,
                            "%s downloads a library, but tests have no network; put the library "
                            "into the assignment",
                            lines_place(reader->arena, &lines));
        }
    }
    return true;
}

static bool rewrite(struct rewriting *rewriting, const char *text, int depth, const char **result,
                    bool *matters);

/* A teacher's script that installs things or starts unit tests takes the place of its call. */
static bool open_script(struct rewriting *rewriting, const struct shell_part *part, int depth,
                        const char **body)
{
    struct reader *reader = rewriting->reader;
    const char *name = course_script_of(part), *path = name ? course_find(reader, name) : NULL,
               *text = NULL;
    bool matters = false;
    if (!path || depth == DEEPEST_SCRIPT || unit_steps_runner(part) ||
        rewriting->scripts_read++ > MOST_SCRIPTS ||
        !reader_text(reader, path, &reader->temporary, &text))
        return true;
    SCOPED(drop_text) char *first = xstrndup(text, strcspn(text, "\n"));
    bool is_shell = text_starts(first, "#!") ? strstr(first, "sh") != NULL
                                             : list_has(LIST("", ".sh"), path_extension(name));
    struct shell_script script;
    if (!is_shell || !course_parse(reader, text, &script))
        return true;
    if (!rewrite(rewriting, text, depth + 1, body, &matters))
        return fail_in(reader->err, "%s", name);
    if (!matters) {
        *body = NULL;
    } else if (**body && (strstr(*body, "$0") || strstr(*body, "BASH_SOURCE") ||
                          !text_is(part->words[list_length(part->words) - 1], name))) {
        /* It has to know its own name and arguments. */
        SCOPED(buffer_free) struct buffer call = {0};
        SCOPED(drop_text) char *quoted = text_shell_word(*body);
        bool reached = false;
        buffer_format(&call, "bash -c %s", quoted);
        EACH (word, part->words) {
            SCOPED(drop_text) char *argument = text_shell_word(*word);
            reached |= *word == name;
            buffer_format(&call, "%s%s", reached ? " " : "", reached ? argument : "");
        }
        *body = arena_text(&reader->temporary, call.bytes);
    }
    return true;
}

/* What Maven and Gradle do short of testing, a unit test's own build does too. */
static bool only_readies_java(const struct shell_part *part)
{
    const char *program = shell_program(part);
    if (text_is(program, "chmod"))
        return list_has(LIST("gradlew", "mvnw"),
                        path_name(part->words[list_length(part->words) - 1]));
    if (!list_has(LIST("mvn", "mvnw", "gradle", "gradlew"), program))
        return false;
    EACH (word, part->words + 1) {
        if (**word != '-' && !list_has(LIST("clean", "wrapper", "validate"), *word) &&
            !text_starts(*word, "dependency:"))
            return false;
    }
    return true;
}

static bool rewrite(struct rewriting *rewriting, const char *text, int depth, const char **result,
                    bool *matters)
{
    struct reader *reader = rewriting->reader;
    SCOPED(buffer_free) struct buffer out = {0};
    struct shell_script script;
    size_t copied = 0;
    bool acts = false, changed = false;
    if (!course_parse(reader, text, &script))
        return false;
    EACH_IN (part, script.parts, script.count) {
        const char *body = NULL, *program = shell_program(part);
        bool dropped = only_readies_java(part);
        if ((!dropped && !installs_check(reader, part, &dropped)) || !check_network(reader, part) ||
            (!dropped && !script.is_compound && !check_program(reader, part)) ||
            (list_has(LIST("make", "cmake"), program) && !check_build_files(reader)) ||
            (!dropped && !open_script(rewriting, part, depth, &body)))
            return false;
        dropped |= body && !*body;
        changed |= dropped;
        *matters |= dropped || body || unit_steps_runner(part);
        acts |=
            !dropped && !course_is_idle(part) && !(changed && list_has(LIST("[", "[["), program));
        buffer_add(&out, text + copied, part->start - copied);
        copied = dropped || body ? part->end : part->start;
        if (dropped)
            buffer_add_text(&out, "true");
        else if (body)
            buffer_format(&out,
                          script.count == 1 && !part->inputs && !part->outputs ? "%s" : "(\n%s\n)",
                          body);
        if (body && !dropped) {
            EACH (file, part->inputs)
                buffer_format(&out, " <\"%s\"", *file);
            EACH (file, part->outputs)
                buffer_format(&out, " >\"%s\"", *file);
        } else if (!dropped && text_starts(text + copied, "sudo ")) {
            copied += strlen("sudo ");
            while (text[copied] == '-' || text[copied] == ' ')
                copied += text[copied] == ' ' ? 1 : strcspn(text + copied, " ");
            copied = LESSER(copied, part->end);
            *matters = true;
        }
    }
    buffer_add_text(&out, text + copied);
    *result = acts || (script.count && !changed)
                  ? text_trim(arena_text(reader->arena, buffer_text(&out)))
                  : "";
    return true;
}

bool course_offline(struct reader *reader, const char *command, const char **offline)
{
    struct rewriting rewriting = {.reader = reader};
    SCOPED(drop_text) char *text = text_replace(command ? command : "", "\r\n", "\n");
    bool matters = false;
    if (strstr(text, "${{"))
        return fail(reader->err, 0,
                    "${{ }} is filled in by GitHub alone; write the value in its place");
    return rewrite(&rewriting, text, 0, offline, &matters) &&
           (strlen(*offline) <= LONGEST_COMMAND ||
            fail(reader->err, 0, "it is longer than %d bytes; put it in a script",
                 LONGEST_COMMAND));
}
