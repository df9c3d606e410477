#include "submit/sbatch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

void sbatch_become(const sbgen_route *route, const char *const *arguments)
{
    /* The kernel found room on the stack for lists of these lengths once already. */
    size_t count = count_words(arguments);
    const char **words = alloca((count + 2) * sizeof *words);
    words[0] = "sbatch";
    memcpy(words + 1, arguments, (count + 1) * sizeof *words);

    const char **variables =
        alloca((count_words((const char *const *)environ) + 2) * sizeof *words);
    const char **end = variables;
    size_t name_length = strcspn(route->variable, "=");
    for (char **variable = environ; *variable; variable++)
        if (!name_length || strncmp(*variable, route->variable, name_length + 1) != 0)
            *end++ = *variable;
    end[0] = name_length ? route->variable : NULL;
    end[1] = NULL;

    execvpe(route->sbatch, (char *const *)words, (char *const *)variables);
    _exit(complain("cannot run %s: %s", route->sbatch, strerror(errno)));
}

/* Then stdout goes through the pipe as well, to keep the order that the reader relies on. */
static bool streams_are_merged(void)
{
    struct stat out, err;
    return !isatty(STDOUT_FILENO) && fstat(STDOUT_FILENO, &out) == 0 &&
           fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

/* False when the pipe holds nothing more. */
static bool relay(Outcome *outcome, int pipe_end)
{
    char chunk[4096];
    ssize_t got = read(pipe_end, chunk, sizeof chunk);
    if (got <= 0)
        return false;
    fwrite(chunk, 1, (size_t)got, stderr);
    size_t room = sizeof outcome->messages - outcome->length;
    size_t kept = (size_t)got < room ? (size_t)got : room;
    memcpy(outcome->messages + outcome->length, chunk, kept);
    outcome->length += kept;
    return true;
}

/* It waits for the child and not for the pipe, which something that the child started may hold. */
static void attend(Outcome *outcome, pid_t child, int signals, int pipe_end)
{
    struct pollfd sources[] = {{signals, POLLIN, 0}, {pipe_end, POLLIN, 0}};
    fcntl(pipe_end, F_SETFL, O_NONBLOCK);
    while (waitpid(child, &outcome->wait_status, WNOHANG) == 0) {
        if (poll(sources, 2, -1) < 0)
            continue;
        if (sources[1].revents && !relay(outcome, pipe_end))
            sources[1].fd = -1;
        struct signalfd_siginfo received;
        if (sources[0].revents && read(signals, &received, sizeof received) > 0 &&
            received.ssi_signo != SIGCHLD && received.ssi_signo != SIGPIPE)
            kill(child, (int)received.ssi_signo);
    }
    while (relay(outcome, pipe_end))
        continue;
}

void sbatch_watch(Outcome *outcome, const sbgen_route *route, const char *const *arguments)
{
    static const int watched[] = {SIGCHLD, SIGPIPE, SIGHUP,  SIGINT, SIGQUIT,
                                  SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t set, old_set;
    sigemptyset(&set);
    for (size_t index = 0; index < sizeof watched / sizeof *watched; index++)
        sigaddset(&set, watched[index]);
    /* They stay blocked to the end: once sbatch has run, only its status may be ours. */
    sigprocmask(SIG_BLOCK, &set, &old_set);
    sighandler_t old_handler = signal(SIGCHLD, SIG_DFL);

    bool merged = streams_are_merged();
    int ends[2], signals = signalfd(-1, &set, SFD_CLOEXEC);
    pid_t child = signals >= 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child > 0) {
        close(ends[1]);
        attend(outcome, child, signals, ends[0]);
        return;
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDERR_FILENO);
        if (merged)
            dup2(ends[1], STDOUT_FILENO);
    }
    signal(SIGCHLD, old_handler);
    sigprocmask(SIG_SETMASK, &old_set, NULL);
    sbatch_become(route, arguments);
}

int sbatch_status(const Outcome *outcome)
{
    if (!WIFSIGNALED(outcome->wait_status))
        return WEXITSTATUS(outcome->wait_status);
    int number = WTERMSIG(outcome->wait_status);
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    prctl(PR_SET_DUMPABLE, 0); /* our core file would replace sbatch's */
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    return 128 + number;
}
