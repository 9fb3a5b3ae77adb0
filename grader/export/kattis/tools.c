/*
 * Writing the jury's tools. One that follows Kattis's conventions is copied. Any other goes behind
 * a `run` script and an adapter in C, with a `build` script that compiles them.
 */
#include "export/kattis/kattis.h"

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "source/bundle.h"

EMBED_FILE(export_adapter, "grader/export/data/adapter.sh");
EMBED_FILE(export_adapter_main, "grader/export/data/adapter_kattis.h");

#define HERE "\"$here\""
#define FIND_HERE "here=$(dirname \"$0\")\n"

/* A folder that holds one program or two, and the scripts for them. */
struct tool_folder {
    struct writer *writer;
    const char *path;
    struct portable_file *files; /* those at its top */
    size_t file_count;
    bool nested;
    struct buffer build;
};

static void drop_tool_folder(struct tool_folder *folder)
{
    buffer_free(&folder->build);
}

static bool is_c(const struct portable_program *program)
{
    return text_is(program->language, "c") || text_is(program->language, "cpp");
}

/* Only these three languages are sure to be there. */
static bool is_standard(const struct portable_program *program)
{
    return is_c(program) || text_is(program->language, "python3");
}

/* As one word for a shell, in which each of `variables` stands for the text after it. */
static void add_word(struct buffer *line, const char *word, const char *const *variables)
{
    SCOPED(drop_text) char *quoted = text_shell_word(word);
    const char *whole = NULL;
    for (const char *const *pair = variables; pair && *pair; pair += 2) {
        if (text_is(word, pair[0]))
            whole = pair[1];
        if (!text_starts(quoted, "'") || !strstr(quoted, pair[0]))
            continue;
        SCOPED(drop_text) char *inner = xformat("'%s'", pair[1]);
        SCOPED(drop_text) char *before = take_text(&quoted);
        quoted = text_replace(before, pair[0], inner);
    }
    buffer_format(line, " %s", whole ? whole : quoted);
}

/* With each quoted include cut down to the file's own name. */
static const char *flatten_includes(struct writer *writer, const char *code)
{
    SCOPED(buffer_free) struct buffer flat = {0};
    for (const char *line = code; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        const char *word = line + strspn(line, " \t");
        word = *word == '#' ? word + 1 + strspn(word + 1, " \t") : "";
        const char *open = text_starts(word, "include") ? memchr(line, '"', length) : NULL;
        const char *close = open ? memchr(open + 1, '"', length - (size_t)(open + 1 - line)) : NULL;
        const char *slash = close ? memrchr(open, '/', (size_t)(close - open)) : NULL;
        if (slash)
            buffer_add(&flat, line, (size_t)(open + 1 - line));
        const char *rest = slash ? slash + 1 : line;
        buffer_add(&flat, rest, length - (size_t)(rest - line));
        line += length;
    }
    return writer_format(writer, "%s", buffer_text(&flat));
}

static const struct portable_file *find_file(const struct tool_folder *folder, const char *name)
{
    for (size_t i = 0; i < folder->file_count; i++) {
        if (text_is(folder->files[i].name, name))
            return &folder->files[i];
    }
    return NULL;
}

/* DOMjudge drops the folders within a validator, so the files go side by side if they can. */
static bool lay_flat(struct tool_folder *folder, const char *role,
                     const struct portable_program *program, struct list *sources)
{
    struct writer *writer = folder->writer;
    size_t before = folder->file_count;
    for (size_t i = 0; i < program->file_count; i++) {
        struct portable_file file = program->files[i];
        bool is_main = program->file_count == 1 || (is_c(program) && i == 0 && file.is_source &&
                                                    text_is(file.name, program->main));
        if (is_c(program) && strlen(file.bytes) == file.length) {
            file.bytes = flatten_includes(writer, file.bytes);
            file.length = strlen(file.bytes);
            file.name = path_name(file.name);
        }
        if (is_main)
            file.name = writer_format(writer, "%s%s", role, path_extension(file.name));
        const struct portable_file *twin = find_file(folder, file.name);
        if (strchr(file.name, '/') ||
            list_has(LIST("build", "run", "checker", "interactor", "validator", "adapter",
                          "adapter_main.c", "adapter_kattis.h", "adapter_verdict.h"),
                     file.name) ||
            (twin &&
             (twin->length != file.length || memcmp(twin->bytes, file.bytes, file.length) != 0))) {
            folder->file_count = before;
            return false;
        }
        if (!twin)
            *ARENA_PUSH(&writer->arena, folder->files, folder->file_count) = file;
        if (is_c(program) ? file.is_source : text_is(program->files[i].name, program->main))
            list_add(sources, file.name);
    }
    return true;
}

