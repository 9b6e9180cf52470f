#include "check.h"

#include "core/hull.h"
#include "core/weld.h"

#define PI 3.14159265f

/* Meshes are built as unindexed triangles in one buffer, which `clear` empties. */
static LimnVec3 soup[60000];
static int soup_count;

static void clear(void) {
	soup_count = 0;
}

static void triangle(LimnVec3 a, LimnVec3 b, LimnVec3 c) {
	CHECK(soup_count + 3 <= LIMN_COUNT_OF(soup));
	soup[soup_count++] = a;
	soup[soup_count++] = b;
	soup[soup_count++] = c;
}

static void quad(LimnVec3 a, LimnVec3 b, LimnVec3 c, LimnVec3 d) {
	triangle(a, b, c);
	triangle(a, c, d);
}

/* The bottom face comes last. */
static void box(LimnVec3 low, LimnVec3 size) {
	static const int faces[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 1, 3, 2},
	                                {4, 6, 7, 5}, {2, 3, 7, 6}, {0, 4, 5, 1}};
	LimnVec3 p[8];
	for (int i = 0; i < 8; i++)
		p[i] =
		    limn_add(low, (LimnVec3){i & 1 ? size.x : 0, i & 2 ? size.y : 0, i & 4 ? size.z : 0});
	for (int f = 0; f < 6; f++)
		quad(p[faces[f][0]], p[faces[f][1]], p[faces[f][2]], p[faces[f][3]]);
}

static void cube(void) {
	clear();
	box((LimnVec3){0, 0, 0}, (LimnVec3){1, 1, 1});
}

static LimnVec3 turned(LimnVec2 p, int step, int steps) {
	float angle = 2 * PI * (float)step / (float)steps;
	return (LimnVec3){p.x * cosf(angle), p.y, p.x * sinf(angle)};
}

/* profile: radius and height, from the top down. Seam and poles get float noise, as in Godot. */
static void lathe(const LimnVec2 *profile, int count, int steps) {
	clear();
	for (int i = 0; i + 1 < count; i++)
		for (int j = 0; j < steps; j++)
			quad(turned(profile[i], j, steps), turned(profile[i + 1], j, steps),
			     turned(profile[i + 1], j + 1, steps), turned(profile[i], j + 1, steps));
}

static void cone(float height, int steps) {
	lathe((LimnVec2[]){{0, height}, {1, 0}, {0, 0}}, 3, steps);
}

/* A sphere, a torus if offset exceeds 1, or a capsule if stretched. */
static void round_shape(float offset, float stretch) {
	LimnVec2 profile[17];
	for (int i = 0; i <= 16; i++) {
		float angle = (offset > 0 ? 2 * PI : PI) * (float)i / 16;
		profile[i] = (LimnVec2){offset + sinf(angle), cosf(angle) + (i < 8 ? stretch : 0)};
	}
	lathe(profile, 17, 24);
}

static LimnVec3 random_direction(void) {
	float y = random_between(-1, 1);
	return turned((LimnVec2){sqrtf(1 - y * y), y}, (int)random_below(9973), 9973);
}

static int compare_keys(const void *a, const void *b) {
	int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
	return (x > y) - (x < y);
}

typedef struct Report {
	int triangles, vertices, open_edges;
	float least_reach; /* the shell's support beyond the mesh's, in widths, on its worst side */
	LimnVec3 moment;   /* a fingerprint of the directions that ignores their order */
} Report;

