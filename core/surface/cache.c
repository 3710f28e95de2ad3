#include "core/surface/cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 4096, CLAIMS = 1024 };

typedef struct Entry {
    TnKey key;
    size_t size;
    int readers;
    struct Entry *next_in_bucket, *newer, *older;
    max_align_t bytes[];
} Entry;

struct TnCache {
    /* Held for a few pointer moves at a time, so waiting by spinning costs least. */
    atomic_flag lock;
    size_t room, used;
    Entry *newest, *oldest;
    Entry *buckets[BUCKETS];
    atomic_bool claims[CLAIMS];
};

static void lock(TnCache *cache)
{
    while (atomic_flag_test_and_set_explicit(&cache->lock, memory_order_acquire)) {
    }
}

static void unlock(TnCache *cache)
{
    atomic_flag_clear_explicit(&cache->lock, memory_order_release);
}

static void free_chain(Entry *entry)
{
    while (entry) {
        Entry *older = entry->older;
        free(entry);
        entry = older;
    }
}

TnCache *tn_cache_new(size_t max_bytes)
{
    TnCache *cache = calloc(1, sizeof *cache);
    if (cache) {
        atomic_flag_clear(&cache->lock);
        cache->room = max_bytes;
    }
    return cache;
}

void tn_cache_free(TnCache *cache)
{
    if (cache)
        free_chain(cache->newest);
    free(cache);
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
static Entry **link_to(TnCache *cache, TnKey key)
{
    Entry **link = &cache->buckets[key % BUCKETS];
    while (*link && (*link)->key != key)
        link = &(*link)->next_in_bucket;
    return link;
}

static void leave_queue(TnCache *cache, Entry *entry)
{
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void join_queue(TnCache *cache, Entry *entry)
{
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

const void *tn_cache_find(TnCache *cache, TnKey key)
{
    lock(cache);
    Entry *entry = *link_to(cache, key);
    if (entry) {
        entry->readers++;
        leave_queue(cache, entry);
        join_queue(cache, entry);
    }
    unlock(cache);
    return entry ? entry->bytes : NULL;
}

void tn_cache_release(TnCache *cache, const void *found)
{
    lock(cache);
    ((Entry *)((const char *)found - offsetof(Entry, bytes)))->readers--;
    unlock(cache);
}

bool tn_cache_read(TnCache *cache, TnKey key, void *bytes, size_t count)
{
    const void *found = tn_cache_find(cache, key);
    if (found) {
        memcpy(bytes, found, count);
        tn_cache_release(cache, found);
    }
    return found != NULL;
}

/* Returns what no longer fits, as a chain to be freed outside the lock. */
static Entry *make_room(TnCache *cache)
{
    Entry *dropped = NULL;
    for (Entry *entry = cache->oldest, *newer; entry && cache->used > cache->room; entry = newer) {
        newer = entry->newer;
        if (entry->readers > 0)
            continue;
        *link_to(cache, entry->key) = entry->next_in_bucket;
        leave_queue(cache, entry);
        cache->used -= entry->size;
        entry->older = dropped;
        dropped = entry;
    }
    return dropped;
}

void tn_cache_keep(TnCache *cache, TnKey key, const void *bytes, size_t count)
{
    Entry *entry = malloc(sizeof *entry + count);
    if (!entry)
        return;
    *entry = (Entry){.key = key, .size = sizeof *entry + count};
    memcpy(entry->bytes, bytes, count);

    lock(cache);
    Entry **link = link_to(cache, key), *dropped = entry;
    if (!*link) {
        *link = entry;
        join_queue(cache, entry);
        cache->used += entry->size;
        dropped = make_room(cache);
    }
    unlock(cache);
    free_chain(dropped);
}

bool tn_cache_claim(TnCache *cache, TnKey key)
{
    return !atomic_exchange(&cache->claims[key % CLAIMS], true);
}

void tn_cache_unclaim(TnCache *cache, TnKey key)
{
    atomic_store(&cache->claims[key % CLAIMS], false);
}
