/*
 * Compiling a C++ source with its opening lines precompiled.
 *
 * A macro or pragma before an include can change what the header means. So the header is made of
 * the source's own lines, all of them up to a cut, and serves only sources that open the same way.
 */
#include "compile/precompiled.h"

#include "base/path.h"
#include "base/text.h"

#define HEADER "bits/" SHARED_BUILD_NAME ".h"
#define REPLAY "bits/" SHARED_BUILD_NAME "-pragmas.h"

/* <cstdio> reads about 30 files in no time; <iostream> reads 180. */
enum { FILES_WORTH_A_HEADER = 80 };

static const char *const leading_texts[] = {HEADER, REPLAY, NULL};

static char *start_of(const struct buffer *text, size_t length)
{
    return xstrndup(buffer_text(text), length);
}

static struct digest key_of(const struct compilation *compilation,
                            const struct leading_includes *opening, size_t cut)
{
    SCOPED(drop_text) char *header = start_of(&opening->header, opening->cuts[cut].header_length);
    return shared_build_key(compilation, header);
}

static enum shared_build_state make_header(const struct compilation *user, size_t cut,
                                           struct precompiled *precompiled)
{
    const struct leading_includes *opening = &precompiled->opening;
    SCOPED(drop_text) char *header = start_of(&opening->header, opening->cuts[cut].header_length);
    SCOPED(drop_text) char *replay = start_of(&opening->replay, opening->cuts[cut].replay_length);
    struct bundle_file files[] = {{.name = HEADER, .bytes = header, .length = strlen(header)},
                                  {.name = REPLAY, .bytes = replay, .length = strlen(replay)}};
    const char *input = HEADER, *output = HEADER ".gch";
    struct compilation maker = {
        .toolchain = user->toolchain,
        .bundle = &(struct bundle){.files = files, .file_count = COUNT_OF(files)},
        .command = LIST(user->command[0], "{flags}", "-x", "c++-header", input, "-o", output),
        .flags = user->flags};
    return shared_build_make(key_of(user, opening, cut), maker, &precompiled->header);
}

/* A program's own file could stand in for any header of the same name. */
static bool hides_a_header(const struct bundle *bundle, const struct shared_build *header)
{
    EACH (path, header->dependencies.items) {
        for (size_t i = 0; i < bundle->file_count; i++) {
            if (text_is(path_name(*path), path_name(bundle->files[i].name)))
                return true;
        }
    }
    return false;
}

static bool find_header(const struct compilation *compilation, const char *code, size_t cut,
                        const char *author, struct precompiled *precompiled)
{
    const char *usual = compilation->toolchain->language->build.precompiled_header;
    struct digest key = key_of(compilation, &precompiled->opening, cut);
    enum shared_build_state state = shared_build_borrow(key, &precompiled->header);
    if (state == SHARED_BUILD_MISSING && author &&
        ((cut == 0 && leading_includes_start_with(code, usual)) ||
         shared_build_would_pay(key, author)))
        state = make_header(compilation, cut, precompiled);
    if (state == SHARED_BUILD_READY && !hides_a_header(compilation->bundle, &precompiled->header))
        return true;
    shared_build_free(&precompiled->header);
    return false;
}

/* The header would go before every source, so there must be just one. */
static const struct bundle_file *only_source(const struct bundle *bundle)
{
    const struct bundle_file *found = NULL;
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (bundle->files[i].is_source && found)
            return NULL;
        if (bundle->files[i].is_source)
            found = &bundle->files[i];
    }
    return found && strlen(found->bytes) == found->length ? found : NULL;
}

static void remove_opening(const struct bundle *bundle, const struct bundle_file *source,
                           struct precompiled *precompiled)
{
    precompiled->rest_code = leading_includes_remove(
        source->bytes, &precompiled->opening.cuts[precompiled->cuts_used - 1]);
    precompiled->rest = *bundle;
    precompiled->rest.files = xcalloc(bundle->file_count, sizeof *bundle->files);
    memcpy(precompiled->rest.files, bundle->files, bundle->file_count * sizeof *bundle->files);
    struct bundle_file *rest = &precompiled->rest.files[source - bundle->files];
    rest->bytes = precompiled->rest_code;
    rest->length = strlen(rest->bytes);
}

/* Flags may have the compiler read a file first, and then ours would not come first. */
static bool applies(const struct compilation *compilation)
{
    EACH (flag, compilation->flags) {
        if (text_starts(*flag, "-include") || text_starts(*flag, "-imacros"))
            return false;
    }
    return compilation->toolchain->language->build.precompiled_header &&
           list_has(compilation->command, "{flags}");
}

void precompiled_apply(struct compilation *compilation, const char *author,
                       struct precompiled *precompiled)
{
    const struct bundle *bundle = compilation->bundle;
    const struct bundle_file *source = applies(compilation) ? only_source(bundle) : NULL;
    if (!source)
        return;
    SCOPED(list_free) struct list names = {0};
    list_add(&names, source->name);
    for (size_t i = 0; i < bundle->file_count; i++)
        list_add(&names, bundle->files[i].name);
    leading_includes_read(source->bytes, names.items, &precompiled->opening);
    size_t used = precompiled->opening.cut_count;
    while (used && !find_header(compilation, source->bytes, used - 1, author, precompiled))
        used--;
    precompiled->cuts_used = used;
    if (!used)
        return;
    remove_opening(bundle, source, precompiled);
    compilation->bundle = &precompiled->rest;
    compilation->shared_build = precompiled->header.folder;
    compilation->leading_texts = leading_texts;
}

/*
 * Only the whole opening is noted. Sources that share just its start would each pay for a header
 * that saves little.
 */
void precompiled_review(const struct compilation *compilation, const struct compiled *compiled,
                        const char *author, const struct precompiled *precompiled)
{
    size_t cuts = precompiled->opening.cut_count;
    if (author && precompiled->cuts_used < cuts && compiled->succeeded &&
        compiled->files_read >= FILES_WORTH_A_HEADER)
        shared_build_note_missed(key_of(compilation, &precompiled->opening, cuts - 1), author);
}

void precompiled_free(struct precompiled *precompiled)
{
    leading_includes_free(&precompiled->opening);
    shared_build_free(&precompiled->header);
    free(precompiled->rest.files);
    free(precompiled->rest_code);
}
