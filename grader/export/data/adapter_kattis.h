/*
 * Runs a jury's program of another convention, in a folder within the feedback folder, and answers
 * as an output validator must: with the exit status 42 or 43, and a score in the feedback folder.
 *
 * usage: adapter checker|interactor MODE WORTH COMMAND...
 *
 * The file that includes this one defines ADAPTER_CHECKER and ADAPTER_INTERACTOR, each the fields
 * of a struct adapter_tool.
 */
#include "adapter_verdict.h"

#include <sys/wait.h>

/* The exit status, or -1. */
static int run(char **command, int checks, double worth)
{
    char points[32];
    int status = 0;
    snprintf(points, sizeof points, "%ld", adapter_told_points(worth));
    for (char **word = command; *word; word++) {
        if (adapter_is(*word, "{points}"))
            *word = points;
    }
    pid_t child = fork();
    if (child == 0) {
        if (freopen("errors", "w", stderr) && (!checks || freopen("printed", "w", stdout)))
            execvp(command[0], command);
        perror(command[0]);
        abort();
    }
    if (child < 0 || waitpid(child, &status, 0) < 0)
        adapter_give_up("the jury's program cannot be started");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* An interactor's score stands if the checker after it gives none. */
static struct adapter_verdict carry_score(struct adapter_verdict verdict, int checks)
{
    FILE *file = fopen("interactor-verdict", checks ? "rb" : "wb");
    size_t done = checks;
    if (file && !checks)
        done = fwrite(&verdict, sizeof verdict, 1, file);
    else if (file && verdict.outcome == ADAPTER_RIGHT && verdict.unit == ADAPTER_NO_SCORE)
        done = fread(&verdict, sizeof verdict, 1, file);
    if ((file && fclose(file) != 0) || !done)
        adapter_give_up("the interactor's score cannot be kept");
    return verdict;
}

static void write_score(struct adapter_verdict verdict)
{
    FILE *file =
        fopen(verdict.unit == ADAPTER_SHARE ? "../score_multiplier.txt" : "../score.txt", "w");
    if (!file || fprintf(file, "%.15g\n", verdict.score) < 0 || fclose(file) != 0)
        adapter_give_up("the score cannot be written");
}

int main(int argc, char **argv)
{
    const struct adapter_tool checker = {ADAPTER_CHECKER}, interactor = {ADAPTER_INTERACTOR};
    if (argc < 5 || !argv[4])
        adapter_give_up("too few arguments; this program is for the script `run` to start");
    int checks = adapter_is(argv[1], "checker");
    const struct adapter_tool *tool = checks ? &checker : &interactor;
    double worth = strtod(argv[3], NULL);
    int status = run(argv + 4, checks, worth);
    struct adapter_verdict verdict = adapter_read(tool, status, checks ? "user_out" : NULL, worth);
    verdict = adapter_weigh(carry_score(verdict, checks), tool->scale, argv[2], worth);
    if (verdict.outcome == ADAPTER_FAILED) {
        fprintf(stderr, "the %s failed, or gave a score that cannot count; its status is %d\n",
                argv[1], status);
        return 1;
    }
    if (verdict.unit != ADAPTER_NO_SCORE)
        write_score(verdict);
    return verdict.outcome == ADAPTER_RIGHT ? 42 : 43;
}
