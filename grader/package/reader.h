/* What the readers of all formats share: the state of one reading, and ways to fill a problem. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"
#include "base/list.h"
#include "model/problem.h"
#include "package/archive.h"
#include "package/package.h"
#include "syntax/lines.h"

enum {
    DEFAULT_SECONDS = 2,
    MOST_TESTS = 1000000,
    MOST_FOLDERS = 20000,
    DEEPEST_FOLDER = 32,
    LARGEST_MANIFEST = 4 * 1024 * 1024,
};

/* The ranges of the limits that a package may state. */
#define LEAST_SECONDS 0.001
#define MOST_SECONDS 3600.0
#define MOST_MIB 1048576.0
#define MOST_POINTS 1e12
#define MOST_PASSES 1000

struct entry {
    const char *name;
    bool is_folder; /* after following a link */
    bool is_link;
    bool is_special; /* a device, FIFO or socket */
};

/* A folder's entries without junk files. It lasts as long as the reader. */
struct listing {
    const char *path;
    struct entry *entries;
    size_t count;
};

/* Declares `name` as a pointer to each entry of a listing in turn. */
#define EACH_ENTRY(name, listing) EACH_IN (name, (listing)->entries, (listing)->count)

/* A function that takes a reader and returns false has put the reason in `err`. */
struct reader {
    struct problem *problem;
    struct arena *arena;    /* the problem's */
    struct arena temporary; /* freed when the reading ends */
    struct error *err;
    struct load_options options;
    struct listing top; /* the problem's folder */
    const char *part;   /* the problem that is meant, where one manifest has several; or NULL */
    size_t folders_listed;
    int64_t bytes_copied;
    const char *empty_file;
    const char **claimed; /* real paths that a manifest has a use for */
    size_t claimed_count;
    bool portable_names;    /* listings leave out, with a warning, what Kattis takes as absent */
    bool states_comparison; /* the package says that it has no checker */
    struct unpacking unpacking;
    bool unpacked;       /* the package came out of an archive */
    const char *scratch; /* holds the decompressed tests, or NULL */
    size_t decompressed;
};

static inline void drop_reader(struct reader *reader)
{
    arena_free(&reader->temporary);
}

/* listing.c: looking at a package's files, within its allowed root. */

/* How far the links of the package in `folder`, a real path, may lead. */
const char *allowed_root_of(struct arena *arena, const char *folder);
/* The top of the git work tree around a folder, unless it is such as a home folder; or NULL. */
const char *work_tree_of(struct arena *arena, const char *start);
/* Requires that `path` exists and lies within the allowed root once its links are followed. */
bool reader_admit(struct reader *reader, const char *path);
/* Joins two paths in the problem's arena. */
const char *reader_join(struct reader *reader, const char *folder, const char *name);
/* Sets *path to the admitted folder/name, or to NULL if there is no such entry. */
bool reader_find(struct reader *reader, const char *folder, const char *name, const char **path);
/* As reader_find() in the problem's folder, for a path that a manifest gives and so must exist. */
bool reader_declared(struct reader *reader, const char *relative, const char **path);
/* As reader_find() in the problem's folder, in any letter case. */
bool reader_manifest(struct reader *reader, const char *name, const char **path);
/* Refuses a folder that lies deeper than DEEPEST_FOLDER. */
bool reader_check_depth(struct reader *reader, const char *path, int depth);
/* Lists an admitted folder, in no order. A NULL path gives an empty listing. */
bool reader_list(struct reader *reader, const char *path, struct listing *listing);
/* Takes the claimed paths out of a listing, as they are neither tests nor tools. */
void reader_drop_claimed(const struct reader *reader, struct listing *listing);
/* As reader_list() for folder/name, sorted; empty, with a NULL path, if it is no folder. */
bool reader_list_inner(struct reader *reader, const char *folder, const char *name,
                       struct listing *listing);
/* The admitted path of an entry, in the problem's arena. A data file's has its link resolved. */
bool reader_entry_path(struct reader *reader, const struct listing *listing,
                       const struct entry *entry, const char **path);
bool reader_data_path(struct reader *reader, const struct listing *listing,
                      const struct entry *entry, const char **path);
/* As reader_data_path() for the file with this name in a sorted listing; NULL if there is none. */
bool reader_listed_file(struct reader *reader, const struct listing *listing, const char *name,
                        const char **path);
/* What an entry among programs is. A folder counts as a source. */
enum program_form { FORM_SOURCE, FORM_BINARY, FORM_NO_PROGRAM };
enum program_form reader_program_form(struct reader *reader, const struct listing *listing,
                                      const struct entry *entry);
/* By bytes. */
void listing_sort(struct listing *listing);
/* For a sorted listing. */
const struct entry *listing_search(const struct listing *listing, const char *name);
/* For any listing, in any letter case. */
const struct entry *listing_find(const struct listing *listing, const char *name);

/* contents.c */

