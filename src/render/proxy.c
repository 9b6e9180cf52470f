#include "render/proxy.h"

#include "render/stage.h"

enum { BATCHES = 8192 }; /* with the orders, all that a float tells apart */

/* The part of a material's key that is the same for all surfaces. */
static LimnMaterialKey shared_key(const LimnDrawable *drawable, const LimnPen *pen) {
	LimnMaterialKey key = {.fade = drawable->fade};
	if (pen->hull && limn_drawable_is_posed(drawable))
		key.owners[0] = limn_id(drawable->node);
	if (!pen->hull) {
		key.shape = limn_drawable_is_instanced(drawable) ? pen->shape : -1;
		return key;
	}
	key.hull = true;
	/* Compatibility loses the tangents of a mesh that it poses. */
	key.shell = drawable->mesh && !(limn_stage.compatibility && limn_drawable_is_posed(drawable));
	key.hull_mode = pen->mode;
	key.layers = drawable->culling.layers;
	key.views = pen->views;
	key.owners[1] = pen->values_owner;
	/* The material holds the bounds: the mesh's, or those of one node's pose. */
	if (drawable->mesh)
		key.owners[2] = drawable->mesh->watched.serial;
	return key;
}

static LimnProxyStructure structure_of(const LimnDrawable *drawable, const LimnPen *pen) {
	uint64_t looks = 0;
	for (int i = 0; i < drawable->surface_count; i++) {
		const LimnLook *look = &drawable->looks[i];
		uint64_t identity[] = {look->recipe ? look->recipe->serial : 0, look->material.id,
		                       look->see_through | look->blended << 1 |
		                           (uint8_t)look->priority << 2};
		looks = limn_hash(looks, identity, sizeof identity);
	}
	const LimnCopies *copies = &drawable->copies;
	return (LimnProxyStructure){.base = drawable->base,
	                            .skeleton = drawable->skeleton,
	                            .scenario = pen->scenario,
	                            .mesh = drawable->mesh ? drawable->mesh->watched.serial : 0,
	                            .copies =
	                                (uint64_t)copies->count << 3 | (uint64_t)(copies->is_2d << 2) |
	                                (uint64_t)(copies->has_colors << 1) | copies->has_custom_data,
	                            .looks = looks,
	                            .key = shared_key(drawable, pen),
	                            .culling = drawable->culling,
	                            .shape = (uint16_t)pen->shape,
	                            .unseen = pen->unseen};
}

/* The engine takes a new instance to be hidden so far, and would keep it so within the margins. So
 * those count only from its second frame. */
static void set_range(GdRid instance, const LimnCulling *culling, bool with_margins) {
	gd_RenderingServer_instance_geometry_set_visibility_range(
	    instance, culling->range_begin, culling->range_end,
	    with_margins ? culling->range_begin_margin : 0,
	    with_margins ? culling->range_end_margin : 0,
	    GD_RenderingServer_VISIBILITY_RANGE_FADE_DISABLED);
}

static void set_culling(GdRid instance, const LimnDrawable *drawable, const LimnPen *pen) {
	const LimnCulling *culling = &drawable->culling;
	set_range(instance, culling, false);
	gd_RenderingServer_instance_set_custom_aabb(instance, culling->custom_aabb);
	gd_RenderingServer_instance_set_ignore_culling(instance, pen->unseen);
	float margin = culling->extra_margin;
	if (pen->hull) { /* room for the line, so that it does not pop at the screen's border */
		margin += 0.1F * limn_length(limn_sub(drawable->box.high, drawable->box.low));
		gd_RenderingServer_instance_geometry_set_flag(
		    instance, GD_RenderingServer_INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, pen->mode.xray);
	}
	gd_RenderingServer_instance_set_extra_visibility_margin(instance, margin);
}

