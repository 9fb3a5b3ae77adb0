/*
 * With `long long` changed to `int`, a "%lld" that stays would fail every test and hide the
 * overflow. So a variable whose type changes gets the conversion of its new type, and any other
 * printed value that may have changed is cast to its old one.
 */
#include "harden/formats.h"

#include "base/text.h"

enum { MOST_DECLARED = 200, DEEPEST_ALIAS = 4, NO_PART = -1 };

static const char *const *const readers = LIST("scanf", "fscanf", "sscanf");
static const char *const *const writers = LIST("printf", "fprintf", "sprintf");

/* A name that the changed type declares. */
struct declared {
    size_t at;
    int part; /* 0 or 1 if the type is one of a pair's or a map's two; else NO_PART */
};

struct follower {
    const struct tokens *tokens;
    const char *text;
    size_t changed;       /* the index of the last token that is replaced */
    const char *modifier; /* of the new type, as scanf spells it */
    bool is_real;
    struct declared declared[MOST_DECLARED];
    size_t declared_count;
    struct arena *arena;
    struct mutation *mutation;
};

static bool same_text(const struct token *a, const struct token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

/* Up to the next comma outside brackets, or the end of the list. */
static size_t item_end(const struct tokens *tokens, size_t at)
{
    while (token_at(tokens, at)->kind != TOKEN_END && tokens->items[at].partner >= at &&
           !tokens_match(tokens, at, ","))
        at = tokens->items[at].partner + 1;
    return at;
}

static int angle_step(const struct token *token)
{
    if (token->kind != TOKEN_OF_TYPE || !strchr("<>", *token->text))
        return 0;
    return *token->text == '<' ? 1 : -(int)token->length;
}

/* From a type's last token to the first token after the templates around it. */
static size_t leave_templates(const struct tokens *tokens, size_t last, int *part)
{
    size_t end = last + 1;
    int depth = 0, commas = 0;
    for (size_t at = end; token_is_word(token_at(tokens, at)) || angle_step(token_at(tokens, at)) ||
                          token_is_any(token_at(tokens, at), LIST(",", "::"));
         at++) {
        commas += end == last + 1 && !depth && tokens_match(tokens, at, ",");
        depth += angle_step(&tokens->items[at]);
        if (depth < 0) {
            end = at + 1;
            depth = 0;
        }
    }
    size_t before = last;
    while (token_is_word(token_at(tokens, before)))
        before--;
    if (end > last + 1 && (commas || tokens_match(tokens, before, ",")))
        *part = !commas;
    return end;
}

static void add_declared(struct follower *follower, size_t last, int part, int depth);

static void follow_alias(struct follower *follower, size_t alias, int part, int depth)
{
    const struct tokens *tokens = follower->tokens;
    for (size_t at = alias + 1; depth < DEEPEST_ALIAS && at < tokens->count; at++) {
        if (at != follower->changed && same_text(&tokens->items[at], &tokens->items[alias]))
            add_declared(follower, at, part, depth + 1);
    }
}

/* Adds the names that the type ending at `last` declares, through any name that it is given. */
static void add_declared(struct follower *follower, size_t last, int part, int depth)
{
    const struct tokens *tokens = follower->tokens;
    size_t at = leave_templates(tokens, last, &part);
    size_t start = last;
    while (start && last - start < MOST_DECLARED && !tokens->items[start].starts_statement &&
           !tokens_match(tokens, start, "#"))
        start--;
    if (token_at(tokens, at)->kind == TOKEN_END && tokens_match(tokens, start, "# define"))
        follow_alias(follower, start + 2, part, depth);
    if (token_at(tokens, at)->kind == TOKEN_END && tokens_match(tokens, start, "using"))
        follow_alias(follower, start + 1, part, depth);
    for (bool is_first = true;; is_first = false) {
        while (token_is_any(token_at(tokens, at),
                            is_first ? LIST("*", "&", "int", "const", "unsigned") : LIST("*", "&")))
            at++;
        /* Among parameters, a comma is followed by another type. */
        const struct token *next = token_at(tokens, at + 1);
        if (token_at(tokens, at)->kind != TOKEN_NAME || token_is_word(next) ||
            token_is_any(next, LIST("<", "*", "&", "::")))
            return;
        if (tokens_match(tokens, start, "typedef"))
            follow_alias(follower, at, part, depth);
        else if (follower->declared_count < MOST_DECLARED)
            follower->declared[follower->declared_count++] = (struct declared){at, part};
        at = item_end(tokens, at);
        if (!tokens_match(tokens, at++, ","))
            return;
    }
}

static bool is_declarator(const struct tokens *tokens, size_t at)
{
    do
        at--;
    while (token_is_any(token_at(tokens, at), LIST("*", "&")));
    if (!tokens_match(tokens, at, ","))
        return token_at(tokens, at)->kind == TOKEN_NAME || angle_step(token_at(tokens, at)) < 0;
    while (at && !tokens->items[at].starts_statement && tokens->items[at - 1].partner <= at - 1)
        at = tokens->items[at - 1].partner;
    return token_is_word(&tokens->items[at]) &&
           (token_is_word(token_at(tokens, at + 1)) || angle_step(token_at(tokens, at + 1)));
}

/* The nearest one before it that no closed block hides; or the use itself. */
static size_t declaration_of(const struct tokens *tokens, size_t use)
{
    for (size_t at = use; at-- > 0;) {
        if (tokens_match(tokens, at, "}")) {
            at = LESSER(tokens->items[at].partner, at);
            if (tokens_match(tokens, at - 1, ")"))
                at = LESSER(tokens->items[at - 1].partner, at - 1);
        } else if (same_text(&tokens->items[at], &tokens->items[use]) &&
                   is_declarator(tokens, at)) {
            return at;
        }
    }
    return use;
}

static const struct declared *find_declared(const struct follower *follower, size_t use)
{
    const struct tokens *tokens = follower->tokens;
    bool is_member = token_is_any(token_at(tokens, use - 1), LIST(".", "->"));
    EACH_IN (one, follower->declared, follower->declared_count) {
        if (same_text(&tokens->items[one->at], &tokens->items[use]) &&
            (is_member || declaration_of(tokens, use) == one->at))
            return one;
    }
    return NULL;
}

/* Whether an argument such as &p[i].x has the changed type. Sets *end to where that operand ends.
 */
static bool has_changed_type(const struct follower *follower, size_t at, size_t *end)
{
    const struct tokens *tokens = follower->tokens;
    size_t name = at += token_is_any(token_at(tokens, at), LIST("&", "*"));
    int part = NO_PART;
    if (token_at(tokens, at)->kind != TOKEN_NAME)
        return false;
    for (at++; token_is_any(token_at(tokens, at), LIST("[", "(", ".", "->")); at++) {
        if (token_is_any(&tokens->items[at], LIST("[", "(")))
            at = tokens->items[at].partner;
        else if (token_is_any(token_at(tokens, ++at), LIST("first", "second")))
            part = tokens_match(tokens, at, "second");
        else if (at < tokens->count &&
                 !token_is_any(&tokens->items[at], LIST("back", "front", "top", "at")))
            name = at;
    }
    *end = at;
    const struct declared *declared = find_declared(follower, name);
    return declared && (declared->part == part || (declared->part == 1 && part == NO_PART));
}

static bool may_have_changed(const struct follower *follower, size_t first, size_t end)
{
    const struct tokens *tokens = follower->tokens;
    for (size_t at = first; at < end; at++) {
        if (at == follower->changed)
            return true;
        if (!follower->declared_count || tokens->items[at].kind != TOKEN_NAME)
            continue;
        size_t type = declaration_of(tokens, at) - 1;
        if (find_declared(follower, at) || tokens_match(tokens, type, "auto") ||
            tokens_match(tokens, type - 1, "auto &"))
            return true;
    }
    return false;
}

static void add_edit(struct follower *follower, const char *at, size_t length,
                     const char *replacement)
{
    struct mutation *mutation = follower->mutation;
    *ARENA_PUSH(follower->arena, mutation->formats, mutation->format_count) =
        (struct text_edit){(size_t)(at - follower->text), length, replacement};
}

/* One conversion, such as %5lld or "%" PRId64. */
struct conversion {
    const char *modifier; /* in the text; for the second form, its "64" */
    size_t length;
    char letter;
};

static void follow_argument(struct follower *follower, struct conversion conversion, bool reads,
                            size_t first, size_t end)
{
    const struct tokens *tokens = follower->tokens;
    bool is_real = strchr("aefgAEFG", conversion.letter) != NULL;
    bool is_wide = conversion.length && strchr(is_real ? "L" : "lLIj6", *conversion.modifier);
    size_t operand_end = first;
    if (is_real != follower->is_real || strchr("cspn[", conversion.letter) || !(reads || is_wide))
        return;
    if (has_changed_type(follower, first, &operand_end) && (reads || operand_end == end)) {
        add_edit(follower, conversion.modifier, conversion.length,
                 is_digit(*conversion.modifier) ? "32" : follower->modifier);
    } else if (!reads && may_have_changed(follower, first, end)) {
        const struct token *last = &tokens->items[end - 1];
        add_edit(follower, tokens->items[first].text, 0,
                 is_real ? "(long double)(" : "(long long)(");
        add_edit(follower, last->text + last->length, 0, ")");
    }
}

/* `at` is the opening bracket. */
static void follow_call(struct follower *follower, size_t at, bool reads)
{
    const struct tokens *tokens = follower->tokens;
    size_t format = at + 1;
    if (token_at(tokens, format)->kind != TOKEN_STRING) /* a stream or a buffer comes first */
        format = item_end(tokens, format) + 1;
    size_t format_end = item_end(tokens, format), end = format_end;
    for (size_t i = format; i < format_end; i++) {
        const struct token *piece = &tokens->items[i];
        const char *last = piece->text + piece->length - 1;
        for (const char *c = piece->text; piece->kind == TOKEN_STRING && c < last; c++) {
            if (*c != '%' || *++c == '%')
                continue;
            size_t flags = strspn(c, "-+ #0123456789.*");
            const char *star = memchr(c, '*', flags);
            struct conversion conversion = {c + flags, .length = text_starts(c + flags, "I64")
                                                                     ? 3
                                                                     : strspn(c + flags, "hlLjzt")};
            const struct token *macro = token_at(tokens, i + 1);
            conversion.letter = conversion.modifier[conversion.length];
            if (conversion.modifier == last && macro->kind == TOKEN_NAME &&
                macro->length == strlen("PRId64"))
                conversion = (struct conversion){macro->text + strlen("PRId"), 2, 'd'};
            if (star && reads)
                continue;
            if (star)
                end = item_end(tokens, end + 1);
            size_t first = end + 1;
            if (!tokens_match(tokens, end, ",") || !conversion.letter ||
                (end = item_end(tokens, first)) == first)
                return;
            follow_argument(follower, conversion, reads, first, end);
        }
    }
}

static int by_offset(const void *left, const void *right)
{
    const struct text_edit *a = left, *b = right;
    return ORDER(a->offset, b->offset);
}

const size_t *formats_find_calls(const struct tokens *tokens, struct arena *arena)
{
    size_t *calls = NULL;
    size_t count = 0;
    for (size_t at = 1; at < tokens->count; at++) {
        const struct token *name = &tokens->items[at - 1];
        if (tokens_match(tokens, at, "(") &&
            (token_is_any(name, readers) || token_is_any(name, writers)))
            *ARENA_PUSH(arena, calls, count) = at;
    }
    *ARENA_PUSH(arena, calls, count) = 0;
    return calls;
}

void formats_follow(const struct tokens *tokens, const size_t *calls, const char *text,
                    size_t first, size_t last, struct arena *arena, struct mutation *mutation)
{
    const char *type = mutation->replacement;
    const struct token *old = &tokens->items[first];
    bool drops_suffix = old->kind == TOKEN_NUMBER && strchr("lL", old->text[old->length - 1]) &&
                        !strpbrk(type, "lL");
    if (!drops_suffix && !list_has(LIST("int", "short", "float", "int32_t", "uint32_t"), type))
        return;
    struct follower follower = {tokens,
                                text,
                                last,
                                text_is(type, "short") ? "h" : "",
                                text_is(type, "float"),
                                .arena = arena,
                                .mutation = mutation};
    if (!drops_suffix)
        add_declared(&follower, last, NO_PART, 0);
    for (const size_t *call = calls; *call; call++)
        follow_call(&follower, *call, token_is_any(&tokens->items[*call - 1], readers));
    SORT(mutation->formats, mutation->format_count, by_offset);
}