/* Edges are open unless as many run one way between two inflated points as the other. */
static int count_open_edges(const LimnWeld *weld, const int32_t *indices, int count) {
	int64_t *keys = calloc((size_t)count + 1, sizeof *keys);
	CHECK(keys);
	for (int i = 0; i < count; i++) {
		int a = weld->ids.items[indices[i]], b = weld->ids.items[indices[i - i % 3 + (i + 1) % 3]];
		keys[i] = a == b ? -2 : (int64_t)limn_mini(a, b) << 32 | limn_maxi(a, b) << 1 | (a < b);
	}
	qsort(keys, (size_t)count, sizeof *keys, compare_keys);
	int open = 0;
	for (int i = 0, balance = 0; i < count; i++) {
		balance += keys[i] < 0 ? 0 : keys[i] & 1 ? 1 : -1;
		if (i + 1 == count || keys[i] >> 1 != keys[i + 1] >> 1)
			open += balance != 0, balance = 0;
	}
	free(keys);
	return open;
}

static float support(const LimnVec3 *points, int count, LimnVec3 side) {
	float best = -INFINITY;
	for (int i = 0; i < count; i++)
		best = limn_max(limn_dot(points[i], side), best);
	return best;
}

/* Checks what holds for every shell, and measures its reach on that many random sides. */
static Report inspect(const LimnMeshView *meshes, int count, float width, int sides) {
	LimnHullSurface shells[3] = {0};
	CHECK(count <= 3 && limn_hull_create(shells, meshes, count));
	LIMN_ARRAY(LimnVec3) rest = {0}, inflated = {0};
	LIMN_ARRAY(int32_t) indices = {0};
	Report report = {.least_reach = 1};
	for (int s = 0; s < count; s++) {
		const LimnHullSurface *shell = &shells[s];
		CHECK(shell->indices.count % 3 == 0 && shell->sources.count == shell->directions.count);
		for (int i = 0; i < shell->indices.count; i++) {
			int index = shell->indices.items[i];
			CHECK(index >= 0 && index < shell->sources.count);
			CHECK(LIMN_PUSH(indices, rest.count + index));
		}
		for (int i = 0; i < shell->sources.count; i++) {
			int source = shell->sources.items[i];
			CHECK(source >= 0 && source < meshes[s].vertex_count);
			LimnVec3 p = meshes[s].positions[source], direction = shell->directions.items[i];
			CHECK(limn_is_finite(p));
			CHECK_NEAR(limn_length(direction), 1, 1e-5); /* so the reach never exceeds the width */
			CHECK(LIMN_PUSH(rest, p));
			CHECK(LIMN_PUSH(inflated, limn_add(p, limn_scale(direction, width))));
		}
	}
	LimnWeld weld;
	CHECK(limn_weld_create(&weld, inflated.items, inflated.count));
	report.triangles = indices.count / 3;
	report.vertices = rest.count;
	report.open_edges = count_open_edges(&weld, indices.items, indices.count);
	for (int i = 0; i < weld.points.count; i++)
		report.moment = limn_add(report.moment, weld.points.items[i]);
	for (int i = 0; i < sides; i++) {
		LimnVec3 side = random_direction();
		float reach =
		    support(inflated.items, inflated.count, side) - support(rest.items, rest.count, side);
		report.least_reach = limn_min(reach / width, report.least_reach);
	}
	limn_weld_destroy(&weld);
	LIMN_FREE(rest);
	LIMN_FREE(inflated);
	LIMN_FREE(indices);
	limn_hull_destroy(shells, count);
	return report;
}

static LimnMeshView soup_view(void) {
	return (LimnMeshView){.positions = soup, .vertex_count = soup_count};
}

static Report inspect_soup(float width, int sides) {
	LimnMeshView mesh = soup_view();
	return inspect(&mesh, 1, width, sides);
}

/* A thin line is the hard case: only the outermost vertex can give it its width. */
static int check_closed_and_wide(float least_reach) {
	Report report = inspect_soup(0.01f, 400);
	CHECK(report.open_edges == 0);
	CHECK(report.least_reach >= least_reach);
	return report.triangles;
}

TEST(hull_bevels_a_cube_with_few_triangles) {
	cube();
	CHECK(check_closed_and_wide(0.88f) == 12 + 12 * 4 + 8 * 6);
}

