// Where on a shape a pixel's line comes from, and how much the scene hides it. Reads the composite's `lens`.

struct Pixel {
	vec2 place; // in the plan's pixels, whose centres are whole numbers
	vec2 uv;
	vec2 view_size_px; // of the render, which a crowd may make larger than the plan
	bool soft; // the scene's edges are not those of the mask
	float scene_raw;
	mat4 clip_from_view;
	vec3 up_view; // the world's
};

// The point of a shape that a pixel stands for: the surface under it, or else the nearest edge.
struct Spot {
	vec4 mask; // the cell's LIMN_CELL_MASK
	ivec2 origin;
	bool inside;
	vec2 inward; // the way to the edge, as a unit vector
	float distance_px; // to the edge; negative inside
	float depth;
	float px_per_world;
};

float px_per_world_at(float depth, Pixel pixel) {
	return lens.z / (pixel.clip_from_view[3].w != 0.0 ? 1.0 : depth);
}

Spot spot_of(vec4 mask, LimnEdge edge, Pixel pixel) {
	ivec2 origin = limn_rounded(pixel.place);
	float depth = LIMN_UNCOVERED;
	if (!edge.far_outside) {
		depth = limn_depth_at(mask, origin);
	}
	bool inside = depth < LIMN_UNCOVERED;
	if (!inside) {
		origin = edge.pixel;
		depth = limn_depth_at(mask, origin);
	}
	return Spot(mask, origin, inside, edge.way / max(edge.distance_px, 1e-6), inside ? -edge.distance_px - 1e-3 : edge.distance_px,
			depth, px_per_world_at(depth, pixel));
}

// The least depth that the mask has on a spot or next to it.
float nearest_around(Spot spot) {
	float nearest = LIMN_UNCOVERED;
	for (int i = 0; i < 9; i++) {
		nearest = min(nearest, limn_depth_at(spot.mask, spot.origin + ivec2(i % 3, i / 3) - ivec2(1)));
	}
	return nearest;
}

float raw_per_px(Spot spot, Pixel pixel) {
	return limn_tolerance_raw(spot.depth, spot.px_per_world, pixel.clip_from_view) / 1.5;
}

// How far level ground runs in raw depth for each pixel of the way to a spot, or 0 where the scene does
// not face up.
float ground_run_raw(Spot spot, Pixel pixel, LimnScene scene) {
	vec2 up = pixel.up_view.xy * vec2(1.0, -1.0);
	float px_raw = raw_per_px(spot, pixel);
	float rise = dot(up, (pixel.uv - 0.5) * lens.xy) * (1.0 - pixel.clip_from_view[3].w) / lens.z - pixel.up_view.z;
	float facing_up = dot(normalize(vec3(scene.slope / px_raw, 1.0)), -vec3(up, rise));
	return max(dot(up, spot.inward), 0.0) / max(abs(rise), 0.05) * px_raw * smoothstep(0.6, 0.9, facing_up);
}

// How much the scene hides a spot whose tolerant depth, spot_raw, it is in front of.
// bump_px: the height of what the line passes over.
float hidden_share(Spot spot, float spot_raw, float bump_px, LimnWay way, Pixel pixel, LimnScene scene) {
	if (pixel.soft && abs(spot.distance_px) < 1.0 && scene.farthest <= spot_raw) {
		return 0.0; // right at a soft edge, the scene's depth may be the shape's own
	}
	vec2 scale = pixel.view_size_px / lens.xy;
	vec2 to_spot = vec2(spot.origin) - pixel.place;
	float buried = limn_plane_raw(scene, to_spot * scale) - spot_raw;
	if (spot.inside) {
		return limn_plane_hides(scene, buried);
	}
	float run_raw = ground_run_raw(spot, pixel, scene);
	way.least_drop = max(way.least_drop, bump_px * run_raw); // from a low camera, a bump hides much ground
	if (way.end_raw <= spot_raw) {
		return float(limn_way_is_broken(way, scene, spot_raw, to_spot * scale));
	}
	// Uneven ground falls away from its plane.
	float bend_raw = (0.3 * raw_per_px(spot, pixel) + run_raw) * (spot.distance_px + 2.0);
	buried = clamp(way.end_raw - spot_raw, buried - bend_raw, buried);
	float hidden = limn_plane_hides(scene, buried);
	// On a face seen edge-on, the rim's depth leaps from pixel to pixel. But how far in the shape comes
	// out of the plane is steady, and a line stays while that is near.
	vec3 last = vec3(to_spot, buried);
	float nearest = spot.depth;
	for (float in_px = 2.0; in_px < 7.0; in_px += 4.0) {
		vec2 to_inner = round(pixel.place + spot.inward * (spot.distance_px + in_px)) - pixel.place;
		float depth = limn_depth_at(spot.mask, limn_rounded(pixel.place + to_inner));
		if (depth >= LIMN_UNCOVERED) {
			break;
		}
		nearest = min(nearest, depth);
		float plane_raw = limn_plane_raw(scene, to_inner * scale);
		buried = clamp(limn_scene_raw(pixel.uv + to_inner / lens.xy), plane_raw - bend_raw, plane_raw) -
				limn_tolerant_raw(depth, spot.px_per_world, pixel.clip_from_view);
		if (buried < 0.0) {
			float out_px = dot(mix(last.xy, to_inner, last.z / max(last.z - buried, 1e-20)), spot.inward) - spot.distance_px;
			hidden = min(hidden, clamp((out_px - 1.5) / 3.0, 0.0, 1.0));
			break;
		}
		last = vec3(to_inner, buried);
	}
	hidden = max(hidden, limn_plane_hides(scene, 3.0 * buried)); // where it never comes out, the line ends sooner
	float clear_raw = limn_raw_from_depth(nearest - 8.0 / spot.px_per_world, pixel.clip_from_view);
	return limn_spot_is_covered(way, scene, max(clear_raw, spot_raw), to_spot * scale) ||
			limn_way_is_broken(way, scene, limn_raw_from_depth(nearest, pixel.clip_from_view), to_spot * scale) ? 1.0 : hidden;
}

// Before a far background a line goes behind a soft edge, which the depth test then finds on each
// sample. A curved shape's edge lies some way behind the last pixel of its mask.
float tucked_raw_of(Spot spot, Pixel pixel) {
	bool far_behind = limn_scene_beyond(pixel.uv, 1.0 / pixel.view_size_px) <
			limn_raw_from_depth(spot.depth + 40.0 / spot.px_per_world, pixel.clip_from_view);
	return far_behind ? limn_raw_from_depth(spot.depth + 16.0 / spot.px_per_world, pixel.clip_from_view) : -1.0;
}
