/* libFuzzer: any surfaces weld and give shells that keep hull.h's promises, or are refused. */
#include "core/hull.h"
#include "core/weld.h"

#include <assert.h>
#include <string.h>

enum { MAX_SURFACES = 3 };

typedef struct Input {
	const uint8_t *next, *end;
} Input;

static int take(Input *input) {
	return input->next < input->end ? *input->next++ : 0;
}

/* Mostly on a coarse grid, since random floats never share an edge; else nearly so, or any bits. */
static float take_coordinate(Input *input) {
	int code = take(input);
	float value = (float)(code & 7) + (code & 128 ? (float)(code >> 3 & 15) * 1e-5F : 0);
	if (code == 255) {
		uint8_t bits[4];
		for (int i = 0; i < 4; i++)
			bits[i] = (uint8_t)take(input);
		memcpy(&value, bits, sizeof value);
	}
	return value;
}

/* The arrays have exactly their size, so that the sanitizer sees a step past the end. */
static LimnMeshView take_surface(Input *input) {
	int vertex_count = take(input), index_count = take(input);
	LimnVec3 *positions = vertex_count ? calloc(vertex_count, sizeof *positions) : NULL;
	int32_t *indices = index_count ? calloc(index_count, sizeof *indices) : NULL;
	for (int i = 0; i < vertex_count; i++) {
		float x = take_coordinate(input), y = take_coordinate(input);
		positions[i] = (LimnVec3){x, y, take_coordinate(input)};
	}
	for (int i = 0; i < index_count; i++) {
		int code = take(input);
		indices[i] = code == 255 ? -1 : code == 254 || !vertex_count ? code : code % vertex_count;
	}
	return (LimnMeshView){positions, indices, vertex_count, index_count};
}

static void check_weld(const LimnMeshView *surface) {
	LimnWeld weld;
	if (!limn_weld_create(&weld, surface->positions, surface->vertex_count))
		return;
	for (int i = 0; i < surface->vertex_count; i++) {
		int32_t id = weld.ids.items[i];
		assert(limn_is_finite(surface->positions[i]) ? id >= 0 && id < weld.points.count : id < 0);
	}
	limn_weld_destroy(&weld);
}

static void check_shell(const LimnHullSurface *shell, const LimnMeshView *surface) {
	assert(shell->sources.count == shell->directions.count && shell->indices.count % 3 == 0);
	LIMN_EACH(index, shell->indices)
		assert(*index >= 0 && *index < shell->sources.count);
	LIMN_EACH(source, shell->sources)
		assert(*source >= 0 && *source < surface->vertex_count);
	LIMN_EACH(direction, shell->directions)
		assert(fabsf(limn_length(*direction) - 1) < 1e-3F);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	Input input = {bytes, bytes + size};
	LimnMeshView surfaces[MAX_SURFACES];
	LimnHullSurface shells[MAX_SURFACES] = {0};
	int count = 0;
	while (count < MAX_SURFACES && input.next < input.end)
		surfaces[count++] = take_surface(&input);
	bool built = limn_hull_create(shells, surfaces, count);
	if (built) {
		limn_hull_traits(shells, surfaces, count);
		for (int i = 0; i < count; i++)
			surfaces[i].index_count /= 3;
		built = limn_hull_add_level(shells, surfaces, count, 1);
	}
	for (int i = 0; i < count; i++) {
		assert(built || !shells[i].indices.count);
		assert(shells[i].under.count == shells[i].sources.count);
		check_weld(&surfaces[i]);
		check_shell(&shells[i], &surfaces[i]);
		free((void *)surfaces[i].positions);
		free((void *)surfaces[i].indices);
	}
	limn_hull_destroy(shells, count);
	return 0;
}
