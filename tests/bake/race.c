/* Two threads change one number, each under a lock of its own. check-threads expects a report. */
#include <glib.h>

static int shared;

static void *add_one(void *lock)
{
    g_mutex_lock(lock);
    shared++;
    g_mutex_unlock(lock);
    return NULL;
}

int main(void)
{
    static GMutex locks[2];
    GThread *other = g_thread_new(NULL, add_one, &locks[0]);
    add_one(&locks[1]);
    g_thread_join(other);
    return shared == 0;
}
