#include "check.h"
#include "core/capacity.h"
#include "core/plan.h"

enum { MAX_SHAPES = 400, WIDTH = 640, HEIGHT = 360 };

typedef struct Frame {
	LimnShape shapes[MAX_SHAPES];
	LimnPaint paints[MAX_SHAPES];
	int count;
	LimnPieces pieces;
	bool orthogonal;
	LimnPlan plan;
	LimnRecords records;
	LimnViewRecord view;
} Frame;

/* Static, so that a failed check leaves nothing for the leak checker to add to the report. */
static Frame frame;

static void frame_reset(void) {
	limn_plan_destroy(&frame.plan);
	LIMN_FREE(frame.records);
	LIMN_FREE(frame.pieces);
	frame.count = 0;
}

/* The corner and the side are shares of the screen. */
static LimnPaint *add_shape(float x, float y, float side, float depth, float thickness) {
	int id = frame.count++;
	frame.paints[id] = (LimnPaint){.thickness = thickness, .merge_depth_range = 10};
	frame.shapes[id] = (LimnShape){.footprint = {{x, y, depth}, {x + side, y + side, depth + 1}},
	                               .paint = &frame.paints[id],
	                               .id = id};
	return &frame.paints[id];
}

static void plan_frame(void) {
	for (int i = 0; i < frame.count; i++)
		frame.shapes[i].paint_key = limn_hash(0, &frame.paints[i], sizeof(LimnPaint));
	frame.view = (LimnViewRecord){
	    .projection = {1, 2, frame.orthogonal ? 0 : 0.1F, frame.orthogonal ? 0 : -0.2F},
	    .size_px = {WIDTH, HEIGHT},
	    .near = 0.1F,
	    .px_per_unit = 1};
	CHECK(limn_records_reset(&frame.records));
	CHECK(limn_plan_record(&frame.plan, &frame.records, &frame.view, frame.shapes, frame.count,
	                       &frame.pieces, frame.orthogonal));
}

static LimnVec2i mask_px(void) {
	return limn_unpair(frame.view.mask_px);
}

static int table_entry(float table_at, int index) {
	return (int)((const float *)frame.records.items)[4 * (int)table_at + index];
}

/* 0 for a shape without a cell. */
static int cell_at_of(int id) {
	return id < (int)frame.view.shape_count ? table_entry(frame.view.shapes_at, id) : 0;
}

static const LimnCellRecord *cell_of(int id) {
	CHECK(cell_at_of(id) > 0);
	return limn_records_at(&frame.records, cell_at_of(id));
}

static bool tile_lists(float x, float y, int cell_at) {
	const LimnTileRecord *tiles = limn_records_at(&frame.records, (int)frame.view.tiles_at);
	for (int i = 0; i < (int)frame.view.tile_count; i++) {
		LimnVec2 from = {x - tiles[i].corner.x, y - tiles[i].corner.y};
		if (limn_min(from.x, from.y) >= 0 && limn_max(from.x, from.y) < frame.view.tile_px)
			for (int j = 0; j < (int)tiles[i].list_count; j++)
				if (table_entry(0, (int)tiles[i].list_start + j) == cell_at)
					return true;
	}
	return false;
}

static void add_random_shapes(int count) {
	for (int i = 0; i < count; i++) {
		LimnPaint *paint = add_shape(random_between(-0.3F, 1.1F), random_between(-0.3F, 1.1F),
		                             random_between(0, 0.3F), random_between(1, 30),
		                             (float)(1 << random_below(8)));
		paint->profile = (float)random_below(3);
		paint->group = (float)random_below(3);
		frame.shapes[frame.count - 1].features =
		    random_below(2) ? LIMN_FEATURE_PIECES : LIMN_FEATURE_PROXIES;
	}
}

