/*
 * Classroom runs an assignment's tests in order in one folder, so that a test may use what an
 * earlier one built. Ours each start from a fresh copy, and so first repeat what they need of
 * those.
 */
#include "package/course/course.h"

#include "base/path.h"
#include "base/text.h"

enum { LONGEST_REPLAY = 64 * 1024 };

static bool compiles(const struct shell_part *part)
{
    static const char *const compilers[] = {
        "gcc", "g++", "cc",       "c++",  "clang", "clang++", "javac", "kotlinc", "rustc", "ghc",
        "fpc", "mcs", "gfortran", "make", "cmake", "ar",      "jar",   "ld",      "nasm",  "as"};
    const char *program = shell_program(part);
    SCOPED(drop_text) char *unversioned = xstrndup(program, strcspn(program, "-"));
    return ROW_NAMED(compilers, unversioned) ||
           (text_is(program, "go") && list_has(part->words, "build"));
}

bool replay_builds(const struct shell_script *script)
{
    for (size_t i = 0; i < script->count; i++) {
        if (compiles(&script->parts[i]))
            return true;
    }
    return false;
}

/* The file after -o, or NULL. */
static const char *product_of(const struct shell_part *part)
{
    EACH (word, part->words) {
        if (text_is(*word, "-o"))
            return word[1];
    }
    return NULL;
}

static bool has_name(const char *const *paths, const char *file)
{
    EACH (path, paths) {
        if (text_is(path_name(*path), path_name(file)))
            return true;
    }
    return false;
}

/* Whether the script names the file before it makes it. */
static bool uses(const struct shell_script *script, const char *file)
{
    EACH_IN (part, script->parts, script->count) {
        if (has_name(part->outputs, file) || has_name(LIST(product_of(part)), file))
            return false;
        if (has_name(part->words, file) || has_name(part->inputs, file))
            return true;
    }
    return false;
}

static bool is_needed(const struct shell_part *part, const struct shell_script *later)
{
    if (list_has(LIST("cp", "mv", "rm", "mkdir", "touch", "ln", "tar", "unzip", "chmod", "tee"),
                 shell_program(part)))
        return true;
    EACH (output, part->outputs) {
        if (!text_starts(*output, "/dev/") && uses(later, *output))
            return true;
    }
    if (!compiles(part))
        return false;
    if (text_is(shell_program(part), "cmake") || list_has(part->words, "-c"))
        return true;
    return !replay_builds(later) || (product_of(part) && uses(later, product_of(part)));
}

/* The start of an earlier command, as far as the later one needs it; "" if it needs none. */
static bool needed_part(struct reader *reader, const char *earlier, bool is_setup,
                        const struct shell_script *later, const char **needed)
{
    struct shell_script script;
    size_t end = 0;
    if (!course_parse(reader, earlier, &script))
        return false;
    EACH_IN (part, script.parts, script.count) {
        /* A setup is there to leave something behind, whatever program it runs. */
        bool prepares = is_setup && !compiles(part) && !course_is_idle(part) &&
                        !text_is(shell_program(part), "cd");
        if (prepares || is_needed(part, later))
            end = script.is_compound ? strlen(earlier) : part->end;
    }
    *needed = arena_format(&reader->temporary, "%.*s", (int)end, earlier);
    return true;
}

static void add_once_at_the_end(struct list *commands, const char *command)
{
    SCOPED(list_free) struct list before = *commands;
    *commands = (struct list){0};
    EACH (old, before.items) {
        /* A folder has to be made before it is filled. */
        if (!text_is(*old, command) || text_starts(command, "mkdir"))
            list_add(commands, *old);
    }
    list_add_once(commands, command);
}

/* A comment or a here-document runs to the end of its line. */
static const char *end_of(const char *command)
{
    return strpbrk(command, "#\n") ? "\n" : "";
}

static bool gather(struct reader *reader, const struct step *earlier, const struct step *step,
                   const struct shell_script *own, struct list *commands)
{
    const char *setup = "", *run = "";
    if ((!text_is(earlier->setup, step->setup) &&
         !needed_part(reader, earlier->setup, true, own, &setup)) ||
        (!earlier->call && !needed_part(reader, earlier->run, false, own, &run)))
        return false;
    if (*setup) {
        SCOPED(drop_text) char *line = xformat("%s%s", setup, end_of(setup));
        add_once_at_the_end(commands, line);
    }
    if (*run) {
        SCOPED(drop_text) char *input = text_shell_word(earlier->input ? earlier->input : "");
        SCOPED(drop_text)
        char *line = earlier->input && strchr(run, '>')
                         ? xformat("printf %%s %s | (%s%s)", input, run, end_of(run))
                         : xformat("%s%s", run, end_of(run));
        add_once_at_the_end(commands, line);
    }
    return true;
}

bool replay_command(struct reader *reader, const struct steps *steps, size_t index, bool with_setup,
                    const char **command)
{
    const struct step *step = &steps->items[index];
    SCOPED(drop_text) char *whole = xformat("%s\n%s", with_setup ? step->setup : "", step->run);
    SCOPED(list_free) struct list earlier = {0};
    SCOPED(buffer_free) struct buffer text = {0};
    struct shell_script own;
    if (!course_parse(reader, whole, &own))
        return false;
    for (size_t i = 0; i < index; i++) {
        if (!steps->items[i].only_prepares &&
            !gather(reader, &steps->items[i], step, &own, &earlier))
            return false;
    }
    /* Classroom's shell is dash, whose echo reads \n as a line end. */
    if (strstr(whole, "echo") && strchr(whole, '\\'))
        buffer_add_text(&text, "shopt -s xpg_echo\n");
    EACH (line, earlier.items)
        buffer_format(&text, "( %s ) </dev/null >&2\n", *line);
    if (with_setup && *step->setup)
        buffer_format(&text, "( %s%s ) </dev/null >&2 || exit\n", step->setup, end_of(step->setup));
    buffer_add_text(&text, *step->run ? step->run : "true");
    *command = arena_text(reader->arena, text.bytes);
    return text.length <= LONGEST_REPLAY || fail(reader->err, 0,
                                                 "with what it needs of the earlier tests it is "
                                                 "longer than %d bytes; give it a setup of its own",
                                                 LONGEST_REPLAY);
}