TEST(hull_is_wide_around_a_tetrahedron_and_a_thin_plate) {
	cone(sqrtf(2), 3);
	check_closed_and_wide(0.85f);
	clear();
	box((LimnVec3){0, 0, 0}, (LimnVec3){1, 1e-3f, 1});
	check_closed_and_wide(0.85f);
}

TEST(hull_is_wide_around_cylinders_and_cones) {
	const int steps[] = {3, 4, 5, 6, 7, 8, 12, 32};
	const float heights[] = {0.1f, 0.6f, 1, 2, 4, 20};
	for (int i = 0; i < LIMN_COUNT_OF(steps); i++) {
		lathe((LimnVec2[]){{0, 1}, {1, 1}, {1, 0}, {0, 0}}, 4, steps[i]);
		check_closed_and_wide(0.85f);
		for (int j = 0; j < LIMN_COUNT_OF(heights); j++) {
			cone(heights[j], steps[i]);
			/* A coarse cone's soft edges, just short of a bevel, cost it a little more. */
			check_closed_and_wide(steps[i] >= 5 && steps[i] <= 8 ? 0.78f : 0.84f);
		}
	}
}

TEST(hull_adds_nothing_to_smooth_meshes) {
	round_shape(0, 0);
	CHECK(check_closed_and_wide(0.95f) == 2 * 24 * 15); /* half of each polar quad collapses */
	round_shape(0, 2);
	CHECK(check_closed_and_wide(0.95f) == 2 * 24 * 15);
	round_shape(3, 0);
	CHECK(check_closed_and_wide(0.95f) == 2 * 24 * 16);
}

/* Indexes the soup, with its triangles shuffled and their corners rotated. */
static LimnMeshView shuffled_and_indexed(void) {
	static LimnVec3 positions[4096];
	static int32_t indices[4096];
	LimnWeld weld;
	CHECK(soup_count <= 4096 && limn_weld_create(&weld, soup, soup_count));
	for (int i = 0; i < soup_count; i += 3) {
		int other = 3 * (int)random_below((uint32_t)i / 3 + 1), turn = (int)random_below(3);
		for (int k = 0; k < 3; k++) {
			int from = i + (k + turn) % 3, id = weld.points.count - 1 - weld.ids.items[from];
			indices[i + k] = indices[other + k];
			indices[other + k] = id;
			positions[id] = soup[from];
		}
	}
	LimnMeshView mesh = {positions, indices, weld.points.count, soup_count};
	limn_weld_destroy(&weld);
	return mesh;
}

TEST(hull_keeps_a_smooth_mesh_s_vertices_and_triangles) {
	round_shape(3, 0);
	LimnMeshView mesh = shuffled_and_indexed();
	LimnHullSurface shell = {0};
	CHECK(limn_hull_create(&shell, &mesh, 1));
	CHECK(shell.sources.count == mesh.vertex_count && shell.indices.count == mesh.index_count);
	for (int i = 0; i < mesh.index_count; i++)
		CHECK(shell.sources.items[shell.indices.items[i]] == mesh.indices[i]);
	limn_hull_destroy(&shell, 1);
}

static void rough_ball(float roughness) {
	lathe((LimnVec2[]){{0, 1}, {0.7f, 0.7f}, {1, 0}, {0.7f, -0.7f}, {0, -1}}, 5, 7);
	LimnWeld weld;
	CHECK(limn_weld_create(&weld, soup, soup_count));
	LimnVec3 offsets[64];
	for (int i = 0; i < 64; i++)
		offsets[i] = limn_scale(random_direction(), roughness);
	for (int i = 0; i < soup_count; i++)
		soup[i] = limn_add(soup[i], offsets[weld.ids.items[i]]);
	limn_weld_destroy(&weld);
}

