// Decides whether the scene hides a line. Reads limn_scene_depth, at the view's own resolution.

// The scene's raw depth around one pixel.
struct LimnScene {
	bool sampled; // or else it is taken to be flat
	float raw;
	vec2 slope; // per pixel, on the side where the surface continues
	float nearest;
	float farthest;
};

float limn_scene_raw(vec2 uv) {
	return textureLod(limn_scene_depth, uv, 0.0).r;
}

LimnScene limn_scene_around(vec2 uv, vec2 pixel_uv, float raw) {
	vec2 low = vec2(limn_scene_raw(uv - vec2(pixel_uv.x, 0.0)), limn_scene_raw(uv - vec2(0.0, pixel_uv.y)));
	vec2 high = vec2(limn_scene_raw(uv + vec2(pixel_uv.x, 0.0)), limn_scene_raw(uv + vec2(0.0, pixel_uv.y)));
	// At the screen's border one neighbour is the pixel itself, which says nothing.
	vec2 to_low = mix(abs(raw - low), vec2(2.0), lessThan(uv, pixel_uv));
	vec2 to_high = mix(abs(high - raw), vec2(2.0), greaterThan(uv, 1.0 - pixel_uv));
	vec2 nearest = max(low, high);
	vec2 farthest = min(low, high);
	return LimnScene(true, raw, mix(high - raw, raw - low, lessThan(to_low, to_high)),
			max(raw, max(nearest.x, nearest.y)), min(raw, min(farthest.x, farthest.y)));
}

// In front of every sample of the pixel. On a ridge, some are nearer than any of the pixels around.
float limn_scene_front(LimnScene scene, float tolerance_raw) {
	float ridge = min(scene.nearest - scene.farthest, 3.0 * tolerance_raw);
	return (scene.nearest + max(length(scene.slope), ridge)) * (1.0 + 1e-6) + 2e-7;
}

// The farthest raw depth two pixels away. A multisampled edge can reach into the next pixel.
float limn_scene_beyond(vec2 uv, vec2 pixel_uv) {
	vec4 corners = vec4(uv - 2.0 * pixel_uv, uv + 2.0 * pixel_uv);
	return min(min(limn_scene_raw(corners.xy), limn_scene_raw(corners.zy)),
			min(limn_scene_raw(corners.xw), limn_scene_raw(corners.zw)));
}

// The raw depth of a point of the shape, moved forward by what the two depths may differ in.
float limn_tolerant_raw(float depth, float px_per_world, mat4 clip_from_view) {
	return limn_raw_from_depth(depth * (1.0 - 1e-4) - 1.5 / px_per_world, clip_from_view) + 2e-7;
}

float limn_tolerance_raw(float depth, float px_per_world, mat4 clip_from_view) {
	return limn_tolerant_raw(depth, px_per_world, clip_from_view) - limn_raw_from_depth(depth, clip_from_view);
}

// Where the surface's plane passes, some pixels away.
float limn_plane_raw(LimnScene scene, vec2 offset_px) {
	return scene.raw + dot(scene.slope, offset_px);
}

// What the scene has on the way from a pixel to the point of the shape that it stands for.
struct LimnWay {
	float end_raw; // at the point
	vec2 drop; // the raw depths before and after its steepest step, down to the point's own
	float drop_at; // as a share of the way
	float least_drop; // a step that is no higher is rough ground, or a neighbour at the shape's depth
};

// Halves the way for as long as the part that falls more may hold a step.
LimnWay limn_way(float raw, float point_raw, vec2 uv, vec2 way_uv, float length_px, float least_drop) {
	LimnWay way = LimnWay(limn_scene_raw(uv + way_uv), vec2(raw, point_raw), 0.0, least_drop);
	for (float share = 0.5; share * length_px > 0.5 && way.drop.x - way.drop.y > least_drop; share /= 2.0) {
		float middle = max(limn_scene_raw(uv + (way.drop_at + share) * way_uv), point_raw);
		bool later = middle - way.drop.y > way.drop.x - middle;
		way.drop = later ? vec2(middle, way.drop.y) : vec2(way.drop.x, middle);
		way.drop_at += later ? share : 0.0;
	}
	return way;
}

// The surface that a shape rests on leads up to it unbroken, and one in front of it has a rim on the
// way. The rim of a third thing, above the surface's plane, does not count.
bool limn_way_is_broken(LimnWay way, LimnScene scene, float shape_raw, vec2 way_px) {
	float before = min(way.drop.x, limn_plane_raw(scene, way.drop_at * way_px));
	return before - max(way.drop.y, shape_raw) > way.least_drop + 2.0 * length(scene.slope);
}

// A surface in front of a line hides it if it also passes in front of the line's edge, which the floor
// under an object never does.
// Returns how much, from 0 to 1. The edge's place is known only to a pixel, so where a shape enters
// a floor the line fades over a few, and does not flicker.
// buried: how far the plane is in front of the edge, in raw depth.
float limn_plane_hides(LimnScene scene, float buried) {
	return clamp((buried / max(length(scene.slope), 1e-12) - 0.5) / 4.0, 0.0, 1.0);
}

// A floor shows the line only of an edge that is itself in sight, and not of one behind a wall that
// stands on that floor. clear_raw: a depth in front of all that could be the shape's own surface.
bool limn_spot_is_covered(LimnWay way, LimnScene scene, float clear_raw, vec2 way_px) {
	return way.end_raw > max(clear_raw, limn_plane_raw(scene, way_px) + 2.0 * length(scene.slope));
}