static void add_instance(LimnProxy *proxy, GdRid base, const LimnDrawable *drawable,
                         const LimnPen *pen, int chain, int surface) {
	if (!base.id ||
	    !LIMN_PUSH(proxy->instances, (LimnProxyInstance){.chain = chain, .surface = surface}))
		return;
	LimnProxyInstance *added = &proxy->instances.items[proxy->instances.count - 1];
	const LimnCopies *copies = &drawable->copies;
	if (copies->count) {
		added->multimesh = gd_RenderingServer_multimesh_create();
		gd_RenderingServer_multimesh_allocate_data(
		    added->multimesh, copies->count,
		    copies->is_2d ? GD_RenderingServer_MULTIMESH_TRANSFORM_2D
		                  : GD_RenderingServer_MULTIMESH_TRANSFORM_3D,
		    copies->has_colors, copies->has_custom_data, false);
		gd_RenderingServer_multimesh_set_mesh(added->multimesh, base);
		base = added->multimesh;
	}
	added->instance =
	    pen->hull ? limn_instance_create(base, pen->scenario, LIMN_LAYER)
	              : limn_instance_create(base, limn_stage.mask_scenario, drawable->culling.layers);
	gd_RenderingServer_instance_attach_skeleton(added->instance, drawable->skeleton);
	added->batch = (int)(limn_hash(pen->values_owner, &base, sizeof base) % BATCHES);
	set_culling(added->instance, drawable, pen);
}

static bool are_alike(const LimnMaterials *materials) {
	LIMN_EACH(material, *materials)
		if (*material != materials->items[0])
			return false;
	return true;
}

/* One instance shares the source's own geometry, or each surface is a mesh and an instance. */
static void add_instances(LimnProxy *proxy, const LimnDrawable *drawable, const LimnPen *pen) {
	/* A multimesh takes only one material in place of its mesh's. */
	bool apart =
	    drawable->mesh && (pen->hull || (drawable->copies.count && !are_alike(&proxy->materials)));
	for (int chain = 0; chain < limn_hull_chain_count(pen->mode); chain++) {
		if (!apart)
			add_instance(proxy, drawable->copies.count ? drawable->mesh->rid : drawable->base,
			             drawable, pen, chain, -1);
		for (int i = 0; apart && i < drawable->surface_count; i++)
			if (drawable->looks[i].recipe)
				add_instance(proxy, limn_mesh_surface(drawable->mesh, i, pen->hull), drawable, pen,
				             chain, i);
	}
}

static void put_on_materials(const LimnProxy *proxy, const LimnMaterials *all,
                             const LimnDrawable *drawable) {
	LimnMaterial **materials = all->items;
	bool one_for_all = are_alike(all) || limn_drawable_is_instanced(drawable);
	LIMN_EACH(each, proxy->instances) {
		if (each->surface >= 0 || one_for_all)
			gd_RenderingServer_instance_geometry_set_material_override(
			    each->instance,
			    limn_material_chain(materials[limn_maxi(each->surface, 0)], each->chain));
		else
			for (int i = 0; i < all->count; i++)
				gd_RenderingServer_instance_set_surface_override_material(
				    each->instance, i, limn_material_chain(materials[i], each->chain));
	}
}

static LimnMaterial *acquire(const LimnDrawable *drawable, const LimnPen *pen,
                             const LimnLook *look) {
	if (look->recipe) {
		LimnMaterialKey key = shared_key(drawable, pen);
		key.recipe = look->recipe->serial;
		key.source = look->material;
		key.fade = look->recipe->source.cuts_out ? key.fade : 0;
		key.hull_mode.see_through |= pen->hull && look->see_through;
		key.hull_mode.blended |= pen->hull && look->blended;
		if (key.hull_mode.blended)
			key.hull_mode.priority = look->priority;
		if (look->recipe->per_instance)
			key.owners[0] = limn_id(drawable->node);
		return limn_material_acquire(&key, look->recipe);
	}
	/* A surface that is left out belongs to no shape, and shows in no view. */
	LimnRecipe *plain = limn_standard_recipe((LimnStandard){0});
	LimnMaterialKey key = {.shape = LIMN_NO_SHAPE, .hull = pen->hull, .hull_mode.slot = -1};
	return plain ? limn_material_acquire(&key, plain) : NULL;
}

static void release_all(LimnMaterials *materials) {
	LIMN_EACH(material, *materials)
		limn_material_release(*material);
	LIMN_FREE(*materials);
}

/* Empty if memory runs out. */
static LimnMaterials acquire_all(const LimnDrawable *drawable, const LimnPen *pen) {
	LimnMaterials materials = {0};
	bool whole = LIMN_RESERVE(materials, drawable->surface_count);
	for (int i = 0; whole && i < drawable->surface_count; i++)
		whole = (materials.items[materials.count++] = acquire(drawable, pen, &drawable->looks[i]));
	if (!whole)
		release_all(&materials);
	return materials;
}

/* A hull's slot and slide change as shapes and cameras move. They and a fade need only other
 * materials. */