TEST(hull_ignores_order_indexing_and_surface_splits) {
	for (int round = 0; round < 40; round++) {
		if (round < 10)
			cone(3, 3 + round);
		else
			rough_ball(0.4f);
		Report plain = inspect_soup(0.1f, 0);
		LimnMeshView parts[3] = {shuffled_and_indexed()};
		int split = 3 * (int)random_below((uint32_t)soup_count / 3);
		parts[2] = parts[0]; /* the middle surface stays empty */
		parts[0].index_count = split;
		parts[2].indices += split;
		parts[2].index_count -= split;
		Report mixed = inspect(parts, 3, 0.1f, 0);
		CHECK(plain.open_edges == 0 && mixed.open_edges == 0);
		CHECK(mixed.triangles == plain.triangles);
		CHECK(limn_length(limn_sub(mixed.moment, plain.moment)) < 1e-3f);
	}
}

TEST(hull_is_the_same_at_any_size) {
	const float sizes[] = {1e-20f, 1e-4f, 1e6f, 1e20f};
	for (int i = 0; i < LIMN_COUNT_OF(sizes); i++) {
		clear();
		box((LimnVec3){0, 0, 0}, (LimnVec3){sizes[i], sizes[i], sizes[i]});
		Report report = inspect_soup(sizes[i] / 100, 100);
		CHECK(report.triangles == 108 && report.open_edges == 0 && report.least_reach > 0.88f);
	}
}

TEST(hull_stays_closed_at_concave_edges_and_where_boxes_touch) {
	lathe((LimnVec2[]){{0, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 0}, {0, 0}}, 6, 4);
	check_closed_and_wide(0.85f);
	const LimnVec3 neighbours[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, 1}};
	for (int i = 0; i < LIMN_COUNT_OF(neighbours); i++) {
		cube();
		box(neighbours[i], (LimnVec3){1, 1, 1});
		check_closed_and_wide(0.85f);
	}
}

TEST(hull_bevels_through_a_sliver_on_a_hard_edge) {
	cube();
	LimnVec3 a = soup[0], b = soup[1], c = soup[2], middle = limn_scale(limn_add(a, b), 0.5f);
	soup[1] = middle;
	triangle(middle, b, c);
	triangle(a, b, middle);
	CHECK(check_closed_and_wide(0.88f) == 108 + 2 + 4);
}

TEST(hull_rounds_the_edge_of_a_sheet) {
	LimnVec3 a = {0, 0, 0}, b = {1, 0, 0}, c = {1, 0, 1}, d = {0, 0, 1};
	clear();
	quad(a, b, c, d);
	Report single = inspect_soup(0.01f, 400);
	CHECK(single.least_reach > 0.85f && single.open_edges == 0);
	quad(a, d, c, b);
	CHECK(check_closed_and_wide(0.85f) == single.triangles);
}

TEST(hull_keeps_its_width_along_open_edges) {
	cube();
	soup_count -= 6;
	CHECK(inspect_soup(0.01f, 400).least_reach > 0.85f);
	lathe((LimnVec2[]){{1, 1}, {1, 0}}, 2, 16);
	Report tube = inspect_soup(0.01f, 400);
	CHECK(tube.least_reach > 0.85f && tube.triangles == 16 * (2 + 2 * 9));
}

TEST(hull_is_closed_under_a_sheet_of_many_faces) {
	lathe((LimnVec2[]){{0, 1}, {1, 0.9f}, {2, 0.6f}, {3, 0}}, 4, 12);
	check_closed_and_wide(0.85f);
}

TEST(hull_gives_each_face_of_a_concave_corner_its_share) {
	lathe((LimnVec2[]){{0, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 0}, {0, 0}}, 6, 4);
	LimnHullSurface shell = {0};
	CHECK(limn_hull_create(&shell, (LimnMeshView[]){soup_view()}, 1));
	int corners = 0;
	for (int i = 0; i < shell.sources.count; i++) {
		if (limn_length(limn_sub(soup[shell.sources.items[i]], (LimnVec3){1, 1, 0})) > 1e-3f)
			continue;
		corners++;
		/* The best for the ledge and both walls is 1 / sqrt(3); the mean gives a wall 0.30. */
		CHECK_NEAR(limn_dot(shell.directions.items[i], (LimnVec3){0.70711f, 0, 0.70711f}), 0.577,
		           0.01);
	}
	CHECK(corners > 0);
	limn_hull_destroy(&shell, 1);
}

