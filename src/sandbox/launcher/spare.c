// Linked into a static program, so that it can leave a spare: a copy of itself, made once the C
// library has started and before any of its own code runs. `spare.rs` is the other side.
//
// Even a faulty solution must not tell a spare from a real start. So this file has no globals,
// which `table[-1]` would read; it leaves the same bytes on the stack either way, which an unset
// variable would; and it leaves the heap alone, where a shift decides whether an overrun crashes.
// It calls the kernel directly, since a solution may have its own `read`.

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
enum { LINE = 3 };

// As in `spare.rs`.
static const unsigned long GREETING = 0x6572617073207265;
struct order {
    unsigned long greeting;
    char arguments[1024];
};

struct notes {
    struct order order;
    // What the C library told the kernel about its first thread. A copy must tell it again.
    int *thread_id;
    void *robust_list;
    size_t robust_list_size;
    // A spare sleeps on one core. The program is to have all of these.
    unsigned long cores[16];
    int spare;
};

extern const Elf64_Ehdr __ehdr_start;
extern const char _DYNAMIC[] __attribute__((weak));
extern void *classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));

#define INLINE static inline __attribute__((always_inline))

INLINE long kernel(long call, long first, long second, long third, long fourth) {
    register long r10 __asm__("r10") = fourth, r8 __asm__("r8") = 0, r9 __asm__("r9") = 0;
    __asm__ volatile("syscall"
                     : "+a"(call)
                     : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return call;
}

INLINE int receive(struct order *order, int flags) {
    return kernel(__NR_recvfrom, LINE, (long)order, sizeof *order, flags) > 0;
}

// Only a static glibc is known to keep nothing else that a copy would have wrong.
INLINE int can_be_copied(struct notes *notes) {
    const long robust_list = (long)&notes->robust_list, size = (long)&notes->robust_list_size;
    return !_DYNAMIC &&
           kernel(__NR_prctl, PR_GET_TID_ADDRESS, (long)&notes->thread_id, 0, 0) == 0 &&
           notes->thread_id && *notes->thread_id == kernel(__NR_gettid, 0, 0, 0, 0) &&
           kernel(__NR_get_robust_list, 0, robust_list, size, 0) == 0 &&
           kernel(__NR_sched_getaffinity, 0, sizeof notes->cores, (long)notes->cores, 0) > 0;
}

// A copy would have to fault its code in again. But the kernel hands on all pages of a mapping
// that has ever been written to.
INLINE void hand_on_code(void) {
    const Elf64_Phdr *segment = (const void *)((const char *)&__ehdr_start + __ehdr_start.e_phoff);
    for (int left = __ehdr_start.e_phnum; left > 0; left--, segment++) {
        if (segment->p_type != PT_LOAD || segment->p_flags != (PF_R | PF_X)) continue;
        const long start = segment->p_vaddr & -PAGE, end = segment->p_vaddr + segment->p_memsz;
        if (kernel(__NR_mprotect, start, end - start, CODE | PROT_WRITE, 0) != 0) continue;
        kernel(__NR_madvise, start, PAGE, POPULATE_WRITE, 0);
        kernel(__NR_mprotect, start, end - start, CODE, 0);
    }
}

// The copy is the launcher's child, which is how the launcher can measure it.
INLINE int copy(const struct notes *notes) {
    const long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    int pid = kernel(__NR_clone, flags, 0, 0, (long)notes->thread_id);
    if (pid == 0) {
        kernel(__NR_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0);
        kernel(__NR_set_robust_list, (long)notes->robust_list, notes->robust_list_size, 0, 0);
    }
    return pid;
}

// The new ones are as many as those of the real start, and together no longer.
INLINE void take_arguments(char **arguments, const char *next) {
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
        if (entry->a_type == AT_RANDOM) kernel(__NR_getrandom, entry->a_un.a_val, 16, 0, 0);
}

// Each order is answered with the next spare's pid. Whoever answers goes on to be the program.
INLINE void obey(struct notes *notes, char **arguments, char **environment) {
    notes->spare = -1;
    if (can_be_copied(notes)) {
        hand_on_code();
        do {
            if (!receive(&notes->order, 0)) kernel(__NR_exit_group, 0, 0, 0, 0);
        } while ((notes->spare = copy(notes)) == 0);
        kernel(__NR_sched_setaffinity, 0, sizeof notes->cores, (long)notes->cores, 0);
        take_arguments(arguments, notes->order.arguments);
        renew_random_bytes(environment);
    }
    kernel(__NR_write, LINE, (long)&notes->spare, sizeof notes->spare, 0);
    kernel(__NR_close, LINE, 0, 0, 0);
}

// These two work deeper than the stack has yet been, where zeros put it back as it was.
enum { DEPTH = 8 * PAGE, WORDS_USED = 3072 / sizeof(long) };

static __attribute__((noinline)) int look_for_orders(char **arguments, char **environment) {
    struct {
        struct notes notes;
        char untouched[DEPTH];
    } deep;
    if (!receive(&deep.notes.order, MSG_PEEK | MSG_DONTWAIT)) return 0;
    if (deep.notes.order.greeting == GREETING) obey(&deep.notes, arguments, environment);
    return 1;
}

static __attribute__((noinline)) void wipe(int words) {
    struct {
        volatile long used[WORDS_USED];
        char untouched[DEPTH - 256];
    } deep;
    for (volatile long *word = deep.used; words--;) *word++ = 0;
}

static void start(int count, char **arguments, char **environment) {
    (void)count;
    // C++ streams would do this in every copy.
    if (classic_locale) classic_locale();
    wipe(look_for_orders(arguments, environment) * WORDS_USED);
}

static __typeof__(start) *const hook __attribute__((section(".preinit_array"), used)) = start;
