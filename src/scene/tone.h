/* Reads how a view is tonemapped, which the shaders undo for the line. */
#pragma once

#include "core/records.h"
#include "engine/engine.h"

LimnTone limn_tone_of(GdObject *viewport, GdObject *camera);
