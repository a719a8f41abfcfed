import { LRUCache } from "lru-cache";
import { MINUTE_MS } from "@/lib/base/duration";

const caches: { clear(): void }[] = [];

/** A cache of what is worked out from evidence. That names people, so it is kept only while somebody is reading. */
export function evidenceCache<Value extends object>(
  limit: { max: number } | { maxSize: number },
): LRUCache<string, Value> {
  const cache = new LRUCache<string, Value>({ ...limit, ttl: 5 * MINUTE_MS, ttlAutopurge: true });
  caches.push(cache);
  return cache;
}

/** Empties all of this thread's. */
export function clearEvidenceCaches(): void {
  for (const cache of caches) cache.clear();
}
