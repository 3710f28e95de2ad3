/* More orderings inside GLib that ThreadSanitizer cannot see. tests/export/tsan_locks.c explains
 * how they are shown to it. */
#include <gio/gio.h>
#include <pthread.h>
#include <sanitizer/tsan_interface.h>

gboolean real_wait(GCond *cond, GMutex *mutex, gint64 end) __asm__("__real_g_cond_wait_until");
gboolean seen_wait_until(GCond *cond, GMutex *mutex,
                         gint64 end) __asm__("__wrap_g_cond_wait_until");
void real_release(gpointer box,
                  GDestroyNotify clear) __asm__("__real_g_atomic_rc_box_release_full");
void seen_release(gpointer box,
                  GDestroyNotify clear) __asm__("__wrap_g_atomic_rc_box_release_full");
gpointer real_once(GOnce *once, GThreadFunc make, gpointer data) __asm__("__real_g_once_impl");
gpointer seen_once(GOnce *once, GThreadFunc make, gpointer data) __asm__("__wrap_g_once_impl");
void real_run(GTask *task, GTaskThreadFunc work) __asm__("__real_g_task_run_in_thread");
void seen_run(GTask *task, GTaskThreadFunc work) __asm__("__wrap_g_task_run_in_thread");
void real_return(GTask *task, gboolean result) __asm__("__real_g_task_return_boolean");
void seen_return(GTask *task, gboolean result) __asm__("__wrap_g_task_return_boolean");
gboolean real_propagate(GTask *task, GError **error) __asm__("__real_g_task_propagate_boolean");
gboolean seen_propagate(GTask *task, GError **error) __asm__("__wrap_g_task_propagate_boolean");
const char *sanitizer_options(void) __asm__("__tsan_default_options");

/* Nobody waits for cancelled work, so a thread may be left unjoined at the exit. */
const char *sanitizer_options(void)
{
    return "report_thread_leaks=0";
}

gboolean seen_wait_until(GCond *cond, GMutex *mutex, gint64 end)
{
    __tsan_release(mutex);
    gboolean woken = real_wait(cond, mutex, end);
    __tsan_acquire(mutex);
    return woken;
}

typedef struct {
    GOnce *once;
    GThreadFunc make;
    gpointer data;
} Making;

static gpointer seen_make(gpointer data)
{
    const Making *making = data;
    gpointer made = making->make(making->data);
    __tsan_release((void *)&making->once->status);
    return made;
}

/* What is made once is whole before anybody gets it. */
gpointer seen_once(GOnce *once, GThreadFunc make, gpointer data)
{
    gpointer made = real_once(once, seen_make, &(Making){once, make, data});
    __tsan_acquire((void *)&once->status);
    return made;
}

/* GLib sets a task up under locks of its own, before a thread takes it. This stands for them. */
static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

static void seen_work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    pthread_mutex_lock(&starting);
    pthread_mutex_unlock(&starting);
    GTaskThreadFunc work = g_object_get_data(G_OBJECT(task), "work");
    work(task, source, data, cancellable);
}

/* A task's work comes after its start, and before its result is taken. */
void seen_run(GTask *task, GTaskThreadFunc work)
{
    g_object_set_data(G_OBJECT(task), "work", work);
    pthread_mutex_lock(&starting);
    real_run(task, seen_work);
    pthread_mutex_unlock(&starting);
}

void seen_return(GTask *task, gboolean result)
{
    __tsan_release(task);
    real_return(task, result);
}

gboolean seen_propagate(GTask *task, GError **error)
{
    __tsan_acquire(task);
    return real_propagate(task, error);
}

static _Thread_local GDestroyNotify real_clear;

static void seen_clear(gpointer box)
{
    __tsan_acquire(box);
    real_clear(box);
}

/* Every reference is dropped before the box is cleared. */
void seen_release(gpointer box, GDestroyNotify clear)
{
    __tsan_release(box);
    real_clear = clear;
    real_release(box, seen_clear);
}
