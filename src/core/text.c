#include "core/text.h"

#include <string.h>

bool limn_text_append(LimnText *text, const char *bytes, int length) {
	if (!LIMN_RESERVE(*text, text->count + 1LL + length))
		return false;
	if (length > 0)
		memcpy(text->items + text->count, bytes, (size_t)length);
	text->count += length;
	text->items[text->count] = '\0';
	return true;
}
