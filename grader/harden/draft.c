/* An input as lines of tokens that can be changed in place. */
#include "harden/draft.h"

#include <inttypes.h>
#include <string.h>

void draft_read(const struct buffer *text, struct draft *draft)
{
    SCOPED(outline_free) struct outline outline = {0};
    outline_read(buffer_text(text), text->length, &outline);
    struct outline_token *tokens = arena_alloc(&draft->arena, outline.token_count * sizeof *tokens);
    for (size_t i = 0; i < outline.token_count; i++)
        tokens[i] = outline.tokens[i];
    for (size_t i = 0; i < outline.line_count; i++)
        *ARENA_PUSH(&draft->arena, draft->lines, draft->line_count) =
            (struct draft_line){tokens + outline.lines[i].first, outline.lines[i].count};
}

void draft_write(const struct draft *draft, struct buffer *text)
{
    buffer_free(text);
    for (size_t i = 0; i < draft->line_count; i++) {
        const struct draft_line *line = &draft->lines[i];
        for (size_t column = 0; column < line->count; column++) {
            buffer_add(text, " ", column > 0);
            buffer_add(text, line->tokens[column].text, line->tokens[column].length);
        }
        buffer_add(text, "\n", 1);
    }
}

void draft_free(struct draft *draft)
{
    arena_free(&draft->arena);
    *draft = (struct draft){0};
}

struct outline_token draft_number(struct draft *draft, int64_t value)
{
    const char *text = arena_format(&draft->arena, "%" PRId64, value);
    return (struct outline_token){text, strlen(text), true, value};
}

size_t draft_run(const struct draft *draft, size_t first)
{
    size_t end = first;
    while (end < draft->line_count && draft->lines[end].count == draft->lines[first].count)
        end++;
    return end - first;
}

void selection_add(struct selection *selection, const struct draft *draft, struct range lines,
                   struct range columns)
{
    for (size_t i = lines.first; i < draft->line_count && i - lines.first < lines.count; i++) {
        const struct draft_line *line = &draft->lines[i];
        for (size_t column = columns.first;
             column < line->count && column - columns.first < columns.count; column++)
            *PUSH(selection->tokens, selection->count) = &line->tokens[column];
    }
}

bool selection_bounds(const struct selection *selection, int64_t *least, int64_t *most)
{
    *least = INT64_MAX;
    *most = INT64_MIN;
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->tokens[i]->is_number) {
            *least = LESSER(*least, selection->tokens[i]->value);
            *most = GREATER(*most, selection->tokens[i]->value);
        }
    }
    return *least <= *most;
}

void selection_free(struct selection *selection)
{
    free(selection->tokens);
    *selection = (struct selection){0};
}
