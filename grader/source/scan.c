/* What can be told of a source without compiling it. */
#include "source/scan.h"

#include "base/buffer.h"
#include "base/text.h"

#include <strings.h>

enum { MOST_DEFINITIONS = 2000, MOST_MEMBERS = 64, LONGEST_HEAD = 200, DEEPEST_BLOCK = 100 };

static void find_main(struct scan *scan)
{
    const struct tokens *tokens = &scan->tokens;
    int conditions = 0;
    bool unconditional = tokens->cut; /* it may be in what was not read */
    for (size_t i = 0; i < tokens->count; i++) {
        if (token_is(&tokens->items[i], "#"))
            conditions += token_is_any(token_at(tokens, i + 1), LIST("if", "ifdef", "ifndef")) -
                          token_is(token_at(tokens, i + 1), "endif");
        EACH (mark, scan->language->syntax.main_marks) {
            bool found = tokens_match(tokens, i, *mark) && !token_is(token_at(tokens, i - 1), ".");
            scan->role.has_main |= found;
            unconditional |= found && conditions <= 0;
        }
    }
    scan->role.main_is_conditional = scan->role.has_main && !unconditional;
    scan->role.has_main |= unconditional;
}

static void add_definition(struct scan *scan, const struct token *name, const char *signature)
{
    if (scan->names.count == MOST_DEFINITIONS)
        return;
    list_take(&scan->names, token_copy(name));
    list_add(&scan->signatures, signature ? signature : scan->names.items[scan->names.count - 1]);
}

/* Its signature is "Tree::add(int,Node)" for `Tree::add(int key, Node parent)`. */
static void add_function(struct scan *scan, size_t name)
{
    const struct token *items = scan->tokens.items;
    SCOPED(buffer_free) struct buffer signature = {0};
    size_t first = name > 1 && token_is(&items[name - 1], "::") ? name - 2 : name;
    for (size_t i = first; i <= items[name + 1].partner; i++) {
        bool names_parameter = i > name && token_is_word(&items[i]) &&
                               token_is_any(&items[i + 1], LIST(",", ")")) &&
                               !token_is_any(&items[i - 1], LIST(",", "("));
        if (!names_parameter)
            buffer_add(&signature, items[i].text, items[i].length);
    }
    add_definition(scan, &items[name], signature.bytes);
}

/* Whether a body, and no semicolon, follows the parameters that open at `at`. */
static bool has_body(const struct tokens *tokens, size_t at)
{
    for (size_t steps = 0; steps < LONGEST_HEAD && token_at(tokens, at)->kind != TOKEN_END;
         steps++) {
        if (token_is(&tokens->items[at], "{"))
            return true;
        at = GREATER(tokens->items[at].partner, at) + 1;
    }
    return false;
}

/* Outside all braces but those of a namespace. What may be defined twice is left out. */
static void find_functions(struct scan *scan)
{
    const struct tokens *tokens = &scan->tokens;
    bool is_private = false, opens_scope = false, has_name = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        is_private |= token_is_any(token, LIST("static", "inline", "template", "#"));
        opens_scope |= (token_is(token, "namespace") && token_is_word(token_at(tokens, i + 1))) ||
                       tokens_match(tokens, i, "extern \"C\" {");
        if (token->kind == TOKEN_NAME && !is_private && !has_name &&
            tokens_match(tokens, i + 1, "(") && tokens->items[i + 1].partner > i + 1 &&
            has_body(tokens, i + 1)) {
            add_function(scan, i);
            has_name = true;
        }
        bool ends = token->kind == TOKEN_END || token_is(token, "{");
        if (token->partner > i && !opens_scope)
            i = token->partner;
        if (ends)
            is_private = opens_scope = has_name = false;
    }
}

static void find_classes(struct scan *scan)
{
    const struct tokens *tokens = &scan->tokens;
    for (size_t i = 0; i < tokens->count; i = GREATER(tokens->items[i].partner, i) + 1) {
        if (token_is_any(&tokens->items[i], LIST("class", "interface", "enum", "record")) &&
            token_is_word(token_at(tokens, i + 1)))
            add_definition(scan, &tokens->items[i + 1], NULL);
    }
}

/* What one unindented line of a script does. */
struct script_line {
    bool reads, prints, starts, assigns;
};

static struct script_line read_script_line(const struct tokens *tokens, size_t first)
{
    struct script_line line = {
        .prints = token_is_any(&tokens->items[first], LIST("print", "puts", "console", "echo"))};
    bool in_call = false;
    for (size_t i = first; i == first || !token_at(tokens, i)->starts_line; i++) {
        const struct token *token = &tokens->items[i];
        bool calls_input = tokens_match(tokens, i, "input (");
        in_call |= token_is(token, "(");
        line.assigns |= !in_call && token_is(token, "=");
        line.reads |=
            calls_input || token_is_any(token, LIST("stdin", "STDIN", "gets", "readFileSync"));
        line.starts |= calls_input ||
                       token_is_any(token, LIST("__name__", "main", "print", "puts", "console"));
    }
    return line;
}

