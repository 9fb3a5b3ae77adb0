/* DMOJ's `unbuffered`: programs that talk to each other without ever flushing their output. */
#include "package/dmoj/dmoj.h"

static const char in_c[] = "#include <stdio.h>\n"
                           "__attribute__((constructor)) static void unbuffer(void)\n"
                           "{\n"
                           "    setvbuf(stdout, NULL, _IONBF, 0);\n"
                           "}\n";

static const char in_python[] =
    "import io, os, runpy, sys\n"
    "raw = os.fdopen(1, 'wb', 0)\n"
    "sys.stdout = raw if str is bytes else io.TextIOWrapper(raw, write_through=True)\n"
    "runpy.run_path(os.path.join(os.path.dirname(__file__), 'main.py'), run_name='__main__')\n";

static const struct unbuffering {
    const char *language, *file, *code;
    const char *renames_to; /* if the file is the entry point, and starts the program itself */
} rows[] = {
    {"cpp", "unbuffered.cpp", in_c, NULL},
    {"c", "unbuffered.c", in_c, NULL},
    {"python3", "unbuffered.py", in_python, "main.py"},
};

bool dmoj_unbuffer(struct reader *reader, struct drivers *drivers)
{
    EACH_IN (row, rows, COUNT_OF(rows)) {
        struct driver driver = {.language = row->language,
                                .entry = row->renames_to ? row->file : NULL,
                                .submission = row->renames_to};
        const char *path = NULL;
        if (!reader_scratch_file(reader, row->file, row->code, &path))
            return false;
        reader_driver_file(reader, &driver, path, NULL);
        *ARENA_PUSH(reader->arena, drivers->items, drivers->count) = driver;
    }
    return true;
}
