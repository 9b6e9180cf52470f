#include "render/watch.h"

#include "render/stage.h"

LIMN_CALLBACK(on_changed) {
	((LimnWatched *)data)->stale = true;
}

LimnWatched *limn_watch_get(LimnWatch *watch, GdObject *resource) {
	GdId id = limn_id(resource);
	LimnWatched *entry = limn_map_get(&watch->entries, id);
	if (entry && !entry->stale)
		return entry;
	bool revised = entry != NULL;
	if (revised) {
		watch->empty(entry);
		memset(entry, 0, watch->entry_size);
	} else {
		entry = limn_calloc(1, watch->entry_size);
		if (!entry || !limn_map_put(&watch->entries, id, entry)) {
			free(entry);
			return NULL;
		}
		limn_listen(true, resource, GD_NAME(changed), on_changed, entry);
	}
	watch->fill(entry, resource);
	/* Set last: a resource that is built on first use reports a change while it is read. */
	*entry = (LimnWatched){.resource = id, .serial = limn_stage_serial(), .revised = revised};
	return entry;
}

void limn_watch_sweep(LimnWatch *watch, bool all) {
	LIMN_EACH(slot, watch->entries.slots) {
		while (slot->key && (all || !limn_object(slot->key))) {
			LimnWatched *entry = limn_map_remove(&watch->entries, slot->key);
			limn_listen(false, limn_object(entry->resource), GD_NAME(changed), on_changed, entry);
			watch->empty(entry);
			free(entry);
		}
	}
	if (all)
		limn_map_destroy(&watch->entries);
}
