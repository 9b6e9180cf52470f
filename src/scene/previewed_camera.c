#include "scene/previewed_camera.h"

/* The editor attaches a previewed camera on the server alone. The one trace of that in the tree is
 * that the control around the view's container listens to the camera's property list. */
GdObject *limn_previewed_camera(GdObject *viewport) {
	GdObject *container = gd_Node_get_parent(viewport), *camera = NULL;
	if (!container || !GD_IS(container, SubViewportContainer))
		return NULL;
	GdArray connections =
	    limn_connections_to(gd_Node_get_parent(container), GD_NAME(property_list_changed));
	for (int64_t i = 0; !camera && i < gd_Array_size(&connections); i++) {
		GdVariant signal = limn_variant_entry(limn_array_at(&connections, i), GD_NAME(signal));
		GdVariant source = limn_variant_call(&signal, GD_NAME(get_object), NULL);
		if (GD_IS(limn_variant_object(&source), Camera3D))
			camera = limn_variant_object(&source);
		gd.variant_destroy(&source);
		gd.variant_destroy(&signal);
	}
	gd_Array_destroy(&connections);
	return camera;
}