static bool keeps_instances(LimnProxyStructure old, const LimnProxyStructure *structure) {
	if (old.key.hull_mode.slot >= 0 && structure->key.hull_mode.slot >= 0)
		old.key.hull_mode.slot = structure->key.hull_mode.slot;
	old.key.fade = structure->key.fade;
	old.key.hull_mode.lifted = structure->key.hull_mode.lifted;
	return !limn_bytes_differ(&old, structure, sizeof old);
}

/* The new materials come first, so that those which stay are not made again.
 * Returns whether the instances are new. */
static bool restructure(LimnProxy *proxy, const LimnProxyStructure *structure,
                        const LimnDrawable *drawable, const LimnPen *pen) {
	LimnMaterials materials = acquire_all(drawable, pen);
	if (materials.count && proxy->instances.count && keeps_instances(proxy->structure, structure)) {
		put_on_materials(proxy, &materials, drawable);
		release_all(&proxy->materials);
		proxy->materials = materials;
		proxy->structure = *structure;
		return false;
	}
	LimnProxy fresh = {.structure = *structure, .materials = materials, .is_mask = !pen->hull};
	if (pen->hull && limn_drawable_shares_instances(drawable))
		fresh.particles = limn_id(drawable->node);
	limn_proxy_destroy(proxy);
	if (materials.count) {
		add_instances(&fresh, drawable, pen);
		put_on_materials(&fresh, &materials, drawable);
	}
	*proxy = fresh;
	return true;
}

void limn_proxy_set_lod_bias(LimnProxy *proxy, float pen_lod_bias) {
	if (!LIMN_CHANGED(proxy->lod_bias, proxy->structure.culling.lod_bias * pen_lod_bias))
		return;
	LIMN_EACH(each, proxy->instances)
		gd_RenderingServer_instance_geometry_set_lod_bias(each->instance, proxy->lod_bias);
	limn_stage.masks_changed |= proxy->is_mask;
}

/* Proxies are in the transparent queue, but most need no order by distance. An offset that swamps
 * that sorts them by pen and mesh, so that the engine draws equal ones in one call. */
static void set_order(const LimnProxyInstance *instance, const LimnPen *pen) {
	bool sorted = limn_hull_mode_is_sorted(pen->mode);
	double offset = sorted ? -limn_hull_chain_lead(pen->mode, instance->chain)
	                       : 0x1p50 * ((LIMN_PEN_ORDERS + pen->order) * BATCHES + instance->batch);
	gd_RenderingServer_instance_set_pivot_data(instance->instance, offset,
	                                           sorted && !pen->mode.spread);
}

/* Returns whether the transform or the copies changed. */
static bool copy_motion(LimnProxy *proxy, const LimnDrawable *drawable, const LimnPen *pen,
                        bool all) {
	bool moved = LIMN_CHANGED(proxy->transform, drawable->transform) || all;
	if (moved) {
		LimnTransform transform =
		    pen->hull ? proxy->transform
		              : limn_transform_with_id(proxy->transform, (uint16_t)pen->shape);
		LIMN_EACH(each, proxy->instances) {
			gd_RenderingServer_instance_set_transform(each->instance, transform);
			if (all)
				gd_RenderingServer_instance_teleport(each->instance);
		}
	}
	if (LIMN_CHANGED(proxy->order, pen->order) || all)
		LIMN_EACH(each, proxy->instances)
			set_order(each, pen);
	limn_proxy_set_lod_bias(proxy, pen->lod_bias);

	/* Compatibility keeps one posed box for a mesh, and may cull by that of another skeleton. */
	if (drawable->pose.bone_count && limn_length(drawable->culling.custom_aabb.size) == 0 &&
	    LIMN_CHANGED(proxy->posed_box, drawable->box))
		LIMN_EACH(each, proxy->instances)
			gd_RenderingServer_instance_set_custom_aabb(each->instance,
			                                            limn_box_to_aabb(drawable->box));

	const LimnPose *pose = &drawable->pose;
	size_t size = (size_t)pose->weight_count * sizeof(float);
	if (size && LIMN_CHANGED(proxy->weights_hash, limn_hash(0, pose->weights, size)))
		LIMN_EACH(each, proxy->instances)
			for (int i = 0; i < pose->weight_count; i++)
				gd_RenderingServer_instance_set_blend_shape_weight(each->instance, i,
				                                                   pose->weights[i]);

	const LimnCopies *copies = &drawable->copies;
	int64_t floats = (int64_t)copies->count * limn_copies_stride(copies);
	if (LIMN_CHANGED(proxy->copies_hash, copies->hash)) {
		moved = true;
		GdPacked buffer = {0};
		if (gd_PackedFloat32Array_resize(&buffer, floats) == GD_Global_OK) {
			memcpy(gd.packed_float32_array_operator_index(&buffer, 0), copies->buffer,
			       (size_t)floats * sizeof(float));
			LIMN_EACH(each, proxy->instances)
				gd_RenderingServer_multimesh_set_buffer(each->multimesh, &buffer);
		}
		gd_PackedFloat32Array_destroy(&buffer);
	}
	return moved;
}

