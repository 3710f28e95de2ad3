/* A cache of results that are slow to make, under a hash of all that they depend on. When it is
 * full, what was cheap for its size goes first, and of that the longest unused. Any number of
 * threads may share one. Forgetting never changes a pixel. */
#ifndef TN_CACHE_H
#define TN_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TnCache TnCache;
typedef uint64_t TnKey;

/* Memory is taken as it fills. NULL if there is none. */
TnCache *tn_cache_new(size_t max_bytes);
void tn_cache_free(TnCache *cache);

/* Lets it grow as far as this, but only while most of what it is given is what it has dropped. */
void tn_cache_allow_growth(TnCache *cache, size_t max_bytes);

/* A key for all that `key` stands for, and these bytes too. */
TnKey tn_key_add(TnKey key, const void *bytes, size_t count);

/* What was kept under the key, or NULL. It stays until it is given to tn_cache_release(). */
const void *tn_cache_find(TnCache *cache, TnKey key);
void tn_cache_release(TnCache *cache, const void *found);

/* Copies it out instead. False if there is none. */
bool tn_cache_read(TnCache *cache, TnKey key, void *bytes, size_t count);

/* Keeps a copy, if memory allows. `cost` is how many samples were worked on to make it. */
void tn_cache_keep(TnCache *cache, TnKey key, const void *bytes, size_t count, uint64_t cost);

/* Lets threads that need the same results share the work. False if another is making this one now.
 * It is only advice: nobody waits. After true, call tn_cache_unclaim(). */
bool tn_cache_claim(TnCache *cache, TnKey key);
void tn_cache_unclaim(TnCache *cache, TnKey key);

#endif
