#include "core/surface/cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 4096 };

typedef struct Entry {
    TnKey key;
    size_t size;
    int readers;
    struct Entry *next_in_bucket, *newer, *older;
    max_align_t bytes[];
} Entry;

struct TnMemo {
    /* Held for a few pointer moves at a time, so waiting by spinning costs least. */
    atomic_flag lock;
    size_t room, used;
    Entry *newest, *oldest;
    Entry *buckets[BUCKETS];
};

static void lock(TnMemo *memo)
{
    while (atomic_flag_test_and_set_explicit(&memo->lock, memory_order_acquire)) {
    }
}

static void unlock(TnMemo *memo)
{
    atomic_flag_clear_explicit(&memo->lock, memory_order_release);
}

static void free_chain(Entry *entry)
{
    while (entry) {
        Entry *older = entry->older;
        free(entry);
        entry = older;
    }
}

TnMemo *tn_memo_new(size_t most_bytes)
{
    TnMemo *memo = calloc(1, sizeof *memo);
    if (memo) {
        atomic_flag_clear(&memo->lock);
        memo->room = most_bytes;
    }
    return memo;
}

void tn_memo_free(TnMemo *memo)
{
    if (memo)
        free_chain(memo->newest);
    free(memo);
}

TnKey tn_key_add(TnKey key, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += sizeof key) {
        TnKey word = 0;
        memcpy(&word, (const char *)bytes + done,
               count - done < sizeof word ? count - done : sizeof word);
        key = ((key ^ word) + 0x9e3779b97f4a7c15u) * 0xbf58476d1ce4e5b9u;
        key = (key ^ key >> 31) * 0x94d049bb133111ebu;
        key ^= key >> 29;
    }
    return key;
}

/* The link that points to the key's entry, or to nothing. */
static Entry **link_to(TnMemo *memo, TnKey key)
{
    Entry **link = &memo->buckets[key % BUCKETS];
    while (*link && (*link)->key != key)
        link = &(*link)->next_in_bucket;
    return link;
}

static void leave_queue(TnMemo *memo, Entry *entry)
{
    *(entry->newer ? &entry->newer->older : &memo->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &memo->oldest) = entry->newer;
}

static void join_queue(TnMemo *memo, Entry *entry)
{
    entry->newer = NULL;
    entry->older = memo->newest;
    *(memo->newest ? &memo->newest->newer : &memo->oldest) = entry;
    memo->newest = entry;
}

const void *tn_memo_find(TnMemo *memo, TnKey key)
{
    lock(memo);
    Entry *entry = *link_to(memo, key);
    if (entry) {
        entry->readers++;
        leave_queue(memo, entry);
        join_queue(memo, entry);
    }
    unlock(memo);
    return entry ? entry->bytes : NULL;
}

void tn_memo_release(TnMemo *memo, const void *found)
{
    lock(memo);
    ((Entry *)((const char *)found - offsetof(Entry, bytes)))->readers--;
    unlock(memo);
}

bool tn_memo_read(TnMemo *memo, TnKey key, void *bytes, size_t count)
{
    const void *found = tn_memo_find(memo, key);
    if (found) {
        memcpy(bytes, found, count);
        tn_memo_release(memo, found);
    }
    return found != NULL;
}

/* Returns what no longer fits, as a chain to be freed outside the lock. */
static Entry *make_room(TnMemo *memo)
{
    Entry *dropped = NULL;
    for (Entry *entry = memo->oldest, *newer; entry && memo->used > memo->room; entry = newer) {
        newer = entry->newer;
        if (entry->readers > 0)
            continue;
        *link_to(memo, entry->key) = entry->next_in_bucket;
        leave_queue(memo, entry);
        memo->used -= entry->size;
        entry->older = dropped;
        dropped = entry;
    }
    return dropped;
}

void tn_memo_keep(TnMemo *memo, TnKey key, const void *bytes, size_t count)
{
    Entry *entry = malloc(sizeof *entry + count);
    if (!entry)
        return;
    *entry = (Entry){.key = key, .size = sizeof *entry + count};
    memcpy(entry->bytes, bytes, count);

    lock(memo);
    Entry **link = link_to(memo, key), *dropped = entry;
    if (!*link) {
        *link = entry;
        join_queue(memo, entry);
        memo->used += entry->size;
        dropped = make_room(memo);
    }
    unlock(memo);
    free_chain(dropped);
}
