/* Keeps what Limn derives from a user's resource until that changes or is freed. It holds no
 * reference, and an entry may go at any later frame: keep its serial, not its address. */
#pragma once

#include "core/map.h"
#include "engine/engine.h"

/* The first member of each kind of entry. */
typedef struct LimnWatched {
	GdId resource;
	uint64_t serial;
	bool stale;
	bool revised; /* the resource has changed since it was first seen */
} LimnWatched;

typedef struct LimnWatch {
	size_t entry_size;
	void (*fill)(LimnWatched *zeroed_entry, GdObject *resource);
	void (*empty)(LimnWatched *entry);
	LimnMap entries;
} LimnWatch;

/* NULL if memory runs out. */
LimnWatched *limn_watch_get(LimnWatch *watch, GdObject *resource);

/* Drops the entries of freed resources, or with `all` every entry. */
void limn_watch_sweep(LimnWatch *watch, bool all);
