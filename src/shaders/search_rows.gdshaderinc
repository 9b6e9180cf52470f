// The row pass: the nearest edge in a pixel's own row, placed to a fraction of a pixel.

// The longest stair that is followed. Shallower edges are smoothed only this far from each step.
const int LIMN_STAIR_PX = 12;

// OpenGL ES 3.0 has no bitCount.
int limn_count_bits(uint bits) {
	uint pairs = bits - ((bits >> 1u) & 0x55555555u);
	uint nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
	return int((((nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u);
}

// Walks along a straight stretch of the mask's outline. x: its length past `inside`.
// y: the true edge's offset at its end, which is half a pixel at a stair's step and none at a corner.
vec2 limn_follow_stair(LimnCell cell, ivec2 inside, ivec2 outward, ivec2 along) {
	int run = 0;
	bool inner = true;
	bool outer = false;
	for (; run < LIMN_STAIR_PX; run++) {
		inner = limn_covered(cell, inside + along * (run + 1));
		outer = limn_covered(cell, inside + along * (run + 1) + outward);
		if (!inner || outer) {
			break;
		}
	}
	bool beyond = limn_covered(cell, inside + along * (run + 1) + outward * (inner ? 2 : -1));
	float offset = inner ? (outer && !beyond ? 0.5 : 0.0) : (beyond ? -0.5 : 0.0);
	return vec2(float(run), offset);
}

// Where the true edge passes between `first` and `first + axis`, from the stair that they are
// part of, as in morphological antialiasing (Reshetov, 2009).
float limn_crossing(LimnCell cell, ivec2 first, ivec2 axis, bool first_covered) {
	ivec2 inside = first_covered ? first : first + axis;
	ivec2 outward = first_covered ? axis : -axis;
	vec2 before = limn_follow_stair(cell, inside, outward, -axis.yx);
	vec2 after = limn_follow_stair(cell, inside, outward, axis.yx);
	float place = (before.x - after.x) / (before.x + after.x + 1.0);
	float from_inside = 0.5 + (place < 0.0 ? -place * before.y : place * after.y);
	return first_covered ? -from_inside : 1.0 - from_inside;
}

// The offset of the nearest pixel in the row whose coverage differs, or one beyond `reach`.
int limn_nearest_change(LimnCell cell, ivec2 pixel, bool covered, int reach) {
	uint flip = covered ? 0xffffffffu : 0u;
	int nearest = reach + 1;
	uint keep = 0xffffffffu << uint(pixel.x & 31);
	for (int column = pixel.x >> 5; column * 32 - pixel.x < nearest && column <= cell.words_wide; column++) {
		uint bits = (limn_word(cell, column, pixel.y) ^ flip) & keep;
		if (bits != 0u) {
			nearest = min(nearest, column * 32 + limn_lowest_bit(bits) - pixel.x);
		}
		keep = 0xffffffffu;
	}
	keep = ~(0xffffffffu << uint(pixel.x & 31));
	for (int column = pixel.x >> 5; pixel.x - column * 32 - 31 < abs(nearest) && column >= -1; column--) {
		uint bits = (limn_word(cell, column, pixel.y) ^ flip) & keep;
		int offset = column * 32 + limn_highest_bit(bits) - pixel.x;
		if (bits != 0u && -offset < abs(nearest)) {
			nearest = offset;
		}
		keep = 0xffffffffu;
	}
	return nearest;
}

int limn_count_to_the_left(LimnCell cell, ivec2 pixel) {
	int count = limn_count_bits(limn_word(cell, pixel.x >> 5, pixel.y) & ~(0xffffffffu << uint(pixel.x & 31)));
	for (int column = min(pixel.x >> 5, cell.words_wide) - 1; column >= 0; column--) {
		count += limn_count_bits(limn_word(cell, column, pixel.y));
	}
	return count;
}

vec4 limn_search_cell(LimnCell cell, int index) {
	ivec2 place = limn_place_in_rows(index - cell.rows_at, cell.node_count.x);
	if (place.y >= cell.size.y) {
		return cell.dash_period > 0.0 ? limn_link_texel(cell, index - cell.rows_at - cell.node_count.x * cell.size.y) : vec4(0.0);
	}
	ivec2 pixel = ivec2(cell.first_node.x + place.x * cell.stride, place.y);
	ivec2 gap = limn_gap(cell, pixel);
	if (gap.y > 0 || (gap.x > cell.reach_out && cell.blur_radius == 0.0)) {
		return vec4(LIMN_UNREAD);
	}
	bool covered = limn_covered(cell, pixel);
	int reach = covered ? cell.reach_in : cell.reach_out;
	int change = limn_nearest_change(cell, pixel, covered, reach);

	vec4 row = vec4(LIMN_NO_EDGE, 0.0, 0.0, 0.0);
	if (abs(change) <= reach) {
		int first = change > 0 ? change - 1 : change;
		row.x = float(first);
		row.y = limn_crossing(cell, pixel + ivec2(first, 0), ivec2(1, 0), covered == (change > 0));
	}
	if (covered != limn_covered(cell, pixel + ivec2(0, 1))) {
		row.z = limn_crossing(cell, pixel, ivec2(0, 1), covered);
	}
	if (cell.blur_radius > 0.0) {
		row.w = float(limn_count_to_the_left(cell, pixel) & 2047);
	}
	return row;
}
