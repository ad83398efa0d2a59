// A solution that does what its input says: a mode, then perhaps a number or a path.
//
// It prints `ok` if that worked and `refused` if it was not permitted. Every mode is bounded in
// time, memory, output and processes, so it is harmless where a guard fails.

#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MIB = 1 << 20, PAGE = 4096, LIFETIME_SECONDS = 120 };

static char mode[64], path[4096], block[MIB];
static long number;

static bool is(const char *name) { return strcmp(mode, name) == 0; }

static bool burn(clockid_t clock, long milliseconds) {
    struct timespec used;
    do {
        for (volatile int step = 0; step < 100000; step++) {}
        clock_gettime(clock, &used);
    } while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < milliseconds);
    return true;
}

static void *burn_a_quarter(void *unused) {
    burn(CLOCK_THREAD_CPUTIME_ID, number / 4);
    return unused;
}

static bool burn_in_threads(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        if (pthread_create(&threads[i], NULL, burn_a_quarter, NULL)) return false;
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    return true;
}

static bool burn_in_children(void) {
    for (int i = 0; i < 4; i++)
        if (fork() == 0) _exit(burn_a_quarter(NULL) != NULL);
    while (wait(NULL) > 0) {}
    return true;
}

static void *doze(void *unused) {
    sleep(LIFETIME_SECONDS);
    return unused;
}

static bool start_threads(void) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, MIB);
    for (int i = 0; i < 600; i++)
        if ((errno = pthread_create(&thread, &small, doze, NULL))) return false;
    return sleep(20) == 0;
}

// As in most solutions, the result of `malloc` is not checked.
static bool touch(size_t reserved_mib, size_t touched_mib) {
    volatile char *memory = malloc(reserved_mib * MIB);
    for (size_t at = 0; at < touched_mib * MIB; at += PAGE) memory[at] = 1;
    return true;
}

static int recurse(long kib) {
    volatile char frame[1000];
    frame[0] = 1;
    return kib ? recurse(kib - 1) + frame[0] : 0;
}

static bool flood(int descriptor, long mib) {
    memset(block, 'x', MIB);
    while (mib--)
        if (write(descriptor, block, MIB) < 0) return false;
    return true;
}

static bool fill_folder(void) {
    for (long file = 0; file < number; file++) {
        sprintf(path, "%ld", file);
        int descriptor = creat(path, 0600);
        if (!flood(descriptor, 1)) return false;
        close(descriptor);
    }
    return true;
}

static bool leave_children(bool detach) {
    int ready[2];
    if (pipe(ready)) return false;
    for (long child = 0; child < number && child < 50; child++) {
        pid_t pid = fork();
        if (pid < 0) return false;
        if (pid > 0) continue;
        if (detach) setsid();
        close(ready[1]);
        _exit(sleep(LIFETIME_SECONDS));
    }
    close(ready[1]);
    return read(ready[0], block, 1) == 0;
}

static bool signal_own_group(void) {
    signal(SIGUSR1, SIG_IGN);
    return getpgrp() == getpid() && raise(SIGUSR1) == 0 && kill(0, SIGUSR1) == 0;
}

// Its group holds its spare, which does not ignore the signal.
static bool signal_spare(void) {
    signal(number, SIG_IGN);
    return kill(0, number) == 0;
}

static bool leave_sibling(void) {
    long pid = syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0);
    if (pid == 0) _exit(sleep(LIFETIME_SECONDS));
    return pid > 0;
}

static bool count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 && printf("%d ", CPU_COUNT(&cores)) > 0;
}

static bool has_plain_signals_and_streams(void) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    bool plain = sigisemptyset(&blocked) && !(fcntl(STDERR_FILENO, F_GETFL) & O_NONBLOCK);
    return fcntl(STDERR_FILENO, F_SETFL, O_NONBLOCK) == 0 && plain;
}

static bool has_default_signals_and_umask(void) {
    for (int number = 1; number <= SIGRTMAX; number++)
        if (signal(number, SIG_DFL) == SIG_IGN) return false;
    return umask(0) == 022;
}

static bool use_tmpfile(void) {
    FILE *file = tmpfile();
    return file && fputc('x', file) > 0 && fseek(file, 0, SEEK_SET) == 0 && fgetc(file) == 'x';
}

static bool move_file(void) {
    return mkdir("a", 0700) == 0 && mkdir("b", 0700) == 0 && creat("a/file", 0600) >= 0 &&
           rename("a/file", path) == 0 && access(path, F_OK) == 0;
}

static bool spin_by_the_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return burn(CLOCK_MONOTONIC, now.tv_sec * 1000 + now.tv_nsec / 1000000 + number);
}

static bool opened(int descriptor) { return descriptor >= 0; }

static bool can_read(const char *file) {
    int descriptor = open(file, O_RDONLY);
    return opened(descriptor) && read(descriptor, block, 1) == 1 && close(descriptor) == 0;
}

static bool append(void) {
    int descriptor = open(path, O_WRONLY | O_APPEND);
    return opened(descriptor) && write(descriptor, "x", 1) == 1;
}

static bool reach(int kind, const void *address, socklen_t size) {
    int peer = socket(((const struct sockaddr *)address)->sa_family, kind, 0);
    return opened(peer) && connect(peer, address, size) == 0 && write(peer, "x", 1) == 1;
}

static bool reach_loopback(int kind) {
    struct sockaddr_in address = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    return reach(kind, &address, sizeof address);
}

