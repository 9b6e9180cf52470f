#include "scene/previewed_camera.h"

/* The editor attaches a previewed camera on the server alone. The one trace of that in the tree is
 * that the control around the view's container listens to the camera's property list. */
GdObject *limn_previewed_camera(GdObject *viewport) {
	GdObject *container = gd_Node_get_parent(viewport), *camera = NULL;
	if (!container || !GD_IS(container, SubViewportContainer))
		return NULL;
	GdArray connections = gd_Object_get_incoming_connections(gd_Node_get_parent(container));
	GdVariant key = gd_StringName_box(GD_NAME(signal));
	for (int64_t i = gd_Array_size(&connections) - 1; i >= 0; i--) {
		GdVariant signal, source, name;
		GDExtensionCallError error;
		gd.variant_get(limn_array_at(&connections, i), &key, &signal, &(GDExtensionBool){0});
		gd.variant_call(&signal, GD_NAME(get_object), NULL, 0, &source, &error);
		gd.variant_call(&signal, GD_NAME(get_name), NULL, 0, &name, &error);
		GdObject *object = limn_variant_object(&source);
		if (object && GD_IS(object, Camera3D) &&
		    !memcmp(limn_variant_contents(&name, GD_TYPE(STRING_NAME)),
		            GD_NAME(property_list_changed), sizeof(GdStringName)))
			camera = object;
		gd.variant_destroy(&name);
		gd.variant_destroy(&source);
		gd.variant_destroy(&signal);
	}
	gd.variant_destroy(&key);
	gd_Array_destroy(&connections);
	return camera;
}