static void find_script_role(struct scan *scan, const char *code)
{
    const struct tokens *tokens = &scan->tokens;
    bool reads = false, prints = false;
    const struct token *opening = token_at(tokens, 0);
    if (opening->length == strlen("unit") &&
        strncasecmp(opening->text, "unit", opening->length) == 0)
        return;
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *first = &tokens->items[i];
        if (!token_is_word(first) || (first->text != code && first->text[-1] != '\n'))
            continue;
        if (token_is_any(first, LIST("def", "class", "function")))
            add_definition(scan, token_at(tokens, i + 1), NULL);
        if (token_is_any(first, LIST("def", "class", "function", "import", "from", "export",
                                     "module", "end")))
            continue;
        struct script_line line = read_script_line(tokens, i);
        if (line.assigns)
            add_definition(scan, first, NULL);
        if (line.starts)
            scan->role.script = SCRIPT_IS_A_PROGRAM;
        else if (!scan->role.script && (!line.assigns || first->kind == TOKEN_KEYWORD))
            scan->role.script = SCRIPT_UNCLEAR;
        reads |= line.reads;
        prints |= line.prints;
    }
    scan->role.solves_when_loaded = reads && prints;
}

void scan_code(const struct language *language, const char *code, struct scan *scan)
{
    scan->language = language;
    tokens_read(language, code, &scan->tokens);
    find_main(scan);
    if (!language->syntax.main_marks)
        find_script_role(scan, code);
    else if (language->syntax.names_files_for_classes)
        find_classes(scan);
    else if (language->syntax.follows_includes)
        find_functions(scan);
}

void scan_free(struct scan *scan)
{
    tokens_free(&scan->tokens);
    list_free(&scan->names);
    list_free(&scan->signatures);
}

/* A class's members are not among its file's names, so there any mention without a dot counts. */
static bool offers(const struct scan *scan, const struct token *member)
{
    SCOPED(drop_text) char *name = token_copy(member);
    if (!token_is_word(member) || text_is(name, "main"))
        return false;
    for (size_t i = 0; scan->language->syntax.names_files_for_classes && i < scan->tokens.count;
         i++) {
        if (token_is(&scan->tokens.items[i], name) &&
            !token_is(token_at(&scan->tokens, i - 1), "."))
            return true;
    }
    return list_has(scan->names.items, name);
}

bool scan_uses_member(const struct scan *user, const char *name, const struct scan *used)
{
    const struct tokens *tokens = &user->tokens;
    for (size_t i = 0, tried = 0; i < tokens->count && tried < MOST_MEMBERS; i++) {
        if (!token_is(&tokens->items[i], name))
            continue;
        tried++;
        const struct token *next = token_at(tokens, i + 1);
        if (token_is_any(next, LIST(".", "::", "import")) && offers(used, token_at(tokens, i + 2)))
            return true;
        if (token_is_any(token_at(tokens, i - 1), LIST("new", "extends", "implements")) &&
            !token_is(next, "<"))
            return true;
    }
    return false;
}

bool scan_starts_processes(const struct scan *scan)
{
    const struct tokens *tokens = &scan->tokens;
    EACH (call, scan->language->syntax.process_calls) {
        SCOPED(drop_text) char *word = xstrndup(*call, strcspn(*call, " "));
        for (size_t i = 0; i < tokens->count; i++) {
            if (!tokens_match(tokens, i, *call))
                continue;
            if (list_has(scan->names.items, word) || token_is(token_at(tokens, i - 1), "def"))
                break; /* a function of its own */
            if (!scan->language->syntax.follows_includes ||
                !token_is_any(token_at(tokens, i - 1), LIST(".", "->")))
                return true;
        }
    }
    return false;
}

/* How many blocks are open at a token that starts a line. `columns` has where each is indented. */
static size_t block_depth(const char *code, const struct token *token, size_t *columns,
                          size_t depth)
{
    const char *line = token->text;
    while (line > code && line[-1] != '\n')
        line--;
    size_t column = (size_t)(token->text - line);
    while (depth && columns[depth] > column)
        depth--;
    if (columns[depth] < column && depth < DEEPEST_BLOCK)
        columns[++depth] = column;
    return depth;
}

void scan_hash(struct hash *hash, const struct language *language, const char *code)
{
    SCOPED(tokens_free) struct tokens tokens = {0};
    size_t columns[DEEPEST_BLOCK + 1] = {0};
    size_t depth = 0;
    tokens_read(language, code, &tokens);
    EACH_IN (token, tokens.items, tokens.count) {
        if (language->syntax.indents_blocks && token->starts_line && token->starts_statement) {
            depth = block_depth(code, token, columns, depth);
            hash_number(hash, (double)depth);
        }
        hash_bytes(hash, token->text, token->length);
    }
    hash_text(hash, tokens.cut ? code : NULL);
}