static LimnRect atlas_rect(const LimnCellRecord *cell) {
	LimnVec2i corner = limn_unpair(cell->atlas_corner), size = limn_unpair(cell->size);
	return (LimnRect){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

TEST(pair_is_a_normal_float_over_its_whole_range) {
	const int ends[] = {LIMN_PAIR_LEAST, 0, LIMN_PAIR_GREATEST};
	for (int i = 0; i < 9; i++) {
		union {
			LimnPair pair;
			float number;
		} both = {limn_pair(ends[i % 3], ends[i / 3])};
		CHECK(isnormal(both.number) && both.number > 0);
		CHECK(limn_unpair(both.pair).x == ends[i % 3] && limn_unpair(both.pair).y == ends[i / 3]);
	}
}

TEST(cells_lie_apart_within_the_atlas) {
	frame_reset();
	for (int round = 0; round < 60; round++) {
		frame.count = 0;
		add_random_shapes(1 + (int)random_below(60));
		plan_frame();
		for (int i = 0; i < frame.count; i++) {
			if (!cell_at_of(i))
				continue;
			LimnRect own = atlas_rect(cell_of(i));
			CHECK(own.x0 >= 0 && own.y0 >= 0 && own.x1 <= mask_px().x && own.y1 <= mask_px().y);
			LimnVec2i viewport = frame.plan.atlases[LIMN_ATLAS_PROXIES].size;
			CHECK(frame.shapes[i].features == LIMN_FEATURE_PIECES ||
			      (own.x1 <= viewport.x && own.y1 <= viewport.y));
			for (int j = 0; j < i; j++)
				if (cell_at_of(j) && cell_at_of(j) != cell_at_of(i))
					CHECK(limn_rect_is_empty(limn_rect_clipped(own, atlas_rect(cell_of(j)))));
		}
	}
}

TEST(cell_of_a_loose_shape_holds_each_point_within_its_stray) {
	frame_reset();
	for (int round = 0; round < 2000; round++) {
		frame.count = 0;
		float x = random_between(0, 1), y = random_between(0, 1), depth = random_between(1, 9);
		add_shape(x, y, 0, depth, 1);
		float stray = frame.shapes[0].stray = random_between(0, 0.9F);
		plan_frame();
		LimnVec4 lens = frame.view.projection;
		LimnVec3 way = {random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)};
		LimnVec3 point = limn_add((LimnVec3){(2 * x - 1 + lens.z) / lens.x * depth,
		                                     (1 - 2 * y + lens.w) / lens.y * depth, depth},
		                          limn_scale(way, stray / limn_length(way)));
		float x_px = (point.x * lens.x / point.z - lens.z + 1) / 2 * WIDTH;
		float y_px = (1 - point.y * lens.y / point.z + lens.w) / 2 * HEIGHT;
		LimnVec2i corner = limn_unpair(cell_of(0)->corner), size = limn_unpair(cell_of(0)->size);
		CHECK(limn_max(x_px, 0) > corner.x && limn_min(x_px, WIDTH) < corner.x + size.x);
		CHECK(limn_max(y_px, 0) > corner.y && limn_min(y_px, HEIGHT) < corner.y + size.y);
		CHECK(stray > 0.05F || size.x < WIDTH / 4);
	}
}

TEST(every_pixel_in_reach_of_a_shape_has_its_cell_and_nodes_around_it) {
	frame_reset();
	add_random_shapes(200);
	plan_frame();
	float scale = frame.view.px_per_unit;
	for (int i = 0; i < frame.count; i++) {
		LimnBox box = frame.shapes[i].footprint;
		LimnVec2 size = frame.view.size_px;
		float reach = frame.paints[i].thickness * scale;
		for (int sample = 0; sample < 20; sample++) {
			float x = random_between(box.low.x * size.x - reach, box.high.x * size.x + reach);
			float y = random_between(box.low.y * size.y - reach, box.high.y * size.y + reach);
			if (x < 0 || y < 0 || x >= size.x || y >= size.y)
				continue;
			const LimnCellRecord *cell = cell_of(i);
			CHECK(tile_lists(x, y, cell_at_of(i)));
			LimnVec2i first = limn_unpair(cell->first_node), count = limn_unpair(cell->node_count);
			int stride = limn_unpair(cell->stride_features).x;
			CHECK(x > first.x && x < first.x + (count.x - 1) * stride);
			CHECK(y > first.y && y < first.y + (count.y - 1) * stride);
		}
	}
}

TEST(each_texel_of_a_cell_is_in_one_of_its_own_chunks) {
	frame_reset();
	add_random_shapes(100);
	plan_frame();
	for (int i = 0; i < frame.count; i++) {
		if (!cell_at_of(i))
			continue;
		const LimnCellRecord *cell = cell_of(i);
		const float starts[] = {cell->words_at, cell->rows_at, cell->field_at};
		LimnVec2i size = limn_unpair(cell->size), nodes = limn_unpair(cell->node_count);
		const int counts[] = {(size.x + 31) / 32 * size.y, nodes.x * size.y, nodes.x * nodes.y};
		for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
			for (int texel = (int)starts[pass]; texel < (int)starts[pass] + counts[pass];
			     texel += 7)
				CHECK(table_entry(frame.view.chunks_at[pass], texel / LIMN_CHUNK) == cell_at_of(i));
	}
}

/* Each piece is a point at the middle of its shape, but for one in four, which misses its cell. */
TEST(pieces_are_batched_and_land_in_their_cells_as_on_the_screen) {
	static const char geometries[3];
	for (int orthogonal = 0; orthogonal < 2; orthogonal++) {
		frame_reset();
		frame.orthogonal = orthogonal;
		int expected = 0;
		for (int i = 0; i < 40; i++) {
			add_shape(random_between(0, 0.8F), random_between(0, 0.8F), 0.2F, random_between(1, 30),
			          4);
			LimnVec3 at = limn_box_middle(frame.shapes[i].footprint);
			float w = orthogonal ? 1 : at.z, sheared = orthogonal ? 0 : at.z;
			LimnPiece piece = {
			    LIMN_IDENTITY, {at.x, at.y}, {at.x, at.y}, 0, &geometries[i % 3], i, i};
			piece.view_from_mesh.origin =
			    (LimnVec3){(2 * at.x - 1) * w + 0.1F * sheared,
			               ((1 - 2 * at.y) * w - 0.2F * sheared) / 2, -at.z};
			piece.high.x -= i % 4 ? 0 : 2;
			expected += i % 4 != 0;
			CHECK(LIMN_PUSH(frame.pieces, piece));
		}
		plan_frame();
		frame.orthogonal = false;
		CHECK(frame.plan.batches.all.count == 3);
		LIMN_EACH(batch, frame.plan.batches.all) {
			const LimnPieceRecord *records = limn_records_at(&frame.records, batch->first_at);
			for (const LimnPieceRecord *record = records; record < records + batch->count;
			     record++) {
				int id = (int)record->bones_at;
				LimnVec3 at = limn_box_middle(frame.shapes[id].footprint);
				LimnVec2i from = limn_unpair(cell_of(id)->corner),
				          to = limn_unpair(cell_of(id)->atlas_corner);
				float w = orthogonal ? 1 : record->depth.w;
				CHECK(batch->geometry == &geometries[id % 3] && record->depth.w == at.z);
				CHECK(fabsf((record->x.w / w + 1) / 2 * mask_px().x - to.x -
				            (at.x * WIDTH - from.x)) < 0.01F);
				CHECK(fabsf((record->y.w / w + 1) / 2 * mask_px().y - to.y -
				            (at.y * HEIGHT - from.y)) < 0.01F);
				expected--;
			}
		}
		CHECK(expected == 0);
	}
}

TEST(shape_out_of_reach_of_the_screen_costs_nothing) {
	frame_reset();
	add_shape(1.1F, 0.4F, 0.2F, 5, 4);
	plan_frame();
	CHECK(frame.view.tile_count == 0);
	frame.paints[0].thickness = 100;
	plan_frame();
	CHECK(frame.view.tile_count > 0);
}

TEST(members_share_a_cell_only_within_their_depth_range) {
	frame_reset();
	add_shape(0.30F, 0.3F, 0.2F, 5, 4)->group = 1;
	add_shape(0.35F, 0.3F, 0.2F, 6, 4)->group = 1;
	add_shape(0.32F, 0.3F, 0.2F, 30, 4)->group = 1;
	add_shape(0.32F, 0.3F, 0.2F, 5, 4)->group = 2;
	plan_frame();
	CHECK(cell_of(0) == cell_of(1) && cell_of(0) != cell_of(2) && cell_of(0) != cell_of(3));
}

TEST(atlas_keeps_its_size_while_shapes_move_and_shrinks_after_they_go) {
	frame_reset();
	for (int i = 0; i < 20; i++)
		add_shape(0.1F, 0.1F, 0.3F, 5, 4);
	plan_frame();
	LimnVec2i size = mask_px();
	for (int round = 0; round < 200; round++) {
		frame.count = 0;
		for (int i = 0; i < 20; i++)
			add_shape(random_between(0, 0.7F), random_between(0, 0.7F),
			          random_between(0.25F, 0.29F), 5, 4);
		plan_frame();
		CHECK(mask_px().x == size.x && mask_px().y == size.y);
	}
	frame.count = 1;
	for (int round = 0; round <= LIMN_SHRINK_AFTER_FRAMES; round++)
		plan_frame();
	CHECK(mask_px().x * mask_px().y < size.x * size.y / 8);
}

TEST(crowd_of_full_screen_shapes_lowers_the_resolution_and_keeps_them_all) {
	frame_reset();
	for (int i = 0; i < MAX_SHAPES; i++)
		add_shape(-1, -1, 3, 5, 256);
	plan_frame();
	CHECK(frame.view.size_px.x < WIDTH);
	CHECK(mask_px().x * mask_px().y < 8000000);
	for (int i = 0; i < MAX_SHAPES; i++)
		CHECK(tile_lists(1, 1, cell_at_of(i)));
}