static void build_flat(struct tool_folder *folder, const char *role,
                       const struct portable_program *program, const struct list *sources,
                       struct buffer *command)
{
    if (!is_c(program)) {
        SCOPED(drop_text) char *main = text_shell_word(sources->items[0]);
        buffer_format(command, "python3 " HERE "/%s", main);
        return;
    }
    buffer_add_text(&folder->build, text_is(program->language, "c") ? "cc" : "c++");
    EACH (flag, program->flags)
        add_word(&folder->build, *flag, NULL);
    buffer_format(&folder->build, " -o %s", role);
    EACH (source, sources->items)
        add_word(&folder->build, *source, NULL);
    buffer_add_text(&folder->build, " -lm\n");
    buffer_format(command, HERE "/%s", role);
}

static bool write_files(struct writer *writer, const char *folder,
                        const struct portable_file *files, size_t count)
{
    EACH_IN (file, files, count) {
        const char *path = writer_format(writer, "%s/%s", folder, file->name);
        bool runs = list_has(LIST("build", "run"), file->name) || text_starts(file->bytes, "#!");
        if (!writer_put(writer, path, file->bytes, file->length) ||
            (runs && !writer_make_executable(writer, path)))
            return false;
    }
    return true;
}

/* Adds a program to the folder, and gives the start of the command that runs it. */
static bool add_program(struct tool_folder *folder, const char *role, const struct source *source,
                        const struct portable_program *program, struct buffer *command)
{
    struct writer *writer = folder->writer;
    SCOPED(list_free) struct list sources = {0};
    if (is_standard(program) && lay_flat(folder, role, program, &sources) && sources.count) {
        build_flat(folder, role, program, &sources, command);
        return true;
    }
    folder->nested = true;
    if (!is_standard(program))
        writer_note(writer, source->path,
                    "the judge needs more than C, C++ and Python 3 to build and run it");
    const char *inner = writer_format(writer, "%s.d", role);
    if (!program->scripted || program->file_count > 1) {
        buffer_format(&folder->build, "(cd %s &&", inner);
        EACH (word, program->compile)
            add_word(&folder->build, *word, LIST("{program}", "."));
        buffer_add_text(&folder->build, program->compile ? ")\n" : " :)\n");
    }
    buffer_add_text(command, "env");
    EACH (word, program->run)
        add_word(command, *word, LIST("{program}", writer_format(writer, HERE "/%s", inner)));
    return write_files(writer, writer_format(writer, "%s/%s", folder->path, inner), program->files,
                       program->file_count);
}

static bool write_script(struct writer *writer, const char *folder, const char *name,
                         const char *body)
{
    const char *path = writer_format(writer, "%s/%s", folder, name);
    return writer_text(writer, path, writer_format(writer, "#!/bin/sh\n%s", body)) &&
           writer_make_executable(writer, path);
}

static bool finish(struct tool_folder *folder, const char *run)
{
    struct writer *writer = folder->writer;
    return write_files(writer, folder->path, folder->files, folder->file_count) &&
           write_script(writer, folder->path, "build",
                        writer_format(writer, "set -e\n%s[ -x run ] || chmod +x run\n",
                                      buffer_text(&folder->build))) &&
           write_script(writer, folder->path, "run", run);
}

/* A tool that needs no adapter. `lone` is its path if it can be a single file, or NULL. */
static bool copy_tool(struct tool_folder *folder, const struct source *source,
                      const struct portable_program *program, const char *lone)
{
    struct writer *writer = folder->writer;
    const struct portable_file *first = program->files;
    if (program->scripted)
        return write_files(writer, folder->path, program->files, program->file_count);
    if (is_standard(program) && program->file_count == 1 && !source->flags)
        return writer_put(writer, writer_format(writer, "%s%s", lone, path_extension(first->name)),
                          first->bytes, first->length);
    SCOPED(buffer_free) struct buffer command = {0};
    return add_program(folder, "validator", source, program, &command) &&
           finish(folder, writer_format(writer, FIND_HERE "exec %s \"$@\"\n", command.bytes));
}

