/* The policy is GreedyDual-Size, with costs rounded so that each has a queue of its own, as in CAMP
 * (Ghandeharizadeh and others, 2014). By age alone, the flood of tiles that goes into a filter
 * would push out its few results, and each filter in a chain would multiply that waste. */
#include "core/surface/cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 16384, CLAIMS = 1024, QUEUES = 16, DROPPED_KEYS = 32768 };

typedef struct Entry {
    TnKey key;
    size_t size;
    int readers;
    int queue;       /* it cost about 2^queue samples for each of its own */
    uint64_t expiry; /* the cache's age at its last use, plus that cost */
    struct Entry *next_in_bucket, *newer, *older;
    max_align_t bytes[];
} Entry;

typedef struct {
    Entry *newest, *oldest;
} Queue;

struct TnCache {
    /* Held for a few pointer moves at a time, so waiting by spinning costs least. */
    atomic_flag lock;
    size_t room, max_room, used;
    uint64_t new_bytes, remade_bytes;
    uint64_t age; /* the latest expiry that has been dropped */
    Queue queues[QUEUES];
    Entry *buckets[BUCKETS];
    atomic_bool claims[CLAIMS];
    uint32_t dropped[DROPPED_KEYS]; /* the high halves of keys, by their low halves */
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
        cache->room = cache->max_room = max_bytes;
    }
    return cache;
}

void tn_cache_allow_growth(TnCache *cache, size_t max_bytes)
{
    cache->max_room = max_bytes;
}

void tn_cache_free(TnCache *cache)
{
    for (int i = 0; cache && i < QUEUES; i++)
        free_chain(cache->queues[i].newest);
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
    Queue *queue = &cache->queues[entry->queue];
    *(entry->newer ? &entry->newer->older : &queue->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &queue->oldest) = entry->newer;
}

static void join_queue(TnCache *cache, Entry *entry)
{
    Queue *queue = &cache->queues[entry->queue];
    entry->expiry = cache->age + ((uint64_t)1 << entry->queue);
    entry->newer = NULL;
    entry->older = queue->newest;
    *(queue->newest ? &queue->newest->newer : &queue->oldest) = entry;
    queue->newest = entry;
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

/* Of those that nobody is reading; NULL if there is none. */
static Entry *first_to_expire(const TnCache *cache)
{
    Entry *first = NULL;
    for (int i = 0; i < QUEUES; i++) {
        Entry *entry = cache->queues[i].oldest;
        while (entry && entry->readers > 0)
            entry = entry->newer;
        if (entry && (!first || entry->expiry < first->expiry))
            first = entry;
    }
    return first;
}

/* Returns what had to go, as a chain to be freed outside the lock. */
static Entry *make_room(TnCache *cache, size_t size)
{
    Entry *dropped = NULL;
    for (Entry *entry; cache->used + size > cache->room && (entry = first_to_expire(cache));) {
        *link_to(cache, entry->key) = entry->next_in_bucket;
        leave_queue(cache, entry);
        cache->used -= entry->size;
        cache->dropped[entry->key % DROPPED_KEYS] = (uint32_t)(entry->key >> 32);
        cache->age = entry->expiry > cache->age ? entry->expiry : cache->age;
        entry->older = dropped;
        dropped = entry;
    }
    return dropped;
}

static void grow_if_thrashing(TnCache *cache, const Entry *entry)
{
    /* More than the entry, since many others have been dropped that are yet to be missed. */
    size_t growth = 8 * entry->size;
    if (cache->dropped[entry->key % DROPPED_KEYS] != entry->key >> 32)
        cache->new_bytes += entry->size;
    else if (cache->remade_bytes < cache->new_bytes)
        cache->remade_bytes += entry->size;
    else if (cache->room + growth <= cache->max_room)
        cache->room += growth;
}

void tn_cache_keep(TnCache *cache, TnKey key, const void *bytes, size_t count, uint64_t cost)
{
    Entry *entry = malloc(sizeof *entry + count);
    if (!entry)
        return;
    *entry = (Entry){.key = key, .size = sizeof *entry + count};
    while (entry->queue < QUEUES - 1 && cost * sizeof(float) >> (entry->queue + 1) >= entry->size)
        entry->queue++;
    memcpy(entry->bytes, bytes, count);

    lock(cache);
    Entry *dropped = entry;
    if (!*link_to(cache, key)) {
        grow_if_thrashing(cache, entry);
        dropped = make_room(cache, entry->size);
        *link_to(cache, key) = entry;
        join_queue(cache, entry);
        cache->used += entry->size;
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
