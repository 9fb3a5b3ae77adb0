/*
 * Makes a checker or interactor of another convention answer as CMS expects: a share on standard
 * output, and a message on standard error. It is C and C++ alike.
 *
 * Before main() starts, the program runs itself again with the arguments that the jury's code
 * wants, and translates what that run reports. The file that includes this one defines:
 *
 *   CMS_ARGS         those arguments, each followed by a comma
 *   CMS_READER       how the verdict is given: one of the names below
 *   CMS_INTERACTS    1 for an interactor, which CMS runs as its manager
 *   CMS_PARTIAL      what a partial score earns: 0 nothing, 1 everything, 2 its share
 *   CMS_SHARE(x)     the share that a number stands for
 *   CMS_POINTS       what a test is worth, or 0 if that varies
 *   CMS_COMMAND      if the jury's code is not compiled in, the words that start it
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CMS_TESTLIB, CMS_KATTIS, CMS_NUMBER, CMS_THREE_LINES, CMS_SCORE_FILE, CMS_STATUS, CMS_ZERO_OR_ONE };

static const char *cms_input, *cms_answer, *cms_output;

static void cms_give_up(const char *reason)
{
    fprintf(stderr, "%s\n", reason);
    _exit(1);
}

/* The start of a file; empty if there is none. */
static char *cms_read(const char *path)
{
    char *text = (char *)calloc(4097, 1);
    FILE *file = fopen(path, "rb");
    if (!text)
        cms_give_up("out of memory");
    if (file) {
        text[fread(text, 1, 4096, file)] = '\0';
        fclose(file);
    }
    return text;
}

static void cms_redirect(int fd, const char *path, int flags)
{
    int opened = open(path, flags, 0666);
    if (opened < 0 || dup2(opened, fd) < 0)
        cms_give_up("a file cannot be opened");
    close(opened);
}

/* Standard input has the length of the test's input on a line, that input, and then the answer. */
static void cms_unpack(void)
{
    long length = 0;
    FILE *input = fopen(cms_input = "cms-input", "wb");
    FILE *answer = fopen(cms_answer = "cms-answer", "wb");
    if (!input || !answer || scanf("%ld", &length) != 1 || getchar() != '\n')
        cms_give_up("the test cannot be unpacked");
    for (int byte; (byte = getchar()) != EOF;)
        fputc(byte, length-- > 0 ? input : answer);
    if (fclose(input) || fclose(answer))
        cms_give_up("the test cannot be unpacked");
    cms_output = "cms-output";
}

static void cms_become_jury(char **argv)
{
#ifdef CMS_COMMAND
    const char *words[] = {CMS_COMMAND, CMS_ARGS NULL};
#else
    const char *words[] = {argv[0], CMS_ARGS NULL};
#endif
    const int fresh = O_WRONLY | O_CREAT | O_TRUNC;
    if (CMS_INTERACTS) {
        /* The other side opens its input first, and each opening waits for its partner. */
        signal(SIGPIPE, SIG_IGN);
        cms_redirect(1, argv[2], O_WRONLY);
        cms_redirect(0, argv[1], O_RDONLY);
    } else {
        cms_redirect(0, CMS_READER == CMS_KATTIS ? cms_output : "/dev/null", O_RDONLY);
        cms_redirect(1, "cms-printed", fresh);
    }
    cms_redirect(2, "cms-errors", fresh);
    setenv("CMS_ADAPTED", "1", 1);
    execvp(words[0], (char **)words);
    perror(words[0]);
    abort();
}

static double cms_number(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (end == text)
        cms_give_up("the jury's program gave no number");
    return *end == '/' ? number / strtod(end + 1, NULL) : number;
}

/* The number on the first line that starts with the words, or -1. */
static double cms_number_after(const char *text, const char *words)
{
    while (text && strncmp(text, words, strlen(words)) != 0)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    return text ? strtod(text + strlen(words), NULL) : -1;
}

/* A checker may quote the output, so a score counts only with the status that goes with it. */
static double cms_testlib(int status, const char *errors)
{
    double points = cms_number_after(errors, "points ");
    double percent = cms_number_after(errors, "partially correct (");
    if (status == 7 && points >= 0)
        return CMS_SHARE(points);
    if (percent >= 0 && (status == percent || status == percent + 50) && (status == 0 || status > 8))
        return percent / 100;
    if (status == 0)
        return 1;
    return status == 1 || status == 2 || status == 4 || status == 8 ? 0 : -1;
}

static double cms_kattis(int status)
{
    const char *multiplier = cms_read("score_multiplier.txt"), *points = cms_read("score.txt");
    if (status != 42)
        return status == 43 ? 0 : -1;
    if (*multiplier && CMS_PARTIAL != 1)
        return cms_number(multiplier);
    return *points && CMS_PARTIAL == 2 ? cms_number(points) / (double)(CMS_POINTS) : 1;
}

static double cms_three_lines(const char *printed)
{
    const char *second = strchr(printed, '\n'), *third = second ? strchr(second + 1, '\n') : NULL;
    if (strncmp(printed, "OK", 2) != 0 || !strchr(" \r\n", printed[2]))
        return 0;
    return third && third[strspn(third, " \r\n")] ? cms_number(third) / 100 : 1;
}

/* Below 0 if the jury's program failed. */
static double cms_share(int status, const char *printed, const char *errors)
{
    switch (CMS_READER) {
    case CMS_TESTLIB:
        return cms_testlib(status, errors);
    case CMS_KATTIS:
        return cms_kattis(status);
    case CMS_NUMBER:
        return status ? -1 : CMS_SHARE(cms_number(printed));
    case CMS_THREE_LINES:
        return status > 2 ? -1 : cms_three_lines(printed);
    case CMS_SCORE_FILE:
        return status ? -1 : cms_number(cms_read("cms-score")) / 100;
    case CMS_STATUS:
        return status == 0;
    default:
        return status > 1 ? -1 : status == 0;
    }
}

__attribute__((constructor(101))) static void cms_adapt(int argc, char **argv)
{
    int status = 0;
    if (getenv("CMS_ADAPTED"))
        return;
    if (argc < (CMS_INTERACTS ? 3 : 4))
        cms_give_up("too few arguments; this program is for CMS to run");
    if (CMS_INTERACTS) {
        cms_unpack();
    } else {
        cms_input = argv[1];
        cms_answer = argv[2];
        cms_output = argv[3];
    }
    pid_t child = fork();
    if (child == 0)
        cms_become_jury(argv);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        cms_give_up("the jury's program cannot be started");
    const char *errors = cms_read("cms-errors");
    double share =
        WIFEXITED(status) ? cms_share(WEXITSTATUS(status), cms_read("cms-printed"), errors) : -1;
    if (!(share >= 0 && share <= 1 + 1e-6)) {
        fprintf(stderr, "the jury's program failed, or gave a score out of range: ");
        cms_give_up(errors);
    }
    if (share > 1 - 1e-6 || (share > 0 && CMS_PARTIAL == 1))
        share = 1;
    else if (CMS_PARTIAL == 0)
        share = 0;
    /* CMS shows the message to the contestant, so the jury's own stays out of it. */
    printf("%.10g\n", share);
    fprintf(stderr, "translate:%s\n", share >= 1 ? "success" : share > 0 ? "partial" : "wrong");
    fflush(stdout);
    _exit(0);
}