static bool has_own_environment(const struct problem *problem)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        for (size_t at = 0; at < problem->tests[i].validator_args_count; at++) {
            const struct validator_args *args = &problem->tests[i].validator_args[at];
            if (args->environment || list_has(args->args, "{input}"))
                return true;
        }
    }
    return false;
}

static bool write_validator(struct export *export, size_t index)
{
    struct writer *writer = export->writer;
    const struct tool *tool = &export->problem->jury.validators[index];
    SCOPED(drop_text) char *stem = path_stem(tool->source.path);
    const char *name = writer_safe_name(writer, stem, "");
    for (size_t i = 0; i < index; i++) {
        if (export->validator_names[i] && text_is(export->validator_names[i], name))
            name = writer_format(writer, "%s_%zu", name, index + 1);
    }
    SCOPED(drop_tool_folder)
    struct tool_folder folder = {writer,
                                 .path = writer_format(writer, "input_validators/%s", name)};
    if (source_is_ctd(&tool->source)) {
        SCOPED(bundle_free) struct bundle script = {0};
        export->validator_names[index] = name;
        return bundle_gather_text(&tool->source, &script, writer->err) &&
               writer_text(writer, writer_format(writer, "%s.ctd", folder.path),
                           script.files->bytes);
    }
    struct portable_program program;
    bool as_it_is = tool->protocol == PROTOCOL_KATTIS;
    bool known = writer->gather(writer, &tool->source, &program);
    if ((!known && !as_it_is) || tool->args || has_own_environment(export->problem)) {
        writer_note(writer, tool->source.path,
                    "this validator is left out: its language is not known, or it needs more "
                    "than arguments and standard input");
        return true;
    }
    export->validator_names[index] = name;
    if (!known) /* such as a VIVA pattern */
        return writer_copy(
            writer, writer_format(writer, "%s%s", folder.path, path_extension(tool->source.path)),
            tool->source.path);
    if (as_it_is)
        return copy_tool(&folder, &tool->source, &program, folder.path);
    SCOPED(buffer_free) struct buffer command = {0};
    return add_program(&folder, "validator", &tool->source, &program, &command) &&
           finish(&folder,
                  writer_format(writer,
                                "# The validator exits with 0 for a valid input, and the "
                                "judge expects 42.\n" FIND_HERE "%s \"$@\" && exit 42\nexit 43\n",
                                command.bytes));
}

/* Defines the shell function that runs a tool as `ROLE MODE ARGUMENT...`, and describes it in C. */
static bool add_adapted(struct tool_folder *folder, const char *role, const char *macro,
                        const struct tool *tool, struct buffer *run, struct buffer *code)
{
    struct writer *writer = folder->writer;
    const struct protocol_row *row = protocol_row(tool->protocol);
    struct portable_program program;
    if (!tool->source.path) {
        buffer_format(code, "#define %s 0\n", macro);
        return true;
    }
    buffer_format(run, "%s() {\n    own_mode=$1\n    shift\n", role);
    buffer_format(run, "    " HERE "/adapter %s \"$own_mode\" \"$worth\" ", role);
    if (!writer->gather(writer, &tool->source, &program) ||
        !add_program(folder, role, &tool->source, &program, run))
        return false;
    adapter_define_tool(writer->problem, macro, tool, &program, code);
    EACH (word, tool->args ? tool->args : row->args)
        add_word(run, *word,
                 LIST("{input}", "\"$input\"", "{output}", "\"$output\"", "{answer}", "\"$answer\"",
                      "{score_file}", "score", "{message_file}", "message", "{feedback}", "./"));
    const char *source = row->output_on_stdin ? " <\"$output\"" : " </dev/null";
    buffer_format(run, " \"$@\"%s\n}\n", tool == &writer->problem->checker ? source : "");
    return true;
}