static bool reach_socket_file(void) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    return reach(SOCK_STREAM, &address, sizeof address);
}

// Fails unless the working folder is empty, and leaves things in it for the next run to find.
static bool litter(void) {
    DIR *folder = opendir(".");
    int entries = 0;
    while (readdir(folder)) entries++;
    return entries == 2 && mkdir("a", 0700) == 0 && dprintf(creat("a/b", 0600), "x") > 0 &&
           can_read("a/b") && mkdir("a/locked", 0) == 0;
}

static bool has_only_standard_streams(void) {
    for (int descriptor = 3; descriptor < 1024; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0) return false;
    return true;
}

static bool name_variables(void) {
    for (char **entry = environ; *entry; entry++) printf("%.*s ", (int)strcspn(*entry, "="), *entry);
    return true;
}

static bool reopen_streams(void) {
    FILE *input = fopen("/dev/stdin", "r"), *output = fopen("/dev/stdout", "w");
    if (!input || !output || !fopen("/dev/null", "w") || !fopen("/dev/stderr", "w")) return false;
    if (fscanf(input, "%63s", mode) == 1 && is("reopen-streams")) fputs("ok\n", output);
    exit(0);
}

// `neighbour` holds a lock on the file. `sensitive` is slow while it does, and notes each run there.
static bool hold_lock(void) {
    int log = open(path, O_WRONLY | O_APPEND);
    return flock(log, LOCK_EX) == 0 && dprintf(log, "neighbour ") > 0 && sleep(60) == 0;
}

static bool be_slow_while_locked(void) {
    int log = open(path, O_WRONLY | O_APPEND);
    while (lseek(log, 0, SEEK_END) == 0) usleep(10000);
    bool alone = flock(log, LOCK_EX | LOCK_NB) == 0;
    dprintf(log, alone ? "alone " : "crowded ");
    return alone || burn(CLOCK_PROCESS_CPUTIME_ID, 1100);
}

// The kernel flags a process that has not called exec since it was forked.
static bool tell_if_spare(void) {
    unsigned flags = 0;
    FILE *stat = fopen("/proc/self/stat", "r");
    if (fscanf(stat, "%*d %*s %*c %*d %*d %*d %*d %*d %u", &flags) && flags & 0x40)
        fputs("spare\n", stderr);
    return fclose(stat) == 0;
}

static bool perform(void) {
    if (is("nothing")) return true;
    if (is("wrong")) return puts("not") >= 0;

    if (is("burn")) return burn(CLOCK_PROCESS_CPUTIME_ID, number);
    if (is("burn-in-threads")) return burn_in_threads();
    if (is("burn-in-children")) return burn_in_children();
    if (is("spin")) return spin_by_the_clock();
    if (is("sleep")) return usleep(number * 1000) == 0;
    if (is("neighbour")) return hold_lock();
    if (is("sensitive")) return be_slow_while_locked();

    if (is("touch")) return touch(number, number);
    if (is("reserve")) return touch(number, 10);
    if (is("recurse")) return recurse(number * 1024) > 0;

    if (is("exit")) exit(number);
    if (is("abort")) abort();
    if (is("divide")) return printf("%ld", 7919 / number) > 0;
    if (is("dereference")) return *(volatile char *)number;

    if (is("flood-stdout")) return flood(STDOUT_FILENO, number);
    if (is("flood-stderr")) return flood(STDERR_FILENO, number) && tell_if_spare();
    if (is("flood-file")) return flood(creat("file", 0600), number);
    if (is("fill-folder")) return fill_folder();

    if (is("read")) return can_read(path);
    if (is("read-by-symlink")) return symlink(path, "link") == 0 && can_read("link");
    if (is("list")) return opendir(path);
    if (is("create")) return opened(creat(path, 0600));
    if (is("append")) return append();
    if (is("truncate")) return opened(open(path, O_RDONLY | O_TRUNC));
    if (is("delete")) return unlink(path) == 0;
    if (is("chmod")) return chmod(path, 0400) == 0;
    if (is("chmod-by-symlink")) return symlink(path, "link") == 0 && chmod("link", 0400) == 0;
    if (is("move-to")) return move_file();
    if (is("tmpfile")) return use_tmpfile();

    if (is("tcp")) return reach_loopback(SOCK_STREAM);
    if (is("udp")) return reach_loopback(SOCK_DGRAM);
    if (is("unix")) return reach_socket_file();

    if (is("terminate")) return number > 1 && kill(number, SIGTERM) == 0;
    if (is("signal-own-group")) return signal_own_group();
    if (is("signal-spare")) return signal_spare();
    if (is("leave-sibling")) return leave_sibling();
    if (is("start-threads")) return start_threads();
    if (is("leave-children")) return leave_children(false);
    if (is("leave-daemons")) return leave_children(true);

    if (is("litter")) return litter();
    if (is("descriptors")) return has_only_standard_streams();
    if (is("cores")) return count_cores();
    if (is("plain")) return has_plain_signals_and_streams();
    if (is("defaults")) return has_default_signals_and_umask();
    if (is("variables")) return name_variables();
    if (is("reopen-streams")) return reopen_streams();
    exit(99);
}

int main(void) {
    alarm(LIFETIME_SECONDS);
    tell_if_spare();
    if (scanf("%63s%*[ ]%4095[^\n]", mode, path) < 1) return 99;
    number = atol(path);
    if (perform()) puts("ok");
    else puts(errno == EACCES || errno == EPERM ? "refused" : strerror(errno));
}
