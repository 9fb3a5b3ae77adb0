/* What a submission takes from the other files that its author handed in. */
#include "source/own_files.h"

#include "base/clean_text.h"
#include "base/path.h"
#include "base/text.h"
#include "model/problem.h"
#include "source/file_kind.h"
#include "source/scan.h"

#include <search.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_HELPERS = 500, MOST_HELPERS_MIB = 32, LARGEST_UNNAMED_MIB = 16 };

#define EACH_OTHER(own, source)                                                                    \
    for (const struct own_file *(own) = (source)->own_files + 1;                                   \
         (own) < (source)->own_files + (source)->own_file_count; (own)++)

size_t name_shared_folders(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        length = a[i] == '/' ? i + 1 : length;
    return length;
}

/* A step up counts for more than any way down, and what is for something else comes last. */
static int distance(const struct own_file *from, const struct own_file *to)
{
    size_t shared = name_shared_folders(from->name, to->name);
    size_t up = text_count(from->name + shared, '/'), down = text_count(to->name + shared, '/');
    return 10000 * to->is_apart + (int)(100 * up + down);
}

/* Its name from the program's folder. */
static char *name_in_bundle(const struct source *source, const struct own_file *own)
{
    size_t shared = name_shared_folders(source->own_files->name, own->name);
    struct buffer name = {0};
    for (size_t steps = text_count(source->own_files->name + shared, '/'); steps > 0; steps--)
        buffer_add_text(&name, "../");
    buffer_add_text(&name, own->name + shared);
    return buffer_take(&name);
}

const struct own_file *own_file_beside(const struct source *source, const struct own_file *from,
                                       const char *relative)
{
    SCOPED(drop_text) char *name = from ? bundle_name_beside(from->name, relative) : NULL;
    for (size_t i = 0; name && i < source->own_file_count; i++) {
        if (text_is(source->own_files[i].name, name))
            return &source->own_files[i];
    }
    return NULL;
}

static bool are_copies(const struct own_file *a, const struct own_file *b)
{
    struct digest first, second;
    /* Adding a file reports that it cannot be read. */
    return hash_of_file(a->path, &first, IGNORE_ERROR) &&
           hash_of_file(b->path, &second, IGNORE_ERROR) && text_is(first.hex, second.hex);
}

bool own_file_nearest(const struct source *source, const struct own_file *from, const char *ending,
                      bool any_case, const struct own_file **found, struct error *err)
{
    const struct own_file *rival = NULL;
    from = from ? from : source->own_files;
    EACH_OTHER(own, source)
    {
        const char *end = own->name + GREATER(strlen(own->name), strlen(ending)) - strlen(ending);
        if ((any_case ? strcasecmp : strcmp)(end, ending) != 0 ||
            (end > own->name && end[-1] != '/'))
            continue;
        int further = *found ? distance(from, own) - distance(from, *found) : -1;
        if (further < 0) {
            *found = own;
            rival = NULL;
        } else if (!further && !are_copies(own, *found)) {
            rival = own;
        }
    }
    return !rival ||
           fail(err, 0, "%s could be %s or %s; keep one", ending, (*found)->name, rival->name);
}

bool own_file_add(struct bundle *bundle, const struct own_file *own, const char *name,
                  struct error *err)
{
    if (own->trouble)
        return fail(err, 0, "it needs %s, but %s", own->name, own->trouble);
    if (!bundle_add(bundle, own->path, name, NULL, err))
        return false;
    bundle_find(bundle, name)->own = own;
    return true;
}

struct helper {
    const struct own_file *own;
    int distance;
    struct buffer code;
    struct scan scan;
    bool linked;
};

struct linker {
    struct helper *helpers; /* the nearest first */
    size_t count;
    size_t files_read;                /* of the bundle's */
    void *words, *names, *signatures; /* trees of what those mention and define */
};

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void tree_take(void **tree, char *text)
{
    char **kept = tsearch(text, tree, compare_texts);
    if (!kept)
        out_of_memory();
    if (*kept != text)
        free(text);
}

static bool tree_has(void *const *tree, const char *text)
{
    return tfind(text, tree, compare_texts) != NULL;
}

static int by_distance(const void *a, const void *b)
{
    const struct helper *left = a, *right = b;
    return left->distance != right->distance ? left->distance - right->distance
                                             : strcmp(left->own->name, right->own->name);
}

