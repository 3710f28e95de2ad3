/* GLib builds its mutexes on futexes, in code that ThreadSanitizer does not see. The linker's
 * --wrap sends our calls here, and each tells the sanitizer of the one ordering that a mutex
 * promises: an unlock comes before the next lock. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

void real_lock(GMutex *mutex) __asm__("__real_g_mutex_lock");
void real_unlock(GMutex *mutex) __asm__("__real_g_mutex_unlock");
void real_wait(GCond *cond, GMutex *mutex) __asm__("__real_g_cond_wait");
void seen_lock(GMutex *mutex) __asm__("__wrap_g_mutex_lock");
void seen_unlock(GMutex *mutex) __asm__("__wrap_g_mutex_unlock");
void seen_wait(GCond *cond, GMutex *mutex) __asm__("__wrap_g_cond_wait");
const char *ignored_calls(void) __asm__("__tsan_default_suppressions");

/* GLib's thread pool allocates under locks that cannot be wrapped. So the calls that GLib itself
 * makes to libc are left out. Every read and write in our own code is still checked. */
const char *ignored_calls(void)
{
    return "called_from_lib:libglib-2.0.so";
}

void seen_lock(GMutex *mutex)
{
    real_lock(mutex);
    __tsan_acquire(mutex);
}

void seen_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    real_unlock(mutex);
}

void seen_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    real_wait(cond, mutex);
    __tsan_acquire(mutex);
}
