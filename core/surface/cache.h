/* Results that were dear to make, under a hash of all that they depend on. When it is full, the
 * longest unused go. Any number of threads may share one. Forgetting never changes a pixel. */
#ifndef TN_MEMO_H
#define TN_MEMO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TnMemo TnMemo;
typedef uint64_t TnKey;

/* Memory is taken as it fills. NULL if there is none. */
TnMemo *tn_memo_new(size_t most_bytes);
void tn_memo_free(TnMemo *memo);

/* A key for all that `key` stands for, and these bytes too. */
TnKey tn_key_add(TnKey key, const void *bytes, size_t count);

/* What was kept under the key, or NULL. It stays until it is given to tn_memo_release(). */
const void *tn_memo_find(TnMemo *memo, TnKey key);
void tn_memo_release(TnMemo *memo, const void *found);

/* Copies it out instead. False if there is none. */
bool tn_memo_read(TnMemo *memo, TnKey key, void *bytes, size_t count);

/* Keeps a copy, if memory allows. */
void tn_memo_keep(TnMemo *memo, TnKey key, const void *bytes, size_t count);

#endif