static struct linker *linker_start(const struct source *source, const struct bundle *bundle)
{
    struct linker *linker = xcalloc(1, sizeof *linker);
    size_t total = 0;
    EACH_OTHER(own, source)
    {
        if (!own->trouble && language_extension(bundle->language, own->name) &&
            (!own->is_apart || bundle->language->syntax.names_files_for_classes))
            *PUSH(linker->helpers, linker->count) =
                (struct helper){own, .distance = distance(source->own_files, own)};
    }
    SORT(linker->helpers, linker->count, by_distance);
    linker->count = LESSER(linker->count, (size_t)MOST_HELPERS);
    EACH_IN (helper, linker->helpers, linker->count) {
        struct error ignored; /* then it defines nothing */
        if (total < MOST_HELPERS_MIB * MIB)
            clean_text_read(helper->own->path, MOST_HELPERS_MIB * MIB, &helper->code, &ignored);
        total += helper->code.length;
        scan_code(bundle->language, buffer_text(&helper->code), &helper->scan);
    }
    return linker;
}

void linker_free(struct linker **linker)
{
    if (!*linker)
        return;
    for (size_t i = 0; i < (*linker)->count; i++) {
        scan_free(&(*linker)->helpers[i].scan);
        buffer_free(&(*linker)->helpers[i].code);
    }
    tdestroy((*linker)->words, free);
    tdestroy((*linker)->names, free);
    tdestroy((*linker)->signatures, free);
    free((*linker)->helpers);
    free(*linker);
}

static void read_new_files(struct linker *linker, const struct bundle *bundle)
{
    for (; linker->files_read < bundle->file_count; linker->files_read++) {
        const struct bundle_file *file = &bundle->files[linker->files_read];
        SCOPED(scan_free) struct scan scan = {0};
        if (file->is_source || file->is_helper || language_of_header(file->name))
            scan_code(bundle->language, file->bytes, &scan);
        for (size_t i = 0; i < scan.tokens.count; i++) {
            if (token_is_word(&scan.tokens.items[i]))
                tree_take(&linker->words, token_copy(&scan.tokens.items[i]));
        }
        for (size_t i = 0; i < scan.names.count; i++) {
            tree_take(&linker->names, xstrdup(scan.names.items[i]));
            tree_take(&linker->signatures, xstrdup(scan.signatures.items[i]));
        }
    }
}

/*
 * Whether it defines something that the program mentions and lacks. A class of the file's own name
 * is found as an import where it lies beside the program, and from elsewhere unless it is apart.
 */
static bool is_needed(const struct linker *linker, const struct source *source,
                      const struct helper *helper)
{
    SCOPED(drop_text) char *stem = path_stem(helper->own->name);
    bool is_program = helper->scan.role.has_main || helper->own->is_apart;
    bool is_beside =
        own_file_beside(source, source->own_files, path_name(helper->own->name)) == helper->own;
    EACH (name, helper->scan.names.items) {
        bool offered = !is_program || (text_is(*name, stem) ? !helper->own->is_apart : is_beside);
        if (offered && tree_has(&linker->words, *name) && !tree_has(&linker->names, *name))
            return true;
    }
    return false;
}

/* It may then define a variable, an operator or an overload, which the scan does not list. */
static bool shares_declarations(const struct linker *linker, const struct bundle *bundle,
                                const struct helper *helper)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        SCOPED(drop_text) char *included = xformat("%s\"", path_name(bundle->files[i].name));
        if (language_of_header(bundle->files[i].name) &&
            strstr(buffer_text(&helper->code), included))
            return true;
    }
    return tree_has(&linker->words, "extern");
}

/* Sets *clashes if it defines what the program has already. No guess is made between equals. */
static bool check_clash(const struct linker *linker, const struct helper *helper, bool *clashes,
                        struct error *err)
{
    EACH (signature, helper->scan.signatures.items) {
        if (!tree_has(&linker->signatures, *signature))
            continue;
        *clashes = true;
        for (const struct helper *other = linker->helpers; other < helper; other++) {
            if (other->linked && other->distance == helper->distance &&
                list_has(other->scan.signatures.items, *signature) &&
                !are_copies(other->own, helper->own))
                return fail(err, 0, "%s and %s both define %.*s; keep one", other->own->name,
                            helper->own->name, (int)strcspn(*signature, "("), *signature);
        }
    }
    return true;
}

bool own_files_link(const struct source *source, struct bundle *bundle, struct linker **linker,
                    struct error *err)
{
    const struct language_syntax *syntax = &bundle->language->syntax;
    bool by_name = syntax->follows_includes || syntax->names_files_for_classes;
    /* Where nothing has to be imported or declared, any helper may be needed. */
    bool takes_all = !by_name && syntax->main_marks && !syntax->import_words &&
                     !(syntax->imports && *syntax->imports);
    if (!source->own_files || !(by_name || takes_all))
        return true;
    struct linker *known = *linker = *linker ? *linker : linker_start(source, bundle);
    if (known->count)
        read_new_files(known, bundle);
    EACH_IN (helper, known->helpers, known->count) {
        const struct scan_role *role = &helper->scan.role;
        SCOPED(drop_text) char *name = name_in_bundle(source, helper->own);
        bool clashes = false;
        if (bundle_find_own(bundle, helper->own) || bundle_find(bundle, name) ||
            (role->has_main && !role->main_is_conditional && !syntax->names_files_for_classes))
            continue;
        if (!check_clash(known, helper, &clashes, err))
            return false;
        if (clashes || !(takes_all || is_needed(known, source, helper) ||
                         (syntax->follows_includes && shares_declarations(known, bundle, helper))))
            continue;
        if (!own_file_add(bundle, helper->own, name, err))
            return false;
        struct bundle_file *file = bundle_find(bundle, name);
        helper->linked = file->is_source = file->is_helper = true;
        bundle_clean(source, bundle, file);
        break;
    }
    return true;
}

