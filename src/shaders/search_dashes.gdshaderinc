// Measures length along a shape's outline, for dashes. The outline is a chain of cracks between
// covered and empty pixels. Those on a coarse grid of lines are stations: the row pass links each to
// the next, in texels after the cell's rows, and the column pass follows the links around the loop.
// A link holds: xy the next station, as 1024 x + y; z the edge's length to it; w its quarter turns.

const int LIMN_MAX_STEPS = 256; // from one station to the next
const int LIMN_MAX_STATIONS = 1024; // on one loop

// Walked clockwise around the shape.
struct LimnCrack {
	ivec2 inside;
	ivec2 outward;
};

struct LimnLink {
	int station; // negative if the loop is too small to have one
	float length_px;
	float turns;
};

// One vertical line of the grid passes through the anchor.
int limn_first_station_x(LimnCell cell) {
	return limn_rounded(vec2(floor(cell.dash_anchor_x))).x & (LIMN_STATION_SPACING - 1);
}

int limn_column_stations(LimnCell cell) {
	return (cell.size.x / LIMN_STATION_SPACING + 1) * (cell.size.y + 1);
}

// Negative for a crack that is no station.
int limn_station_of(LimnCell cell, LimnCrack crack) {
	ivec2 second = max(crack.inside, crack.inside + crack.outward);
	bool on_column = crack.outward.y != 0;
	int across = on_column ? second.x - limn_first_station_x(cell) : second.y;
	int line = across / LIMN_STATION_SPACING;
	int station = on_column ? line * (cell.size.y + 1) + second.y : limn_column_stations(cell) + line * (cell.size.x + 1) + second.x;
	return (across & (LIMN_STATION_SPACING - 1)) == 0 ? station : -1;
}

// The pixel after a station, and in zw the step from the one before.
ivec4 limn_station_place(LimnCell cell, int station) {
	int past_columns = station - limn_column_stations(cell);
	int length_px = (past_columns < 0 ? cell.size.y : cell.size.x) + 1;
	int index = past_columns < 0 ? station : past_columns;
	ivec2 place = limn_place_in_rows(index, length_px).yx * ivec2(LIMN_STATION_SPACING, 1);
	return past_columns < 0 ? ivec4(place.x + limn_first_station_x(cell), place.y, 0, 1) : ivec4(place.yx, 1, 0);
}

// How far the mean of a trail of points lies ahead of the first.
float limn_trail_lead(vec4 trail_x, vec4 trail_y) {
	return length(vec2(dot(trail_x, vec4(0.25)) - trail_x.x, dot(trail_y, vec4(0.25)) - trail_y.x));
}

// Length is that of the path of the mean of four cracks in a row, which irons out the pixels'
// stairs. Lengths so counted add up to the same wherever the stations fall.
LimnLink limn_walk_to_station(LimnCell cell, LimnCrack start) {
	LimnCrack crack = start;
	LimnLink link = LimnLink(-1, 0.0, 0.0);
	vec4 trail_x = vec4(0.0); // the middles of the last four cracks, oldest first
	vec4 trail_y = vec4(0.0);
	int steps = LIMN_MAX_STEPS;
	for (int i = 0; i < steps; i++) {
		vec2 middle = vec2(crack.inside) + 0.5 * vec2(crack.outward);
		link.length_px += i >= 4 ? 0.25 * distance(middle, vec2(trail_x.x, trail_y.x)) : 0.0;
		trail_x = vec4(trail_x.yzw, middle.x);
		trail_y = vec4(trail_y.yzw, middle.y);
		link.length_px += i == 3 ? limn_trail_lead(trail_x, trail_y) : 0.0;

		ivec2 ahead = ivec2(-crack.outward.y, crack.outward.x);
		bool concave = limn_covered(cell, crack.inside + ahead + crack.outward);
		bool convex = !concave && !limn_covered(cell, crack.inside + ahead);
		crack.inside += convex ? ivec2(0) : (concave ? ahead + crack.outward : ahead);
		crack.outward = convex ? ahead : (concave ? -ahead : crack.outward);
		if (link.station < 0) {
			link.turns += float(convex) - float(concave);
			link.station = limn_station_of(cell, crack);
			if (link.station >= 0) {
				steps = i + 5;
			} else if (all(equal(ivec4(crack.inside, crack.outward), ivec4(start.inside, start.outward)))) {
				break;
			}
		}
	}
	link.length_px -= limn_trail_lead(trail_x, trail_y);
	return link;
}