/* The whole of an admitted text file, cleaned. A NULL path gives NULL. */
bool reader_text(struct reader *reader, const char *path, struct arena *arena, const char **text);
/* The lines last as long as the reader. */
bool reader_lines(struct reader *reader, const char *path, struct lines *lines);
/* Appends nothing if the file cannot be read, which using it reports. */
void read_start_of(const char *path, size_t limit, struct buffer *start);
bool reader_scratch_folder(struct reader *reader, const char **path);
/* Writes a new file in scratch space. `name` is NULL if any will do. */
bool reader_scratch_file(struct reader *reader, const char *name, const char *text,
                         const char **path);
/* Loads the JSON file with this name in the problem's folder. Without one, both stay NULL. */
bool reader_json(struct reader *reader, const char *name, const char **path, cJSON **root);
/* Makes *path, an admitted compressed file, a decompressed copy of it. */
bool reader_decompress(struct reader *reader, const char **path);
/* An empty input or answer, for tests that need none. */
bool reader_empty_file(struct reader *reader, const char **path);

/* reader.c: building the problem. */

void reader_doubt(struct reader *reader, enum doubt doubt, const char *file, const char *format,
                  ...) PRINTF_LIKE(4, 5);
/* For what cannot make a result wrong. */
#define reader_warn(reader, ...) reader_doubt((reader), DOUBT_NONE, __VA_ARGS__)
/* The index of a new last member of `parent`. Pointers to groups do not survive it. */
size_t reader_add_group(struct reader *reader, size_t parent, struct group group);
/* The group's index, or the number of groups if none has the name. */
size_t reader_group_named(const struct reader *reader, const char *name);
/* Lets `group` score only if all tests of the group `required` pass. */
void reader_require(struct reader *reader, struct group *group, size_t required);
/* Appends a test to the problem and to test.group. */
bool reader_add_test(struct reader *reader, struct test test);
/* Shares a group's max_score among its own tests, as its score rule asks. */
void reader_share_points(struct reader *reader, size_t group);
/* A solution or a tool at an admitted path, named by its path within the problem. */
struct source reader_source(struct reader *reader, const char *path, bool is_tool);
/* Pointers to validators do not survive this. */
struct tool *reader_add_validator(struct reader *reader, struct tool validator);
/* The validator whose source has this path, or NULL. */
struct tool *reader_validator_at(const struct reader *reader, const char *path);
/* Has every validator run with these arguments on the test. */
void reader_validate_with(struct reader *reader, struct test *test, const char *const *args);
/* Gives each of a group's tests these runs of validators. */
void reader_validate_group(struct reader *reader, size_t group, const struct validator_args *runs,
                           size_t count);
/* A copy in the problem's arena. */
struct recipe *reader_recipe(struct reader *reader, struct recipe recipe);
/* Adds an admitted file to a driver; under its own name if `name` is NULL. */
struct added_file *reader_driver_file(struct reader *reader, struct driver *driver,
                                      const char *path, const char *name);
/* Requires a bare file name for a submission's input or output; "" and NULL become NULL. */
bool reader_stream_name(struct reader *reader, const char *name, const char **stream);
/* The words of `text` in the problem's arena; NULL if it has none. */
const char *const *reader_words(struct reader *reader, const char *text);
/* Sets the limits that are not 0. */
void reader_set_limits(struct reader *reader, double seconds, double memory_mib, double output_mib);

/* tree.c: both take NULL for no folder. */

/* Admits the files under an admitted folder, and adds them to a driver by their paths in it. */
bool reader_driver_folder(struct reader *reader, const char *path, struct driver *driver);
/* Has an admitted file, or a folder's content, laid over each submission under `name`. */
bool reader_provide(struct reader *reader, const char *path, const char *name);
/* Copies the files under an admitted folder to the new folder `copy`. */
bool reader_copy_folder(struct reader *reader, const char *path, const char *copy);
/* Admits a folder of data; if it has links, *path becomes a copy with files in their place. */
bool reader_without_links(struct reader *reader, const char **path);

/* drivers.c */

/*
 * For a format that leaves them unsaid: sets what is still unset of a driver's entry and the
 * submission's name, from its code in the driver's own language.
 */
void reader_study_driver(struct reader *reader, struct driver *driver);
/* The id of the language of a driver's source or header, by its name; NULL if it is neither. */
const char *driver_language_of(const char *name);
void reader_add_driver(struct reader *reader, struct driver driver);

/* unused.c: what looks like a test or a checker is used, or else it leaves a doubt. */

/* For a file that shows a test to be missing or unused. */
void reader_lacks_test(struct reader *reader, const char *file, enum doubt doubt,
                       const char *message);
void reader_lone_answer(struct reader *reader, const char *path);
/* One warning that names files which look like tests and are not used. Sorts `paths`. */
void reader_unused_tests(struct reader *reader, struct list *paths, const char *advice);
/* Looks for a checker or interactor in a folder, once the problem's tools are known. */
void reader_unused_tools(struct reader *reader, const struct listing *folder);

/* subtasks.c: makes the problem's limits the widest that any of its tests has. */
void reader_widen_limits(struct reader *reader);

/* repeats.c */

/* Sets every test's same_as. */
void reader_mark_repeats(struct reader *reader);
