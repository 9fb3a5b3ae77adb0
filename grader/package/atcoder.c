/* The tools/ folder of an AtCoder heuristic contest: inputs in in/, and a vis or a tester. */
#include "package/formats.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <sys/stat.h>

enum { USUAL_MEMORY_MIB = 1024, LARGEST_TOOL_MIB = 256 };

static bool has_file(const char *folder, const char *name)
{
    SCOPED(drop_text) char *path = path_join(folder, name);
    return path_is_file(path);
}

/* A tool that is built already needs none of its crates. */
static char *find_tool(const char *folder, const char *name)
{
    SCOPED(drop_text) char *source = xformat("%s/src/bin/%s.rs", folder, name);
    SCOPED(drop_text) char *library = path_join(folder, "src/lib.rs");
    struct stat built, edited;
    EACH (place,
          LIST("target/release/%s", "target/debug/%s", "%s", "%s.py", "%s.cpp", "%s.c", "%s.sh")) {
        SCOPED(drop_text) char *relative = text_replace(*place, "%s", name);
        SCOPED(drop_text) char *path = path_join(folder, relative);
        bool usable = stat(path, &built) == 0 && S_ISREG(built.st_mode);
        EACH (code, LIST(source, library))
            usable = usable && (stat(*code, &edited) < 0 || edited.st_mtime <= built.st_mtime + 1);
        if (usable)
            return take_text(&path);
    }
    return path_is_file(source) ? take_text(&source) : NULL;
}

static bool holds_tools(const char *folder)
{
    SCOPED(drop_text) char *inputs = path_join(folder, "in");
    if (!path_is_folder(inputs) && !has_file(folder, "seeds.txt"))
        return false;
    SCOPED(drop_text) char *vis = find_tool(folder, "vis");
    SCOPED(drop_text) char *tester = find_tool(folder, "tester");
    /* Elsewhere a "tester" is someone's script that tries a program on in/ and out/. */
    return vis || (tester && (has_file(folder, "Cargo.toml") || has_file(folder, "seeds.txt") ||
                              has_file(inputs, "0000.txt")));
}

/* The problem's folder, or tools/ in it; NULL if neither is such a folder. */
static const char *tools_folder(struct reader *reader)
{
    if (holds_tools(reader->top.path))
        return reader->top.path;
    const char *inner =
        listing_find(&reader->top, "tools") ? reader_join(reader, reader->top.path, "tools") : NULL;
    return inner && holds_tools(inner) ? inner : NULL;
}

bool atcoder_matches(struct reader *reader)
{
    return tools_folder(reader) != NULL;
}

static bool says(const struct buffer *code, const char *words)
{
    return memmem(buffer_text(code), code->length, words, strlen(words));
}

/*
 * Contestants add a tester of their own, to run many inputs. The published one prints the score,
 * and its usage tells whether it takes the input's path.
 */
static bool read_tools(struct reader *reader, const char *folder)
{
    struct problem *problem = reader->problem;
    SCOPED(drop_text) char *vis = find_tool(folder, "vis");
    SCOPED(drop_text) char *tester = find_tool(folder, "tester");
    SCOPED(buffer_free) struct buffer code = {0};
    if (tester && (!reader_admit(reader, tester) ||
                   !file_read(tester, LARGEST_TOOL_MIB * MIB, &code, reader->err)))
        return false;
    bool interacts = tester && (!vis || says(&code, "Score =") || says(&code, "<command>"));
    const char *path = arena_text(reader->arena, interacts ? tester : vis);
    if (!reader_admit(reader, path))
        return false;
    struct tool tool = {.source = reader_source(reader, path, true), .protocol = PROTOCOL_ATCODER};
    if (interacts && says(&code, "<input> <command>"))
        tool.args = arena_list(reader->arena, LIST("{input}", "{solution}"));
    *(interacts ? &problem->interactor : &problem->checker) = tool;
    problem->kind = interacts ? KIND_INTERACTIVE : KIND_BATCH;
    return true;
}

static int by_name(const void *left, const void *right)
{
    return text_natural_order(((const struct entry *)left)->name,
                              ((const struct entry *)right)->name);
}

bool atcoder_read(struct reader *reader)
{
    const char *folder = tools_folder(reader);
    struct listing inputs;
    if (!reader_admit(reader, folder) || !read_tools(reader, folder) ||
        !reader_list_inner(reader, folder, "in", &inputs))
        return false;
    SORT(inputs.entries, inputs.count, by_name);
    reader_add_group(reader, 0, (struct group){.name = ""});
    EACH_ENTRY (entry, &inputs) {
        SCOPED(drop_text) char *stem = path_stem(entry->name);
        struct test test = {.name = arena_text(reader->arena, stem)};
        if (entry->is_folder)
            return fail(reader->err, 0, "%s/%s is a folder; keep only inputs there", inputs.path,
                        entry->name);
        if (!reader_data_path(reader, &inputs, entry, &test.input) ||
            !reader_empty_file(reader, &test.answer) || !reader_add_test(reader, test))
            return false;
    }
    if (!reader->problem->test_count)
        return fail(
            reader->err, 0,
            "%s/in holds no inputs; make them there with `cargo run -r --bin gen seeds.txt`",
            folder);
    reader_set_limits(reader, 0, USUAL_MEMORY_MIB, 0);
    reader->problem->objective = OBJECTIVE_MAX;
    if (!reader->options.has_objective)
        reader_warn(reader, folder,
                    "the tools do not say which scores are better, so higher ones are taken to "
                    "be; pass --objective max or min");
    return true;
}
