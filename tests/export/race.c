/* Two threads change one number, each under a lock of its own. check-threads expects a report. */
#include <glib.h>

static int shared;

/* Many times, because the sanitizer can miss two writes that come at the same instant. */
static void *count(void *lock)
{
    for (int i = 0; i < 100; i++) {
        g_mutex_lock(lock);
        shared++;
        g_mutex_unlock(lock);
        g_usleep(100);
    }
    return NULL;
}

int main(void)
{
    static GMutex locks[2];
    GThread *other = g_thread_new(NULL, count, &locks[0]);
    count(&locks[1]);
    g_thread_join(other);
    return shared == 0;
}