static bool write_adapted(struct export *export, struct tool_folder *folder)
{
    struct writer *writer = export->writer;
    const struct problem *problem = export->problem;
    bool interacts = problem->interactor.source.path;
    SCOPED(buffer_free) struct buffer run = {0};
    SCOPED(buffer_free) struct buffer code = {0};
    SCOPED(list_free) struct list fixed = {0};
    buffer_format(&run, "interacts=%s checks=%s passes=%d\n", interacts ? "yes" : "no",
                  problem->checker.source.path ? "yes" : "no", GREATER(problem->most_passes, 1));
    if (export->domjudge && interacts) {
        if (!export_fixed_args(export, &fixed))
            return false;
        buffer_add_text(&run,
                        "# DOMjudge gives an interactor no flags.\nset -- \"$1\" \"$2\" \"$3\"");
        EACH (word, fixed.items)
            add_word(&run, *word, NULL);
        buffer_add_text(&run, "\n");
    }
    if (!add_adapted(folder, "interactor", "ADAPTER_INTERACTOR", &problem->interactor, &run,
                     &code) ||
        !add_adapted(folder, "checker", "ADAPTER_CHECKER", &problem->checker, &run, &code))
        return false;
    buffer_format(&run, "\n%s", export_adapter);
    buffer_add_text(&code, "#include \"adapter_kattis.h\"\n");
    buffer_add_text(&folder->build, "cc -o adapter adapter_main.c\n");
    return writer_text(writer, writer_format(writer, "%s/adapter_main.c", folder->path),
                       code.bytes) &&
           writer_text(writer, writer_format(writer, "%s/adapter_kattis.h", folder->path),
                       export_adapter_main) &&
           adapter_write_reader(writer, folder->path) && finish(folder, run.bytes);
}

/*
 * Even a tool of Kattis's convention needs it where the judge would drop its arguments, or would
 * take its score otherwise. One that asks for passes keeps files that the adapter would not.
 */
static bool needs_adapter(const struct export *export, const struct tool *tool)
{
    const struct problem *problem = export->problem;
    bool needs = false;
    for (size_t i = 0; i < export->group_count; i++) {
        for (size_t at = 0; at < export->groups[i].test_count; at++) {
            const struct export_test *one = &export->groups[i].tests[at];
            bool takes_score = i == 0 || one->mode == MODE_SHARE || one->mode == MODE_POINTS;
            needs |= export->domjudge && tool == &problem->interactor && one->test->checker_args;
            needs |= export->writer->scores && !takes_score &&
                     one->test->checker_score != CHECKER_SCORE_FORBIDDEN;
        }
    }
    return tool->protocol != PROTOCOL_KATTIS || (needs && problem->most_passes <= 1);
}

static bool write_output_validator(struct export *export)
{
    struct writer *writer = export->writer;
    const struct problem *problem = export->problem;
    const struct tool *tool =
        problem->interactor.source.path ? &problem->interactor : &problem->checker;
    SCOPED(drop_tool_folder)
    struct tool_folder folder = {writer, .path = export->domjudge ? "output_validators/validator"
                                                                  : "output_validator"};
    struct portable_program program;
    export->adapted = needs_adapter(export, tool);
    if (export->adapted ? !write_adapted(export, &folder)
                        : !writer->gather(writer, &tool->source, &program) ||
                              !copy_tool(&folder, &tool->source, &program,
                                         writer_format(writer, "%s/validator", folder.path)))
        return false;
    return !(export->domjudge && folder.nested) ||
           fail(writer->err, 0,
                "DOMjudge needs the files of %s side by side, in C, C++ or Python 3; rewrite it, "
                "or export with --format kattis",
                tool->source.name);
}

bool export_tools(struct export *export)
{
    struct writer *writer = export->writer;
    size_t count = export->problem->jury.validator_count;
    export->validator_names = arena_alloc(&writer->arena, (count + 1) * sizeof(char *));
    if (!count && !export->domjudge)
        writer_note(writer, NULL, "it has no input validator, and Kattis asks for one");
    for (size_t i = 0; i < count; i++) {
        if (!write_validator(export, i))
            return false;
    }
    return !writer_has_tool(export->problem) || write_output_validator(export);
}