/* The text of the first string in the code that ends with the file name `name`, or NULL. Heap. */
static char *find_mention(const struct bundle *bundle, const char *name)
{
    size_t length = strlen(name);
    EACH_IN (file, bundle->files, bundle->file_count) {
        for (const char *at = file->bytes; language_is_code(file->name) && (at = strstr(at, name));
             at++) {
            if (at == file->bytes || !at[length] || !strchr("\"'`}", at[length]) ||
                !strchr(strchr(name, '.') ? "\"'`/ " : "\"'/", at[-1]))
                continue;
            const char *start = at;
            while (start > file->bytes && !strchr("\"'`{}\n ", start[-1]))
                start--;
            return xstrndup(start, (size_t)(at - start) + length);
        }
    }
    return NULL;
}

/* Programs often read such a file if it is there, and else standard input. */
static bool stands_for_a_test(const struct problem *problem, const char *name)
{
    SCOPED(drop_text) char *stem = path_stem(name);
    if (problem && ((problem->input_file && text_is(name, problem->input_file)) ||
                    (problem->output_file && text_is(name, problem->output_file))))
        return true;
    if (file_kind(name) != FILE_TEST_DATA)
        return false;
    return strcasecmp(path_extension(name), ".txt") == 0 ||
           (problem && problem->id && strcasecmp(stem, problem->id) == 0);
}

static bool is_plain_data(const struct own_file *own)
{
    struct stat status;
    enum file_kind kind = file_kind(own->name);
    return !own->is_apart && !own->trouble && (kind == FILE_DATA || kind == FILE_UNKNOWN) &&
           stat(own->path, &status) == 0 && status.st_size <= LARGEST_UNNAMED_MIB * MIB;
}

/* A name may not be that of a file or folder that is there already, nor lead through a file. */
static bool add_if_free(struct bundle *bundle, const struct own_file *own, const char *name,
                        struct error *err)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (path_within(name, bundle->files[i].name) || path_within(bundle->files[i].name, name))
            return true;
    }
    return own_file_add(bundle, own, name, err);
}

/*
 * Its author may have run the program in its own folder or in any above, so a file from above is
 * put beside it too, and a file that the code names is put where the code says.
 */
static bool add_data_file(const struct source *source, struct bundle *bundle,
                          const struct own_file *own, const char *mention, struct error *err)
{
    SCOPED(drop_text) char *name = name_in_bundle(source, own);
    SCOPED(drop_text) char *asked = mention ? bundle_name_beside("", mention) : NULL;
    SCOPED(drop_text) char *ending = asked ? xformat("/%s", asked) : NULL;
    const char *lowered = name;
    while (text_starts(lowered, "../"))
        lowered += strlen("../");
    bool is_code = language_is_code(name);
    if ((mention && !add_if_free(bundle, own, name, err)) ||
        (!is_code && !add_if_free(bundle, own, lowered, err)))
        return false;
    return !asked || is_code || !(text_is(own->name, asked) || text_ends(own->name, ending)) ||
           add_if_free(bundle, own, asked, err);
}

bool own_files_add_data(const struct source *source, struct bundle *bundle, struct error *err)
{
    SCOPED(drop_memory) struct helper *files = NULL;
    size_t count = 0;
    if (!source->own_files)
        return true;
    EACH_OTHER(own, source)
    {
        if (!bundle_find_own(bundle, own) &&
            !stands_for_a_test(source->problem, path_name(own->name)))
            *PUSH(files, count) =
                (struct helper){own, .distance = distance(source->own_files, own)};
    }
    SORT(files, count, by_distance);
    for (size_t i = 0; i < count; i++) {
        const struct own_file *own = files[i].own;
        SCOPED(drop_text) char *stem = path_stem(own->name);
        SCOPED(drop_text) char *mention = find_mention(bundle, path_name(own->name));
        /* A script may load a module by a name in quotes. */
        if (!mention && !own->is_apart && !bundle->language->syntax.main_marks &&
            language_extension(bundle->language, own->name))
            mention = find_mention(bundle, stem);
        if ((mention || is_plain_data(own)) && !add_data_file(source, bundle, own, mention, err))
            return false;
        if (!mention && bundle_find_own(bundle, own))
            bundle_find_own(bundle, own)->is_spare = true;
    }
    return true;
}