#if LIMN_PASS == LIMN_PASS_ROWS

vec4 limn_link_texel(LimnCell cell, int station) {
	ivec4 place = limn_station_place(cell, station);
	bool second_covered = limn_covered(cell, place.xy);
	if (second_covered == limn_covered(cell, place.xy - place.zw)) {
		return vec4(0.0);
	}
	LimnLink link = limn_walk_to_station(cell,
			LimnCrack(second_covered ? place.xy : place.xy - place.zw, second_covered ? -place.zw : place.zw));
	int next = link.station < 0 ? station : link.station;
	return vec4(vec2(ivec2(next >> 10, next & 1023)), link.length_px, link.turns);
}

#else

// Where a node lies in the pattern, from 0 to 1. `found` is its field texel.
// Length is taken along the middle of the line, from the loop's highest station by the anchor.
float limn_dash_phase(LimnCell cell, ivec2 node, vec3 found, bool node_covered) {
	vec2 to_edge = limn_edge_offset(found.z);
	LimnCrack crack = LimnCrack(node + ivec2(found.xy), ivec2(sign(to_edge)));
	LimnLink first = limn_walk_to_station(cell, crack);
	if (first.station < 0) {
		return 0.25;
	}
	// Around a corner the line goes on while the edge stands still. Very near the edge, the way to
	// it says little.
	float quarter_px = cell.dash_offset * 1.5707963;
	vec2 away = (found.xy + to_edge) * (node_covered ? 1.0 : -1.0) + 0.01 * vec2(crack.outward);
	vec2 normal = vec2(crack.outward);
	float lean = atan(normal.x * away.y - normal.y * away.x, dot(normal, away));

	float loop_px = 0.0;
	float anchor_px = 0.0;
	float best = 1e30;
	int anchor = first.station;
	int station = first.station;
	for (int i = 0; i < LIMN_MAX_STATIONS; i++) {
		vec4 place = vec4(limn_station_place(cell, station));
		float rank = (abs(place.x - floor(cell.dash_anchor_x)) + place.z * 8192.0) * 8192.0 + place.y;
		vec4 link = limn_load_row(cell.rows_at + cell.node_count.x * cell.size.y + station);
		int next = limn_whole(link.x * 1024.0 + link.y);
		if (rank < best) {
			best = rank;
			anchor_px = loop_px;
			anchor = station;
		}
		loop_px += link.z + link.w * quarter_px;
		station = next;
		if (station == first.station) {
			break;
		}
	}
	loop_px = max(loop_px, 1.0);
	// From the station on to the anchor itself, which may lie past the mask's border. The top of a
	// shape is walked to the right, and the top of a hole to the left.
	ivec2 anchor_place = limn_station_place(cell, anchor).xy;
	anchor_px += (cell.dash_anchor_x - float(anchor_place.x) - 0.5) * (limn_covered(cell, anchor_place) ? 1.0 : -1.0);
	float along_px = cell.dash_offset * lean - first.length_px - first.turns * quarter_px - anchor_px;
	along_px -= loop_px * round(along_px / loop_px);

	// The two ends meet opposite the anchor, in one odd dash. Stretching the pattern to close the loop
	// would move every dash whenever the loop's length changed, as it does where the mask cuts it.
	return fract(along_px / min(cell.dash_period, loop_px) + 0.25);
}

#endif
