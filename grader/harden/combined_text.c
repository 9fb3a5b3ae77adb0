/* Writing many changes of one file as one program. */
#include "harden/combined_text.h"

#include "base/path.h"
#include "base/text.h"

/* It keeps to the same rules as the code that it starts with. */
#define PICKER                                                                                     \
    HUGE_PAGES_CODE                                                                                \
    "\nstatic unsigned grader_change[%zu];\n#ifdef __cplusplus\nextern \"C\"\n#endif\n"            \
    "char *grader_getenv(const char *) __asm__(\"getenv\");\n"                                     \
    "__attribute__((constructor(101))) static void grader_pick(void) {\n"                          \
    "unsigned grader_site = 0, grader_number = 0;\n"                                               \
    "for (const char *grader_at = grader_getenv(\"" CHANGE_VARIABLE "\");\n"                       \
    "grader_at && *grader_at; grader_at++)\n"                                                      \
    "if (*grader_at == ':') grader_site = grader_number, grader_number = 0;\n"                     \
    "else if (*grader_at == ',') grader_change[grader_site] = grader_number, grader_number = 0;\n" \
    "else grader_number = 10 * grader_number + (unsigned)(*grader_at - '0');\n}\n"

static bool is_cpp(const struct combinable *source)
{
    return language_extension(source->bundle->language, "a.cpp") != NULL;
}

static size_t shared_length(const struct tokens *tokens, const char *text)
{
    size_t length = 0;
    int conditions = 0;
    bool included = false;
    for (size_t at = 0; at < tokens->count; at++) {
        conditions += tokens_match(tokens, at, "# if") || tokens_match(tokens, at, "# ifdef") ||
                      tokens_match(tokens, at, "# ifndef");
        conditions -= tokens_match(tokens, at, "# endif");
        included |= tokens_match(tokens, at, "# include");
        if (included && !conditions && tokens->items[at].kind == TOKEN_END) {
            length = (size_t)(tokens->items[at].text - text);
            included = false;
        }
    }
    return length;
}

/* The index of the brace that opens the body of main, or 0. */
static size_t find_main(const struct tokens *tokens)
{
    for (size_t at = 0; at < tokens->count; at = GREATER(tokens->items[at].partner, at) + 1) {
        if (tokens_match(tokens, at, "main (") &&
            tokens_match(tokens, tokens->items[at + 1].partner + 1, "{"))
            return tokens->items[at + 1].partner + 1;
    }
    return 0;
}

void combinable_read(const struct bundle *bundle, const struct bundle_file *file,
                     struct combinable *source)
{
    const struct language_syntax *syntax = &bundle->language->syntax;
    size_t source_count = 0;
    for (size_t i = 0; i < bundle->file_count; i++)
        source_count += bundle->files[i].is_source;
    bool is_script = list_has(bundle->language->runtime.run, "{program}/{main}") &&
                     text_is(file->name, bundle->main) && !strchr(file->name, '/') &&
                     !bundle->driver;
    bool as_files = is_script || (source_count == 1 && bundle->main_class);
    *source =
        (struct combinable){bundle, file, .can_be_copied = as_files, .copies_are_files = as_files};
    tokens_read(bundle->language, file->bytes, &source->tokens);
    if (!syntax->follows_includes)
        return;
    source->shared_length = shared_length(&source->tokens, file->bytes);
    source->can_be_copied = source_count == 1 && find_main(&source->tokens);
    sites_find(&source->tokens, file->bytes, is_cpp(source), &source->sites);
}

void combinable_free(struct combinable *source)
{
    tokens_free(&source->tokens);
    sites_free(&source->sites);
}

size_t combinable_site(const struct combinable *source, const struct mutation *mutation,
                       const bool *dropped)
{
    struct text_edit whole = mutation_extent(mutation);
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < source->sites.count && source->sites.items[i].start <= whole.offset;
         i++) {
        const struct site *site = &source->sites.items[i];
        if (site->start >= source->shared_length && whole.offset + whole.length <= site->end &&
            !(dropped && dropped[i]))
            found = i;
    }
    return found;
}

/* Each stretch has lines of its own, so that a compiler's error names one. */
static void begin_stretch(struct combined_text *written, size_t member, size_t site)
{
    buffer_add_text(&written->text, "\n");
    *PUSH(written->stretches, written->stretch_count) =
        (struct stretch){written->text.length, member, site};
}

struct switch_writer {
    const struct combinable *source;
    struct combined_change *members;
    size_t count;
    struct combined_text *written;
    const bool *is_used; /* for each site */
    size_t next_site, numbers;
};

/* What goes around all choices, and around a test and its choice, for each kind of site. */
static const struct {
    const char *open, *before_test, *after_test, *after_choice, *otherwise, *close;
} forms[] = {
    [SITE_STATEMENT] = {"{", "if (", ") {", "} else ", "{", "}}"},
    [SITE_CONDITION] = {"(", "", " ? !!(", ") : ", "!!(", "))"},
    [SITE_VALUE] = {"(", "", " ? (", ") : ", "(", "))"},
};

