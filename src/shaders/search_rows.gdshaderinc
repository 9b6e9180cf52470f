// The row pass: the nearest edge in a pixel's own row, placed to a fraction of a pixel.

// The longest stair that is followed. Shallower edges are smoothed only this far from each step.
const int LIMN_STAIR_PX = 12;

// OpenGL ES 3.0 has no bitCount.
int limn_count_bits(uint bits) {
	uint pairs = bits - ((bits >> 1u) & 0x55555555u);
	uint nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
	return int((((nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u);
}

// The coverage of `count` pixels from `pixel` rightward, in the lowest bits.
uint limn_bits(LimnCell cell, ivec2 pixel, int count) {
	int shift = pixel.x & 31;
	uint bits = limn_word(cell, pixel.x >> 5, pixel.y) >> uint(shift);
	if (shift + count > 32) {
		bits |= limn_word(cell, (pixel.x >> 5) + 1, pixel.y) << uint(32 - shift);
	}
	return bits;
}

// A stair is a straight stretch of the mask's outline. x: how far it goes on past a pixel. y: the true
// edge's offset at its end, which is half a pixel at a step and none at a corner.
// inner: whether the inside goes on at its end. beyond: whether the next pixel outward is covered
// if so, and the next inward if not.
vec2 limn_stair(int run, bool inner, bool beyond) {
	return vec2(float(run), run == LIMN_STAIR_PX || inner == beyond ? 0.0 : (inner ? 0.5 : -0.5));
}

// Where the true edge passes between two pixels, from the stair that they are part of, as in
// morphological antialiasing (Reshetov, 2009). In LIMN_CROSSING_STEPS from the first pixel, and
// negative if that is the covered one.
float limn_crossing(vec2 before, vec2 after, bool first_covered) {
	float place = (before.x - after.x) / (before.x + after.x + 1.0);
	float from_inside = 0.5 + (place < 0.0 ? -place * before.y : place * after.y);
	float steps = clamp(round(from_inside * LIMN_CROSSING_STEPS), 1.0, LIMN_CROSSING_STEPS - 1.0);
	return first_covered ? -steps : LIMN_CROSSING_STEPS - steps;
}

// The stair between `first` and the pixel to its right, going up or down.
vec2 limn_upright_stair(LimnCell cell, ivec2 first, bool first_covered, int way) {
	uint straight = first_covered ? 2u : 4u;
	uint across = 0u; // four pixels, with the stair in the middle
	int run = 0;
	for (; run < LIMN_STAIR_PX; run++) {
		across = limn_bits(cell, first + ivec2(-1, way * (run + 1)), 4);
		if ((across & 6u) != straight) {
			break;
		}
	}
	bool inner = (across & straight) != 0u;
	return limn_stair(run, inner, (across & (inner == first_covered ? 8u : 1u)) != 0u);
}

// The crossing between `first` and the pixel below it.
float limn_level_crossing(LimnCell cell, ivec2 first, bool first_covered) {
	ivec2 outward = ivec2(0, first_covered ? 1 : -1);
	ivec2 start = first + ivec2(-LIMN_STAIR_PX, int(!first_covered));
	uint inner = limn_bits(cell, start, 2 * LIMN_STAIR_PX + 1);
	uint ends = ~inner | limn_bits(cell, start + outward, 2 * LIMN_STAIR_PX + 1);
	uint side = 1u << uint(LIMN_STAIR_PX);
	ivec2 runs = ivec2(LIMN_STAIR_PX - limn_highest_bit(((ends & (side - 1u)) << 1u) | 1u),
			limn_lowest_bit((ends >> uint(LIMN_STAIR_PX + 1)) | side));
	ivec2 at = LIMN_STAIR_PX + ivec2(-1, 1) * (runs + 1);
	bvec2 goes_on = notEqual((uvec2(inner) >> uvec2(at & ivec2(31))) & uvec2(1u), uvec2(0u));
	return limn_crossing(
			limn_stair(runs.x, goes_on.x, limn_covered(cell, start + ivec2(at.x, 0) + outward * (goes_on.x ? 2 : -1))),
			limn_stair(runs.y, goes_on.y, limn_covered(cell, start + ivec2(at.y, 0) + outward * (goes_on.y ? 2 : -1))),
			first_covered);
}

// The offset of the nearest pixel in the row whose coverage differs, or one beyond `reach`.
// word: the pixel's own.
int limn_nearest_change(LimnCell cell, ivec2 pixel, uint word, bool covered, int reach) {
	uint flip = covered ? 0xffffffffu : 0u;
	uint to_the_right = 0xffffffffu << uint(pixel.x & 31);
	ivec2 columns = ivec2(pixel.x >> 5);
	uvec2 bits = uvec2(word ^ flip) & uvec2(~to_the_right, to_the_right);
	while (bits.y == 0u && columns.y * 32 + 32 - pixel.x <= reach && columns.y < cell.words_wide) {
		columns.y++;
		bits.y = limn_word(cell, columns.y, pixel.y) ^ flip;
	}
	int nearest = bits.y == 0u ? reach + 1 : min(columns.y * 32 + limn_lowest_bit(bits.y) - pixel.x, reach + 1);
	while (bits.x == 0u && pixel.x - columns.x * 32 + 1 < nearest && columns.x >= 0) {
		columns.x--;
		bits.x = limn_word(cell, columns.x, pixel.y) ^ flip;
	}
	int left = columns.x * 32 + limn_highest_bit(bits.x) - pixel.x;
	return bits.x != 0u && -left < nearest ? left : nearest;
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
	uint word = limn_word(cell, pixel.x >> 5, pixel.y);
	bool covered = ((word >> uint(pixel.x & 31)) & 1u) != 0u;
	int reach = covered ? cell.reach_in : cell.reach_out;
	int change = limn_nearest_change(cell, pixel, word, covered, reach);

	vec4 row = vec4(LIMN_NO_EDGE, 0.0, LIMN_UNREAD, 0.0);
	if (abs(change) <= reach) {
		ivec2 first = pixel + ivec2(change > 0 ? change - 1 : change, 0);
		bool first_covered = covered == (change > 0);
		row.x = float(first.x - pixel.x);
		row.y = 2.0 * LIMN_CROSSING_STEPS * limn_crossing(limn_upright_stair(cell, first, first_covered, -1),
				limn_upright_stair(cell, first, first_covered, 1), first_covered);
	}
	if (covered != limn_covered(cell, pixel + ivec2(0, 1))) {
		row.y += limn_level_crossing(cell, pixel, covered);
	}
	if (cell.blur_radius > 0.0) {
		row.z = float(limn_count_to_the_left(cell, pixel) & 2047);
	}
	return row;
}