static LimnHullTraits soup_traits(void) {
	LimnMeshView mesh = soup_view();
	LimnHullSurface shell = {0};
	CHECK(limn_hull_create(&shell, &mesh, 1));
	LimnHullTraits traits = limn_hull_traits(&shell, &mesh, 1);
	limn_hull_destroy(&shell, 1);
	return traits;
}

TEST(hull_knows_from_where_a_mesh_is_open) {
	cube();
	CHECK(!soup_traits().open && !soup_traits().open_below);
	for (int i = 0; i < soup_count; i++)
		soup[i].x = -soup[i].x;
	CHECK(soup_traits().open);
	cube();
	soup_count -= 6;
	CHECK(!soup_traits().open && soup_traits().open_below);
	soup_count -= 6;
	CHECK(soup_traits().open && soup_traits().open_and_flush);
	box((LimnVec3){-1, -1, -1}, (LimnVec3){3, 3, 3});
	CHECK(soup_traits().open && !soup_traits().open_and_flush);
	lathe((LimnVec2[]){{0.02f, 1}, {1, 0}, {0, 0}}, 3, 8);
	CHECK(!soup_traits().open && !soup_traits().open_below); /* a pinhole */
}

TEST(hull_knows_which_sides_are_flat) {
	cube();
	CHECK(limn_dot(soup_traits().flat_sides, (LimnVec3){1, 2, 4}) == 7);
	cone(1, 16);
	CHECK(limn_dot(soup_traits().flat_sides, (LimnVec3){1, 2, 4}) == 2);
	round_shape(0, 0);
	CHECK(limn_length(soup_traits().flat_sides) == 0);
}

TEST(hull_knows_whether_a_side_is_thin) {
	cube();
	CHECK(!soup_traits().thin_side);
	box((LimnVec3){1, 0, 0}, (LimnVec3){1, 0.1F, 1});
	CHECK(!soup_traits().thin_side);
	box((LimnVec3){2, 0, 0}, (LimnVec3){1, 0.01F, 1});
	CHECK(soup_traits().thin_side);
	clear();
	quad((LimnVec3){2, 0, 0}, (LimnVec3){3, 0, 0}, (LimnVec3){3, 0, 1}, (LimnVec3){2, 0, 1});
	CHECK(!soup_traits().thin_side);
	box((LimnVec3){0, 0, 0}, (LimnVec3){1, 1, 1});
	CHECK(soup_traits().thin_side);
	cube();
	for (int i = 0; i < 36; i += 3)
		triangle(soup[i], soup[i + 2], soup[i + 1]);
	CHECK(!soup_traits().thin_side);
}

TEST(hull_keeps_only_the_levels_that_save_triangles) {
	round_shape(0, 0);
	int fine = soup_count;
	box((LimnVec3){0, 0, 0}, (LimnVec3){1, 1, 1});
	int32_t corners[36];
	for (int i = 0; i < 36; i++)
		corners[i] = fine + i;
	LimnMeshView whole = soup_view(), nearly = {soup, NULL, fine, 0},
	             coarse = {soup, corners, soup_count, 36};
	LimnHullSurface shell = {0};
	CHECK(limn_hull_create(&shell, &whole, 1));
	int finest = shell.indices.count;
	CHECK(limn_hull_add_level(&shell, &nearly, 1, 0.1f) &&
	      limn_hull_add_level(&shell, &coarse, 1, 0.2f));
	CHECK(shell.levels.count == 1 && shell.levels.items[0].error == 0.2f);
	CHECK(shell.levels.items[0].first_index == finest && shell.indices.count == finest + 3 * 108);
	for (int i = finest; i < shell.indices.count; i++)
		CHECK(shell.sources.items[shell.indices.items[i]] >= fine);
	limn_hull_destroy(&shell, 1);
}

