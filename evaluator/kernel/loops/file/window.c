// Maps a part of a file into memory, on Linux. This file holds the kernel's only global state.
//
// If a mapped file shrinks, a read past its new end raises SIGBUS, which would end the process. So
// while any window is mapped, a handler puts zeros in place of the one that faulted. The reader
// stops at them, and Python then reads the file itself and reports what has happened to it.
#include "../../kernel.h"

#if defined(__linux__)
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { MOST_WINDOWS = 256 };
enum { ALIGNMENT = 2 << 20 }; // lets the system map the file's cache in its largest pages

// The handler reads these without the lock. A slot is free if its length is zero.
static struct {
    uint8_t *_Atomic start;
    _Atomic size_t length;
} slots[MOST_WINDOWS];
static struct sigaction previous;
// This stays true if another handler is put over ours, because that one may put ours back.
static bool is_installed;
static int open_windows;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void pass_on(int number, siginfo_t *info, void *context) {
    bool was_sent = info->si_code <= 0; // by a process, and not by a fault
    if (previous.sa_handler == SIG_IGN && was_sent)
        return;
    if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
        signal(number, SIG_DFL);
        raise(number);
    } else if (previous.sa_flags & SA_SIGINFO) {
        previous.sa_sigaction(number, info, context);
    } else {
        previous.sa_handler(number);
    }
}

static bool fill_with_zeros(uintptr_t fault) {
    for (int slot = 0; slot < MOST_WINDOWS; slot++) {
        size_t length = slots[slot].length;
        uint8_t *start = slots[slot].start;
        if (fault - (uintptr_t)start < length) {
            int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
            return mmap(start, length, PROT_READ, flags, -1, 0) != MAP_FAILED;
        }
    }
    return false;
}

static void on_bus_error(int number, siginfo_t *info, void *context) {
    int error = errno;
    if (info->si_code <= 0 || !fill_with_zeros((uintptr_t)info->si_addr))
        pass_on(number, info, context);
    errno = error;
}

static bool is_our_handler_set(void) {
    struct sigaction current;
    return !sigaction(SIGBUS, NULL, &current) && current.sa_sigaction == on_bus_error;
}

// Returns a slot for the mapping, or -1 if the handler cannot guard it.
static int guard(uint8_t *start, size_t length) {
    sigset_t blocked;
    if (pthread_sigmask(SIG_BLOCK, NULL, &blocked) || sigismember(&blocked, SIGBUS))
        return -1;
    // Waiting could hang a process that was forked while another thread held the lock.
    if (pthread_mutex_trylock(&lock))
        return -1;
    struct sigaction ours = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    if (!is_installed)
        is_installed = sigaction(SIGBUS, &ours, &previous) == 0;
    int slot = -1;
    if (open_windows < MOST_WINDOWS && is_our_handler_set()) {
        for (slot = 0; slots[slot].length;)
            slot++;
        slots[slot].start = start;
        slots[slot].length = length;
        open_windows++;
    }
    pthread_mutex_unlock(&lock);
    return slot;
}

bool map_window(ByteRange range, Window *window) {
    int64_t lead = range.start % ALIGNMENT;
    size_t length = lead + range.stop - range.start;
    uint8_t *start = mmap(NULL, length, PROT_READ, MAP_SHARED, range.file, range.start - lead);
    if (start == MAP_FAILED)
        return false;
    *window = (Window){{start + lead, length - lead}, guard(start, length)};
    if (window->slot < 0)
        munmap(start, length);
    return window->slot >= 0;
}

void unmap_window(Window window) {
    pthread_mutex_lock(&lock);
    uint8_t *start = slots[window.slot].start;
    size_t length = atomic_exchange(&slots[window.slot].length, 0);
    open_windows--;
    if (open_windows == 0 && is_our_handler_set()) {
        sigaction(SIGBUS, &previous, NULL);
        is_installed = false;
    }
    pthread_mutex_unlock(&lock);
    munmap(start, length);
}
#else
bool map_window(UNUSED ByteRange range, UNUSED Window *window) { return false; }
void unmap_window(UNUSED Window window) {}
#endif