/* Whether its picture can change only in ways that Limn sees: no time, texture or simulation. */
static bool is_rigid(const LimnDrawable *drawable) {
	const LimnMesh *mesh = drawable->mesh;
	return mesh && !mesh->dynamic && !(mesh->rewritable && limn_stage.server_edited) &&
	       limn_drawable_has_plain_looks(drawable) && !drawable->loose &&
	       !limn_drawable_is_posed(drawable) && !limn_drawable_shares_instances(drawable);
}

static LimnBox slide_bounds(const LimnDrawable *drawable) {
	if (!drawable->mesh)
		return limn_box_as_supports(LIMN_EMPTY_BOX, LIMN_EMPTY_BOX);
	return limn_box_as_supports(
	    limn_drawable_is_posed(drawable)
	        ? limn_pose_bounds_box(limn_mesh_pose_bounds(drawable->mesh), &drawable->pose, true)
	        : drawable->mesh->box,
	    drawable->mesh->box);
}

/* From behind, nothing of a one-sided sheet would hide its hull. */
static LimnVec3 facing_of(const LimnDrawable *drawable, const LimnShaderSource *source) {
	if (!drawable->mesh || limn_drawable_is_posed(drawable) || source->writes_vertex ||
	    source->cull == LIMN_CULL_DISABLED)
		return (LimnVec3){0};
	return limn_scale(drawable->mesh->traits.sheet_normal, source->cull == LIMN_CULL_BACK ? 1 : -1);
}

void limn_proxy_update(LimnProxy *proxy, const LimnDrawable *drawable, const LimnPen *pen) {
	LimnProxyStructure structure = structure_of(drawable, pen);
	bool rebuilt = limn_bytes_differ(&proxy->structure, &structure, sizeof structure) &&
	               restructure(proxy, &structure, drawable, pen);
	if (!rebuilt && LIMN_CHANGED(proxy->has_margins, true))
		LIMN_EACH(each, proxy->instances)
			set_range(each->instance, &drawable->culling, true);
	bool moved = copy_motion(proxy, drawable, pen, rebuilt);
	limn_stage.masks_changed |= proxy->is_mask && !drawable->idle && (moved || !is_rigid(drawable));

	for (int i = 0; i < proxy->materials.count; i++) {
		LimnMaterial *material = proxy->materials.items[i];
		if (!drawable->looks[i].recipe || material->synced_frame == limn_stage.frame)
			continue;
		LimnHullValues values;
		if (pen->hull)
			values =
			    (LimnHullValues){*pen->paint,
			                     pen->style->radial,
			                     pen->style->radial_origin,
			                     slide_bounds(drawable),
			                     facing_of(drawable, &drawable->looks[i].recipe->source),
			                     drawable->mesh ? drawable->mesh->traits.flat_sides : (LimnVec3){0},
			                     drawable->mesh && drawable->mesh->traits.thin_side &&
			                         !limn_drawable_is_posed(drawable)};
		limn_material_sync(material, &drawable->looks[i], drawable->node,
		                   pen->hull ? &values : NULL);
	}
}

void limn_proxy_destroy(LimnProxy *proxy) {
	limn_stage.masks_changed |= proxy->is_mask;
	LIMN_EACH(each, proxy->instances) {
		limn_rid_destroy(&each->instance);
		limn_rid_destroy(&each->multimesh);
	}
	/* An instance of particles takes their colliders and attractors with it when it goes. A change
	 * of layers makes the user's instance find them again. */
	GdObject *particles = limn_object(proxy->particles);
	if (particles) {
		GdRid instance = gd_VisualInstance3D_get_instance(particles);
		gd_RenderingServer_instance_set_layer_mask(instance, 0);
		gd_RenderingServer_instance_set_layer_mask(instance,
		                                           gd_VisualInstance3D_get_layer_mask(particles));
	}
	release_all(&proxy->materials);
	LIMN_FREE(proxy->instances);
	*proxy = (LimnProxy){0};
}