static void write_up_to(struct switch_writer *writer, size_t start, size_t end, size_t around);

/* One test spares the unchanged site those of each change. */
static void write_site(struct switch_writer *writer, size_t index, size_t around)
{
    const struct site *site = &writer->source->sites.items[index];
    const __typeof__(*forms) *form = &forms[site->kind];
    struct buffer *text = &writer->written->text;
    size_t left = 0;
    for (size_t i = 0; i < writer->count; i++)
        left += writer->members[i].site == index && !writer->members[i].left_out;
    begin_stretch(writer->written, SIZE_MAX, index);
    buffer_add_text(text, form->open);
    if (left)
        buffer_format(text, "%sgrader_change[%zu]%s", form->before_test, index, form->after_test);
    EACH_IN (member, writer->members, writer->count) {
        if (member->site != index || member->left_out)
            continue;
        SCOPED(drop_text)
        char *changed = mutation_apply_within(member->mutation, writer->source->file->bytes,
                                              site->start, site->end);
        member->number = ++writer->numbers;
        if (--left)
            buffer_format(text, "%sgrader_change[%zu] == %zuu%s", form->before_test, index,
                          member->number, form->after_test);
        else
            buffer_add_text(text, form->otherwise);
        begin_stretch(writer->written, (size_t)(member - writer->members), index);
        buffer_add_text(text, changed);
        begin_stretch(writer->written, SIZE_MAX, index);
        buffer_format(text, "%.*s%s", !left, form->close, form->after_choice);
    }
    buffer_add_text(text, form->otherwise);
    write_up_to(writer, site->start, site->end, index);
    buffer_add_text(text, form->close);
    begin_stretch(writer->written, SIZE_MAX, around);
}

static void write_up_to(struct switch_writer *writer, size_t start, size_t end, size_t around)
{
    const struct sites *sites = &writer->source->sites;
    const char *original = writer->source->file->bytes;
    while (writer->next_site < sites->count && sites->items[writer->next_site].start < end) {
        const struct site *site = &sites->items[writer->next_site];
        if (!writer->is_used[writer->next_site++] || site->start < start || site->end > end)
            continue;
        buffer_add(&writer->written->text, original + start, site->start - start);
        write_site(writer, writer->next_site - 1, around);
        start = site->end;
    }
    buffer_add(&writer->written->text, original + start, end - start);
}

void combine_switches(const struct combinable *source, struct combined_change *members,
                      size_t count, struct combined_text *written)
{
    SCOPED(drop_memory) bool *is_used = xcalloc(source->sites.count + 1, sizeof *is_used);
    for (size_t i = 0; i < count; i++) {
        members[i].number = 0;
        if (members[i].site != SIZE_MAX)
            is_used[members[i].site] = true;
    }
    buffer_format(&written->text, "%.*s" PICKER, (int)source->shared_length, source->file->bytes,
                  source->sites.count);
    struct switch_writer writer = {source, members, count, written, .is_used = is_used};
    write_up_to(&writer, source->shared_length, source->file->length, SIZE_MAX);
}

static void add_word(struct list *words, const struct token *token)
{
    SCOPED(drop_text) char *word = token_copy(token);
    if (token->kind == TOKEN_NAME && !text_starts(word, "__") &&
        !list_has(LIST("struct", "union", "enum"), word) && !list_has(words->items, word))
        list_add(words, word);
}

/* C has no namespaces, so macros rename what a copy declares outside its functions. */
static void list_globals(const struct combinable *source, struct list *names)
{
    const struct tokens *tokens = &source->tokens;
    bool in_value = false;
    for (size_t at = 1; at < tokens->count; at = GREATER(tokens->items[at].partner, at) + 1) {
        const struct token *token = &tokens->items[at];
        while (token_is(token, "#") && at + 1 < tokens->count &&
               tokens->items[at].kind != TOKEN_END)
            at++;
        in_value =
            token_is(token, "=") || (in_value && token->kind != TOKEN_END && !token_is(token, ","));
        if (in_value || token->text < source->file->bytes + source->shared_length)
            continue;
        if ((token_is_word(token - 1) || token_is_any(token - 1, LIST("*", ",", "}")) ||
             token_is(token, "main")) &&
            token_is_any(token_at(tokens, at + 1), LIST("(", "[", "=", ",", ";", "{")))
            add_word(names, token);
        bool opens_enum = tokens_match(tokens, at - 1, "enum {") ||
                          (tokens_match(tokens, at - 2, "enum") && token_is(token, "{"));
        for (size_t inner = at + 1; opens_enum && inner < token->partner; inner++) {
            if (token_is_any(&tokens->items[inner - 1], LIST("{", ",")))
                add_word(names, &tokens->items[inner]);
        }
    }
}

/* Only the real main may end without a return. */
static void write_copy(const struct combinable *source, const struct mutation *mutation,
                       struct buffer *text)
{
    SCOPED(drop_text)
    char *changed = mutation_apply_within(mutation, source->file->bytes, source->shared_length,
                                          source->file->length);
    SCOPED(tokens_free) struct tokens tokens = {0};
    tokens_read(source->bundle->language, changed, &tokens);
    size_t body = find_main(&tokens);
    const char *end =
        body ? tokens.items[tokens.items[body].partner].text : changed + strlen(changed);
    buffer_format(text, "%.*s return 0; %s\n", (int)(end - changed), changed, end);
}

