/* Growable text. A zeroed one is empty; LIMN_FREE releases it. */
#pragma once

#include "core/array.h"

/* NUL-terminated once anything was appended; `count` leaves the NUL out. */
typedef LIMN_ARRAY(char) LimnText;

/* `bytes` must not point into `text`. Returns false, leaving `text` as it was, if memory runs out.
 */
bool limn_text_append(LimnText *text, const char *bytes, int length);
