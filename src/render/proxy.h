/* A proxy draws a drawable again: into the mask, or as a hull in the user's scene. */
#pragma once

#include "render/drawable.h"
#include "render/material.h"

/* The highest id that a transform can hide, which no outline has. */
enum { LIMN_NO_SHAPE = UINT16_MAX, LIMN_PEN_ORDERS = 1024 };

/* How an outline wants its parts drawn. */
typedef struct LimnPen {
	bool hull;
	bool unseen;    /* it is drawn wherever it is, only to have its shaders compiled */
	int shape;      /* mask: the outline's id */
	float lod_bias; /* multiplies the source's */

	GdRid scenario; /* the rest is for a hull */
	LimnHullMode mode;
	const LimnStyle *style;
	const LimnPaint *paint;
	int order; /* below LIMN_PEN_ORDERS; among equal passes, a higher one is drawn later */
	uint64_t values_owner; /* equal among pens whose values are always equal */
	uint32_t views;        /* a bit for each view's tag */
} LimnPen;

typedef struct LimnProxyInstance {
	GdRid instance;
	GdRid multimesh; /* its own, or none */
	int batch;       /* equal among instances that could share a draw call */
	int chain;       /* of its material */
	int surface;     /* the one that it draws, or -1 for all */
} LimnProxyInstance;

typedef LIMN_ARRAY(LimnMaterial *) LimnMaterials;

/* All that takes new instances or materials to change. It has no padding, so it can be compared. */
typedef struct LimnProxyStructure {
	GdRid base, skeleton, scenario;
	uint64_t mesh;       /* its serial, or 0 */
	uint64_t copies;     /* their count and layout */
	uint64_t looks;      /* a hash of their recipes and materials */
	LimnMaterialKey key; /* as far as all surfaces share it */
	LimnCulling culling;
	uint16_t shape, unseen;
} LimnProxyStructure;

/* A zeroed one draws nothing. */
typedef struct LimnProxy {
	LimnProxyStructure structure;
	LimnTransform transform;
	int order;
	float lod_bias;
	LIMN_ARRAY(LimnProxyInstance) instances;
	LimnMaterials materials; /* one for each surface; none if memory ran out */
	bool is_mask, has_margins;
	LimnBox posed_box;
	GdId particles; /* the node whose particles it shares, in that node's own scenario */
	uint64_t weights_hash, copies_hash;
} LimnProxy;

/* Copies whatever changed. Call it on every frame, or destroy the proxy. */
void limn_proxy_update(LimnProxy *proxy, const LimnDrawable *drawable, const LimnPen *pen);
/* For a change of the pen's LOD bias after this frame's update. */
void limn_proxy_set_lod_bias(LimnProxy *proxy, float pen_lod_bias);
void limn_proxy_destroy(LimnProxy *proxy);
