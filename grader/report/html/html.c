/*
 * The HTML report: one file that holds its style, its script and the results as data. The script
 * draws only what is looked at, which keeps a report of thousands of submissions quick to open.
 */
#include "base/embed.h"
#include "base/list.h"
#include "base/text.h"
#include "report/contents.h"
#include "report/formats.h"
#include "report/html/data.h"
#include "report/markup.h"

EMBED_FILE(page_style, "grader/report/html/page.css");
EMBED_FILE(script_words, "grader/report/html/words.js");
EMBED_FILE(script_data, "grader/report/html/data.js");
EMBED_FILE(script_parts, "grader/report/html/parts.js");
EMBED_FILE(script_tables, "grader/report/html/tables.js");
EMBED_FILE(script_listings, "grader/report/html/listings.js");
EMBED_FILE(script_copy, "grader/report/html/copy.js");
EMBED_FILE(script_source, "grader/report/html/source.js");
EMBED_FILE(script_plot, "grader/report/html/plot.js");
EMBED_FILE(script_failure, "grader/report/html/failure.js");
EMBED_FILE(script_submission, "grader/report/html/submission.js");
EMBED_FILE(script_grid, "grader/report/html/grid.js");
EMBED_FILE(script_mistakes, "grader/report/html/mistakes.js");
EMBED_FILE(script_problem, "grader/report/html/problem.js");
EMBED_FILE(script_names, "grader/report/html/names.js");
EMBED_FILE(script_scoreboard, "grader/report/html/scoreboard.js");
EMBED_FILE(script_findings, "grader/report/html/findings.js");
EMBED_FILE(script_harden, "grader/report/html/harden.js");
EMBED_FILE(script_page, "grader/report/html/page.js");
EMBED_FILE(script_navigation, "grader/report/html/navigation.js");

/* Previews in mail and file managers run no script: they get the terminal's view. */
static void print_plain_view(const struct results *results, bool feedback, FILE *out)
{
    FILE *text = markup_text_stream(out);
    (feedback ? report_terminal_feedback
              : report_terminal)(results, (struct terminal_style){.width = 100}, text);
    fclose(text);
}

/*
 * A page that is one file cannot load modules, so they become one script, each after those that it
 * imports. Their imports and exports are left out, and their top-level names must all differ.
 */
static void print_module(const char *text, FILE *out)
{
    while (*text) {
        bool is_import = text_starts(text, "import ");
        text += text_starts(text, "export ") ? strlen("export ") : 0;
        size_t length = is_import ? strcspn(text, ";") + 1 : strcspn(text, "\n");
        length += text[length] == '\n';
        if (!is_import)
            fwrite(text, 1, length, out);
        text += length;
    }
}

static void print_page(const struct results *results, const char *title, bool feedback, FILE *out)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<title>",
          out);
    markup_text(title, out);
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<noscript><h1>", page_style);
    markup_text(title, out);
    fputs("</h1><pre>", out);
    print_plain_view(results, feedback, out);
    fputs("</pre></noscript>\n<script type=\"application/json\" id=\"data\">", out);
    html_print_data(results, feedback, out);
    fputs("</script>\n<script>\n\"use strict\";\n", out);
    EACH (script,
          LIST(script_words, script_data, script_parts, script_tables, script_listings, script_copy,
               script_source, script_plot, script_failure, script_submission, script_grid,
               script_mistakes, script_problem, script_names, script_scoreboard, script_findings,
               script_harden, script_page, script_navigation))
        print_module(*script, out);
    fputs("</script>\n</body>\n</html>\n", out);
}

void report_html(const struct results *results, FILE *out)
{
    print_page(results, results_title(results), false, out);
}

void report_html_feedback(const struct results *results, FILE *out)
{
    const struct contestant *who = results->contestants;
    const char *name = who->name ? who->name : who->key;
    SCOPED(drop_text) char *title = xformat("Feedback for %s", name);
    print_page(results, title, true, out);
}