TEST(hull_knows_which_way_a_sheet_faces) {
	clear();
	quad((LimnVec3){0, 0, 0}, (LimnVec3){1, 0, 0}, (LimnVec3){1, 0, 1}, (LimnVec3){0, 0, 1});
	triangle(soup[0], soup[0], soup[1]);
	CHECK_NEAR(soup_traits().sheet_normal.y, 1, 1e-6);
	cube();
	CHECK(limn_length(soup_traits().sheet_normal) == 0);
}

TEST(hull_turns_with_a_blend_shape_but_does_not_stretch) {
	cube();
	LimnMeshView mesh = soup_view();
	static LimnHullSurface shell;
	static LimnWeld weld;
	static LimnVec3 targets[36], bent[1000];
	CHECK(limn_hull_create(&shell, &mesh, 1) && limn_weld_create(&weld, soup, 36));
	for (int i = 0; i < 36; i++)
		targets[i] = (LimnVec3){-soup[i].y, 3 * soup[i].x, soup[i].z};
	CHECK(limn_hull_bend(bent, &shell, &mesh, &weld, targets));
	for (int i = 0; i < shell.directions.count; i++) {
		LimnVec3 rest = shell.directions.items[i];
		CHECK_NEAR(limn_dot(bent[i], (LimnVec3){-rest.y, rest.x, rest.z}), 1, 1e-5);
	}
	limn_weld_destroy(&weld);
	limn_hull_destroy(&shell, 1);
}

TEST(hull_drops_broken_triangles) {
	cube();
	triangle(soup[0], soup[1], (LimnVec3){NAN, 0, 0});
	triangle(soup[0], (LimnVec3){0, -INFINITY, 0}, soup[2]);
	triangle(soup[0], soup[0], soup[1]);
	soup[soup_count++] = (LimnVec3){1e30f, 0, 0}; /* part of no triangle */
	CHECK(check_closed_and_wide(0.88f) == 108);
}

TEST(hull_accepts_empty_input_and_refuses_bad_indices) {
	CHECK(limn_hull_create(NULL, NULL, 0));
	CHECK(inspect(&(LimnMeshView){0}, 1, 1, 0).vertices == 0);
	cube();
	const int32_t indices[][3] = {{0, 1, 36}, {0, -1, 2}};
	for (int i = 0; i < 2; i++) {
		LimnMeshView meshes[] = {soup_view(), {soup, indices[i], 36, 3}};
		LimnHullSurface shells[2] = {0};
		CHECK(!limn_hull_create(shells, meshes, 2));
		CHECK(!shells[0].indices.items && !shells[1].sources.items);
	}
}

/* So few places make duplicates, slivers and edges with many faces common. */
TEST(hull_survives_random_triangles) {
	for (int round = 0; round < 300; round++) {
		soup_count = (int)random_below(100);
		for (int i = 0; i < soup_count; i++)
			soup[i] = (LimnVec3){(float)random_below(3), (float)random_below(2),
			                     (float)random_below(1 + round % 2)};
		inspect_soup(0.1f, 0);
	}
}

TEST(hull_is_quick_on_a_huge_fan_and_a_pile_of_duplicates) {
	cone(2, 4000);
	CHECK(inspect_soup(0.01f, 10).least_reach > 0.84f);
	clear();
	for (int i = 0; i < 4000; i++)
		triangle((LimnVec3){0, 0, 0}, (LimnVec3){(float)(i % 2), (float)(1 - i % 2), 0},
		         (LimnVec3){(float)(1 - i % 2), (float)(i % 2), 0});
	inspect_soup(0.01f, 0);
}
