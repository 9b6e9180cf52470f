/* Outline3D's configuration warnings. Each says what is wrong, then how to mend it. */
#pragma once

#include "scene/outline.h"

/* out_strings: a PackedStringArray to add to, or NULL. */
void limn_warnings_list(LimnInstance *instance, GdPacked *out_strings);

/* Tells the editor of each outline in the edited scene whose warnings have changed. */
void limn_warnings_check(void);