static void undefine_macros(const struct combinable *source, size_t from, struct buffer *text)
{
    const struct tokens *tokens = &source->tokens;
    for (size_t at = 0; at + 2 < tokens->count; at++) {
        const struct token *name = &tokens->items[at + 2];
        if (tokens_match(tokens, at, "# define") && name->text >= source->file->bytes + from)
            buffer_format(text, "#undef %.*s\n", (int)name->length, name->text);
    }
}

static void write_c_copies(const struct combinable *source, struct combined_change *members,
                           size_t count, struct combined_text *written)
{
    const struct mutation unchanged = {source->shared_length, .replacement = ""};
    const struct tokens *tokens = &source->tokens;
    size_t parameters_end = find_main(tokens) - 1;
    const char *arguments =
        parameters_end - tokens->items[parameters_end].partner > 2 ? "count, words" : "";
    struct buffer *text = &written->text;
    SCOPED(buffer_free) struct buffer calls = {0};
    SCOPED(list_free) struct list globals = {0};
    if (!is_cpp(source))
        list_globals(source, &globals);
    buffer_format(text, "%.*s" PICKER, (int)source->shared_length, source->file->bytes, (size_t)1);
    for (size_t number = 0; number <= count; number++) {
        if (number && members[number - 1].left_out)
            continue;
        begin_stretch(written, number - 1, SIZE_MAX);
        if (is_cpp(source))
            buffer_format(text, "namespace " COPY_NAME "%zu {\n", number);
        EACH (name, globals.items)
            buffer_format(text, "#undef %s\n#define %s " COPY_NAME "%zu_%s\n", *name, *name, number,
                          *name);
        write_copy(source, number ? members[number - 1].mutation : &unchanged, text);
        buffer_add_text(text, is_cpp(source) ? "}\n" : "#undef main\n");
        undefine_macros(source, source->shared_length, text);
        buffer_format(&calls, "case %zu: return " COPY_NAME "%zu%smain(%s);\n", number, number,
                      is_cpp(source) ? "::" : "_", arguments);
    }
    begin_stretch(written, SIZE_MAX, SIZE_MAX);
    undefine_macros(source, 0, text);
    buffer_format(text, "int main(int count, char **words) { switch (*grader_change) {\n%s}}\n",
                  calls.bytes);
}

static void write_java_copies(const struct combinable *source, struct combined_change *members,
                              size_t count, struct combined_text *written)
{
    const struct bundle_file *file = source->file;
    bool has_package = tokens_match(&source->tokens, 0, "package");
    int split = has_package ? (int)(token_at(&source->tokens, 1)->text - file->bytes) : 0;
    buffer_add_text(&written->text, file->bytes);
    for (size_t i = 0; i < count; i++) {
        if (members[i].left_out)
            continue;
        SCOPED(drop_text)
        char *changed =
            mutation_apply_within(members[i].mutation, file->bytes, (size_t)split, file->length);
        list_take(&written->more_files, xformat(COPY_NAME "%zu/%s", i + 1, path_name(file->name)));
        list_take(&written->more_files,
                  xformat("package " COPY_NAME "%zu%s%s", i + 1, has_package ? "." : ";", changed));
    }
}

static void write_script_copies(const struct combinable *source, struct combined_change *members,
                                size_t count, struct combined_text *written)
{
    const struct bundle_file *file = source->file;
    buffer_add_text(&written->text, file->bytes);
    for (size_t i = 0; i < count; i++) {
        if (members[i].left_out)
            continue;
        list_take(&written->more_files,
                  xformat(COPY_NAME "%zu%s", i + 1, path_extension(file->name)));
        list_take(&written->more_files, mutation_apply(members[i].mutation, file->bytes));
    }
}

void combine_copies(const struct combinable *source, struct combined_change *members, size_t count,
                    struct combined_text *written)
{
    for (size_t i = 0; i < count; i++)
        members[i].number = members[i].left_out ? 0 : i + 1;
    if (source->bundle->main_class)
        write_java_copies(source, members, count, written);
    else if (source->copies_are_files)
        write_script_copies(source, members, count, written);
    else
        write_c_copies(source, members, count, written);
}

void combined_text_free(struct combined_text *written)
{
    buffer_free(&written->text);
    free(written->stretches);
    list_free(&written->more_files);
}

struct stretch combined_text_at(const struct combined_text *written, long line)
{
    const char *text = buffer_text(&written->text);
    const char *at = text;
    for (; line > 1 && strchr(at, '\n'); line--)
        at = strchr(at, '\n') + 1;
    struct stretch found = {.member = SIZE_MAX, .site = SIZE_MAX};
    for (size_t i = 0;
         i < written->stretch_count && written->stretches[i].start <= (size_t)(at - text); i++)
        found = written->stretches[i];
    return found;
}
