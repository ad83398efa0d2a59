// Linked into a static program, so that it can leave a spare: a copy of itself, made once the C
// library has started and before any of its own code runs. `spare.rs` is the other side.
//
// Even a solution with undefined behaviour must act the same in a spare as after a cold start. So
// this file has no globals, which `table[-1]` could read. It leaves the same bytes on the stack
// either way, which an uninitialized variable could read. It does not use the heap, whose layout
// decides whether an overrun crashes. And it makes raw system calls, since a solution may define
// its own `read`.

#include <asm/unistd.h>
#include <elf.h>
#include <linux/prctl.h>
#include <linux/sched.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/socket.h>

enum { PAGE = 4096, CODE = PROT_READ | PROT_EXEC, POPULATE_WRITE = 23 };

// The descriptor after the standard streams.
enum { CONTROL_SOCKET = 3 };

// These must match `spare.rs`.
static const unsigned long MAGIC = 0x6572617073207265;
struct request {
    unsigned long magic;
    char arguments[1024];
};

struct state {
    struct request request;
    // What the C library registered with the kernel for its first thread. A copy must register them
    // again.
    int *thread_id;
    void *robust_list;
    size_t robust_list_size;
    // A spare is pinned to one core. This is the affinity to restore before the program runs.
    unsigned long cores[16];
    int spare;
};

extern const Elf64_Ehdr __ehdr_start;
extern const char _DYNAMIC[] __attribute__((weak));
extern void *classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));

#define INLINE static inline __attribute__((always_inline))

INLINE long raw_syscall(long call, long first, long second, long third, long fourth) {
    register long r10 __asm__("r10") = fourth, r8 __asm__("r8") = 0, r9 __asm__("r9") = 0;
    __asm__ volatile("syscall"
                     : "+a"(call)
                     : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return call;
}

INLINE int receive(struct request *request, int flags) {
    return raw_syscall(__NR_recvfrom, CONTROL_SOCKET, (long)request, sizeof *request, flags) > 0;
}

// Only a static glibc is known to keep no other state that would be wrong in a copy.
INLINE int can_be_copied(struct state *state) {
    const long robust_list = (long)&state->robust_list, size = (long)&state->robust_list_size;
    return !_DYNAMIC &&
           raw_syscall(__NR_prctl, PR_GET_TID_ADDRESS, (long)&state->thread_id, 0, 0) == 0 &&
           state->thread_id && *state->thread_id == raw_syscall(__NR_gettid, 0, 0, 0, 0) &&
           raw_syscall(__NR_get_robust_list, 0, robust_list, size, 0) == 0 &&
           raw_syscall(__NR_sched_getaffinity, 0, sizeof state->cores, (long)state->cores, 0) > 0;
}

// Saves each copy from faulting its code in again. On a fork, the kernel copies the page tables
// only of mappings that have been written to, so this marks one page of the code as written.
INLINE void share_code_pages(void) {
    const Elf64_Phdr *segment = (const void *)((const char *)&__ehdr_start + __ehdr_start.e_phoff);
    for (int left = __ehdr_start.e_phnum; left > 0; left--, segment++) {
        if (segment->p_type != PT_LOAD || segment->p_flags != (PF_R | PF_X)) continue;
        const long start = segment->p_vaddr & -PAGE, end = segment->p_vaddr + segment->p_memsz;
        if (raw_syscall(__NR_mprotect, start, end - start, CODE | PROT_WRITE, 0) != 0) continue;
        raw_syscall(__NR_madvise, start, PAGE, POPULATE_WRITE, 0);
        raw_syscall(__NR_mprotect, start, end - start, CODE, 0);
    }
}

// With CLONE_PARENT the copy is the launcher's child, so the launcher can reap and measure it.
INLINE int clone_self(const struct state *state) {
    const long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    int pid = raw_syscall(__NR_clone, flags, 0, 0, (long)state->thread_id);
    if (pid == 0) {
        raw_syscall(__NR_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0);
        raw_syscall(__NR_set_robust_list, (long)state->robust_list, state->robust_list_size, 0, 0);
    }
    return pid;
}

// Overwrites the arguments in place. The launcher ensures that the new ones are as many as the old,
// and no longer in total.
INLINE void replace_arguments(char **arguments, const char *next) {
    char *place = arguments[1], *end = place;
    for (char **old = arguments + 1; *old; old++)
        for (end = *old; *end++;) {}
    for (char **new = arguments + 1; *new; new++)
        for (*new = place; (*place++ = *next++);) {}
    for (; place < end; place++) *(volatile char *)place = 0;
}

INLINE void renew_random_bytes(char **environment) {
    while (*environment++) {}
    for (Elf64_auxv_t *entry = (Elf64_auxv_t *)environment; entry->a_type != AT_NULL; entry++)
        if (entry->a_type == AT_RANDOM) raw_syscall(__NR_getrandom, entry->a_un.a_val, 16, 0, 0);
}

// On each request, the process clones itself, replies with the copy's pid, and returns to run the
// program. The copy stays in the loop as the next spare.
INLINE void serve_requests(struct state *state, char **arguments, char **environment) {
    state->spare = -1;
    if (can_be_copied(state)) {
        share_code_pages();
        do {
            if (!receive(&state->request, 0)) raw_syscall(__NR_exit_group, 0, 0, 0, 0);
        } while ((state->spare = clone_self(state)) == 0);
        raw_syscall(__NR_sched_setaffinity, 0, sizeof state->cores, (long)state->cores, 0);
        replace_arguments(arguments, state->request.arguments);
        renew_random_bytes(environment);
    }
    raw_syscall(__NR_write, CONTROL_SOCKET, (long)&state->spare, sizeof state->spare, 0);
    raw_syscall(__NR_close, CONTROL_SOCKET, 0, 0, 0);
}

// The next two functions keep their locals deeper than the stack has yet reached. That part was all
// zeros, so zeroing it again restores it.
enum { DEPTH = 8 * PAGE, WORDS_USED = 3072 / sizeof(long) };

static __attribute__((noinline)) int check_for_request(char **arguments, char **environment) {
    struct {
        struct state state;
        char untouched[DEPTH];
    } deep;
    if (!receive(&deep.state.request, MSG_PEEK | MSG_DONTWAIT)) return 0;
    if (deep.state.request.magic == MAGIC) serve_requests(&deep.state, arguments, environment);
    return 1;
}

static __attribute__((noinline)) void wipe_stack(int words) {
    struct {
        volatile long used[WORDS_USED];
        char untouched[DEPTH - 256];
    } deep;
    for (volatile long *word = deep.used; words--;) *word++ = 0;
}

static void start(int count, char **arguments, char **environment) {
    (void)count;
    // Initialize the C++ locale once here, or the streams would do so in every copy.
    if (classic_locale) classic_locale();
    wipe_stack(check_for_request(arguments, environment) * WORDS_USED);
}

static __typeof__(start) *const hook __attribute__((section(".preinit_array"), used)) = start;
